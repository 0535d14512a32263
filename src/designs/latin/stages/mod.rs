//! Plans designs that grow in stages, and are Latin at each of a list of sizes (numbers of runs).
//! `docs/algorithms.md` explains the method.
//!
//! With the sizes 1, 2, 3 and so on, this is a problem of Steinhaus: place points one at a time so
//! that, for every *n*, the first *n* points lie in different *n*ths of an interval. Berlekamp and
//! Graham (1970), "Irregularities in the distributions of finite sequences", showed that 17 points
//! are the most. The sweep in this module takes any list of sizes, and finds the same limit.

pub(super) mod added;
mod course;
mod fit;
mod obstacle;
mod refill;
mod sizes;
mod sweep;

use super::fold::Folds;
use super::{Design, Error, MAX_STAGES};
use crate::common::random::Random;
use course::Planner;
pub(super) use sizes::Stages;
use sizes::Track;

/// Draws the new runs of a design that must be Latin at several sizes, for each factor
/// independently. Returns the runs, stage after stage, and the sampling bias that the list of sizes
/// forces on them (see `Extension::stage_bias`).
pub(super) fn deal(
    old: &Design,
    stages: &Stages,
    centered: bool,
    folds: Option<&Folds>,
    random: &mut Random,
) -> Result<(Vec<f64>, f64), Error> {
    let width = old.factors.len();
    let mut values = vec![0.0; (stages.last() - old.runs()) * width];
    let mut planner = Planner::for_drawing();
    for factor in 0..width {
        let folded = folds.and_then(|folds| folds.deal(old, factor, centered, random));
        let dealt = folded.unwrap_or_else(|| {
            let track = Track::of(old, stages, factor);
            let course = planner.course(&track).map_err(|_| obstacle::explain(old, stages))?;
            let deal = |centered, random: &mut Random| course.deal(&track, centered, random);
            added::deal_varied(old, stages, factor, centered, random, deal)
        })?;
        values.chunks_exact_mut(width).zip(dealt).for_each(|(run, value)| run[factor] = value);
    }
    Ok((values, planner.bias.unwrap_or(0.0)))
}

/// Checks the list of sizes at which a growing design is to be Latin. Refuses one that is empty,
/// starts at 0, does not rise, or is too long.
pub(crate) fn check_sizes(sizes: &[usize]) -> Result<(), Error> {
    let need = if sizes.len() > MAX_STAGES {
        return Err(Error::TooManyStages { planned: MAX_STAGES });
    } else if sizes.first().is_none_or(|&first| first == 0) {
        "must start with a size of at least 1"
    } else if !sizes.is_sorted_by(|a, b| a < b) {
        "must rise, since each size counts all the runs up to it"
    } else {
        return Ok(());
    };
    Err(Error::BadStages { need })
}
