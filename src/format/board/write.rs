//! Boards to text.

use std::io::{self, Write};

use crate::Cell;

/// `[[0,1],[2,0]]`, with no line end.
pub fn write_list(out: &mut impl Write, rooks: &[Cell]) -> io::Result<()> {
    out.write_all(b"[")?;
    for (index, Cell { row, col }) in rooks.iter().enumerate() {
        write!(out, "{}[{row},{col}]", if index == 0 { "" } else { "," })?;
    }
    out.write_all(b"]")
}

/// A `row,col` header, then a rook a line.
pub fn write_csv(out: &mut impl Write, rooks: &[Cell]) -> io::Result<()> {
    writeln!(out, "row,col")?;
    rooks.iter().try_for_each(|Cell { row, col }| writeln!(out, "{row},{col}"))
}

/// The number of rooks, then a rook a line, from 1.
pub fn write_judge(out: &mut impl Write, rooks: &[Cell]) -> io::Result<()> {
    writeln!(out, "{}", rooks.len())?;
    rooks.iter().try_for_each(|Cell { row, col }| writeln!(out, "{} {}", row + 1, col + 1))
}
