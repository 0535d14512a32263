//! Applies a record (a study's saved settings and history) to its table: finds the rows and columns
//! that the record speaks of, and merges the record with what the user says now.

use indexmap::IndexMap;

use super::belonging::{finder_for, renumbering_advice};
use super::data::{AddedFactor, Claim, Record};
use super::run::{KnownRun, RunFinder};
use crate::common::text::{Advice, ReadError, Result, quoted};
use crate::common::wording::counted;
use crate::designs::latin::Domain;
use crate::designs::study::StageColumn;
use crate::designs::study::columns::access::Columns;
use crate::designs::study::columns::cells::{is_same, labels};
use crate::designs::study::columns::ids::id_number;
use crate::designs::study::columns::names::NameIndex;
use crate::designs::study::columns::numbering::{self, RecordedColumns};
use crate::designs::study::setup::given::{Bounds, Changes, Factors, Failed};

/// The contents of a study's saved record, with its runs and column names resolved to the table's
/// present row and column indices. With no record, the lists are all empty.
#[derive(Debug, Default)]
pub(crate) struct AppliedRecord {
    pub record: Option<Record>,
    pub columns: RecordedColumns,
    /// The largest number that any run's id has had in this study, whether or not its row is still
    /// there.
    pub largest_id: u64,
    /// The rows that the study's saved record lists one by one as failed. Rows that only match a
    /// rule such as `status=FAILED` are not included.
    pub failed: Vec<usize>,
    /// For each factor that was added partway through the study: its name, and the rows of the runs
    /// from before it was added.
    earlier: Vec<(String, Vec<usize>)>,
    /// The first row of each batch (the runs that one operation added to the study), for the
    /// batches whose first run is still in the table.
    pub batches: Vec<usize>,
    /// The rows of a few of the runs that were most recently added to the study.
    pub last: Vec<usize>,
    /// The number of runs that the design had at each stage, according to the study's saved record.
    /// It is emptied if the factors change or rows are dropped to be planned again, since the sizes
    /// then no longer apply.
    pub sizes: Vec<usize>,
    /// Whether nrooks has to guess which columns are the factors, because the user has named them
    /// neither now nor in an earlier command.
    pub are_factors_assumed: bool,
}

impl AppliedRecord {
    /// Picks the first of the saved study `records` that describes this table, and locates the rows
    /// and columns that it refers to.
    pub(crate) fn find(
        columns: &dyn Columns,
        records: &[Record],
        given: &Factors,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let is_unsaid = matches!(given, Factors::Numeric(Bounds::Assumed | Bounds::Observed));
        let mut refusal = None;
        for record in records {
            match finder_for(columns, record) {
                Ok(finder)
                    if record.claim == Claim::Waiting && !has_last_batch(record, &finder) => {}
                Ok(finder) => {
                    let applied = Self::of(columns, record, finder, notes)?;
                    let are_factors_assumed = is_unsaid && record.table.assumed_factors;
                    return Ok(Self { are_factors_assumed, ..applied });
                }
                Err(_) if matches!(record.claim, Claim::Possible | Claim::Waiting) => {}
                Err(mismatch) if is_needless(record, columns, given) => {
                    let cause = mismatch.cause(record);
                    notes.push(Advice::plain(format!("{cause}, so it is passed over")));
                }
                Err(mismatch) => refusal = Some(mismatch.refusal(record)),
            }
        }
        refusal.map_or(Ok(Self { are_factors_assumed: is_unsaid, ..Self::default() }), Err)
    }

