#![no_main]

use nrooks::format::{board, contest, plan};
use nrooks::{Base, Board};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A valid test has one spelling, which is ours.
    if let Ok(test) = contest::validate(bytes, 500) {
        let mut written = Vec::new();
        board::write(&mut written, test.rooks(), board::Form::Judge).unwrap();
        assert_eq!(written, bytes);
    }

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
