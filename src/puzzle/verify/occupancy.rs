//! Tracks the rooks' cells while moves are verified. They are indexed so that checking a slide
//! looks only at the row or column that it runs along.

use super::lines::Lines;
use crate::{Axis, Cell, Slide};

#[derive(Clone, Debug)]
pub(super) struct Occupancy {
    rooks: Vec<Cell>,
    /// An index of the rooks by row, and one by column. Each is built when a slide first needs it.
    indexes: [Option<Index>; 2],
}

/// An index of the rooks by row, or by column, with the updates that it has yet to receive.
/// Solutions tend to slide along one axis for a long time, so the index of the other axis is
/// updated only when it is next needed.
#[derive(Clone, Debug)]
struct Index {
    lines: Lines,
    /// The slides that have not yet been applied to this index, as `(rook, from, to)`. They are the
    /// vertical slides for an index by rows, and the horizontal ones for an index by columns.
    missed: Vec<(u32, Cell, Cell)>,
}

impl Occupancy {
    pub(super) fn new(rooks: &[Cell]) -> Self {
        Self { rooks: rooks.to_vec(), indexes: [None, None] }
    }

    #[inline]
    pub(super) fn rooks(&self) -> &[Cell] {
        &self.rooks
    }

    /// A quick test that `rook` stands on `cell`: true is certain, but false proves nothing. It
    /// reads the index entry that checking a slide along `axis` needs anyway, which saves a cache
    /// miss.
    #[inline]
    pub(super) fn is_plainly_at(&mut self, rook: usize, cell: Cell, axis: Axis) -> bool {
        self.lines(axis).is_seated(rook, cell)
    }

    /// The first rook that a straight slide from `from` to `to` would meet. A rook on `to` counts.
    #[inline]
    pub(super) fn first_in_the_way(&mut self, from: Cell, to: Cell) -> Option<usize> {
        let [along, _] = axes(from, to)?;
        self.lines(along).first_in_the_way(from, to).map(|rook| rook as usize)
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "no board has 2³² rooks")]
    pub(super) fn relocate(&mut self, Slide { rook, from, to }: Slide) {
        let Some([along, across]) = axes(from, to) else { return };
        self.lines(along).relocate(rook as u32, from, to);
        self.rooks[rook] = to;
        self.indexes[across as usize].take_if(|Index { missed, .. }| {
            missed.push((rook as u32, from, to));
            // With this many missed slides, rebuilding the index is quicker than catching up.
            missed.len() > self.rooks.len() / 8
        });
    }

    /// Finds the first row (or column, as `axis` says) with more than one rook, and returns it with
    /// the first two rooks along it.
    pub(super) fn first_crowded(&self, axis: Axis) -> Option<(u32, [usize; 2])> {
        let mut lines: Vec<u32> = self.rooks.iter().map(|cell| cell.line(axis)).collect();
        lines.sort_unstable();
        let line = lines.chunk_by(u32::eq).find(|run| run.len() > 1)?[0];
        let mut on_it: Vec<usize> =
            (0..self.rooks.len()).filter(|&rook| self.rooks[rook].line(axis) == line).collect();
        on_it.sort_unstable_by_key(|&rook| self.rooks[rook]);
        Some((line, [on_it[0].min(on_it[1]), on_it[0].max(on_it[1])]))
    }

    /// Returns the index of the rooks by row or by column, after building it or bringing it up to
    /// date.
    #[inline]
    fn lines(&mut self, axis: Axis) -> &mut Lines {
        let Index { lines, missed } = self.indexes[axis as usize].get_or_insert_with(|| Index {
            lines: Lines::new(&self.rooks, axis),
            missed: Vec::new(),
        });
        if !missed.is_empty() {
            missed.drain(..).for_each(|(rook, from, to)| lines.relocate(rook, from, to));
        }
        lines
    }
}

/// Returns `[along, across]` for a straight slide. That is `[Row, Column]` if the rook stays in its
/// row, and `[Column, Row]` if it stays in its column. Returns `None` if the rook does not move.
#[inline]
fn axes(from: Cell, to: Cell) -> Option<[Axis; 2]> {
    if from.row == to.row {
        (from != to).then_some([Axis::Row, Axis::Column])
    } else {
        Some([Axis::Column, Axis::Row])
    }
}
