//! Reads and writes plans, which are the moves that solve a board, in three formats: slides as
//! lines of text, slides as JSON, and one-cell steps as in programming contests.

mod game;
mod json;
mod lines;
mod write;

use std::io::Read;

pub use write::{write_json, write_steps, write_text};

use crate::common::text::error::{Advice, Place, ReadError, Result};
use crate::common::text::lines::{is_blank, strip_word};
use crate::common::text::source::Source;
use crate::common::wording::counted;
use crate::{Base, Board, Slide, Verdict, Verifier};
use game::{Game, Stated};

/// The result of checking a solution file, with what is needed to report it in the file's own
/// terms.
#[derive(Clone, Debug)]
pub struct Judged {
    /// Whether the file's moves are legal, solve the board, and are as few as possible.
    pub verdict: Verdict,
    /// Whether the solution file numbers its rooks, rows and columns from 0 or from 1.
    pub base: Base,
    /// The line and column of the first illegal move in the solution file, if there is one.
    pub place: Option<Place>,
}

/// Reads a plan (a sequence of moves) in any supported format and checks it by playing it on
/// `board`, in memory that does not grow with the plan.
///
/// A plan of lines such as `rook 2: (1, 1) -> (2, 1)` counts from `base`, unless its heading states
/// a base. `on_move` is called with each legal move. The text is read to its end even after an
/// illegal move, because the rest may show that the plan was made for another board.
pub fn verify(
    input: impl Read,
    board: &Board,
    base: Base,
    on_move: &mut dyn FnMut(Slide),
    notes: &mut Vec<Advice>,
) -> Result<Judged> {
    let mut source = Source::open(input)?;
    let mut game = Game { verifier: Verifier::new(board), on_move, illegal: None };
    let Stated { base, moves } =
        read(&mut source, board, base, &mut game).map_err(|error| source.quote(error))?;
    if let Some((illegal, place)) = game.illegal {
        return Ok(Judged { verdict: Verdict::Illegal(illegal), base, place: Some(place) });
    }
    let made = game.verifier.moves();
    let stated = moves.filter(|&stated| stated != made).map(|stated| counted(stated, "move"));
    notes.extend(
        stated.map(|stated| Advice::plain(format!("the plan states {stated}, but makes {made}"))),
    );
    Ok(Judged { verdict: game.verifier.verdict(), base, place: None })
}

fn read(source: &mut Source, board: &Board, base: Base, game: &mut Game) -> Result<Stated> {
    source.skip_while(is_blank)?;
    if source.peek()?.is_none() {
        return Err(ReadError::new("the plan is empty"));
    }
    let heading = lines::heading(source)?;
    let line = source.glimpse()?;
    if line.starts_with('{') {
        json::read(source, board, game)
    } else if line.starts_with(|c: char| c.is_ascii_digit()) {
        lines::read_steps(source, game)
    } else if line.is_empty() || strip_word(line, "rook").is_some() {
        let stated = Stated { base: heading.base.unwrap_or(base), moves: heading.moves };
        lines::read_slides(source, stated.base, game).map(|()| stated)
    } else {
        Err(source.unexpected(
            "a plan: `rook 0: (0, 0) -> (1, 0)`, a JSON object, or the number of steps",
        ))
    }
}
