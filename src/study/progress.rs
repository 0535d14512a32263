//! Which runs have been made, as far as their results show.

use std::collections::{HashMap, HashSet};

use super::cells::is_unfilled;
use super::columns::Columns;
use super::ids::id_number;
use super::record::Recall;
use super::roles::Roles;
use crate::text::number::is_number;
use crate::text::{Advice, ReadError, Remedy, Result, quoted};
use crate::wording::{counted, listed};

pub(super) struct Progress<'a> {
    columns: &'a dyn Columns,
    roles: &'a Roles,
    /// The columns that it goes by.
    results: Vec<usize>,
    /// For each row.
    pub has_result: Vec<bool>,
}

/// What one column holds.
#[derive(Clone, Default)]
struct Filling {
    rows: Vec<usize>,
    has_number: bool,
}

/// The kinds of column that may hold results, from the likeliest. A *made* one was made for them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    MadeWithNumbers,
    WithGaps,
    MadeAndEmpty,
    /// It may be part of the plan.
    Full,
    /// They may be remarks.
    WordsWithGaps,
    Empty,
}

impl<'a> Progress<'a> {
    /// `None` if no column seems to be for results. What the `failed` rows hold is no result.
    pub(super) fn of(
        columns: &'a dyn Columns,
        roles: &'a Roles,
        recall: &Recall,
        failed: &[usize],
    ) -> Option<Self> {
        let (outline, others) = (columns.outline(), roles.others(columns));
        let mut fillings = vec![Filling::default(); others.len()];
        (!others.is_empty()).then_some(())?;
        let rows: Vec<_> =
            (0..outline.rows).filter(|row| failed.binary_search(row).is_err()).collect();
        for &row in &rows {
            let cells = columns.row_texts(row);
            for (own, &at) in
                fillings.iter_mut().zip(&others).filter(|own| !is_unfilled(&cells[*own.1]))
            {
                own.rows.push(row);
                own.has_number = own.has_number || is_number(&cells[at]);
            }
        }
        let made: Vec<_> = recall.result_columns(columns).map(|(_, at)| at).collect();
        let rank = |(own, at): (&Filling, &usize)| {
            let (is_made, is_full) = (made.contains(at), own.rows.len() == rows.len());
            Some(match (own.rows.is_empty(), own.has_number) {
                (true, _) if is_made => Likelihood::MadeAndEmpty,
                (true, _) => Likelihood::Empty,
                (_, true) if is_made => Likelihood::MadeWithNumbers,
                (_, is_numeric) if is_full => {
                    (is_numeric || is_made).then_some(Likelihood::Full)?
                }
                (_, is_numeric) if is_numeric || is_made => Likelihood::WithGaps,
                _ => Likelihood::WordsWithGaps,
            })
        };
        let best = fillings.iter().zip(&others).filter_map(rank).min()?;
        let (mut results, mut has_result) = (Vec::new(), vec![false; outline.rows]);
        for (own, &at) in fillings.iter().zip(&others).filter(|&own| rank(own) == Some(best)) {
            results.push(at);
            own.rows.iter().for_each(|&row| has_result[row] = true);
        }
        Some(Self { columns, roles, results, has_result })
    }

    /// The columns that it goes by, in words.
    pub(super) fn names(&self) -> String {
        listed(self.results.iter().map(|&at| quoted(&self.columns.outline().name(at)))).join(", ")
    }

    /// For each row, whether its stage and its batch have both been begun. `None` if nothing has.
    pub(super) fn is_begun(&self, recall: &Recall) -> Option<Vec<bool>> {
        let RunOrder(keys) = RunOrder::of(self.columns, self.roles);
        let made = || keys.iter().zip(&self.has_result).filter(|own| *own.1).map(|(&key, _)| key);
        let stages: HashSet<_> = made().map(|(stage, _)| stage).collect();
        let (latest, place) = (made().map(|(_, id)| id).max()?, |&row: &usize| keys[row].1);
        let first_waiting = if recall.last.iter().any(|&row| self.has_result[row]) {
            None
        } else if recall.last.iter().all(|row| place(row) > latest) {
            recall.batches.iter().chain(&recall.last).map(place).filter(|&own| own > latest).min()
        } else {
            // The last batch is waiting, and nothing tells its rows from the others.
            Some(0)
        };
        let is_begun = |&(stage, id): &(_, u64)| {
            stages.contains(&stage) && first_waiting.is_none_or(|first| id < first)
        };
        Some(keys.iter().map(is_begun).collect())
    }

