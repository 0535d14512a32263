//! A table's text, and the positions of its header and its rows in the text.

use std::ops::Range;

use super::marks::Evidence;
use crate::common::sheet::summary::Summary;
use crate::common::sheet::{PlainRow, Row, Separator};
use crate::common::text::decode::Encoding;
use crate::common::text::lines::{comment_text, is_space};
use crate::common::text::number::{Numeral, ungrouped};
use crate::common::text::{Mark, Place, ReadError};
use crate::designs::study::{MAX_DIGITS, Outline};

/// A table of runs, read from a text file or a workbook's sheet. It keeps its text, with the
/// positions of the header and the rows.
#[derive(Clone, Debug)]
pub struct Table {
    pub(super) text: String,
    pub(super) outline: Outline,
    /// The byte range of the header in the text, including any rows of units.
    pub(super) head: Range<usize>,
    /// The byte offset at which each run's row starts.
    pub(super) starts: Vec<usize>,
    pub(super) dialect: Dialect,
    pub(super) doubts: Doubts,
}

/// The format of a table's text: its encoding, cell separator, decimal mark and so on.
#[derive(Clone, Debug)]
pub(super) struct Dialect {
    pub encoding: Encoding,
    pub separator: Separator,
    pub mark: Mark,
    /// Whether the user said if the decimal mark is a point or a comma. If so, the other of the two
    /// is a thousands separator.
    pub is_mark_given: bool,
    /// Whether the first column holds row names, for which the header has no cell. R needs a name
    /// in every row, so new rows get one too.
    pub has_row_names: bool,
    pub source: TextSource,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TextSource {
    File,
    /// A workbook's sheet that was converted to text. Quotes mark the cells that were text rather
    /// than numbers in the sheet.
    Sheet,
    /// The text was made by nrooks, and not read from a file.
    New,
}

/// The ambiguous things found while scanning a table, which cannot be settled until its factors are
/// known: its decimal mark, comments that may be runs, and rows that may be summaries.
#[derive(Clone, Debug, Default)]
pub(super) struct Doubts {
    pub marks: Evidence,
    /// The offsets of the comments that hold numbers, and so may be runs that were commented out.
    pub comments: Vec<usize>,
    /// The rows whose label, such as `mean`, suggests that they summarise the runs.
    pub summaries: Vec<(usize, Summary)>,
}

impl Table {
    pub(super) fn row(&self, row: usize) -> Row<'_> {
        self.dialect.separator.row(&self.text, self.starts[row])
    }

    /// Iterates over every row of the table's text: the runs, and also the header, titles, comments
    /// and empty lines.
    pub(super) fn every_row(&self) -> impl Iterator<Item = Row<'_>> {
        self.dialect.separator.rows(&self.text, 0)
    }

    #[inline]
    pub(super) fn plain_row(&self, row: usize) -> Option<PlainRow<'_>> {
        PlainRow::at(&self.text, self.starts[row], self.dialect.separator)
    }

    pub(super) fn label_column(&self) -> usize {
        self.outline.label_column.unwrap_or(0)
    }

    /// The line and column of a byte offset. This takes time in proportion to `offset`, so it is
    /// meant only for messages.
    pub(super) fn place(&self, offset: usize) -> Place {
        Place::START.after(&self.text[..offset])
    }

    /// Adds the position of a cell to `error`.
    pub(super) fn at_cell(&self, error: ReadError, row: usize, column: usize) -> ReadError {
        let place = self.row(row).place_of(column, self.place(self.starts[row]));
        error.at(place).quoting(&self.text, Place::START)
    }

    /// Whether each row ends with a bar, as in Markdown.
    pub(super) fn is_boxed(&self) -> bool {
        let last = self.outline.headers.first().and_then(|names| names.last());
        self.dialect.separator == Separator::Char('|') && last.is_some_and(String::is_empty)
    }
}

impl Dialect {
    pub(super) fn is_sheet(&self) -> bool {
        self.source == TextSource::Sheet
    }

    pub(super) fn given_mark(&self) -> Option<Mark> {
        self.is_mark_given.then_some(self.mark)
    }

    pub(super) fn new(encoding: Encoding, separator: Separator) -> Self {
        Self {
            encoding,
            separator,
            mark: Mark::Point,
            is_mark_given: false,
            has_row_names: false,
            source: TextSource::File,
        }
    }

    /// What stands for an empty cell. Where spaces separate the cells, an empty one would leave no
    /// trace.
    pub(super) fn blank(&self) -> &'static str {
        if matches!(self.separator, Separator::Spaces | Separator::Char(' ')) { "nan" } else { "" }
    }

    /// Wraps `cell` in `quote`, the quote that its column uses. If the column uses none, the cell
    /// gets double quotes only if it would be misread without them.
    pub(super) fn protect(&self, cell: &str, quote: &str) -> String {
        let splits = |c| {
            self.separator == Separator::Char(c)
                || self.separator == Separator::Spaces && is_space(c)
                || matches!(c, '"' | '\n' | '\r' | ';' | '#')
        };
        let is_misread =
            || cell.contains(splits) || cell.starts_with('\'') || comment_text(cell).is_some();
        match if quote.is_empty() && is_misread() { "\"" } else { quote } {
            "" => cell.to_owned(),
            quote => format!("{quote}{}{quote}", cell.replace(quote, &quote.repeat(2))),
        }
    }

    /// Reads a cell as a finite number. Unless the column is a factor's (`is_factor`), three kinds
    /// of cell give `None` although they look like numbers. They are a code such as `007`, a number
    /// whose point or comma may separate thousands, and a cell that was text in a workbook.
    pub(super) fn number_in(&self, row: &Row, column: usize, is_factor: bool) -> Option<f64> {
        let plain = self.given_mark().and_then(|mark| ungrouped(row.cell(column), mark.symbol()));
        let cell = plain.as_deref().unwrap_or(row.cell(column));
        let numeral = Numeral::parse(cell)?;
        let digits = numeral.integer;
        let is_code = digits.len() > 1 && digits.starts_with('0') || digits.len() > MAX_DIGITS;
        let is_unclear = numeral.may_be_thousands() && numeral.mark() != Some(self.mark);
        let is_text = is_code || is_unclear || self.is_sheet() && row.is_quoted(column);
        Some(numeral.value(cell)).filter(|value| (is_factor || !is_text) && value.is_finite())
    }

    /// The separator and spaces before the cell of `row` in `column`. If there is no such cell,
    /// returns the plain separator, or nothing for the first column.
    pub(super) fn gap_before(&self, row: Option<&Row>, column: usize) -> String {
        match (row.filter(|row| column < row.len()), self.separator) {
            (Some(row), _) => {
                let after = column.checked_sub(1).map_or(0, |before| row.range(before).end);
                row.text[after..row.range(column).start].to_owned()
            }
            _ if column == 0 => String::new(),
            (_, Separator::Char(separator)) => separator.to_string(),
            (_, Separator::Spaces) => " ".to_owned(),
        }
    }
}
