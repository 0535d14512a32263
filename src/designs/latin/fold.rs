//! Gives a factor its values by folding evenly spaced points of a circle onto its range.
//!
//! Put *n* points evenly round a circle, and turn them all by one random amount, the *shift*. Then
//! fold the circle like a tent: going round it, climb from the bottom of the factor's range to the
//! top, and come down again. The values below any height come from one arc of the circle. For the
//! lowest *k* of *n* strata that arc is *k* / *n* of the circle, so it holds exactly *k* points.
//! The values are therefore Latin, and each is as likely anywhere.
//!
//! A function of the factor becomes a function on the circle with no jump, and evenly spaced points
//! find the mean of such a function very well. For a smooth one the error falls as 1 / *n*². See
//! Hickernell (2002), "Obtaining O(N⁻²⁺ᵋ) convergence for lattice quadrature rules".
//!
//! His tent is symmetric, and ours is slightly lopsided. With a symmetric tent and an even number
//! of runs, every run would have a mirror image through the centre of the space. A function that
//! is the same at both, such as the distance from the centre, would get only half of the runs.

use super::floors::floor;
use super::space::room::Room;
use super::space::scale::Scale;
use super::{Criterion, Design, Error, Sampler};
use crate::common::memory;
use crate::common::random::Random;

/// The tent rises over `RISING` of the circle's `PARTS` parts, and falls over the others. A more
/// lopsided tent does worse on smooth functions, and a less lopsided one on symmetric functions.
pub(super) const RISING: u64 = 6;
pub(super) const FALLING: u64 = 7;
const PARTS: u64 = RISING + FALLING;

/// Positions on the circle are whole numbers of ticks, and neighbouring points are this many ticks
/// apart. Ticks are coarse enough that the shift can be read back exactly from printed values.
///
/// A value lies on a border between strata only if the shift is a multiple of this number. It is a
/// prime, so a shift that is no such multiple does not become one when the design grows.
const TICKS: u64 = 65_521;

/// How far an old value may be from a fold's value, as a fraction of a stratum, and still be
/// taken for it. This allows for values that were stored as `f32`.
const TOLERANCE: f64 = 0.01;

/// Evenly spaced points of a circle, numbered from 0, and the values to which they fold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fold {
    points: usize,
    /// The position of point 0, in ticks.
    shift: u64,
}

/// Where a point of the circle lands in a factor's range.
#[derive(Clone, Copy)]
pub(super) struct Landing {
    pub stratum: usize,
    /// How far through the stratum it lands, from 0 to 1.
    depth: f64,
}

impl Fold {
    pub(super) fn random(points: usize, random: &mut Random) -> Self {
        let whole_gaps = u64::from(random.below(points as u32));
        let ticks = 1 + u64::from(random.below(TICKS as u32 - 1));
        Self { points, shift: whole_gaps * TICKS + ticks }
    }

    /// Finds the fold that gives exactly these values, which are scaled to 0..1. Also returns the
    /// point that gives each value.
    fn recognize(shares: &[f64]) -> Option<(Self, Vec<usize>)> {
        let points = shares.len();
        // The lowest value comes from the first point up the rising side, or else from the last
        // point down the falling side.
        let lowest = shares.iter().copied().min_by(f64::total_cmp)? * points as f64;
        let from_foot = |side: u64| (lowest * (side * TICKS) as f64 / PARTS as f64).round() as u64;
        let shifts = [from_foot(RISING), TICKS.saturating_sub(from_foot(FALLING))];
        let mut folds = shifts.into_iter().map(|shift| Self { points, shift });
        folds.find_map(|fold| Some((fold, fold.points_of(shares)?)))
    }

    /// The point that gives each of `shares`, or `None` unless each has a point of its own.
    fn points_of(self, shares: &[f64]) -> Option<Vec<usize>> {
        if self.is_on_borders() {
            return None;
        }
        let mut unused = vec![None; self.points];
        for point in 0..self.points {
            unused[self.landing(point).stratum] = Some(point);
        }
        let point_of = |&share: &f64| {
            let point = unused[floor(share, self.points) as usize].take()?;
            let Landing { stratum, depth } = self.landing(point);
            let miss = share * self.points as f64 - (stratum as f64 + depth);
            (miss.abs() <= TOLERANCE).then_some(point)
        };
        shares.iter().map(point_of).collect()
    }

