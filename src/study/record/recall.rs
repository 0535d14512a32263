//! What a table's record adds to what the user says.

use indexmap::IndexMap;

use super::belonging::finder_for;
use super::data::{AddedFactor, Record};
use super::run::{KnownRun, RunFinder};
use crate::latin::Domain;
use crate::study::cells::{is_same, labels};
use crate::study::columns::Columns;
use crate::study::given::{Bounds, Changes, Factors, Failed};
use crate::study::ids::id_number;
use crate::study::names::NameIndex;
use crate::text::{Advice, ReadError, Result, quoted};
use crate::wording::counted;

/// What a record says of the table as it is now. With no record, all of it is empty.
#[derive(Debug, Default)]
pub(crate) struct Recall {
    pub record: Option<Record>,
    pub id_column: Option<usize>,
    /// The largest number in an id that it knows, whether or not that row is still there.
    pub largest_id: u64,
    /// The names of the columns that were made for results.
    pub results: Vec<String>,
    /// The rows that failed, but for those that a rule names.
    pub failed: Vec<usize>,
    /// The factors that were added, each with the rows from before it.
    earlier: Vec<(String, Vec<usize>)>,
    /// The first row of each batch that still has it.
    pub batches: Vec<usize>,
    /// Some rows of the last batch.
    pub last: Vec<usize>,
    /// How many runs counted at each stage, unless that no longer says anything.
    pub sizes: Vec<usize>,
    /// Whether the column `stage` is known to hold stages, and no result.
    pub is_staged: bool,
    /// Whether nobody has ever said what the factors are.
    pub are_factors_assumed: bool,
}

impl Recall {
    /// By the first of `records` that is of this table.
    pub(crate) fn find(
        columns: &dyn Columns,
        records: &[Record],
        given: &Factors,
        changes: &Changes,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let is_unsaid = matches!(given, Factors::Numeric(Bounds::Assumed | Bounds::Observed));
        // To add a factor is not to name the others.
        let is_added = |(name, _): &(String, _)| changes.was.iter().any(|own| own.0 == *name);
        let are_named = !is_unsaid && !given.named().iter().all(is_added)
            || matches!(given, Factors::Numeric(Bounds::Given(_)));
        let mut refusal = None;
        for record in records {
            // A script that makes its table anew names every factor. A person names what changes.
            let is_given = |name: &String| given.named().iter().any(|own| is_same(&own.0, name));
            let are_all_named = are_named
                && (given.named().is_empty()
                    || record
                        .factors
                        .keys()
                        .all(|own| is_given(own) || record.added.contains_key(own)));
            match finder_for(columns, record, !are_all_named && !record.is_optional) {
                Ok((finder, id_column)) => {
                    let mut recall = Self::of(columns, record, &finder, id_column, notes)?;
                    recall.are_factors_assumed = is_unsaid && record.table.assumed_factors;
                    return Ok(recall);
                }
                Err(_) if record.is_optional => {}
                Err(mismatch) => {
                    let why = &mismatch.why;
                    let cause = format!("{} is the record of another table: {why}", record.name);
                    if are_all_named
                        || are_named && !mismatch.is_earlier
                        || record.table.assumed_factors
                    {
                        notes.push(Advice::plain(format!("{cause}, so it is passed over")));
                    } else {
                        refusal = Some(ReadError::new(cause).advise(mismatch.advice()));
                    }
                }
            }
        }
        refusal.map_or(Ok(Self { are_factors_assumed: is_unsaid, ..Self::default() }), Err)
    }

    fn of(
        columns: &dyn Columns,
        record: &Record,
        finder: &RunFinder,
        id_column: Option<usize>,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let found = |runs: &[KnownRun]| finder.rows(runs).into_iter().flatten().collect::<Vec<_>>();
        let (name, rows) = (&record.name, columns.outline().rows);
        if let Some(more @ 1..) = record.table.rows.map(|known| rows.saturating_sub(known)) {
            notes.push(Advice::plain(format!(
                "the table has {} more than {name} knows of; if a change came with them, name it again",
                counted(more, "row")
            )));
        }
        let mut failed = Vec::new();
        for (run, row) in record.failed.iter().zip(finder.rows(&record.failed)) {
            let row = row.or_else(|| finder.corrected_row(run));
            failed.extend(row);
            let (None, Some(id)) = (row, &run.id) else { continue };
            let id = quoted(&id.to_string());
            if run.values.is_empty() {
                return Err(ReadError::new(format!(
                    "{name} has {id} as failed, but no row has that id"
                )));
            } else if finder.row_with_id(run).is_some() {
                notes.push(Advice::warning(format!(
                    "run {id} has other values than when it failed, so it counts again"
                )));
            }
        }
        let mut earlier = Vec::new();
        for (factor, added) in &record.added {
            let ids = id_column.filter(|_| finder.goes_by_ids());
            let rows =
                finder.column(factor).map(|at| earlier_rows(columns, at, added, ids, finder));
            let (rows, known) = (rows.unwrap_or_default(), added.ids.as_deref().map(count_in));
            if known.is_some_and(|known| rows.len() as u64 > known) {
                return Err(ReadError::new(format!(
                    "the runs have other ids than {name} knows, so nothing tells which came before factor {factor}"
                )));
            }
            earlier.extend((!rows.is_empty()).then(|| (factor.clone(), rows)));
        }
        let known = record.table.last.iter().chain(&record.failed).filter(|_| finder.goes_by_ids());
        let largest_id = known.filter_map(|run| id_number(&run.id.as_ref()?.to_string())).max();
        Ok(Self {
            record: Some(record.clone()),
            largest_id: largest_id.unwrap_or(0),
            id_column,
            results: record.results.clone(),
            failed,
            earlier,
            batches: found(&record.table.batches),
            last: found(&record.table.last),
            sizes: record.table.sizes.clone(),
            is_staged: record.table.sizes.len() > 1,
            are_factors_assumed: false,
        })
    }

