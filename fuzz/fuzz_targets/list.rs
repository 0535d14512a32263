#![no_main]

use nrooks::format::board::Form;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| nrooks_fuzz::read_boards(bytes, Some(Form::List)));
