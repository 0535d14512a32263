//! A solution that reads a board and prints its answer, in a process for each board.

use std::io::{self, BufRead, Read};
use std::time::Duration;

use clap::ValueEnum;
use nrooks::format::board::{Form, write};
use nrooks::format::contest::{Ruling, rule};
use nrooks::{Board, Shape};

use super::call::Call;
use super::fault::{Attempt, Fault, FaultKind};
use super::process::{self, Run};
use crate::report::{Failure, Result};

/// Far more than one number, so that an answer after some debugging is still seen.
const MAX_COUNT_BYTES: u64 = 1 << 16;

/// `board` as a program reads it.
pub fn text_of(board: &Board, form: Form) -> String {
    let mut text = Vec::new();
    // Writing to memory cannot fail.
    _ = write(&mut text, board.rooks(), form);
    String::from_utf8_lossy(&text).into_owned()
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Expect {
    /// The fewest moves
    Count,
    /// K, then K lines `ROOK U|D|L|R`, with rooks from 1
    Steps,
}

/// What a program reads and prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Protocol {
    pub input: Form,
    pub expect: Expect,
}

pub struct Program {
    pub call: Call,
    pub protocol: Protocol,
}

impl Program {
    pub fn attempt(&self, board: &Board, timeout: Duration) -> Result<Attempt> {
        let run = self.run(board, timeout)?;
        let mut outcome = match Fault::of_ending(&run.ending, timeout) {
            None => run.judged,
            fault => Attempt { answer: None, fault },
        };
        let unread = "it never read its standard input, where the board is";
        outcome.fault = outcome.fault.map(|fault| {
            fault
                .with("note", (!run.read_input).then(|| unread.to_owned()))
                .with("stderr", self.call.shown(&run.messages))
                .with("hint", self.call.gloss(&run.messages))
        });
        Ok(outcome)
    }

    pub fn reads_input(&self, timeout: Duration) -> Result<bool> {
        let board = Board::generate(1, Shape::Uniform, 0).map_err(Failure::new)?;
        Ok(self.run(&board, timeout)?.read_input)
    }

    fn run(&self, board: &Board, timeout: Duration) -> Result<Run<Attempt>> {
        let Protocol { input, expect } = self.protocol;
        process::run(&self.call, text_of(board, input).as_bytes(), timeout, |output| match expect {
            Expect::Count => judge_count(board, output),
            Expect::Steps => judge_steps(board, output),
        })
    }
}

fn judge_count(board: &Board, output: &mut dyn BufRead) -> io::Result<Attempt> {
    let mut bytes = Vec::new();
    if output.take(MAX_COUNT_BYTES).read_to_end(&mut bytes)? as u64 == MAX_COUNT_BYTES {
        let fault = Fault::new(FaultKind::WrongAnswer, "far more output than one number");
        return Ok(Attempt { answer: None, fault: Some(fault) });
    }
    let answer = String::from_utf8_lossy(bytes.trim_ascii()).into_owned();
    Ok(Attempt { fault: Fault::of_count(&answer, board), answer: Some(answer) })
}

fn judge_steps(board: &Board, output: &mut dyn BufRead) -> io::Result<Attempt> {
    let actual = match rule(board, output)? {
        ruling if ruling.is_accepted() => None,
        ruling @ Ruling::Malformed(_) => Some(ruling.reason()),
        ruling => Some(format!("{} (counting from 1)", ruling.reason())),
    };
    let fault = actual.map(|actual| Fault::new(FaultKind::WrongAnswer, actual));
    Ok(Attempt { answer: None, fault })
}
