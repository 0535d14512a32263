//! Tries one board on a solution, and names what went wrong.

use std::ffi::OsString;
use std::io::{self, BufRead, Read};
use std::time::Duration;

use clap::ValueEnum;
use nrooks::Board;
use nrooks::format::board::{Form, write};
use nrooks::format::contest::{Ruling, rule};
use nrooks::text::escape;
use nrooks::wording::counted;

use super::process::{self, Ending, Run};
use crate::report::{Failure, Result};

/// `board` as a solution reads it.
pub fn text_of(board: &Board, form: Form) -> String {
    let mut text = Vec::new();
    // Writing to memory cannot fail.
    _ = write(&mut text, board.rooks(), form);
    String::from_utf8_lossy(&text).into_owned()
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Expect {
    /// The fewest moves
    Count,
    /// K, then K lines `ROOK U|D|L|R`, with rooks from 1
    Steps,
}

pub struct Solution<'a> {
    pub command: &'a [OsString],
    pub input: Form,
    pub expect: Expect,
    pub timeout: Duration,
}

pub struct Failing {
    pub board: Board,
    pub fault: Fault,
}

pub struct Fault {
    pub kind: FaultKind,
    /// What to tell the user.
    pub lines: Vec<String>,
}

/// Shrinking keeps to one kind, so that it does not wander from one bug to another.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FaultKind {
    WrongAnswer,
    Crash,
    Hang,
    EndlessOutput,
}

impl Solution<'_> {
    /// `None` if the solution passes.
    pub fn test(&self, board: Board) -> Result<Option<Failing>> {
        let minimum = board.min_moves();
        let judge = |output: &mut dyn BufRead| match self.expect {
            Expect::Count => wrong_count(output, minimum),
            Expect::Steps => rule(&board, output).map(|ruling| wrong_steps(&ruling)),
        };
        let (input, program) = (text_of(&board, self.input), self.command[0].display());
        let run = process::run(self.command, input.as_bytes(), self.timeout, judge).map_err(|error| {
            let help = "there is no shell: write `-- ./a.out` or `-- python3 solve.py`, with no quotes";
            Failure::new(format!("cannot run {program}: {error}")).help(help)
        })?;
        Ok(self.fault(run, minimum).map(|fault| Failing { board, fault }))
    }

    fn fault(&self, run: Run<Option<String>>, minimum: u64) -> Option<Fault> {
        use FaultKind::{Crash, EndlessOutput, Hang, WrongAnswer};
        let (kind, actual) = match run.ending {
            Ending::Flooded => (EndlessOutput, "endless output, so it was stopped".to_owned()),
            Ending::TimedOut => (Hang, format!("a hang: it timed out after {:?}", self.timeout)),
            Ending::Exited(status) if !status.success() => (Crash, format!("a crash ({status})")),
            Ending::Exited(_) => (WrongAnswer, run.judged?),
        };
        let expected = match self.expect {
            Expect::Count => minimum.to_string(),
            Expect::Steps => format!("a legal plan of {}", counted(minimum, "move")),
        };
        let mut lines = vec![format!("expected:  {expected}"), format!("actual:    {actual}")];
        let unread = "note:      it never read its standard input, where the board is";
        lines.extend((!run.read_input).then(|| unread.to_owned()));
        let messages = String::from_utf8_lossy(&run.last_messages);
        let messages: Vec<&str> = messages.trim().lines().collect();
        let last = &messages[messages.len().saturating_sub(8)..];
        lines.extend(last.iter().map(|line| format!("stderr:    {}", escape(line))));
        Some(Fault { kind, lines })
    }
}

/// What the solution printed, unless that is the minimum.
fn wrong_count(output: &mut dyn BufRead, minimum: u64) -> io::Result<Option<String>> {
    const LONGEST: u64 = 4096;
    let mut bytes = Vec::new();
    output.take(LONGEST).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(bytes.trim_ascii());
    let start = escape(&text[..text.floor_char_boundary(60)]);
    Ok(match text.parse::<i128>() {
        _ if (bytes.len() as u64) == LONGEST => Some("far more output than one number".to_owned()),
        Ok(count) if count == minimum.into() => None,
        Ok(count) if count.abs_diff(minimum.into()) % (1 << 32) == 0 => {
            Some(format!("{count}, which is what a 32-bit overflow gives"))
        }
        Ok(count) => Some(count.to_string()),
        Err(_) if text.is_empty() => Some("no output".to_owned()),
        Err(_) => Some(format!("`{start}`, which is not one whole number")),
    })
}

fn wrong_steps(ruling: &Ruling) -> Option<String> {
    match ruling {
        _ if ruling.is_accepted() => None,
        Ruling::Malformed(_) => Some(ruling.reason()),
        _ => Some(format!("{} (counting from 1)", ruling.reason())),
    }
}
