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

/// A factor's step in a lattice.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub length: usize,
    /// How many of the first stages are so small that the step would leave stripes in them.
    pub loose_stages: usize,
}

pub(super) struct StepSearch<'a> {
    pub nest: &'a Nest,
    /// For each factor, the step of its old runs, if they have one. A new step that equals it modulo
    /// their number makes a lattice that holds the old one.
    pub old_steps: &'a [Option<usize>],
    /// The work that the search may do, counted as the runs of all the lattices that it scores.
    pub work: f64,
    pub meter: &'a Meter<'a>,
}

/// The steps that one attempt has chosen so far.
struct Attempt<'a> {
    nest: &'a Nest,
    /// The most steps that a factor scores.
    tries: usize,
    random: Random,
    steps: Vec<Option<Step>>,
    /// For each step that was chosen, its inverse modulo the number of runs, and its loose stages.
    inverses: Vec<(usize, usize)>,
    variance: Variance,
}

impl StepSearch<'_> {
    /// Returns each factor's step. A factor gets none if every step would leave stripes with an
    /// earlier factor, even at the final size.
    pub(super) fn run(&self, random: &mut Random) -> Vec<Option<Step>> {
        let points = self.nest.points();
        let candidates = any_steps(points, random);
        let work_per_factor = self.work / self.old_steps.len() as f64;
        let affordable = (work_per_factor / points as f64) as usize;
        let tries = (candidates.len() / SAMPLED).min(affordable).max(MIN_TRIES);
        let attempt_work = tries * points + candidates.len() / SAMPLED * STRIPES_WORK;
        let attempts = (work_per_factor / attempt_work as f64).clamp(1.0, MAX_ATTEMPTS);

        let seeds: Vec<u64> = (0..attempts as usize).map(|_| random.bits()).collect();
        let attempt = |index: usize| {
            let is_wanted = index == 0 || !self.meter.is_stopped();
            let attempt = is_wanted.then(|| self.attempt(&candidates, tries, seeds[index]))?;
            Some((attempt.loose_values(), attempt.variance.total(), attempt.steps))
        };
        let items = attempt_work.saturating_mul(self.old_steps.len()) / 16;
        let results = parallel::map(seeds.len(), items, attempt).into_iter().flatten();
        let best = results.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (.., steps) = best.expect("the first attempt is always made");
        steps
    }

    fn attempt(&self, any_steps: &[usize], tries: usize, seed: u64) -> Attempt<'_> {
        let Nest { old, sizes } = self.nest;
        let mut attempt = Attempt {
            nest: self.nest,
            tries,
            random: Random::new(seed),
            steps: vec![None; self.old_steps.len()],
            inverses: Vec::new(),
            variance: Variance::new(sizes, self.old_steps.len()),
        };
        // The factors that continue an old step have few to choose from, so they go first.
        for (factor, old_step) in self.old_steps.iter().enumerate() {
            if let Some(old_step) = *old_step {
                attempt.choose(factor, self.continuing_steps(old_step), 0, None);
            }
        }
        // Any other step makes the new runs copies of a lattice of the old size, but not of the old
        // lattice. So it must be even at that size too.
        let old_size = Some(*old).filter(|&old| old > 0);
        let mut loose_stages = 0;
        for factor in 0..self.old_steps.len() {
            // Each factor only rules out more steps, so a stage that is full stays full.
            while attempt.steps[factor].is_none() && loose_stages < sizes.len() {
                if !attempt.choose(factor, any_steps.to_vec(), loose_stages, old_size) {
                    loose_stages += 1;
                }
            }
        }
        attempt
    }

    fn continuing_steps(&self, old_step: usize) -> Vec<usize> {
        let points = self.nest.points();
        let steps = (old_step..points).step_by(self.nest.old);
        steps.filter(|&step| gcd(step, points) == 1).take(MAX_CANDIDATES).collect()
    }
}

impl Attempt<'_> {
    /// Gives `factor` the best of a random sample of the `candidates`, and says whether any would
    /// do. A step must be even in all but the first `loose_stages` stages, and at `other_size`.
    fn choose(
        &mut self,
        factor: usize,
        mut candidates: Vec<usize>,
        loose_stages: usize,
        other_size: Option<usize>,
    ) -> bool {
        let points = self.nest.points();
        let is_even = |length: usize| {
            self.inverses.iter().all(|&(inverse, other_loose_stages)| {
                let sizes = &self.nest.sizes[loose_stages.max(other_loose_stages)..];
                let is_even_at =
                    |&size: &usize| stripes::is_even(size, times(length, inverse, size));
                sizes.iter().chain(&other_size).all(is_even_at)
            })
        };
        self.random.shuffle(&mut candidates);
        // The first factor's step only decides how the points are numbered.
        let tries = if self.inverses.is_empty() { 1 } else { self.tries };
        // When a design doubles, there are only two candidates. The random term makes some attempts
        // compare them and others take the first, or all attempts would be the same.
        let sampled = candidates.len() / SAMPLED + 1 + self.random.below(2) as usize;
        let mut tried = Vec::new();
        for (seen, length) in candidates.into_iter().enumerate() {
            if tried.len() == tries || (seen >= sampled && !tried.is_empty()) {
                break;
            }
            tried.extend(is_even(length).then_some(length));
        }
        let gain = |at: usize| self.variance.gain(factor, tried[at]);
        let gains = parallel::map(tried.len(), points / 16, gain);
        let Some((_, length)) = iter::zip(gains, tried).min_by(|a, b| a.0.total_cmp(&b.0)) else {
            return false;
        };
        self.variance.add(factor, length);
        self.inverses.push((inverse(length, points), loose_stages));
        self.steps[factor] = Some(Step { length, loose_stages });
        true
    }

    /// How many of the design's values are left out of the lattice.
    fn loose_values(&self) -> usize {
        let of_factor = |step: &Option<Step>| match step {
            Some(step) => self.nest.sizes[..step.loose_stages].last().copied().unwrap_or(0),
            None => self.nest.points(),
        };
        self.steps.iter().map(of_factor).sum()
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
