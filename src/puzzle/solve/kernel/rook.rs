//! A rook as its owner stores it, so that none is copied.

use crate::Cell;

/// A row and a column.
pub trait Rook: Sync {
    /// Its cell, once it is known to be on the board.
    fn cell(&self) -> Cell;

    /// Its cell, where a number that is too large becomes one that is off any board.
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
