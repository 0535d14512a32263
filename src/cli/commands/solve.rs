use std::io::{self, BufWriter, IsTerminal, Write};

use clap::Args;

use crate::Method;
use crate::cli::board_options::BoardOptions;
use crate::cli::choice::one_of;
use crate::cli::input::Input;
use crate::common::terminal::output::stdout_failure;
use crate::common::terminal::progress;
use crate::common::terminal::report::{Answer, Failure, Result};
use crate::puzzle::format::names::METHODS;

const EXAMPLES: &str = "\
Examples:
  nrooks solve '[[0,0],[1,0],[1,1]]'
  nrooks solve board.csv --base 1
  nrooks generate 1000000 | nrooks solve --method sorting

If the input holds several boards, each answer is printed on a line of its own.";

/// Print the fewest moves that leave one rook in each row and each column
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// The board: a file, `-` for standard input, or the list of rooks itself
    #[arg(default_value = "-")]
    board: Input,

    /// The algorithm to use. Each gives the same answer
    #[arg(long, default_value = "auto", value_parser = one_of(METHODS))]
    method: Method,

    #[command(flatten)]
    options: BoardOptions,
}

impl Solve {
    pub fn run(self) -> Result<Answer> {
        // On a terminal each answer is printed at once, and the progress bar is hidden meanwhile.
        let capacity = if io::stdout().is_terminal() { 0 } else { 1 << 16 };
        let mut out = BufWriter::with_capacity(capacity, io::stdout().lock());
        self.options.each(&self.board, |parsed| {
            let moves = parsed.board.min_moves_by(self.method);
            let moves =
                moves.map_err(|error| Failure::new(error).help("use --method auto or sorting"))?;
            let mut print = || writeln!(out, "{moves}");
            if capacity == 0 { progress::hidden_during(print) } else { print() }
                .map_err(stdout_failure)
        })?;
        out.flush().map_err(stdout_failure)?;
        Ok(Answer::Yes)
    }
}
