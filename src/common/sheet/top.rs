//! The first rows of a table, and what those rows show about the layout of the whole table.

use std::iter;

use super::Row;
use crate::common::text::Remedy;
use crate::common::text::error::{Advice, Place, Result};
use crate::common::text::number::is_number;
use crate::common::text::quote::quoted;
use crate::common::text::words::is_missing;

/// What the caller already knows about a table. A field that is `None` is detected from the table.
#[derive(Clone, Copy)]
pub(crate) struct Expected<'a> {
    pub header: Option<bool>,
    pub row_names: Option<bool>,
    /// How many numbers a row of the table's data must have at least. This helps to detect the cell
    /// separator.
    pub numbers: usize,
    /// Given the names in a possible header, returns the columns that the caller would read.
    /// Returns no columns if the caller does not recognise the names.
    pub pick: &'a dyn Fn(&[String]) -> Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Top<'a> {
    /// The first rows of the table: its titles, header and data, but no comments and no empty rows.
    pub rows: Vec<Row<'a>>,
    /// The indices of the table's numeric columns: those in which at least half of the sampled
    /// values that are not missing are numbers.
    pub numeric: Vec<usize>,
    pub header: Option<Header<'a>>,
}

#[derive(Debug)]
pub(crate) struct Header<'a> {
    pub row: Row<'a>,
    pub row_names: RowNames,
    /// Whether the table's header has as many cells as a row of data.
    pub lines_up: bool,
    /// The rows of words between the header and the data, which usually hold units.
    pub units: Vec<Row<'a>>,
}

/// Whether each row of a table starts with a row name, in an extra first column that the header has
/// no cell for. R writes tables in this way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RowNames {
    /// The table has no extra first column of row names, so the header names the columns from the
    /// first on.
    None,
    /// Each row of the table starts with a row name that the header has no cell for. Quotes or
    /// indentation show this, or the user said so.
    Marked,
    /// Each row of the table probably starts with a row name that the header has no cell for. The
    /// only evidence is that the rows' first cells count up or are words.
    Likely,
    /// Each row of the table has one cell more than the header. The extra cell could be a row name
    /// at the start, or a stray cell or separator at the end. The table is refused.
    Unsure,
    /// Each row of the table has one cell more than the header, and the last cell is empty, as in
    /// `1,5,7,` under `a,b,c`. This is read as a stray separator, with a warning that the first
    /// cells might be row names. A guess is acceptable here, because a wrong one changes only what
    /// the columns are called.
    Unlikely,
}

impl<'a> Top<'a> {
    pub(super) fn new(rows: Vec<Row<'a>>) -> Self {
        // A title may hold numbers too, so only the last unbroken block of rows with numbers counts
        // as data.
        let from_last = rows.iter().rev().skip_while(|row| !row.has_number());
        let data: Vec<&Row> = from_last.take_while(|row| row.has_number()).collect();
        let is_numeric = |&column: &usize| {
            let filled = data.iter().filter(|row| !is_missing(row.cell(column)));
            let numbers = filled.clone().filter(|row| is_number(row.cell(column))).count();
            numbers > 0 && 2 * numbers >= filled.count()
        };
        let width = data.iter().map(|row| row.len()).max().unwrap_or(0);
        Self { numeric: (0..width).filter(is_numeric).collect(), rows, header: None }
    }

    /// Returns a typical row of data: the last row with a number. The first row with a number could
    /// be a title.
    pub(super) fn model(&self) -> Option<&Row<'a>> {
        self.rows.iter().rfind(|row| row.has_number())
    }

    /// Returns the table's first complete row of data: the first row with a number in every numeric
    /// column.
    pub(crate) fn first_run(&self) -> Option<&Row<'a>> {
        let is_run = |row: &&Row| self.numeric.iter().all(|&at| is_number(row.cell(at)));
        self.rows.iter().filter(|row| row.has_number()).find(is_run)
    }

    /// Returns the rows above `row` and the rows below `row`.
    pub(crate) fn around(&self, row: &Row) -> [&[Row<'a>]; 2] {
        let before = |offset| self.rows.partition_point(|row| row.start < offset);
        [&self.rows[..before(row.start)], &self.rows[before(row.end())..]]
    }
}

impl Header<'_> {
    /// Returns how many cells of each data row come before the first column that the header names:
    /// 1 if each row starts with a row name that the header has no cell for, and otherwise 0.
    pub(crate) fn shift(&self) -> usize {
        matches!(self.row_names, RowNames::Marked | RowNames::Likely).into()
    }

    /// Returns a name for each column of the data. A name may be empty.
    pub(crate) fn names(&self) -> Vec<String> {
        iter::repeat_n(String::new(), self.shift()).chain(self.row.texts()).collect()
    }

    /// Handles doubt about whether each row starts with a row name that the header has no cell for.
    /// Refuses the table if there is no way to tell. If the table is read on a guess, adds a
    /// warning to `notes`.
    pub(crate) fn check(&self, place: impl Fn() -> Place, notes: &mut Vec<Advice>) -> Result<()> {
        let names = || quoted(&self.row.texts().collect::<Vec<_>>().join(", "));
        let warning = |text, answer| Advice::warning(text).with(Remedy::RowNames(answer));
        match self.row_names {
            RowNames::None | RowNames::Marked => {}
            RowNames::Likely => notes.push(warning(
                format!("the header has one cell fewer than the rows, so the first column was taken for row names, and {} for the names of the others; if that is wrong", names()),
                false,
            )),
            RowNames::Unlikely => notes.push(warning(
                format!("each row has one more separator than the header, and ends with it; if the first column holds row names, and {} names the others", names()),
                true,
            )),
            RowNames::Unsure => {
                let cause = "cannot tell whether the rows start with names that this header lacks, or end with a stray separator or cell";
                return Err(place().error(cause).advise([
                    Advice::plain("if the header names the columns from the second on").with(Remedy::RowNames(true)),
                    Advice::plain("if it names them from the first").with(Remedy::RowNames(false)),
                ]));
            }
        }
        Ok(())
    }

    /// Returns the offset at which the data starts, after the header and any rows of units.
    pub(crate) fn end(&self) -> usize {
        self.units.last().unwrap_or(&self.row).end()
    }
}
