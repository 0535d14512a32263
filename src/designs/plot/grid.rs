//! The size and position of each panel in a design's scatter plot matrix. A factor's row and column
//! grow until the factor's labels, and the counts of runs that coincide, have room.

use super::axis::{Axis, side_for_labels};
use super::piles::Piles;
use super::runs::Shown;
use crate::designs::latin::space::scale::Scale;

const GAP: f64 = 16.0;

/// The greatest length to which a plot's axis grows to make room for the numbers that show how many
/// runs coincide at a point. An axis that labels every value has no such limit.
const MAX_SIDE: f64 = 1000.0;

/// A cell below the diagonal of the scatter plot matrix, which shows one pair of factors.
pub(super) struct Pair {
    /// The column and the row of this cell in the scatter plot matrix.
    pub at: [usize; 2],
    pub piles: Option<Piles>,
}

pub(super) struct Grid {
    /// The axis of each column of the scatter plot matrix, which is also the axis of the row with
    /// the same index.
    pub axes: Vec<Axis>,
    pub pairs: Vec<Pair>,
}

impl Grid {
    /// Lays out the scatter plot matrix. `factors` has the scale and the name of each column of
    /// `runs`.
    pub(super) fn of(runs: &Shown, factors: &[(Scale, &str)]) -> Self {
        // A lone factor is drawn against the order of the runs, beside its histogram.
        let cells = factors.len().max(2);
        let usual = (900.0 / cells as f64 - 30.0).clamp(120.0, 260.0).round();
        let below_diagonal = (0..cells).flat_map(|col| (col + 1..cells).map(move |row| [col, row]));
        let pairs: Vec<Pair> =
            below_diagonal.map(|at| Pair { at, piles: Piles::of(runs, at) }).collect();

        let for_labels: Vec<_> = factors.iter().map(|&(scale, _)| side_for_labels(scale)).collect();
        let mut sides: Vec<f64> =
            for_labels.iter().map(|side| usual.max(side.unwrap_or(0.0))).collect();
        for Pair { at, piles } in &pairs {
            let limits = || at.map(|factor| for_labels[factor].map_or(MAX_SIDE, |_| f64::MAX));
            if let Some(piles) = piles.as_ref().filter(|piles| piles.fit(limits())) {
                for (&factor, room) in at.iter().zip(piles.room) {
                    sides[factor] = sides[factor].max(room);
                }
            }
        }
        let axis = |(&(scale, name), side)| Axis::of(scale, name, side);
        let mut axes: Vec<Axis> = factors.iter().zip(sides).map(axis).collect();
        axes.resize_with(cells, || Axis::of_order(usual));
        Self { axes, pairs }
    }

    /// The distance of column `index` from the grid's left edge, which is also the distance of row
    /// `index` from the top.
    pub(super) fn offset(&self, index: usize) -> f64 {
        self.axes[..index].iter().map(|axis| axis.side + GAP).sum()
    }

    /// The width of the whole scatter plot matrix, which is also its height.
    pub(super) fn extent(&self) -> f64 {
        self.offset(self.axes.len()) - GAP
    }

    pub(super) fn shows_counts(&self) -> bool {
        self.pairs.iter().any(|Pair { at, piles }| {
            piles.as_ref().is_some_and(|piles| piles.fit(at.map(|index| self.axes[index].side)))
        })
    }
}
