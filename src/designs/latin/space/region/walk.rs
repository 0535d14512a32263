//! Finds a region that is too small for random points to hit, and walks about in it.
//!
//! The search is the subset simulation of Au and Beck (2001), "Estimation of small failure
//! probabilities in high dimensions by subset simulation". It keeps a crowd of points, the
//! *walkers*, spread evenly over all that has a violation up to some *level*. It then lowers the
//! level so that a quarter of them stay, copies those, and lets them walk apart. At level 0 they
//! fill the region.
//!
//! A step is the slice sampling of Neal (2003), "Slice sampling": try a random place on a line
//! through the walker, and if that is outside, shrink the line towards the walker and try again.

use super::probe::Probe;
use crate::common::parallel;
use crate::common::random::Random;

/// Lowering the level keeps one walker in this many.
const THINNING: usize = 4;

/// The sweeps that walkers make at each level on the way, and at level 0. A *sweep* is a step along
/// each coordinate, and some steps across them.
const SWEEPS: usize = 2;
const LAST_SWEEPS: usize = 16;

/// A region counts as empty once the level has fallen by less than `LEAST_GAIN` of itself for
/// `MAX_STALLS` times in a row, or has been lowered `MAX_LEVELS` times.
const LEAST_GAIN: f64 = 1e-3;
const MAX_STALLS: usize = 6;
const MAX_LEVELS: usize = 400;

/// If the level falls below this and the walkers are still outside, the region is a point or a
/// surface, with no room for runs.
const LEAST_LEVEL: f64 = 1e-11;

/// The most places that one step tries before the walker stays where it is.
const MAX_TRIES: usize = 64;

/// How many walkers make one job for a thread, and about how much work one of their steps is.
const WALKERS_PER_JOB: usize = 64;
const STEP_WORK: usize = 100;

/// A point of the unit cube, and its violation.
#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub point: Vec<f64>,
    pub violation: f64,
}

/// Leads `walkers` into the region. They must be spread evenly over all that has a violation up to
/// the largest of theirs. If no region is found, the error is the point that came nearest.
pub(super) fn descend(
    probe: &Probe,
    mut walkers: Vec<Walker>,
    random: &mut Random,
) -> Result<Vec<Walker>, Vec<f64>> {
    let count = walkers.len();
    let mut stalls = 0;
    walkers.sort_by(|a, b| a.violation.total_cmp(&b.violation));
    for _ in 0..MAX_LEVELS {
        let worst = walkers[count - 1].violation;
        let level = next_level(&walkers);
        stalls = if level < worst * (1.0 - LEAST_GAIN) { 0 } else { stalls + 1 };
        if level > 0.0 && (stalls == MAX_STALLS || level < LEAST_LEVEL) {
            break;
        }

        // The whole crowd gives the directions, since those who stay may be very few.
        let mut staying =
            walkers[..walkers.partition_point(|each| each.violation <= level)].to_vec();
        random.shuffle(&mut staying);
        let copies: Vec<Walker> = staying.into_iter().cycle().take(count).collect();
        let walk = Walk { probe, level, crowd: &walkers };
        if level <= 0.0 {
            return Ok(walk.all(&copies, LAST_SWEEPS, random));
        }
        walkers = walk.all(&copies, SWEEPS, random);
        walkers.sort_by(|a, b| a.violation.total_cmp(&b.violation));
    }
    Err(walkers.swap_remove(0).point)
}

/// The level that keeps a quarter of the `sorted` walkers. Where many have the same violation, as
/// with discrete factors, it is the highest level that leaves some of them out, if there is one.
fn next_level(sorted: &[Walker]) -> f64 {
    let worst = sorted[sorted.len() - 1].violation;
    let better = sorted.partition_point(|walker| walker.violation < worst);
    sorted[better.saturating_sub(1).min(sorted.len() / THINNING)].violation
}

