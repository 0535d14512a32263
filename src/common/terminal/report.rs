//! How a command ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use clap::builder::styling::{AnsiColor, Style};

use crate::common::terminal::progress;
use crate::common::text::{self, Advice, ReadError, escape};

/// The exit status for bad input or usage.
pub const BAD_INPUT: u8 = 2;

pub type Result<T> = std::result::Result<T, Failure>;

/// The yes-or-no outcome of a command that ran to its end, such as whether a design is Latin. It
/// becomes the exit status: 0 for yes and 1 for no.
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

    /// Makes a command's error whose message has several lines. The caller must already have
    /// escaped the control characters in each line.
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

/// Ends a command: prints its error, if any, on standard error, and returns the exit status.
pub fn conclude(result: Result<Answer>) -> u8 {
    match result {
        Ok(Answer::Yes) | Err(Failure::ClosedPipe) => 0,
        Ok(Answer::No) => 1,
        Err(Failure::Error { message, help }) => {
            say("error", AnsiColor::Red, &message);
            for advice in help {
                self::help(advice);
            }
            BAD_INPUT
        }
    }
}

/// Prints a line of advice that follows an error.
pub fn help(text: impl Display) {
    say("help", AnsiColor::Cyan, &escape(&text.to_string()));
}

pub fn note(text: impl Display) {
    say("note", AnsiColor::Cyan, &escape(&text.to_string()));
}

/// Runs `work`, and prints the notes and warnings that it collects for the user. They are printed
/// even if the work fails, because they may explain the failure. An error is reported without the
/// name of an input, so this suits work that concerns no single input.
pub fn noting<T>(work: impl FnOnce(&mut Vec<Advice>) -> text::Result<T>) -> Result<T> {
    let mut notes = Vec::new();
    let result = work(&mut notes);
    advise(&notes);
    result.map_err(|error| match error.file() {
        Some(name) => Failure::reading(name, &error),
        None => error.advice().iter().fold(Failure::new(&error), Failure::help),
    })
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