    /// The record's factors, with those that are `given` over them and after them. Those with no
    /// bounds get the `usual` ones.
    pub(crate) fn factors(
        &self,
        columns: &dyn Columns,
        given: &Factors,
        usual: &Bounds,
    ) -> Result<Factors> {
        let Some(record) = &self.record else { return Ok(given.clone()) };
        let names = NameIndex::of_columns(columns);
        let key = |name: &str| names.position(name, columns.outline()).ok_or(name.to_lowercase());
        let mut flags: IndexMap<_, _> =
            given.named().iter().map(|own| (key(&own.0), own)).collect();
        let mut named = Vec::new();
        for (name, stored) in &record.factors {
            let bounds = match (flags.shift_remove(&key(name)), given, &stored.domain) {
                (Some((_, own @ Bounds::Given(_))), ..)
                | (None, Factors::Numeric(own @ Bounds::Given(_)), _) => own.clone(),
                // A new pool may have more categories.
                (Some((_, Bounds::Observed)), _, own) if own.as_ref().is_none_or(has_labels) => {
                    Bounds::Observed
                }
                (.., Some(domain)) => Bounds::Given(domain.clone()),
                _ => stored.check_has_spelling(name).map(|()| usual.clone())?,
            };
            named.push((name.clone(), bounds));
        }
        Ok(Factors::Named(named.into_iter().chain(flags.into_values().cloned()).collect()))
    }

    /// The record's constants that `factors` now vary, each with the value that it had.
    pub(crate) fn freed(&self, factors: &Factors) -> Vec<(String, String)> {
        let Some(record) = &self.record else { return Vec::new() };
        let freed = factors.named().iter().filter_map(|(name, bounds)| {
            let old = record.factors.get(name)?.domain.as_ref()?;
            let levels = old.scale().levels().filter(|own| own.count() == 1)?;
            let is_freed = matches!(bounds, Bounds::Given(new) if new.scale().levels().is_none_or(|own| own.count() > 1));
            (is_freed && !record.added.contains_key(name)).then(|| (name.clone(), levels.text(0)))
        });
        freed.collect()
    }

    /// The record's changes, with those that are `given` over them and after them.
    pub(crate) fn changes(&self, given: Changes) -> Changes {
        let Some(record) = &self.record else { return given };
        let texts = |cells: &[_]| cells.iter().map(ToString::to_string).collect();
        let rules = record.failed_where.iter();
        let rules = rules.map(|(name, cells)| Failed::Cells(name.clone(), texts(cells)));
        let was = record.added.iter().map(|(name, own)| (name.clone(), own.was.to_string()));
        Changes {
            failed: rules.chain(given.failed).collect(),
            keeps_outside: given.keeps_outside.or(Some(record.keep_outside)),
            was: was.chain(given.was).collect(),
            done: given.done,
        }
    }

    /// How many of the failures in [`Recall::changes`] are the record's.
    pub(crate) fn rules(&self) -> usize {
        self.record.as_ref().map_or(0, |record| record.failed_where.len())
    }

    /// The rows from before a factor, if the record knows that it `was` this in them.
    pub(crate) fn rows_before(&self, factor: &str, was: &str) -> Option<&[usize]> {
        let (name, rows) = self.earlier.iter().find(|own| is_same(&own.0, factor))?;
        is_same(&self.record.as_ref()?.added[name].was.to_string(), was).then_some(rows)
    }

    /// The name and position of each column that was made for results, if the table still has it.
    pub(crate) fn result_columns<'a>(
        &'a self,
        columns: &'a dyn Columns,
    ) -> impl Iterator<Item = (&'a str, usize)> {
        let (outline, names) = (columns.outline(), NameIndex::of_columns(columns));
        self.results
            .iter()
            .filter_map(move |name| Some((&name[..], names.position(name, outline)?)))
    }
}

fn has_labels(domain: &Domain) -> bool {
    labels(domain).is_some()
}

fn earlier_rows(
    columns: &dyn Columns,
    column: usize,
    added: &AddedFactor,
    id_column: Option<usize>,
    finder: &RunFinder,
) -> Vec<usize> {
    let (was, mut later) = (added.was.to_string(), finder.rows(&added.except));
    later.sort_unstable();
    let has_earlier_id = |row| {
        let Some((column, ranges)) = id_column.zip(added.ids.as_ref()) else { return true };
        let id = id_number(&columns.text(row, column)).unwrap_or(0);
        ranges.get(ranges.partition_point(|own| own[1] < id)).is_some_and(|own| own[0] <= id)
    };
    let is_earlier = |&row: &usize| {
        is_same(&columns.text(row, column), &was)
            && has_earlier_id(row)
            && later.binary_search(&Some(row)).is_err()
    };
    (0..columns.outline().rows).filter(is_earlier).collect()
}

fn count_in(ranges: &[[u64; 2]]) -> u64 {
    let size = |[first, last]: &[u64; 2]| last.saturating_sub(*first).saturating_add(1);
    ranges.iter().map(size).fold(0, u64::saturating_add)
}
