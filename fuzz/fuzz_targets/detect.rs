#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| nrooks_fuzz::read_boards(bytes, None));
