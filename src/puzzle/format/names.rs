//! The names of the values that the puzzle's options take, in the command and in Python.

use super::board::Form;
use crate::common::text::option_names::Names;
use crate::{Base, Method, Shape};

/// The values of `--base`, which says whether rows and columns are numbered from 0 or from 1.
pub const BASES: Names<Base> = &[("0", Base::Zero, ""), ("1", Base::One, "")];

/// The values of `--method`, which chooses the algorithm that counts the fewest moves.
pub const METHODS: Names<Method> = &[
    ("auto", Method::Auto, ""),
    ("counting", Method::Counting, ""),
    ("sorting", Method::Sorting, ""),
];

/// The values of `--from`, which names the text format of an input board.
pub const FORMS: Names<Form> = &[
    ("list", Form::List, ""),
    ("json jsonl", Form::Json, ""),
    ("table csv tsv", Form::Table, ""),
    ("judge", Form::Judge, ""),
    ("grid", Form::Grid, ""),
];

/// The names of the text formats in which nrooks can write a board.
pub const WRITTEN_FORMS: Names<Form> = &[
    ("list", Form::List, "A list such as [[0,0],[1,0]], counted from 0"),
    ("csv", Form::Table, "A `row,col` header, then one line for each rook, counted from 0"),
    (
        "judge",
        Form::Judge,
        "The contest format: N, then a line `ROW COL` for each rook, counted from 1",
    ),
];

/// The values of `--shape`, which says how the rooks of a generated board are placed.
pub const SHAPES: Names<Shape> = &[
    ("uniform", Shape::Uniform, "Anywhere"),
    ("row", Shape::Row, "All in one row"),
    ("column", Shape::Column, "All in one column"),
    ("corner", Shape::Corner, "Packed into the top left corner"),
    ("cluster", Shape::Cluster, "Close together, somewhere on the board"),
    ("peaceful", Shape::Peaceful, "Already one in each row and column"),
];
