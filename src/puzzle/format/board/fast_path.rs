//! The board parser's fast path, which reads consecutive rooks that are written exactly as programs
//! write them.
//!
//! These loops accept only text that the full grammars would read the same way, and stop at
//! anything else. So they never report a syntax error, and a clean file is not slowed down by the
//! grammars' tolerance of untidy ones.

use super::rooks::Rooks;
use crate::Cell;
use crate::common::text::error::{Place, Result};
use crate::common::text::source::Source;

/// The size in bytes of the slice of text from which the parser's fast path reads one rook. This is
/// more than the longest rook that the fast path accepts, so the slice never cuts a rook off.
const REACH: usize = 48;

/// The most spaces before a rook in a list that the parser's fast path accepts.
const MAX_INDENT: usize = 16;

/// The layout of each line in a table of rooks that is regular enough for the parser's fast path.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub separator: u8,
    /// Whether each line starts with a number to ignore, such as pandas' index.
    pub indexed: bool,
    /// Whether each line gives the rook's column before its row.
    pub swapped: bool,
}

/// Reads consecutive table lines such as `12,7` into `rooks`, and returns whether it read any.
/// `source` must be at the start of a line.
pub(super) fn lines(source: &mut Source, rooks: &mut Rooks, pattern: Pattern) -> Result<bool> {
    let start = source.place();
    let before = rooks.cells.len();
    let text = source.ahead(REACH)?.as_bytes();
    let mut at = 0;
    while let Some((cell, bytes)) =
        text[at..].first_chunk().and_then(|window| line(window, pattern))
    {
        rooks.cells.push(cell);
        at += bytes;
    }
    let count = rooks.cells.len() - before;
    if count > 0 {
        rooks.places.push_lines(start, count);
        source.advance_to(at, Place { line: start.line + count as u64, ..start });
        rooks.account(source)?;
    }
    Ok(count > 0)
}

#[inline]
fn line(window: &[u8; REACH], pattern: Pattern) -> Option<(Cell, usize)> {
    let at = if pattern.indexed { number_and(pattern.separator, window, 0)?.1 } else { 0 };
    let (first, at) = number_and(pattern.separator, window, at)?;
    let (second, at) = digits(window, at)?;
    let cell = if pattern.swapped { Cell::new(second, first) } else { Cell::new(first, second) };
    Some((cell, after_line_end(window, at)?))
}

/// Reads consecutive list items such as `,[12,7]` into `rooks`. `source` must be just after a rook.
pub(super) fn list_items(source: &mut Source, rooks: &mut Rooks) -> Result<()> {
    let mut place = source.place();
    let text = source.ahead(REACH)?.as_bytes();
    let mut passed = 0;
    while let Some(window) = text[passed..].first_chunk::<REACH>() {
        let comma = usize::from(window[0] == b',');
        let line_start = after_line_end(window, comma);
        let gap = line_start.unwrap_or(comma);
        let opener =
            gap + window[gap..][..MAX_INDENT].iter().take_while(|&&byte| byte == b' ').count();
        let Some((cell, end)) = bracketed(window, opener) else { break };
        place = match line_start {
            Some(start) => Place { line: place.line + 1, column: (1 + opener - start) as u64 },
            None => Place { column: place.column + opener as u64, ..place },
        };
        rooks.cells.push(cell);
        rooks.places.push(place);
        place.column += (end - opener) as u64;
        passed += end;
    }
    source.advance_to(passed, place);
    rooks.account(source)
}

#[inline]
fn bracketed(window: &[u8; REACH], opener: usize) -> Option<(Cell, usize)> {
    let (row, at) =
        number_and(b',', window, opener + 1).or_else(|| number_and(b' ', window, opener + 1))?;
    let (col, closer) = digits(window, at)?;
    let is_closed = matches!(&[window[opener], window[closer]], b"[]" | b"()" | b"{}");
    is_closed.then_some((Cell::new(row, col), closer + 1))
}

#[inline]
fn after_line_end(window: &[u8; REACH], at: usize) -> Option<usize> {
    match window[at..] {
        [b'\n', ..] => Some(at + 1),
        [b'\r', b'\n', ..] => Some(at + 2),
        _ => None,
    }
}

/// Reads a number at offset `at`, then `separator` and an optional space. Returns the number and
/// the offset after all of these.
#[inline]
fn number_and(separator: u8, window: &[u8; REACH], at: usize) -> Option<(u32, usize)> {
    let (number, at) = digits(window, at)?;
    match window[at..] {
        [byte, b' ', ..] if byte == separator => Some((number, at + 2)),
        [byte, ..] if byte == separator => Some((number, at + 1)),
        _ => None,
    }
}

/// Parses up to eight digits at offset `at`, all at once in one 64-bit word. Returns their value
/// and the offset after them.
#[inline]
fn digits(window: &[u8; REACH], at: usize) -> Option<(u32, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let values = u64::from_le_bytes(*window[at..].first_chunk()?) ^ (EACH_BYTE * u64::from(b'0'));
    // A byte above 9 either has its top bit set, or gains it from adding 128 − 10.
    let others = (values.wrapping_add(EACH_BYTE * 118) | values) & (EACH_BYTE * 128);
    let count = others.trailing_zeros() / 8;
    // The shift drops the bytes after the digits. Then neighbouring digits are merged into numbers
    // of 2, then 4, then 8 digits.
    let ones = values.checked_shl(64 - 8 * count)?;
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let eights = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
    Some((eights as u32, at + count as usize))
}
