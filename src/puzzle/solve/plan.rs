//! Builds a shortest solution of a board, ordered so that no rook runs into another.

use std::cmp::Ordering;

use crate::common::parallel;
use crate::puzzle::sorting;
use crate::{Axis, Board, Cell, Direction, Slide, Step};

/// A shortest sequence of moves that leaves no two rooks in one row or column. Each rook makes at
/// most two straight slides.
///
/// Within one release, a board always gets the same plan. A later release may choose another plan
/// of the same length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    /// Each rook's start and end cells, sorted by the row that it ends on, from the top down.
    routes: Vec<Route>,
    moves: u64,
}

/// The path of one rook in a solution: along its column to its target row, and then along that row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Route {
    rook: usize,
    start: Cell,
    end: Cell,
}

impl Route {
    fn turn(&self) -> Cell {
        Cell::new(self.end.row, self.start.col)
    }

    fn vertical(&self) -> Slide {
        Slide { rook: self.rook, from: self.start, to: self.turn() }
    }

    fn horizontal(&self) -> Slide {
        Slide { rook: self.rook, from: self.turn(), to: self.end }
    }
}

impl Board {
    /// Finds a shortest sequence of moves that solves this board, in O(*n* log *n*) time and O(*n*)
    /// memory.
    ///
    /// ```
    /// use nrooks::{Board, Cell, Slide};
    ///
    /// let plan = Board::new([[0, 0], [0, 1]])?.plan();
    /// let down = Slide { rook: 1, from: Cell::new(0, 1), to: Cell::new(1, 1) };
    /// assert_eq!(plan.slides().collect::<Vec<_>>(), [down]);
    /// # Ok::<(), nrooks::BoardError>(())
    /// ```
    #[must_use]
    pub fn plan(&self) -> Plan {
        let rooks = self.rooks();
        let assign = |axis| {
            sorting::assign(rooks.iter().map(move |cell| cell.line(axis)), self.size().lines(axis))
        };
        let target_cols = || {
            let mut cols = vec![0; rooks.len()];
            assign(Axis::Column).for_each(|col| cols[col.rook] = col.to);
            cols
        };
        let (cols, rows) = parallel::join(rooks.len(), target_cols, || assign(Axis::Row));
        let routes: Vec<Route> = rows
            .map(|row| Route {
                rook: row.rook,
                start: Cell::new(row.from, rooks[row.rook].col),
                end: Cell::new(row.to, cols[row.rook]),
            })
            .collect();
        let moves = routes.iter().map(|route| route.start.distance(route.end)).sum();
        Plan { routes, moves }
    }
}

impl Plan {
    /// The number of one-cell moves in this solution, which equals [`Board::min_moves`].
    #[must_use]
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The solution as straight slides of one rook each, in playing order. None has length 0.
    pub fn slides(&self) -> impl Iterator<Item = Slide> + Clone {
        // The front rook of each column leaves first. Then every rook is alone in its row.
        let vertical = self.routes.iter().map(Route::vertical);
        let up = vertical.clone().filter(|slide| slide.to.row < slide.from.row);
        let down = vertical.rev().filter(|slide| slide.to.row > slide.from.row);
        let across = self.routes.iter().map(Route::horizontal);
        up.chain(down).chain(across.filter(|slide| slide.to != slide.from))
    }

    /// The solution as one-cell moves, in playing order. They can number about *n*², so they are
    /// generated lazily.
    ///
    /// ```
    /// use nrooks::{Board, Shape};
    ///
    /// let plan = Board::generate(10_000, Shape::Corner, 0)?.plan();
    /// assert_eq!(plan.moves(), 99_000_000);
    /// let first_ten: Vec<_> = plan.steps().take(10).collect();
    /// # Ok::<(), nrooks::BoardError>(())
    /// ```
    pub fn steps(&self) -> impl Iterator<Item = Step> + Clone {
        self.slides().flat_map(|slide| {
            let direction = match slide.to.row.cmp(&slide.from.row) {
                Ordering::Less => Direction::Up,
                Ordering::Greater => Direction::Down,
                Ordering::Equal if slide.to.col < slide.from.col => Direction::Left,
                Ordering::Equal => Direction::Right,
            };
            (0..slide.moves()).map(move |_| Step { rook: slide.rook, direction })
        })
    }

    /// The cell where each rook ends, in the board's order of rooks.
    #[must_use]
    pub fn targets(&self) -> Vec<Cell> {
        let mut targets = vec![Cell::default(); self.routes.len()];
        for route in &self.routes {
            targets[route.rook] = route.end;
        }
        targets
    }
}
