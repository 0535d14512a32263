#![no_main]

use nrooks::format::{contest, plan};
use nrooks::{Base, Board};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let board = Board::new([[0, 0], [0, 1]]).unwrap();
    let ruling = contest::rule(&board, bytes).unwrap();
    assert!(!ruling.reason().contains(char::is_control));
    // The tolerant reader wants a step a line, but may never reach another verdict.
    if ruling.is_accepted()
        && let Ok(judged) = plan::verify(bytes, &board, Base::One, &mut |_| {}, &mut Vec::new())
    {
        assert!(judged.verdict.is_minimal());
    }
});
