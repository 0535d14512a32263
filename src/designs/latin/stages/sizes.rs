//! The sizes at which a design is to be Latin, and the stage of each run.

use std::ops::Range;

use crate::designs::latin::Design;

/// The stages in which a design grows: the sizes at which it must be Latin, and the stage of each
/// existing run. A run of stage *s* counts at `sizes[s]` and at every later size.
#[derive(Clone, Debug)]
pub(in crate::designs::latin) struct Stages {
    /// The total number of runs at the end of each stage, in rising order.
    pub sizes: Vec<usize>,
    /// For each existing run, the index of the stage that added it to the design.
    pub of_old: Vec<u8>,
}

impl Stages {
    /// Builds the stages for a design whose `old` existing runs all count at every size.
    pub(in crate::designs::latin) fn after(old: usize, sizes: &[usize]) -> Self {
        Self { sizes: sizes.to_vec(), of_old: vec![0; old] }
    }

    pub(in crate::designs::latin) fn last(&self) -> usize {
        self.sizes.last().copied().unwrap_or(0)
    }

    /// The indices of the existing runs that are part of the design at the end of `stage`: those of
    /// that stage and of earlier ones.
    pub(in crate::designs::latin) fn old_runs(
        &self,
        stage: usize,
    ) -> impl Iterator<Item = usize> + Clone {
        (0..self.of_old.len()).filter(move |&run| usize::from(self.of_old[run]) <= stage)
    }

    /// The last stage that has an old run, or stage 0 if there are no old runs.
    pub(super) fn last_with_old_runs(&self) -> usize {
        self.of_old.iter().max().map_or(0, |&stage| usize::from(stage))
    }

    /// The range of new runs that each stage adds. The ranges are consecutive, and the first new
    /// run has index 0.
    pub(in crate::designs::latin) fn batches(&self) -> Vec<Range<usize>> {
        let mut end = 0;
        let batch = |(stage, size): (usize, &usize)| {
            std::mem::replace(&mut end, size - self.old_runs(stage).count())..end
        };
        self.sizes.iter().enumerate().map(batch).collect()
    }

    /// The number of new runs in the first stage that adds any.
    pub(in crate::designs::latin) fn first_batch(&self) -> usize {
        self.batches().iter().map(Range::len).find(|&runs| runs > 0).unwrap_or(0)
    }

    /// Whether every old run belongs to one of the stages, and no stage has more old runs than it
    /// has room for.
    pub(in crate::designs::latin) fn hold_old_runs(&self) -> bool {
        let room = |(stage, size): (_, &usize)| size.checked_sub(self.old_runs(stage).count());
        let rooms: Option<Vec<usize>> = self.sizes.iter().enumerate().map(room).collect();
        self.of_old.iter().all(|&stage| usize::from(stage) < self.sizes.len())
            && rooms.is_some_and(|rooms| rooms.is_sorted())
    }

    /// The stages that remain when the first `runs` old runs are left out. The sizes shrink to
    /// match, and a stage that is left with no runs is removed.
    pub(in crate::designs::latin) fn without_first(&self, runs: usize) -> Self {
        let mut sizes = Vec::new();
        let mut renumbered = Vec::new();
        for stage in 0..self.sizes.len() {
            renumbered.push(sizes.len() as u8);
            let size = self.size_without_first(stage, runs);
            sizes.extend(Some(size).filter(|size| size > sizes.last().unwrap_or(&0)));
        }
        let renumber = |&stage: &u8| renumbered.get(usize::from(stage)).map_or(stage, |&new| new);
        Self { of_old: self.of_old[runs..].iter().map(renumber).collect(), sizes }
    }

    /// The numbers of strata at `stage` and at each later one, in a factor that was added after the
    /// first `before` old runs.
    pub(in crate::designs::latin) fn sizes_from(&self, stage: usize, before: usize) -> Vec<usize> {
        (stage..self.sizes.len()).map(|stage| self.size_without_first(stage, before)).collect()
    }

    fn size_without_first(&self, stage: usize, runs: usize) -> usize {
        self.sizes[stage] - self.old_runs(stage).take_while(|&run| run < runs).count()
    }

    /// For each run, the index of the stage that adds it to the design. The existing runs come
    /// first, and then the new ones.
    pub(in crate::designs::latin) fn of_runs(&self) -> Vec<u8> {
        let new = self.batches().into_iter().zip(0..).flat_map(|(runs, at)| runs.map(move |_| at));
        self.of_old.iter().copied().chain(new).collect()
    }
}

/// The input for planning one factor of a design that grows in stages: the factor's index, and the
/// existing runs and the stages, both without any runs from before the factor was added.
pub(super) struct Track<'a> {
    pub old: Design<'a>,
    pub stages: Stages,
    pub factor: usize,
}

impl<'a> Track<'a> {
    pub(super) fn of(old: &Design<'a>, stages: &Stages, factor: usize) -> Self {
        let before = old.before(factor);
        Self { old: old.slice(before..old.runs()), stages: stages.without_first(before), factor }
    }
}
