//! Finds the fewest runs to drop from a design, by branch and bound. The dropped runs must *hit*
//! (include a run of) every *conflict*, a set of runs that cannot all be kept.
//!
//! Branch and bound goes back to Land and Doig (1960), "An automatic method of solving discrete
//! programming problems". It splits a problem into cases, and skips every case whose lower bound
//! shows that it cannot beat the best solution so far. Here the two cases are to drop and to keep
//! the run that is in the most conflicts. The bound counts conflicts that share no run.
//!
//! A run is *open* until the search decides to keep or to drop it. A *tangle* is a group of
//! conflicts that are connected through open runs, and each tangle is solved separately.

use super::terms::{Budget, Conflict, count};

/// The most conflicts (sets of runs that cannot all be kept) in one connected group that branch and
/// bound will search. Skipping larger groups bounds the depth of the recursion.
const MAX_TANGLE: usize = 1000;

/// Shrinks the set of runs to drop, by branch and bound. `dropped` must include a run of each of
/// the `conflicts`, and is replaced by the smallest such set that the search finds. Returns whether
/// that set was proved to be the smallest.
pub(super) fn improve(conflicts: &[Conflict], dropped: &mut [bool], budget: &mut Budget) -> bool {
    let runs = dropped.len();
    let states = vec![State::Open; runs];
    let scratch = vec![0; runs];
    let mut search = Search { states, trail: Vec::new(), scratch, budget };
    let Some(left) = search.simplify(conflicts.iter().map(Vec::as_slice).collect()) else {
        return false;
    };

    let mut improved: Vec<bool> =
        search.states.iter().map(|&state| state == State::Dropped).collect();
    let mut is_proved = true;
    let mut tangles = search.tangles(left);
    tangles.sort_by_key(Vec::len);
    for tangle in tangles {
        let known = search.restrict(dropped, &tangle);
        is_proved &= tangle.len() <= MAX_TANGLE;
        let better =
            if tangle.len() <= MAX_TANGLE { search.solve(tangle, known.len()) } else { None };
        for run in better.unwrap_or(known) {
            improved[run as usize] = true;
        }
    }
    if count(&improved) < count(dropped) {
        dropped.copy_from_slice(&improved);
    }
    is_proved && search.budget.spend(0)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Open,
    Kept,
    Dropped,
}

/// The conflicts (sets of runs that cannot all be kept) from which no run has been dropped yet.
type Unhit<'a> = Vec<&'a [u32]>;

struct Search<'b> {
    states: Vec<State>,
    /// The runs that the search has decided to keep or to drop, in the order of the decisions, so
    /// that it can undo them when it backtracks.
    trail: Vec<u32>,
    /// Working space with a number for each run. Any method may overwrite it.
    scratch: Vec<u32>,
    budget: &'b mut Budget,
}

