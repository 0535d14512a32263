//! A good set of runs to drop, found quickly and with no proof.

use super::terms::{Budget, Conflict};
use crate::common::random::Random;

/// Exchanges tried for each run that is in a conflict.
const TRIES_A_RUN: usize = 5000;

/// Keeps runs greedily, then wanders: it exchanges a kept run for a dropped one, which may free more.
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

/// Dropped runs that hit every conflict.
struct Cover<'a> {
    conflicts: &'a [Conflict],
    /// The conflicts that each run is in.
    memberships: Vec<Vec<u32>>,
    dropped: Vec<bool>,
    /// How many runs of each conflict are dropped.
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

    /// The first two conflicts that nothing but the dropped `run` hits.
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

    /// Keeps `run` in place of a rival, if one conflict alone stands in its way.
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
