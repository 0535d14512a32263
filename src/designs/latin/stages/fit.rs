//! Adjusts the probabilities with which a design that is Latin at several sizes is drawn, so that
//! the runs of every stage are equally likely everywhere in a factor's range.
//!
//! The strata borders of all the sizes cut the range into intervals called *cells*. Weighting each
//! cell by its width alone leaves a stage uneven, because some cells appear in more designs than
//! others. So each round computes the expected number of runs of each stage in each cell, and
//! scales the cell's weights towards the number that it should have.
//!
//! This is a damped form of iterative proportional fitting, from Deming and Stephan (1940), "On a
//! least squares adjustment of a sampled frequency table when the expected marginal totals are
//! known". That method multiplies weights, again and again, by the ratio of a wanted total to the
//! current total.

use super::sweep::{NARROW, Step, Sweep};

/// Limits the work of reweighting a staged design's random choices to make its runs uniform. The
/// number of rounds is `STEPS` divided by the number of transitions to reweight, kept within
/// `ROUNDS`.
const STEPS: usize = 5_000_000;
const ROUNDS: [usize; 2] = [10, 200];

/// The tolerance for making the runs of each stage of a design uniform over a factor's range.
/// Reweighting stops once their distribution is within this total variation distance of uniform. No
/// estimate would show so small an error.
const EVEN_ENOUGH: f64 = 1e-3;

/// How far the distribution of a staged design's runs over a factor's range is from uniform, at the
/// worst stage. Each stage is measured together with the stages before it.
#[derive(Clone, Copy)]
struct Unevenness {
    /// The total variation distance between the distribution of the runs and a uniform one: the
    /// fraction of the probability that would have to move.
    misplaced: f64,
    /// The largest error, compared with a uniform distribution, in the probability that a run lies
    /// above any given value.
    bias: f64,
}

impl Sweep {
    /// Reweights the random choices that draw a staged design, so that each stage's runs are as
    /// near to uniform over the factor's range as they can be made. Returns the largest error that
    /// remains in the probability that a run lies beyond any given value. The design must have no
    /// existing runs, because they would decide where the new runs go.
    pub(super) fn even_out(&mut self) -> f64 {
        let mut best = Unevenness { misplaced: f64::MAX, bias: 0.0 };
        let mut best_odds = Vec::new();
        for _ in 0..(STEPS / self.steps.len()).clamp(ROUNDS[0], ROUNDS[1]) {
            let odds = self.steps.iter().map(|step| step.odds).collect();
            let found = self.reweigh();
            // If no weights can make the stages even, further rounds start to make them worse.
            if found.misplaced >= best.misplaced {
                break;
            }
            best = found;
            best_odds = odds;
            if best.misplaced < EVEN_ENOUGH {
                break;
            }
            self.normalize();
        }
        self.steps.iter_mut().zip(best_odds).for_each(|(step, odds)| step.odds = odds);
        best.bias
    }

    /// Does one round of iterative proportional fitting: scales the weight of each transition to
    /// bring every stage's runs nearer to uniform over the factor's range. Returns how far from
    /// uniform they were before this change.
    fn reweigh(&mut self) -> Unevenness {
        let sizes = self.sizes.clone();
        let mut misplaced = vec![0.0; sizes.len()];
        let mut beyond = vec![0.0_f64; sizes.len()];
        let mut factors = vec![1.0; sizes.len()];
        let mut bias = 0.0_f64;
        self.walk_back(|width, expected, steps| {
            let mut excess = 0.0;
            let mut earlier = 0;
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

    /// Calls `visit` for each cell (an interval between neighbouring strata borders), from the last
    /// to the first. It passes the cell's width, the expected number of runs of each stage in the
    /// cell, and the dynamic program's transitions across the cell.
    fn walk_back(&mut self, mut visit: impl FnMut(f64, &[f64], &mut [Step])) {
        let mut after = vec![1.0];
        let mut before = Vec::new();
        let mut rest = &mut self.steps[..];
        let mut end = 1.0;
        let mut expected = vec![0.0; self.sizes.len()];
        for &(start, first) in self.cells.iter().rev() {
            let steps;
            (rest, steps) = rest.split_at_mut(first as usize);
            expected.fill(0.0);
            for &Step { from, to, stage, odds } in &*steps {
                // A state from which no step continues has probability 0.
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

    /// Turns the weights of the dynamic program's transitions back into probabilities, so that
    /// those which lead to the same state add up to 1.
    fn normalize(&mut self) {
        let mut before = vec![1.0];
        let mut after = Vec::new();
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

/// Damps a correction of iterative proportional fitting, by clamping `ratio` to 0.01..100 and
/// raising it to the power 3/16. The full correction would overshoot, because the weights of
/// neighbouring intervals change too. The power is built from square roots, which give the same
/// result on every machine.
fn damped(ratio: f64) -> f32 {
    let eighth = ratio.clamp(0.01, 100.0).sqrt().sqrt().sqrt();
    (eighth * eighth.sqrt()) as f32
}
