//! Splits text into rows of cells.
//!
//! The `csv` crate does not serve here, because it splits on a single byte and forgets where each
//! cell stood. This module also splits on runs of spaces. It keeps each cell's position, so that an
//! error can point at the cell and a writer can leave the cell's bytes unchanged.

use std::iter;

use super::row::{Cell, Row};
use crate::common::text::limits::{MAX_TOKEN_BYTES, MAX_WHOLE_ROW_BYTES};
use crate::common::text::lines::{
    comment_text, first_line, is_blank, is_line_end, is_space, line_end_len, span,
};
use crate::common::text::number::is_number;

/// How many rows are examined to detect a table's layout.
pub(crate) const SAMPLE_ROWS: usize = 100;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Separator {
    Char(char),
    Spaces,
}

impl Separator {
    /// The cell separators that are tried when a table's format is detected. If several fit a table
    /// equally well, the earliest one wins.
    pub(super) const ALL: [Self; 5] =
        [Self::Char(';'), Self::Char('\t'), Self::Char(','), Self::Char('|'), Self::Spaces];

    /// Splits the row that starts at byte `start` of `text`. The row spans several lines if a
    /// quoted cell holds a line break.
    pub(crate) fn row(self, text: &str, start: usize) -> Row<'_> {
        let text = &text[start..text.ceil_char_boundary(start + MAX_WHOLE_ROW_BYTES + 2)];
        let is_padding = |c| is_space(c) && self != Self::Char(c);
        let mut cells = Vec::with_capacity(4);
        let mut stray_quote = None;
        let mut at = 0;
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

    /// Returns every row from byte `start` on, including comments and empty rows.
    pub(crate) fn rows(self, text: &str, mut start: usize) -> impl Iterator<Item = Row<'_>> {
        iter::from_fn(move || {
            let row = self.row(text, start);
            start = row.end();
            (start > row.start).then_some(row)
        })
    }

    /// Splits the first rows of the table in `text`, as a sample from which to detect its layout.
    /// Only titles, headers and data are returned, and no comments or empty rows.
    pub(super) fn sample(self, text: &str) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        let mut bytes = 0;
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

/// Returns the length in bytes of the quoted cell at the start of `text`. Returns `None` if there
/// is no opening quote, or no closing quote at the end of the cell.
///
/// A quote inside the cell is either doubled or escaped with a backslash, as R writes by default.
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
        // A lone apostrophe is ordinary text, so a cell in single quotes must close on the same
        // line.
        end += if quote == '"' {
            text[end..].find(quote)
        } else {
            find_in_line(&text[end..], |c| c == quote)
        }? + 1;
        let is_escaped = text[..end - 1].ends_with('\\');
        let rest = &text[end..];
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

/// Whether a `\"` in a quoted cell is an escaped quote, so that the cell continues. `rest` is the
/// text after the `\"`.
///
/// The cell continues if the next quote on the line can only close a cell, as in `"a\",b"`. It does
/// not if that quote could open another cell, as in `"C:\","b"`.
fn closes_later(rest: &str, quote: char, is_clean: impl Fn(&str) -> bool) -> bool {
    find_in_line(rest, |c| c == quote).is_some_and(|at| {
        rest[..at].ends_with(|c: char| !is_blank(c) && !",;|".contains(c))
            && is_clean(&rest[at + 1..])
    })
}

/// Finds the first character on the current line that passes `test`. The search does not look for
/// the line's end first, because a line may have a great many cells.
fn find_in_line(text: &str, test: impl Fn(char) -> bool) -> Option<usize> {
    text.find(|c| test(c) || is_line_end(c)).filter(|&at| !text[at..].starts_with(is_line_end))
}

/// Returns the length in bytes of the unquoted cell at the start of `text`, without any spaces or
/// comment after the cell.
fn bare_len(text: &str, separator: Separator) -> usize {
    let Separator::Char(separator) = separator else { return span(text, |c| !is_blank(c)) };
    // A comment mark ends the cell only if the cell so far is a number, or if the rest of the line
    // is `# ` and text without digits. So the mark is ordinary text in `lot 5 #b`, and after any
    // other text if later cells may hold numbers.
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

/// Whether a comment starts at byte `at` and follows a number, as in `3 # last`. The `#` in a name
/// such as `Tower #2` does not start a comment.
fn starts_comment(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    let Some(comment) = after.strip_prefix('#').or_else(|| after.strip_prefix("//")) else {
        return false;
    };
    before.ends_with(is_space)
        && before.trim_end_matches(is_space).ends_with(|c: char| c.is_ascii_digit())
        && comment.starts_with(|c: char| is_blank(c) || c.is_alphabetic())
}
