//! The measure by which a lattice's steps are chosen: how much the mean of its runs varies from one
//! shift to another, for a typical function.
//!
//! For a lattice this takes only O(*n*), because every run has the same gaps to the other runs. It
//! is the mean over the points of a product, which has the term 1 + γ · 2π² · (*t*² − *t* + 1/6)
//! for each factor. Here *t* is the point's position on that factor's circle, from 0 to 1, and the
//! *weight* γ says how much the factor is expected to matter. See Dick, Kuo and Sloan (2013),
//! "High-dimensional integration: the quasi-Monte Carlo way", section 5.
//!
//! Two kinds of function are typical, and their variances are added:
//!
//! - In a *trend*, the first factors matter most, since people list those first.
//! - A *bowl* is the same on both sides of each factor's centre, and all factors matter alike. It
//!   repeats itself halfway round the circle, so its terms have 2*t* in place of *t*.
//!
//! The weights were tuned on the functions of `benches/designs/functions.py`.

use std::array;
use std::f64::consts::PI;

use crate::common::vector::{self, LANES};
use crate::designs::latin::whole::times;

/// The weight of the first factor in a trend. The second has half of it, the third a third, and so
/// on.
const TREND_WEIGHT: f64 = 0.15;

/// The weight of every factor in a bowl, if there are at most `BOWL_FACTORS` factors. With more,
/// the weight shrinks, or effects of many factors at once would outweigh those of two or three.
const BOWL_WEIGHT: f64 = 0.13;
const BOWL_FACTORS: f64 = 10.0;

/// How much a bowl counts beside a trend.
const BOWL_SHARE: f64 = 0.006;

type Lanes = [f64; LANES];

/// The variance of a lattice to which factors are added one at a time.
#[derive(Clone)]
pub(super) struct Variance {
    points: usize,
    bowl_weight: f64,
    /// Each point's product over the factors so far, for a trend and for a bowl. Point *n* − *i*
    /// has the same products as point *i*, so only the first half of the points is kept.
    products: Vec<[Lanes; 2]>,
}

impl Variance {
    /// Starts with no factors, for a lattice that will have `factors` of them, and that is to be
    /// good at each of `sizes`. Each size must divide the next.
    pub(super) fn new(sizes: &[usize], factors: usize) -> Self {
        let points = sizes[sizes.len() - 1];
        let mut products = vec![[[0.0; LANES]; 2]; (points / 2 + 1).div_ceil(LANES)];
        for &size in sizes {
            // The variance falls about as 1 / size². This share for each point makes up for that,
            // so that the smallest size does not outweigh the others.
            let share = size as f64 / points as f64;
            for point in (0..=points / 2).step_by(points / size) {
                let copies = if point == 0 || 2 * point == points { 1.0 } else { 2.0 };
                let [trend, bowl] = &mut products[point / LANES];
                trend[point % LANES] += copies * share;
                bowl[point % LANES] += copies * share * BOWL_SHARE;
            }
        }
        let bowl_weight = BOWL_WEIGHT * (BOWL_FACTORS / factors as f64).min(1.0);
        Self { points, bowl_weight, products }
    }

    /// The variance, apart from a constant that depends on the number of factors.
    pub(super) fn total(&self) -> f64 {
        self.products.as_flattened().as_flattened().iter().sum()
    }

    /// What [`Variance::total`] would gain if the factor with this index were added with `step`.
    pub(super) fn gain(&self, factor: usize, step: usize) -> f64 {
        vector::widest(
            #[inline(always)]
            || {
                let mut walk = self.walk(factor, step);
                let mut sums = [0.0; LANES];
                for [trend, bowl] in &self.products {
                    for lane in 0..LANES {
                        let [of_trend, of_bowl] = walk.next_terms(lane);
                        sums[lane] += trend[lane] * of_trend + bowl[lane] * of_bowl;
                    }
                }
                sums.iter().sum()
            },
        )
    }

    /// Adds the factor with this index, and gives it `step`.
    pub(super) fn add(&mut self, factor: usize, step: usize) {
        let mut walk = self.walk(factor, step);
        for [trend, bowl] in &mut self.products {
            for lane in 0..LANES {
                let [of_trend, of_bowl] = walk.next_terms(lane);
                trend[lane] *= 1.0 + of_trend;
                bowl[lane] *= 1.0 + of_bowl;
            }
        }
    }

    #[inline(always)]
    fn walk(&self, factor: usize, step: usize) -> Walk {
        let circle = self.points as f64;
        let position = |point: usize| times(point, step, self.points) as f64;
        let weights = [TREND_WEIGHT / (factor + 1) as f64, self.bowl_weight];
        let [trend, bowl] = weights.map(|weight| 2.0 * PI * PI * weight);
        Walk {
            positions: array::from_fn(|lane| position(lane) - circle / 2.0),
            stride: position(LANES),
            circle,
            scales: [trend, 4.0 * bowl].map(|weight| weight / (circle * circle)),
            offsets: [trend, bowl].map(|weight| weight / 12.0),
        }
    }
}

/// Goes through the points of a lattice in one factor, `LANES` points at a time.
struct Walk {
    /// The position of each lane's next point, counted from halfway round the circle. Positions are
    /// multiples of a half, so floating point holds them exactly.
    positions: Lanes,
    stride: f64,
    circle: f64,
    /// Each term, less 1, is a squared distance times its scale, minus its offset. That is because
    /// *t*² − *t* + 1/6 equals (*t* − 1/2)² − 1/12.
    scales: [f64; 2],
    offsets: [f64; 2],
}

impl Walk {
    /// The terms of a lane's next point for a trend and for a bowl, each less 1.
    #[inline(always)]
    fn next_terms(&mut self, lane: usize) -> [f64; 2] {
        let from_half = self.positions[lane];
        let from_quarter = from_half.abs() - self.circle / 4.0;
        let next = from_half + self.stride;
        self.positions[lane] = next - if next < self.circle / 2.0 { 0.0 } else { self.circle };
        [
            from_half * from_half * self.scales[0] - self.offsets[0],
            from_quarter * from_quarter * self.scales[1] - self.offsets[1],
        ]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variance_is_that_of_its_formula() {
        let term = |weight: f64, t: f64| 1.0 + weight * 2.0 * PI * PI * (t * t - t + 1.0 / 6.0);
        for (sizes, steps) in [(&[53][..], [1, 12, 30]), (&[25, 50, 100], [1, 27, 89])] {
            let product = |size: usize, point: usize| {
                let mut products = [1.0, BOWL_SHARE];
                for (factor, step) in steps.iter().enumerate() {
                    let t = (point * step % size) as f64 / size as f64;
                    products[0] *= term(TREND_WEIGHT / (factor + 1) as f64, t);
                    products[1] *= term(BOWL_WEIGHT, 2.0 * t % 1.0);
                }
                (products[0] + products[1]) * size as f64 / sizes[sizes.len() - 1] as f64
            };
            let all = sizes.iter().flat_map(|&size| (0..size).map(move |point| (size, point)));
            let expected: f64 = all.map(|(size, point)| product(size, point)).sum();

            let mut variance = Variance::new(sizes, steps.len());
            variance.add(0, steps[0]);
            variance.add(1, steps[1]);
            let predicted = variance.total() + variance.gain(2, steps[2]);
            variance.add(2, steps[2]);
            assert!((variance.total() - expected).abs() < 1e-9, "{sizes:?}");
            assert!((predicted - expected).abs() < 1e-9, "{sizes:?}");
        }
    }
}
