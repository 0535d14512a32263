//! One row of a text table such as a CSV file, split into cells.

use std::borrow::Cow;
use std::ops::Range;

use crate::common::text::error::{Advice, Place, ReadError, Result};
use crate::common::text::lines::{comment_text, is_space, trim};
use crate::common::text::number::{Numeral, is_number};
use crate::common::text::words::is_name;

#[derive(Clone, Debug)]
pub(super) struct Cell {
    /// The cell's byte range within the row, including its quotes but not the spaces around it.
    pub written: Range<usize>,
    pub is_quoted: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Row<'a> {
    /// The byte offset of the row in the table's text.
    pub start: usize,
    /// The row's text, without the line ending.
    pub text: &'a str,
    pub ending: &'a str,
    pub is_comment: bool,
    pub(super) cells: Vec<Cell>,
    /// The byte offset, within the row, of the first quote that opens a cell but has no closing
    /// quote at the cell's end. Examples are the cells `"abc` and `"ab"c`.
    pub(super) stray_quote: Option<usize>,
}

impl<'a> Row<'a> {
    /// Refuses a table's row that is longer than `limit` bytes or has an unclosed quote. Also
    /// refuses a pandas footer, such as `[3 rows x 2 columns]`, whose count of rows differs from
    /// `rows`, the number of rows read above it.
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

    /// Whether this row is data that was commented out, as in `# 2,1,1`. `used` lists the columns
    /// that the caller reads, and each must hold a number.
    ///
    /// Fails if no space follows the comment mark, as in `#2,1,1`. That could equally be a row of
    /// data whose name is `#2`.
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

    /// If this row is a pandas footer such as `[3 rows x 2 columns]`, returns the footer's count of
    /// rows.
    fn footer(&self) -> Option<usize> {
        let inside = trim(self.text).strip_prefix('[')?.strip_suffix(" columns]")?;
        inside.split_once(" rows ")?.0.parse().ok()
    }

    /// Returns the byte offset in the table's text at which the next row starts.
    pub(crate) fn end(&self) -> usize {
        self.start + self.text.len() + self.ending.len()
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// Returns the number of cells in the row, not counting empty cells at its end. In a row with
    /// numbers, cells at the end that hold a `# ` comment are not counted either.
    pub(crate) fn width(&self) -> usize {
        let is_blank = |cell: &str| cell.is_empty() || cell.starts_with("# ") && self.has_number();
        (0..self.len()).rposition(|column| !is_blank(self.cell(column))).map_or(0, |last| last + 1)
    }

    /// Returns a cell's text, without its quotes or surrounding blanks. A column past the end of
    /// the row gives an empty text.
    pub(crate) fn cell(&self, column: usize) -> &'a str {
        self.cells.get(column).map_or("", |Cell { written, is_quoted }| {
            let quote = usize::from(*is_quoted);
            trim(&self.text[written.start + quote..written.end - quote])
        })
    }

    /// Returns the comment after the row's last cell, or an empty text if there is no comment.
    #[cfg(feature = "tables")]
    pub(crate) fn remark(&self) -> &'a str {
        trim(&self.text[self.cells.last().map_or(0, |cell| cell.written.end)..])
    }

    /// Returns the column that holds the row's id or name. That is the first column, except in a
    /// Markdown table, where the opening bar makes the first cell empty.
    pub(crate) fn label_column(&self) -> usize {
        let text = trim(self.text);
        usize::from(text.starts_with('|') && text.ends_with('|') && self.cell(0).is_empty())
    }

    pub(crate) fn cells(&self) -> impl Iterator<Item = &'a str> + Clone {
        (0..self.len()).map(|column| self.cell(column))
    }

    /// Returns a cell's text, with each doubled or escaped quote replaced by a plain quote.
    pub(crate) fn text_of(&self, column: usize) -> Cow<'a, str> {
        match (self.cell(column), self.quote(column)) {
            (cell, "") => cell.into(),
            (cell, quote) => cell.replace(&quote.repeat(2), quote).replace("\\\"", "\"").into(),
        }
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = String> {
        (0..self.len()).map(|column| self.text_of(column).into_owned())
    }

    /// Returns a cell's byte range within the row, including its quotes.
    pub(crate) fn range(&self, column: usize) -> Range<usize> {
        self.cells.get(column).map_or(self.text.len()..self.text.len(), |cell| cell.written.clone())
    }

    pub(crate) fn is_quoted(&self, column: usize) -> bool {
        self.cells.get(column).is_some_and(|cell| cell.is_quoted)
    }

    /// Returns the quote character around a cell, or an empty text if the cell is not quoted.
    pub(crate) fn quote(&self, column: usize) -> &'a str {
        &self.text[self.range(column)][..self.is_quoted(column).into()]
    }

    pub(crate) fn place_of(&self, column: usize, start: Place) -> Place {
        start.after(&self.text[..self.range(column).start])
    }

    pub(crate) fn numeral(&self, column: usize) -> Option<Numeral<'a>> {
        Numeral::parse(self.cell(column))
    }

    /// Returns the indices of the columns in which this row has a number.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.len()).filter(|&column| is_number(self.cell(column)))
    }

    pub(crate) fn has_number(&self) -> bool {
        self.numbers().next().is_some()
    }

    pub(crate) fn is_mostly_words(&self) -> bool {
        self.numbers().count() <= self.cells().filter(|cell| is_name(cell)).count()
    }

    /// Whether the row is a title, a header or data, as opposed to a comment, an empty or ruled
    /// line, Excel's `sep=` line or a pandas footer.
    pub(crate) fn is_content(&self) -> bool {
        !(self.is_comment || self.is_filler() || self.names_separator() || self.footer().is_some())
    }

    /// Whether the row is a line such as `sep=;`, which tells Excel the separator.
    pub(crate) fn names_separator(&self) -> bool {
        let line = trim(self.text).trim_matches('"');
        line.starts_with("sep=") && line.len() <= "sep=;".len()
    }

    /// Whether the row is empty, or is only a ruled line such as Markdown puts under a header.
    pub(crate) fn is_filler(&self) -> bool {
        let is_rule = |cell: &str| cell.len() > 2 && cell.chars().all(|c| "-=:+".contains(c));
        self.stray_quote.is_none() && self.cells().all(|cell| cell.is_empty() || is_rule(cell))
    }

    /// Whether the row's cells are `0`, `1`, …, which are pandas' default column names.
    pub(crate) fn counts_columns(&self) -> bool {
        self.len() > 1 && self.cells().zip(0_usize..).all(|(cell, index)| cell == index.to_string())
    }
}

pub(crate) fn row_too_long(limit: usize, start: Place) -> ReadError {
    start.error(format!("this row is past the limit of {} KiB", limit >> 10))
}

/// Makes the message that tells the user that rows of data were skipped because they are commented
/// out. `line` is the line of the first such row that [`Row::check_comment`] found.
pub(crate) fn commented_out(line: u64) -> Advice {
    Advice::plain(format!("rows that start with a comment mark were passed over, from line {line}"))
}
