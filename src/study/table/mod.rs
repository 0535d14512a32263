//! Tables of experiments, read so that they can be written back with only the changes made.

mod ids;
mod layout;
mod read;
mod write;

pub use read::{Options, Selection};

use crate::latin::{Design, Factor, Precision};
use crate::sheet::row::Row;
use crate::text::decode::Text;
use ids::Ids;
use layout::Layout;

/// A table, and the design that its factors' columns hold.
#[derive(Debug)]
pub struct Table {
    text: Text,
    layout: Layout,
    /// Where each run's row starts in the text.
    rows: Vec<usize>,
    ids: Option<Ids>,
    /// The column of each factor.
    columns: Vec<usize>,
    factors: Vec<Factor>,
    values: Vec<f64>,
    /// Half a unit of each value's last printed digit.
    roundings: Vec<f64>,
}

impl Table {
    /// The runs, which were checked as they were read.
    #[must_use]
    pub fn design(&self) -> Design<'_> {
        Design {
            factors: &self.factors,
            values: &self.values,
            precision: Precision::Printed(&self.roundings),
        }
    }

    /// Each factor with its name, which is its column's number if it has no header.
    #[must_use]
    pub fn factors(&self) -> Vec<(String, Factor)> {
        self.columns
            .iter()
            .map(|&column| self.layout.name(column))
            .zip(self.factors.iter().copied())
            .collect()
    }

    /// Whether the columns have names.
    #[must_use]
    pub fn has_header(&self) -> bool {
        !self.layout.headers.is_empty()
    }

    /// A run's id as it is written, if the table has ids.
    #[must_use]
    pub fn id(&self, run: usize) -> Option<&str> {
        self.ids.as_ref().map(|_| self.row(run).cell(0))
    }

    fn row(&self, run: usize) -> Row<'_> {
        self.row_at(self.rows[run])
    }

    fn row_at(&self, offset: usize) -> Row<'_> {
        Row::split(&self.text.content[offset..], self.layout.separator)
    }
}
