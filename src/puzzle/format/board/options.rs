//! The options that the board reader takes, and the result that it returns.

use crate::{Base, Board, Size};

/// The ways to write a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Pairs in brackets, as source code has them.
    List,
    /// Objects with a `rooks` key.
    Json,
    /// A table with one rook in each row.
    Table,
    /// The number of rooks, then one rook on each line, with rows and columns counted from 1.
    Judge,
    /// A picture in characters.
    Grid,
}

/// What the user says about an input. Where a field is `None`, the reader decides from the input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The form.
    pub form: Option<Form>,
    /// The number of the first row and column.
    pub base: Option<Base>,
    /// The size of the board.
    pub size: Option<Size>,
    /// Whether a table has a header.
    pub header: Option<bool>,
    /// Whether each row of a table starts with a row name that has no cell in the header.
    pub row_names: Option<bool>,
}

/// A board that was read, and whether its text counted from 0 or from 1.
#[derive(Clone, Debug)]
pub struct Parsed {
    /// The board.
    pub board: Board,
    /// The base to use in messages about this board.
    pub base: Base,
}
