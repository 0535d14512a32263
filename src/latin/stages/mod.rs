//! Designs that are Latin at each size of a list. `docs/algorithms.md` explains the method.

mod course;
mod obstacle;
mod refill;
mod sizes;
mod sweep;

use super::{Design, Error, MAX_STAGES};
use crate::random::Random;
use course::Planner;
pub(super) use sizes::Stages;
use sizes::Track;

/// The new runs, stage after stage. Each factor is dealt out on its own.
pub(super) fn deal(
    old: &Design,
    stages: &Stages,
    centered: bool,
    random: &mut Random,
) -> Result<Vec<f64>, Error> {
    let width = old.factors.len();
    let mut values = vec![0.0; (stages.last() - old.runs()) * width];
    let mut planner = Planner::new(usize::MAX);
    for factor in 0..width {
        let track = Track::of(old, stages, factor);
        let course = planner.course(&track).map_err(|_| obstacle::explain(old, stages))?;
        let dealt = course.deal(&track, centered, random)?;
        values.chunks_exact_mut(width).zip(dealt).for_each(|(run, value)| run[factor] = value);
    }
    Ok(values)
}

/// Refuses a list that is empty, does not rise, or is too long.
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
