//! A starting design for many runs: a rank-1 lattice, in which run *i* has rank *i* · *g* mod *n*.
//! Each factor has its own step *g* and a random shift.
//!
//! The steps are chosen as in Sloan and Reztsov (2002), "Component-by-component construction of
//! good lattice rules": each factor in turn takes the step that does best with the steps already
//! chosen. Here the candidates are a random sample of the steps, and the measure is the discrepancy
//! averaged over all shifts. That average costs only O(*n*), because every run of a lattice has the
//! same gaps to the other runs.

use std::iter;
use std::ops::Range;

use super::points::Points;
use crate::common::parallel;
use crate::common::random::Random;
use crate::designs::latin::whole::gcd;

/// The most candidates that are tried for one factor's step (its entry in the generating vector)
/// when a rank-1 lattice design is built.
const MAX_TRIES: f64 = 500.0;

/// Whether there are enough new runs to start the optimisation from a rank-1 lattice. With fewer
/// runs, there are too few good generators to give each factor a different one.
pub(super) fn suits(points: &Points) -> bool {
    points.new.len() >= 4 * points.axes.len().pow(2)
}

/// Arranges the new runs of each stage (batch of runs) as a rank-1 lattice, spending about `work`
/// operations on choosing its generators.
pub(super) fn arrange(points: &mut Points, work: f64, random: &mut Random) {
    let each_try = (8 * points.new.len() * points.axes.len()) as f64;
    for batch in points.batches().into_iter().filter(|batch| batch.len() > 1) {
        arrange_batch(points, batch, (work / each_try).clamp(4.0, MAX_TRIES) as usize, random);
    }
}

fn arrange_batch(points: &mut Points, new: Range<usize>, tries: usize, random: &mut Random) {
    let runs = new.len();
    let mut products = vec![1.0; runs];
    // Users carry out runs in the order of their rows, so that order must not follow any factor.
    let mut members: Vec<usize> = (0..runs).collect();
    random.shuffle(&mut members);
    let mut lattice = Vec::new();
    for _ in &points.axes {
        let steps = iter::repeat_with(|| 1 + random.below(runs as u32 - 1) as usize);
        let scored = steps.filter(|&step| gcd(step, runs) == 1).take(tries).map(|step| {
            let terms = products.iter().zip(parts(step, runs));
            (terms.map(|(product, part)| product * part).sum::<f64>(), step)
        });
        let step = scored.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(1, |(_, step)| step);
        products.iter_mut().zip(parts(step, runs)).for_each(|(product, part)| *product *= part);
        lattice.push((step as u64, u64::from(random.below(runs as u32))));
    }
    parallel::each(points.axes.iter_mut().zip(lattice), 4 * runs, |(axis, (step, shift))| {
        let rank = |run: usize| (members[run - new.start] as u64 * step + shift) % runs as u64;
        axis.arrange(new.clone(), |run| rank(run) as f64);
    });
}

/// What one factor of a lattice contributes to the discrepancy, if its rank rises by `step` from
/// run to run. Yields a number for each run, which depends on that run's distance from run 0 in
/// this factor. The numbers are scaled to a mean of about 1.
fn parts(step: usize, runs: usize) -> impl Iterator<Item = f64> {
    let next = move |rank: &usize| Some(rank + step - if rank + step < runs { 0 } else { runs });
    let width = 1.0 / runs as f64;
    iter::successors(Some(0), next).map(move |rank| {
        let gap = f64::from(rank as u32) * width;
        (1.25 - gap * (1.0 - gap)) * (12.0 / 13.0)
    })
}
