//! Runs a program once, in bounded time and memory, whatever it does.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{panic, thread};

use super::call::Call;
use super::excerpt::Excerpt;
use super::limits::Limits;
use super::process_tree::Family;
use crate::common::terminal::report::Result;

/// A program that prints this much after its answer is settled is taken never to stop.
const FLOOD_BYTES: u64 = 1 << 20;

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    OutOfMemory,
    Flooded,
}

pub struct Run<T> {
    pub ending: Ending,
    /// What `judge` made of the output.
    pub judged: T,
    pub took: Duration,
    /// The most bytes that it was seen to use, or 0 if it ended too soon to be seen.
    pub memory: u64,
    pub read_input: bool,
    /// Its standard error.
    pub messages: Excerpt,
}

/// Runs `call` on `input`. `judge` reads its output as it comes.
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
    let (started, mut family) = (Instant::now(), Family::start(program)?);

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
        let ending = wait(&mut family, limits, &flooded);
        let (took, memory) = (started.elapsed(), family.memory.peak);
        // With the whole family gone, every pipe ends.
        drop(family);
        // We hold the input's pipe open too, so what the program left is still in it.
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

/// Waits for the program to end, until it is past a limit, or until `flooded` is set.
pub fn wait(family: &mut Family, limits: Limits, flooded: &AtomicBool) -> io::Result<Ending> {
    let started = Instant::now();
    loop {
        family.memory.look_if_due();
        if family.memory.peak > limits.memory {
            return Ok(Ending::OutOfMemory);
        } else if let Some(status) = family.exit_status()? {
            return Ok(Ending::Exited(status));
        } else if flooded.load(Ordering::Relaxed) {
            return Ok(Ending::Flooded);
        } else if started.elapsed() > limits.time {
            return Ok(Ending::TimedOut);
        }
        // Often at first, since most runs take a few milliseconds.
        thread::sleep(
            (started.elapsed() / 10).clamp(Duration::from_micros(200), Duration::from_millis(20)),
        );
    }
}

fn finish<T>(thread: thread::ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
}
