//! Treats a design's runs as points in a cube, in order to measure and improve how well they are
//! spread.
//!
//! A run's coordinate in one factor is its *place*. For a number, the place goes from -0.5 at the
//! lower bound to 0.5 at the upper bound, so the centre of the cube is 0. For a category, the place
//! is its index plus one. The distance between two places is capped at 1, so any two different
//! categories are equally far apart.

use super::Design;
use super::floors::{Floors, floor};
use super::space::levels::Weights;
use super::space::scale::Scale;
use crate::common::vector::least;

/// A factor's type (continuous, discrete or categorical), which decides how distances between runs
/// are measured in that factor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Continuous,
    /// An ordered factor with this many values. Weighted categories are treated as ordered too.
    Discrete(f64),
    /// A factor with this many equally likely categories.
    Categories(f64),
}

impl Kind {
    pub(super) fn of(scale: Scale) -> Self {
        match scale.levels() {
            None => Self::Continuous,
            // Weighted categories are treated as ordered, because only their places in 0..1 tell a
            // search how likely each of them is.
            Some(levels) if levels.labels().is_some() && levels.weights == Weights::Even => {
                Self::Categories(levels.count() as f64)
            }
            Some(levels) => Self::Discrete(levels.count() as f64),
        }
    }

    pub(super) fn is_ordered(self) -> bool {
        !matches!(self, Self::Categories(_))
    }

    /// The amount that the MaxPro criterion adds to each gap between two runs in this factor.
    ///
    /// MaxPro divides by the gaps, and a discrete factor must repeat its values, which makes some
    /// gaps 0. Adding 1 / (the number of levels) keeps the criterion finite. This follows Joseph,
    /// Gul and Ba (2020), "Designing computer experiments with multiple types of factors: The
    /// MaxPro approach".
    pub(super) fn slack(self) -> f64 {
        match self {
            Self::Continuous => 0.0,
            Self::Discrete(count) | Self::Categories(count) => 1.0 / count,
        }
    }
}

/// Each run's coordinate in one factor, for measuring how well the runs are spread. An ordered
/// factor is scaled to run from -0.5 to 0.5. For unordered categories, the coordinate is the
/// category's index plus one.
pub(super) struct Column {
    pub kind: Kind,
    pub places: Vec<f64>,
}

impl Column {
    /// Gives each run a number that identifies its stratum, out of `strata`. For unordered
    /// categories the number identifies the category.
    pub(super) fn cells(&self, strata: usize) -> Vec<u64> {
        let stratum = |place: f64| ((place + 0.5) * strata as f64).min(strata as f64 - 1.0);
        let cell = |&place: &f64| if self.kind.is_ordered() { stratum(place) } else { place };
        self.places.iter().map(|place| cell(place) as u64).collect()
    }
}

impl Design<'_> {
    /// The runs' coordinates in all the factors that are not constants, listed run after run. They
    /// are scaled and rounded by `steady_column`, so that every machine gets the same numbers.
    pub(super) fn steady_rows(&self) -> Vec<f64> {
        let columns: Vec<Column> =
            self.varying().map(|factor| self.steady_column(factor)).collect();
        (0..self.runs())
            .flat_map(|run| columns.iter().map(move |column| column.places[run]))
            .collect()
    }

    /// The indices of the factors that are not constants.
    pub(super) fn varying(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.factors.len()).filter(|&factor| !self.scale(factor).is_constant())
    }

    pub(super) fn cube_column(&self, factor: usize) -> Column {
        let kind = Kind::of(self.scale(factor));
        let places = if kind.is_ordered() {
            self.shares(factor).into_iter().map(|share| share - 0.5).collect()
        } else {
            self.column(factor).map(|index| index.round() + 1.0).collect()
        };
        Column { kind, places }
    }

    /// Each run's scaled coordinate in one factor, as from `cube_column`, but without the last
    /// digits, in which machines may differ. Code that chooses among designs uses these
    /// coordinates, so that every machine makes the same choice.
    pub(super) fn steady_column(&self, factor: usize) -> Column {
        // A search holds places as `f32`, and 1 / `GRID` is the widest gap between neighbouring
        // `f32` values from -0.5 to 0.5.
        const GRID: f64 = (1 << 25) as f64;
        let mut column = self.cube_column(factor);
        if self.scale(factor).wobble() > 0.0 {
            for place in &mut column.places {
                *place = (*place * GRID).round() / GRID + 0.0;
            }
        }
        column
    }
}

