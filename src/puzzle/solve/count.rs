//! Counts the fewest moves, as the sum of two one-dimensional problems: the rows and the columns.

use std::{error, fmt};

use super::kernel::{self, Rook};
use crate::common::parallel;
use crate::common::wording::counted;
use crate::puzzle::board;
use crate::puzzle::sorting;
use crate::{Axis, Board, BoardError, Size};

/// The fewest moves that leave one rook in each row and each column, for *n* rooks on an *n*×*n*
/// board.
///
/// Each rook is `[row, column]`. This checks the rooks as [`Board::new`] does, without copying
/// them.
///
/// ```
/// // Four rooks in the top row go down by 0, 1, 2 and 3.
/// assert_eq!(nrooks::min_moves(&[[0, 0], [0, 1], [0, 2], [0, 3]]), Ok(6));
/// ```
///
/// # Errors
///
/// If a rook is off the board, two share a cell, or there are none or more than
/// [`MAX_ROOKS`](crate::MAX_ROOKS).
pub fn min_moves(rooks: &[[u32; 2]]) -> Result<u64, BoardError> {
    min_moves_in_place(rooks)
}

/// Does what [`min_moves`] does, for any type of rook. This includes the arrays that Python shares
/// with the library.
///
/// # Errors
///
/// As for [`min_moves`].
pub fn min_moves_in_place(rooks: &[impl Rook]) -> Result<u64, BoardError> {
    board::check(rooks, None)?;
    Ok(kernel::count(rooks))
}

/// A way to find the fewest moves. All give the same number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Chooses the method for each axis: counting, which is faster, unless the axis has more rows
    /// (or columns) than there are rooks, and then sorting.
    #[default]
    Auto,
    /// Counts the moves by adding up the rooks that must cross each border between neighbouring
    /// rows or columns, in O(*n*). Not for boards with more rows or columns than rooks.
    Counting,
    /// Counts the moves by sorting the rooks along each axis and giving them their target rows and
    /// columns in that order, in O(*n* log *n*).
    Sorting,
}

/// Why a [`Method`] does not apply to a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MethodError {
    /// The counting method was chosen for a board with more rows or columns than rooks. It works
    /// only if every row and column ends with a rook.
    SpareLines {
        /// The number of rooks.
        rooks: usize,
        /// The size of the board.
        size: Size,
    },
}

impl fmt::Display for MethodError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::SpareLines { rooks, size } = *self;
        let rooks = counted(rooks, "rook");
        let need = "counting needs a rook for every line";
        write!(f, "{need}, but a {size} board with {rooks} has spare lines")
    }
}

impl error::Error for MethodError {}

impl Board {
    /// The fewest moves that leave no two rooks of this board in the same row or column.
    ///
    /// This takes O(*n*), or O(*n* log *n*) if there are more rows or columns than rooks. Large
    /// boards use [several threads](crate::set_threads).
    #[must_use]
    pub fn min_moves(&self) -> u64 {
        self.count(Method::Auto)
    }

    /// The fewest moves that solve this board, computed by the given method.
    ///
    /// ```
    /// use nrooks::{Board, Method};
    ///
    /// let board = Board::new([[0, 0], [1, 0], [1, 1]])?;
    /// assert_eq!(board.min_moves_by(Method::Sorting), Ok(3));
    /// assert_eq!(board.min_moves_by(Method::Counting), Ok(3));
    /// # Ok::<(), nrooks::BoardError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the method is [`Method::Counting`] and the board
    /// [has spare lines](Self::has_spare_lines).
    pub fn min_moves_by(&self, method: Method) -> Result<u64, MethodError> {
        if method == Method::Counting && self.has_spare_lines() {
            return Err(MethodError::SpareLines { rooks: self.rooks().len(), size: self.size() });
        }
        Ok(self.count(method))
    }

    fn count(&self, method: Method) -> u64 {
        let rooks = self.rooks();
        let may_count = method != Method::Sorting;
        if may_count && !self.has_spare_lines() {
            return kernel::count(rooks);
        }
        let cost = |axis| match self.size().lines(axis) {
            lines if may_count && lines as usize == rooks.len() => kernel::count_axis(rooks, axis),
            lines => sorting::cost(rooks.iter().map(|cell| cell.line(axis)), lines),
        };
        let (rows, cols) = parallel::join(rooks.len(), || cost(Axis::Row), || cost(Axis::Column));
        rows + cols
    }
}
