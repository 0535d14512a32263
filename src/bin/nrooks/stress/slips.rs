//! Common mistakes, each of which is suspected until an answer does not fit it.

use nrooks::{Axis, Board, Cell};

/// A way to add up one axis.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Way {
    Right,
    Skipped,
    Unsorted,
    /// In the order of the other axis, with ties as they were given.
    ByOtherAxis,
    /// In the order of the other axis, with ties sorted.
    ByBothAxes,
    /// In the order of the numbers' text, when the first line is this.
    ByText(u32),
    /// Each target is off by this much.
    Shifted(i128),
    Signed,
}

const WRONG_WAYS: [Way; 9] = [
    Way::Skipped,
    Way::Unsorted,
    Way::ByOtherAxis,
    Way::ByBothAxes,
    Way::ByText(0),
    Way::ByText(1),
    Way::Shifted(1),
    Way::Shifted(-1),
    Way::Signed,
];

impl Way {
    fn moves(self, board: &Board, axis: Axis) -> i128 {
        let pair = |rook: &Cell| match axis {
            Axis::Row => (rook.row, rook.col),
            Axis::Column => (rook.col, rook.row),
        };
        let mut rooks: Vec<(u32, u32)> = board.rooks().iter().map(pair).collect();
        match self {
            Self::Skipped => return 0,
            Self::Unsorted | Self::Signed => {}
            Self::ByOtherAxis => rooks.sort_by_key(|&(_, other)| other),
            Self::ByBothAxes => rooks.sort_by_key(|&(line, other)| (other, line)),
            Self::ByText(first) => rooks.sort_by_cached_key(|(line, _)| (line + first).to_string()),
            Self::Right | Self::Shifted(_) => rooks.sort_unstable(),
        }
        let first_target = if let Self::Shifted(by) = self { by } else { 0 };
        let gaps =
            rooks.iter().zip(first_target..).map(|(&(line, _), target)| i128::from(line) - target);
        if self == Self::Signed { gaps.sum() } else { gaps.map(i128::abs).sum() }
    }

    fn describe(self, axes: &str) -> String {
        match self {
            Self::Right => String::new(),
            Self::Skipped => format!("leaving out the {axes}"),
            Self::Unsorted => format!("not sorting the {axes}"),
            Self::ByOtherAxis | Self::ByBothAxes => {
                format!("sorting only once, so that the {axes} stay in the other axis's order")
            }
            Self::ByText(_) => format!(
                "sorting the {axes} as text, so that 10 comes before 2, as JavaScript's `sort()` does"
            ),
            Self::Shifted(1) => {
                format!("counting the target {axes} from 1, where the board counts from 0")
            }
            Self::Shifted(_) => format!("counting the {axes} from 1, but their targets from 0"),
            Self::Signed => format!("adding up the {axes}' distances with their signs"),
        }
    }
}

/// The fewest moves for the rows, and for the columns.
pub fn split(board: &Board) -> [i128; 2] {
    [Axis::Row, Axis::Column].map(|axis| Way::Right.moves(board, axis))
}

#[derive(Clone, Copy)]
enum Slip {
    /// How the rows and how the columns are added up. One may be right.
    Sum(Way, Way),
    Overflow,
    Debugging,
}

impl Slip {
    fn fits(self, board: &Board, answer: &str) -> bool {
        let (count, minimum) = (answer.parse::<i128>().ok(), i128::from(board.min_moves()));
        match self {
            Self::Sum(rows, cols) => {
                count == Some(rows.moves(board, Axis::Row) + cols.moves(board, Axis::Column))
            }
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

    fn describe(self) -> String {
        match self {
            Self::Sum(way, Way::Right) => way.describe("rows"),
            Self::Sum(Way::Right, way) => way.describe("columns"),
            Self::Sum(way, _) => way.describe("rows and columns"),
            Self::Overflow => "a 32-bit overflow".to_owned(),
            Self::Debugging => {
                "debugging on standard output, which is only for the answer: use standard error"
                    .to_owned()
            }
        }
    }
}

/// The slips that fit every answer so far.
pub struct Suspects {
    slips: Vec<Slip>,
    answers: u64,
}

impl Suspects {
    /// Only a program's debugging can get in the way of its answer.
    pub fn new(is_program: bool) -> Self {
        let sums = WRONG_WAYS.into_iter().flat_map(|way| {
            // To leave out both axes is to answer 0, which is no slip.
            let both = (way != Way::Skipped).then_some(Slip::Sum(way, way));
            both.into_iter().chain([Slip::Sum(way, Way::Right), Slip::Sum(Way::Right, way)])
        });
        let slips = sums.chain([Slip::Overflow]).chain(is_program.then_some(Slip::Debugging));
        Self { slips: slips.collect(), answers: 0 }
    }

    pub fn see(&mut self, board: &Board, answer: &str) {
        self.answers += 1;
        self.slips.retain(|slip| slip.fits(board, answer));
    }

    pub fn is_empty(&self) -> bool {
        self.slips.is_empty()
    }

    pub fn hint(&self) -> Option<String> {
        let slip = self.slips.first()?.describe();
        Some(format!("all {} answers seen fit {slip}", self.answers))
    }
}
