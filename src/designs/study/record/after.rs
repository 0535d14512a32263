//! Builds the record (a study's saved settings and history) that describes the study's table as it
//! will be after an edit.

use std::borrow::Cow;

use super::belonging::finder_for;
use super::data::{
    AddedFactor, Claim, Record, StoredCorrelation, StoredCriterion, StoredWarp, TableMarks,
};
use super::run::{KnownRun, Scalar};
use crate::designs::factors::StoredFactor;
use crate::designs::latin::Sampler;
use crate::designs::study::columns::access::Columns;
use crate::designs::study::columns::cells::{is_discrete, is_same};
use crate::designs::study::columns::ids::id_number;
use crate::designs::study::columns::names::NameIndex;
use crate::designs::study::columns::roles::Roles;
use crate::designs::study::operations::edit::{Edit, NewCells};
use crate::designs::study::read::Study;

/// How many sample runs a study's saved record stores in order to recognise its table: this many of
/// the most recently added runs, and as many older ones.
const FINGERPRINT_RUNS: usize = 6;

/// How many sample runs a study's saved record stores, in place of `FINGERPRINT_RUNS`, if all
/// factors are discrete or the values are centred in their strata. More are needed then, since runs
/// of another design may agree by chance.
const FINGERPRINT_VAGUE_RUNS: usize = 24;

/// How many factors' values a study's saved record stores to identify a run, as `[enough, most]`.
/// Continuous factors that the study had from its start tell runs apart best. If there are `enough`
/// of those, only that many are stored. Otherwise up to `most` factors of any kind are.
const FINGERPRINT_FACTORS: [usize; 2] = [3, 32];

impl<C: Columns> Study<C> {
    /// Updates `record`, the study's saved settings and history, to describe the table as it will
    /// be after `edit`. If the new rows were chosen by `select`, `pool` is the table of candidates
    /// that they come from.
    pub(crate) fn record_after(
        &self,
        mut record: Record,
        edit: &Edit,
        pool: Option<&dyn Columns>,
    ) -> Record {
        let is_kept = |row: &usize| edit.dropped.binary_search(row).is_err();
        let old = (0..self.columns.outline().rows).filter(is_kept).collect();
        let after = TableAfter::new(self, edit, pool, old);
        let failed = self.failures.unruled.iter().filter_map(|&row| after.index_of(row));
        record.failed = failed.map(|index| after.run(index)).collect();
        record.failed_where.clear();
        for (column, cells) in &self.failures.rules {
            let stored = record.failed_where.entry(after.name(*column)).or_default();
            for cell in cells {
                let is_new = stored.iter().all(|known| !is_same(&known.to_string(), cell));
                stored.extend(is_new.then(|| Scalar::exact(cell)));
            }
        }
        record.added =
            self.earlier.iter().filter_map(|(factor, rows)| after.added(*factor, rows)).collect();
        record.keep_outside = self.keeps_outside;
        record.results.extend(self.made_for_results.iter().cloned());
        // A table that had no record yet counts as revision 1, so its edit makes revision 2.
        let revision =
            if self.is_fresh { 1 } else { record.table.revision.max(1).saturating_add(1) };
        let for_models = record.table.for_models && !after.old.is_empty();
        let had_pool_ids = record.table.pool_ids;
        let from_pool = if edit.pool_rows.is_empty() { record.table.from_pool } else { Some(true) };
        let mut record = after.described(record, &self.applied.batches, &self.applied.last);
        record.table.revision = revision;
        record.table.sizes = after.sizes();
        record.table.pool_ids = had_pool_ids || after.copies_ids();
        record.table.from_pool = from_pool;
        record.table.for_models = for_models;
        let every_row = 0..self.columns.outline().rows;
        record.table.largest_id = after.largest_id(every_row, self.applied.largest_id);
        record
    }

    /// The record (the study's settings and history) to save beside the unedited table. Usually
    /// this is the record that the study was read with. But a record recognises its table by a few
    /// sample runs, and the user may have changed those rows. If it no longer matches, or the
    /// study has other factors now, it is brought up to date.
    #[doc(hidden)]
    pub fn record_to_store(&self) -> Record {
        let record = self.record_so_far();
        let has_its_factors = self.record().is_some() && !self.has_other_factors();
        if has_its_factors && finder_for(&self.columns, &record.clone().optional()).is_ok() {
            return record;
        }
        let revision = record.table.revision.max(1);
        let mut record = self.record_after(record, &Edit::default(), None);
        record.table.revision = revision;
        record
    }

