#![cfg_attr(fuzzing, no_main)]

use retablo_fuzz::iprop;

#[cfg(not(fuzzing))]
fn main() -> std::io::Result<()> {
    retablo_fuzz::replay(iprop::check)
}

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_target!(|bytes: &[u8]| iprop::check(bytes));

#[cfg(fuzzing)]
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    iprop::mutate(bytes, size, most, seed as usize, libfuzzer_sys::fuzzer_mutate)
});
