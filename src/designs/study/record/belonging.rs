//! Decides whether a record (a study's saved settings and history) describes a given table.
//!
//! To recognise its table, a record stores a few runs by their ids and values. Such a run is
//! *found* if a row has its id and its values, and *replaced* if its id stands beside wholly
//! different values. The record belongs to a table if the table has columns for the record's
//! factors, and more runs are found in it than are replaced.

use std::collections::HashSet;

use super::data::{Claim, Record};
use super::run::RunFinder;
use crate::common::text::{Advice, ReadError, Remedy, quoted};
use crate::designs::study::columns::access::Columns;
use crate::designs::study::columns::names::NameIndex;

/// The reason why a study's saved record does not describe a given table.
pub(super) enum Mismatch {
    NoColumn(String),
    OtherRuns,
}

impl Mismatch {
    pub(super) fn cause(&self, record: &Record) -> String {
        let difference = match self {
            Self::NoColumn(name) => format!("has no column {}", quoted(name)),
            Self::OtherRuns => "has other runs".to_owned(),
        };
        format!("{} is the record of another table: this one {difference}", record.name)
    }

    pub(super) fn refusal(&self, record: &Record) -> ReadError {
        let without =
            Advice::plain("to go on without that record, delete it, or to name each factor")
                .with(Remedy::Factor(None));
        let refusal = ReadError::new(self.cause(record)).advise([without]);
        match self {
            Self::NoColumn(_) => refusal.advise([Advice::plain(
                "if a column was renamed, give that factor the same name in the record",
            )]),
            Self::OtherRuns if record.table.header == Some(false) => {
                refusal.advise([Advice::plain(
                    "with no header, columns go by their positions, so a new one must come last",
                )])
            }
            Self::OtherRuns => refusal.advise(renumbering_advice(record)).advise([Advice::plain(
                "if their values were changed, delete its lists `batches`, `earlier` and `last`",
            )]),
        }
    }
}

pub(super) fn renumbering_advice(record: &Record) -> Option<Advice> {
    record.table.id_column.as_ref().map(|_| Advice::plain(
        "if the runs were numbered anew, delete `id_column` from the record, and they are found by their values",
    ))
}

/// Checks that a study's saved `record` describes this table. Returns a `RunFinder`, which locates
/// the record's runs among the rows, or else the reason why the two do not match.
pub(super) fn finder_for<'a>(
    columns: &'a dyn Columns,
    record: &Record,
) -> Result<RunFinder<'a>, Mismatch> {
    let finder = finder_by_columns(columns, record)?;
    let lists = record.table.known_runs();
    // There may be nothing to compare: a record that a person wrote remembers no runs, and a table
    // with no rows contradicts no record.
    if record.claim == Claim::Certain
        || columns.outline().rows == 0
        || lists.iter().all(|runs| runs.is_empty())
    {
        return Ok(finder);
    }
    // Rows are counted in sets, since a run may be in two of the record's lists.
    let mut found = HashSet::new();
    let mut replaced = HashSet::new();
    for (run, row) in lists.iter().flat_map(|runs| runs.iter().zip(finder.rows(runs))) {
        match row {
            Some(row) => _ = found.insert(row),
            None if finder.corrected_row(run).is_some() => {}
            None => replaced.extend(finder.row_with_id(run)),
        }
    }
    if found.len() > replaced.len() { Ok(finder) } else { Err(Mismatch::OtherRuns) }
}

/// Checks only that the table has a column for each original factor in a study's saved `record`,
/// without comparing any runs. Returns a `RunFinder`, which locates the record's runs among the
/// rows.
fn finder_by_columns<'a>(
    columns: &'a dyn Columns,
    record: &Record,
) -> Result<RunFinder<'a>, Mismatch> {
    let names = NameIndex::of_columns(columns);
    let column = |name: &String| names.position(name, columns.outline());
    if let Some(name) = record.first_factors().find(|name| column(name).is_none()) {
        return Err(Mismatch::NoColumn(name.clone()));
    }
    let id_column = record.table.id_column.as_ref().and_then(column);
    Ok(RunFinder::new(columns, id_column, record.centered))
}

/// The way in which a table is out of date, compared with a saved record of the same study.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Lag {
    /// The table is as recent as the saved record that it was compared with, or it holds another
    /// study.
    None,
    /// The table lacks the most recently added runs that the study's saved record knows of.
    Runs,
    /// The table would treat as valid a run that has failed according to the study's saved record.
    Failures,
}

impl Record {
    /// Says whether a table is out of date compared with this saved record of its study: whether it
    /// lacks the latest runs, or misses some failures. `failed` has the table's failed rows in
    /// ascending order. `rules` is how many rules for finding failed runs, such as `status=FAILED`,
    /// the table was read with.
    pub(crate) fn lead_over(&self, columns: &dyn Columns, failed: &[usize], rules: usize) -> Lag {
        let Ok(finder) = finder_by_columns(columns, self) else { return Lag::None };
        let found = |runs| finder.rows(runs).into_iter().flatten();
        let is_counted = |row| failed.binary_search(&row).is_err();
        if self.table.known_runs().into_iter().flat_map(found).next().is_none() {
            Lag::None
        } else if found(&self.failed).any(is_counted) || self.failed_where.len() > rules {
            Lag::Failures
        } else if found(&self.table.last).next().is_none() {
            Lag::Runs
        } else {
            Lag::None
        }
    }
}