    /// Builds the record (the settings and history to save) for a new study that consists of
    /// `rows`, chosen from this table of candidate runs.
    pub(crate) fn record_of_rows(&self, rows: &[usize]) -> Record {
        let edit = Edit::default();
        let after = TableAfter::new(self, &edit, None, rows.to_vec());
        let mut record = after.described(Record::default(), &[], &[]);
        record.table.revision = 1;
        record.table.sizes = vec![rows.len()];
        record.table.pool_ids = after.id_column().is_some();
        record.table.from_pool = Some(true);
        record.table.largest_id = after.largest_id(rows.iter().copied(), 0);
        record
    }

    /// A copy of the saved record that the study was read with, or an empty record if it had none.
    pub(crate) fn record_so_far(&self) -> Record {
        self.applied.record.clone().unwrap_or_default()
    }

    /// A copy of the study's saved record with the criterion, centring and correlations of
    /// `sampler` written into it, so that later runs are generated in the same way.
    pub(crate) fn record_with(&self, sampler: &Sampler) -> Record {
        let mut record = self.record_so_far();
        let named = |&(pair, value): &([usize; 2], f64)| StoredCorrelation {
            factors: pair.map(|factor| self.space().names()[factor].clone()),
            value,
        };
        record.correlations = sampler.correlations.iter().map(named).collect();
        record.table.for_models = record.is_for_models();
        record.criterion = Some(StoredCriterion(sampler.criterion));
        record.centered = sampler.centered;
        record
    }
}

/// A view of a table as it will be after an edit, worked out cell by cell. An *index* is a row's
/// position after the edit, and a *row* is its position before.
struct TableAfter<'a, C> {
    study: &'a Study<C>,
    edit: &'a Edit,
    pool: Option<&'a dyn Columns>,
    /// The existing rows of the table that the edit keeps, in order.
    old: Vec<usize>,
    names: NameIndex<'a>,
    /// The indices of the factors whose values the study's saved record stores to identify a run.
    telling: Vec<usize>,
}

impl<'a, C: Columns> TableAfter<'a, C> {
    fn new(
        study: &'a Study<C>,
        edit: &'a Edit,
        pool: Option<&'a dyn Columns>,
        old: Vec<usize>,
    ) -> Self {
        let factors = &study.roles.factors;
        let [enough, most] = FINGERPRINT_FACTORS;
        let is_vague = |&at: &usize| is_discrete(&factors[at].domain) || factors[at].was.is_some();
        let mut telling: Vec<usize> = (0..factors.len()).collect();
        telling.sort_by_key(is_vague);
        let has_enough = telling.get(enough - 1).is_some_and(|last| !is_vague(last));
        telling.truncate(if has_enough { enough } else { most });
        Self { study, edit, pool, old, names: NameIndex::of_columns(&study.columns), telling }
    }

    fn len(&self) -> usize {
        self.old.len() + self.edit.new_rows
    }

    fn index_of(&self, row: usize) -> Option<usize> {
        self.old.binary_search(&row).ok()
    }

