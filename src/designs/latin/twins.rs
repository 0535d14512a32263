//! Swaps values among the new runs to get rid of identical runs, or *twins*. Only a design whose
//! factors are all discrete can have twins.

use std::collections::HashMap;

use super::Design;
use super::balance::Counts;
use super::space::levels::Levels;
use super::space::scale::Scale;
use super::stages::Stages;
use crate::common::random::Random;

/// The search that swaps values to separate identical runs gets `STEPS_PER_RUN` steps for each new
/// run, up to `MAX_STEPS` in all. It always gets a few more for each run on top of that.
const STEPS_PER_RUN: usize = 5000;
const MAX_STEPS: usize = 4_000_000;

/// If discrete factors have at least this many possible combinations of values for each run, two
/// runs with the same combination are an accident that can be avoided.
const RARE: u64 = 2;

/// Whether `factors` have so many combinations of values that no two of `runs` runs need share one:
/// at least `RARE` for each run. This is false if `factors` is empty.
pub(super) fn are_rare(old: &Design, factors: &[usize], runs: usize) -> bool {
    let count = |&factor: &usize| old.scale(factor).levels().map_or(u64::MAX, Levels::count);
    factors.iter().map(count).fold(1, u64::saturating_mul) >= RARE * runs as u64
}

/// Separates identical runs in a design whose factors are all discrete. Changes the new runs until
/// no combination of values occurs more often than its probability calls for, or the steps run out.
/// Every factor stays Latin, every run stays in the region, and the `fixed` factors do not change.
/// Returns whether any new run's combination occurred too often at the start.
pub(super) fn part(
    old: &Design,
    stages: &Stages,
    fixed: &[usize],
    new_values: &mut [f64],
    random: &mut Random,
) -> bool {
    let Some(levels) = old.scales().map(Scale::levels).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let free: Vec<usize> = (0..levels.len()).filter(|factor| !fixed.contains(factor)).collect();
    // Changing how often a level occurs in one stage could unbalance another stage, so the counts
    // may change only if there is a single stage.
    let may_recount = stages.sizes.len() == 1;
    let mut earlier = old.values.to_vec();
    let mut had_twins = false;
    for batch in stages.batches().into_iter().filter(|_| !free.is_empty()) {
        let batch = &mut new_values[batch.start * levels.len()..batch.end * levels.len()];
        let old = Design { past: old.past, ..old.with_values(&earlier) };
        had_twins |= part_batch(&old, &levels, &free, may_recount, batch, random);
        earlier.extend_from_slice(batch);
    }
    had_twins
}

