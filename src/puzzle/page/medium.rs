//! The formats that a replay can be drawn in, and the largest replay that each can show.

use std::path::Path;

use crate::puzzle::page;
use crate::puzzle::replay::recording::{MAX_SLIDES, Replay, UNTITLED};
use crate::puzzle::replay::{animation, overview};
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
    pub fn of(path: &Path) -> Result<Self, String> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => Ok(Self::Page),
            Some("svg") => Ok(Self::Picture),
            _ => Err(format!("{} must end in .html or .svg", path.display())),
        }
    }

    /// The medium's name in messages, the longest side of a board that it shows, and the most
    /// slides that it plays.
    fn limits(self) -> (&'static str, u32, usize) {
        match self {
            Self::Page => ("an HTML replay", 1000, MAX_SLIDES),
            Self::Picture => ("an SVG replay", 50, 2000),
        }
    }

    /// Refuses a board that this medium cannot show.
    pub fn check(self, board: &Board) -> Result<(), String> {
        let size = board.size();
        let (name, limit, _) = self.limits();
        if size.rows.max(size.cols) > limit {
            let why = "past that its cells are too small to see";
            return Err(format!(
                "this board is {size}, and {name} shows up to {limit}x{limit}: {why}"
            ));
        }
        Ok(())
    }

    /// Draws `replay` in this medium, and returns the text of the file. `title` may be any text.
    pub fn draw(self, replay: &Replay, title: &str) -> Result<String, String> {
        self.check(replay.board)?;
        match self.limits() {
            (name, _, limit) if replay.slides.len() > limit => Err(format!(
                "this plan has over {limit} slides, the most that {name} plays smoothly"
            )),
            _ if self == Self::Page => Ok(page::draw(replay, title)),
            _ => Ok(animation::draw(replay, title)),
        }
    }
}

/// An SVG picture of `board` as it stands, for any board that a page can show.
pub fn still(board: &Board) -> Result<String, String> {
    Medium::Page.check(board)?;
    if Medium::Picture.check(board).is_err() {
        return Ok(overview::draw(board));
    }
    let verdict = board.verify(std::iter::empty::<Slide>());
    let replay = Replay { slides: Vec::new(), verdict, ..Replay::ours(board, Base::Zero) };
    Medium::Picture.draw(&replay, UNTITLED)
}
