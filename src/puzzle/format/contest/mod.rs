//! Judges the moves that a contestant's program prints in a programming contest, and validates the
//! problem setter's test inputs.

mod input;
mod steps;

use std::io::{self, BufRead};

use crate::common::text::escape;
use crate::{Base, Board, Step, Verdict, Verifier};
pub use input::validate;
use steps::{Steps, Stop};

/// Judging stops once a contestant's output is this many moves past the minimum, since the answer
/// is wrong however it ends.
const MAX_EXTRA_STEPS: u64 = 1_000_000;

/// The contest judge's decision on the output of a contestant's program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ruling {
    /// The contestant's moves were played on the board, with this verdict. Only a shortest solution
    /// is accepted.
    Played(Verdict),
    /// The contestant's output is well formed, but wrong in a way that `Verdict` cannot describe:
    /// it has far too many moves, or a rook's number is below 1.
    Wrong(String),
    /// The contestant's output is not a number K followed by K one-cell moves.
    Malformed(String),
}

impl Ruling {
    /// Whether the contestant's output is a right answer.
    #[must_use]
    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::Played(verdict) if verdict.is_minimal())
    }

    /// The reason for the judge's decision, with rooks, rows and columns numbered from 1.
    #[must_use]
    pub fn reason(&self) -> String {
        match self {
            Self::Played(verdict) => verdict.display(Base::One).to_string(),
            Self::Wrong(reason) | Self::Malformed(reason) => escape(reason),
        }
    }
}

/// Judges a contestant's `output` by playing its one-cell moves on `board`. The first fault
/// decides, and reading stops there.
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
