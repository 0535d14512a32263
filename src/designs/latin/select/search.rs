//! A local search that walks from one choice of rows to the next. Each step drops the chosen row
//! whose loss costs least, and takes the best row of a random empty stratum. A stratum gains weight
//! with each step that it stays empty, which leads the walk out of dead ends.

use super::quantiles::{Bin, Quantiles};
use super::spacing::Spacing;
use crate::common::random::Random;
use crate::designs::latin::{Design, Sampler};

/// The limits at effort 1: how many values the walk may look at, and how many steps it may take for
/// each row that is needed.
const WORK: f64 = 4e8;
const MAX_STEPS: f64 = 2000.0;

/// The most rows that one step compares: chosen rows to drop, and rows of a bin to take.
const MAX_DROPPABLE: usize = 256;
const MAX_TAKEABLE: usize = 4096;

/// A row that is too close to another run counts for only this many eighths of its worth.
const CROWDED: u64 = 7;

/// Chooses `needed` of the free rows, and returns their indices in rising order.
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

/// The walk's record of one bin of one factor.
struct Slot {
    /// The bin's number of strata minus its number of runs. It is negative if runs clash in the
    /// bin.
    lack: isize,
    weight: u64,
    factor: usize,
    bin: usize,
}

struct Walk<'a> {
    factors: &'a [Quantiles],
    slots: Vec<Slot>,
    /// For each slot, what a row would gain by filling it: the slot's weight if the slot lacks a
    /// run, and 0 otherwise.
    gains: Vec<u64>,
    /// The slots that lack a run.
    open: Vec<usize>,
    /// The slot of each row in each factor, row after row.
    slots_of_rows: Vec<u32>,
    is_free: Vec<bool>,
    /// The chosen rows. The row that was taken most recently is last.
    chosen: Vec<usize>,
    filled: usize,
    spacing: Option<Spacing>,
    /// The most rows of a bin that are compared. The limit keeps the first full choice of rows
    /// within the budget.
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

    /// Drops and returns the chosen row whose loss costs least, sparing the newest row unless it is
    /// the only one. The dropped row is not yet marked as free, so that the walk does not turn
    /// back.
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

    /// Takes the best free row of a random open slot. If no such row is found, takes `fallback`, or
    /// failing that any free row.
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

    /// A random slot that lacks a run. While the first choice of rows is being made, `open` may
    /// still list slots that were filled since, and any such slot that is drawn is removed.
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

    /// Counts a row into its slots if `change` is 1, and out of its slots if `change` is -1.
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
