//! Guesses which common mistake, or *slip*, a solution makes. Every known mistake is suspected at
//! first. One is ruled out when the solution gives an answer that this mistake would not produce.

use super::ways::{WRONG_WAYS, Way, gaps, running, surpluses};
use crate::{Axis, Board};

/// The fewest moves for the rows, and for the columns.
pub fn split(board: &Board) -> [i128; 2] {
    [Axis::Row, Axis::Column].map(|axis| Way::Right.moves(board, axis))
}

#[derive(Clone, Copy)]
enum Slip {
    /// A mistake in counting the moves along an axis. It holds the method used for the rows and the
    /// method used for the columns, one of which may be right.
    Sum(Way, Way),
    /// The mistake of computing `abs(a + b)` in place of `abs(a) + abs(b)`, where `a` comes from
    /// the rows and `b` from the columns, so that the two can cancel.
    ///
    /// If `is_counting` is set, `a` is the number of rooks in the first i rows, minus i. Otherwise
    /// it is the i-th smallest of the rooks' rows, minus its target row. `b` is the same for
    /// columns.
    OneAbs {
        is_counting: bool,
    },
    NoReturn,
    Float,
    Overflow,
    Debugging,
}

impl Slip {
    fn fits(self, board: &Board, answer: &str) -> bool {
        let count = answer.parse::<i128>().ok();
        let minimum = i128::from(board.min_moves());
        match self {
            Self::Sum(rows, cols) => {
                count == Some(rows.moves(board, Axis::Row) + cols.moves(board, Axis::Column))
            }
            Self::OneAbs { is_counting } => {
                let [rows, cols] = [Axis::Row, Axis::Column].map(|axis| -> Vec<_> {
                    let lines = Way::Right.lines(board, axis);
                    if is_counting {
                        running(surpluses(&lines), |sum, surplus| sum + surplus).collect()
                    } else {
                        gaps(&lines).collect()
                    }
                });
                count == Some(rows.iter().zip(cols).map(|(row, col)| (row + col).abs()).sum())
            }
            Self::NoReturn => ["None", "undefined", "null", "()", "kotlin.Unit"].contains(&answer),
            Self::Float => count
                .map_or_else(|| answer.parse().is_ok_and(f64::is_finite), |count| count == minimum),
            Self::Overflow => count.is_some_and(|count| {
                count == minimum
                    || minimum > i32::MAX.into() && count.abs_diff(minimum) % (1 << 32) == 0
            }),
            Self::Debugging => {
                let ends = [answer.lines().next(), answer.split_whitespace().next_back()];
                ends.into_iter().flatten().any(|end| end.trim().parse() == Ok(minimum))
            }
        }
    }

    /// Completes the sentence "your answers match a solution that …".
    fn describe(self) -> String {
        match self {
            Self::Sum(way, Way::Right) => way.describe("rows"),
            Self::Sum(Way::Right, way) => way.describe("columns"),
            Self::Sum(way, _) => way.describe("rows and columns"),
            Self::OneAbs { .. } => {
                "takes one `abs` over both axes, so that a move down cancels a move left".to_owned()
            }
            Self::NoReturn => "does not `return` its result".to_owned(),
            Self::Float => "gives a float, such as 3.0, where the answer must be an integer".to_owned(),
            Self::Overflow => "has a 32-bit overflow".to_owned(),
            Self::Debugging => {
                "prints a prompt or debugging on standard output, which is only for the answer; use standard error"
                    .to_owned()
            }
        }
    }
}

/// The common mistakes that would explain every answer that a solution has given so far.
pub struct Suspects {
    slips: Vec<Slip>,
    has_seen_wrong: bool,
}

impl Suspects {
    /// Starts with every known mistake as a possible explanation of a solution's answers. Stray
    /// debugging output is suspected only of a whole program, because a function's answer is not
    /// mixed with what it prints.
    pub fn new(is_program: bool) -> Self {
        let sums = WRONG_WAYS.into_iter().flat_map(|way| {
            // Two slips are not applied to both axes at once: leaving out both just answers 0, and
            // exchanging the axes gives the right answer.
            let both = (way != Way::Skipped && way != Way::Mistaken).then_some(Slip::Sum(way, way));
            both.into_iter().chain([Slip::Sum(way, Way::Right), Slip::Sum(Way::Right, way)])
        });
        let others = [false, true].map(|is_counting| Slip::OneAbs { is_counting });
        let slips = sums
            .chain(others)
            .chain([Slip::NoReturn, Slip::Float, Slip::Overflow])
            .chain(is_program.then_some(Slip::Debugging));
        Self { slips: slips.collect(), has_seen_wrong: false }
    }

    pub fn see(&mut self, board: &Board, answer: &str) {
        self.has_seen_wrong |= answer.parse() != Ok(board.min_moves());
        self.slips.retain(|slip| slip.fits(board, answer));
    }

    pub fn is_empty(&self) -> bool {
        self.slips.is_empty()
    }

    pub fn hint(&self) -> Option<String> {
        let slip = self.slips.first().filter(|_| self.has_seen_wrong)?.describe();
        Some(format!("your answers match a solution that {slip}"))
    }
}
