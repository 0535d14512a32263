//! The fast path: runs of rooks written just as programs write them.
//!
//! These loops take only what the full grammars would read the same way, and stop at anything
//! else. So they never report an error, and tolerance costs a clean file nothing.

use super::rooks::Rooks;
use crate::Cell;
use crate::format::error::{Place, Result};
use crate::format::source::Source;

/// More than the longest rook that is read here, so that none is cut off by the window.
const REACH: usize = 48;

/// Reads lines such as `12,7`, from the start of a line. Says whether it read any.
pub(super) fn lines(
    source: &mut Source,
    rooks: &mut Rooks,
    separator: u8,
    swapped: bool,
) -> Result<bool> {
    let (start, before) = (source.place(), rooks.cells.len());
    let text = source.ahead(REACH)?.as_bytes();
    let mut at = 0;
    while let Some(window) = text[at..].first_chunk()
        && let Some(([first, second], end)) = two_numbers(window, 0, separator)
    {
        at += match window[end..] {
            [b'\n', ..] => end + 1,
            [b'\r', b'\n', ..] => end + 2,
            _ => break,
        };
        rooks.cells.push(if swapped { Cell::new(second, first) } else { Cell::new(first, second) });
    }
    let count = rooks.cells.len() - before;
    rooks.places.push_lines(start, count);
    source.advance_to(at, Place { line: start.line + count as u64, ..start });
    if count > 0 {
        rooks.account(source)?;
    }
    Ok(count > 0)
}

/// Reads items such as `,[12,7]` on one line, from just after a rook.
pub(super) fn list_items(source: &mut Source, rooks: &mut Rooks) -> Result<()> {
    let start = source.place();
    let place = |offset: usize| Place { column: start.column + offset as u64, ..start };
    let text = source.ahead(REACH)?.as_bytes();
    let mut at = 0;
    while let Some(window @ [b',', ..]) = text[at..].first_chunk::<REACH>() {
        let opener = if window[1] == b' ' { 2 } else { 1 };
        let Some((pair, end)) = two_numbers(window, opener + 1, b',') else { break };
        if !matches!(&[window[opener], window[end]], b"[]" | b"()" | b"{}") {
            break;
        }
        rooks.cells.push(pair.into());
        rooks.places.push(place(at + opener));
        at += end + 1;
    }
    source.advance_to(at, place(at));
    rooks.account(source)
}

/// Two numbers from `at` on, with `separator` and perhaps a space between, and where they end.
#[inline]
fn two_numbers(window: &[u8; REACH], at: usize, separator: u8) -> Option<([u32; 2], usize)> {
    let (first, at) = digits(window, at)?;
    if window[at] != separator {
        return None;
    }
    let (second, at) = digits(window, if window[at + 1] == b' ' { at + 2 } else { at + 1 })?;
    Some(([first, second], at))
}

/// Up to eight digits from `at` on, all at once, and where they end.
#[inline]
fn digits(window: &[u8; REACH], at: usize) -> Option<(u32, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let values = u64::from_le_bytes(*window[at..].first_chunk()?) ^ (EACH_BYTE * u64::from(b'0'));
    // A byte above 9 either has its top bit set, or gains it from adding 128 − 10.
    let others = (values.wrapping_add(EACH_BYTE * 118) | values) & (EACH_BYTE * 128);
    let count = others.trailing_zeros() / 8;
    // Shifting drops what follows the digits. Then neighbours merge: into 2, 4 and 8 digits.
    let ones = values.checked_shl(64 - 8 * count)?;
    let twos = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (twos.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let eights = fours.wrapping_mul(10_000 << 32 | 1) >> 32;
    Some((eights as u32, at + count as usize))
}