/// Turns the runs' coordinates in one factor into ranks, centred on 0 and scaled so that the dot
/// product of two such lists is Spearman's rank correlation. Equal coordinates share their mean
/// rank. If all the coordinates are equal, all the ranks are 0.
///
/// That correlation is the ordinary correlation of the ranks, so it does not depend on a factor's
/// scale. It is from Spearman (1904), "The proof and measurement of association between two
/// things".
pub(super) fn unit_ranks(mut places: Vec<f64>) -> Vec<f64> {
    // In a Latin column each run's rank is the index of its stratum, so no sort is needed.
    let runs = places.len();
    if Floors::distinct(places.iter().map(|place| place + 0.5), runs).is_some() {
        for place in &mut places {
            *place = f64::from(2 * floor(*place + 0.5, runs) + 1) - runs as f64;
        }
    } else {
        rank_by_sorting(&mut places);
    }
    let length = dot(&places, &places).sqrt().max(1.0);
    places.into_iter().map(|rank| rank / length).collect()
}

/// Replaces each number by 2 × (its rank − the middle rank). For example, 0.3, 0.1, 0.2 become 2,
/// -2, 0. Equal numbers share their mean rank.
fn rank_by_sorting(places: &mut [f64]) {
    let mut sorted: Vec<(f64, u32)> = places.iter().copied().zip(0..).collect();
    sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
    let mut below = 0;
    for equal in sorted.chunk_by(|a, b| a.0 >= b.0) {
        let from_middle = (2 * below + equal.len()) as f64 - sorted.len() as f64;
        for &(_, run) in equal {
            places[run as usize] = from_middle;
        }
        below += equal.len();
    }
}

/// A scale that keeps the products in the MaxPro criterion from overflowing or underflowing.
///
/// For each pair of runs, MaxPro multiplies (gap + `slack`) over all the factors, where the gap is
/// the distance between the two runs in that factor. Multiplying each (gap + `slack`) by this scale
/// brings their geometric mean to about 1.
#[inline]
pub(super) fn gap_scale(slack: f64) -> f64 {
    1.0 / (0.22 + 1.3 * slack)
}

#[inline]
pub(super) fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| least((a - b) * (a - b), 1.0)).sum()
}

/// The side of a cube whose volume is 1 / `runs`, which is about the distance between neighbouring
/// runs. It is found by bisection, because `powf` may give different results on different machines.
pub(super) fn spacing(runs: f64, factors: usize) -> f64 {
    let fills = |side: f64| (0..factors).fold(runs, |volume, _| volume * side) >= 1.0;
    let halved = |[low, high]: [f64; 2], _| {
        let middle = low.midpoint(high);
        if fills(middle) { [low, middle] } else { [middle, high] }
    };
    (0..30).fold([0.0, 1.0], halved)[1]
}

pub(super) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::random::Random;

    #[test]
    fn the_strata_of_a_latin_column_are_the_ranks_that_sorting_finds() {
        let mut random = Random::new(0);
        for runs in 0..200 {
            let place = |stratum| (f64::from(stratum) + random.share()) / f64::from(runs) - 0.5;
            let mut latin: Vec<f64> = (0..runs).map(place).collect();
            random.shuffle(&mut latin);
            let crowded = latin.iter().map(|place| place / 1024.0).collect();
            assert_eq!(unit_ranks(latin), unit_ranks(crowded));
        }
    }
}
