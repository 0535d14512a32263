//! Plans to text, streamed.

use std::io::{self, Write};

use crate::format::board::write_list;
use crate::wording::counted;
use crate::{Base, Board, Direction, Plan, Size, Slide, Step};

/// `# 3 moves, base 0`, then a slide a line.
pub fn write_text(out: &mut impl Write, plan: &Plan, base: Base) -> io::Result<()> {
    writeln!(out, "# {}, base {}", counted(plan.moves(), "move"), base.first())?;
    plan.slides().try_for_each(|Slide { rook, from, to }| {
        writeln!(out, "rook {}: {} -> {}", base.rook(rook), base.cell(from), base.cell(to))
    })
}

/// One line of JSON with the board and the slides, from 0.
pub fn write_json(out: &mut impl Write, board: &Board, plan: &Plan) -> io::Result<()> {
    let Size { rows, cols } = board.size();
    write!(out, r#"{{"size":[{rows},{cols}],"rooks":"#)?;
    write_list(out, board.rooks())?;
    write!(out, r#","moves":{},"slides":["#, plan.moves())?;
    for (index, Slide { rook, from, to }) in plan.slides().enumerate() {
        let comma = if index == 0 { "" } else { "," };
        write!(
            out,
            r#"{comma}{{"rook":{rook},"from":[{},{}],"to":[{},{}]}}"#,
            from.row, from.col, to.row, to.col
        )?;
    }
    writeln!(out, "]}}")
}

/// The number of steps, then a step a line, with rooks from 1.
pub fn write_steps(out: &mut impl Write, plan: &Plan) -> io::Result<()> {
    writeln!(out, "{}", plan.moves())?;
    plan.steps().try_for_each(|Step { rook, direction }| {
        let letter = match direction {
            Direction::Up => 'U',
            Direction::Down => 'D',
            Direction::Left => 'L',
            Direction::Right => 'R',
        };
        writeln!(out, "{} {letter}", rook + 1)
    })
}
