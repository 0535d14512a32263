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
    /// How long the solution took on the board. For a function this is the call alone, and for a
    /// program it is the whole run, including its start.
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
    /// Further lines for the report of a solution's failure, each with its label, such as "hint" or
    /// "stderr".
    pub details: Vec<(&'static str, String)>,
    /// The solution's own plan, if it printed a wrong one that can be replayed.
    pub steps: Option<String>,
}

/// The way in which a solution failed. The search for a smaller failing board accepts only boards
/// that fail in the same way, so that it does not wander from one bug to another.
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
    /// A failure of any kind that happens only after the same process has been given other boards,
    /// which suggests that the solution keeps state between calls.
    KeptState,
}

impl Fault {
    pub fn new(kind: FaultKind, actual: impl Into<String>) -> Self {
        Self { kind, actual: actual.into(), details: Vec::new(), steps: None }
    }

    /// Describes a program's crash, timeout, excess of memory or endless output as a failure of the
    /// solution. Returns `None` if the program exited successfully.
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

    /// Describes what is wrong with a solution's `answer`, or returns `None` if it is the minimum
    /// number of moves for `board`.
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

    /// Adds the program's messages, `said`, to the report of this failure under `label`, with a
    /// hint if one is known. If the messages show that a library is missing, returns an error
    /// instead, because that is not the solution's fault.
    pub fn explained(self, call: &Call, label: &'static str, said: &Excerpt) -> Result<Self> {
        if let Some(library) = call.missing_library(said) {
            let cause = "the solution needs a library that is missing here";
            return Err(Failure::new(cause).help(library));
        }
        Ok(self.with(label, call.shown(said)).with("hint", call.gloss(said)))
    }

    /// The further lines of the report, without their labels.
    pub fn messages(&self) -> Vec<String> {
        self.details.iter().map(|(_, line)| line.clone()).collect()
    }

    pub fn with(mut self, label: &'static str, lines: impl IntoIterator<Item = String>) -> Self {
        self.details.extend(lines.into_iter().map(|line| (label, line)));
        self
    }
}
