//! How a command ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};

use crate::common::terminal::progress;
use crate::common::text::{self, Advice, ReadError, escape};

/// The exit status for bad input or usage.
pub const BAD_INPUT: u8 = 2;

pub type Result<T> = std::result::Result<T, Failure>;

/// The verdict of a command that ran to its end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Answer {
    Yes,
    No,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// Why a command stopped early.
pub enum Failure {
    /// The program that was reading the output has closed the pipe. This is not an error.
    ClosedPipe,
    Error {
        message: String,
        help: Vec<String>,
    },
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self::Error { message: escape(&message.to_string()), help: Vec::new() }
    }

    /// Makes a failure whose message has several lines. The caller must already have escaped each
    /// line.
    pub fn over_lines(lines: impl IntoIterator<Item = String>) -> Self {
        Self::Error { message: Vec::from_iter(lines).join("\n"), help: Vec::new() }
    }

    pub fn help(mut self, advice: impl Display) -> Self {
        if let Self::Error { help, .. } = &mut self {
            help.push(advice.to_string());
        }
        self
    }

    pub fn reading(name: &str, error: &ReadError) -> Self {
        let help = error.advice().iter().map(ToString::to_string).collect();
        Self::Error { message: error.report(name), help }
    }

    pub fn writing(name: impl Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::new(format_args!("cannot write {name}: {error}")),
        }
    }
}

/// Says what went wrong, if anything did, and returns the exit status.
pub fn conclude(result: Result<Answer>) -> u8 {
    match result {
        Ok(Answer::Yes) | Err(Failure::ClosedPipe) => 0,
        Ok(Answer::No) => 1,
        Err(Failure::Error { message, help }) => {
            say("error", AnsiColor::Red, &message);
            for advice in help {
                say("help", AnsiColor::Cyan, &escape(&advice));
            }
            BAD_INPUT
        }
    }
}

pub fn note(text: impl Display) {
    say("note", AnsiColor::Cyan, &escape(&text.to_string()));
}

/// Runs `work`, whose errors do not belong to any one input, and prints its notes. The notes are
/// printed even if the work fails, because they may explain the failure.
pub fn noting<T>(work: impl FnOnce(&mut Vec<Advice>) -> text::Result<T>) -> Result<T> {
    let mut notes = Vec::new();
    let result = work(&mut notes);
    advise(&notes);
    result.map_err(|error| error.advice().iter().fold(Failure::new(&error), Failure::help))
}

pub fn advise(notes: &[Advice]) {
    for advice in notes {
        let (label, color) = if advice.is_warning {
            ("warning", AnsiColor::Yellow)
        } else {
            ("note", AnsiColor::Cyan)
        };
        say(label, color, &escape(&advice.to_string()));
    }
}

fn say(label: &str, color: AnsiColor, text: &str) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    // If standard error is closed, there is nowhere left to say so.
    progress::hidden_during(|| _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {text}"));
}
