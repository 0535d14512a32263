use std::io::Write;

use clap::{Args, ValueEnum};
use nrooks::format::board::{write_csv, write_judge, write_list};
use nrooks::{Board, Shape};

use crate::report::{Answer, Failure, Result};
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  nrooks generate 8
  nrooks generate 500 --shape corner --seed 7 --format judge > 07.in";

/// Print a random board; a seed gives the same one in every release
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// The number of rooks, which is also the side of the board
    #[arg(value_name = "N")]
    rooks: usize,

    /// Where the rooks stand
    #[arg(long, default_value = "uniform")]
    shape: ShapeName,

    /// Which board of that shape
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// How to write the board
    #[arg(long, default_value = "list")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum ShapeName {
    /// Anywhere
    Uniform,
    /// All in one row
    Row,
    /// All in one column
    Column,
    /// Packed into the top left corner
    Corner,
    /// Close together, somewhere on the board
    Cluster,
    /// Already one in each row and column
    Peaceful,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// One line of brackets, from 0
    List,
    /// A `row,col` header, then a rook a line, from 0
    Csv,
    /// N, then a rook a line, from 1
    Judge,
}

impl Generate {
    pub fn run(self) -> Result<Answer> {
        let shape = match self.shape {
            ShapeName::Uniform => Shape::Uniform,
            ShapeName::Row => Shape::Row,
            ShapeName::Column => Shape::Column,
            ShapeName::Corner => Shape::Corner,
            ShapeName::Cluster => Shape::Cluster,
            ShapeName::Peaceful => Shape::Peaceful,
        };
        let board =
            progress::during("generating", || Board::generate(self.rooks, shape, self.seed));
        let board = board.map_err(Failure::new)?;
        output::write(None, |out| match self.format {
            Format::List => write_list(out, board.rooks()).and_then(|()| writeln!(out)),
            Format::Csv => write_csv(out, board.rooks()),
            Format::Judge => write_judge(out, board.rooks()),
        })?;
        Ok(Answer::Yes)
    }
}