    fn of(
        columns: &dyn Columns,
        record: &Record,
        mut finder: RunFinder,
        notes: &mut Vec<Advice>,
    ) -> Result<Self> {
        let Record { name, table, .. } = record;
        let id_column = finder.id_column;
        if table.rows.is_none() && id_column.is_none() {
            // A person who writes a record gives the ids of failed runs, but might not name the
            // column of ids.
            finder.id_column = numbering::id_column(columns, &RecordedColumns::default());
        }
        let finder = &finder;
        let found = |runs: &[KnownRun]| finder.rows(runs).into_iter().flatten().collect::<Vec<_>>();
        notes.extend(change_of_rows(columns, record, finder));
        let is_renumbered = table.known_runs().iter().any(|runs| finder.is_any_renumbered(runs));
        let mut earlier = Vec::new();
        for (factor, added) in &record.added {
            let ids = finder.id_column.filter(|_| !is_renumbered);
            let rows =
                finder.column(factor).map(|at| earlier_rows(columns, at, added, ids, finder));
            let rows = rows.unwrap_or_default();
            let known = added.ids.as_deref().map(count_in);
            if known.is_some_and(|known| rows.len() as u64 > known) {
                return Err(ReadError::new(format!(
                    "the runs have other ids than {name} knows, so nothing tells which came before factor {factor}"
                )));
            }
            earlier.extend((!rows.is_empty()).then(|| (factor.clone(), rows)));
        }
        let known_ids = table.last.iter().chain(&record.failed).filter_map(|run| run.id.as_ref());
        let numbers =
            known_ids.chain(&table.largest_id).filter_map(|id| id_number(&id.to_string()));
        // A record with several sizes has stages, even if it does not name their column.
        let usual_stages = (table.sizes.len() > 1).then_some(StageColumn::NAME);
        let stage_name = table.stage_column.as_deref().or(usual_stages);
        Ok(Self {
            record: Some(record.clone()),
            columns: RecordedColumns {
                ids: id_column,
                stages: stage_name.and_then(|name| finder.column(name)),
                results: record.results.iter().filter_map(|name| finder.column(name)).collect(),
                indices: table
                    .index_columns
                    .iter()
                    .filter_map(|name| finder.column(name))
                    .collect(),
                is_complete: table.header.is_some(),
            },
            largest_id: numbers.max().unwrap_or(0),
            failed: failed_rows(record, finder, is_renumbered)?,
            earlier,
            batches: found(&table.batches),
            last: found(&table.last),
            sizes: table.sizes.clone(),
            are_factors_assumed: false,
        })
    }

    /// Merges the factors in the study's saved record with those `given` by the user now. A given
    /// factor overrides the record's factor for the same column, and the other given factors come
    /// last.
    pub(crate) fn factors(&self, columns: &dyn Columns, given: &Factors) -> Result<Factors> {
        let Some(record) = &self.record else { return Ok(given.clone()) };
        let names = NameIndex::of_columns(columns);
        let key = |name: &str| names.position(name, columns.outline()).ok_or(name.to_lowercase());
        let mut flags: IndexMap<_, _> =
            given.named().iter().map(|factor| (key(&factor.0), factor)).collect();
        let mut named = Vec::new();
        for (name, stored) in &record.factors {
            let bounds = match (flags.shift_remove(&key(name)), given, &stored.domain) {
                (Some((_, bounds @ Bounds::Given(_))), ..)
                | (None, Factors::Numeric(bounds @ Bounds::Given(_)), _) => bounds.clone(),
                // A new pool may have more categories.
                (Some((_, Bounds::Observed)), _, domain)
                    if domain.as_ref().is_none_or(has_labels) =>
                {
                    Bounds::Observed
                }
                (.., Some(domain)) => Bounds::Given(domain.clone()),
                _ => stored.check_has_spelling(name).map(|()| Bounds::Observed)?,
            };
            named.push((name.clone(), bounds));
        }
        Ok(Factors::Named(named.into_iter().chain(flags.into_values().cloned()).collect()))
    }

    /// The factors that have one fixed value in the study's saved record but vary in `factors`,
    /// each with its old value.
    pub(crate) fn freed(&self, factors: &Factors) -> Vec<(String, String)> {
        let Some(record) = &self.record else { return Vec::new() };
        let freed = factors.named().iter().filter_map(|(name, bounds)| {
            let old = record.factors.get(name)?.domain.as_ref()?;
            let levels = old.scale().levels().filter(|levels| levels.count() == 1)?;
            let is_freed = matches!(bounds, Bounds::Given(new) if new.scale().levels().is_none_or(|levels| levels.count() > 1));
            (is_freed && !record.added.contains_key(name)).then(|| (name.clone(), levels.text(0)))
        });
        freed.collect()
    }

    /// Merges the failed runs, added factors and other changes in the study's saved record with
    /// those `given` by the user now. In each list the record's entries come first, and a given
    /// `keeps_outside` overrides the record's.
    pub(crate) fn changes(&self, given: Changes) -> Changes {
        let Some(record) = &self.record else { return given };
        let texts = |cells: &[_]| cells.iter().map(ToString::to_string).collect();
        let rules = record.failed_where.iter();
        let rules = rules.map(|(name, cells)| Failed::Cells(name.clone(), texts(cells)));
        let was = record.added.iter().map(|(name, added)| (name.clone(), added.was.to_string()));
        Changes {
            constraints: given.constraints,
            failed: rules.chain(given.failed).collect(),
            keeps_outside: given.keeps_outside.or(Some(record.keep_outside)),
            was: was.chain(given.was).collect(),
            done: given.done,
        }
    }

