//! Runs in a space, from a table or from an array.

use super::request::factor_named;
use super::stages::new_stages;
use super::{StageColumn, Table};
use crate::latin::{Design, Error, Extension, Precision, Space};
use crate::text::error::{ReadError, Result};

/// A design, with what is needed to speak of it.
#[derive(Clone, Copy, Debug)]
pub struct Study<'a> {
    /// The factors.
    pub space: &'a Space,
    /// The runs.
    pub design: Design<'a>,
    /// The stage of each run, if its table says.
    pub stages: Option<&'a StageColumn>,
    pub(super) table: Option<&'a Table>,
    /// Which of the owner's rows each run is, if they are not all of them.
    pub(super) rows: Option<&'a [usize]>,
}

impl<'a> Study<'a> {
    /// The runs of a table, which count from 1.
    #[must_use]
    pub fn of_table(table: &'a Table) -> Self {
        let stages = table.stages.as_ref().map(|(_, stages)| stages);
        Self { space: &table.space, design: table.design(), stages, table: Some(table), rows: None }
    }

    /// The runs of an array, which count from 0.
    pub fn of_values(
        space: &'a Space,
        values: &'a [f64],
        precision: Precision<'a>,
    ) -> Result<Self> {
        let design = space.design(values, precision);
        Ok(Self {
            space,
            design: design.map_err(blame(space))?,
            stages: None,
            table: None,
            rows: None,
        })
    }

    /// The same runs, which a frame's column puts into stages.
    #[must_use]
    pub fn with_stages(self, stages: Option<&'a StageColumn>) -> Self {
        Self { stages, ..self }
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

    /// The stage of each old and new run, as far as they have one.
    #[must_use]
    pub fn stages_with(&self, extension: Option<&Extension>) -> Vec<Option<u32>> {
        let old = self.design.runs();
        let mut stages = self.stages.map_or(Vec::new(), |column| column.0.clone());
        let new = extension.and_then(|made| match self.stages {
            Some(column) => column.continued(&self.design, made),
            None => (made.sizes.len() > 1).then(|| new_stages(None, old, made)),
        });
        stages.resize(old, None);
        match new {
            Some(new) => stages.extend(new.into_iter().map(Some)),
            None if extension.is_some() => stages.clear(),
            None => {}
        }
        stages
    }

    /// The index of a run among the owner's rows.
    pub(super) fn index(&self, run: usize) -> usize {
        self.rows.map_or(run, |rows| rows[run])
    }

    /// `3`, or `3 (id E7)` where the two differ.
    pub(super) fn row(&self, run: usize) -> String {
        let run = self.index(run);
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
