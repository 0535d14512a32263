//! Which rook stands where, ordered so that a stretch of a row or a column is one range.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::{Axis, Cell, Slide, parallel};

#[derive(Clone, Debug)]
pub(super) struct Occupancy {
    by_row: BTreeMap<u64, usize>,
    by_col: BTreeMap<u64, usize>,
}

/// Orders cells by their line on `axis`, then along that line.
fn key(cell: Cell, axis: Axis) -> u64 {
    match axis {
        Axis::Row => cell.key(),
        Axis::Column => cell.key().rotate_left(32),
    }
}

impl Occupancy {
    pub(super) fn new(rooks: &[Cell]) -> Self {
        let index = |axis| rooks.iter().map(|&cell| key(cell, axis)).zip(0..).collect();
        let (by_row, by_col) =
            parallel::join(rooks.len(), || index(Axis::Row), || index(Axis::Column));
        Self { by_row, by_col }
    }

    /// The first rook after `from` on the straight way to `to`, that cell included.
    pub(super) fn first_in_the_way(&self, from: Cell, to: Cell) -> Option<usize> {
        let axis = if from.row == to.row { Axis::Row } else { Axis::Column };
        let (from, to) = (key(from, axis), key(to, axis));
        let nearest = match from.cmp(&to) {
            Ordering::Less => self.by(axis).range(from + 1..=to).next(),
            Ordering::Greater => self.by(axis).range(to..from).next_back(),
            Ordering::Equal => None,
        };
        nearest.map(|(_, &rook)| rook)
    }

    pub(super) fn relocate(&mut self, Slide { rook, from, to }: Slide) {
        for (axis, index) in [(Axis::Row, &mut self.by_row), (Axis::Column, &mut self.by_col)] {
            index.remove(&key(from, axis));
            index.insert(key(to, axis), rook);
        }
    }

    /// The first line on `axis` with more than one rook, and two of them.
    pub(super) fn first_crowded(&self, axis: Axis) -> Option<(u32, [usize; 2])> {
        let lines = self.by(axis).iter().map(|(key, &rook)| ((key >> 32) as u32, rook));
        let (first, second) = lines.clone().zip(lines.skip(1)).find(|(a, b)| a.0 == b.0)?;
        Some((first.0, [first.1.min(second.1), first.1.max(second.1)]))
    }

    fn by(&self, axis: Axis) -> &BTreeMap<u64, usize> {
        match axis {
            Axis::Row => &self.by_row,
            Axis::Column => &self.by_col,
        }
    }
}
