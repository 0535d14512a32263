//! Parts identical runs, which only a design of nothing but discrete factors can have.

use std::collections::HashMap;

use super::Design;
use super::balance::Counts;
use super::space::levels::Levels;
use super::space::scale::Scale;
use super::stages::Stages;
use crate::common::random::Random;

/// The steps for each new run, while there are few, and the most that any number of them adds.
const STEPS_PER_RUN: usize = 5000;
const MAX_STEPS: usize = 4_000_000;

/// With this many combinations of values for each run, a repeat is an accident.
const RARE: u64 = 2;

/// Whether some `factors`, of which there are any, have far more combinations than there are `runs`.
pub(super) fn are_rare(old: &Design, factors: &[usize], runs: usize) -> bool {
    let count = |&factor: &usize| old.scale(factor).levels().map_or(u64::MAX, Levels::count);
    factors.iter().map(count).fold(1, u64::saturating_mul) >= RARE * runs as u64
}

/// Changes new runs, in ways that keep every factor Latin, until no run is there more often than its
/// probability calls for. It leaves the `fixed` factors alone, and says whether any run was.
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
    // Other counts in one stage could spoil the balance of another.
    let may_recount = stages.sizes.len() == 1;
    let (mut earlier, mut had_twins) = (old.values.to_vec(), false);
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
    let (width, new_runs) = (levels.len(), new_values.len() / levels.len());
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
        let (a, factor) = (twins[pick], free[random.below(free.len() as u32) as usize]);
        if !census.is_crowded(run(a)) {
            twins.swap_remove(pick);
            continue;
        }
        // A run swaps a value with another or, where that keeps the balance, takes a rarer one.
        let (b, own) = (
            random.below(new_runs as u32) as usize,
            levels[factor].level(new_values[a * width + factor]),
        );
        let rarer = counts[factor].as_ref().and_then(|Counts(counts)| {
            let level = random.below(counts.len() as u32) as usize;
            (step % 2 == 0 && counts[level] < counts[own as usize]).then_some(level as u64)
        });
        let other = rarer.unwrap_or_else(|| levels[factor].level(new_values[b * width + factor]));
        let moves = [(a, [own, other]), (b, [other, own])];
        let moves = &moves[..if rarer.is_some() { 1 } else { 2 }];
        let change: isize =
            moves.iter().map(|&(new, way)| census.change(run(new), factor, way)).sum();

        // A nearly full space needs a step uphill now and then, but not near the end.
        if change <= 0 || step < steps / 2 && random.below(runs as u32) == 0 {
            for &(new, [_, to]) in moves {
                new_values[new * width + factor] = levels[factor].value(to);
            }
            match (&mut counts[factor], rarer) {
                (Some(Counts(counts)), Some(_)) => counts.swap(own as usize, other as usize),
                _ if census.is_crowded(run(b)) && own != other => twins.push(b),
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

/// How many runs there are of each kind. A run's key is a sum of a hash for each of its levels.
struct Census<'a> {
    levels: &'a [&'a Levels],
    keys: Vec<u64>,
    counts: HashMap<u64, usize>,
    /// How many runs of its kind each run's probability calls for. To part those would bias estimates.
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
        // A whole number that is due may have come out a hair above itself.
        let others = self.counts[&self.keys[run]] - 1;
        others > 0 && others as f64 >= self.due[run] * (1.0 - 1e-9)
    }

    /// Moves a run between two levels, and says how that changes the number of runs too many.
    fn change(&mut self, run: usize, factor: usize, [from, to]: [u64; 2]) -> isize {
        let (was_crowded, key) = (self.is_crowded(run), self.keys[run]);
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
