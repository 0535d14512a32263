//! An index of the rooks on each line of one axis, where a line is a row or a column.

#![expect(clippy::needless_bitwise_bool, reason = "no processor could guess a branch on a seat")]

use std::collections::BTreeMap;
use std::hint::select_unpredictable;

use crate::common::memory;
use crate::{Axis, Cell};

/// How many rooks the entry for one row or column stores inline, each in a slot called a *seat*. On
/// a random board, 98% of the rows and columns hold no more rooks than this.
const SEATS: usize = 3;

/// The position stored in a slot that holds no rook. A real position along a row or column is less
/// than the board's side, so it is never `u32::MAX`.
const VACANT: u32 = u32::MAX;

/// While the index of rooks by row or column is built, a rook's entry is prefetched this many rooks
/// before it is needed.
const LOOK_AHEAD: usize = 64;

/// A cell as `(row, column)` in an index by rows, or as `(column, row)` in an index by columns.
type Spot = (u32, u32);

/// An index of the rooks in each row, or in each column. Most rows and columns hold only a few
/// rooks, and looking at such a one costs a single cache miss.
#[derive(Clone, Debug)]
pub(super) struct Lines {
    axis: Axis,
    /// One entry, with slots for a few rooks, for each of the first *n* rows (or columns), where
    /// *n* is the number of rooks. Later rows have no entry, so that a board with more rows or
    /// columns than rooks costs no more memory.
    near: Vec<Line>,
    /// The rooks that have no slot in `near`, keyed by cell. Either their row (or column) has no
    /// entry in `near`, or all of its slots were taken.
    unseated: BTreeMap<Spot, u32>,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Line {
    places: [u32; SEATS],
    rooks: [u32; SEATS],
    unseated: u32,
}

impl Lines {
    pub(super) fn new(rooks: &[Cell], axis: Axis) -> Self {
        let empty = Line { places: [VACANT; SEATS], rooks: [0; SEATS], unseated: 0 };
        let near = memory::table(empty, rooks.len());
        let mut lines = Self { axis, near, unseated: BTreeMap::new() };
        let mut unseated = Vec::new();
        for (&cell, rook) in rooks.iter().zip(0..) {
            if let Some(upcoming) = rooks.get(rook as usize + LOOK_AHEAD) {
                memory::prefetch(lines.near.as_ptr(), upcoming.line(axis) as usize);
            }
            if !lines.try_to_seat(lines.spot(cell), rook) {
                unseated.push((lines.spot(cell), rook));
            }
        }
        Self { unseated: unseated.into_iter().collect(), ..lines }
    }

    /// Whether the inline slots of the row (or column) of `cell` show `rook` on that cell. A rook
    /// that is stored in the overflow map gives false even if it stands there.
    #[inline]
    pub(super) fn is_seated(&self, rook: usize, cell: Cell) -> bool {
        let (line, place) = self.spot(cell);
        self.near.get(line as usize).is_some_and(|Line { places, rooks, .. }| {
            let is_it = |seat: usize| (places[seat] == place) & (rooks[seat] as usize == rook);
            place != VACANT && (0..SEATS).fold(false, |any, seat| any | is_it(seat))
        })
    }

    /// The first rook that a slide along a line from `from` to `to` would meet. A rook on `to`
    /// counts, and the two cells must differ.
    #[inline]
    pub(super) fn first_in_the_way(&self, from: Cell, to: Cell) -> Option<u32> {
        let (line, from) = self.spot(from);
        let (_, to) = self.spot(to);
        let (low, high) = if from < to { (from + 1, to) } else { (to, from - 1) };
        let is_in_the_way = |place: u32| place.wrapping_sub(low) <= high - low;
        let near = self.near.get(line as usize);
        if let Some(Line { places, unseated: 0, .. }) = near
            && !places.iter().fold(false, |any, &place| any | is_in_the_way(place))
        {
            return None;
        }
        let mut unseated = self.unseated.range((line, low)..=(line, high));
        let unseated = if from < to { unseated.next() } else { unseated.next_back() };
        let seated = near.into_iter().flat_map(|line| line.places.into_iter().zip(line.rooks));
        let all = seated.chain(unseated.map(|(&(_, place), &rook)| (place, rook)));
        let in_the_way = all.filter(|&(place, _)| is_in_the_way(place));
        in_the_way.min_by_key(|&(place, _)| place.abs_diff(from)).map(|(_, rook)| rook)
    }

    #[inline]
    pub(super) fn relocate(&mut self, rook: u32, from: Cell, to: Cell) {
        self.remove(self.spot(from));
        if !self.try_to_seat(self.spot(to), rook) {
            self.unseated.insert(self.spot(to), rook);
        }
    }

    #[inline]
    fn spot(&self, cell: Cell) -> Spot {
        match self.axis {
            Axis::Row => (cell.row, cell.col),
            Axis::Column => (cell.col, cell.row),
        }
    }

    #[inline]
    fn try_to_seat(&mut self, (line, place): Spot, rook: u32) -> bool {
        let Some(line) = self.near.get_mut(line as usize) else { return false };
        let is_seated = line.replace(VACANT, place, rook);
        line.unseated += u32::from(!is_seated);
        is_seated
    }

    #[inline]
    fn remove(&mut self, spot @ (line, place): Spot) {
        if let Some(line) = self.near.get_mut(line as usize) {
            if line.replace(place, VACANT, 0) {
                return;
            }
            line.unseated -= 1;
        }
        self.unseated.remove(&spot);
    }
}

impl Line {
    /// Finds the first slot that holds the position `old`, and overwrites it with `rook` at the
    /// position `place`. Returns whether there was such a slot. Passing `VACANT` as `old` adds a
    /// rook, and passing it as `place` removes one.
    #[inline]
    fn replace(&mut self, old: u32, place: u32, rook: u32) -> bool {
        let mut is_done = false;
        for seat in 0..SEATS {
            let is_it = !is_done & (self.places[seat] == old);
            self.places[seat] = select_unpredictable(is_it, place, self.places[seat]);
            self.rooks[seat] = select_unpredictable(is_it, rook, self.rooks[seat]);
            is_done |= is_it;
        }
        is_done
    }
}
