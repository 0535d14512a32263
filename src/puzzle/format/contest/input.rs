//! A test's input, held to the letter of the statement.
//!
//! It is N and then N lines `ROW COL` from 1, in plain digits, with one space between and one line
//! feed after. Unlike in the judge form of a board, nothing else is forgiven.

use std::io::{BufRead, Read};

use crate::common::text::quote::quoted;
use crate::common::text::{ReadError, Result};
use crate::common::wording::counted;
use crate::{Base, Board, BoardError, Cell};

/// No right line is this long.
const MAX_LINE_BYTES: u64 = 32;

/// The board of a test that has at most `max_rooks`. An error names the first line at fault.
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
    /// The line at hand, with its end.
    text: Vec<u8>,
}

impl<R: BufRead> Lines<R> {
    /// Says whether there was another line.
    fn advance(&mut self) -> Result<bool> {
        self.number += 1;
        self.text.clear();
        Ok(self.input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut self.text)? > 0)
    }

    /// Reads a line of numbers from 1 to `most`.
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

/// A number with no sign and no leading zero.
fn plain(word: &[u8]) -> Option<u32> {
    let is_plain = matches!(word, [b'0'] | [b'1'..=b'9', ..]);
    str::from_utf8(word).ok().filter(|_| is_plain)?.parse().ok()
}
