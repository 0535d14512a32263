//! The names that people give to a rook's row and column.

use crate::Axis;
use crate::common::text::error::{ReadError, Result};
use crate::common::text::quote::quoted;

/// The pairs of names by which a table header or a key may refer to a rook's row and column. If a
/// header has several pairs, the one that is earlier here is used.
const NAMES: [[&[&str]; 2]; 6] = [
    [&["row", "rows"], &["col", "cols", "column", "columns"]],
    [&["r"], &["c"]],
    [&["x"], &["y"]],
    [&["i"], &["j"]],
    [&["v1", "x1", "[,1]"], &["v2", "x2", "[,2]"]],
    [&["r", "row"], &["c", "col", "column"]],
];

const FILLERS: [&str; 11] =
    ["", "index", "idx", "number", "num", "no", "rook", "pos", "position", "coord", "coordinate"];

/// Splits a name such as `rowIdx`, `row_idx` or `Row idx (0-based)` into lower-case words. Filler
/// words such as `idx`, and a remark in brackets, are dropped.
fn words(name: &str) -> Vec<String> {
    if name.starts_with("[,") {
        return vec![name.to_owned()];
    }
    let name = name.trim_start_matches('(').split(['(', '[']).next().unwrap_or("");
    let mut spaced = String::new();
    for (c, before) in name.chars().zip(std::iter::once(' ').chain(name.chars())) {
        if c.is_uppercase() && before.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(c.to_lowercase());
    }
    let words = spaced.split(|c: char| c.is_whitespace() || "_-.#)".contains(c));
    words.filter(|word| !FILLERS.contains(word)).map(String::from).collect()
}

fn axis_of(word: &str) -> Option<Axis> {
    Axis::BOTH
        .into_iter()
        .find(|&axis| NAMES.iter().any(|pair| pair[axis as usize].contains(&word)))
}

/// Whether a column heading or a key, such as `row` or `colIdx`, means a rook's row, its column, or
/// neither.
pub(super) fn axis_named(name: &str) -> Option<Axis> {
    axis_of(&words(name).join(" "))
}

/// Whether any one word of `name` means a rook's row or its column. For example, `start_col`
/// mentions the column.
pub(super) fn axis_mentioned(name: &str) -> Option<Axis> {
    words(name).iter().find_map(|word| axis_of(word))
}

/// Lists the columns of `header` that could hold a rook's row, and those that could hold its
/// column. Returns `None` unless both lists have an entry.
pub(super) fn candidates(header: &[String]) -> Option<[Vec<usize>; 2]> {
    let exact: Vec<String> = header.iter().map(|name| name.to_lowercase()).collect();
    let loose: Vec<String> = header.iter().map(|name| words(name).join(" ")).collect();
    let find = |wanted: &[&str]| {
        // An exact name wins over a loose one: in a table that has `row`, a column `row_num` holds
        // something else.
        [&exact, &loose].into_iter().find_map(|names| {
            let matching =
                (0..names.len()).filter(|&column| wanted.contains(&names[column].as_str()));
            Some(matching.collect::<Vec<_>>()).filter(|columns| !columns.is_empty())
        })
    };
    NAMES.iter().find_map(|[rows, cols]| Some([find(rows)?, find(cols)?]))
}

/// Returns the indexes of the table columns that `header` names as a rook's row and as its column,
/// or `None` if it does not name both.
///
/// It is an error if two table columns could hold the same coordinate. A header that names only one
/// coordinate is an error if that name is in the other coordinate's place, as in `col,foo` or
/// `foo,row`.
pub fn columns_named(header: &[String]) -> Result<Option<[usize; 2]>> {
    let Some(named) = candidates(header) else {
        let is_misplaced =
            |&(name, axis): &(&String, Axis)| axis_named(name).is_some_and(|named| named != axis);
        let Some((name, axis)) = header.iter().zip(Axis::BOTH).find(is_misplaced) else {
            return Ok(None);
        };
        return Err(ReadError::new(format!("{} stands where the {axis} should", quoted(name))));
    };
    match ambiguity(header, &named) {
        Some((_, cause)) => Err(ReadError::new(cause)),
        None => Ok(Some(named.map(|columns| columns[0]))),
    }
}

/// If two columns of a table could both hold a rook's row, or both its column, returns the second
/// of them and a message that names both.
pub(super) fn ambiguity(header: &[String], named: &[Vec<usize>; 2]) -> Option<(usize, String)> {
    Axis::BOTH.iter().zip(named).find_map(|(axis, columns)| {
        let &[first, second] = columns.first_chunk()?;
        let [a, b] = [first, second].map(|column| quoted(&header[column]));
        Some((second, format!("both {a} and {b} could be the {axis}")))
    })
}
