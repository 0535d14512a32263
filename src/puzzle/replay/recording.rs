//! Records a plan's moves and the verdict on whether it solves the puzzle, so that an animation can
//! show them.

use crate::common::wording::counted;
use crate::{Base, Board, Cell, Direction, Fault, Slide, Verdict};

/// The SVG path data for the outline of a rook, in a square of side 100.
pub(crate) const ROOK_OUTLINE: &str = "M27 15h11v8h7v-8h10v8h7v-8h11v19l-7 6 2 29 6 5v4h5v9H21v-9h5v-4l6-5 2-29-7-6z\
                                       M27 34h46M34 40h32M32 69h36M26 78h48";

/// The most slides (straight moves of one rook) that an animation of a plan shows, in any output
/// format.
pub(crate) const MAX_SLIDES: usize = 250_000;

/// The title given to the animation of a board that has no name.
pub const UNTITLED: &str = "Peaceful rooks";

/// The legal moves of someone's plan, collected for an animation. Consecutive moves of one rook in
/// one direction are joined into one slide. Memory is bounded, because recording stops once there
/// are more slides than any animation shows.
#[derive(Debug, Default)]
pub struct Recording(Vec<Slide>);

impl Recording {
    /// Records the plan's next legal move, joining it to the previous one if the same rook goes on
    /// in the same direction.
    pub fn push(&mut self, next: Slide) {
        let has_room = self.0.len() <= MAX_SLIDES;
        let heading = |slide: &Slide| {
            (slide.rook, slide.to.row.cmp(&slide.from.row), slide.to.col.cmp(&slide.from.col))
        };
        match self.0.last_mut() {
            Some(last) if heading(last) == heading(&next) => last.to = next.to,
            _ if has_room && next.moves() > 0 => self.0.push(next),
            _ => {}
        }
    }
}

/// What an animation of a plan shows: the board, the plan's legal moves, and the verdict on whether
/// the plan solves the puzzle in the fewest moves.
#[derive(Debug)]
pub struct Replay<'a> {
    pub(crate) board: &'a Board,
    pub(crate) base: Base,
    pub(crate) slides: Vec<Slide>,
    pub(crate) verdict: Verdict,
    /// The line number of the first illegal move in the plan's text, if the plan was read from text
    /// and has such a move.
    pub(crate) line: Option<u64>,
    /// Whether `nrooks` made the plan. Only then is it known that the animation can move many rooks
    /// at once without a collision.
    pub(crate) is_ours: bool,
}

/// The points at which a picture marks an illegal move, each as a row and a column: where the move
/// starts, and where it goes wrong, which may be just off the board.
#[derive(Clone, Copy)]
pub(crate) struct Mark {
    pub from: [f64; 2],
    pub at: [f64; 2],
}

impl<'a> Replay<'a> {
    /// A replay of the plan that `nrooks` makes for `board`.
    #[must_use]
    pub fn ours(board: &'a Board, base: Base) -> Self {
        let plan = board.plan();
        let verdict = Verdict::Minimal { moves: plan.moves() };
        Self { board, base, slides: plan.slides().collect(), verdict, line: None, is_ours: true }
    }

    /// A replay of someone else's plan, up to its first illegal move. If the plan was read from
    /// text, `line` is the line that holds the illegal move.
    #[must_use]
    pub fn recorded(
        board: &'a Board,
        base: Base,
        recording: Recording,
        verdict: Verdict,
        line: Option<u64>,
    ) -> Self {
        Self { board, base, slides: recording.0, verdict, line, is_ours: false }
    }

    /// Puts the verdict on the plan into words. Returns a headline, such as "not peaceful" when
    /// rooks still share a row or column, and the details.
    ///
    /// The animation counts one-cell moves, but a plan may be written as longer slides. If the two
    /// counts differ at an illegal move, the headline gives both, as in "illegal slide 3, after 7
    /// moves of one cell".
    pub(crate) fn ending(&self) -> [String; 2] {
        let text = self.verdict.display(self.base).to_string();
        let (kind, rest) = text.split_once(": ").unwrap_or((&text, ""));
        let made: u64 = self.slides.iter().map(Slide::moves).sum();
        let line =
            self.line.map(|line| format!(", on line {line} of the plan")).unwrap_or_default();
        let kind = match &self.verdict {
            Verdict::Illegal(illegal) if illegal.index != made => {
                let ordinal = illegal.index + 1;
                let made = counted(made, "move");
                format!("illegal slide {ordinal}{line}, after {made} of one cell")
            }
            _ => format!("{kind}{line}"),
        };
        [kind, rest.to_owned()]
    }

    pub(crate) fn illegal_mark(&self) -> Option<Mark> {
        let Verdict::Illegal(illegal) = &self.verdict else { return None };
        let size = self.board.size();
        let point = |cell: Cell| [cell.row, cell.col].map(f64::from);
        let (from, at) = match illegal.fault {
            Fault::NoSuchRook { .. } => return None,
            Fault::WrongStart { actual: from, .. } | Fault::NotStraight { from } => {
                (from, point(from))
            }
            Fault::Blocked { from, at, .. } => (from, point(at)),
            Fault::OffBoard { from, direction } => {
                let [row, col] = point(from);
                let edge = match direction {
                    Direction::Up => [-0.5, col],
                    Direction::Down => [f64::from(size.rows) - 0.5, col],
                    Direction::Left => [row, -0.5],
                    Direction::Right => [row, f64::from(size.cols) - 0.5],
                };
                (from, edge)
            }
        };
        Some(Mark { from: point(from), at })
    }
}
