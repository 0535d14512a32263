use std::{error, fmt};

use crate::common::wording::counted;
use crate::{Base, Cell, Size};

/// The reason why a list of rooks is not a valid board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// The list of rooks is empty.
    NoRooks,
    /// There are more than [`MAX_ROOKS`](crate::MAX_ROOKS) rooks.
    TooManyRooks {
        /// The most rooks allowed.
        limit: usize,
    },
    /// The board has fewer rows or fewer columns than rooks, so the rooks can never each have a row
    /// and a column of their own.
    TooSmall {
        /// The number of rooks.
        rooks: usize,
        /// The size of the board.
        size: Size,
    },
    /// A rook is off the board.
    OffBoard {
        /// The index of the first rook that is off the board.
        rook: usize,
        /// The cell, outside the board, that was given for the rook.
        cell: Cell,
        /// The size of the board.
        size: Size,
    },
    /// Two rooks stand on one cell.
    SharedCell {
        /// The indexes of the two rooks, the earlier one first. The later one is the first rook in
        /// the list to repeat a cell.
        rooks: [usize; 2],
        /// The cell that the two rooks share.
        cell: Cell,
    },
}

impl BoardError {
    /// The error message, with rooks, rows and columns numbered from `base` (0 or 1).
    #[must_use]
    pub fn display(&self, base: Base) -> impl fmt::Display {
        fmt::from_fn(move |f| match *self {
            Self::NoRooks => write!(f, "there are no rooks"),
            Self::TooManyRooks { limit } => write!(f, "a board is past the limit of {limit} rooks"),
            Self::TooSmall { rooks, size } => write!(
                f,
                "a {size} board is too small for {}: each needs a row and a column of its own",
                counted(rooks, "rook"),
            ),
            Self::OffBoard { rook, cell, size } => {
                let rook = base.rook(rook);
                let cell = base.cell(cell);
                write!(f, "rook {rook} at {cell} is off the {size} board")
            }
            Self::SharedCell { rooks, cell } => {
                let [first, second] = rooks.map(|rook| base.rook(rook));
                write!(f, "rooks {first} and {second} share the cell {}", base.cell(cell))
            }
        })
    }
}

impl fmt::Display for BoardError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Base::Zero).fmt(f)
    }
}

impl error::Error for BoardError {}
