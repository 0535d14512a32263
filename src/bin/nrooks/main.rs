//! The `nrooks` command.

mod board_options;
mod commands;
mod input;
mod memory;
mod output;
mod progress;
mod report;
mod stress;

use std::env;
use std::process::ExitCode;
use std::sync::atomic::Ordering;

use clap::{CommandFactory, Parser};

use commands::{Command, TESTLIB_FAILURE};

const EXAMPLES: &str = "\
Examples:
  nrooks solve '[[0,0],[1,0],[1,1]]'
  nrooks generate 500 --shape cluster > board.txt
  nrooks plan board.txt -o plan.txt
  nrooks verify board.txt plan.txt
  nrooks explain '[[0,0],[1,0],[1,1]]'
  nrooks replay board.txt -o replay.html
  nrooks stress -- python3 solve.py
  nrooks latin extend runs.csv --to 40 --factor speed=10:15 --factor rate=1e-4:0.1:log

Exit status: 0 for success, 1 for a verdict of no, 2 for bad input or usage.";

/// Move rooks one cell at a time until each row and column holds one, in the fewest moves.
#[derive(Parser)]
#[command(name = "nrooks", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    // To testlib, our usual 2 would blame the contestant.
    let is_testlib = env::args_os().skip(1).take(2).eq(["judge", "testlib"]);
    if is_testlib {
        memory::STATUS.store(TESTLIB_FAILURE, Ordering::Relaxed);
    }
    match Cli::try_parse() {
        Ok(cli) => cli.command.run(Cli::command).into(),
        Err(usage) if usage.use_stderr() && is_testlib => {
            _ = usage.print();
            TESTLIB_FAILURE.into()
        }
        Err(usage) => usage.exit(),
    }
}
