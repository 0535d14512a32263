//! Runs a program on many boards without starting its interpreter or virtual machine for each.
//!
//! A *host* is a small program of ours in the solution's language. For each of the files
//! `boards/1`, `boards/2` and so on, it runs the solution from a fresh state with that file as its
//! input, and then prints the line [`END`]. It stops at a run that does not end well.
//!
//! A host only imitates a new process, so we believe it only when the solution passes. When anything
//! else happens, the batch is given up, and that board and the later ones each get a real process.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, iter, thread};

use super::call::Call;
use super::limits::Limits;
use super::process;
use super::process_tree::ProcessTree;
use crate::Board;

const END: &[u8] = b"@nrooks@\n";

/// The boards are all written to files first, so their number and size are bounded.
const MAX_BOARDS: usize = 10_000;
const MAX_ROOKS: usize = 1000;

/// The most output that is read for one board. A right plan for [`MAX_ROOKS`] rooks takes less.
const MAX_OUTPUT_BYTES: u64 = 16 << 20;

/// What a program printed for one board, and how long that took.
pub struct Output {
    pub text: Vec<u8>,
    pub took: Duration,
}

pub struct Batch {
    processes: ProcessTree,
    /// The boards whose outputs have not been taken yet.
    boards: VecDeque<Board>,
    outputs: Receiver<Output>,
}

impl Batch {
    /// Starts `host` on as many of `boards` as a batch can hold. `input` turns a board into the text
    /// that the program reads.
    pub fn start(
        host: &Call,
        boards: impl Iterator<Item = Board>,
        input: impl Fn(&Board) -> String,
    ) -> io::Result<Self> {
        let boards: VecDeque<Board> =
            boards.take(MAX_BOARDS).take_while(|board| board.rooks().len() <= MAX_ROOKS).collect();
        let mut command = host.command();
        let folder = command.get_current_dir().ok_or(io::ErrorKind::NotFound)?.join("boards");
        // An earlier batch may have left its boards.
        _ = fs::remove_dir_all(&folder);
        fs::create_dir(&folder)?;
        for (board, number) in boards.iter().zip(1..) {
            fs::write(folder.join(usize::to_string(&number)), input(board))?;
        }

        let (printed, printed_end) = io::pipe()?;
        command.stdin(Stdio::null()).stdout(printed_end).stderr(Stdio::null());
        let processes = ProcessTree::start(command)?;
        // The channel is bounded so that outputs cannot pile up in memory.
        let (sender, outputs) = mpsc::sync_channel(4);
        thread::spawn(move || {
            let mut printed = BufReader::new(printed);
            // Most of the first run's time is the host's own start.
            let first =
                next_output(&mut printed).map(|output| Output { took: Duration::ZERO, ..output });
            let later = iter::from_fn(|| next_output(&mut printed));
            first.into_iter().chain(later).try_for_each(|output| sender.send(output))
        });
        Ok(Self { processes, boards, outputs })
    }

    /// Waits for the program's output on `board`. Returns `None` if that is not the batch's next
    /// board, or if the run did not end well within the limits.
    pub fn output_for(&mut self, board: &Board, limits: Limits) -> Option<Output> {
        self.boards.pop_front_if(|next| next == board)?;
        // A run that comes near the time limit gains little from a batch, and needs a true timing.
        let limits = limits.at_most(limits.time / 2);
        let output = process::receive(&mut self.processes, &self.outputs, limits)?;
        (self.processes.memory.is_within(limits) && output.took <= limits.time).then_some(output)
    }
}

/// Reads up to the next [`END`], or returns `None` if that does not come.
fn next_output(printed: &mut impl BufRead) -> Option<Output> {
    let started = Instant::now();
    let mut printed = printed.take(MAX_OUTPUT_BYTES);
    let mut text = Vec::new();
    while !text.ends_with(END) {
        printed.read_until(b'\n', &mut text).ok().filter(|&bytes| bytes > 0)?;
    }
    text.truncate(text.len() - END.len());
    Some(Output { text, took: started.elapsed() })
}
