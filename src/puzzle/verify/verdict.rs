//! What the verifier says of a plan.

use std::{error, fmt};

use crate::common::wording::counted;
use crate::{Axis, Base, Cell, Direction};

/// The judgement of a plan.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub enum Verdict {
    /// Legal, peaceful at the end, and as short as can be.
    Minimal {
        /// The single moves made.
        moves: u64,
    },
    /// Legal and peaceful at the end, but a shorter plan exists.
    Longer {
        /// The single moves made.
        moves: u64,
        /// The fewest possible.
        minimum: u64,
    },
    /// Legal, but two rooks still share a line at the end.
    NotPeaceful {
        /// The single moves made.
        moves: u64,
        /// Whether that line is a row or a column. Rows are looked at first.
        axis: Axis,
        /// The first line that holds more than one rook.
        line: u32,
        /// Two of the rooks on that line.
        rooks: [usize; 2],
    },
    /// A move breaks the rules.
    Illegal(IllegalMove),
}

impl Verdict {
    /// Whether the plan is a right answer to the puzzle.
    #[must_use]
    pub fn is_minimal(&self) -> bool {
        matches!(self, Self::Minimal { .. })
    }

    /// The verdict in words, with rooks and cells counted from `base`.
    #[must_use]
    pub fn display(&self, base: Base) -> impl fmt::Display {
        fmt::from_fn(move |f| match *self {
            Self::Minimal { moves } => write!(f, "minimal: {}", counted(moves, "move")),
            Self::Longer { moves, minimum } => write!(
                f,
                "legal but longer: {}, {} more than the minimum of {minimum}",
                counted(moves, "move"),
                moves.saturating_sub(minimum),
            ),
            Self::NotPeaceful { moves, axis, line, rooks } => {
                let [first, second] = rooks.map(|rook| base.rook(rook));
                let moves = counted(moves, "move");
                let line = base.line(line);
                write!(
                    f,
                    "not peaceful: after {moves}, rooks {first} and {second} share {axis} {line}"
                )
            }
            Self::Illegal(ref illegal) => write!(f, "{}", illegal.display(base)),
        })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Base::Zero).fmt(f)
    }
}

/// A slide or step that breaks the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IllegalMove {
    /// How many slides or steps came before it. Messages show its ordinal, `index + 1`.
    pub index: u64,
    /// The rook that it names.
    pub rook: usize,
    /// The rule that it breaks.
    pub fault: Fault,
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The board has no rook with that index.
    NoSuchRook {
        /// How many rooks the board has.
        rooks: usize,
    },
    /// The rook is not where the slide starts.
    WrongStart {
        /// Where the slide starts.
        stated: Cell,
        /// Where the rook is.
        actual: Cell,
    },
    /// The slide changes both the row and the column.
    NotStraight {
        /// Where the rook is.
        from: Cell,
    },
    /// The rook would leave the board.
    OffBoard {
        /// Where the rook is.
        from: Cell,
        /// Which way it goes.
        direction: Direction,
    },
    /// Another rook is in the way.
    Blocked {
        /// Where the moving rook is.
        from: Cell,
        /// Which way it goes.
        direction: Direction,
        /// The first rook in its way.
        by: usize,
        /// Where the blocking rook stands.
        at: Cell,
    },
}

impl IllegalMove {
    /// The message, with rooks and cells counted from `base`.
    #[must_use]
    pub fn display(&self, base: Base) -> impl fmt::Display {
        let rook = base.rook(self.rook);
        let cell = move |cell| base.cell(cell);
        fmt::from_fn(move |f| {
            write!(f, "illegal move {}: ", self.index.saturating_add(1))?;
            match self.fault {
                Fault::NoSuchRook { rooks } => {
                    let last = base.rook(rooks.saturating_sub(1));
                    write!(f, "there is no rook {rook}, only {} to {last}", base.first())
                }
                Fault::WrongStart { stated, actual } => {
                    write!(f, "rook {rook} is at {}, not at {}", cell(actual), cell(stated))
                }
                Fault::NotStraight { from } => {
                    let from = cell(from);
                    write!(f, "rook {rook} at {from} cannot change row and column in one slide")
                }
                Fault::OffBoard { from, direction } => {
                    let from = cell(from);
                    write!(f, "rook {rook} going {direction} from {from} goes off the board")
                }
                Fault::Blocked { from, direction, by, at } => {
                    let from = cell(from);
                    let by = base.rook(by);
                    let at = cell(at);
                    write!(
                        f,
                        "rook {rook} going {direction} from {from} runs into rook {by} at {at}"
                    )
                }
            }
        })
    }
}

impl fmt::Display for IllegalMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(Base::Zero).fmt(f)
    }
}

impl error::Error for IllegalMove {}
