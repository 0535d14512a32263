//! Finds the runs that are to be made next.

use super::edit::Edit;
use crate::common::text::{Advice, Result};
use crate::common::wording::{agreeing, counted};
use crate::designs::study::progress::states::{Progress, RunState};
use crate::designs::study::{Columns, Study};

impl<C: Columns> Study<C> {
    /// The rows, from 0, of the earliest stage's runs that are still to be made. A run that has
    /// failed, or that has a word such as `crash` for its result, is not among them.
    ///
    /// # Errors
    ///
    /// If a run breaks a constraint, unless the study keeps such runs uncounted.
    pub fn next_rows(&self, notes: &mut Vec<Advice>) -> Result<Vec<usize>> {
        self.check_is_inside()?;
        self.with_runs(|runs| {
            let progress =
                Progress::of(runs.columns, runs.roles, runs.applied, &runs.counted.failed);
            notes.extend(progress.iter().flat_map(Progress::doubt_warnings));
            let is_waiting = |row: usize| {
                progress.as_ref().is_none_or(|progress| progress.states[row] == RunState::Waiting)
            };
            let stages = runs
                .stages_of_runs()
                .into_iter()
                .map(|stage| stage.filter(|_| runs.next_stage().is_some()));
            let rows = (0..runs.design.runs()).map(|run| runs.index(run));
            let waiting: Vec<(Option<u32>, usize)> =
                stages.zip(rows).filter(|&(_, row)| is_waiting(row)).collect();

            let earliest = waiting.iter().map(|&(stage, _)| stage).min();
            let of_earliest = waiting.iter().filter(|&&(stage, _)| Some(stage) == earliest);
            let mut rows: Vec<usize> = of_earliest.map(|&(_, row)| row).collect();
            rows.sort_unstable();
            let count = counted(rows.len(), "run");
            notes.push(Advice::plain(match earliest {
                None => "no run is left to make; to add more, use `extend`".to_owned(),
                Some(None) => format!("{count} to make"),
                Some(Some(stage)) => format!("{count} to make, in stage {stage}"),
            }));
            let lacking = runs.whole_size() - runs.design.runs();
            if lacking > 0 {
                let missing = counted(lacking, "failed or deleted run");
                let [has, them] = agreeing(lacking, ["has", "it"], ["have", "them"]);
                notes.push(Advice::plain(format!(
                    "{missing} {has} not been replaced yet; to replace {them}, use `extend`"
                )));
            }
            Ok(rows)
        })
    }

    /// The edit that leaves only `rows` in the table, which must be in rising order.
    #[must_use]
    pub fn keeping_only(&self, rows: &[usize]) -> Edit {
        let others =
            (0..self.columns.outline().rows).filter(|row| rows.binary_search(row).is_err());
        Edit { dropped: others.collect(), ..Edit::default() }
    }
}
