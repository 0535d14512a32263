use std::{error, fmt};

use crate::common::wording::counted;
use crate::{Base, Cell, Size};

/// Why some rooks do not make a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BoardError {
    /// There is no rook.
    NoRooks,
    /// There are more than [`MAX_ROOKS`](crate::MAX_ROOKS) rooks.
    TooManyRooks {
        /// The most rooks allowed.
        limit: usize,
    },
    /// The board has fewer rows or fewer columns than rooks, so it can never be peaceful.
    TooSmall {
        /// The number of rooks.
        rooks: usize,
        /// The size of the board.
        size: Size,
    },
    /// A rook is off the board.
    OffBoard {
        /// The first rook that is off the board.
        rook: usize,
        /// Where it stands.
        cell: Cell,
        /// The size of the board.
        size: Size,
    },
    /// Two rooks stand on one cell.
    SharedCell {
        /// The rook that was there first, and the first rook to repeat a cell.
        rooks: [usize; 2],
        /// Where both stand.
        cell: Cell,
    },
}

impl BoardError {
    /// The message, with rooks and cells counted from `base`.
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
