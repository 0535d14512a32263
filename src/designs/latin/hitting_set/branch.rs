//! A smallest set of runs that hits every conflict, by branch and bound.

use super::terms::{Budget, Conflict, count};

/// A tangle of more conflicts is left as it is. That bounds the depth of the recursion.
const MAX_TANGLE: usize = 1000;

/// Makes `dropped`, which hits every conflict, as small as it can. Says whether that is proved.
pub(super) fn improve(conflicts: &[Conflict], dropped: &mut [bool], budget: &mut Budget) -> bool {
    let runs = dropped.len();
    let (states, scratch) = (vec![State::Open; runs], vec![0; runs]);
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

/// Conflicts that no dropped run hits yet.
type Unhit<'a> = Vec<&'a [u32]>;

struct Search<'b> {
    states: Vec<State>,
    /// The runs that are not open, in the order that they were settled.
    trail: Vec<u32>,
    /// A number for each run, for any one method to use.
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

    /// Puts into `scratch` how many of `conflicts` each run is in.
    fn count_memberships(&mut self, conflicts: &Unhit) {
        self.reset_scratch(conflicts, |_| 0);
        conflicts.iter().copied().flatten().for_each(|&run| self.scratch[run as usize] += 1);
    }

    /// Open runs that hit `tangle`: those of `dropped`, and one in place of any that is now kept.
    fn restrict(&self, dropped: &[bool], tangle: &Unhit) -> Vec<u32> {
        let hitter = |conflict| self.open(conflict).min_by_key(|&run| !dropped[run as usize]);
        let mut runs: Vec<u32> = tangle.iter().copied().filter_map(hitter).collect();
        runs.sort_unstable();
        runs.dedup();
        runs
    }

    /// The fewest open runs that hit one tangle, if that is below `limit` and the budget lasts.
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

    /// The runs dropped since `mark` in the trail, and the fewest more that hit all of `conflicts`.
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

    /// Settles every run that needs no search. `None` if some conflict is beyond help, or no step is left.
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
                // A run in just one conflict is never better to drop than another of that conflict.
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

    /// Splits `conflicts` into groups that share no open run.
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

    /// Conflicts that share no open run need a run each.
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

/// Union-find, with path halving.
fn root(parents: &mut [u32], mut run: u32) -> u32 {
    while parents[run as usize] != run {
        parents[run as usize] = parents[parents[run as usize] as usize];
        run = parents[run as usize];
    }
    run
}
