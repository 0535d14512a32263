//! A design as points in a cube, where their spread is measured and improved.
//!
//! A value stands at its share less a half, so that the centre is 0. A category stands at its index
//! plus one, and no gap counts for more than 1, so categories are only the same or different.

use super::Design;
use super::floors::{Floors, floor};
use super::space::levels::Weights;
use super::space::scale::Scale;
use crate::common::vector::least;

/// What the measures need to know of a factor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Continuous,
    /// With this many values.
    Discrete(f64),
    /// With this many categories.
    Categories(f64),
}

impl Kind {
    pub(super) fn of(scale: Scale) -> Self {
        match scale.levels() {
            None => Self::Continuous,
            // Only their places in 0..1 tell a search how likely weighted categories are.
            Some(levels) if levels.labels().is_some() && levels.weights == Weights::Even => {
                Self::Categories(levels.count() as f64)
            }
            Some(levels) => Self::Discrete(levels.count() as f64),
        }
    }

    pub(super) fn is_ordered(self) -> bool {
        !matches!(self, Self::Categories(_))
    }

    /// What MaxPro adds to each gap, since a discrete factor must repeat its values.
    pub(super) fn slack(self) -> f64 {
        match self {
            Self::Continuous => 0.0,
            Self::Discrete(count) | Self::Categories(count) => 1.0 / count,
        }
    }
}

/// Where each run stands in one factor.
pub(super) struct Column {
    pub kind: Kind,
    pub places: Vec<f64>,
}

impl Column {
    /// A number for each run, which two share if they are in the same one of so many strata.
    pub(super) fn cells(&self, strata: usize) -> Vec<u64> {
        let stratum = |place: f64| ((place + 0.5) * strata as f64).min(strata as f64 - 1.0);
        let cell = |&place: &f64| if self.kind.is_ordered() { stratum(place) } else { place };
        self.places.iter().map(|place| cell(place) as u64).collect()
    }
}

impl Design<'_> {
    /// The steady places in all the factors that vary, run after run.
    pub(super) fn steady_rows(&self) -> Vec<f64> {
        let columns: Vec<Column> =
            self.varying().map(|factor| self.steady_column(factor)).collect();
        (0..self.runs()).flat_map(|run| columns.iter().map(move |own| own.places[run])).collect()
    }

    /// The factors that are no constants.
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

    /// The same without the digits in which machines differ, for what chooses among designs.
    pub(super) fn steady_column(&self, factor: usize) -> Column {
        // The widest gap between two places as `f32`, which is how a search holds them.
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

/// The rank of each place, where equal ones share theirs, scaled so that the sum of the products of
/// two such lists is Spearman's correlation. If all are equal, all are 0.
pub(super) fn unit_ranks(mut places: Vec<f64>) -> Vec<f64> {
    // In a Latin column, a rank is a stratum.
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

/// Turns each place into twice its rank from the middle.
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

/// Makes a gap plus its `slack` about 1 in the geometric mean, so that long products stay in range.
#[inline]
pub(super) fn gap_scale(slack: f64) -> f64 {
    1.0 / (0.22 + 1.3 * slack)
}

#[inline]
pub(super) fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| least((a - b) * (a - b), 1.0)).sum()
}

/// The side of each run's share of the cube. Unlike `powf`, halving gives the same on any machine.
pub(super) fn spacing(runs: usize, factors: usize) -> f64 {
    let fills = |side: f64| (0..factors).fold(runs as f64, |volume, _| volume * side) >= 1.0;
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
