//! Tables of experiments, read so that they can be written back with only the changes made.

mod ids;
mod read;
mod select;
mod values;
mod write;

pub use read::Options;

use crate::latin::{Design, Precision, Space};
use crate::sheet::{Row, Separator};
use crate::text::Place;
use crate::text::decode::Encoding;

/// A table, and the design that its factors' columns hold.
#[derive(Debug)]
pub struct Table {
    text: String,
    encoding: Encoding,
    separator: Separator,
    /// The rows of names, lined up with the data. A second one usually holds units.
    headers: Vec<Vec<String>>,
    width: usize,
    /// Where each run's row starts in the text.
    rows: Vec<usize>,
    ids: Option<ids::Ids>,
    /// The column of each factor.
    columns: Vec<usize>,
    pub(super) space: Space,
    /// Whether the user gave neither factors nor bounds.
    pub(super) is_assumed: bool,
    values: Vec<f64>,
    /// Half a unit of each value's last printed digit.
    roundings: Vec<f64>,
    has_decimal_comma: bool,
}

impl Table {
    /// The runs, which were checked as they were read.
    pub(super) fn design(&self) -> Design<'_> {
        let precision = Precision::Printed(&self.roundings);
        Design { factors: &self.space.factors, values: &self.values, precision }
    }

    pub(super) fn has_header(&self) -> bool {
        !self.headers.is_empty()
    }

    /// A run's id as it is written, if the table has ids.
    pub(super) fn id(&self, run: usize) -> Option<&str> {
        self.ids.as_ref().map(|_| self.row(run).cell(0))
    }

    /// A column's name, or its number from 1.
    fn name(&self, column: usize) -> String {
        let name = self.headers.first().map(|names| &names[column]).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| (column + 1).to_string())
    }

    fn row(&self, run: usize) -> Row<'_> {
        self.separator.row(&self.text, self.rows[run])
    }

    /// Takes time in step with `offset`, so it is only for errors.
    fn place(&self, offset: usize) -> Place {
        Place::START.after(&self.text[..offset])
    }
}
