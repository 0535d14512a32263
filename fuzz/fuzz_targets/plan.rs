#![no_main]

use nrooks::format::plan::verify;
use nrooks::{Base, Board, Verdict};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let board = Board::new([[0, 0], [1, 0], [1, 1]]).unwrap();
    let mut played = Vec::new();
    match verify(bytes, &board, Base::Zero, &mut |slide| played.push(slide), &mut Vec::new()) {
        Ok(judged) if matches!(judged.verdict, Verdict::Illegal(_)) => {}
        Ok(judged) => assert_eq!(judged.verdict, board.verify(played)),
        Err(error) => nrooks_fuzz::check_report(&error),
    }
});
