//! Finds the rows of a study that are planned but not yet run, so that they are not treated as
//! finished runs when the user changes the factors.

use std::collections::{HashMap, HashSet};

use super::states::{Progress, RunState};
use crate::common::text::{Advice, ReadError, Remedy, Result, quoted};
use crate::common::wording::{agreeing, counted};
use crate::designs::study::columns::access::Columns;
use crate::designs::study::columns::ids::id_number;
use crate::designs::study::columns::roles::Roles;
use crate::designs::study::record::AppliedRecord;

/// A sort key that puts a study's rows in the order in which they are run: by stage first, and by
/// id within a stage.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    stage: Option<u32>,
    /// The number in the row's id, or the row's position if it has no such number.
    id: u64,
}

fn turns(columns: &dyn Columns, roles: &Roles) -> Vec<Turn> {
    let turn = |row: usize| {
        let id = roles.id_column.and_then(|column| id_number(&columns.text(row, column)));
        let stage = roles.stages.as_ref().and_then(|(_, stages)| stages.0[row]);
        Turn { stage, id: id.unwrap_or(row as u64) }
    };
    (0..columns.outline().rows).map(turn).collect()
}

/// For each row of a study, whether it may already have been run. That is so if there are some
/// results both in its stage and in its batch (the runs that were added along with it). Returns
/// `None` if no row has a result.
pub(crate) fn begun_rows(progress: &Progress, applied: &AppliedRecord) -> Option<Vec<bool>> {
    let turns = turns(progress.columns, progress.roles);
    let was_run = |row: &usize| progress.states[*row] != RunState::Waiting;
    let made = || (0..turns.len()).filter(was_run).map(|row| turns[row]);
    let begun_stages: HashSet<_> = made().map(|turn| turn.stage).collect();
    let latest_id = made().map(|turn| turn.id).max()?;
    let id_of = |row: &usize| turns[*row].id;
    let first_waiting_id = if applied.last.iter().any(was_run) {
        None
    } else if applied.last.iter().all(|row| id_of(row) > latest_id) {
        applied.batches.iter().chain(&applied.last).map(id_of).filter(|&id| id > latest_id).min()
    } else {
        // The last batch has not been run, and its ids do not tell its rows from the others. So no
        // row counts as begun.
        Some(0)
    };
    let is_begun = |turn: &Turn| {
        begun_stages.contains(&turn.stage) && first_waiting_id.is_none_or(|first| turn.id < first)
    };
    Some(turns.iter().map(is_begun).collect())
}

/// Finds the rows of a study that seem not to have been run yet. These are the rows after the last
/// finished run (by stage, id or position), and the unfinished rows of any stage that is less than
/// half done. Rows in `failed` are never included.
///
/// If no run is finished, nothing shows which rows are pending, so the list is empty.
fn pending_rows(progress: &Progress, turns: &[Turn], failed: &[usize]) -> Vec<usize> {
    let is_finished = |row: &usize| is_finished(progress.states[*row]);
    let finished = || (0..turns.len()).filter(is_finished);
    let (Some(last_turn), Some(last_id), Some(last_row)) = (
        finished().map(|row| turns[row]).max(),
        finished().map(|row| turns[row].id).max(),
        finished().next_back(),
    ) else {
        return Vec::new();
    };
    let rows = (0..turns.len()).filter(|row| failed.binary_search(row).is_err());
    let mut lead_by_stage = HashMap::<_, i64>::new();
    for row in rows.clone() {
        *lead_by_stage.entry(turns[row].stage).or_default() +=
            if is_finished(&row) { 1 } else { -1 };
    }
    let is_pending = |&row: &usize| {
        let is_later = turns[row] > last_turn || turns[row].id > last_id || row > last_row;
        is_later || !is_finished(&row) && lead_by_stage[&turns[row].stage] < 0
    };
    rows.filter(is_pending).collect()
}

/// Whether a run in this state was certainly carried out. A run with only some of its result cells
/// filled is not certain, because its only entry may be a remark or a lot number that was written
/// in advance.
fn is_finished(state: RunState) -> bool {
    matches!(state, RunState::Done | RunState::InDoubt)
}

