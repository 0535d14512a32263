//! A solution that reads a board and prints its answer. It starts afresh for each board.

use std::io::{self, BufRead, Read};
use std::time::Duration;

use clap::ValueEnum;

use super::batch::Batch;
use super::call::Call;
use super::excerpt::Excerpt;
use super::fault::{Attempt, Fault, FaultKind};
use super::limits::Limits;
use super::process::{self, Run};
use crate::common::terminal::report::{Failure, Result};
use crate::puzzle::format::board::{Form, write};
use crate::puzzle::format::contest::{Ruling, rule};
use crate::{Board, Cell, Shape};

/// How many bytes are kept from the start of a tested program's output. It is far more than one
/// number needs, so that an answer that follows some debugging output is still seen.
const KEPT_BYTES: u64 = 1 << 16;

/// The text that a program is given as its input for a board with these `rooks`.
pub fn text_of(rooks: &[Cell], form: Form) -> String {
    let mut text = Vec::new();
    // Writing to memory cannot fail.
    _ = write(&mut text, rooks, form);
    String::from_utf8_lossy(&text).into_owned()
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Expect {
    /// Only the number of moves
    Count,
    /// The number of moves, then a line `ROOK U|D|L|R` for each, with rooks numbered from 1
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
    /// The command that runs the program on a batch of boards, if its language has one.
    pub host: Option<Call>,
    /// The running batch, and the time that the program takes to start outside a batch.
    batch: Option<(Batch, Duration)>,
}

/// The result of judging a program's output.
pub struct Heard {
    /// The start of the program's standard output, up to `KEPT_BYTES` bytes.
    pub start: Vec<u8>,
    pub fault: Option<Fault>,
}

impl Program {
    pub fn new(call: Call, protocol: Protocol) -> Self {
        Self { call, protocol, peak_memory: 0, host: None, batch: None }
    }

    /// The same program, to be tested with another form of input or output.
    pub fn speaking(&self, protocol: Protocol) -> Self {
        Self { host: self.host.clone(), ..Self::new(self.call.clone(), protocol) }
    }

    /// Starts the program on `boards` in one batch, if it can. A batch only saves time, so nothing
    /// is lost if it cannot be started.
    pub fn start_batch(&mut self, boards: impl Iterator<Item = Board>, start: Duration) {
        let Some(host) = &self.host else { return };
        let batch = Batch::start(host, boards, |board| text_of(board.rooks(), self.protocol.input));
        self.batch = batch.ok().map(|batch| (batch, start));
    }

    pub fn stop(&mut self) {
        self.batch = None;
    }

    /// Takes the program's output for `board` from the running batch. Unless that output is right,
    /// it ends the batch and returns `None`.
    fn pass_in_batch(&mut self, board: &Board, limits: Limits) -> Option<Attempt> {
        let (mut batch, start) = self.batch.take()?;
        let output = batch.output_for(board, limits)?;
        let heard = self.protocol.judge(board, &mut &output.text[..]).ok()?;
        if heard.fault.is_some() {
            return None;
        }
        self.batch = Some((batch, start));
        let answer = (self.protocol.expect == Expect::Count).then(|| as_text(&heard.start));
        Some(Attempt { answer, fault: None, took: start + output.took })
    }

    pub fn attempt(&mut self, board: &Board, limits: Limits) -> Result<Attempt> {
        if let Some(pass) = self.pass_in_batch(board, limits) {
            return Ok(pass);
        }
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
        let input = text_of(board.rooks(), protocol.input);
        process::run(&self.call, input.as_bytes(), limits, |output| protocol.judge(board, output))
    }
}

impl Protocol {
    fn judge(self, board: &Board, output: &mut dyn BufRead) -> io::Result<Heard> {
        let mut start = Vec::new();
        let is_long = output.take(KEPT_BYTES).read_to_end(&mut start)? as u64 == KEPT_BYTES;
        let fault = match self.expect {
            Expect::Count if is_long => {
                Some(Fault::new(FaultKind::WrongAnswer, "far more output than one number"))
            }
            Expect::Count => Fault::of_count(&as_text(&start), board),
            Expect::Steps => {
                let ruling = rule(board, &mut start.chain(output))?;
                self.fault_in_steps(&ruling, Some(&start[..]).filter(|_| !is_long))
            }
        };
        Ok(Heard { start, fault })
    }

    /// Describes a plan that `ruling` rejects. `output` is the program's whole output, unless it
    /// was too long to keep.
    fn fault_in_steps(self, ruling: &Ruling, output: Option<&[u8]>) -> Option<Fault> {
        if ruling.is_accepted() {
            return None;
        }
        let reason = ruling.reason();
        if matches!(ruling, Ruling::Malformed(_)) {
            return Some(Fault::new(FaultKind::WrongAnswer, reason));
        }
        let actual =
            if self.input == Form::Judge { reason } else { format!("{reason} (counting from 1)") };
        Some(Fault { steps: output.map(tidy_steps), ..Fault::new(FaultKind::WrongAnswer, actual) })
    }
}

fn as_text(output: &[u8]) -> String {
    String::from_utf8_lossy(output.trim_ascii()).into_owned()
}

/// Writes the steps in a program's `output` one to a line, under their number. It stops at anything
/// that is no step, which can only come after the fault that ended the judging.
fn tidy_steps(output: &[u8]) -> String {
    let output = String::from_utf8_lossy(output);
    let words: Vec<&str> = output.split_whitespace().skip(1).collect();
    let is_step = |[rook, direction]: &&[&str; 2]| {
        rook.parse::<u32>().is_ok() && ["U", "D", "L", "R"].contains(direction)
    };
    let steps = words.as_chunks().0.iter().take_while(is_step);
    let lines: Vec<String> =
        steps.map(|[rook, direction]| format!("{rook} {direction}\n")).collect();
    format!("{}\n{}", lines.len(), lines.concat())
}
