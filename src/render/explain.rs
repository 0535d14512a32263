//! Why a board takes the moves that it does, in 80 columns.

use std::fmt::{self, Display, Formatter};

use crate::rooks::axis::sorting::{self, Assignment};
use crate::rooks::kernel::counting;
use crate::wording::counted;
use crate::{Axis, Base, Board, Cell, Size};

/// The longest side whose tables fit the width. A larger board gets a summary.
const MAX_DRAWN_SIDE: u32 = 15;
const WIDTH: usize = 80;

/// ANSI styles. Yellow and blue stay apart for colour-blind readers.
const BOLD: &str = "1";
const DIM: &str = "2";
const CROWDED: &str = "1;33";
const EMPTY: &str = "1;34";

/// The explanation of `board`, counted from `base`, with ANSI colours if `color`.
#[must_use]
pub fn explain(board: &Board, base: Base, color: bool) -> impl Display {
    let ranked = Axis::BOTH.map(|axis| {
        sorting::assign(board.rooks().iter().map(|cell| cell.line(axis)), board.size().lines(axis))
            .collect()
    });
    Explanation { board, base, color, ranked }
}

struct Explanation<'a> {
    board: &'a Board,
    base: Base,
    color: bool,
    /// For each axis, the rooks in sorted order with their targets.
    ranked: [Vec<Assignment>; 2],
}

impl Display for Explanation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (rooks, size) = (counted(self.board.rooks().len(), "rook"), self.board.size());
        self.heading(f, format_args!("{rooks} on a board of {size}"))?;
        if size.rows.max(size.cols) <= MAX_DRAWN_SIDE {
            writeln!(f, "The right and bottom margins count the rooks on each line.\n")?;
            self.grid(f, self.board.rooks())?;
            Axis::BOTH.into_iter().try_for_each(|axis| self.tables(f, axis))?;
            self.heading(f, "The peaceful board")?;
            writeln!(f)?;
            self.grid(f, &self.board.plan().targets())?;
        } else {
            let drawn = Size::square(MAX_DRAWN_SIDE);
            writeln!(f, "This is a summary. Boards up to {drawn} are drawn in full.\n")?;
            Axis::BOTH.into_iter().try_for_each(|axis| self.summary(f, axis))?;
        }
        let [rows, cols] = Axis::BOTH.map(|axis| self.moves(axis));
        self.heading(f, format_args!("Total: {rows} + {cols} = {}", counted(rows + cols, "move")))?;
        self.reasons(f)
    }
}

