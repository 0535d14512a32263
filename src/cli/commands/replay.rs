use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use crate::cli::board_options::BoardOptions;
use crate::cli::input::check_keeps;
use crate::cli::input::{self, Input};
use crate::common::terminal::output;
use crate::common::terminal::report::{self, Answer, Failure, Result};
use crate::puzzle::page::Medium;
use crate::puzzle::replay::{self, Recording};

const EXAMPLES: &str = "\
Examples:
  nrooks replay '[[0,0],[1,0],[1,1]]' -o replay.html
  nrooks replay board.in my-steps.out -o mine.svg

A page shows boards up to 1000x1000, and a picture up to 50x50.
If PLAN is not minimal, the file is still written, but the exit status is 1.";

/// Animate the moves, in a web page where you can also practise or in an SVG picture
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Replay {
    /// The board: a file, `-` for standard input, or the list of rooks itself
    #[arg(default_value = "-")]
    board: Input,

    /// A file of moves to show, up to the first illegal one [default: the moves of `nrooks plan`]
    plan: Option<Input>,

    /// The file to write: NAME.html for a page, or NAME.svg for a picture
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    #[command(flatten)]
    options: BoardOptions,
}

impl Replay {
    pub fn run(self) -> Result<Answer> {
        let path = Some(self.output.as_path());
        let medium = Medium::of(&self.output).map_err(Failure::new)?;
        check_keeps(path, &self.board)?;
        if let Some(plan) = &self.plan {
            input::check_distinct(&self.board, plan)?;
            check_keeps(path, plan)?;
        }
        let parsed = self.options.one(&self.board)?;
        let board = &parsed.board;
        let mut is_minimal = true;
        medium.check(board).map_err(Failure::new)?;

        let replay = if let Some(plan) = &self.plan {
            let mut recording = Recording::default();
            let judged = plan.judge(&parsed, &mut |slide| recording.push(slide))?;
            report::note(judged.verdict.display(judged.base));
            is_minimal = judged.verdict.is_minimal();
            let line = judged.place.map(|place| place.line);
            replay::Replay::recorded(board, judged.base, recording, judged.verdict, line)
        } else {
            replay::Replay::ours(board, parsed.base)
        };
        let text = medium.draw(&replay, &self.title()).map_err(Failure::new)?;
        output::write(path, |out| out.write_all(text.as_bytes()))?;
        report::note(format_args!("wrote {}", self.output.display()));
        Ok(is_minimal.into())
    }

    /// Makes a title for the animation of a board's moves from the names of the input files. Their
    /// folders are left out, because the page or picture is meant to be shared.
    fn title(&self) -> String {
        let name = |input: &Input| Some(input.path()?.file_name()?.to_string_lossy().into_owned());
        match (name(&self.board), self.plan.as_ref().and_then(name)) {
            (Some(board), Some(plan)) => format!("{plan} on {board}"),
            (board, plan) => board.or(plan).unwrap_or_else(|| replay::UNTITLED.to_owned()),
        }
    }
}
