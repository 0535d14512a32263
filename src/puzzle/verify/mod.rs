//! Checks a sequence of moves from any source by playing it under the puzzle's rules. It shares
//! types with the solver, and no logic.

mod lines;
mod occupancy;
mod verdict;

pub use verdict::{Fault, IllegalMove, Verdict};

use crate::common::parallel;
use crate::{Axis, Board, Cell, Direction, Move, Slide, Step};
use occupancy::Occupancy;

impl Board {
    /// Plays slides or steps on this board and judges them. It stops at the first illegal one.
    ///
    /// ```
    /// use nrooks::{Board, Direction, Step, Verdict};
    ///
    /// let board = Board::new([[0, 0], [0, 1]])?;
    /// let step = |direction| [Step { rook: 0, direction }];
    /// assert_eq!(board.verify(step(Direction::Down)), Verdict::Minimal { moves: 1 });
    /// assert_eq!(
    ///     board.verify(step(Direction::Right)).to_string(),
    ///     "illegal move 1: rook 0 going right from (0, 0) runs into rook 1 at (0, 1)",
    /// );
    /// # Ok::<(), nrooks::BoardError>(())
    /// ```
    pub fn verify(&self, moves: impl IntoIterator<Item = impl Into<Move>>) -> Verdict {
        let mut verifier = Verifier::new(self);
        match moves.into_iter().try_for_each(|next| verifier.play(next).map(drop)) {
            Ok(()) => verifier.verdict(),
            Err(illegal) => Verdict::Illegal(illegal),
        }
    }
}

/// Plays and checks moves on a board as they arrive, one at a time. See also [`Board::verify`].
///
/// ```
/// use nrooks::{Board, Cell, Direction, Step, Verifier};
///
/// let board = Board::new([[0, 0], [0, 1]])?;
/// let mut game = Verifier::new(&board);
/// assert!(game.play(Step { rook: 1, direction: Direction::Up }).is_err());
/// game.play(Step { rook: 1, direction: Direction::Down })?;
/// assert_eq!(game.rooks()[1], Cell::new(1, 1));
/// assert!(game.verdict().is_minimal());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Verifier<'board> {
    board: &'board Board,
    occupancy: Occupancy,
    /// The number of legal slides and steps played so far, each counted once however long it is.
    played: u64,
    /// The total distance, in cells, that the rooks have moved so far.
    moves: u64,
}

impl<'board> Verifier<'board> {
    /// Creates a verifier with the rooks at their starting cells on `board`, in O(*n*).
    #[must_use]
    pub fn new(board: &'board Board) -> Self {
        Self { board, occupancy: Occupancy::new(board.rooks()), played: 0, moves: 0 }
    }

    /// Plays one slide or step in amortised O(log *n*), however long, and returns it as a slide.
    ///
    /// A slide that ends where it starts is legal and makes no move.
    ///
    /// # Errors
    ///
    /// If the move breaks a rule. No rook moves in that case.
    pub fn play(&mut self, next: impl Into<Move>) -> Result<Slide, IllegalMove> {
        self.attempt(next.into().into())
    }

    /// Where each rook stands now.
    #[must_use]
    pub fn rooks(&self) -> &[Cell] {
        self.occupancy.rooks()
    }

    /// The number of one-cell moves made so far.
    #[must_use]
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Judges whether the moves played so far solve the puzzle, and whether they are as few as
    /// possible, in O(*n* log *n*).
    pub fn verdict(&self) -> Verdict {
        let moves = self.moves;
        let crowded = |axis| {
            let (line, rooks) = self.occupancy.first_crowded(axis)?;
            Some(Verdict::NotPeaceful { moves, axis, line, rooks })
        };
        let (row, col) =
            parallel::join(self.rooks().len(), || crowded(Axis::Row), || crowded(Axis::Column));
        if let Some(verdict) = row.or(col) {
            return verdict;
        }
        match self.board.min_moves() {
            minimum if minimum == moves => Verdict::Minimal { moves },
            minimum => Verdict::Longer { moves, minimum },
        }
    }

    /// Plays `attempt` if it is legal, and returns the slide that it made.
    pub(crate) fn attempt(&mut self, attempt: Attempt) -> Result<Slide, IllegalMove> {
        let rook = attempt.rook;
        let slide =
            self.check(attempt).map_err(|fault| IllegalMove { index: self.played, rook, fault })?;
        self.occupancy.relocate(slide);
        self.played += 1;
        self.moves = self.moves.saturating_add(slide.moves());
        Ok(slide)
    }

    fn check(
        &mut self,
        Attempt { rook, from: stated, down, right }: Attempt,
    ) -> Result<Slide, Fault> {
        let along = if down == 0 { Axis::Row } else { Axis::Column };
        let from = match stated {
            Some(stated) if self.occupancy.is_plainly_at(rook, stated, along) => stated,
            _ => *self.rooks().get(rook).ok_or(Fault::NoSuchRook { rooks: self.rooks().len() })?,
        };
        if let Some(stated) = stated.filter(|&stated| stated != from) {
            return Err(Fault::WrongStart { stated, actual: from });
        }
        let direction = match (down, right) {
            (0, 0) => return Ok(Slide { rook, from, to: from }),
            (..0, 0) => Direction::Up,
            (_, 0) => Direction::Down,
            (0, ..0) => Direction::Left,
            (0, _) => Direction::Right,
            _ => return Err(Fault::NotStraight { from }),
        };

        // The slide is cut off at the edge first, so that a rook in the way is reported rather than
        // the edge behind it.
        let size = self.board.size();
        let within = |line: u32, offset: i64, lines: u32| {
            u32::try_from((i64::from(line) + offset).max(0)).unwrap_or(u32::MAX).min(lines - 1)
        };
        let to = Cell::new(within(from.row, down, size.rows), within(from.col, right, size.cols));
        if let Some(by) = self.occupancy.first_in_the_way(from, to) {
            return Err(Fault::Blocked { from, direction, by, at: self.rooks()[by] });
        }
        if from.distance(to) < (down + right).unsigned_abs() {
            return Err(Fault::OffBoard { from, direction });
        }
        Ok(Slide { rook, from, to })
    }
}

/// A rook's movement that has not yet been checked, given as an offset in rows and columns. Unlike
/// a [`Cell`], an offset can point above or left of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Attempt {
    pub rook: usize,
    /// The cell that the move claims the rook starts on, if it names one.
    pub from: Option<Cell>,
    pub down: i64,
    pub right: i64,
}

impl Attempt {
    pub(crate) fn slide(rook: usize, from: Cell, [row, col]: [i64; 2]) -> Self {
        let down = row - i64::from(from.row);
        let right = col - i64::from(from.col);
        Self { rook, from: Some(from), down, right }
    }
}

impl From<Move> for Attempt {
    fn from(next: Move) -> Self {
        match next {
            Move::Slide(Slide { rook, from, to }) => {
                Self::slide(rook, from, [to.row.into(), to.col.into()])
            }
            Move::Step(Step { rook, direction }) => {
                let (down, right) = match direction {
                    Direction::Up => (-1, 0),
                    Direction::Down => (1, 0),
                    Direction::Left => (0, -1),
                    Direction::Right => (0, 1),
                };
                Self { rook, from: None, down, right }
            }
        }
    }
}
