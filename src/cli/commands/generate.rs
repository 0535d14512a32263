use clap::Args;

use crate::cli::choice::one_of;
use crate::common::terminal::report::{Answer, Failure, Result};
use crate::common::terminal::{output, progress};
use crate::puzzle::format::board::{Form, write};
use crate::puzzle::format::names::{SHAPES, WRITTEN_FORMS};
use crate::{Board, Shape};

const EXAMPLES: &str = "\
Examples:
  nrooks generate 8
  nrooks generate 500 --shape corner --seed 7 --format judge > 07.in";

/// Print a random board
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// The number of rooks, which is also the side of the board
    #[arg(value_name = "N")]
    rooks: usize,

    /// Where the rooks stand
    #[arg(long, default_value = "uniform", value_parser = one_of(SHAPES))]
    shape: Shape,

    /// The random seed. The same seed gives the same board in every release
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// How to write the board
    #[arg(long, default_value = "list", value_parser = one_of(WRITTEN_FORMS))]
    format: Form,
}

impl Generate {
    pub fn run(self) -> Result<Answer> {
        let board =
            progress::during("generating", || Board::generate(self.rooks, self.shape, self.seed));
        let board = board.map_err(Failure::new)?;
        output::write(None, |out| write(out, board.rooks(), self.format))?;
        Ok(Answer::Yes)
    }
}
