//! Runs a program once, in bounded time and memory, however the program behaves.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{panic, thread};

use super::call::Call;
use super::excerpt::Excerpt;
use super::limits::Limits;
use super::process_tree::ProcessTree;
use crate::common::terminal::report::Result;

/// A program that prints this many more bytes after its answer has been judged is assumed to print
/// forever.
const FLOOD_BYTES: u64 = 1 << 20;

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    OutOfMemory,
    Flooded,
}

pub struct Run<T> {
    pub ending: Ending,
    /// The value that the caller's `judge` function returned after reading the program's standard
    /// output.
    pub judged: T,
    pub took: Duration,
    /// The program's peak observed memory in bytes, or 0 if it ended before it could be measured.
    pub memory: u64,
    pub read_input: bool,
    /// What the program wrote to standard error.
    pub messages: Excerpt,
}

/// Runs `call` with `input` as its standard input. `judge` reads the program's standard output as
/// it arrives.
pub fn run<T: Send>(
    call: &Call,
    input: &[u8],
    limits: Limits,
    judge: impl FnOnce(&mut dyn BufRead) -> io::Result<T> + Send,
) -> Result<Run<T>> {
    run_command(call.command(), input, limits, judge).map_err(|error| call.failure(&error))
}

fn run_command<T: Send>(
    mut program: Command,
    input: &[u8],
    limits: Limits,
    judge: impl FnOnce(&mut dyn BufRead) -> io::Result<T> + Send,
) -> io::Result<Run<T>> {
    let (mut unread, mut feed) = io::pipe()?;
    let (output, output_end) = io::pipe()?;
    let (messages, messages_end) = io::pipe()?;
    program.stdin(unread.try_clone()?).stdout(output_end).stderr(messages_end);
    let started = Instant::now();
    let mut processes = ProcessTree::start(program)?;

    let flooded = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(move || feed.write_all(input));
        let messages = scope.spawn(|| Excerpt::read(BufReader::new(messages)));
        let judged = scope.spawn(|| {
            let mut output = BufReader::new(output);
            let judged = judge(&mut output)?;
            let surplus = io::copy(&mut output.take(FLOOD_BYTES), &mut io::sink())?;
            flooded.store(surplus == FLOOD_BYTES, Ordering::Relaxed);
            io::Result::Ok(judged)
        });
        let ending = wait(&mut processes, limits, &flooded);
        let took = started.elapsed();
        let memory = processes.memory.peak;
        // Killing the whole process tree closes its ends of the pipes, so the reading threads
        // finish.
        drop(processes);
        // We also hold the reading end of the input pipe, so whatever the program did not read is
        // still there.
        let left = io::copy(&mut unread, &mut io::sink())?;
        let judged = finish(judged)?;
        Ok(Run {
            ending: if flooded.load(Ordering::Relaxed) { Ending::Flooded } else { ending? },
            judged,
            took,
            memory,
            read_input: left < input.len() as u64,
            messages: finish(messages)?,
        })
    })
}

/// Waits until the program ends or exceeds its time or memory limit, or until another thread sets
/// `flooded` to say that the program prints without end.
pub fn wait(
    processes: &mut ProcessTree,
    limits: Limits,
    flooded: &AtomicBool,
) -> io::Result<Ending> {
    let started = Instant::now();
    loop {
        processes.memory.look_if_due();
        if !processes.memory.is_within(limits) {
            return Ok(Ending::OutOfMemory);
        } else if let Some(status) = processes.exit_status()? {
            return Ok(Ending::Exited(status));
        } else if flooded.load(Ordering::Relaxed) {
            return Ok(Ending::Flooded);
        } else if started.elapsed() > limits.time {
            return Ok(Ending::TimedOut);
        }
        // Poll often at first, since most runs take a few milliseconds.
        thread::sleep(
            (started.elapsed() / 10).clamp(Duration::from_micros(200), Duration::from_millis(20)),
        );
    }
}

/// Waits for the next of the `messages` that are read from a running program, and measures the
/// program's memory meanwhile. Returns `None` if the messages end, or if the program exceeds its
/// time or memory limit before one comes.
pub fn receive<T>(
    processes: &mut ProcessTree,
    messages: &Receiver<T>,
    limits: Limits,
) -> Option<T> {
    const GLANCE: Duration = Duration::from_millis(10);
    let started = Instant::now();
    loop {
        let received = messages.recv_timeout(GLANCE);
        processes.memory.look_if_due();
        let may_go_on = processes.memory.is_within(limits) && started.elapsed() < limits.time;
        match received {
            Err(RecvTimeoutError::Timeout) if may_go_on => {}
            _ => return received.ok(),
        }
    }
}

fn finish<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
}
