//! The names that users give to the values of an option, in the command and in Python.

use super::board::Form;
use crate::{Base, Method, Shape};

/// The values that one command-line or Python option accepts. Each entry holds a value's names, the
/// value, and its help text. The names are separated by spaces, with the main name first.
pub type Names<T> = &'static [(&'static str, T, &'static str)];

/// The values of `--base`, which says whether rows and columns are numbered from 0 or from 1.
pub const BASES: Names<Base> = &[("0", Base::Zero, ""), ("1", Base::One, "")];

/// The values of a yes-or-no option such as `--header`.
pub const ANSWERS: Names<bool> = &[("yes", true, ""), ("no", false, "")];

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
    ("list", Form::List, "One line of brackets, from 0"),
    ("csv", Form::Table, "A `row,col` header, then a rook a line, from 0"),
    ("judge", Form::Judge, "N, then a rook a line, from 1"),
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

/// Looks up the option value called `name`. If there is none, the error lists the valid names.
pub fn value<T: Copy>(names: Names<T>, name: &str) -> Result<T, String> {
    let found = names.iter().find(|(known, ..)| known.split(' ').any(|known| known == name));
    let all = || names.iter().flat_map(|(known, ..)| known.split(' ')).collect::<Vec<_>>();
    found.map(|&(_, value, _)| value).ok_or_else(|| format!("one of {:?}, not {name:?}", all()))
}
