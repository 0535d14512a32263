//! Arranges the values that were dealt for a design's new runs, so that every run is in the region.
//!
//! The values are Latin as they are dealt, but paired at random. Three steps bring the runs inside,
//! and each is needed only for the runs that the one before it leaves outside:
//!
//! 1. The values are paired as they are ranked in points drawn from the region.
//! 2. Runs swap values, and values move within their strata. See [`batch`].
//! 3. A run gives up as few of its strata as it can, and takes those values from a point of the
//!    region.
//!
//! Only the last step makes a design less Latin.

mod batch;
mod rooms;

use super::design::Past;
use super::space::region::pool::Pool;
use super::stages::Stages;
use super::{Design, Precision};
use crate::common::random::Random;
use batch::Batch;

/// How many points of the region are drawn for the runs that must give up strata, besides one for
/// each such run.
const SPARE_POINTS: usize = 4096;

/// Limits the work of giving up strata: the most points that all those runs try together.
const MAX_TRIED_POINTS: usize = 1 << 17;

/// Pairs each stage's values as they are ranked in points of the region, and brings the runs
/// inside.
pub(super) fn arrange(
    old: &Design,
    pool: &Pool,
    stages: &Stages,
    new_values: &mut [f64],
    random: &mut Random,
) {
    let width = old.factors.len();
    let guides = pool.draw(new_values.len() / width, random);
    for runs in stages.batches() {
        let cells = runs.start * width..runs.end * width;
        for factor in old.varying() {
            let column =
                |all: &[f64]| all[cells.clone()].chunks(width).map(|run| run[factor]).collect();
            let [mut values, shares]: [Vec<f64>; 2] = [column(new_values), column(&guides.shares)];
            let mut takers: Vec<usize> = (0..runs.len()).collect();
            takers.sort_by(|&a, &b| shares[a].total_cmp(&shares[b]));
            values.sort_by(f64::total_cmp);
            for (run, value) in takers.into_iter().zip(values) {
                new_values[cells.start + run * width + factor] = value;
            }
        }
    }
    bring_inside(old, pool, stages, new_values, random);
}

/// Moves every new run that is outside the region into it, and computes the values that follow from
/// others.
pub(super) fn bring_inside(
    old: &Design,
    pool: &Pool,
    stages: &Stages,
    new_values: &mut [f64],
    random: &mut Random,
) {
    let width = old.factors.len();
    let rules = pool.rules();
    for (stage, runs) in stages.batches().into_iter().enumerate() {
        let values = &mut new_values[runs.start * width..runs.end * width];
        if !values.chunks_mut(width).all(|run| rules.admit(run)) {
            let sizes_of = |factor| stages.sizes_from(stage, old.before(factor));
            Batch::new(old, rules, values, sizes_of).settle(random);
        }
    }

    let is_outside = |run: &mut [f64]| !rules.admit(run);
    let outside: Vec<&mut [f64]> =
        new_values.chunks_mut(width).filter_map(|run| is_outside(run).then_some(run)).collect();
    if !outside.is_empty() {
        give_up_strata(pool, outside, random);
    }
}

/// Moves each of the runs `outside` to a point of the region, and then gives it back as many of its
/// own values as leave it inside.
fn give_up_strata(pool: &Pool, outside: Vec<&mut [f64]>, random: &mut Random) {
    let rules = pool.rules();
    let drawn = pool.draw(outside.len() + SPARE_POINTS, random);
    let mut spare: Vec<&[f64]> = drawn.points().collect();
    random.shuffle(&mut spare);
    let tries = (MAX_TRIED_POINTS / outside.len()).clamp(1, SPARE_POINTS);
    let mut order = rules.bound.clone();

    for run in outside {
        let mut blend = |index: usize| {
            let mut blended = run.to_vec();
            pool.write(spare[index], &mut blended);
            random.shuffle(&mut order);
            let mut given_up = 0;
            for &factor in &order {
                let of_point = std::mem::replace(&mut blended[factor], run[factor]);
                if !rules.admit(&mut blended) {
                    blended[factor] = of_point;
                    given_up += 1;
                }
            }
            (given_up, index, blended)
        };
        let mut best = blend(0);
        for index in 1..tries {
            if best.0 <= 1 {
                break;
            }
            best = std::cmp::min_by_key(best, blend(index), |&(given_up, ..)| given_up);
        }
        let (_, used, blended) = best;
        spare.swap_remove(used);
        run.copy_from_slice(&blended);
        rules.solve(run);
    }
}

/// For each factor, how many fewer strata the old and the new runs fill than they would if every
/// new run filled one of its own. It is the most at any stage.
pub(super) fn unfilled(old: &Design, stages: &Stages, new_values: &[f64]) -> Vec<usize> {
    let values = [old.values, new_values].concat();
    let tolerances;
    let precision = match old.precision {
        Precision::Printed(of_old) => {
            tolerances = [of_old, &vec![0.0; new_values.len()]].concat();
            Precision::Printed(&tolerances)
        }
        other => other,
    };
    let before: Vec<usize> = (0..old.factors.len()).map(|factor| old.before(factor)).collect();
    let whole =
        Design { values: &values, precision, past: Past { before: &before, ..old.past }, ..*old };
    let of_runs = stages.of_runs();
    let mut unfilled = vec![0; old.factors.len()];
    for (stage, &size) in stages.sizes.iter().enumerate() {
        let runs: Vec<usize> =
            (0..of_runs.len()).filter(|&run| usize::from(of_runs[run]) <= stage).collect();
        let old_runs = &runs[..runs.partition_point(|&run| run < old.runs())];
        let check = |runs: &[usize]| whole.part(runs).design().check_part(size);
        let (Ok(before), Ok(after)) = (check(old_runs), check(&runs)) else { continue };
        for (factor, most) in unfilled.iter_mut().enumerate() {
            let due = before.factors[factor].filled + runs.len() - old_runs.len();
            *most = due.saturating_sub(after.factors[factor].filled).max(*most);
        }
    }
    unfilled
}
