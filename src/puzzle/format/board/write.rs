//! Writes boards as text.

use std::io::{self, Write};

use super::Form;
use crate::common::text::write::numbers;
use crate::{Base, Cell};

/// Writes `rooks` as a CSV table or in the programming-contest format if `form` says so, and
/// otherwise as a list in brackets. The output ends with a line end.
pub fn write(out: &mut impl Write, rooks: &[Cell], form: Form) -> io::Result<()> {
    let (heading, separator, base) = match form {
        Form::Table => ("row,col".to_owned(), ",", Base::Zero),
        Form::Judge => (rooks.len().to_string(), " ", Base::One),
        _ => return write_list(out, rooks).and_then(|()| writeln!(out)),
    };
    writeln!(out, "{heading}")?;
    rooks.iter().try_for_each(|cell| {
        numbers(out, [("", base.line(cell.row)), (separator, base.line(cell.col))], "\n")
    })
}

/// Writes `rooks` as a list such as `[[0,1],[2,0]]`, with no line end.
pub(crate) fn write_list(out: &mut impl Write, rooks: &[Cell]) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, cell) in rooks.iter().enumerate() {
        let opener = if index == 0 { "[" } else { ",[" };
        numbers(out, [(opener, cell.row.into()), (",", cell.col.into())], "]")?;
    }
    out.write_all(b"]")
}
