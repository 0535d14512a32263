//! Handles a factor that was held at a fixed value in the old runs, and is now to be varied. The
//! first new run must not have that same value, or it would be mistaken for one of the runs from
//! before the factor was varied.

use super::Stages;
use crate::common::random::Random;
use crate::designs::latin::{Design, Error};

/// The most values that `deal_varied` may redraw, summed over all its attempts. It redraws when a
/// factor is first varied, until some value differs from the factor's old fixed value.
const MAX_REDEALT: usize = 100_000;

/// Draws one factor's values for the new runs.
///
/// A factor that was held fixed so far, and is now to be varied, needs a value that differs from
/// the fixed one. That value must be in the first stage that adds runs. The values are drawn again
/// until this holds, or a limit is reached.
///
/// The first argument of `deal` says whether to centre the values in their strata. Later attempts
/// do not centre them, because that would give the same values each time.
pub(crate) fn deal_varied(
    old: &Design,
    stages: &Stages,
    factor: usize,
    centered: bool,
    random: &mut Random,
    deal: impl Fn(bool, &mut Random) -> Result<Vec<f64>, Error>,
) -> Result<Vec<f64>, Error> {
    let mut dealt = deal(centered, random)?;
    if let Some(earlier) = earlier_value(old, factor) {
        let batch = stages.first_batch();
        for _ in 0..MAX_REDEALT.checked_div(dealt.len()).unwrap_or(0) {
            if dealt[..batch].iter().any(|&value| differs(value, earlier)) {
                break;
            }
            dealt = deal(false, random)?;
        }
    }
    Ok(dealt)
}

/// Makes sure that, in each factor that is about to be varied for the first time, the first new run
/// does not have the factor's old fixed value.
///
/// Only the first stage that adds runs is changed. If one of its runs differs from the fixed values
/// in all those factors, that run changes places with the first. Otherwise values are swapped one
/// factor at a time.
pub(crate) fn start_varying(old: &Design, stages: &Stages, new_values: &mut [f64]) {
    let width = old.factors.len();
    let runs = 0..stages.first_batch();
    let earlier = |factor| Some((factor, earlier_value(old, factor)?));
    let added: Vec<(usize, f64)> = old.added_factors().filter_map(earlier).collect();
    let varies = |values: &[f64], run: usize, (factor, earlier): (usize, f64)| {
        differs(values[run * width + factor], earlier)
    };
    let varies_all = |&run: &usize| added.iter().all(|&each| varies(new_values, run, each));
    if let Some(run) = runs.clone().find(varies_all) {
        (0..width).for_each(|factor| new_values.swap(factor, run * width + factor));
        return;
    }
    for (factor, earlier) in added {
        if let Some(run) = runs.clone().find(|&run| varies(new_values, run, (factor, earlier))) {
            new_values.swap(factor, run * width + factor);
        }
    }
}

/// The value of `factor` in the last old run, if the factor is about to be varied for the first
/// time.
fn earlier_value(old: &Design, factor: usize) -> Option<f64> {
    let last = old.runs().checked_sub(1)?;
    let is_next = old.before(factor) == old.runs() && !old.scale(factor).is_constant();
    is_next.then(|| old.value(last, factor))
}

/// Whether `value` differs from `earlier` by more than printing it, or storing it as an `f32`,
/// could hide.
fn differs(value: f64, earlier: f64) -> bool {
    (value - earlier).abs() > 1e-6 * earlier.abs()
}
