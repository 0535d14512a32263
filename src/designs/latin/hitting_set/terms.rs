//! The types that are shared by the local search and the exact search for the fewest runs to drop
//! from a design.

/// A set of runs that compete for too few strata of a factor, so that at least one of them must be
/// dropped.
pub(super) type Conflict = Vec<u32>;

/// How many more steps the search for the fewest runs to drop may take. Work is counted in steps
/// and not in seconds, so that the result does not depend on the machine.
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
