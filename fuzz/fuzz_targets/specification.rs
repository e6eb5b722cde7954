#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| spvreg_fuzz::properties::specification(bytes));
