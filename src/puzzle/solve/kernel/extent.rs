//! The bounding box of the rooks: the smallest rectangle that holds them all.

use super::{Rook, sweep};
use crate::Cell;
use crate::common::vector;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Extent {
    pub top_left: Cell,
    pub bottom_right: Cell,
}

impl Extent {
    const EMPTY: Self =
        Self { top_left: Cell::new(u32::MAX, u32::MAX), bottom_right: Cell::new(0, 0) };

    pub(crate) fn of<R: Rook>(rooks: &[R]) -> Self {
        let of_piece = |rooks: &[R]| {
            vector::widest(
                #[inline(always)]
                || {
                    let cells = rooks.iter().map(R::saturating_cell);
                    cells.fold(Self::EMPTY, |all, cell| {
                        all.union(Self { top_left: cell, bottom_right: cell })
                    })
                },
            )
        };
        sweep::in_pieces(rooks, of_piece, Self::union)
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        let each = |pick: fn(u32, u32) -> u32, a: Cell, b: Cell| {
            Cell::new(pick(a.row, b.row), pick(a.col, b.col))
        };
        Self {
            top_left: each(u32::min, self.top_left, other.top_left),
            bottom_right: each(u32::max, self.bottom_right, other.bottom_right),
        }
    }
}
