//! Runs in a space, from a table or from an array.

use super::request::factor_named;
use super::{StageColumn, Table};
use crate::latin::{Counted, Design, Error, Space};
use crate::text::error::{ReadError, Result};

/// A design, with what is needed to speak of it.
#[derive(Clone, Copy, Debug)]
pub struct Study<'a> {
    /// The factors.
    pub space: &'a Space,
    /// The runs that count.
    pub design: Design<'a>,
    pub(super) counted: &'a Counted<'a>,
    /// The stage of each row, if its table says.
    pub(super) stages: Option<&'a StageColumn>,
    pub(super) table: Option<&'a Table>,
    /// Which of the runs that count each run is, if they are not all of them.
    pub(super) subset: Option<&'a [usize]>,
}

impl<'a> Study<'a> {
    /// The runs of a table, whose rows count from 1.
    #[must_use]
    pub fn of_table(table: &'a Table, counted: &'a Counted<'a>) -> Self {
        let stages = table.stages.as_ref().map(|(_, stages)| stages);
        Self { table: Some(table), ..Self::of_array(counted, stages) }
    }

    /// The runs of an array, whose rows count from 0. A frame's column may put them into stages.
    #[must_use]
    pub fn of_array(counted: &'a Counted<'a>, stages: Option<&'a StageColumn>) -> Self {
        let (space, design) = (counted.space, counted.design());
        Self { space, design, counted, stages, table: None, subset: None }
    }

    /// The indices of at `most` so many factors, each once.
    pub fn factors_named<'n>(
        &self,
        names: impl IntoIterator<Item = &'n str>,
        most: usize,
    ) -> Result<Vec<usize>> {
        let mut factors = Vec::new();
        for name in names {
            let factor = factor_named(self.space, name)?;
            factors.extend(Some(factor).filter(|factor| !factors.contains(factor)));
        }
        let too_many = || ReadError::new(format!("at most {most} factors can be chosen"));
        Some(factors).filter(|factors| factors.len() <= most).ok_or_else(too_many)
    }

    /// The index of a run among the owner's rows.
    #[must_use]
    pub fn index(&self, run: usize) -> usize {
        let run = self.subset.map_or(run, |subset| subset[run]);
        self.counted.row(run).unwrap_or(run)
    }

    /// `3`, or `3 (id E7)` where the two differ.
    pub(super) fn row(&self, index: usize) -> String {
        let number = index + usize::from(self.table.is_some());
        match self.table.and_then(|table| table.id(index)).filter(|id| id.parse() != Ok(number)) {
            Some(id) => format!("{number} (id {id})"),
            None => number.to_string(),
        }
    }
}

/// Words an error with the names of `space`.
pub(super) fn blame(space: &Space) -> impl Fn(Error) -> ReadError {
    |error| ReadError::new(space.explain(&error))
}
