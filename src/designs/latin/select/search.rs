//! A local search for the rows of a table of candidate runs that fill the most strata. Each step
//! drops the chosen row whose loss costs least, and takes the best row of a random empty stratum. A
//! stratum gains weight with each step that it stays empty, which leads the search out of local
//! optima.

use super::quantiles::{Bin, Quantiles};
use super::spacing::Spacing;
use crate::common::random::Random;
use crate::designs::latin::{Design, Sampler};

/// Limits on the local search that chooses among candidate runs, at effort 1: how many values it
/// may look at, and how many exchanges of rows it may make for each row that is needed.
const WORK: f64 = 4e8;
const MAX_STEPS: f64 = 2000.0;

/// The most rows that one step of the search among candidate runs compares: chosen rows when it
/// picks one to drop, and candidates in an empty stratum when it picks one to add.
const MAX_DROPPABLE: usize = 256;
const MAX_TAKEABLE: usize = 4096;

/// Makes the search prefer candidate runs that are far from other runs. A candidate's score is the
/// weight of the strata that it fills. If the candidate is too close to another run, its score is
/// multiplied by `CROWDED` / 8.
const CROWDED: u64 = 7;

/// Chooses `needed` of the candidate runs that `is_free` allows, so as to fill the most strata, and
/// returns their indices in rising order.
pub(super) fn choose(
    old: &Design,
    factors: &[Quantiles],
    is_free: Vec<bool>,
    needed: usize,
    sampler: &Sampler,
) -> Vec<usize> {
    if needed == 0 {
        return Vec::new();
    }
    let mut walk = Walk::new(old, factors, is_free, needed, Random::new(sampler.seed));
    (0..needed).for_each(|_| walk.take(None));
    let mut best = (walk.merit(), walk.chosen.clone());
    for step in 0_u64.. {
        let steps = step as f64 / (MAX_STEPS * needed as f64);
        let done = steps.max(walk.work() as f64 / WORK) / sampler.effort;
        let watcher = sampler.watcher.as_ref().filter(|_| step % 256 == 0);
        if done >= 1.0 || watcher.is_some_and(|watcher| watcher(done).is_break()) {
            break;
        }
        walk.step();
        let merit = walk.merit();
        if merit > best.0 {
            walk.work += needed;
            best = (merit, walk.chosen.clone());
        }
    }
    best.1.sort_unstable();
    best.1
}

/// What the search among candidate runs tracks for one bin of one factor: how many more runs the
/// bin needs, and how much filling it is worth. A bin is a stratum, or several strata that one
/// frequent value spans.
struct Slot {
    /// How many more runs this interval of a factor needs: its number of strata minus its number of
    /// runs. It is negative if the interval holds too many runs.
    lack: isize,
    weight: u64,
    factor: usize,
    bin: usize,
}

struct Walk<'a> {
    factors: &'a [Quantiles],
    slots: Vec<Slot>,
    /// For each bin (interval of a factor) in `slots`, the score that a candidate run would gain by
    /// falling in it: the bin's weight if it still needs a run, and 0 otherwise.
    gains: Vec<u64>,
    /// The indices in `slots` of the bins (intervals of a factor) that still need a run.
    open: Vec<usize>,
    /// For each candidate run and each factor, the index in `slots` of the bin (interval of the
    /// factor) that the run falls in, run after run.
    slots_of_rows: Vec<u32>,
    is_free: Vec<bool>,
    /// The indices of the candidate runs that are chosen at present. The one that was added most
    /// recently is last.
    chosen: Vec<usize>,
    filled: usize,
    spacing: Option<Spacing>,
    /// The most candidate runs that are compared when one is picked to fill a stratum. The limit
    /// keeps the initial greedy selection within the allowed work.
    takeable: usize,
    work: usize,
    random: Random,
}

impl<'a> Walk<'a> {
    fn new(
        old: &Design,
        factors: &'a [Quantiles],
        is_free: Vec<bool>,
        needed: usize,
        random: Random,
    ) -> Self {
        let width = factors.len();
        let rows = is_free.len();
        let mut slots = Vec::new();
        let mut slots_of_rows = vec![0; rows * width];
        for (factor, quantiles) in factors.iter().enumerate() {
            let first = slots.len();
            for (bin, Bin { ranks, strata }) in quantiles.bins.iter().enumerate() {
                for rank in ranks.clone() {
                    slots_of_rows[quantiles.row(rank) * width + factor] = slots.len() as u32;
                }
                slots.push(Slot { lack: strata.cast_signed(), weight: 1, factor, bin });
            }
            for value in old.column(factor).skip(old.before(factor)) {
                slots[first + quantiles.bin(value)].lack -= 1;
            }
        }
        Self {
            factors,
            gains: slots.iter().map(|slot| u64::from(slot.lack > 0)).collect(),
            open: (0..slots.len()).filter(|&slot| slots[slot].lack > 0).collect(),
            slots,
            slots_of_rows,
            is_free,
            chosen: Vec::new(),
            filled: 0,
            spacing: Spacing::new(old, factors, [rows, needed]),
            takeable: (WORK as usize / (8 * needed * width)).clamp(1, MAX_TAKEABLE),
            work: 0,
            random,
        }
    }

