//! Runs a program once, in bounded time and memory, whatever it does.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{panic, thread};

use super::family::Family;

/// A program that prints this much after its answer is settled is taken never to stop.
const FLOOD_BYTES: u64 = 1 << 20;
const KEPT_MESSAGE_BYTES: usize = 1024;

pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

pub struct Run<T> {
    pub ending: Ending,
    /// What `judge` made of the output.
    pub judged: T,
    pub read_input: bool,
    /// The end of its standard error.
    pub last_messages: Vec<u8>,
}

/// Runs `command`, which is not empty, on `input`. `judge` reads its output as it comes.
pub fn run<T: Send>(
    command: &[OsString],
    input: &[u8],
    timeout: Duration,
    judge: impl FnOnce(&mut dyn BufRead) -> io::Result<T> + Send,
) -> io::Result<Run<T>> {
    let (mut unread, mut feed) = io::pipe()?;
    let (output, output_end) = io::pipe()?;
    let (messages, messages_end) = io::pipe()?;
    let mut program = Command::new(&command[0]);
    program.args(&command[1..]).stdin(unread.try_clone()?).stdout(output_end).stderr(messages_end);
    let mut family = Family::start(program)?;

    let flooded = AtomicBool::new(false);
    thread::scope(|scope| {
        scope.spawn(move || feed.write_all(input));
        let messages = scope.spawn(|| tail(messages));
        let judged = scope.spawn(|| {
            let mut output = BufReader::new(output);
            let judged = judge(&mut output)?;
            let surplus = io::copy(&mut output.take(FLOOD_BYTES), &mut io::sink())?;
            flooded.store(surplus == FLOOD_BYTES, Ordering::Relaxed);
            io::Result::Ok(judged)
        });
        let ending = wait(&mut family, timeout, &flooded);
        // With the whole family gone, every pipe ends.
        drop(family);
        // We hold the input's pipe open too, so what the program left is still in it.
        let left = io::copy(&mut unread, &mut io::sink())?;
        let judged = finish(judged)?;
        Ok(Run {
            ending: if flooded.load(Ordering::Relaxed) { Ending::Flooded } else { ending? },
            judged,
            read_input: left < input.len() as u64,
            last_messages: finish(messages)?,
        })
    })
}

fn wait(family: &mut Family, timeout: Duration, flooded: &AtomicBool) -> io::Result<Ending> {
    let started = Instant::now();
    loop {
        if let Some(status) = family.exit_status()? {
            return Ok(Ending::Exited(status));
        } else if flooded.load(Ordering::Relaxed) {
            return Ok(Ending::Flooded);
        } else if started.elapsed() > timeout {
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

fn tail(mut stream: impl Read) -> io::Result<Vec<u8>> {
    let mut kept = Vec::new();
    while stream.by_ref().take(1 << 16).read_to_end(&mut kept)? > 0 {
        kept.drain(..kept.len().saturating_sub(KEPT_MESSAGE_BYTES));
    }
    Ok(kept)
}
