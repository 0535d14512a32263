//! A plan to be shown, and how large one may be.

use std::path::Path;
use std::{error, fmt};

use super::{animation, page};
use crate::{Base, Board, Cell, Direction, Fault, Slide, Verdict};

/// The outline of a rook, in a square of side 100.
pub(super) const ROOK_OUTLINE: &str = "M27 15h11v8h7v-8h10v8h7v-8h11v19l-7 6 2 29 6 5v4h5v9H21v-9h5v-4l6-5 2-29-7-6z\
                                       M27 34h46M34 40h32M32 69h36M26 78h48";

/// The title of a replay whose board has no name.
pub const UNTITLED: &str = "Peaceful rooks";

/// What a replay is drawn as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// One HTML page, with controls.
    Page,
    /// An SVG picture that plays by itself.
    Picture,
}

impl Medium {
    /// The medium that a file's extension names.
    #[must_use]
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "html" | "htm" => Some(Self::Page),
            "svg" => Some(Self::Picture),
            _ => None,
        }
    }

    fn max_side(self) -> u32 {
        match self {
            Self::Page => 1000,
            Self::Picture => 50,
        }
    }

    fn max_slides(self) -> usize {
        match self {
            Self::Page => 250_000,
            Self::Picture => 2000,
        }
    }

    /// Refuses a board that this medium cannot show.
    pub fn check(self, board: &Board) -> Result<(), TooLarge> {
        let (size, limit) = (board.size(), self.max_side());
        if size.rows.max(size.cols) > limit {
            return Err(TooLarge(format!(
                "this board is {size}, and {self} shows up to {limit}x{limit}: past that its cells are too small to see"
            )));
        }
        Ok(())
    }
}

impl fmt::Display for Medium {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Page => "an HTML replay",
            Self::Picture => "an SVG replay",
        })
    }
}

/// Why a board or a plan cannot be shown.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TooLarge(String);

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl error::Error for TooLarge {}

/// The legal moves of someone's plan, with runs of steps joined into slides, in bounded memory.
#[derive(Debug, Default)]
pub struct Recording(Vec<Slide>);

impl Recording {
    /// Adds the next legal move.
    pub fn push(&mut self, next: Slide) {
        let has_room = self.0.len() <= Medium::Page.max_slides();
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

/// A board, the legal slides of a plan for it, and the verdict on that plan.
#[derive(Debug)]
pub struct Replay<'a> {
    pub(super) board: &'a Board,
    pub(super) base: Base,
    pub(super) slides: Vec<Slide>,
    pub(super) verdict: Verdict,
    /// Only our own slides are known to be safe to play all at once.
    pub(super) is_ours: bool,
}

/// An SVG picture of `board` as it stands.
pub fn still(board: &Board) -> Result<String, TooLarge> {
    Medium::Picture.check(board)?;
    let verdict = board.verify(std::iter::empty::<Slide>());
    Replay { board, base: Base::Zero, slides: Vec::new(), verdict, is_ours: true }
        .draw(Medium::Picture, UNTITLED)
}

/// Where an illegal move starts and where it goes wrong, which may be just off the board.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub from: [f64; 2],
    pub at: [f64; 2],
}

impl<'a> Replay<'a> {
    /// Our own plan for `board`.
    #[must_use]
    pub fn ours(board: &'a Board, base: Base) -> Self {
        let plan = board.plan();
        let verdict = Verdict::Minimal { moves: plan.moves() };
        Self { board, base, slides: plan.slides().collect(), verdict, is_ours: true }
    }

    /// Someone's plan, up to its first illegal move.
    #[must_use]
    pub fn recorded(board: &'a Board, base: Base, recording: Recording, verdict: Verdict) -> Self {
        Self { board, base, slides: recording.0, verdict, is_ours: false }
    }

    /// The text of the file. `title` may be any text.
    pub fn draw(&self, medium: Medium, title: &str) -> Result<String, TooLarge> {
        medium.check(self.board)?;
        let limit = medium.max_slides();
        if self.slides.len() > limit {
            return Err(TooLarge(format!(
                "this plan has over {limit} slides, the most that {medium} plays smoothly"
            )));
        }
        Ok(match medium {
            Medium::Page => page::draw(self, title),
            Medium::Picture => animation::draw(self, title),
        })
    }

    pub(super) fn illegal_mark(&self) -> Option<Mark> {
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
