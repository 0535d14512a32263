//! The interface through which a study reads its table, whether that is a text file, a spreadsheet
//! or a data frame.

use std::borrow::Cow;

use super::cells::{label_value, labels};
use crate::common::text::{Advice, ReadError, Result};
use crate::designs::latin::{Domain, Precision};

/// A table that a study can read. Rows and columns count from 0.
pub trait Columns {
    /// What is known about the table without reading its rows.
    fn outline(&self) -> &Outline;

    /// A cell's text, which is empty if the cell is null or past the table's edge.
    fn text(&self, row: usize, column: usize) -> Cow<'_, str>;

    /// All the cells of a row.
    fn row_texts(&self, row: usize) -> Vec<Cow<'_, str>> {
        (0..self.outline().width).map(|column| self.text(row, column)).collect()
    }

    /// The finite number in a cell, unless it holds anything else or could be read in two ways.
    fn number(&self, row: usize, column: usize) -> Option<f64> {
        self.text(row, column).parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// Reads the factors' values. A cell that holds no value gives NaN.
    ///
    /// # Errors
    ///
    /// If the table cannot be read for certain with these factors.
    fn values(&mut self, factors: &[FactorColumn], notes: &mut Vec<Advice>)
    -> Result<FactorValues>;

    /// Attaches a cell's location in the source file to `error`, if this kind of table has such
    /// locations.
    fn locate(&self, error: ReadError, _row: usize, _column: usize) -> ReadError {
        error
    }
}

impl<C: Columns + ?Sized> Columns for Box<C> {
    fn outline(&self) -> &Outline {
        (**self).outline()
    }

    fn text(&self, row: usize, column: usize) -> Cow<'_, str> {
        (**self).text(row, column)
    }

    fn row_texts(&self, row: usize) -> Vec<Cow<'_, str>> {
        (**self).row_texts(row)
    }

    fn number(&self, row: usize, column: usize) -> Option<f64> {
        (**self).number(row, column)
    }

    fn values(
        &mut self,
        factors: &[FactorColumn],
        notes: &mut Vec<Advice>,
    ) -> Result<FactorValues> {
        (**self).values(factors, notes)
    }

    fn locate(&self, error: ReadError, row: usize, column: usize) -> ReadError {
        (**self).locate(error, row, column)
    }
}

/// What is known about a table without reading its rows: its size, its headers and the types of its
/// columns.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    /// The number of rows below the header.
    pub rows: usize,
    /// The number of columns in the table.
    pub width: usize,
    /// The header rows. A second row usually holds units.
    pub headers: Vec<Vec<String>>,
    /// Names for the columns of a table that has no header. They come from a list of factors, or
    /// from the study's saved record.
    pub given_names: Vec<String>,
    /// Whether a person named the columns.
    pub naming: Naming,
    /// The columns that hold numbers.
    pub numeric: Vec<usize>,
    /// The columns whose data type allows only numbers, in ascending order. They need not be
    /// searched for words such as `failed`.
    pub wordless: Vec<usize>,
    /// The index of the column that may hold the runs' ids or names, usually the first.
    pub label_column: Option<usize>,
    /// Whether the user counts this table's rows and columns from 1, as in a file.
    pub counts_from_one: bool,
    /// The labels of a data frame's index. If no column holds ids, the user names rows by these
    /// labels in place of their numbers.
    pub index: Option<Vec<String>>,
}

/// Says whether a table's columns have names that a person wrote. If they do, some of the columns
/// may hold results and not factors.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Naming {
    /// Nobody named the columns.
    #[default]
    None,
    /// The table's column names are a guess, as when a comment line may have been meant as the
    /// header.
    Unsure,
    /// A person named the columns.
    Named,
}

/// A factor of a study: the table column that holds it, and the values that it can take.
#[derive(Clone, Debug)]
pub struct FactorColumn {
    /// The index of the factor's column. For a factor that is being added to the study, it may be
    /// past the table's last column.
    pub column: usize,
    /// The values that the factor can take.
    pub domain: Domain,
    /// Whether the factor is numeric and has no bounds. This happens when its values come from a
    /// table of candidate runs and the user gave no bounds for it.
    pub is_unbounded: bool,
    /// If the factor was added partway through the study, the text of the fixed value that it had
    /// until then.
    pub was: Option<String>,
}

impl FactorColumn {
    /// Converts a cell of a categorical factor to the index of its category. Returns `None` if the
    /// factor is not categorical.
    pub fn label_value<S: AsRef<str>>(&self, cell: impl FnOnce() -> S) -> Option<f64> {
        labels(&self.domain)
            .map(|_| label_value(&self.domain, cell().as_ref(), self.was.as_deref()))
    }
}

/// The numbers read from a table's factor columns, row after row, and how precisely they are known.
#[derive(Debug, Default)]
pub struct FactorValues {
    /// The factors' values in row-major order, with one for each factor in each row.
    pub values: Vec<f64>,
    /// The largest rounding error of each value, which is half a unit of its last digit, if the
    /// values were read from printed text.
    pub roundings: Option<Vec<f64>>,
    /// How precisely the factors' values are known, all taken together. It is used only if
    /// `roundings` is `None`.
    pub precision: Precision<'static>,
}

impl FactorValues {
    pub(crate) fn precision(&self) -> Precision<'_> {
        self.roundings.as_deref().map_or(self.precision, Precision::Printed)
    }
}

impl Outline {
    /// The names in the table's header or, if it has none, the names that its columns were given.
    pub(crate) fn names(&self) -> &[String] {
        self.headers.first().unwrap_or(&self.given_names)
    }

    /// A column's name, or else its number from 1.
    pub(crate) fn name(&self, column: usize) -> String {
        let name = self.names().get(column);
        name.filter(|name| !name.is_empty()).cloned().unwrap_or_else(|| (column + 1).to_string())
    }

    pub(crate) fn row_number(&self, row: usize) -> usize {
        row + usize::from(self.counts_from_one)
    }
}

pub(crate) fn cells_under(
    columns: &dyn Columns,
    column: usize,
) -> impl Iterator<Item = Cow<'_, str>> + Clone {
    (0..columns.outline().rows).map(move |row| columns.text(row, column))
}
