//! A solution that reads a board and prints its answer. A new process is started for each board.

use std::io::{self, BufRead, Read};

use clap::ValueEnum;

use super::call::Call;
use super::excerpt::Excerpt;
use super::fault::{Attempt, Fault, FaultKind};
use super::limits::Limits;
use super::process::{self, Run};
use crate::common::terminal::report::{Failure, Result};
use crate::puzzle::format::board::{Form, write};
use crate::puzzle::format::contest::{Ruling, rule};
use crate::{Board, Shape};

/// How many bytes are kept from the start of a tested program's output. It is far more than one
/// number needs, so that an answer that follows some debugging output is still seen.
const KEPT_BYTES: u64 = 1 << 16;

/// The text that a program is given as its input for `board`.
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

/// The format in which a program under test reads a board, and whether it prints the number of
/// moves or the moves themselves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Protocol {
    pub input: Form,
    pub expect: Expect,
}

pub struct Program {
    pub call: Call,
    pub protocol: Protocol,
    /// The most memory, in bytes, that any run of the program was seen to use.
    pub peak_memory: u64,
}

/// The result of judging a program's output.
pub struct Heard {
    /// The start of the program's standard output, up to `KEPT_BYTES` bytes.
    pub start: Vec<u8>,
    pub fault: Option<Fault>,
}

impl Program {
    pub fn new(call: Call, protocol: Protocol) -> Self {
        Self { call, protocol, peak_memory: 0 }
    }

    pub fn attempt(&mut self, board: &Board, limits: Limits) -> Result<Attempt> {
        let Run { ending, judged, took, memory, read_input, messages } =
            self.run(self.protocol, board, limits)?;
        self.peak_memory = self.peak_memory.max(memory);
        let ended = Fault::of_ending(&ending, limits);
        let is_count = self.protocol.expect == Expect::Count;
        let answer = (ended.is_none() && is_count).then(|| as_text(&judged.start));
        let Some(mut fault) = ended.or(judged.fault) else {
            return Ok(Attempt { answer, fault: None, took });
        };
        if !is_count {
            let steps = Excerpt::read(&judged.start[..]).unwrap_or_default();
            let is_whole = (judged.start.len() as u64) < KEPT_BYTES;
            fault = fault.with("output", self.call.shown(&steps).into_iter().filter(|_| is_whole));
        }
        let unread = "it never read its standard input, where the board is";
        let fault = fault.with("note", (!read_input).then(|| unread.to_owned()));
        Ok(Attempt { answer, fault: Some(fault.explained(&self.call, "stderr", &messages)?), took })
    }

    pub fn reads_input(&self, limits: Limits) -> Result<bool> {
        let board = Board::generate(1, Shape::Uniform, 0).map_err(Failure::new)?;
        Ok(self.run(self.protocol, &board, limits)?.read_input)
    }

    pub fn run(&self, protocol: Protocol, board: &Board, limits: Limits) -> Result<Run<Heard>> {
        process::run(&self.call, text_of(board, protocol.input).as_bytes(), limits, |output| {
            let mut start = Vec::new();
            let is_long = output.take(KEPT_BYTES).read_to_end(&mut start)? as u64 == KEPT_BYTES;
            let fault = match protocol.expect {
                Expect::Count if is_long => {
                    Some(Fault::new(FaultKind::WrongAnswer, "far more output than one number"))
                }
                Expect::Count => Fault::of_count(&as_text(&start), board),
                Expect::Steps => judge_steps(board, protocol.input, &mut start.chain(output))?,
            };
            Ok(Heard { start, fault })
        })
    }
}

fn as_text(output: &[u8]) -> String {
    String::from_utf8_lossy(output.trim_ascii()).into_owned()
}

fn judge_steps(board: &Board, input: Form, output: &mut dyn BufRead) -> io::Result<Option<Fault>> {
    let actual = match rule(board, output)? {
        ruling if ruling.is_accepted() => None,
        ruling if matches!(ruling, Ruling::Malformed(_)) || input == Form::Judge => {
            Some(ruling.reason())
        }
        ruling => Some(format!("{} (counting from 1)", ruling.reason())),
    };
    Ok(actual.map(|actual| Fault::new(FaultKind::WrongAnswer, actual)))
}
