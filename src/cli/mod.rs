//! The `nrooks` command, which `main.rs` and the Python package both run.
//!
//! - `commands` holds the subcommands.
//! - `input` opens what an argument names, and `board_options` holds the options for reading a
//!   board.
//! - `choice` parses an option that takes one of a few named values.
//! - `protocol` holds the exit statuses and options that contest systems expect.
//! - `arguments` inspects the command line before clap parses it.
//! - `usage` adds advice to clap's errors.
//! - `allocator` turns a lack of memory into an error message.

mod allocator;
mod arguments;
mod board_options;
mod choice;
mod commands;
mod input;
mod protocol;
mod usage;

use std::ffi::OsString;
use std::num::NonZero;

pub use allocator::Allocator;
use clap::{CommandFactory, Parser};
use commands::Command;
use protocol::TESTLIB_FAILURE;

use crate::common::terminal::report::{self, BAD_INPUT};

const EXAMPLES: &str = "\
Examples:
  nrooks solve '[[0,0],[1,0],[1,1]]'
  nrooks generate 500 --shape cluster > board.txt
  nrooks plan board.txt -o plan.txt
  nrooks verify board.txt plan.txt
  nrooks explain '[[0,0],[1,0],[1,1]]'
  nrooks replay board.txt -o replay.html
  nrooks stress solution.py
  nrooks latin extend runs.csv --to 40 --factor speed=10:15 --factor rate=1e-4:0.1:log

Exit status: 0 for success, 1 for a verdict of no, 2 for bad input or usage.";

/// Move rooks one cell at a time until each row and column holds one, in the fewest moves.
#[derive(Parser)]
#[command(name = "nrooks", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Use at most this many working threads; no result depends on it [default: one for each core]
    #[arg(long, global = true, value_name = "N", display_order = 900)]
    threads: Option<NonZero<usize>>,
}

/// Runs a command line that starts with the program's name, and gives the exit status.
///
/// This function assumes that it controls the whole process: it may handle signals, adopt orphaned
/// processes and exit.
#[must_use]
pub fn run(arguments: Vec<OsString>) -> u8 {
    // In testlib's protocol, the usual exit status for bad input, 2, would blame the contestant.
    let testlib_arguments = ["judge", "validate"]
        .into_iter()
        .find_map(|command| arguments::after([command, "testlib"], &arguments))
        .map(<[_]>::len);
    let failure = if testlib_arguments.is_some() { TESTLIB_FAILURE } else { BAD_INPUT };
    Allocator::exit_with(failure);
    let arguments = commands::settle_stages(arguments);
    match Cli::try_parse_from(&arguments) {
        Ok(Cli { command, threads }) => {
            crate::set_threads(threads.map_or(0, NonZero::get));
            command.run(Cli::command)
        }
        Err(error) => {
            _ = error.print();
            if let Some(advice) = usage::advice(&error, &arguments) {
                report::help(advice);
            }
            // If a `-h` stands among testlib's file arguments, the exit status must not be 0,
            // because 0 means "accepted".
            let has_files = testlib_arguments.is_some_and(|count| count > 1);
            if error.use_stderr() || has_files { failure } else { 0 }
        }
    }
}
