//! The wrap-around L2 discrepancy of Hickernell (1998), "Lattice rules: how well do they measure
//! up?".
//!
//! The discrepancy compares the share of the runs in a box with the box's volume, over all boxes. A
//! box may leave the cube through one wall and come back through the opposite wall, so shifting a
//! factor round does not change the measure. Its square is
//!
//! (1/n²) Σᵢⱼ Πₖ (3/2 − t (1 − t)) − Πₖ mean(k),
//!
//! where t is the gap between runs *i* and *j* in factor *k*, and mean(k) is the mean of that
//! factor's part over all gaps. A gap of 1 counts the same as a gap of 0.

use crate::common::vector::{self, least};
use crate::designs::latin::cube::{Column, Kind};

/// The mean of one factor's contribution to the wrap-around discrepancy, 3/2 − t (1 − t), over all
/// distances t from 0 to 1 between two runs.
pub(in crate::designs::latin) const MEAN: f64 = 4.0 / 3.0;

/// The cap that the wrap-around discrepancy puts on the distance between two runs in a factor of
/// this kind. The factor's range is a circle of length 1, and two different categories count as
/// half way round, the farthest that two points can be apart.
pub(in crate::designs::latin) fn widest_gap(kind: Kind) -> f64 {
    if kind.is_ordered() { 1.0 } else { 0.5 }
}

/// The squared wrap-around L2 discrepancy of a design, or `None` if there are so many factors that
/// it overflows an `f64`.
pub(super) fn of(columns: &[Column]) -> Option<f64> {
    let runs = columns[0].places.len();
    let mut pairs = 0.0;
    let mut products = Vec::new();
    for run in 0..runs {
        products.clear();
        products.resize(run + 1, 1.0);
        vector::widest(|| {
            for Column { kind, places } in columns {
                let place = places[run];
                let widest = widest_gap(*kind);
                for (product, &other) in products.iter_mut().zip(places) {
                    let gap = least((place - other).abs(), widest);
                    *product *= 1.5 - gap * (1.0 - gap);
                }
            }
        });
        pairs += 2.0 * products.iter().sum::<f64>() - products[run];
    }
    let mean = |column: &Column| match column.kind {
        Kind::Categories(count) => 1.25 + 0.25 / count,
        _ => MEAN,
    };
    let squared = pairs / (runs * runs) as f64 - columns.iter().map(mean).product::<f64>();
    squared.is_finite().then_some(squared)
}
