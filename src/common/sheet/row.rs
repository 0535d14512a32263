//! One row of cells.

use std::borrow::Cow;
use std::ops::Range;

use crate::common::text::error::{Advice, Place, ReadError, Result};
use crate::common::text::lines::{comment_text, is_space, trim};
use crate::common::text::number::{Numeral, is_number};
use crate::common::text::words::is_name;

#[derive(Clone, Debug)]
pub(super) struct Cell {
    /// Its bytes in the row, with its quotes and without the spaces around it.
    pub written: Range<usize>,
    pub is_quoted: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Row<'a> {
    /// Its offset in the table.
    pub start: usize,
    /// Without its line ending.
    pub text: &'a str,
    pub ending: &'a str,
    pub is_comment: bool,
    pub(super) cells: Vec<Cell>,
    /// The offset of a quote that does not pair up.
    pub(super) stray_quote: Option<usize>,
}

impl<'a> Row<'a> {
    /// Refuses a row of over `limit` bytes or with a stray quote, and a footer that counts other
    /// than the `rows` above it.
    pub(crate) fn check(&self, limit: usize, rows: usize, start: impl Fn() -> Place) -> Result<()> {
        if self.text.len() > limit {
            Err(row_too_long(limit, start()))
        } else if let Some(said) = self.footer().filter(|&said| said != rows) {
            Err(start().error(format!("this says {said} rows, but the table above it has {rows}")))
        } else if let Some(at) = self.stray_quote.filter(|_| !self.is_comment) {
            Err(start()
                .after(&self.text[..at])
                .error("this quote is not closed where its cell ends"))
        } else {
            Ok(())
        }
    }

    /// Whether this is a comment that holds a row, as `# 2,1,1` does.
    ///
    /// One such as `#2,1,1` is refused, since it may as well be a name that starts with the mark.
    pub(crate) fn check_comment(&self, used: &[usize], start: impl Fn() -> Place) -> Result<bool> {
        let is_data = |&column: &usize| column > 0 && is_number(self.cell(column));
        let Some(comment) = comment_text(self.text).filter(|_| used.iter().all(is_data)) else {
            return Ok(false);
        };
        if comment.starts_with(is_space) {
            return Ok(self.cell(0).len() > "//".len());
        }
        let advice = Advice::plain("quote the name, or put a space after the comment mark");
        Err(start().error("cannot tell whether this row is data or a comment").advise([advice]))
    }

    /// The count in pandas' `[3 rows x 2 columns]`.
    fn footer(&self) -> Option<usize> {
        let inside = trim(self.text).strip_prefix('[')?.strip_suffix(" columns]")?;
        inside.split_once(" rows ")?.0.parse().ok()
    }

    /// The offset of the next row.
    pub(crate) fn end(&self) -> usize {
        self.start + self.text.len() + self.ending.len()
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The number of cells up to the last that is neither empty nor a remark after numbers.
    pub(crate) fn width(&self) -> usize {
        let is_blank = |cell: &str| cell.is_empty() || cell.starts_with("# ") && self.has_number();
        (0..self.len()).rposition(|column| !is_blank(self.cell(column))).map_or(0, |last| last + 1)
    }

    /// What is between a cell's quotes, which is empty past the end of the row.
    pub(crate) fn cell(&self, column: usize) -> &'a str {
        self.cells.get(column).map_or("", |Cell { written, is_quoted }| {
            let quote = usize::from(*is_quoted);
            trim(&self.text[written.start + quote..written.end - quote])
        })
    }

    /// The comment after its last cell, if any.
    #[cfg(feature = "tables")]
    pub(crate) fn remark(&self) -> &'a str {
        trim(&self.text[self.cells.last().map_or(0, |cell| cell.written.end)..])
    }

    /// The column of its id or name: the first, but for the empty one before a Markdown table's bar.
    pub(crate) fn label_column(&self) -> usize {
        let text = trim(self.text);
        usize::from(text.starts_with('|') && text.ends_with('|') && self.cell(0).is_empty())
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len()).map(|column| self.cell(column))
    }

    /// A cell as it was meant, with no quote doubled or escaped.
    pub(crate) fn text_of(&self, column: usize) -> Cow<'a, str> {
        match (self.cell(column), self.quote(column)) {
            (cell, "") => cell.into(),
            (cell, quote) => cell.replace(&quote.repeat(2), quote).replace("\\\"", "\"").into(),
        }
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = String> {
        (0..self.len()).map(|column| self.text_of(column).into_owned())
    }

    /// Where a cell is written, quotes included.
    pub(crate) fn range(&self, column: usize) -> Range<usize> {
        self.cells.get(column).map_or(self.text.len()..self.text.len(), |cell| cell.written.clone())
    }

    pub(crate) fn is_quoted(&self, column: usize) -> bool {
        self.cells.get(column).is_some_and(|cell| cell.is_quoted)
    }

    /// The quote around a cell, which may be none.
    pub(crate) fn quote(&self, column: usize) -> &'a str {
        &self.text[self.range(column)][..self.is_quoted(column).into()]
    }

    pub(crate) fn place_of(&self, column: usize, start: Place) -> Place {
        start.after(&self.text[..self.range(column).start])
    }

    pub(crate) fn numeral(&self, column: usize) -> Option<Numeral<'a>> {
        Numeral::parse(self.cell(column))
    }

    /// The columns that hold a number.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&column| is_number(self.cell(column)))
    }

    pub(crate) fn has_number(&self) -> bool {
        self.numbers().next().is_some()
    }

    pub(crate) fn is_mostly_words(&self) -> bool {
        self.numbers().count() <= self.cells().filter(|cell| is_name(cell)).count()
    }

    /// Whether it is a title, a header or data.
    pub(crate) fn is_content(&self) -> bool {
        !(self.is_comment || self.is_filler() || self.names_separator() || self.footer().is_some())
    }

    /// Whether it is Excel's `sep=;`.
    pub(crate) fn names_separator(&self) -> bool {
        let line = trim(self.text).trim_matches('"');
        line.starts_with("sep=") && line.len() <= "sep=;".len()
    }

    /// Whether it is empty, or only the rule under a header, as in Markdown.
    pub(crate) fn is_filler(&self) -> bool {
        let is_rule = |cell: &str| cell.len() > 2 && cell.chars().all(|c| "-=:+".contains(c));
        self.stray_quote.is_none() && self.cells().all(|cell| cell.is_empty() || is_rule(cell))
    }

    /// Whether its cells are `0`, `1`, …, as pandas names columns by default.
    pub(crate) fn counts_columns(&self) -> bool {
        self.len() > 1 && self.cells().zip(0_usize..).all(|(cell, index)| cell == index.to_string())
    }
}

pub(crate) fn row_too_long(limit: usize, start: Place) -> ReadError {
    start.error(format!("this row is past the limit of {} KiB", limit >> 10))
}

/// For the first row that [`Row::check_comment`] found.
pub(crate) fn commented_out(line: u64) -> Advice {
    Advice::plain(format!("rows that start with a comment mark were passed over, from line {line}"))
}
