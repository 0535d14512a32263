//! Which rook stands where, ordered so that a stretch of a row or a column is one range.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use crate::{Axis, Cell, Size, Slide, parallel};

/// Few enough that a band's map is usually one node, so that a look-up is one cache miss.
const ROOKS_A_BAND: usize = 8;

#[derive(Clone, Debug)]
pub(super) struct Occupancy([Lines; 2]);

impl Occupancy {
    pub(super) fn new(rooks: &[Cell], size: Size) -> Self {
        let lines = |axis| Lines::new(rooks, size, axis);
        Self(parallel::join(rooks.len(), || lines(Axis::Row), || lines(Axis::Column)).into())
    }

    /// The first rook after `from` on the straight way to `to`, that cell included.
    pub(super) fn first_in_the_way(&self, from: Cell, to: Cell) -> Option<usize> {
        let lines = &self.0[if from.row == to.row { Axis::Row } else { Axis::Column } as usize];
        let (band, from, to) = (&lines.bands[lines.band(from)], lines.key(from), lines.key(to));
        let nearest = match from.cmp(&to) {
            Ordering::Less => band.range(from + 1..=to).next(),
            Ordering::Greater => band.range(to..from).next_back(),
            Ordering::Equal => None,
        };
        nearest.map(|(_, &rook)| rook as usize)
    }

    pub(super) fn relocate(&mut self, Slide { from, to, .. }: Slide) {
        for lines in &mut self.0 {
            let (band, key) = (lines.band(from), lines.key(from));
            if let Some(rook) = lines.bands[band].remove(&key) {
                lines.insert(to, rook);
            }
        }
    }

    /// The first line on `axis` with more than one rook, and two of them.
    pub(super) fn first_crowded(&self, axis: Axis) -> Option<(u32, [usize; 2])> {
        let in_order = self.0[axis as usize].bands.iter().flatten();
        let lines = in_order.map(|(key, &rook)| ((key >> 32) as u32, rook as usize));
        let (first, second) = lines.clone().zip(lines.skip(1)).find(|(a, b)| a.0 == b.0)?;
        Some((first.0, [first.1.min(second.1), first.1.max(second.1)]))
    }
}

/// The rooks by their line on one axis and then along it, with a map for each band of lines.
#[derive(Clone, Debug)]
struct Lines {
    axis: Axis,
    /// A band has 2 to this power lines.
    band_bits: u32,
    bands: Vec<BTreeMap<u64, u32>>,
}

impl Lines {
    fn new(rooks: &[Cell], size: Size, axis: Axis) -> Self {
        let count = u64::from(size.lines(axis));
        let band_bits = (ROOKS_A_BAND as u64 * count / rooks.len() as u64).ilog2().min(31);
        let bands = vec![BTreeMap::new(); (size.lines(axis) >> band_bits) as usize + 1];
        let mut lines = Self { axis, band_bits, bands };
        rooks.iter().zip(0..).for_each(|(&cell, rook)| lines.insert(cell, rook));
        lines
    }

    fn band(&self, cell: Cell) -> usize {
        (cell.line(self.axis) >> self.band_bits) as usize
    }

    fn key(&self, cell: Cell) -> u64 {
        match self.axis {
            Axis::Row => cell.key(),
            Axis::Column => cell.key().rotate_left(32),
        }
    }

    fn insert(&mut self, cell: Cell, rook: u32) {
        let (band, key) = (self.band(cell), self.key(cell));
        self.bands[band].insert(key, rook);
    }
}