    /// How many rules for identifying failed runs, such as `status=FAILED`, the study's saved
    /// record has. They come first in the list of failed runs from [`AppliedRecord::changes`].
    pub(crate) fn rules(&self) -> usize {
        self.record.as_ref().map_or(0, |record| record.failed_where.len())
    }

    /// The rows of the runs from before `factor` was added to the study, according to its saved
    /// record. Returns `None` unless the record agrees that the factor's fixed value until then was
    /// `was`.
    pub(crate) fn rows_before(&self, factor: &str, was: &str) -> Option<&[usize]> {
        let (name, rows) = self.earlier.iter().find(|(name, _)| is_same(name, factor))?;
        is_same(&self.record.as_ref()?.added[name].was.to_string(), was).then_some(rows)
    }
}

/// Whether a saved record that does not match this table can be ignored instead of causing an
/// error. It can in three cases:
///
/// - The record's factors were only guessed.
/// - The user now gives bounds for all columns.
/// - The user now names factors, including every one that the record's study started with and that
///   this table has a column for.
fn is_needless(record: &Record, columns: &dyn Columns, given: &Factors) -> bool {
    let names = NameIndex::of_columns(columns);
    let column = |name: &String| names.position(name, columns.outline());
    let named: Vec<_> = given.named().iter().filter_map(|(name, _)| column(name)).collect();
    let mut recorded = record.first_factors().filter_map(column);
    record.table.assumed_factors
        || matches!(given, Factors::Numeric(Bounds::Given(_)))
        || !named.is_empty() && recorded.all(|column| named.contains(&column))
}

fn has_last_batch(record: &Record, finder: &RunFinder) -> bool {
    let last = &record.table.last;
    last.is_empty() || finder.rows(last).iter().any(Option::is_some)
}

/// Returns a message if the table has more rows than the study's saved record expects, or has lost
/// the most recently added runs.
fn change_of_rows(columns: &dyn Columns, record: &Record, finder: &RunFinder) -> Option<Advice> {
    let name = &record.name;
    let rows = columns.outline().rows;
    let known = record.table.rows?;
    if rows > known {
        let more = counted(rows - known, "row");
        return Some(Advice::plain(format!(
            "the table has {more} more than {name} knows of; if you changed a factor or marked a failure when you made them, give that option again"
        )));
    }
    (rows < known && !has_last_batch(record, finder)).then(|| Advice::warning(format!(
        "the table lacks the last batch that {name} knows of, and the study goes on without it; to start anew, delete that record"
    )))
}

/// Finds the rows of the runs that a study's saved record lists as failed. A run that was deleted
/// is left out.
fn failed_rows(record: &Record, finder: &RunFinder, is_renumbered: bool) -> Result<Vec<usize>> {
    let mut rows = Vec::new();
    for (run, row) in record.failed.iter().zip(finder.rows(&record.failed)) {
        let row = row.or_else(|| finder.corrected_row(run));
        rows.extend(row);
        let (None, Some(id)) = (row, &run.id) else { continue };
        let claim = format!("{} has {} as failed", record.name, quoted(&id.to_string()));
        if run.values.is_empty() {
            return Err(ReadError::new(format!("{claim}, but no row has that id")));
        } else if finder.row_with_id(run).is_some() && !is_renumbered {
            let advice = Advice::plain(
                "an id stands for one point, so give a new point a new id, or take this one out of the record's `failed`",
            );
            return Err(ReadError::new(format!(
                "{claim}, but the row with that id has other values"
            ))
            .advise([advice])
            .advise(renumbering_advice(record)));
        }
    }
    Ok(rows)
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
    let was = added.was.to_string();
    let mut later = finder.rows(&added.except);
    later.sort_unstable();
    let has_earlier_id = |row| {
        let Some((column, ranges)) = id_column.zip(added.ids.as_ref()) else { return true };
        let id = id_number(&columns.text(row, column)).unwrap_or(0);
        ranges
            .get(ranges.partition_point(|range| range[1] < id))
            .is_some_and(|range| range[0] <= id)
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
