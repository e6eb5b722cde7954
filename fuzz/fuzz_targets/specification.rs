#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spvreg::probe::fuzz::specification(bytes));