fn part_batch(
    old: &Design,
    levels: &[&Levels],
    free: &[usize],
    may_recount: bool,
    new_values: &mut [f64],
    random: &mut Random,
) -> bool {
    let width = levels.len();
    let new_runs = new_values.len() / levels.len();
    let runs = old.runs() + new_runs;
    let all = [old.values, new_values].concat();
    let whole = Design { values: &all, ..*old };
    let mut counts: Vec<Option<Counts>> = (0..width)
        .map(|factor| {
            whole.counts(factor, runs).filter(|_| may_recount && whole.can_balance(factor, runs))
        })
        .collect();
    let mut census = Census::new(levels, &all);
    let run = |new: usize| old.runs() + new;
    let mut twins: Vec<usize> = (0..new_runs).filter(|&new| census.is_crowded(run(new))).collect();

    let had_twins = !twins.is_empty();
    let steps = MAX_STEPS.min(STEPS_PER_RUN * new_runs) + 20 * new_runs;
    for step in 0..steps {
        if twins.is_empty() {
            break;
        }
        let pick = random.below(twins.len() as u32) as usize;
        let a = twins[pick];
        let factor = free[random.below(free.len() as u32) as usize];
        if !census.is_crowded(run(a)) {
            twins.swap_remove(pick);
            continue;
        }
        // Run `a` swaps its value with run `b`. Or it moves to a rarer level, where the factor
        // stays balanced.
        let b = random.below(new_runs as u32) as usize;
        let old_level = levels[factor].level(new_values[a * width + factor]);
        let rarer = counts[factor].as_ref().and_then(|Counts(counts)| {
            let level = random.below(counts.len() as u32) as usize;
            (step % 2 == 0 && counts[level] < counts[old_level as usize]).then_some(level as u64)
        });
        let other = rarer.unwrap_or_else(|| levels[factor].level(new_values[b * width + factor]));
        let moves = [(a, [old_level, other]), (b, [other, old_level])];
        let moves = &moves[..if rarer.is_some() { 1 } else { 2 }];
        let stays_inside = |&(new, [_, to]): &(usize, [u64; 2])| {
            old.region.is_none_or(|region| {
                let mut run = new_values[new * width..][..width].to_vec();
                run[factor] = levels[factor].value(to);
                region.rules.admit(&mut run)
            })
        };
        if !moves.iter().all(stays_inside) {
            continue;
        }
        let change: isize =
            moves.iter().map(|&(new, way)| census.change(run(new), factor, way)).sum();

        // When nearly every combination is in use, the search must now and then accept a move that
        // makes more twins. It accepts none in the second half of its steps.
        if change <= 0 || step < steps / 2 && random.below(runs as u32) == 0 {
            for &(new, [_, to]) in moves {
                new_values[new * width + factor] = levels[factor].value(to);
            }
            match (&mut counts[factor], rarer) {
                (Some(Counts(counts)), Some(_)) => counts.swap(old_level as usize, other as usize),
                _ if census.is_crowded(run(b)) && old_level != other => twins.push(b),
                _ => {}
            }
        } else {
            for &(new, [from, to]) in moves {
                census.change(run(new), factor, [to, from]);
            }
        }
    }
    had_twins
}

/// Counts the runs that have each combination of discrete values, in order to find identical runs.
/// A combination's key is the sum of a hash of each of its values.
struct Census<'a> {
    levels: &'a [&'a Levels],
    keys: Vec<u64>,
    counts: HashMap<u64, usize>,
    /// For each run, the expected number of runs with the same combination of values, given that
    /// combination's probability. Up to that many may stay identical, since separating them would
    /// bias estimates.
    due: Vec<f64>,
}

fn hash(factor: usize, level: u64) -> u64 {
    Random::new(Random::new(factor as u64).bits() ^ level).bits()
}

impl<'a> Census<'a> {
    fn new(levels: &'a [&'a Levels], values: &[f64]) -> Self {
        let runs = values.chunks_exact(levels.len());
        let key_and_due = |run: &[f64]| {
            let of_run = run.iter().enumerate().map(|(at, &value)| (at, levels[at].level(value)));
            of_run.fold((0_u64, runs.len() as f64), |(key, due), (at, level)| {
                (key.wrapping_add(hash(at, level)), due * levels[at].probability(level))
            })
        };
        let (keys, due): (Vec<u64>, _) = runs.clone().map(key_and_due).unzip();
        let mut counts = HashMap::new();
        for &key in &keys {
            *counts.entry(key).or_default() += 1;
        }
        Self { levels, keys, counts, due }
    }

    fn is_crowded(&self, run: usize) -> bool {
        // Floating-point error may have put `due` slightly above the whole number that it should
        // be.
        let others = self.counts[&self.keys[run]] - 1;
        others > 0 && others as f64 >= self.due[run] * (1.0 - 1e-9)
    }

    /// Moves a run from one level of `factor` to another, and returns the change in the number of
    /// runs that repeat a combination of values more often than its probability calls for.
    fn change(&mut self, run: usize, factor: usize, [from, to]: [u64; 2]) -> isize {
        let was_crowded = self.is_crowded(run);
        let key = self.keys[run];
        match self.counts[&key] {
            1 => self.counts.remove(&key),
            count => self.counts.insert(key, count - 1),
        };
        self.keys[run] = key.wrapping_sub(hash(factor, from)).wrapping_add(hash(factor, to));
        self.due[run] *=
            self.levels[factor].probability(to) / self.levels[factor].probability(from);
        *self.counts.entry(self.keys[run]).or_default() += 1;
        isize::from(self.is_crowded(run)) - isize::from(was_crowded)
    }
}
