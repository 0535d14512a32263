//! Tests a solution that is written as a function. A *driver*, a small wrapper program of ours,
//! calls it on many boards in one process.
//!
//! The driver reads one board per line: N, and then each rook's row and column. Once the driver is
//! ready, it writes a line that holds only the prefix [`MARK`]. For each board it then writes a
//! line with that prefix, the nanoseconds that the call took, and the answer. Its standard output
//! and standard error share one pipe, and every other line in that pipe is the solution's debugging
//! output.

use std::io::{self, BufReader, PipeReader, Write};
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{mem, thread};

use super::call::Call;
use super::excerpt::{Excerpt, next_line};
use super::fault::{Attempt, Fault, FaultKind};
use super::limits::Limits;
use super::process;
use super::process_tree::ProcessTree;
use crate::Board;
use crate::common::terminal::report::{Failure, Result};

const MARK: &str = "@nrooks@";

/// The least time allowed for starting the wrapper program that calls a solution's function.
/// Starting does not count towards a board's time limit.
const START_TIMEOUT: Duration = Duration::from_secs(10);

/// When a solution fails in a process that has handled other boards, the board is retried in up to
/// this many new processes. If they all pass, the failure is blamed on state left by the earlier
/// calls. One retry is not enough, because an answer may also vary by chance.
const FRESH_TRIES: usize = 8;

pub struct Function {
    call: Call,
    /// The running process that calls the solution, kept for the next board if it answered the last
    /// one correctly.
    used: Option<Driver>,
}

impl Function {
    pub fn new(call: Call) -> Self {
        Self { call, used: None }
    }

    /// Calls the solution on `board`. A failure is blamed on the board only if it also happens in a
    /// fresh process. Otherwise it is reported as state kept between calls.
    pub fn attempt(&mut self, board: &Board, limits: Limits) -> Result<Attempt> {
        let was_used = self.used.is_some();
        let outcome = self.call_once(board, limits)?;
        if !was_used || outcome.fault.is_none() {
            return Ok(outcome);
        }
        let has_timed_out =
            outcome.fault.as_ref().is_some_and(|fault| fault.kind == FaultKind::Hang);
        for _ in 0..FRESH_TRIES {
            self.stop();
            let fresh = self.call_once(board, limits)?;
            if fresh.fault.is_some() {
                return Ok(fresh);
            } else if has_timed_out && fresh.took > limits.time / 4 {
                // The fresh process also needed much of the time limit, so the solution is slow
                // whether or not it keeps state.
                return Ok(outcome);
            }
        }
        let fault = outcome.fault.map(|fault| Fault { kind: FaultKind::KeptState, ..fault });
        Ok(Attempt { answer: None, fault, ..outcome })
    }

    /// Calls the solution on `earlier` and then on `board` in one new process, and returns how it
    /// fails on `board`. Returns `None` if `earlier` fails or `board` passes.
    pub fn fault_after(
        &mut self,
        earlier: &Board,
        board: &Board,
        limits: Limits,
    ) -> Result<Option<Fault>> {
        self.stop();
        let passed = self.call_once(earlier, limits)?.fault.is_none();
        Ok(if passed { self.call_once(board, limits)?.fault } else { None })
    }

    /// Ends the process that calls the solution, if one is running.
    pub fn stop(&mut self) {
        self.used = None;
    }

    pub fn peak_memory(&mut self) -> u64 {
        self.used.as_mut().map_or(0, |driver| {
            driver.processes.memory.look();
            driver.processes.memory.peak
        })
    }

    /// Calls the solution once, starting a process if none is running. A process that fails is not
    /// used again.
    fn call_once(&mut self, board: &Board, limits: Limits) -> Result<Attempt> {
        let driver = self.used.take().map_or_else(|| self.start(limits), Ok)?;
        driver.send(board);
        let (reply, printed) = driver.reply(limits).map_err(|error| self.call.failure(&error))?;
        let mut attempt = match reply {
            Ok((reply, driver)) => {
                let (nanoseconds, answer) = reply.split_once(' ').unwrap_or((&reply, ""));
                let fault = Fault::of_count(answer, board);
                self.used = fault.is_none().then_some(driver);
                let took = Duration::from_nanos(nanoseconds.parse().unwrap_or(0));
                Attempt { answer: Some(answer.to_owned()), fault, took }
            }
            Err(fault) => Attempt { answer: None, fault: Some(fault), took: limits.time },
        };
        attempt.fault = attempt
            .fault
            .map(|fault| fault.explained(&self.call, "printed", &printed))
            .transpose()?;
        Ok(attempt)
    }