impl Search<'_> {
    fn open<'a>(&self, conflict: &'a [u32]) -> impl Iterator<Item = u32> + use<'_, 'a> {
        conflict.iter().copied().filter(|&run| self.states[run as usize] == State::Open)
    }

    fn is_hit(&self, conflict: &[u32]) -> bool {
        conflict.iter().any(|&run| self.states[run as usize] == State::Dropped)
    }

    fn settle(&mut self, run: u32, state: State) {
        self.states[run as usize] = state;
        self.trail.push(run);
    }

    fn reset_scratch(&mut self, conflicts: &Unhit, value: impl Fn(u32) -> u32) {
        for &run in conflicts.iter().copied().flatten() {
            self.scratch[run as usize] = value(run);
        }
    }

    /// Counts, for each run, how many of the sets of runs in `conflicts` contain it, and stores the
    /// counts in `scratch`.
    fn count_memberships(&mut self, conflicts: &Unhit) {
        self.reset_scratch(conflicts, |_| 0);
        conflicts.iter().copied().flatten().for_each(|&run| self.scratch[run as usize] += 1);
    }

    /// Picks runs to drop for `tangle`, a connected group of conflicts (sets of runs that cannot
    /// all be kept). It takes one undecided run from each conflict. It prefers a run that the known
    /// solution `dropped` also drops, and otherwise takes the first.
    fn restrict(&self, dropped: &[bool], tangle: &Unhit) -> Vec<u32> {
        let hitter = |conflict| self.open(conflict).min_by_key(|&run| !dropped[run as usize]);
        let mut runs: Vec<u32> = tangle.iter().copied().filter_map(hitter).collect();
        runs.sort_unstable();
        runs.dedup();
        runs
    }

    /// Finds the fewest undecided runs to drop so that each set of conflicting runs in the
    /// connected group `tangle` loses one. It is `None` if no solution of fewer than `limit` runs
    /// is found within the allowed steps.
    fn solve(&mut self, tangle: Unhit, mut limit: usize) -> Option<Vec<u32>> {
        self.count_memberships(&tangle);
        let runs = tangle.iter().flat_map(|conflict| self.open(conflict));
        let busiest = runs.max_by_key(|&run| self.scratch[run as usize])?;
        let mut best = None;
        for (state, conflicts) in [(State::Dropped, tangle.clone()), (State::Kept, tangle)] {
            let mark = self.trail.len();
            self.settle(busiest, state);
            if let Some(found) = self.complete(conflicts, mark, limit) {
                limit = found.len();
                best = Some(found);
            }
            for run in self.trail.drain(mark..) {
                self.states[run as usize] = State::Open;
            }
        }
        best
    }

    /// Finishes one branch of the search, by finding the fewest further runs to drop so that each
    /// of the `conflicts` loses a run. The result also includes the runs already dropped in this
    /// branch, which starts at position `mark` in the list of decisions. Returns `None` unless it
    /// finds a result with fewer than `limit` runs.
    fn complete(&mut self, conflicts: Unhit, mark: usize, limit: usize) -> Option<Vec<u32>> {
        let left = self.simplify(conflicts)?;
        let is_dropped = |run: &u32| self.states[*run as usize] == State::Dropped;
        let mut dropped: Vec<u32> = self.trail[mark..].iter().copied().filter(is_dropped).collect();
        let mut tangles: Vec<(usize, Unhit)> =
            self.tangles(left).into_iter().map(|tangle| (self.at_least(&tangle), tangle)).collect();
        tangles.sort_by_key(|(_, tangle)| tangle.len());
        let mut still_to_come: usize = tangles.iter().map(|(at_least, _)| at_least).sum();
        for (at_least, tangle) in tangles {
            let spare = limit.checked_sub(dropped.len() + still_to_come + 1)?;
            dropped.extend(self.solve(tangle, at_least + spare + 1)?);
            still_to_come -= at_least;
        }
        (dropped.len() < limit).then_some(dropped)
    }

    /// Keeps or drops every run that can be decided without branching, and returns the conflicts
    /// (sets of runs that cannot all be kept) that have still lost no run. It is `None` if all runs
    /// of some conflict are kept, or if the allowed steps are used up.
    fn simplify<'a>(&mut self, mut conflicts: Unhit<'a>) -> Option<Unhit<'a>> {
        loop {
            conflicts.retain(|conflict| !self.is_hit(conflict));
            let members: usize = conflicts.iter().map(|conflict| conflict.len()).sum();
            if !self.budget.spend(4 * members) {
                return None;
            }
            self.count_memberships(&conflicts);
            let settled = self.trail.len();
            for conflict in &conflicts {
                if self.is_hit(conflict) {
                    continue;
                }
                // Dropping a run that is in just one conflict is never better than dropping another
                // run of that conflict.
                let mut open = self.open(conflict).count();
                for &run in *conflict {
                    let is_lone = self.scratch[run as usize] == 1;
                    if open > 1 && is_lone && self.states[run as usize] == State::Open {
                        self.settle(run, State::Kept);
                        open -= 1;
                    }
                }
                if open <= 1 {
                    let last = self.open(conflict).next()?;
                    self.settle(last, State::Dropped);
                }
            }
            if self.trail.len() == settled {
                return Some(conflicts);
            }
        }
    }

    /// Splits `conflicts`, the sets of runs that cannot all be kept, into groups that share no
    /// undecided run and so can be solved separately.
    fn tangles<'a>(&mut self, conflicts: Unhit<'a>) -> Vec<Unhit<'a>> {
        self.reset_scratch(&conflicts, |run| run);
        for conflict in &conflicts {
            let leader = self.leader_of(conflict);
            for &run in conflict.iter().filter(|&&run| self.states[run as usize] == State::Open) {
                let root = root(&mut self.scratch, run);
                self.scratch[root as usize] = leader;
            }
        }
        let mut led: Vec<(u32, &[u32])> =
            conflicts.into_iter().map(|conflict| (self.leader_of(conflict), conflict)).collect();
        led.sort_by_key(|&(leader, _)| leader);
        led.chunk_by(|a, b| a.0 == b.0)
            .map(|tangle| tangle.iter().map(|&(_, conflict)| conflict).collect())
            .collect()
    }

    fn leader_of(&mut self, conflict: &[u32]) -> u32 {
        let run = self.open(conflict).next().unwrap_or(conflict[0]);
        root(&mut self.scratch, run)
    }

    /// A lower bound on the number of runs to drop. It greedily counts conflicts (sets of runs that
    /// cannot all be kept) that share no undecided run, since each of those conflicts needs a
    /// different run.
    fn at_least(&mut self, conflicts: &Unhit) -> usize {
        self.reset_scratch(conflicts, |_| 0);
        let is_apart = |conflict: &&&[u32]| {
            let is_apart = self.open(conflict).all(|run| self.scratch[run as usize] == 0);
            conflict.iter().for_each(|&run| self.scratch[run as usize] |= u32::from(is_apart));
            is_apart
        };
        conflicts.iter().filter(is_apart).count()
    }
}

/// The root of the tree that holds `run` in a union-find forest.
///
/// Each node that the walk visits is pointed at its grandparent, which shortens later walks. This
/// is path halving, as analysed by Tarjan and van Leeuwen (1984), "Worst-case analysis of set union
/// algorithms".
fn root(parents: &mut [u32], mut run: u32) -> u32 {
    while parents[run as usize] != run {
        parents[run as usize] = parents[parents[run as usize] as usize];
        run = parents[run as usize];
    }
    run
}
