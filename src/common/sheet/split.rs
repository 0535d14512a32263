//! Splits text into rows of cells.
//!
//! The `csv` crate splits on one byte and forgets where a cell stood. We need runs of spaces too,
//! and each cell's bytes, to point at them and to leave them as they were.

use std::iter;

use super::row::{Cell, Row};
use crate::common::text::limits::{MAX_TOKEN_BYTES, MAX_WHOLE_ROW_BYTES};
use crate::common::text::lines::{
    comment_text, first_line, is_blank, is_line_end, is_space, line_end_len, span,
};
use crate::common::text::number::is_number;

/// How many rows are looked at to tell a table's layout.
pub(crate) const SAMPLE_ROWS: usize = 100;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Char(char),
    Spaces,
}

impl Separator {
    /// In order of preference, where several fit equally well.
    pub(super) const ALL: [Self; 5] =
        [Self::Char(';'), Self::Char('\t'), Self::Char(','), Self::Char('|'), Self::Spaces];

    /// The row at `start` in `text`. A quoted cell may carry it over several lines.
    pub(crate) fn row(self, text: &str, start: usize) -> Row<'_> {
        let text = &text[start..text.ceil_char_boundary(start + MAX_WHOLE_ROW_BYTES + 2)];
        let is_padding = |c| is_space(c) && self != Self::Char(c);
        let (mut cells, mut stray_quote, mut at) = (Vec::with_capacity(4), None, 0);
        let is_comment = comment_text(text).is_some();
        // A quote in a comment must not swallow the lines below.
        let limit = if is_comment { first_line(text) } else { text };
        loop {
            at += span(&text[at..], is_padding);
            let quoted = quoted_len(&limit[at..], self);
            if quoted.is_none() && text[at..].starts_with('"') {
                stray_quote.get_or_insert(at);
            }
            let bytes = quoted.unwrap_or_else(|| bare_len(&text[at..], self));
            if bytes > 0 || self != Self::Spaces {
                cells.push(Cell { written: at..at + bytes, is_quoted: quoted.is_some() });
            }
            at += bytes + span(&text[at + bytes..], is_padding);
            match text[at..].chars().next() {
                None | Some('\n' | '\r') => break,
                Some(next) if self == Self::Char(next) => at += 1,
                Some(_) if self == Self::Spaces && !starts_comment(text, at) => {}
                Some(_) => {
                    at += first_line(&text[at..]).len();
                    break;
                }
            }
        }
        let ending = &text[at..at + line_end_len(&text[at..])];
        Row { start, text: &text[..at], ending, is_comment, cells, stray_quote }
    }

    /// Every row from `start` on, comments and empty ones included.
    pub(crate) fn rows(self, text: &str, mut start: usize) -> impl Iterator<Item = Row<'_>> {
        iter::from_fn(move || {
            let row = self.row(text, start);
            start = row.end();
            (start > row.start).then_some(row)
        })
    }

    /// The first rows that have content.
    pub(super) fn sample(self, text: &str) -> Vec<Row<'_>> {
        let (mut rows, mut bytes) = (Vec::new(), 0);
        for row in self.rows(text, 0).filter(Row::is_content).take(SAMPLE_ROWS) {
            bytes += row.text.len();
            rows.push(row);
            if bytes > MAX_WHOLE_ROW_BYTES {
                break;
            }
        }
        rows
    }
}

/// The length of the quoted cell that starts `text`, if its closing quote also ends the cell.
///
/// A quote within it is doubled, or has a backslash before it, as R writes by default.
fn quoted_len(text: &str, separator: Separator) -> Option<usize> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    let ends_cell = |c| is_line_end(c) || separator == Separator::Char(c);
    let is_clean = |rest: &str| match separator {
        Separator::Spaces => rest.chars().next().is_none_or(is_blank),
        Separator::Char(_) => {
            rest.chars().find(|&c| ends_cell(c) || !is_space(c)).is_none_or(ends_cell)
        }
    };
    let mut end = 1;
    loop {
        // A lone apostrophe is ordinary text, so it does not reach over lines.
        end += if quote == '"' {
            text[end..].find(quote)
        } else {
            find_in_line(&text[end..], |c| c == quote)
        }? + 1;
        let (is_escaped, rest) = (text[..end - 1].ends_with('\\'), &text[end..]);
        if rest.starts_with(quote) && !(is_escaped && is_clean(&rest[1..])) {
            end += 1;
        } else if !is_escaped {
            return is_clean(rest).then_some(end);
        } else if is_clean(rest) && !closes_later(rest, quote, is_clean) {
            // The backslash was the cell's last character, as in `"C:\"`.
            return Some(end);
        }
    }
}

/// Whether the next quote on the line ends a cell, and so cannot start one.
fn closes_later(rest: &str, quote: char, is_clean: impl Fn(&str) -> bool) -> bool {
    find_in_line(rest, |c| c == quote).is_some_and(|at| {
        rest[..at].ends_with(|c: char| !is_blank(c) && !",;|".contains(c))
            && is_clean(&rest[at + 1..])
    })
}

/// Looks no farther than it must, since a line may have a great many cells.
fn find_in_line(text: &str, test: impl Fn(char) -> bool) -> Option<usize> {
    text.find(|c| test(c) || is_line_end(c)).filter(|&at| !text[at..].starts_with(is_line_end))
}

/// The length of the unquoted cell that starts `text`, less the spaces and comment after it.
fn bare_len(text: &str, separator: Separator) -> usize {
    let Separator::Char(separator) = separator else { return span(text, |c| !is_blank(c)) };
    // In `lot 5 #b` the mark is text, and so it is wherever numbers may follow in later cells.
    let is_comment = |at: usize| {
        let is_prose = || {
            text[at..].starts_with("# ") && find_in_line(&text[at..], char::is_numeric).is_none()
        };
        at < MAX_TOKEN_BYTES
            && starts_comment(text, at)
            && (is_number(text[..at].trim_end()) || is_prose())
    };
    let ends = |(at, byte)| match byte {
        b'\n' | b'\r' => true,
        b'#' | b'/' => is_comment(at),
        _ => char::from(byte) == separator,
    };
    let end = text.bytes().enumerate().position(ends).unwrap_or(text.len());
    text[..end].trim_end_matches(is_space).len()
}

/// Whether a comment follows a number here, as in `3 # last`. A name such as `Tower #2` has none.
fn starts_comment(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    let Some(comment) = after.strip_prefix('#').or_else(|| after.strip_prefix("//")) else {
        return false;
    };
    before.ends_with(is_space)
        && before.trim_end_matches(is_space).ends_with(|c: char| c.is_ascii_digit())
        && comment.starts_with(|c: char| is_blank(c) || c.is_alphabetic())
}