    fn cell(&self, index: usize, column: usize) -> Cow<'_, str> {
        let Some(&row) = self.old.get(index) else {
            let cells = self.edit.added.iter().find(|&&(at, _)| at == column);
            return cells
                .map_or("".into(), |(_, cells)| self.new_cell(cells, index - self.old.len()));
        };
        let changed = self.edit.changed.iter().rev().filter(|change| change.column == column);
        let mut changed =
            changed.filter_map(|change| Some((change, change.rows.binary_search(&row).ok()?)));
        match changed.next() {
            Some((change, at)) => self.new_cell(&change.cells, at),
            None => self.study.columns.text(row, column),
        }
    }

    fn new_cell(&self, cells: &'a NewCells, at: usize) -> Cow<'a, str> {
        match cells {
            NewCells::Values { factor, values, .. } => {
                self.study.space().domains()[*factor].scale().text(values[at]).into()
            }
            NewCells::Earlier { text, .. } => text.into(),
            NewCells::Texts(texts) => (&texts[at]).into(),
            NewCells::Ids(ids) => ids.new_id(at).into(),
            NewCells::Stages(stages) => stages[at].to_string().into(),
            NewCells::Pool(column) => {
                self.pool.map_or("".into(), |pool| pool.text(self.edit.pool_rows[at], *column))
            }
        }
    }

    /// A column's header, or its number if the header would not identify the column.
    fn name(&self, column: usize) -> String {
        let outline = self.study.columns.outline();
        if let Some(new) = column.checked_sub(outline.width) {
            return self.edit.new_columns[new].clone();
        }
        let is_found = |name: &String| self.names.position(name, outline) == Some(column);
        Some(outline.name(column)).filter(is_found).unwrap_or_else(|| (column + 1).to_string())
    }

    fn id_column(&self) -> Option<usize> {
        self.study.roles.id_column
    }

    /// The index of the column that gives each run's stage, or `None` if there is none or if it may
    /// hold results instead.
    fn stage_column(&self) -> Option<usize> {
        let roles = &self.study.roles;
        let &(column, _) = roles.stages.as_ref()?;
        (self.edit.new_stages().is_some() || !roles.results.contains(&column)).then_some(column)
    }

    /// Whether the new rows were chosen from a table of candidate runs, and keep the ids that they
    /// had there.
    fn copies_ids(&self) -> bool {
        let mut added = self.edit.added.iter();
        added.any(|(column, cells)| {
            Some(*column) == self.id_column() && matches!(cells, NewCells::Pool(_))
        })
    }

    /// The largest id number among the existing `rows` and the rows that the edit adds, or `known`
    /// if that is larger. Returns `None` if the table has no column of ids.
    fn largest_id(&self, rows: impl Iterator<Item = usize>, known: u64) -> Option<Scalar> {
        let column = self.id_column()?;
        let old = rows.map(|row| self.study.columns.text(row, column));
        // The ids that nrooks gives are ascending, so only the last one needs to be read.
        let telling =
            if self.copies_ids() { self.edit.new_rows } else { self.edit.new_rows.min(1) };
        let new = (self.len() - telling..self.len()).map(|index| self.cell(index, column));
        let largest = old.chain(new).filter_map(|id| id_number(&id)).fold(known, u64::max);
        Some(Scalar::exact(&largest.to_string()))
    }

    fn run(&self, index: usize) -> KnownRun {
        let value = |&factor: &usize| {
            let factor = &self.study.roles.factors[factor];
            let stored = if is_discrete(&factor.domain) { Scalar::exact } else { Scalar::rounded };
            (self.name(factor.column), stored(&self.cell(index, factor.column)))
        };
        let id = self.id_column().map(|column| Scalar::exact(&self.cell(index, column)));
        KnownRun { id, values: self.telling.iter().map(value).collect() }
    }

    /// Writes into the study's `record` the edited table's factors and layout, and a few sample
    /// runs by which to recognise the table.
    ///
    /// A batch is the runs that one earlier operation added. `batches` has the first row of each
    /// batch, and `last` has some rows of the latest one. Both count rows as they stood before the
    /// edit.
    fn described(&self, mut record: Record, batches: &[usize], last: &[usize]) -> Record {
        let stored = self.study.roles.factors.iter().map(|factor| {
            let domain = (!factor.is_unbounded).then_some(&factor.domain);
            (self.name(factor.column), StoredFactor::new(domain))
        });
        record.factors = stored.collect();
        let Roles { space, constraints, .. } = &self.study.roles;
        let warp = |(factor, name): (usize, &String)| {
            Some((name.clone(), StoredWarp(space.region.as_ref()?.warp(factor)?.clone())))
        };
        record.constraints.clone_from(&constraints.texts);
        record.strata = space.names().iter().enumerate().filter_map(warp).collect();
        let is_vague = record.centered
            || self.study.roles.factors.iter().all(|factor| is_discrete(&factor.domain));
        let spread = |start, end| {
            spread(start, end, if is_vague { FINGERPRINT_VAGUE_RUNS } else { FINGERPRINT_RUNS })
        };
        let kept = |rows: &[usize]| rows.iter().filter_map(|&row| self.index_of(row)).collect();
        let mut batches: Vec<_> = kept(batches);
        let mut last: Vec<_> = kept(last);
        if batches.is_empty() && !self.old.is_empty() {
            batches.push(0);
        }
        if self.edit.new_rows > 0 {
            batches.push(self.old.len());
            last = spread(self.old.len(), self.len());
        } else if last.is_empty() {
            last = spread(0, self.len());
        }
        let last_batch = batches.last().copied().filter(|_| batches.len() > 1).unwrap_or(0);
        let earlier = spread(0, if self.edit.new_rows > 0 { self.old.len() } else { last_batch });
        let outline = self.study.columns.outline();
        let mut column_names = outline.given_names.clone();
        if !column_names.is_empty() && !self.edit.new_columns.is_empty() {
            column_names.resize(outline.width, String::new());
            column_names.extend(self.edit.new_columns.iter().cloned());
        }
        let runs = |indices: Vec<usize>| indices.into_iter().map(|index| self.run(index)).collect();
        record.table = TableMarks {
            header: Some(!outline.headers.is_empty()),
            column_names,
            id_column: self.id_column().map(|column| self.name(column)),
            stage_column: self.stage_column().map(|column| self.name(column)),
            index_columns: self
                .study
                .roles
                .index_columns(outline.width)
                .map(|column| self.name(column))
                .collect(),
            assumed_factors: self.study.applied.are_factors_assumed,
            region: constraints.checksum.filter(|_| !record.strata.is_empty()),
            rows: Some(self.len()),
            batches: runs(batches),
            earlier: runs(earlier),
            last: runs(last),
            ..TableMarks::default()
        };
        Record { name: "the record".into(), claim: Claim::Expected, lends_factors: false, ..record }
    }

    /// Builds the entry to save for a factor that was added partway through the study, where `rows`
    /// are the runs from before it was added. Returns `None` if the edit drops all of those rows.
    fn added(&self, factor: usize, rows: &[usize]) -> Option<(String, AddedFactor)> {
        let factor = &self.study.roles.factors[factor];
        let earlier: Vec<usize> = rows.iter().filter_map(|&row| self.index_of(row)).collect();
        let was = factor.was.as_deref().filter(|_| !earlier.is_empty())?;
        let numbers = |column| {
            earlier.iter().map(|&index| id_number(&self.cell(index, column))).collect::<Option<_>>()
        };
        let ids = self.id_column().and_then(numbers).map(ranges);
        let later =
            (0..self.len()).filter(|at| ids.is_none() && earlier.binary_search(at).is_err());
        let except = later.filter(|&index| is_same(&self.cell(index, factor.column), was));
        let except = except.map(|index| self.run(index)).collect();
        Some((self.name(factor.column), AddedFactor { was: Scalar::exact(was), ids, except }))
    }

    fn sizes(&self) -> Vec<usize> {
        let study = self.study;
        let old: Vec<usize> =
            study.rows().into_iter().filter(|&row| self.index_of(row).is_some()).collect();
        let new = self.edit.new_stages();
        let column = study.roles.stages.as_ref().filter(|_| self.stage_column().is_some());
        let stages = column.map(|(_, column)| old.iter().filter_map(|&row| column.0[row]));
        let mut stages: Vec<u32> =
            stages.into_iter().flatten().chain(new.into_iter().flatten().copied()).collect();
        stages.sort_unstable();
        let all = old.len() + self.edit.new_rows;
        if stages.len() < all {
            return vec![all];
        }
        (1..=all).filter(|&size| stages.get(size) != stages.get(size - 1)).collect()
    }
}

/// Picks at most `most` evenly spaced numbers from `start..end`, including the first and the last.
fn spread(start: usize, end: usize, most: usize) -> Vec<usize> {
    let count = most.min(end - start);
    (0..count).map(|at| start + at * (end - start - 1) / (count - 1).max(1)).collect()
}

fn ranges(mut numbers: Vec<u64>) -> Vec<[u64; 2]> {
    numbers.sort_unstable();
    numbers.chunk_by(|a, b| b - a <= 1).map(|chunk| [chunk[0], chunk[chunk.len() - 1]]).collect()
}
