//! Lets the tuned loops that check and solve a board read rooks in whatever type the caller stores
//! them, so that no rook is copied.

use crate::Cell;

/// A type that stores one rook's row and column.
pub trait Rook: Sync {
    /// The rook's cell. Use this only once the rook is known to be on the board.
    fn cell(&self) -> Cell;

    /// The rook's cell, with a row or column that is too large for a `u32` replaced by a number
    /// that is off every board.
    #[inline]
    fn saturating_cell(&self) -> Cell {
        self.cell()
    }
}

impl Rook for Cell {
    #[inline]
    fn cell(&self) -> Cell {
        *self
    }
}

impl Rook for [u32; 2] {
    #[inline]
    fn cell(&self) -> Cell {
        (*self).into()
    }
}
