//! Checks that the input file of a programming-contest test follows the problem statement exactly.
//!
//! The input is N and then N lines `ROW COL`, counted from 1. Numbers are in plain digits, with one
//! space between them and one line feed after each line. The general board reader tolerates other
//! layouts of this format, but this check does not.

use std::io::{BufRead, Read};

use crate::common::text::quote::quoted;
use crate::common::text::{ReadError, Result};
use crate::common::wording::counted;
use crate::{Base, Board, BoardError, Cell};

/// The most bytes that are read as one line of a contest test's input. No valid line is this long.
const MAX_LINE_BYTES: u64 = 32;

/// Checks the input file of a contest test, which may have at most `max_rooks` rooks, and returns
/// its board. An error names the first line at fault.
pub fn validate(input: impl BufRead, max_rooks: u32) -> Result<Board> {
    let mut lines = Lines { input, number: 0, text: Vec::new() };
    let [rooks] = lines.numbers("the number of rooks", max_rooks)?;
    let mut cells = Vec::new();
    for _ in 0..rooks {
        let [row, col] = lines.numbers("a row, one space and a column", rooks)?;
        cells.push(Cell::new(row - 1, col - 1));
    }
    if lines.advance()? {
        return Err(lines.unexpected(&format!("the end after {}", counted(rooks, "rook"))));
    }
    Board::new(cells).map_err(|error| match error {
        BoardError::SharedCell { rooks: [_, later], .. } => {
            at_line(later + 2, error.display(Base::One))
        }
        _ => ReadError::new(error),
    })
}

struct Lines<R> {
    input: R,
    number: usize,
    /// The current line, including its line feed.
    text: Vec<u8>,
}

impl<R: BufRead> Lines<R> {
    /// Reads the next line, and returns whether there was one.
    fn advance(&mut self) -> Result<bool> {
        self.number += 1;
        self.text.clear();
        Ok(self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut self.text)? > 0)
    }

    /// Reads a line of exactly `N` numbers, each from 1 to `most`.
    fn numbers<const N: usize>(&mut self, what: &str, most: u32) -> Result<[u32; N]> {
        self.advance()?;
        let line = self.text.strip_suffix(b"\n");
        let words = line.unwrap_or(&self.text).split(|&byte| byte == b' ');
        let numbers = words.map(plain).collect::<Option<Vec<u32>>>();
        let numbers: [u32; N] =
            numbers.and_then(|all| all.try_into().ok()).ok_or_else(|| self.unexpected(what))?;
        match numbers.iter().find(|number| !(1..=most).contains(number)) {
            Some(number) => Err(at_line(self.number, format!("{number} is not from 1 to {most}"))),
            None if line.is_none() => Err(at_line(self.number, "it does not end in a line feed")),
            None => Ok(numbers),
        }
    }

    fn unexpected(&self, what: &str) -> ReadError {
        let found = match &self.text[..] {
            [] => "the end of the input".to_owned(),
            b"\n" => "an empty line".to_owned(),
            text => quoted(&String::from_utf8_lossy(text.strip_suffix(b"\n").unwrap_or(text))),
        };
        at_line(self.number, format!("expected {what}, found {found}"))
    }
}

fn at_line(number: usize, cause: impl std::fmt::Display) -> ReadError {
    ReadError::new(format!("line {number}: {cause}"))
}

/// Parses a number that has no sign and no leading zero.
fn plain(word: &[u8]) -> Option<u32> {
    let is_plain = matches!(word, [b'0'] | [b'1'..=b'9', ..]);
    str::from_utf8(word).ok().filter(|_| is_plain)?.parse().ok()
}
