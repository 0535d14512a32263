//! The readers, on the forms that people write and on those that must be refused.

#![cfg(feature = "tables")]

mod accepted;
mod fixtures;
mod limits;
mod pastes;
mod plans;
mod refused;
mod round_trips;

use std::io::Read;

use nrooks::Board;
use nrooks::format::board::{Options, Reader};
use nrooks::text::ReadError;

fn read_with(input: impl Read, options: Options) -> Result<Vec<Board>, ReadError> {
    let mut reader = Reader::open(input, options)?;
    std::iter::from_fn(|| reader.next_board(&mut Vec::new()).transpose())
        .map(|read| Ok(read?.board))
        .collect()
}

fn read(input: impl AsRef<[u8]>) -> Result<Vec<Board>, ReadError> {
    read_with(input.as_ref(), Options::default())
}

/// All that a user is told of an error.
fn told(error: &ReadError) -> String {
    error.advice().iter().fold(error.report("input"), |text, advice| format!("{text}\n{advice}"))
}

#[track_caller]
fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
