//! The `Board` type, whose constructors check the rooks, so that every board is valid.

pub(crate) mod base;
mod error;
pub(crate) mod generate;
pub(crate) mod geometry;
pub(crate) mod moves;

pub use error::BoardError;

use super::solve::kernel::{self, Extent, Rook};
use crate::{Cell, Size};

/// The most rooks that a board may hold.
pub const MAX_ROOKS: usize = 100_000_000;

/// A valid position of the puzzle: rooks on distinct cells of a board that has at least as many
/// rows, and as many columns, as there are rooks.
///
/// A rook is known by its index in the order given.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rooks: Vec<Cell>,
    size: Size,
}

impl Board {
    /// Puts *n* rooks on an *n*×*n* board. Checking them takes two passes over the rooks, and a
    /// sort of a few rooks.
    ///
    /// ```
    /// use nrooks::{Board, Size};
    ///
    /// let board = Board::new([[0, 0], [1, 0], [1, 1]])?;
    /// assert_eq!(board.size(), Size::square(3));
    /// # Ok::<(), nrooks::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a rook is off the board, two share a cell, or there are none or more than [`MAX_ROOKS`].
    pub fn new(rooks: impl IntoIterator<Item = impl Into<Cell>>) -> Result<Self, BoardError> {
        Self::from_cells(collect(rooks)?, None).map_err(|(error, _)| error)
    }

    /// Puts rooks on a board of the given size, which may have more rows or columns than rooks.
    /// Time and memory depend on the number of rooks, not on the size of the board.
    ///
    /// ```
    /// use nrooks::{Board, Size};
    ///
    /// // With room on both sides, the middle rook of three in a row can stay.
    /// let board = Board::with_size([[5, 4], [5, 5], [5, 6]], Size::square(1_000_000_000))?;
    /// assert_eq!(board.min_moves(), 2);
    /// # Ok::<(), nrooks::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Board::new`], and if there are fewer rows or fewer columns than rooks.
    pub fn with_size(
        rooks: impl IntoIterator<Item = impl Into<Cell>>,
        size: Size,
    ) -> Result<Self, BoardError> {
        Self::from_cells(collect(rooks)?, Some(size)).map_err(|(error, _)| error)
    }

    /// The cell of each rook.
    #[must_use]
    pub fn rooks(&self) -> &[Cell] {
        &self.rooks
    }

    /// The number of rows and columns.
    #[must_use]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether there are more rows or more columns than rooks.
    #[must_use]
    pub fn has_spare_lines(&self) -> bool {
        self.size.rows.max(self.size.cols) as usize > self.rooks.len()
    }

    /// Builds a board without copying `rooks`. An error hands the rooks back, so that the parser
    /// that read them can suggest how to mend its input.
    pub(crate) fn from_cells(
        rooks: Vec<Cell>,
        size: Option<Size>,
    ) -> Result<Self, (BoardError, Vec<Cell>)> {
        match check(&rooks, size) {
            Ok(size) => Ok(Self { rooks, size }),
            Err(error) => Err((error, rooks)),
        }
    }
}

fn fitting_size(rooks: usize, size: Option<Size>) -> Result<Size, BoardError> {
    let least = default_size(rooks)?;
    match size {
        Some(size) if size.rows.min(size.cols) < least.rows => {
            Err(BoardError::TooSmall { rooks, size })
        }
        _ => Ok(size.unwrap_or(least)),
    }
}

/// Collects the rooks into a vector. It takes at most one rook more than `MAX_ROOKS`, so that an
/// endless iterator leads to an error too.
fn collect(rooks: impl IntoIterator<Item = impl Into<Cell>>) -> Result<Vec<Cell>, BoardError> {
    let rooks = rooks.into_iter();
    if rooks.size_hint().0 > MAX_ROOKS {
        return Err(BoardError::TooManyRooks { limit: MAX_ROOKS });
    }
    Ok(rooks.take(MAX_ROOKS + 1).map(Into::into).collect())
}

/// The size of the square board that has one row and one column for each rook.
pub(crate) fn default_size(rooks: usize) -> Result<Size, BoardError> {
    match u32::try_from(rooks) {
        Ok(0) => Err(BoardError::NoRooks),
        Ok(side) if rooks <= MAX_ROOKS => Ok(Size::square(side)),
        _ => Err(BoardError::TooManyRooks { limit: MAX_ROOKS }),
    }
}

/// Checks that every rook is on the board and has a cell of its own, and returns the board's size.
pub(super) fn check(rooks: &[impl Rook], size: Option<Size>) -> Result<Size, BoardError> {
    let size = fitting_size(rooks.len(), size)?;
    let extent = Extent::of(rooks);
    if !size.contains(extent.bottom_right)
        && let Some(rook) = rooks.iter().position(|rook| !size.contains(rook.saturating_cell()))
    {
        return Err(BoardError::OffBoard { rook, cell: rooks[rook].saturating_cell(), size });
    }
    match kernel::shared_cell(rooks, extent) {
        Some(pair) => Err(BoardError::SharedCell { rooks: pair, cell: rooks[pair[0]].cell() }),
        None => Ok(size),
    }
}
