//! The squares of a board that is drawn in characters.

use crate::common::sheet::{SAMPLE_ROWS, Separator};
use crate::common::text::lines::{comment_text, is_blank, lines};
use crate::common::text::number::whole;

pub(super) const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// What one cell of a board drawn in characters holds, a rook or nothing, and the symbol that shows
/// it. Different spellings of one symbol, such as `R`, `r` and `♜`, get the same character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Square {
    Rook(char),
    Empty(char),
}

impl Square {
    pub(super) fn of(text: &str) -> Option<Self> {
        let mut chars = text.chars().filter(|&c| !is_variation_selector(c));
        match (chars.next(), chars.next()) {
            (None, _) => Some(Self::Empty(' ')),
            (Some('R' | 'r' | '♜' | '♖'), None) => Some(Self::Rook('R')),
            (Some('x'), None) => Some(Self::Rook('X')),
            (Some(symbol @ ('X' | '#' | '*')), None) => Some(Self::Rook(symbol)),
            (Some(symbol @ ('.' | '·' | '_' | '-' | '□')), None) => Some(Self::Empty(symbol)),
            (Some('1'), None) => Some(Self::Rook('1')),
            (Some('0'), None) => Some(Self::Empty('0')),
            _ => match whole(text) {
                Ok(0) => Some(Self::Empty('0')),
                Ok(1) => Some(Self::Rook('1')),
                _ => None,
            },
        }
    }

    pub(super) fn is_digit(self) -> bool {
        matches!(self, Self::Rook('1') | Self::Empty('0'))
    }
}

fn is_variation_selector(c: char) -> bool {
    matches!(c, '\u{fe0e}' | '\u{fe0f}')
}

pub(super) fn is_gap(c: char) -> bool {
    is_blank(c) || SEPARATORS.contains(&c) || matches!(c, '"' | '\'' | '[' | ']' | '│')
}

/// Splits a drawn board's `line` into cells, each with its byte offset. If the board comes from a
/// spreadsheet, `by` is the separator to split at.
pub(super) fn cells(line: &str, by: Option<char>) -> Vec<(usize, &str)> {
    if let Some(separator) = by {
        let row = Separator::Char(separator).row(line, 0);
        return (0..row.len()).map(|at| (row.range(at).start, row.cell(at))).collect();
    }
    let offset = |part: &str| part.as_ptr().addr() - line.as_ptr().addr();
    let words: Vec<&str> = line.split(is_gap).filter(|word| !word.is_empty()).collect();
    let cells = match words[..] {
        [word] => word.matches(|c| !is_variation_selector(c)).collect(),
        _ => words,
    };
    cells.into_iter().map(|cell| (offset(cell), cell)).collect()
}

pub(super) fn squares(line: &str) -> Option<Vec<Square>> {
    cells(line, None).into_iter().map(|(_, cell)| Square::of(cell)).collect()
}

/// Whether `line` is a comment, and not a row that starts with a rook drawn as `#`.
pub(super) fn is_comment(line: &str) -> bool {
    comment_text(line).is_some()
        && squares(line)
            .is_none_or(|squares| squares.len() < 2 || squares.contains(&Square::Rook('1')))
}

pub(super) fn drawn_lines(sample: &str) -> impl Iterator<Item = &str> + Clone {
    let all = lines(sample).map(|(_, line)| line);
    all.filter(|line| !line.chars().all(is_gap) && !is_comment(line)).take(SAMPLE_ROWS)
}
