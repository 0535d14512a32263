//! The centred L2 discrepancy of Hickernell (1998), "A generalized discrepancy and quadrature error
//! bound".
//!
//! Take the box between a point of the cube and the corner nearest to that point, and compare the
//! share of the runs in the box with the box's volume. The discrepancy adds up the squared
//! difference over all such boxes, in every subset of the factors. Its square is
//!
//! Πₖ whole(k) − (2/n) Σᵢ Πₖ single(zᵢₖ) + (1/n²) Σᵢⱼ Πₖ pair(zᵢₖ, zⱼₖ),
//!
//! where z is a run's coordinate in a factor, `single` is the mean of `pair` over one of its two
//! coordinates, and `whole` is the mean over both.

use crate::common::vector::{self, least};
use crate::designs::latin::cube::{Column, Kind};

/// The squared centred L2 discrepancy of a design, or `None` if there are so many factors that it
/// overflows an `f64`.
pub(super) fn of(columns: &[Column]) -> Option<f64> {
    let runs = columns[0].places.len();
    let mut singles = 0.0;
    let mut pairs = 0.0;
    let mut products = Vec::new();
    for run in 0..runs {
        products.clear();
        products.resize(run + 1, 1.0);
        vector::widest(|| {
            for Column { places, .. } in columns {
                let place = places[run];
                for (product, &other) in products.iter_mut().zip(places) {
                    *product *= pair(place, other);
                }
            }
        });
        singles += columns.iter().map(|each| single(each.places[run], each.kind)).product::<f64>();
        pairs += 2.0 * products.iter().sum::<f64>() - products[run];
    }
    let wholes: f64 = columns.iter().map(|each| whole(each.kind)).product();
    let squared = wholes - 2.0 * singles / runs as f64 + pairs / (runs * runs) as f64;
    squared.is_finite().then_some(squared)
}

/// One factor's contribution to the centred discrepancy's term for two runs at the coordinates `a`
/// and `b`. For categories, it is 1.5 if the two are the same, and 1 otherwise.
#[inline]
pub(in crate::designs::latin) fn pair(a: f64, b: f64) -> f64 {
    1.0 + 0.5 * (least(a.abs(), 0.5) + least(b.abs(), 0.5) - least((a - b).abs(), 1.0))
}

#[inline]
pub(in crate::designs::latin) fn single(z: f64, kind: Kind) -> f64 {
    if kind.is_ordered() { 1.0 + 0.5 * z.abs() - 0.5 * z * z } else { whole(kind) }
}

fn whole(kind: Kind) -> f64 {
    if let Kind::Categories(count) = kind { 1.0 + 0.5 / count } else { 13.0 / 12.0 }
}