    fn start(&self, limits: Limits) -> Result<Driver> {
        let limits = Limits { time: limits.time.max(START_TIMEOUT), ..limits };
        let started = Driver::start(&self.call).and_then(|new| new.reply(limits));
        let (reply, printed) = started.map_err(|error| self.call.failure(&error))?;
        reply.map(|(_, driver)| driver).map_err(|fault| {
            let headline =
                format!("your file stops with {}, before its function is called", fault.actual);
            let usual = "the code outside the function runs first, so remove any tests of your own";
            let help = self.call.missing_library(&printed).or_else(|| self.call.gloss(&printed));
            Failure::over_lines([headline].into_iter().chain(self.call.shown(&printed)))
                .help(help.as_deref().unwrap_or(usual))
        })
    }
}

/// A running wrapper program that calls a solution's function on each board that it is sent.
/// Separate threads write to it and read from it, so that it cannot block us if it gets stuck.
struct Driver {
    processes: ProcessTree,
    boards: Sender<String>,
    /// Receives the solution's answers, and `None` when its process's output ends. Each comes with
    /// the other lines that were printed before it.
    replies: Receiver<(Option<String>, Excerpt)>,
}

/// The outcome of waiting for a solution's answer: either the answer and the process that gave it,
/// which is still running, or the failure that ended the process.
type Reply = std::result::Result<(String, Driver), Fault>;

impl Driver {
    fn start(call: &Call) -> io::Result<Self> {
        let (input, mut feed) = io::pipe()?;
        let (output, output_end) = io::pipe()?;
        let mut command = call.command();
        command.stdin(input).stdout(output_end.try_clone()?).stderr(output_end);
        let processes = ProcessTree::start(command)?;
        let (boards, unsent) = mpsc::channel::<String>();
        let (answers, replies) = mpsc::channel();
        thread::spawn(move || unsent.iter().try_for_each(|line| feed.write_all(line.as_bytes())));
        thread::spawn(move || listen(output, &answers));
        Ok(Self { processes, boards, replies })
    }

    fn send(&self, board: &Board) {
        let rooks = board.rooks().iter().map(|rook| format!(" {} {}", rook.row, rook.col));
        let line = [board.rooks().len().to_string()].into_iter().chain(rooks).chain(["\n".into()]);
        // Sending fails only if the driver has ended, which `reply` reports.
        _ = self.boards.send(line.collect());
    }

    fn reply(mut self, limits: Limits) -> io::Result<(Reply, Excerpt)> {
        let received = process::receive(&mut self.processes, &self.replies, limits);
        let (patience, printed) = match received {
            Some((Some(answer), printed)) if self.processes.memory.is_within(limits) => {
                return Ok((Ok((answer, self)), printed));
            }
            Some((_, printed)) => (limits.time, Some(printed)),
            None => (Duration::ZERO, None),
        };
        let ending =
            process::wait(&mut self.processes, limits.at_most(patience), &AtomicBool::new(false))?;
        // Killing the whole process tree closes the pipe, so the remaining output comes through.
        drop(self.processes);
        let last = || self.replies.recv_timeout(Duration::from_secs(1)).unwrap_or_default().1;
        let fault = Fault::of_ending(&ending, limits)
            .unwrap_or_else(|| Fault::new(FaultKind::Crash, "an exit, where it should return"));
        Ok((Err(fault), printed.unwrap_or_else(last)))
    }
}

fn listen(output: PipeReader, replies: &Sender<(Option<String>, Excerpt)>) {
    let mut output = BufReader::new(output);
    let mut printed = Excerpt::default();
    while let Ok(Some(line)) = next_line(&mut output) {
        match line.strip_prefix(MARK) {
            Some(answer) => _ = replies.send((Some(answer.trim().into()), mem::take(&mut printed))),
            None => printed.push(line),
        }
    }
    _ = replies.send((None, printed));
}