    /// How many strata the chosen rows fill, and the least squared distance from a chosen row to
    /// any other run.
    fn merit(&mut self) -> (usize, f64) {
        (self.filled, self.spacing.as_mut().map_or(0.0, Spacing::least))
    }

    fn work(&self) -> usize {
        self.work + self.spacing.as_ref().map_or(0, |spacing| spacing.work)
    }

    fn slots_of(&self, row: usize) -> impl Iterator<Item = usize> {
        let width = self.factors.len();
        self.slots_of_rows[row * width..][..width].iter().map(|&slot| slot as usize)
    }

    fn step(&mut self) {
        let dropped = self.drop_one();
        self.take(Some(dropped));
        self.is_free[dropped] = self.chosen.last() != Some(&dropped);
        self.open.retain(|&slot| self.slots[slot].lack > 0);
        self.work += self.open.len();
        for &slot in &self.open {
            self.slots[slot].weight += 1;
            self.gains[slot] = self.slots[slot].weight;
        }
    }

    /// Removes one chosen row from the selection, and returns it. It picks the row that is missed
    /// least, judged by the total weight of the strata that would become empty. The newest row is
    /// spared unless it is the only one. The removed row is not yet marked as free, so that the
    /// search does not take it straight back.
    fn drop_one(&mut self) -> usize {
        let older = (self.chosen.len() - 1).max(1);
        let first = self.random.below(older as u32) as usize;
        let loss = |&at: &usize| {
            let row = self.chosen[at];
            let slots = self.slots_of(row).map(|slot| &self.slots[slot]);
            let loss: u64 = slots.filter(|slot| slot.lack >= 0).map(|slot| slot.weight).sum();
            let is_crowded = self.spacing.as_ref().is_some_and(|spacing| spacing.is_crowded(row));
            loss * if is_crowded { CROWDED } else { 8 }
        };
        let weighed = (first..older).chain(0..first).take(MAX_DROPPABLE);
        let row = self.chosen.swap_remove(weighed.min_by_key(loss).unwrap_or(0));
        self.work += 2 * older.min(MAX_DROPPABLE) * self.factors.len();
        self.count(row, -1);
        self.spacing.iter_mut().for_each(|spacing| spacing.remove(row));
        row
    }

    /// Adds to the selection the best free candidate run in a random stratum that still needs a
    /// run. If no such candidate is found, adds `fallback`, or failing that any free candidate.
    fn take(&mut self, fallback: Option<usize>) {
        let slot = self.some_open_slot();
        let row = slot.and_then(|slot| self.best_row(slot)).or(fallback).unwrap_or_else(|| {
            let first = self.random.below(self.is_free.len() as u32) as usize;
            (first..self.is_free.len()).chain(0..first).find(|&row| self.is_free[row]).unwrap_or(0)
        });
        self.is_free[row] = false;
        self.chosen.push(row);
        self.count(row, 1);
        self.spacing.iter_mut().for_each(|spacing| spacing.add(row));
    }

    /// Draws a random bin (interval of a factor) that still needs a run. While the initial
    /// selection is being built, `open` may still list bins that were filled since, and any such
    /// bin that is drawn is removed from it.
    fn some_open_slot(&mut self) -> Option<usize> {
        loop {
            let at = self.random.below(self.open.len() as u32) as usize;
            let slot = *self.open.get(at)?;
            if self.slots[slot].lack > 0 {
                return Some(slot);
            }
            self.open.swap_remove(at);
        }
    }

    fn best_row(&mut self, slot: usize) -> Option<usize> {
        let quantiles = &self.factors[self.slots[slot].factor];
        let ranks = quantiles.bins[self.slots[slot].bin].ranks.clone();
        let first = ranks.start + self.random.below(ranks.len() as u32) as usize;
        self.work += 2 * ranks.len().min(self.takeable) * self.factors.len();
        let mut best = None;
        let mut most = 0;
        for rank in (first..ranks.end).chain(ranks.start..first).take(self.takeable) {
            let row = quantiles.row(rank);
            let gain: u64 = self.slots_of(row).map(|slot| self.gains[slot]).sum();
            if 8 * gain > most && self.is_free[row] {
                let would_crowd =
                    self.spacing.as_mut().is_some_and(|spacing| spacing.would_crowd(row));
                let worth = gain * if would_crowd { CROWDED } else { 8 };
                if worth > most {
                    (best, most) = (Some(row), worth);
                }
            }
        }
        best
    }

    /// Updates the counts of runs in the strata that the candidate `row` falls in, after it was
    /// added to the selection (`change` is 1) or removed from it (`change` is -1).
    fn count(&mut self, row: usize, change: isize) {
        let width = self.factors.len();
        for index in self.slots_of_rows[row * width..][..width].iter().map(|&slot| slot as usize) {
            let slot = &mut self.slots[index];
            let [before, after] = [slot.lack, slot.lack - change].map(|lack| lack.max(0));
            slot.lack -= change;
            self.filled = self.filled.wrapping_add_signed(before - after);
            self.gains[index] = if after > 0 { slot.weight } else { 0 };
            if before == 0 && after > 0 && !self.open.contains(&index) {
                self.open.push(index);
            }
        }
    }
}
