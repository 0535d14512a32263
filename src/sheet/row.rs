//! Rows and cells of tables, for boards and designs alike.
//!
//! The `csv` crate splits on one byte and forgets where a cell stood. We need runs of spaces too,
//! and each cell's bytes, to point at them and to leave them as they were.

use std::ops::Range;

use crate::text::error::{Advice, Place, ReadError, Result};
use crate::text::limits::MAX_ROW_BYTES;
use crate::text::lines::{
    comment_text, first_line, is_blank, is_line_end, is_space, line_end_len, lines, span,
    strip_word, trim,
};
use crate::text::number::Numeral;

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
    pub(crate) const ALL: [Self; 5] =
        [Self::Char(';'), Self::Char('\t'), Self::Char(','), Self::Char('|'), Self::Spaces];

    /// The one that splits the first line with two numbers, or else the first line.
    pub(crate) fn of_pairs(sample: &str) -> Self {
        let lines = lines(sample).map(|(_, line)| Row::split(line, Self::best_for(line)));
        let rows: Vec<Row> = lines.filter(Row::is_content).take(SAMPLE_ROWS).collect();
        let chosen = rows.iter().find(|row| row.numbers().count() >= 2).or(rows.first());
        chosen.map_or(Self::Spaces, |row| row.separator)
    }

    /// The one that finds the most numbers in the row that starts `text`.
    pub(crate) fn best_for(text: &str) -> Self {
        let score = |&separator: &Self| {
            let row = Row::split(text, separator);
            (row.numbers().count(), row.len() > 1)
        };
        Self::ALL.into_iter().rev().max_by_key(score).unwrap_or(Self::Spaces)
    }
}

/// A cell, as byte ranges in its row.
#[derive(Clone, Debug)]
struct Field {
    /// With its quotes, without the spaces around it.
    written: Range<usize>,
    /// Inside the quotes.
    content: Range<usize>,
}

/// One row of a table. A quoted cell may carry it over several lines.
#[derive(Clone, Debug)]
pub(crate) struct Row<'a> {
    /// Without its line ending.
    pub text: &'a str,
    pub ending: &'a str,
    separator: Separator,
    fields: Vec<Field>,
    /// The offset of a quote that does not pair up.
    stray_quote: Option<usize>,
}

impl<'a> Row<'a> {
    /// Splits the row that starts `text`.
    pub(crate) fn split(text: &'a str, separator: Separator) -> Self {
        let text = &text[..text.ceil_char_boundary(MAX_ROW_BYTES + 2)];
        let is_padding = |c| is_space(c) && separator != Separator::Char(c);
        let (mut fields, mut stray_quote, mut at) = (Vec::with_capacity(4), None, 0);
        // A quote in a comment must not swallow the lines below.
        let limit = if comment_text(text).is_some() { first_line(text) } else { text };
        loop {
            at += span(&text[at..], is_padding);
            let quoted = quoted_len(&limit[at..], separator);
            if quoted.is_none() && text[at..].starts_with('"') {
                stray_quote.get_or_insert(at);
            }
            let bytes = quoted.unwrap_or_else(|| bare_len(&text[at..], separator));
            let inner = usize::from(quoted.is_some());
            if bytes > 0 || separator != Separator::Spaces {
                fields.push(Field {
                    written: at..at + bytes,
                    content: at + inner..at + bytes - inner,
                });
            }
            at += bytes + span(&text[at + bytes..], is_padding);
            match text[at..].chars().next() {
                None | Some('\n' | '\r') => break,
                Some(next) if separator == Separator::Char(next) => at += 1,
                Some(_) if separator == Separator::Spaces && !starts_comment(text, at) => {}
                Some(_) => {
                    at += first_line(&text[at..]).len();
                    break;
                }
            }
        }
        let ending = &text[at..at + line_end_len(&text[at..])];
        Self { text: &text[..at], ending, separator, fields, stray_quote }
    }

    /// Refuses a row that cannot be trusted as data.
    pub(crate) fn check(&self, start: impl Fn() -> Place) -> Result<()> {
        if self.is_too_long() {
            return Err(row_too_long(start()));
        }
        let is_labelled = |word| strip_word(self.cell(0), word).is_some();
        if ["total", "totals", "grand total", "sum", "mean", "average"].into_iter().any(is_labelled)
        {
            let advice = Advice::plain("delete it, or put `# ` before it");
            return Err(start()
                .error("this row sums up the others, so it is not data")
                .advise([advice]));
        }
        match self.stray_quote {
            Some(at) => Err(start()
                .after(&self.text[..at])
                .error("this quote is not closed where its cell ends")),
            None => Ok(()),
        }
    }

    /// Refuses a comment such as `#2,1,1`, which may be a row whose name starts with the mark.
    pub(crate) fn check_is_comment(&self, used: &[usize], start: impl Fn() -> Place) -> Result<()> {
        let is_tight =
            comment_text(self.text).is_some_and(|comment| !comment.starts_with(is_space));
        if is_tight && used.iter().all(|&column| column > 0 && self.numeral(column).is_some()) {
            let advice = Advice::plain("quote the name, or put a space after the comment mark");
            return Err(start()
                .error("cannot tell whether this row is data or a comment")
                .advise([advice]));
        }
        Ok(())
    }

    pub(crate) fn is_too_long(&self) -> bool {
        self.text.len() > MAX_ROW_BYTES
    }

