//! Runs in a space, from a table or from an array.

use super::Table;
use crate::latin::{Design, Error, Precision, Space};
use crate::text::error::{ReadError, Result};

/// A design, with what is needed to speak of it.
#[derive(Clone, Copy, Debug)]
pub struct Study<'a> {
    /// The factors.
    pub space: &'a Space,
    /// The runs.
    pub design: Design<'a>,
    pub(super) table: Option<&'a Table>,
}

impl<'a> Study<'a> {
    /// The runs of a table, which count from 1.
    #[must_use]
    pub fn of_table(table: &'a Table) -> Self {
        Self { space: &table.space, design: table.design(), table: Some(table) }
    }

    /// The runs of an array, which count from 0.
    pub fn of_values(
        space: &'a Space,
        values: &'a [f64],
        precision: Precision<'a>,
    ) -> Result<Self> {
        let design = space.design(values, precision);
        Ok(Self { space, design: design.map_err(blame(space))?, table: None })
    }

    /// `3`, or `3 (id E7)` where the two differ.
    pub(super) fn row(&self, run: usize) -> String {
        let number = run + usize::from(self.table.is_some());
        match self.table.and_then(|table| table.id(run)).filter(|id| id.parse() != Ok(number)) {
            Some(id) => format!("{number} (id {id})"),
            None => number.to_string(),
        }
    }
}

/// Words an error with the names of `space`.
pub(super) fn blame(space: &Space) -> impl Fn(Error) -> ReadError {
    |error| ReadError::new(space.explain(&error))
}
