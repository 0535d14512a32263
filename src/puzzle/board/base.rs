//! Whether rooks, rows and columns are numbered from 0 or from 1, which matters only in text.

use std::fmt;

use crate::Cell;

/// The number that a text gives to the first rook, row and column.
///
/// Values in this library always count from 0. A `Base` says how to show them to people.
///
/// ```
/// use nrooks::{Base, Board};
///
/// let error = Board::new([[0, 0], [0, 0]]).unwrap_err();
/// assert_eq!(error.to_string(), "rooks 0 and 1 share the cell (0, 0)");
/// assert_eq!(error.display(Base::One).to_string(), "rooks 1 and 2 share the cell (1, 1)");
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Base {
    /// Rooks, rows and columns are numbered from 0, as in programs.
    #[default]
    Zero,
    /// Rooks, rows and columns are numbered from 1, as in programming contests.
    One,
}

impl Base {
    pub(crate) const fn first(self) -> u32 {
        match self {
            Self::Zero => 0,
            Self::One => 1,
        }
    }

    pub(crate) fn line(self, line: u32) -> u64 {
        u64::from(line) + u64::from(self.first())
    }

    pub(crate) fn rook(self, rook: usize) -> u64 {
        (rook as u64).saturating_add(self.first().into())
    }

    pub(crate) fn cell(self, cell: Cell) -> impl fmt::Display {
        fmt::from_fn(move |f| write!(f, "({}, {})", self.line(cell.row), self.line(cell.col)))
    }
}
