//! Reads row numbers, column numbers and board sizes from text.

use super::json::pair;
use crate::Size;
use crate::common::text::error::Result;
use crate::common::text::number::{Flaw, whole};
use crate::common::text::source::Source;

/// Parses a row, a column or the length of a side, which must be a whole number from 0 to 2³² − 1.
pub(super) fn coordinate(text: &str) -> std::result::Result<u32, Flaw> {
    match whole(text)? {
        ..0 => Err(Flaw::Is("negative, so it is off the board")),
        value => value.try_into().or(Err(Flaw::Is("too large: a side is at most 4294967295"))),
    }
}

/// Reads a board's size, written as one number for a square board or as `[rows, columns]`.
pub(super) fn size(source: &mut Source) -> Result<Size> {
    let side = |source: &mut Source| source.number("a size", coordinate);
    if matches!(source.peek()?, Some('[' | '(')) {
        pair(source, side).map(|[rows, cols]| Size::new(rows, cols))
    } else {
        side(source).map(Size::square)
    }
}
