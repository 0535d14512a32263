//! Chooses a lattice's step for each factor.
//!
//! The method is from Sloan and Reztsov (2002), "Component-by-component construction of good lattice
//! rules": each factor in turn takes the step that does best with the steps already chosen. Here a
//! factor tries only a random sample of the steps, and the best of several such attempts is kept.
//! That finds better lattices than one greedy attempt, and it gives each seed a lattice of its own,
//! so that no function is unlucky for every seed.

use std::iter;

use super::stripes;
use super::variance::Variance;
use crate::common::parallel;
use crate::common::random::Random;
use crate::designs::latin::fold::Nest;
use crate::designs::latin::optimize::budget::Meter;
use crate::designs::latin::whole::{gcd, inverse, times};

/// The work of testing one step for stripes against the chosen steps, in the unit of
/// [`StepSearch::work`].
const STRIPES_WORK: usize = 8000;

/// The most attempts. More would only make a small design slow.
const MAX_ATTEMPTS: f64 = 32.0;

/// The most steps that a factor may choose from. A large lattice gets a random sample of its steps.
const MAX_CANDIDATES: usize = 4096;

/// In one attempt, a factor looks at one in this many of the steps that it may have. It looks
/// further only if all of those leave stripes.
const SAMPLED: usize = 3;

/// The fewest steps that a factor may score, however little work is allowed.
const MIN_TRIES: usize = 4;

/// Which steps a factor may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Any,
    /// The old runs have this step. The new step must equal it modulo their number, so that the new
    /// lattice holds the old one.
    Continuing(usize),
    /// The factor is not to be part of the lattice.
    Nothing,
}

pub(super) struct StepSearch<'a> {
    pub nest: &'a Nest,
    /// An entry for each factor.
    pub choices: &'a [Choice],
    /// The work that the search may do, counted as the runs of all the lattices that it scores.
    pub work: f64,
    pub meter: &'a Meter<'a>,
}

struct Attempt {
    steps: Vec<Option<usize>>,
    variance: f64,
}

impl StepSearch<'_> {
    /// Returns each factor's step. A factor gets none if every step that it may have would leave
    /// stripes with an earlier factor.
    pub(super) fn run(&self, random: &mut Random) -> Vec<Option<usize>> {
        let points = self.nest.points();
        let candidates = any_steps(points, random);
        let work_per_factor = self.work / self.choices.len() as f64;
        let affordable = (work_per_factor / points as f64) as usize;
        let tries = (candidates.len() / SAMPLED).min(affordable).max(MIN_TRIES);
        let attempt_work = tries * points + candidates.len() / SAMPLED * STRIPES_WORK;
        let attempts = (work_per_factor / attempt_work as f64).clamp(1.0, MAX_ATTEMPTS);

        let seeds: Vec<u64> = (0..attempts as usize).map(|_| random.bits()).collect();
        let attempt = |index: usize| {
            let is_wanted = index == 0 || !self.meter.is_stopped();
            is_wanted.then(|| self.attempt(&candidates, tries, &mut Random::new(seeds[index])))
        };
        let items = attempt_work.saturating_mul(self.choices.len()) / 16;
        let left_out = |each: &Attempt| each.steps.iter().filter(|step| step.is_none()).count();
        let best = parallel::map(seeds.len(), items, attempt)
            .into_iter()
            .flatten()
            .min_by(|a, b| left_out(a).cmp(&left_out(b)).then(a.variance.total_cmp(&b.variance)));
        best.expect("the first attempt is always made").steps
    }

    fn attempt(&self, any_steps: &[usize], tries: usize, random: &mut Random) -> Attempt {
        let points = self.nest.points();
        let mut variance = Variance::new(&self.nest.sizes, self.choices.len());
        let mut steps = vec![None; self.choices.len()];
        let mut inverses = Vec::new();
        // The factors that have few steps to choose from go first.
        let mut factors: Vec<usize> = (0..self.choices.len()).collect();
        factors.sort_by_key(|&factor| self.choices[factor] == Choice::Any);
        for factor in factors {
            let mut candidates = match self.choices[factor] {
                Choice::Nothing => continue,
                Choice::Any => any_steps.to_vec(),
                Choice::Continuing(old_step) => self.continuing_steps(old_step),
            };
            random.shuffle(&mut candidates);
            // The first factor's step only decides how the points are numbered.
            let tries = if inverses.is_empty() { 1 } else { tries };
            // Doubling leaves only two candidates, so half of the attempts look at one more.
            let sampled = candidates.len() / SAMPLED + random.below(2) as usize;
            let mut tried = Vec::new();
            for (seen, step) in candidates.into_iter().enumerate() {
                if tried.len() == tries || (seen >= sampled && !tried.is_empty()) {
                    break;
                }
                tried.extend(self.is_even_with(step, &inverses).then_some(step));
            }
            let gain = |at: usize| variance.gain(factor, tried[at]);
            let gains = parallel::map(tried.len(), points / 16, gain);
            match iter::zip(gains, tried).min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, step)) => {
                    variance.add(factor, step);
                    inverses.push(inverse(step, points));
                    steps[factor] = Some(step);
                }
                // The later factors have the same candidates, so none would suit them either.
                None if self.choices[factor] == Choice::Any => break,
                None => {}
            }
        }
        Attempt { steps, variance: variance.total() }
    }

    /// Whether `step` leaves no stripes, at any size, with the steps that have these `inverses`.
    fn is_even_with(&self, step: usize, inverses: &[usize]) -> bool {
        let is_even_at = |size: usize, inverse| stripes::is_even(size, times(step, inverse, size));
        inverses
            .iter()
            .all(|&inverse| self.nest.sizes.iter().all(|&size| is_even_at(size, inverse)))
    }

    fn continuing_steps(&self, old_step: usize) -> Vec<usize> {
        let points = self.nest.points();
        let steps = (old_step..points).step_by(self.nest.old);
        steps.filter(|&step| gcd(step, points) == 1).take(MAX_CANDIDATES).collect()
    }
}

/// The steps that visit every one of `points` points, which makes a factor Latin. A step of over
/// half the circle is as good as the same step backwards, so those are left out.
fn any_steps(points: usize, random: &mut Random) -> Vec<usize> {
    let half = points / 2;
    let visits_all = |&step: &usize| gcd(step, points) == 1;
    if half <= 4 * MAX_CANDIDATES {
        let mut steps: Vec<usize> = (1..=half).filter(visits_all).collect();
        random.shuffle(&mut steps);
        steps.truncate(MAX_CANDIDATES);
        return steps;
    }
    let drawn = iter::repeat_with(|| 1 + random.below(half as u32) as usize);
    drawn.filter(visits_all).take(MAX_CANDIDATES).collect()
}
