//! What is asked of the reader, and what it gives.

use crate::{Base, Board, Size};

/// The ways to write a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Pairs in brackets, as source code has them.
    List,
    /// Objects with a `rooks` key.
    Json,
    /// A rook a row.
    Table,
    /// The number of rooks, then a rook a line, from 1.
    Judge,
    /// A picture in characters.
    Grid,
}

/// What the user says about an input. `None` leaves a matter to the input.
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
    /// Whether its rows start with a name that the header has no cell for.
    pub row_names: Option<bool>,
}

/// A board, and how its text counted.
#[derive(Clone, Debug)]
pub struct Parsed {
    /// The board.
    pub board: Board,
    /// The base to use when speaking of it.
    pub base: Base,
}
