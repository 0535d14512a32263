//! The sizes at which a design is to be Latin, and the stage of each run.

use std::ops::Range;

/// A run of stage *s* counts at `sizes[s]` and at every later size.
#[derive(Clone, Debug)]
pub(in crate::latin) struct Stages {
    /// They rise.
    pub sizes: Vec<usize>,
    /// The stage of each old run.
    pub of_old: Vec<u8>,
}

impl Stages {
    /// With `old` runs, which count at every size.
    pub(in crate::latin) fn after(old: usize, sizes: &[usize]) -> Self {
        Self { sizes: sizes.to_vec(), of_old: vec![0; old] }
    }

    pub(in crate::latin) fn last(&self) -> usize {
        self.sizes.last().copied().unwrap_or(0)
    }

    /// The old runs that count in a stage.
    pub(in crate::latin) fn old_runs(&self, stage: usize) -> impl Iterator<Item = usize> + Clone {
        (0..self.of_old.len()).filter(move |&run| usize::from(self.of_old[run]) <= stage)
    }

    /// The new runs of each stage. They follow each other, and count from 0.
    pub(in crate::latin) fn batches(&self) -> Vec<Range<usize>> {
        let mut end = 0;
        let batch = |(stage, size): (usize, &usize)| {
            std::mem::replace(&mut end, size - self.old_runs(stage).count())..end
        };
        self.sizes.iter().enumerate().map(batch).collect()
    }

    /// The stage of each run, the old ones first.
    pub(in crate::latin) fn of_runs(&self) -> Vec<u8> {
        let new = self.batches().into_iter().zip(0..).flat_map(|(runs, at)| runs.map(move |_| at));
        self.of_old.iter().copied().chain(new).collect()
    }
}
