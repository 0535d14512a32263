//! Writes the solution of a board as text, one move at a time.

use std::io::{self, Write};

use crate::common::text::write::numbers;
use crate::common::wording::counted;
use crate::puzzle::format::board::write_list;
use crate::{Base, Board, Direction, Plan, Size, Slide, Step};

/// Writes a solution for people to read: a heading such as `# 3 moves, base 0`, then one line for
/// each slide, such as `rook 2: (1, 1) -> (2, 1)`.
pub fn write_text(out: &mut impl Write, plan: &Plan, base: Base) -> io::Result<()> {
    writeln!(out, "# {}, base {}", counted(plan.moves(), "move"), base.first())?;
    plan.slides().try_for_each(|slide| {
        write_slide(out, slide, base, ["rook ", ": (", ", ", ") -> (", ")\n"])
    })
}

/// Writes a board and the slides that solve it as one line of JSON, with rooks, rows and columns
/// counted from 0.
pub fn write_json(out: &mut impl Write, board: &Board, plan: &Plan) -> io::Result<()> {
    let Size { rows, cols } = board.size();
    write!(out, r#"{{"size":[{rows},{cols}],"rooks":"#)?;
    write_list(out, board.rooks())?;
    write!(out, r#","moves":{},"slides":["#, plan.moves())?;
    for (index, slide) in plan.slides().enumerate() {
        let opener = if index == 0 { r#"{"rook":"# } else { r#",{"rook":"# };
        write_slide(out, slide, Base::Zero, [opener, r#","from":["#, ",", r#"],"to":["#, "]}"])?;
    }
    writeln!(out, "]}}")
}

#[inline]
fn write_slide(
    out: &mut impl Write,
    slide: Slide,
    base: Base,
    [rook, from, comma, to, end]: [&str; 5],
) -> io::Result<()> {
    let parts = [
        (rook, base.rook(slide.rook)),
        (from, base.line(slide.from.row)),
        (comma, base.line(slide.from.col)),
        (to, base.line(slide.to.row)),
        (comma, base.line(slide.to.col)),
    ];
    numbers(out, parts, end)
}

/// Writes a solution in the programming-contest format: the number of one-cell steps, then one line
/// such as `3 U` for each step, with rooks counted from 1.
pub fn write_steps(out: &mut impl Write, plan: &Plan) -> io::Result<()> {
    writeln!(out, "{}", plan.moves())?;
    plan.steps().try_for_each(|Step { rook, direction }| {
        let end = match direction {
            Direction::Up => " U\n",
            Direction::Down => " D\n",
            Direction::Left => " L\n",
            Direction::Right => " R\n",
        };
        numbers(out, [("", Base::One.rook(rook))], end)
    })
}
