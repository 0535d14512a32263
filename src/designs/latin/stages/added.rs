//! The first run to vary an added factor must not have its earlier value, or it would pass for an
//! earlier run.

use super::Stages;
use crate::common::random::Random;
use crate::designs::latin::{Design, Error};

/// The most values that are dealt again.
const MAX_REDEALT: usize = 100_000;

/// One factor's new values, dealt until the first batch has one that is not the earlier value.
///
/// `deal` takes whether to centre them, which would give the same value each time.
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

/// Puts such a value into the first new run. Whole runs change places where that is enough.
pub(crate) fn start_varying(old: &Design, stages: &Stages, new_values: &mut [f64]) {
    let (width, runs) = (old.factors.len(), 0..stages.first_batch());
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

/// The value that a factor has had in all the runs so far, if it is about to be varied.
fn earlier_value(old: &Design, factor: usize) -> Option<f64> {
    let last = old.runs().checked_sub(1)?;
    let is_next = old.before(factor) == old.runs() && !old.scale(factor).is_constant();
    is_next.then(|| old.value(last, factor))
}

/// By more than printing or an `f32` could take away.
fn differs(value: f64, earlier: f64) -> bool {
    (value - earlier).abs() > 1e-6 * earlier.abs()
}
