//! The file formats for a replay, which is an animation of a plan's moves, and the largest board
//! and plan that each format can show.

use std::path::Path;

use crate::puzzle::page;
use crate::puzzle::replay::recording::{MAX_SLIDES, Replay, UNTITLED};
use crate::puzzle::replay::{animation, overview};
use crate::{Base, Board, Slide};

/// The file format in which an animation of a plan's moves is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// A single HTML page that animates the moves, with playback controls.
    Page,
    /// An SVG picture that animates the moves by itself, in a loop.
    Picture,
}

impl Medium {
    /// Chooses HTML or SVG output by the extension of `path`. Any other extension is an error.
    pub fn of(path: &Path) -> Result<Self, String> {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("html" | "htm") => Ok(Self::Page),
            Some("svg") => Ok(Self::Picture),
            _ => Err(format!("{} must end in .html or .svg", path.display())),
        }
    }

    /// This output format's name in messages, the most rows or columns that it shows, and the most
    /// slides (straight moves of one rook) that it animates.
    fn limits(self) -> (&'static str, u32, usize) {
        match self {
            Self::Page => ("an HTML replay", 1000, MAX_SLIDES),
            Self::Picture => ("an SVG replay", 50, 2000),
        }
    }

    /// Returns an error message if `board` is too large to show in this output format.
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

    /// Draws the animation `replay` in this output format, and returns the text of the file.
    /// `title` may be any text.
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

/// Draws a still SVG picture of `board`. It accepts any board that the HTML replay can show, which
/// is up to 1000 rows and columns.
pub fn still(board: &Board) -> Result<String, String> {
    Medium::Page.check(board)?;
    if Medium::Picture.check(board).is_err() {
        return Ok(overview::draw(board));
    }
    let verdict = board.verify(std::iter::empty::<Slide>());
    let replay = Replay { slides: Vec::new(), verdict, ..Replay::ours(board, Base::Zero) };
    Medium::Picture.draw(&replay, UNTITLED)
}