impl Explanation<'_> {
    fn moves(&self, axis: Axis) -> u64 {
        self.ranked[axis as usize].iter().map(|way| u64::from(way.from.abs_diff(way.to))).sum()
    }

    fn paint(&self, style: &str, text: impl Display) -> String {
        if self.color { format!("\x1b[{style}m{text}\x1b[0m") } else { text.to_string() }
    }

    fn heading(&self, f: &mut Formatter<'_>, text: impl Display) -> fmt::Result {
        writeln!(f, "{}", self.paint(BOLD, text))
    }

    fn axis_heading(&self, f: &mut Formatter<'_>, axis: Axis) -> fmt::Result {
        let (name, way) =
            if axis == Axis::Row { ("Rows", "up or down") } else { ("Columns", "left or right") };
        self.heading(f, format_args!("{name}: {} {way}", counted(self.moves(axis), "move")))
    }

    /// A line's number of rooks, in `width` columns.
    fn count(&self, count: usize, width: usize) -> String {
        let text = format!("{count:width$}");
        match count {
            0 => self.paint(EMPTY, text),
            1 => text,
            _ => self.paint(CROWDED, text),
        }
    }

    fn grid(&self, f: &mut Formatter<'_>, rooks: &[Cell]) -> fmt::Result {
        let size = self.board.size();
        let count =
            |axis, line| self.count(rooks.iter().filter(|cell| cell.line(axis) == line).count(), 3);
        let number = |line| self.paint(DIM, format_args!("{:3}", self.base.line(line)));
        let rule = "─".repeat(3 * size.cols as usize + 2);
        writeln!(f, "     {}\n    ┌{rule}┐", (0..size.cols).map(number).collect::<String>())?;
        for row in 0..size.rows {
            let look = |col| {
                if rooks.contains(&Cell::new(row, col)) { (BOLD, "  R") } else { (DIM, "  .") }
            };
            let squares: String =
                (0..size.cols).map(look).map(|(style, text)| self.paint(style, text)).collect();
            writeln!(f, "{} │{squares}  │{}", number(row), count(Axis::Row, row))?;
        }
        let counts: String = (0..size.cols).map(|col| count(Axis::Column, col)).collect();
        writeln!(f, "    └{rule}┘\n     {counts}\n")
    }

    fn tables(&self, f: &mut Formatter<'_>, axis: Axis) -> fmt::Result {
        let (ranked, lines) = (&self.ranked[axis as usize], 0..self.board.size().lines(axis));
        let number = |line| format!("{:4}", self.base.line(line));
        let sum = |total: u64| self.paint(BOLD, format_args!(" = {total}"));
        self.axis_heading(f, axis)?;

        writeln!(f, "\n  By sorting: the rooks keep their order and take a {axis} each.")?;
        table_row(f, "sorted", ranked.iter().map(|way| number(way.from)), "")?;
        table_row(f, "target", ranked.iter().map(|way| number(way.to)), "")?;
        let distances = ranked.iter().map(|way| format!("{:4}", way.from.abs_diff(way.to)));
        table_row(f, "moves", distances, &sum(self.moves(axis)))?;

        let on = |line, end: fn(&Assignment) -> u32| {
            ranked.iter().filter(|way| end(way) == line).count()
        };
        let (now, wanted) = (|line| on(line, |way| way.from), |line| on(line, |way| way.to));
        let surpluses = lines.clone().take(lines.len() - 1).scan(0, |surplus, line| {
            *surplus += now(line).cast_signed() - wanted(line).cast_signed();
            Some(*surplus)
        });
        let (forwards, backwards) =
            if axis == Axis::Row { ("down", "up") } else { ("right", "left") };
        writeln!(
            f,
            "\n  By counting: the surplus before a border crosses it, + {forwards} or - {backwards}."
        )?;
        table_row(f, axis, lines.clone().map(number), "")?;
        table_row(f, "rooks", lines.clone().map(|line| self.count(now(line), 4)), "")?;
        table_row(f, "wanted", lines.clone().map(|line| format!("{:4}", wanted(line))), "")?;
        // Half a cell's shift puts each border between its two lines.
        let between = |cells: Vec<String>| [format!("  {}  ", cells.concat())].into_iter();
        let signed =
            |surplus| if surplus == 0 { "   0".to_owned() } else { format!("{surplus:+4}") };
        table_row(f, "surplus", between(surpluses.clone().map(signed).collect()), "")?;
        let crossings = surpluses.map(isize::unsigned_abs);
        let total = sum(crossings.clone().sum::<usize>() as u64);
        let crossings = crossings.map(|moves| format!("{moves:4}"));
        table_row(f, "moves", between(crossings.collect()), &total)?;
        writeln!(f)
    }

    fn summary(&self, f: &mut Formatter<'_>, axis: Axis) -> fmt::Result {
        let ranked = &self.ranked[axis as usize];
        let occupied = ranked.chunk_by(|a, b| a.from == b.from);
        let empty = self.board.size().lines(axis) as usize - occupied.clone().count();
        let crowded = occupied.clone().filter(|rooks| rooks.len() > 1);
        self.axis_heading(f, axis)?;
        writeln!(f, "  Empty {axis}s: {empty}. Crowded {axis}s: {}.", crowded.clone().count())?;
        if let Some(fullest) = crowded.rev().max_by_key(|rooks| rooks.len()) {
            let line = self.base.line(fullest[0].from);
            writeln!(f, "  The fullest is {axis} {line}, with {} rooks.", fullest.len())?;
        }
        let moving = ranked.iter().rev().filter(|way| way.from != way.to);
        if let Some(way) = moving.max_by_key(|way| way.from.abs_diff(way.to)) {
            let (rook, from, to) =
                (self.base.rook(way.rook), self.base.line(way.from), self.base.line(way.to));
            writeln!(f, "  Rook {rook} goes farthest, from {axis} {from} to {to}.")?;
        }
        writeln!(f, "  By sorting, the distances to the targets add up to {}.", self.moves(axis))?;
        if ranked.len() == self.board.size().lines(axis) as usize {
            let lines = self.board.rooks().iter().map(|cell| cell.line(axis));
            let total = counting::cost(lines, self.board.size().lines(axis));
            writeln!(f, "  By counting, the surpluses at the borders add up to {total}.")?;
        }
        writeln!(f)
    }

    fn reasons(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let bound = if self.board.has_spare_lines() {
            "Once the lines to use are chosen, each border's surplus must cross it, and no other choice of lines \
             costs less than this one."
        } else {
            "Each line must end with one rook, so each border's surplus must cross it, whichever rooks make the trip."
        };
        let shortest = format!(
            "No plan is shorter. {bound} A move crosses just one border, of rows or of columns."
        );
        let apart = "No two rooks collide. Rooks in one column keep their order, so none has to pass another. Those that go \
             up leave topmost first, then those that go down leave bottommost first. After that each rook is alone \
             in its row, and slides to its column.";
        write!(f, "{}", textwrap::fill(&format!("\n{shortest}\n\n{apart}\n"), WIDTH - 1))
    }
}

fn table_row(
    f: &mut Formatter<'_>,
    label: impl Display,
    cells: impl Iterator<Item = String>,
    sum: &str,
) -> fmt::Result {
    writeln!(f, "{}", format!("    {label:8}{}{sum}", cells.collect::<String>()).trim_end())
}