/// A random walk that visits all points with a violation up to `level` equally often.
#[derive(Clone, Copy)]
pub(super) struct Walk<'a> {
    pub probe: &'a Probe,
    pub level: f64,
    /// A step across the coordinates is parallel to the line between two of these walkers. So steps
    /// run along a thin region, however it is tilted, as in ter Braak (2006), "A Markov chain Monte
    /// Carlo version of the genetic algorithm Differential Evolution".
    pub crowd: &'a [Walker],
}

impl Walk<'_> {
    /// Where each of `walkers` is after this many sweeps.
    pub(super) fn all(self, walkers: &[Walker], sweeps: usize, random: &mut Random) -> Vec<Walker> {
        let jobs = walkers.chunks(WALKERS_PER_JOB).map(|part| (part, Random::new(random.bits())));
        let work = WALKERS_PER_JOB * sweeps * self.probe.width() * STEP_WORK;
        let walked = parallel::each(jobs, work, |(part, mut random)| {
            let mut part = part.to_vec();
            let mut run = self.probe.blank_run();
            for walker in &mut part {
                (0..sweeps).for_each(|_| self.sweep(walker, &mut run, &mut random));
            }
            part
        });
        walked.into_iter().flatten().collect()
    }

    fn sweep(self, walker: &mut Walker, run: &mut [f64], random: &mut Random) {
        let width = self.probe.width();
        walker.violation = self.probe.violation(&walker.point, run);
        for coordinate in 0..width {
            self.step_along(coordinate, walker, run, random);
        }
        let mut trial = walker.point.clone();
        for _ in 0..width.div_ceil(3) {
            self.step_across(walker, &mut trial, run, random);
        }
    }

    /// Moves `walker` in one coordinate. `run` holds its values, before and after.
    fn step_along(
        self,
        coordinate: usize,
        walker: &mut Walker,
        run: &mut [f64],
        random: &mut Random,
    ) {
        let share = &mut walker.point[coordinate];
        let violation_at = |place| {
            self.probe.set(run, coordinate, place);
            self.probe.rules.violation_up_to(run, self.level)
        };
        match self.slice([0.0, 1.0], *share, random, violation_at) {
            Some(found) => (*share, walker.violation) = found,
            None => self.probe.set(run, coordinate, *share),
        }
    }

    /// Moves `walker` parallel to the line between two of the crowd. `trial` and `run` are scratch
    /// space.
    fn step_across(
        self,
        walker: &mut Walker,
        trial: &mut [f64],
        run: &mut [f64],
        random: &mut Random,
    ) {
        let [from, to] =
            [(); 2].map(|()| &self.crowd[random.below(self.crowd.len() as u32) as usize]);
        let violation_at = |length: f64| {
            for (at, share) in trial.iter_mut().enumerate() {
                *share = walker.point[at] + length * (to.point[at] - from.point[at]);
            }
            let is_in_cube = trial.iter().all(|share| (0.0..1.0).contains(share));
            if is_in_cube { self.probe.violation(trial, run) } else { f64::INFINITY }
        };
        // The walker must be equally likely anywhere on the stretch, or the walk would be biased.
        let back = random.share();
        if let Some((_, violation)) =
            self.slice([-2.0 * back, 2.0 - 2.0 * back], 0.0, random, violation_at)
        {
            walker.point.copy_from_slice(trial);
            walker.violation = violation;
        }
    }

    /// Finds a place between `ends` whose violation is at most the level, and returns both. Each
    /// place that fails cuts off the part of the stretch that lies beyond it, as seen from `start`.
    fn slice(
        self,
        mut ends: [f64; 2],
        start: f64,
        random: &mut Random,
        mut violation_at: impl FnMut(f64) -> f64,
    ) -> Option<(f64, f64)> {
        (0..MAX_TRIES).find_map(|_| {
            let place = ends[0] + random.share() * (ends[1] - ends[0]);
            let violation = violation_at(place);
            ends[usize::from(place > start)] = place;
            (violation <= self.level).then_some((place, violation))
        })
    }
}
