//! The least distance between two runs, and the MaxPro criterion.
//!
//! The least distance is the maximin criterion of Johnson, Moore and Ylvisaker (1990), "Minimax and
//! maximin distance designs".
//!
//! MaxPro is from Joseph, Gul and Ba (2015), "Maximum projection designs for computer experiments".
//! It averages 1 / Π gap² over all pairs of runs, so it is large if two runs are close in even one
//! factor. A discrete factor must repeat its values, so a slack is added to its gaps, as in Joseph,
//! Gul and Ba (2020), "Designing computer experiments with multiple types of factors: the MaxPro
//! approach".

use crate::common::vector::{self, least};
use crate::designs::latin::cube::{Column, Kind, gap_scale};

/// The least distance between two runs of a design, and the design's MaxPro (maximum projection)
/// criterion.
pub(super) fn of(columns: &[Column]) -> [Option<f64>; 2] {
    let runs = columns[0].places.len();
    if runs < 2 {
        return [None; 2];
    }
    let mut nearest = f64::INFINITY;
    let mut sum = 0.0;
    let mut squares = vec![0.0; runs];
    let mut products = vec![0.0; runs];
    for run in 1..runs {
        let squares = &mut squares[..run];
        let products = &mut products[..run];
        squares.fill(0.0);
        products.fill(1.0);
        vector::widest(|| {
            for Column { kind, places } in columns {
                let place = places[run];
                let slack = kind.slack();
                let scale = gap_scale(kind.slack());
                for ((square, product), other) in squares.iter_mut().zip(&mut *products).zip(places)
                {
                    let gap = least((place - other).abs(), 1.0);
                    *square += gap * gap;
                    *product *= (gap + slack) * scale;
                }
            }
        });
        nearest = squares.iter().copied().fold(nearest, least);
        sum += products.iter().map(|product| (product * product).recip()).sum::<f64>();
    }
    let mean = sum / (runs * (runs - 1) / 2) as f64;
    let scales: f64 = columns.iter().map(|each| 2.0 * gap_scale(each.kind.slack()).ln()).sum();
    let maxpro = ((mean.ln() + scales) / columns.len() as f64).exp();
    // MaxPro is truly infinite only if a continuous value repeats. Any other infinity is overflow.
    let is_true = maxpro.is_normal() || columns.iter().any(repeats_a_value);
    [Some(nearest.sqrt()), is_true.then_some(maxpro)]
}

fn repeats_a_value(column: &Column) -> bool {
    let mut places = column.places.clone();
    places.sort_by(f64::total_cmp);
    column.kind == Kind::Continuous && !places.is_sorted_by(|a, b| a < b)
}
