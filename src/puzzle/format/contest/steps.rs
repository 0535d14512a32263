//! Reads the one-cell moves that a contestant's program prints. They are untrusted, so they are
//! read strictly and in bounded memory.
//!
//! The text is K and then K pairs `ROOK U|D|L|R`, in ASCII, with any white space between them. The
//! general reader of solutions in `format/plan/` tolerates comments, other encodings and other
//! spellings of a number, but this reader does not.

use std::fmt::Display;
use std::io::{self, BufRead};

use crate::Direction;
use crate::common::text::quote::quoted;
use crate::common::wording::counted;

/// The longest token of a contestant's output that is read whole. A number of 19 digits and its
/// sign fit. A longer token is cut off one byte past this length.
const MAX_TOKEN_BYTES: usize = 24;
const MAX_GAP_BYTES: usize = 1 << 20;

/// Why a contestant's output could not be read to its end: it is malformed, or an I/O error
/// occurred.
pub(super) enum Stop {
    Malformed(String),
    Failed(io::Error),
}

pub(super) struct Steps<R> {
    input: R,
    line: u64,
    token: Vec<u8>,
}

impl<R: BufRead> Steps<R> {
    /// Starts reading a contestant's output. Returns the reader, and the number of moves that the
    /// output announces at its start.
    pub(super) fn open(input: R) -> Result<(Self, u64), Stop> {
        let mut steps = Self { input, line: 1, token: Vec::new() };
        let count = steps.expect("the number of moves", |token| integer(token)?.try_into().ok())?;
        Ok((steps, count))
    }

    /// Reads one move of a contestant's output: a rook's number and a direction.
    pub(super) fn step(&mut self, ordinal: u64, of: u64) -> Result<(i64, Direction), Stop> {
        let rook =
            self.expect(format_args!("a rook's number for move {ordinal} of {of}"), integer)?;
        let direction = self.expect("U, D, L or R", |token| match token {
            b"U" => Some(Direction::Up),
            b"D" => Some(Direction::Down),
            b"L" => Some(Direction::Left),
            b"R" => Some(Direction::Right),
            _ => None,
        })?;
        Ok((rook, direction))
    }

    pub(super) fn close(mut self, steps: u64) -> Result<(), Stop> {
        let end = format!("the end after {}", counted(steps, "move"));
        self.expect(end, |token| token.is_empty().then_some(()))
    }

    /// Reads the next token and returns what `parse` makes of it. The token is empty at the end of
    /// the input. If `parse` refuses it, the error says that `what` was expected.
    fn expect<T>(&mut self, what: impl Display, parse: fn(&[u8]) -> Option<T>) -> Result<T, Stop> {
        let found = if !self.read().map_err(Stop::Failed)? {
            format!("over {} MiB of white space", MAX_GAP_BYTES >> 20)
        } else if let Some(value) = parse(&self.token) {
            return Ok(value);
        } else if self.token.is_empty() {
            "the end of the output".to_owned()
        } else {
            quoted(&String::from_utf8_lossy(&self.token))
        };
        Err(Stop::Malformed(format!("line {}: expected {what}, found {found}", self.line)))
    }

    /// Skips white space, and reads the next token into `self.token`. Returns false if the white
    /// space is longer than `MAX_GAP_BYTES`.
    fn read(&mut self) -> io::Result<bool> {
        self.token.clear();
        let mut gap = 0;
        while let Some(&byte) = self.input.fill_buf()?.first() {
            match (byte.is_ascii_whitespace(), self.token.len()) {
                (true, 0) if gap == MAX_GAP_BYTES => return Ok(false),
                (true, 0) => {
                    gap += 1;
                    self.line += u64::from(byte == b'\n');
                }
                (false, ..=MAX_TOKEN_BYTES) => self.token.push(byte),
                _ => break,
            }
            self.input.consume(1);
        }
        Ok(true)
    }
}

/// Parses an integer in its plain spelling only: no plus sign, no leading zero and no `-0`.
fn integer(token: &[u8]) -> Option<i64> {
    let is_plain = matches!(token, [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
    str::from_utf8(token).ok().filter(|_| is_plain)?.parse().ok()
}
