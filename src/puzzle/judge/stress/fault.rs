//! The result of trying a solution on one board.

use std::time::Duration;

use super::call::Call;
use super::excerpt::Excerpt;
use super::limits::{Limits, MEGABYTE};
use super::process::Ending;
use crate::Board;
use crate::common::terminal::report::{Failure, Result};
use crate::common::text::{escape, shortened};

pub struct Attempt {
    /// The text that the solution gave as its count of moves, if it gave any.
    pub answer: Option<String>,
    pub fault: Option<Fault>,
    /// For a function, the time of the call alone. For a program, the whole run, including its
    /// start.
    pub took: Duration,
}

pub struct Failing {
    pub board: Board,
    pub fault: Fault,
}

pub struct Fault {
    pub kind: FaultKind,
    /// Describes what the solution did instead of giving the right answer.
    pub actual: String,
    /// Further lines to show to the user, each with its label.
    pub details: Vec<(&'static str, String)>,
}

/// The way in which a solution failed. Shrinking accepts only boards that fail in the same way, so
/// that it does not wander from one bug to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FaultKind {
    WrongAnswer,
    Crash,
    Hang,
    /// The solution timed out after its times rose with the size of the board, so it is slow and
    /// not stuck.
    TooSlow,
    OutOfMemory,
    EndlessOutput,
    /// Any of the faults above, when it happens only after other boards in the same process.
    KeptState,
}

impl Fault {
    pub fn new(kind: FaultKind, actual: impl Into<String>) -> Self {
        Self { kind, actual: actual.into(), details: Vec::new() }
    }

    /// The fault in the way that a program ended, or `None` if it exited successfully.
    pub fn of_ending(ending: &Ending, limits: Limits) -> Option<Self> {
        Some(match ending {
            Ending::Exited(status) if status.success() => return None,
            Ending::Exited(status) => Self::new(FaultKind::Crash, format!("a crash ({status})")),
            Ending::TimedOut => {
                Self::new(FaultKind::Hang, format!("a hang: it timed out after {:?}", limits.time))
            }
            Ending::OutOfMemory => {
                let limit = limits.memory / MEGABYTE;
                Self::new(
                    FaultKind::OutOfMemory,
                    format!("too much memory: it was stopped past {limit} MB"),
                )
                .with("note", ["`--memory` sets that limit".to_owned()])
            }
            Ending::Flooded => {
                Self::new(FaultKind::EndlessOutput, "endless output, so it was stopped")
            }
        })
    }

    /// The fault in `answer`, or `None` if it is the minimum number of moves for `board`.
    pub fn of_count(answer: &str, board: &Board) -> Option<Self> {
        let actual = match answer.parse::<i128>() {
            Ok(count) if count == board.min_moves().into() => return None,
            Ok(count) => count.to_string(),
            Err(_) if answer.is_empty() => "no output".to_owned(),
            Err(_) => {
                format!("`{}`, which is not one whole number", escape(&shortened(answer, 60)))
            }
        };
        Some(Self::new(FaultKind::WrongAnswer, actual))
    }

    /// Adds the program's messages, `said`, to the details under `label`, with a hint if one is
    /// known. If the messages show that a library is missing, returns an error instead, because
    /// that is not the solution's fault.
    pub fn explained(self, call: &Call, label: &'static str, said: &Excerpt) -> Result<Self> {
        if let Some(library) = call.missing_library(said) {
            let cause = "the solution needs a library that is missing here";
            return Err(Failure::new(cause).help(library));
        }
        Ok(self.with(label, call.shown(said)).with("hint", call.gloss(said)))
    }

    pub fn with(mut self, label: &'static str, lines: impl IntoIterator<Item = String>) -> Self {
        self.details.extend(lines.into_iter().map(|line| (label, line)));
        self
    }
}
