//! Plays the moves of a solution file on the board as they are parsed, whichever format the file
//! has.

use crate::common::text::error::Place;
use crate::common::text::source::Source;
use crate::puzzle::verify::Attempt;
use crate::{Base, IllegalMove, Slide, Verifier};

/// What a solution file says about itself: whether it counts from 0 or from 1, and perhaps its
/// number of moves.
pub(super) struct Stated {
    pub base: Base,
    pub moves: Option<u64>,
}

pub(super) struct Game<'a> {
    pub verifier: Verifier<'a>,
    pub on_move: &'a mut dyn FnMut(Slide),
    pub illegal: Option<(IllegalMove, Place)>,
}

impl Game<'_> {
    pub(super) fn play(&mut self, source: &mut Source, attempt: Attempt, place: Place) {
        source.made_progress();
        if self.illegal.is_none() {
            match self.verifier.attempt(attempt) {
                Ok(slide) => (self.on_move)(slide),
                Err(illegal) => self.illegal = Some((illegal, place)),
            }
        }
    }
}
