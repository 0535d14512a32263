//! The table of pastes in `tests/fixtures/boards/pastes.json`, which the page's reader is given too.

use nrooks::format::board::{Options, Reader};
use serde_json::{Value, json};

use crate::told;

/// The rooks of the one board in `text`, or all that a user is told of the error.
fn rooks_in(text: &str) -> Result<Value, String> {
    let parsed = Reader::open(text.as_bytes(), Options::default())
        .and_then(|mut reader| reader.only_board(&mut Vec::new()))
        .map_err(|error| told(&error))?;
    Ok(parsed.board.rooks().iter().map(|rook| json!([rook.row, rook.col])).collect())
}

#[test]
fn each_paste_gives_its_rooks_or_is_refused_for_its_reason() {
    let pastes: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/boards/pastes.json")).unwrap();
    let mut wrong = Vec::new();
    for paste in &pastes {
        let lines = paste["lines"].as_array().unwrap();
        let lines: Vec<&str> = lines.iter().map(|line| line.as_str().unwrap()).collect();
        for ending in ["\n", "\r\n"] {
            match (rooks_in(&lines.join(ending)), paste["refused"]["command"].as_str()) {
                (Ok(rooks), None) if rooks == paste["rooks"] => {}
                (Err(error), Some(reason)) if error.contains(reason) => {}
                (read, _) => wrong.push(format!("{}: {read:?}", paste["name"])),
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