    fn is_on_borders(self) -> bool {
        self.shift.is_multiple_of(TICKS)
    }

    /// The fold with `times` as many points, in which the old point *k* is point `times` · *k*.
    fn refined(self, times: usize) -> Self {
        Self { points: self.points * times, shift: self.shift * times as u64 }
    }

    /// The same points, numbered so that the point `first` becomes point 0.
    pub(super) fn starting_at(self, first: usize) -> Self {
        Self { shift: self.position(first), ..self }
    }

    #[inline]
    fn position(self, point: usize) -> u64 {
        let circle = self.points as u64 * TICKS;
        let position = point as u64 * TICKS + self.shift;
        if position < circle { position } else { position - circle }
    }

    /// The stratum that a point would have if the circle were cut open and not folded.
    #[inline]
    pub(super) fn unfolded_stratum(self, point: usize) -> usize {
        (self.position(point) / TICKS) as usize
    }

    #[inline]
    pub(super) fn landing(self, point: usize) -> Landing {
        let circle = self.points as u64 * TICKS;
        let position = self.position(point);
        let on_side = |from_foot: u64, side: u64| {
            let height = from_foot * PARTS;
            let stratum_height = side * TICKS;
            Landing {
                stratum: (height / stratum_height) as usize,
                depth: (height % stratum_height) as f64 / stratum_height as f64,
            }
        };
        if position * PARTS < circle * RISING {
            on_side(position, RISING)
        } else {
            on_side(circle - position, FALLING)
        }
    }
}

/// The sizes through which a design grows, if each divides the next. The points of one circle then
/// serve them all: a design of half the final size has every second point, and so on.
#[derive(Clone, Debug)]
pub(super) struct Nest {
    /// The number of old runs, which may be 0.
    pub old: usize,
    /// The number of runs at the end of each stage.
    pub sizes: Vec<usize>,
}

impl Nest {
    pub(super) fn single(runs: usize) -> Self {
        Self { old: 0, sizes: vec![runs] }
    }

    /// Returns `None` unless there are runs to add, and each size divides the next.
    pub(super) fn new(old: usize, sizes: &[usize]) -> Option<Self> {
        let divides = |smaller: &usize, larger: &usize| larger.is_multiple_of(*smaller);
        let is_nested =
            *sizes.last()? > old && divides(&old.max(1), &sizes[0]) && sizes.is_sorted_by(divides);
        is_nested.then(|| Self { old, sizes: sizes.to_vec() })
    }

    /// The number of points on the circle, which is the final number of runs.
    pub(super) fn points(&self) -> usize {
        self.sizes[self.sizes.len() - 1]
    }

    /// The points that each stage adds.
    pub(super) fn batches(&self) -> impl Iterator<Item = Vec<usize>> {
        let earlier_sizes = std::iter::once(&self.old).chain(&self.sizes);
        self.sizes.iter().zip(earlier_sizes).map(|(&size, &earlier)| {
            let is_new = |index: &usize| earlier == 0 || !index.is_multiple_of(size / earlier);
            let stride = self.points() / size;
            (0..size).filter(is_new).map(|index| index * stride).collect()
        })
    }
}

/// The fold from which one factor of a growing design gets its values.
pub(super) struct FoldedFactor {
    /// It has a point for each run of the final size.
    pub fold: Fold,
    /// The point of each old run, among as many points as there are old runs.
    pub old_points: Vec<usize>,
}

/// The folds of a design's continuous factors.
pub(super) struct Folds {
    pub nest: Nest,
    /// An entry for each factor. It is `None` if the factor is discrete, or if its old values did
    /// not come from a fold.
    pub factors: Vec<Option<FoldedFactor>>,
}

impl Folds {
    /// Chooses the folds for the new runs, if the sampler aims for estimates and the sizes allow
    /// it. A study with failed runs gets none, since a fold could lead back to a failed point.
    pub(super) fn plan(
        old: &Design,
        sizes: &[usize],
        sampler: &Sampler,
        random: &mut Random,
    ) -> Option<Self> {
        let is_plain = old.past.failed.is_empty() && old.added_factors().next().is_none();
        let nest = Nest::new(old.runs(), sizes)
            .filter(|_| is_plain && sampler.criterion == Criterion::Wraparound)?;
        let of_factor = |factor: usize| match old.scale(factor) {
            Scale::Levels(_) => None,
            _ if nest.old > 0 => continued(&old.shares(factor), nest.points()),
            _ => Some(FoldedFactor {
                fold: Fold::random(nest.points(), random),
                old_points: Vec::new(),
            }),
        };
        let factors = (0..old.factors.len()).map(of_factor).collect();
        Some(Self { nest, factors })
    }

