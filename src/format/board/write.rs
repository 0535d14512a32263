//! Boards to text.

use std::io::{self, Write};

use crate::text::write::numbers;
use crate::{Base, Cell};

/// `[[0,1],[2,0]]`, with no line end.
pub fn write_list(out: &mut impl Write, rooks: &[Cell]) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, cell) in rooks.iter().enumerate() {
        let opener = if index == 0 { "[" } else { ",[" };
        numbers(out, [(opener, cell.row.into()), (",", cell.col.into())], "]")?;
    }
    out.write_all(b"]")
}

/// A `row,col` header, then a rook a line.
pub fn write_csv(out: &mut impl Write, rooks: &[Cell]) -> io::Result<()> {
    writeln!(out, "row,col")?;
    write_lines(out, rooks, ",", Base::Zero)
}

/// The number of rooks, then a rook a line, from 1.
pub fn write_judge(out: &mut impl Write, rooks: &[Cell]) -> io::Result<()> {
    writeln!(out, "{}", rooks.len())?;
    write_lines(out, rooks, " ", Base::One)
}

fn write_lines(
    out: &mut impl Write,
    rooks: &[Cell],
    separator: &str,
    base: Base,
) -> io::Result<()> {
    rooks.iter().try_for_each(|cell| {
        numbers(out, [("", base.line(cell.row)), (separator, base.line(cell.col))], "\n")
    })
}
