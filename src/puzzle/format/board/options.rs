//! The options that the board reader takes, and the result that it returns.

use crate::{Base, Board, Size};

/// The text formats in which a board can be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A board written as a list of `[row, column]` pairs in brackets, as in source code.
    List,
    /// A board written as a JSON object with a `rooks` key.
    Json,
    /// A board written as a table, such as a CSV file, with one rook in each row.
    Table,
    /// A board in the programming-contest format: the number of rooks, then one rook on each line,
    /// with rows and columns counted from 1.
    Judge,
    /// A board drawn as a grid of characters, such as `R` for a rook and `.` for an empty cell.
    Grid,
}

/// The user's settings for reading a board from text. Where a field is `None`, the reader decides
/// from the input.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// The text format that the board is written in.
    pub form: Option<Form>,
    /// Whether the input numbers its rows and columns from 0 or from 1.
    pub base: Option<Base>,
    /// The size of the board.
    pub size: Option<Size>,
    /// Whether a board that is written as a table starts with a header row.
    pub header: Option<bool>,
    /// Whether each row of a table starts with a row name that has no cell in the header.
    pub row_names: Option<bool>,
}

/// A board that was read, and whether its text counted from 0 or from 1.
#[derive(Clone, Debug)]
pub struct Parsed {
    /// The board that was read.
    pub board: Board,
    /// Whether messages about this board should number rooks, rows and columns from 0 or from 1, to
    /// match its input.
    pub base: Base,
}
