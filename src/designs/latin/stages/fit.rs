//! Weighs the ways through a sweep, so that the runs of every stage are as likely anywhere.
//!
//! Weights by width alone leave a stage uneven, since some cells have more ways round them than
//! others. So the runs that each cell can expect are worked out, and the weights are moved towards
//! those that it should have, round after round.

use super::sweep::{NARROW, Step, Sweep};

/// The rounds are as many as this many steps pay for, within these bounds.
const STEPS: usize = 5_000_000;
const ROUNDS: [usize; 2] = [10, 200];

/// A misplaced share that no estimate would show.
const EVEN_ENOUGH: f64 = 1e-3;

/// How uneven the worst stage is, with the runs of those before it.
#[derive(Clone, Copy)]
struct Unevenness {
    /// The share of its probability that is in the wrong cells.
    misplaced: f64,
    /// The largest error in the probability of lying beyond some value.
    bias: f64,
}

impl Sweep {
    /// Gives the largest error that is left in the probability of lying beyond some value.
    /// There must be no old runs, which would decide where the new ones go.
    pub(super) fn even_out(&mut self) -> f64 {
        let (mut best, mut best_odds) = (Unevenness { misplaced: f64::MAX, bias: 0.0 }, Vec::new());
        for _ in 0..(STEPS / self.steps.len()).clamp(ROUNDS[0], ROUNDS[1]) {
            let odds = self.steps.iter().map(|step| step.odds).collect();
            let found = self.reweigh();
            // Where no weights make it even, it gets worse again.
            if found.misplaced >= best.misplaced {
                break;
            }
            (best, best_odds) = (found, odds);
            if best.misplaced < EVEN_ENOUGH {
                break;
            }
            self.normalize();
        }
        self.steps.iter_mut().zip(best_odds).for_each(|(step, odds)| step.odds = odds);
        best.bias
    }

    /// Moves each step's odds towards even stages, and says how they were before.
    fn reweigh(&mut self) -> Unevenness {
        let sizes = self.sizes.clone();
        let [mut misplaced, mut beyond] = [0; 2].map(|_| vec![0.0; sizes.len()]);
        let (mut factors, mut bias) = (vec![1.0; sizes.len()], 0.0_f64);
        self.walk_back(|width, expected, steps| {
            let (mut excess, mut earlier) = (0.0, 0);
            for (stage, &expected) in expected.iter().enumerate() {
                let wanted = width * (sizes[stage] - earlier) as f64;
                earlier = sizes[stage];
                excess += expected - wanted;
                misplaced[stage] += excess.abs() / (2 * sizes[stage]) as f64;
                beyond[stage] += excess / sizes[stage] as f64;
                bias = bias.max(beyond[stage].abs());
                let can_gain = expected > 0.0 && width >= NARROW;
                factors[stage] = if can_gain { damped(wanted / expected) } else { 1.0 };
            }
            for step in steps {
                step.odds *= step.stage.map_or(1.0, |stage| factors[usize::from(stage)]);
            }
        });
        Unevenness { misplaced: misplaced.into_iter().fold(0.0, f64::max), bias }
    }

    /// Shows `visit` each cell's width, the runs of each stage that it can expect, and its steps.
    fn walk_back(&mut self, mut visit: impl FnMut(f64, &[f64], &mut [Step])) {
        let (mut after, mut before) = (vec![1.0], Vec::new());
        let (mut rest, mut end) = (&mut self.steps[..], 1.0);
        let mut expected = vec![0.0; self.sizes.len()];
        for &(start, first) in self.cells.iter().rev() {
            let steps;
            (rest, steps) = rest.split_at_mut(first as usize);
            expected.fill(0.0);
            for &Step { from, to, stage, odds } in &*steps {
                // A state that leads nowhere has no chance.
                let chance = after.get(to as usize).unwrap_or(&0.0) * f64::from(odds);
                before.resize(before.len().max(from as usize + 1), 0.0);
                before[from as usize] += chance;
                if let Some(stage) = stage {
                    expected[usize::from(stage)] += chance;
                }
            }
            visit(end - start.share(), &expected, steps);
            end = start.share();
            after.clear();
            after.append(&mut before);
        }
    }

    /// Makes the odds of the steps to each state add up to 1 again.
    fn normalize(&mut self) {
        let (mut before, mut after) = (vec![1.0], Vec::new());
        let ends = self.cells.iter().skip(1).map(|&(_, first)| first as usize);
        for (&(_, first), end) in self.cells.iter().zip(ends.chain([self.steps.len()])) {
            let weight =
                |step: &Step| (before[step.from as usize] * f64::from(step.odds)).max(1e-200);
            for same in self.steps[first as usize..end].chunk_by_mut(|a, b| a.to == b.to) {
                let sum: f64 = same.iter().map(weight).sum();
                for step in same {
                    step.odds = (weight(step) / sum) as f32;
                }
                after.push(sum);
            }
            let all: f64 = after.iter().sum();
            before = after.drain(..).map(|sum| sum / all).collect();
        }
    }
}

/// The ratio to the power 3/16, since neighbouring cells move too. Roots are the same on any machine.
fn damped(ratio: f64) -> f32 {
    let eighth = ratio.clamp(0.01, 100.0).sqrt().sqrt().sqrt();
    (eighth * eighth.sqrt()) as f32
}
