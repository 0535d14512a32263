use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::cli::board_options::BoardOptions;
use crate::cli::input::Input;
use crate::cli::input::check_keeps;
use crate::common::terminal::report::{Answer, Result};
use crate::common::terminal::{output, progress};
use crate::puzzle::format::board::Parsed;
use crate::puzzle::format::plan::{write_json, write_steps, write_text};

const EXAMPLES: &str = "\
Examples:
  nrooks plan '[[0,0],[1,0],[1,1]]'
  nrooks plan board.csv --format json -o plan.json";

/// Print a shortest list of moves that solves a board
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Plan {
    /// The board: a file, `-` for standard input, or the list of rooks itself
    #[arg(default_value = "-")]
    board: Input,

    /// How to write the moves
    #[arg(long, default_value = "text")]
    format: Format,

    /// Write to FILE in place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    options: BoardOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// One line for each straight move of a rook, numbered as the board is
    Text,
    /// The board and the moves as JSON, numbered from 0
    Json,
    /// The number of moves, then a line `ROOK U|D|L|R` for each, with rooks numbered from 1
    Steps,
}

impl Plan {
    pub fn run(self) -> Result<Answer> {
        check_keeps(self.output.as_deref(), &self.board)?;
        let Parsed { board, base } = self.options.one(&self.board)?;
        let plan = progress::during("planning", || board.plan());
        output::write(self.output.as_deref(), |out| match self.format {
            Format::Text => write_text(out, &plan, base),
            Format::Json => write_json(out, &board, &plan),
            Format::Steps => write_steps(out, &plan),
        })?;
        Ok(Answer::Yes)
    }
}
