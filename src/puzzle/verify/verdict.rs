//! The results of checking a proposed solution: the verdict, and the ways in which a move can be
//! illegal.

use std::{error, fmt};

use crate::common::wording::counted;
use crate::{Axis, Base, Cell, Direction};

/// The result of checking a sequence of moves that is meant to solve a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub enum Verdict {
    /// The moves are legal, leave no two rooks in one row or column, and are as few as possible.
    Minimal {
        /// The number of one-cell moves made.
        moves: u64,
    },
    /// The moves are legal and leave no two rooks in one row or column, but a shorter solution
    /// exists.
    Longer {
        /// The number of one-cell moves made.
        moves: u64,
        /// The fewest moves that solve the board.
        minimum: u64,
    },
    /// The moves are legal, but two rooks still share a row or a column at the end.
    NotPeaceful {
        /// The number of one-cell moves made.
        moves: u64,
        /// Whether the two rooks share a row or a column. Rows are checked first.
        axis: Axis,
        /// The number of the first row or column that holds more than one rook.
        line: u32,
        /// The indexes of two rooks that share the row or column.
        rooks: [usize; 2],
    },
    /// A move breaks the rules.
    Illegal(IllegalMove),
}

impl Verdict {
    /// Whether the moves are a right answer: legal, solving the puzzle, and as few as possible.
    #[must_use]
    pub fn is_minimal(&self) -> bool {
        matches!(self, Self::Minimal { .. })
    }

    /// The verdict in words, with rooks, rows and columns numbered from `base` (0 or 1).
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
    /// How many slides or steps came before the illegal one. Messages show its ordinal,
    /// `index + 1`.
    pub index: u64,
    /// The index of the rook that the illegal move tries to move.
    pub rook: usize,
    /// The rule that the illegal move breaks.
    pub fault: Fault,
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The move names a rook index that the board does not have.
    NoSuchRook {
        /// How many rooks the board has.
        rooks: usize,
    },
    /// The rook is not where the slide starts.
    WrongStart {
        /// The cell that the slide claims to start from.
        stated: Cell,
        /// The cell where the rook really stands.
        actual: Cell,
    },
    /// The slide changes both the row and the column.
    NotStraight {
        /// The cell where the rook stands before the illegal slide.
        from: Cell,
    },
    /// The rook would leave the board.
    OffBoard {
        /// The cell where the rook stands before the move that would take it off the board.
        from: Cell,
        /// The direction in which the rook would leave the board.
        direction: Direction,
    },
    /// The moving rook would run into another rook.
    Blocked {
        /// The cell where the moving rook stands before the blocked move.
        from: Cell,
        /// The direction of the blocked move.
        direction: Direction,
        /// The index of the first rook that the moving rook would run into.
        by: usize,
        /// Where the blocking rook stands.
        at: Cell,
    },
}

impl IllegalMove {
    /// The message that describes the illegal move, with rooks, rows and columns numbered from
    /// `base` (0 or 1).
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
                    write!(
                        f,
                        "rook {rook} at {from} cannot change both its row and its column at once"
                    )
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
