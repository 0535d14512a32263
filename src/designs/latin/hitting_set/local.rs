//! A local search that quickly finds a small set of runs to drop so that the rest fit a Latin
//! design, with no proof that the set is the smallest.

use super::terms::{Budget, Conflict};
use crate::common::random::Random;

/// Limits the local search for the fewest runs to drop. One try exchanges a dropped run for a kept
/// run. The search makes at most this many tries, times the number of runs that are in a conflict.
const TRIES_A_RUN: usize = 5000;

/// Says for each run whether to drop it, so that each set of runs in `conflicts` loses at least
/// one. The search starts with every run dropped, and greedily keeps all that it can. Then it makes
/// random exchanges of a dropped run for a kept run, each of which may allow more runs to be kept.
pub(super) fn search(conflicts: &[Conflict], runs: usize, budget: &mut Budget) -> Vec<bool> {
    let mut cover = Cover::of_all(conflicts, runs);
    let mut by_rivals: Vec<usize> = (0..runs).collect();
    by_rivals.sort_by_key(|&run| cover.memberships[run].len());
    for &run in &by_rivals {
        cover.keep_if_free(run);
    }

    by_rivals.retain(|&run| !cover.memberships[run].is_empty());
    let mut random = Random::new(0);
    // The exact search and later rounds need steps too.
    let allowance = budget.0 / 8;
    for _ in 0..TRIES_A_RUN * by_rivals.len() {
        if cover.steps > allowance {
            break;
        }
        cover.exchange(by_rivals[random.below(by_rivals.len() as u32) as usize], &mut random);
    }
    budget.spend(cover.steps);
    cover.dropped
}

/// The state of the local search for the fewest runs to drop: a set of dropped runs that includes a
/// run of every conflict (set of runs that cannot all be kept).
struct Cover<'a> {
    conflicts: &'a [Conflict],
    /// For each run, the indices of the conflicts (sets of runs that cannot all be kept) that
    /// contain it.
    memberships: Vec<Vec<u32>>,
    dropped: Vec<bool>,
    /// For each conflict (set of runs that cannot all be kept), how many of its runs are dropped.
    hits: Vec<u32>,
    steps: usize,
}

impl<'a> Cover<'a> {
    fn of_all(conflicts: &'a [Conflict], runs: usize) -> Self {
        let mut memberships = vec![Vec::new(); runs];
        for (conflict, index) in conflicts.iter().zip(0..) {
            for &run in conflict {
                memberships[run as usize].push(index);
            }
        }
        let hits = conflicts.iter().map(|conflict| conflict.len() as u32).collect();
        Self { conflicts, memberships, dropped: vec![true; runs], hits, steps: 0 }
    }

    fn set(&mut self, run: usize, dropped: bool) {
        self.dropped[run] = dropped;
        for &conflict in &self.memberships[run] {
            let hits = &mut self.hits[conflict as usize];
            *hits = if dropped { *hits + 1 } else { *hits - 1 };
        }
    }

    /// The first two conflicts (sets of runs that cannot all be kept) in which `run` is the only
    /// dropped run.
    fn depending_on(&mut self, run: usize) -> [Option<u32>; 2] {
        self.steps += self.memberships[run].len();
        let mut depending = self.memberships[run]
            .iter()
            .copied()
            .filter(|&conflict| self.hits[conflict as usize] == 1);
        [depending.next(), depending.next()]
    }

    fn keep_if_free(&mut self, run: usize) {
        if self.dropped[run] && self.depending_on(run) == [None, None] {
            self.set(run, false);
        }
    }

    /// One move of the local search. If `run` is the only dropped run in exactly one conflict (set
    /// of runs that cannot all be kept), keeps `run` and drops a random run of that conflict
    /// instead. Then keeps any run that no longer needs to be dropped.
    fn exchange(&mut self, run: usize, random: &mut Random) {
        self.steps += 1;
        if !self.dropped[run] {
            return;
        }
        let [Some(conflict), None] = self.depending_on(run) else { return };
        let conflict = &self.conflicts[conflict as usize];
        let rival = conflict[random.below(conflict.len() as u32) as usize] as usize;
        self.set(run, false);
        self.set(rival, true);
        for index in 0..self.memberships[rival].len() {
            let shared = &self.conflicts[self.memberships[rival][index] as usize];
            self.steps += shared.len();
            for &other in shared {
                self.keep_if_free(other as usize);
            }
        }
    }
}
