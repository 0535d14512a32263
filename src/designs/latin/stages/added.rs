//! Makes sure that the first run to vary an added factor does not have the value at which the
//! factor was held before. Such a run would be mistaken for a run from before the factor was added.

use super::Stages;
use crate::common::random::Random;
use crate::designs::latin::{Design, Error};

/// Limits the redrawing of a newly added factor's values until one differs from the value at which
/// it was held before: the most values to redraw, summed over all attempts.
const MAX_REDEALT: usize = 100_000;

/// Draws one factor's values for the new runs. If the factor was held fixed so far and is about to
/// be varied, this draws again, within a limit, until some value of the first stage with new runs
/// differs from the fixed value.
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

/// Makes the first new run differ from the value at which each newly added factor was held so far.
/// If a run of the first stage with new runs differs in all those factors, it changes places with
/// the first run. Otherwise single values are swapped within that stage.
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
