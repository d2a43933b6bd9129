#![cfg_attr(fuzzing, no_main)]

use retablo_fuzz::mesa;

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    retablo_fuzz::replay(mesa::check)
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mesa::check(bytes));
