//! What a replay can be drawn as, and how large one may be.

use std::path::Path;
use std::{error, fmt};

use super::replay::{MAX_SLIDES, Replay, UNTITLED};
use super::{animation, page};
use crate::{Base, Board, Slide};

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
            Self::Page => MAX_SLIDES,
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

impl Replay<'_> {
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
}

/// An SVG picture of `board` as it stands.
pub fn still(board: &Board) -> Result<String, TooLarge> {
    Medium::Picture.check(board)?;
    let verdict = board.verify(std::iter::empty::<Slide>());
    Replay { board, base: Base::Zero, slides: Vec::new(), verdict, is_ours: true }
        .draw(Medium::Picture, UNTITLED)
}
