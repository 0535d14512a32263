//! The types that the local search and the exact search share.

/// A set of runs of which at least one must be dropped.
pub(super) type Conflict = Vec<u32>;

/// The steps that are left. Work is counted in steps and not in seconds, so that the result does
/// not depend on the machine.
pub(super) struct Budget(pub usize);

impl Budget {
    /// Takes `steps` from the budget, and says whether any steps are left afterwards.
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        self.0 = self.0.saturating_sub(steps);
        self.0 > 0
    }
}

pub(super) fn count(dropped: &[bool]) -> usize {
    dropped.iter().filter(|&&dropped| dropped).count()
}
