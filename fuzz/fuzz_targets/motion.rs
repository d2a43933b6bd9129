#![cfg_attr(fuzzing, no_main)]

use retablo_fuzz::motion;

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    retablo_fuzz::replay(motion::check)
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| motion::check(bytes));
