use clap::Args;

use crate::cli::board_options::BoardOptions;
use crate::cli::input::{self, Input};
use crate::common::terminal::output;
use crate::common::terminal::report::{Answer, Result};
use crate::{Base, Verdict};

const EXAMPLES: &str = "\
Examples:
  nrooks verify board.txt plan.txt
  ./my-solution < board.in | nrooks verify board.in -

Exit status: 0 if the plan is minimal, 1 if it is not, 2 if it cannot be read.";

/// Check that a list of moves is legal, solves the board, and is as short as possible
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Verify {
    /// The board: a file, `-` for standard input, or the list of rooks itself
    board: Input,

    /// The moves: a file, or `-` for standard input, in any format that `nrooks plan` writes
    plan: Input,

    #[command(flatten)]
    options: BoardOptions,
}

impl Verify {
    pub fn run(self) -> Result<Answer> {
        input::check_distinct(&self.board, &self.plan)?;
        let board = self.options.one(&self.board)?;
        let judged = self.plan.judge(&board, &mut |_| {})?;

        let line = judged.place.map(|place| format!("line {} of the plan", place.line));
        let names_cells =
            matches!(judged.verdict, Verdict::Illegal(_) | Verdict::NotPeaceful { .. });
        let base = (names_cells && judged.base != board.base).then(|| {
            format!("counting from {}, as the plan does", u8::from(judged.base == Base::One))
        });
        let remarks: Vec<String> = line.into_iter().chain(base).collect();
        let verdict = judged.verdict.display(judged.base);
        let remarks = if remarks.is_empty() { "" } else { &format!(" ({})", remarks.join("; ")) };
        output::verdict(format_args!("{verdict}{remarks}"))?;
        Ok(judged.verdict.is_minimal().into())
    }
}