    /// Whether this header has no name for the first cell of `row`, as R writes and pandas prints.
    pub(crate) fn lacks_first_name(&self, row: &Row) -> bool {
        let indent = |row: &Row| row.range(0).start;
        // A copy of a printed table often loses the header's indentation, but not the index's gap.
        let is_printed = indent(self) > indent(row) + 1 || row.text.starts_with("0   ");
        row.width() == self.len() + 1 && (is_printed || row.is_quoted(0) && self.is_quoted(0))
    }

    /// The bytes up to the next row.
    pub(crate) fn bytes(&self) -> usize {
        self.text.len() + self.ending.len()
    }

    pub(crate) fn len(&self) -> usize {
        self.fields.len()
    }

    /// The number of cells up to the last that is not empty.
    pub(crate) fn width(&self) -> usize {
        (0..self.len()).rposition(|column| !self.cell(column).is_empty()).map_or(0, |last| last + 1)
    }

    /// A cell's content, which is empty past the end of the row.
    pub(crate) fn cell(&self, column: usize) -> &'a str {
        self.fields
            .get(column)
            .map_or("", |field| self.text[field.content.clone()].trim_matches(is_blank))
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len()).map(|column| self.cell(column))
    }

    /// Where a cell is written, quotes included.
    pub(crate) fn range(&self, column: usize) -> Range<usize> {
        self.fields
            .get(column)
            .map_or(self.text.len()..self.text.len(), |field| field.written.clone())
    }

    pub(crate) fn is_quoted(&self, column: usize) -> bool {
        self.fields.get(column).is_some_and(|field| field.written != field.content)
    }

    pub(crate) fn place_of(&self, column: usize, start: Place) -> Place {
        start.after(&self.text[..self.range(column).start])
    }

    /// Whether a comma in this cell would be a decimal mark.
    pub(crate) fn allows_decimal_comma(&self, column: usize) -> bool {
        matches!(self.separator, Separator::Char(';' | '\t')) || self.is_quoted(column)
    }

    pub(crate) fn numeral(&self, column: usize) -> Option<Numeral<'a>> {
        Numeral::parse(self.cell(column), self.allows_decimal_comma(column))
    }

    /// The columns that hold a number.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&column| self.numeral(column).is_some())
    }

    pub(crate) fn is_comment(&self) -> bool {
        comment_text(self.text).is_some()
    }

    /// Whether it is a title, a header or data.
    pub(crate) fn is_content(&self) -> bool {
        !(self.is_filler() || self.is_comment() || names_separator(self.text))
    }

    /// Whether it is empty, or only the rule under a header, as in Markdown.
    pub(crate) fn is_filler(&self) -> bool {
        let is_rule = |cell: &str| cell.len() > 2 && cell.chars().all(|c| "-=:+".contains(c));
        self.stray_quote.is_none() && self.cells().all(|cell| cell.is_empty() || is_rule(cell))
    }

    /// Whether its cells are `0`, `1`, … from `first` on, as pandas names columns by default.
    pub(crate) fn counts_columns_from(&self, first: usize) -> bool {
        self.len() > first
            && self
                .cells()
                .skip(first)
                .zip(0_usize..)
                .all(|(cell, index)| cell == index.to_string())
    }
}

/// The first rows of `sample` that have content, with their offsets.
pub(crate) fn rows(sample: &str, separator: Separator) -> impl Iterator<Item = (usize, Row<'_>)> {
    let mut offset = 0;
    let all = std::iter::from_fn(move || {
        let (start, row) = (offset, Row::split(&sample[offset..], separator));
        offset += row.bytes();
        (offset > start).then_some((start, row))
    });
    all.filter(|(_, row)| row.is_content()).take(SAMPLE_ROWS)
}

/// Whether `line` is Excel's `sep=;`.
pub(crate) fn names_separator(line: &str) -> bool {
    let line = trim(line).trim_matches('"');
    line.starts_with("sep=") && line.len() <= "sep=;".len()
}

pub(crate) fn row_too_long(start: Place) -> ReadError {
    start.error(format_args!("this row is past the limit of {} KiB", MAX_ROW_BYTES >> 10))
}

/// The length of the quoted cell that starts `text`, if its closing quote also ends the cell.
fn quoted_len(text: &str, separator: Separator) -> Option<usize> {
    let quote = text.chars().next().filter(|c| matches!(c, '"' | '\''))?;
    // A lone apostrophe is ordinary text, so it does not reach over lines.
    let text = if quote == '"' { text } else { first_line(text) };
    let mut end = 1;
    loop {
        end += text[end..].find(quote)? + 1;
        if !text[end..].starts_with(quote) {
            break;
        }
        end += 1;
    }
    let ends_cell = |c| is_line_end(c) || separator == Separator::Char(c);
    let mut rest = text[end..].chars();
    let clean = match separator {
        Separator::Spaces => rest.next().is_none_or(is_blank),
        Separator::Char(_) => rest.find(|&c| ends_cell(c) || !is_space(c)).is_none_or(ends_cell),
    };
    clean.then_some(end)
}

/// The length of the unquoted cell that starts `text`, less the spaces and comment after it.
fn bare_len(text: &str, separator: Separator) -> usize {
    let Separator::Char(separator) = separator else { return span(text, |c| !is_blank(c)) };
    let ends = |(at, c)| {
        c == separator || is_line_end(c) || matches!(c, '#' | '/') && starts_comment(text, at)
    };
    let end = text.char_indices().find(|&next| ends(next)).map_or(text.len(), |(at, _)| at);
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
