//! What both searches work with.

/// Runs, of which one must go.
pub(super) type Conflict = Vec<u32>;

/// Work is counted in steps and not in seconds, so that the result does not depend on the machine.
pub(super) struct Budget(pub usize);

impl Budget {
    /// Says whether there were that many steps left.
    pub(super) fn spend(&mut self, steps: usize) -> bool {
        self.0 = self.0.saturating_sub(steps);
        self.0 > 0
    }
}

pub(super) fn count(dropped: &[bool]) -> usize {
    dropped.iter().filter(|&&dropped| dropped).count()
}
