#![cfg_attr(fuzzing, no_main)]

use retablo_fuzz::ips;

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    retablo_fuzz::replay(ips::check)
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| ips::check(bytes));
