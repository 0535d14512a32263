//! The stage of each run, and the sizes that the stages had before some of their runs failed.

use std::ops::Range;

use crate::designs::latin::{Extension, MAX_STAGES};
use crate::designs::study::runs::Runs;

/// The intended stages of a study that has lost runs: each stage's number, and the size at which it
/// would be Latin if its failed or deleted runs were replaced.
pub(crate) struct StagePlan {
    pub numbers: Vec<u32>,
    pub sizes: Vec<usize>,
    /// For each run, the index of its stage in `numbers` and `sizes`.
    pub of_runs: Vec<usize>,
}

impl Runs<'_> {
    /// The stage number of each run in the design, or `None` for a run that has no stage.
    pub(crate) fn stages_of_runs(&self) -> Vec<Option<u32>> {
        let stage = |run| self.stages.and_then(|column| column.0[self.index(run)]);
        (0..self.design.runs()).map(stage).collect()
    }

    /// The indices of the runs that make up the design at `stage`: the runs of that stage and of
    /// all earlier ones.
    pub(crate) fn runs_up_to(&self, stage: u32) -> Vec<usize> {
        let stages = self.stages_of_runs().into_iter().enumerate();
        stages
            .filter(|(_, number)| number.is_some_and(|number| number <= stage))
            .map(|(run, _)| run)
            .collect()
    }

    /// Works out the size that each stage of the study would have if its failed or deleted runs
    /// were replaced. Returns `None` if there is no `stage` column, if no run is missing, or if no
    /// sizes fit.
    ///
    /// The table does not say which missing runs have already been replaced. So these sizes are
    /// tried in order, and a stage gets the first at which its runs are part of a Latin design:
    ///
    /// 1. The size in the study's saved record.
    /// 2. The sizes in `asked`.
    /// 3. The previous stage's size plus the length of the first unbroken block of rows with this
    ///    stage's number. This is tried only if `coming`, the number of runs about to be added, is
    ///    enough to reach it.
    /// 4. Every possible size, from the smallest up.
    pub(crate) fn plan(&self, asked: &[usize], coming: Option<usize>) -> Option<StagePlan> {
        let recorded = &self.applied.sizes;
        let is_short = recorded.last().is_some_and(|&size| size > self.design.runs());
        let column = self.stages.filter(|_| is_short || !self.counted.failed.is_empty())?;
        let numbers = Some(column.numbers()).filter(|numbers| numbers.len() <= MAX_STAGES)?;
        let mut sizes = Vec::new();
        let mut lacking = 0;
        for (index, &stage) in numbers.iter().enumerate() {
            let runs = self.runs_up_to(stage);
            let before = sizes.last().copied().unwrap_or(0);
            let failed = self.counted.failed.iter().filter(|&&row| column.0[row] == Some(stage));
            let least = runs.len() + lacking;
            let possible = least.max(before + 1)..=least + failed.count();
            let block = column.block(stage);
            let original = Some(before + block.len()).filter(|&size| {
                coming.is_some_and(|new| size <= runs.len() + new)
                    && self.was_latin(stage, block, size)
            });
            let likely = asked.iter().copied().chain(original);
            let tried = likely.filter(|size| possible.contains(size)).chain(possible.clone());
            let known = recorded.get(index).filter(|_| recorded.len() == numbers.len());
            let known = known.copied().filter(|size| size >= possible.start());
            let size = self
                .design
                .part(&runs)
                .design()
                .first_exact_size(known.into_iter().chain(tried))?;
            lacking = size - runs.len();
            sizes.push(size);
        }
        let index = |stage: Option<u32>| numbers.binary_search(&stage?).ok();
        let of_runs = self.stages_of_runs().into_iter().map(index).collect::<Option<_>>()?;
        Some(StagePlan { numbers, sizes, of_runs })
    }

    /// Whether a stage's `block` of rows, failed ones included, fits a Latin design of `size`
    /// together with the runs of the earlier stages. A block that holds both a failed run and its
    /// replacement usually does not, because the two share a stratum.
    fn was_latin(&self, stage: u32, block: Range<usize>, size: usize) -> bool {
        let earlier = stage.checked_sub(1).map(|stage| self.runs_up_to(stage)).unwrap_or_default();
        let mut rows: Vec<usize> =
            earlier.into_iter().map(|run| self.index(run)).chain(block).collect();
        rows.sort_unstable();
        let part = self.counted.whole().part(&rows);
        part.design().values.iter().all(|value| value.is_finite())
            && part.design().first_exact_size([size]).is_some()
    }

    /// Whether the runs of the first stage are a Latin design, apart from gaps left by failed runs.
    pub(crate) fn is_first_stage_latin(&self) -> bool {
        let first = self.stages.and_then(|column| column.numbers().first().copied());
        first.is_some_and(|first| {
            let runs = self.runs_up_to(first);
            let sizes = runs.len()..=runs.len() + self.counted.failed.len();
            self.design.part(&runs).design().first_exact_size(sizes).is_some()
        })
    }

    /// The stage number to give to new runs: one more than the highest so far. Returns `None` if
    /// there is no `stage` column, or if that column may hold results, since results must not be
    /// invented.
    pub(crate) fn next_stage(&self) -> Option<u32> {
        let (column, stages) = self.roles.stages.as_ref()?;
        let next = stages.numbers().last().map_or(1, |last| last + 1);
        (!self.roles.results.contains(column)).then_some(next)
    }

    /// The stage number of each new run in `made`, or `None` if the new runs get no stages. `made`
    /// holds its runs in batches. The first batches replace failed or deleted runs of existing
    /// stages, one batch for each stage number in `refilled`. Each later batch that has runs is a
    /// new stage.
    pub(crate) fn new_stages(&self, refilled: &[u32], made: &Extension) -> Option<Vec<u32>> {
        let last = self.stages.and_then(|column| column.numbers().pop());
        // Old runs with no number are the first stage.
        let after_all = last.unwrap_or(u32::from(self.design.runs() > 0)) + 1;
        let next = if made.sizes.len() > 1 || !refilled.is_empty() {
            after_all
        } else {
            self.next_stage()?
        };
        let (old, later) = made.batches.split_at(refilled.len());
        let later = later.iter().filter(|&&runs| runs > 0).zip(next..);
        let numbered = old.iter().zip(refilled.iter().copied()).chain(later);
        Some(numbered.flat_map(|(&runs, stage)| std::iter::repeat_n(stage, runs)).collect())
    }
}