    /// The rows that are still to be run: they have not `failed`, and come after the last result by
    /// their stages, their ids or their places, or are in a stage that is less than half done. With no
    /// result at all, nothing shows that.
    fn pending(&self, order: &RunOrder, failed: &[usize]) -> Vec<usize> {
        let (keys, rows) = (&order.0, 0..order.0.len());
        let made = || rows.clone().filter(|&row| self.has_result[row]);
        let lasts = made().map(|row| keys[row]).max().zip(made().map(|row| keys[row].1).max());
        let Some(((by_stage, by_id), by_place)) = lasts.zip(made().next_back()) else {
            return Vec::new();
        };
        let is_later = |&row: &usize| keys[row] > by_stage || keys[row].1 > by_id || row > by_place;
        let rows = rows.filter(|row| failed.binary_search(row).is_err());
        let mut lead = HashMap::<_, i64>::new();
        for row in rows.clone() {
            *lead.entry(keys[row].0).or_default() += if self.has_result[row] { 1 } else { -1 };
        }
        rows.filter(|&row| is_later(&row) || !self.has_result[row] && lead[&keys[row].0] < 0)
            .collect()
    }

    /// Refuses a change of factors that would pass off runs that nobody has made as finished ones.
    pub(super) fn check_none_pending(
        &self,
        failed: &[usize],
        is_changed: impl Fn(usize) -> bool,
    ) -> Result<()> {
        let pending = self.pending(&RunOrder::of(self.columns, self.roles), failed);
        if !pending.iter().any(|&row| is_changed(row)) {
            return Ok(());
        }
        let (all, which) = (self.has_result.len(), self.roles.listed_rows(self.columns, &pending));
        let (count, names) = (counted(pending.len(), "later row"), self.names());
        let cause =
            format!("the factors change, but there is no result under {names} in {count}: {which}");
        Err(ReadError::new(cause).advise([
            Advice::plain("if those were not run, to plan them anew")
                .with(Remedy::Done(all - pending.len())),
            Advice::plain("if they were run").with(Remedy::Done(all)),
        ]))
    }
}

/// The stage of each row, and the number in its id or else its position.
struct RunOrder(Vec<(Option<u32>, u64)>);

impl RunOrder {
    fn of(columns: &dyn Columns, roles: &Roles) -> Self {
        let key = |row: usize| {
            let id = roles.ids.as_ref().and_then(|&(at, _)| id_number(&columns.text(row, at)));
            (roles.stages.as_ref().and_then(|(_, own)| own.0[row]), id.unwrap_or(row as u64))
        };
        Self((0..columns.outline().rows).map(key).collect())
    }
}

/// The rows to plan anew, in order, if the first `done` runs were made. So were any others that have
/// a result or have `failed`.
pub(super) fn withdrawn_rows(
    columns: &dyn Columns,
    roles: &Roles,
    recall: &Recall,
    (done, failed): (usize, &[usize]),
    notes: &mut Vec<Advice>,
) -> Result<Vec<usize>> {
    let (outline, order) = (columns.outline(), RunOrder::of(columns, roles));
    if done > outline.rows {
        let rows = counted(outline.rows, "row");
        return Err(ReadError::new(format!(
            "{done} runs cannot be done, since the table has {rows}"
        )));
    }
    let progress = Progress::of(columns, roles, recall, failed);
    let pending = progress.as_ref().map(|own| own.pending(&order, failed)).unwrap_or_default();
    let mut rows: Vec<usize> = (0..outline.rows).collect();
    rows.sort_by_cached_key(|row| (pending.binary_search(row).is_ok(), order.0[*row]));
    let mut later = rows.split_off(done);
    later.retain(|row| failed.binary_search(row).is_err());
    later.sort_unstable();
    let has_result = |row: &mut usize| progress.as_ref().is_some_and(|own| own.has_result[*row]);
    let made: Vec<usize> = later.extract_if(.., has_result).collect();

    let others = roles.others(columns);
    for &row in &later {
        let cells = columns.row_texts(row);
        if let Some(&at) = others.iter().find(|&&at| !is_unfilled(&cells[at])) {
            let (name, cell) = (quoted(&outline.name(at)), quoted(&cells[at]));
            let cause = format!(
                "row {} cannot be planned anew, since {cell} under {name} may be a result",
                roles.row(columns, row)
            );
            let advice = Advice::plain("clear such cells in the rows that were not run");
            return Err(columns.locate(ReadError::new(cause).advise([advice]), row, at));
        }
    }
    for (rows, fate) in
        [(&made, "with a result, kept all the same"), (&later, "not run, planned anew")]
    {
        let (count, which) = (counted(rows.len(), "later row"), roles.listed_rows(columns, rows));
        notes.extend((!rows.is_empty()).then(|| Advice::plain(format!("{count} {fate}: {which}"))));
    }
    Ok(later)
}
