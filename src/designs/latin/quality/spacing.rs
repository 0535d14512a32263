//! The least distance, and the MaxPro criterion of Joseph, Gul and Ba.

use crate::common::vector::{self, least};
use crate::designs::latin::cube::{Column, Kind, gap_scale};

/// The least distance and MaxPro.
pub(super) fn of(columns: &[Column]) -> [Option<f64>; 2] {
    let runs = columns[0].places.len();
    if runs < 2 {
        return [None; 2];
    }
    let (mut nearest, mut sum) = (f64::INFINITY, 0.0);
    let (mut squares, mut products) = (vec![0.0; runs], vec![0.0; runs]);
    for run in 1..runs {
        let (squares, products) = (&mut squares[..run], &mut products[..run]);
        squares.fill(0.0);
        products.fill(1.0);
        vector::widest(|| {
            for Column { kind, places } in columns {
                let (own, slack, scale) = (places[run], kind.slack(), gap_scale(kind.slack()));
                for ((square, product), other) in squares.iter_mut().zip(&mut *products).zip(places)
                {
                    let gap = least((own - other).abs(), 1.0);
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
    // Without a repeat, an infinite one has only overflowed.
    let is_true = maxpro.is_normal() || columns.iter().any(repeats_a_value);
    [Some(nearest.sqrt()), is_true.then_some(maxpro)]
}

fn repeats_a_value(column: &Column) -> bool {
    let mut places = column.places.clone();
    places.sort_by(f64::total_cmp);
    column.kind == Kind::Continuous && !places.is_sorted_by(|a, b| a < b)
}
