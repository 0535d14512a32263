//! The diagrams, tables and summaries with which `nrooks explain` works through the user's own
//! board.

use std::fmt::Display;

use super::paint::{Paint, Style, beside};
use crate::common::wording::counted;
use crate::puzzle::sorting::{self, Assignment};
use crate::{Axis, Base, Board, Cell};

pub(super) struct Figures<'a> {
    board: &'a Board,
    base: Base,
    paint: Paint,
    /// The rooks sorted by row, each with the row that it should end in, and then the same for
    /// columns.
    ranked: [Vec<Assignment>; 2],
}

impl<'a> Figures<'a> {
    pub(super) fn new(board: &'a Board, base: Base, paint: Paint) -> Self {
        let ranked = Axis::BOTH.map(|axis| {
            let lines = board.rooks().iter().map(|cell| cell.line(axis));
            sorting::assign(lines, board.size().lines(axis)).collect()
        });
        Self { board, base, paint, ranked }
    }

    pub(super) fn moves(&self, axis: Axis) -> u64 {
        self.ranked[axis as usize].iter().map(|way| u64::from(way.from.abs_diff(way.to))).sum()
    }

    /// Draws the board as it stands now, and as it stands at the end of the plan.
    pub(super) fn boards(&self) -> String {
        let mut now = self.grid("Now", self.board.rooks());
        let counts =
            |axis| (0..self.board.size().lines(axis)).map(move |line| self.rooks_on(axis, line));
        for (line, count) in now[1..].iter_mut().zip(counts(Axis::Row)) {
            line.push_str(&self.count(count, 4));
        }
        let cols: String = counts(Axis::Column).map(|count| self.count(count, 3)).collect();
        now.push(format!("     {cols}  rooks"));
        beside([now, self.grid("End", &self.board.plan().targets())])
    }

    fn grid(&self, name: &str, rooks: &[Cell]) -> Vec<String> {
        let size = self.board.size();
        let number = |line| self.paint.on(Style::Dim, format_args!("{:3}", self.base.line(line)));
        let square = |cell| match rooks.iter().position(|&rook| rook == cell) {
            Some(rook) => self.paint.on(Style::Bold, format_args!("{:>3}", letter(rook))),
            None => self.paint.on(Style::Dim, "  ."),
        };
        let rows = (0..size.rows).map(|row| {
            let squares: String = (0..size.cols).map(|col| square(Cell::new(row, col))).collect();
            format!("  {}{squares}", number(row))
        });
        let top = format!("  {name}{}", (0..size.cols).map(number).collect::<String>());
        [top].into_iter().chain(rows).collect()
    }

    pub(super) fn sorting(&self, axis: Axis) -> Vec<String> {
        let ways = self.ranked[axis as usize].iter();
        let distances = ways.clone().map(|way| way.from.abs_diff(way.to));
        vec![
            table_row("rook", ways.clone().map(|way| letter(way.rook))),
            table_row(axis, ways.clone().map(|way| self.base.line(way.from))),
            table_row("target", ways.map(|way| self.base.line(way.to))),
            table_row("moves", distances) + &self.sum(self.moves(axis)),
        ]
    }

    pub(super) fn counting(&self, axis: Axis) -> Vec<String> {
        let lines = 0..self.board.size().lines(axis);
        let wanted = |line| self.ranked[axis as usize].iter().filter(|way| way.to == line).count();
        let surpluses = lines.clone().take(lines.len() - 1).scan(0, |surplus, line| {
            *surplus += self.rooks_on(axis, line).cast_signed() - wanted(line).cast_signed();
            Some(*surplus)
        });
        let signed = |surplus| if surplus == 0 { "0".to_owned() } else { format!("{surplus:+}") };
        let crossings = surpluses.clone().map(isize::unsigned_abs);
        let total = self.sum(crossings.clone().sum::<usize>() as u64);
        // A wider label shifts its row by half a cell, so that each border's number is printed
        // between the two lines that the border separates.
        let between = |label| format!("{label:9}");
        vec![
            table_row(axis, lines.clone().map(|line| self.base.line(line))),
            table_row("rooks", lines.clone().map(|line| self.count(self.rooks_on(axis, line), 4))),
            table_row("wanted", lines.clone().map(wanted)),
            table_row(between("surplus"), surpluses.map(signed)),
            table_row(between("moves"), crossings) + "  " + &total,
        ]
    }

    /// Says how many rows (or columns) are empty, how many hold several rooks, and which is the
    /// fullest. This is for a board that is too large to draw.
    pub(super) fn crowding(&self, axis: Axis) -> String {
        let occupied = self.ranked[axis as usize].chunk_by(|a, b| a.from == b.from);
        let empty = self.board.size().lines(axis) as usize - occupied.clone().count();
        let crowded = occupied.filter(|rooks| rooks.len() > 1);
        let fullest = crowded.clone().rev().max_by_key(|rooks| rooks.len()).map(|rooks| {
            let line = self.base.line(rooks[0].from);
            format!(" The fullest is {axis} {line}, with {} rooks.", rooks.len())
        });
        let crowded = crowded.count();
        format!(
            "Empty {axis}s: {empty}. Crowded {axis}s: {crowded}.{}",
            fullest.unwrap_or_default()
        )
    }

    pub(super) fn longest_way(&self, axis: Axis) -> String {
        let moving = self.ranked[axis as usize].iter().rev().filter(|way| way.from != way.to);
        let longest = moving.max_by_key(|way| way.from.abs_diff(way.to)).map(|way| {
            let [from, to] = [way.from, way.to].map(|line| self.base.line(line));
            format!(" Rook {} goes farthest, from {from} to {to}.", self.base.rook(way.rook))
        });
        let moves = counted(self.moves(axis), "move");
        format!("The {axis}s take {moves}.{}", longest.unwrap_or_default())
    }

    fn rooks_on(&self, axis: Axis, line: u32) -> usize {
        self.board.rooks().iter().filter(|cell| cell.line(axis) == line).count()
    }

    /// Formats the number of rooks in a row or column, `width` characters wide, coloured unless it
    /// is exactly one.
    fn count(&self, count: usize, width: usize) -> String {
        let text = format!("{count:width$}");
        match count {
            0 => self.paint.on(Style::Empty, text),
            1 => text,
            _ => self.paint.on(Style::Crowded, text),
        }
    }

    fn sum(&self, total: u64) -> String {
        self.paint.on(Style::Bold, format_args!(" = {total}"))
    }
}

/// Names a rook by a letter, so that it is not mistaken for the number of a row or column. A board
/// that is drawn has fewer than 26 rooks.
fn letter(rook: usize) -> char {
    ('A'..='Z').nth(rook).unwrap_or('?')
}

fn table_row(label: impl Display, cells: impl Iterator<Item = impl Display>) -> String {
    let cells: Vec<String> = cells.map(|cell| format!("{:>4}", cell.to_string())).collect();
    format!("  {:7}{}", label.to_string(), cells.concat())
}
