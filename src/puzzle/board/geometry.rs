//! Cells, sizes and directions.

use std::fmt;

/// A cell of a board. Row 0 is at the top and column 0 on the left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The row, from 0.
    pub row: u32,
    /// The column, from 0.
    pub col: u32,
}

impl Cell {
    /// The cell in the given row and column.
    #[must_use]
    pub const fn new(row: u32, col: u32) -> Self {
        Self { row, col }
    }

    /// The row or the column that this cell lies on.
    #[inline]
    pub(crate) const fn line(self, axis: Axis) -> u32 {
        match axis {
            Axis::Row => self.row,
            Axis::Column => self.col,
        }
    }

    /// The number of moves that a rook needs between two cells of an empty board: their Manhattan
    /// distance.
    pub(crate) fn distance(self, other: Self) -> u64 {
        u64::from(self.row.abs_diff(other.row)) + u64::from(self.col.abs_diff(other.col))
    }
}

impl From<[u32; 2]> for Cell {
    #[inline]
    fn from([row, col]: [u32; 2]) -> Self {
        Self { row, col }
    }
}

impl From<&[u32; 2]> for Cell {
    #[inline]
    fn from(pair: &[u32; 2]) -> Self {
        Self::from(*pair)
    }
}

impl From<Cell> for [u32; 2] {
    #[inline]
    fn from(cell: Cell) -> Self {
        [cell.row, cell.col]
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.col)
    }
}

/// How many rows and columns a board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// The number of rows.
    pub rows: u32,
    /// The number of columns.
    pub cols: u32,
}

impl Size {
    /// A board of `rows` rows and `cols` columns.
    #[must_use]
    pub const fn new(rows: u32, cols: u32) -> Self {
        Self { rows, cols }
    }

    /// A board of `side` rows and as many columns.
    #[must_use]
    pub const fn square(side: u32) -> Self {
        Self::new(side, side)
    }

    /// Whether `cell` lies on a board of this size.
    #[inline]
    #[must_use]
    pub const fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The board's number of rows or its number of columns, as `axis` says.
    pub(crate) const fn lines(self, axis: Axis) -> u32 {
        match axis {
            Axis::Row => self.rows,
            Axis::Column => self.cols,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

/// Selects either the rows or the columns of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// The rows of a board.
    Row,
    /// The columns of a board.
    Column,
}

impl Axis {
    #[cfg(any(test, feature = "tables"))]
    pub(crate) const BOTH: [Self; 2] = [Self::Row, Self::Column];
}

impl fmt::Display for Axis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Row => "row",
            Self::Column => "column",
        })
    }
}

/// The four directions in which a rook can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// A step up, which subtracts one from the rook's row.
    Up,
    /// A step down, which adds one to the rook's row.
    Down,
    /// A step to the left, which subtracts one from the rook's column.
    Left,
    /// A step to the right, which adds one to the rook's column.
    Right,
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}
