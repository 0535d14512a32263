//! Judges a contestant's steps, and validates a problem setter's tests.

mod input;
mod steps;

use std::io::{self, BufRead};

use crate::common::text::escape;
use crate::{Base, Board, Step, Verdict, Verifier};
pub use input::validate;
use steps::{Steps, Stop};

/// Judging stops once a plan is this many steps past the minimum, since the plan is wrong however
/// it ends.
const MAX_EXTRA_STEPS: u64 = 1_000_000;

/// What a judge says of an output.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The steps were played. Only a minimal plan is right.
    Played(Verdict),
    /// The steps are well formed, but wrong in a way that no verdict describes: the plan is far too
    /// long, or a rook's number is below 1.
    Wrong(String),
    /// The output is not a number K followed by K steps.
    Malformed(String),
}

impl Ruling {
    /// Whether the output is a right answer.
    #[must_use]
    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::Played(verdict) if verdict.is_minimal())
    }

    /// The reason for the ruling, with rooks and cells counted from 1.
    #[must_use]
    pub fn reason(&self) -> String {
        match self {
            Self::Played(verdict) => verdict.display(Base::One).to_string(),
            Self::Wrong(reason) | Self::Malformed(reason) => escape(reason),
        }
    }
}

/// Judges `output` as steps on `board`. The first fault decides, and reading stops there.
pub fn rule(board: &Board, output: impl BufRead) -> io::Result<Ruling> {
    match play(board, output) {
        Ok(ruling) => Ok(ruling),
        Err(Stop::Malformed(reason)) => Ok(Ruling::Malformed(reason)),
        Err(Stop::Failed(error)) => Err(error),
    }
}

fn play(board: &Board, output: impl BufRead) -> Result<Ruling, Stop> {
    let (mut steps, announced) = Steps::open(output)?;
    let minimum = board.min_moves();
    let mut game = Verifier::new(board);
    for ordinal in 1..=announced {
        if ordinal > minimum + MAX_EXTRA_STEPS {
            let reason = format!("too long: {announced} moves, and the minimum is {minimum}");
            return Ok(Ruling::Wrong(reason));
        }
        let (number, direction) = steps.step(ordinal, announced)?;
        let Ok(rook) = usize::try_from(number.saturating_sub(1)) else {
            let fault = format!("there is no rook {number}, as rooks count from 1");
            return Ok(Ruling::Wrong(format!("illegal move {ordinal}: {fault}")));
        };
        if let Err(illegal) = game.play(Step { rook, direction }) {
            return Ok(Ruling::Played(Verdict::Illegal(illegal)));
        }
    }
    steps.close(announced)?;
    Ok(Ruling::Played(game.verdict()))
}