/// Returns an error if a change to the study's factors affects a row that seems not to have been
/// run yet. The error asks the user how many runs were carried out.
pub(crate) fn check_none_pending(
    progress: &Progress,
    failed: &[usize],
    is_touched: impl Fn(usize) -> bool,
) -> Result<()> {
    let pending = pending_rows(progress, &turns(progress.columns, progress.roles), failed);
    if !pending.iter().any(|&row| is_touched(row)) {
        return Ok(());
    }
    let all = progress.states.len();
    let others = all - pending.len();
    let names = progress.names_lacking(&pending);
    let [noun, has] = agreeing(pending.len(), ["row", "has"], ["rows", "have"]);
    let rows = progress.roles.listed_rows(progress.columns, &pending);
    let cause = format!(
        "cannot change the plan without knowing which runs were started; {noun} {rows} {has} no result under {names}, but may be running"
    );
    Err(ReadError::new(cause).advise([
        Advice::plain(format!(
            "if you made {others} of the {all} runs, and have not started the rest"
        ))
        .with(Remedy::Done(others)),
        Advice::plain(format!("if you made all {all} runs, and have yet to fill in their results"))
            .with(Remedy::Done(all)),
    ]))
}

/// Returns an error if the study's result columns are all still blank, because nothing then shows
/// which runs were carried out. That must be known when a factor is added: the runs already carried
/// out get the fixed value that the factor had until now.
pub(crate) fn check_some_result(progress: &Progress) -> Result<()> {
    if !progress.awaits_first_result() {
        return Ok(());
    }
    let names = progress.names();
    let cause = format!(
        "cannot change the plan without knowing which runs were started; no row has a result under {names} yet"
    );
    Err(ReadError::new(cause).advise([
        Advice::plain("if none was made").with(Remedy::Done(0)),
        Advice::plain("if all were made").with(Remedy::Done(progress.states.len())),
    ]))
}

/// The rows to drop and plan again, in ascending order, given that only the first `done` runs were
/// carried out. A later run that is finished or is in `failed` was carried out too, so it stays.
pub(crate) fn withdrawn_rows(
    columns: &dyn Columns,
    roles: &Roles,
    applied: &AppliedRecord,
    done: usize,
    failed: &[usize],
    notes: &mut Vec<Advice>,
) -> Result<Vec<usize>> {
    let all = columns.outline().rows;
    if done > all {
        let rows = counted(all, "row");
        return Err(ReadError::new(format!(
            "{done} runs cannot be done, since the table has {rows}"
        )));
    }
    let turns = turns(columns, roles);
    let progress = Progress::of(columns, roles, applied, failed);
    let pending = progress
        .as_ref()
        .map(|progress| pending_rows(progress, &turns, failed))
        .unwrap_or_default();
    let mut rows: Vec<usize> = (0..all).collect();
    rows.sort_by_cached_key(|row| (pending.binary_search(row).is_ok(), turns[*row]));
    let mut later = rows.split_off(done);
    later.retain(|row| failed.binary_search(row).is_err());
    later.sort_unstable();
    let was_made = |row: &mut usize| {
        progress.as_ref().is_some_and(|progress| is_finished(progress.states[*row]))
    };
    let made: Vec<usize> = later.extract_if(.., was_made).collect();

    later.iter().try_for_each(|&row| check_has_no_result(columns, roles, row))?;
    let fates = [
        (&made, ["has a result, so it stays", "have a result, so they stay"]),
        (&later, ["was not run, so it is dropped", "were not run, so they are dropped"]),
    ];
    for (rows, [singular, plural]) in fates.into_iter().filter(|(rows, _)| !rows.is_empty()) {
        let count = counted(rows.len(), "later row");
        let fate = agreeing(rows.len(), singular, plural);
        notes.push(Advice::plain(format!("{count} {fate}: {}", roles.listed_rows(columns, rows))));
    }
    Ok(later)
}

fn check_has_no_result(columns: &dyn Columns, roles: &Roles, row: usize) -> Result<()> {
    let Some(column) = roles.result_in(columns, row) else { return Ok(()) };
    let name = quoted(&columns.outline().name(column));
    let cell = quoted(&columns.text(row, column));
    let shown_row = roles.row(columns, row);
    let cause =
        format!("row {shown_row} cannot be dropped, since {cell} under {name} may be a result");
    let advice = Advice::plain("clear such cells in the rows that were not run");
    Err(columns.locate(ReadError::new(cause).advise([advice]), row, column))
}
