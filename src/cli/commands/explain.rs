use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use clap::Args;

use crate::cli::board_options::BoardOptions;
use crate::cli::input::Input;
use crate::common::terminal::report::{Answer, Result};
use crate::common::terminal::{output, progress};
use crate::puzzle::explain::explain;
use crate::puzzle::format::board::Parsed;

const EXAMPLES: &str = "\
Examples:
  nrooks explain '[[0,0],[1,0],[1,1]]'
  nrooks generate 8 | nrooks explain";

const NEXT: &str = "`nrooks plan BOARD` lists the moves. `nrooks replay BOARD -o page.html` writes \
    a page that shows each step, has the code of both methods, and lets you try it.";

/// Work out the fewest moves step by step, and show why fewer cannot do
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Explain {
    /// The board: a file, `-` for standard input, or the list of rooks itself
    #[arg(default_value = "-")]
    board: Input,

    #[command(flatten)]
    options: BoardOptions,
}

impl Explain {
    pub fn run(self) -> Result<Answer> {
        let Parsed { board, base } = self.options.one(&self.board)?;
        let color = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        let text = progress::during("explaining", || explain(&board, base, color, NEXT));
        output::write(None, |out| out.write_all(text.as_bytes()))?;
        Ok(Answer::Yes)
    }
}