    /// One factor's values for the new runs, stage after stage and in random order within each, or
    /// `None` if the factor has no fold.
    pub(super) fn deal(
        &self,
        old: &Design,
        factor: usize,
        centered: bool,
        random: &mut Random,
    ) -> Option<Result<Vec<f64>, Error>> {
        let fold = self.factors[factor].as_ref()?.fold;
        let strata = fold.points;
        let mut values = memory::room_for(strata - self.nest.old);
        for points in self.nest.batches() {
            let room = |at: usize| Room::stratum(fold.landing(points[at]).stratum, strata);
            let depth = |&point: &usize| if centered { 0.5 } else { fold.landing(point).depth };
            let depths = points.iter().map(depth);
            let start = values.len();
            match old.scale(factor) {
                Scale::Line(line) => {
                    values
                        .extend(depths.enumerate().map(|(at, depth)| line.place(room(at), depth)));
                }
                Scale::Curve(curve) => match curve.place(room, depths.collect()) {
                    Some(placed) => values.extend(placed),
                    None => return Some(Err(Error::TooNarrow { factor, strata })),
                },
                Scale::Levels(_) => return None,
            }
            random.shuffle(&mut values[start..]);
        }
        Some(Ok(values))
    }
}

/// Recognizes the fold of a factor's old values, which are scaled to 0..1, and refines it to have
/// `points` points.
fn continued(shares: &[f64], points: usize) -> Option<FoldedFactor> {
    let (coarse, old_points) = Fold::recognize(shares)?;
    let times = points / shares.len();
    let fold = coarse.refined(times);
    // A value that was rounded may be in the right coarse stratum, and yet in the wrong fine one.
    let keeps_its_stratum = |(&share, &point): (&f64, &usize)| {
        floor(share, points) as usize == fold.landing(point * times).stratum
    };
    let is_sound = !fold.is_on_borders() && shares.iter().zip(&old_points).all(keeps_its_stratum);
    is_sound.then_some(FoldedFactor { fold, old_points })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(fold: Fold) -> Vec<f64> {
        let share = |Landing { stratum, depth }| (stratum as f64 + depth) / fold.points as f64;
        (0..fold.points).map(|point| share(fold.landing(point))).collect()
    }

    #[test]
    fn a_fold_is_the_tent_of_its_points_and_fills_each_stratum() {
        let mut random = Random::new(0);
        for points in 1..300 {
            let fold = Fold::random(points, &mut random);
            let mut strata = Vec::new();
            for (point, share) in shares(fold).into_iter().enumerate() {
                let turned =
                    (point as f64 + fold.shift as f64 / TICKS as f64) / points as f64 % 1.0;
                let tent = (turned * 13.0 / 6.0).min((1.0 - turned) * 13.0 / 7.0);
                assert!((share - tent).abs() < 1e-12, "{fold:?}");
                strata.push(floor(tent, points) as usize);
            }
            strata.sort_unstable();
            assert_eq!(strata, (0..points).collect::<Vec<_>>(), "{fold:?}");
        }
    }

    #[test]
    fn a_fold_is_read_back_from_printed_values_and_goes_on_through_them() {
        let mut random = Random::new(1);
        for points in 20..200 {
            let fold = Fold::random(points, &mut random);
            let mut printed: Vec<f64> =
                shares(fold).iter().map(|share| (share * 1e9).round() / 1e9).collect();
            random.shuffle(&mut printed);
            let grown = continued(&printed, 3 * points).unwrap();
            let all = shares(grown.fold);
            for (share, point) in printed.iter().zip(grown.old_points) {
                assert!((all[3 * point] - share).abs() < 1e-9, "{fold:?}");
            }

            printed[0] += 0.02 / points as f64;
            assert!(continued(&printed, 3 * points).is_none(), "{fold:?}");
        }
    }
}
