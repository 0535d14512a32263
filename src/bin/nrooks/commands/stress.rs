use std::ffi::OsString;
use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::RangedU64ValueParser;
use nrooks::format::board::{Form, write};
use nrooks::format::names::{Names, WRITTEN_FORMS};
use nrooks::text::{escape, for_shell};
use nrooks::wording::counted;
use nrooks::{Board, MAX_ROOKS, Size};

use crate::board_options::one_of;
use crate::input::Input;
use crate::output;
use crate::progress::{self, Stage};
use crate::report::{Answer, Failure, Result};
use crate::stress::{Cases, Expect, Failing, Solution, shrink, text_of};

const EXAMPLES: &str = "\
Examples:
  nrooks stress -- python3 solve.py
  nrooks stress --input judge --expect steps -- ./a.out
  nrooks stress --max-rooks 100000 --cases 6 --save failing.txt -- ./a.out

Exit status: 0 if every board passes, 1 if one fails, 2 if COMMAND cannot be started.";

const INPUTS: Names<Form> = &[WRITTEN_FORMS[0], WRITTEN_FORMS[2]];

/// A larger board is no use on a screen, and may not fit in an argument.
const MAX_PRINTED_ROOKS: usize = 500;

/// Test a solution in any language, and find a small board on which it fails
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Stress {
    /// The form of the board on the solution's standard input
    #[arg(long, default_value = "list", value_parser = one_of(INPUTS))]
    input: Form,

    /// What the solution prints
    #[arg(long, default_value = "count")]
    expect: Expect,

    /// How many seeded boards follow the boards up to 3x3
    #[arg(long, value_name = "N", default_value_t = 200)]
    cases: u32,

    /// The most rooks on a board
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = RangedU64ValueParser::<u32>::new().range(1..=MAX_ROOKS as u64))]
    max_rooks: u32,

    /// Which seeded boards
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// The time allowed for one board
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_seconds)]
    timeout: Duration,

    /// Write the failing board to FILE, as the solution reads it
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// The solution and its arguments, run with no shell
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

fn parse_seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a number of seconds above 0, such as 2 or 0.5")
}

impl Stress {
    pub fn run(self) -> Result<Answer> {
        for word in &self.command {
            output::check_keeps(self.save.as_deref(), &Input::File(word.into()))?;
        }
        let Self { input, expect, timeout, .. } = self;
        let solution = Solution { command: &self.command, input, expect, timeout };
        let cases = Cases { seeded: self.cases, max_rooks: self.max_rooks, seed: self.seed };
        let small = cases.small().count();
        let total = small + self.cases as usize;

        let stage = Stage::start("testing", Some(total as u64));
        for (index, board) in cases.all().enumerate() {
            if let Some(failing) = solution.test(board)? {
                drop(stage);
                let rooks = counted(failing.board.rooks().len(), "rook");
                let shrink = || shrink(failing, |board| solution.test(board));
                let found = format!("board {} of {total}, with {rooks}", index + 1);
                self.report(&found, &progress::during("shrinking", shrink)?)?;
                return Ok(Answer::No);
            }
            stage.advance();
        }
        drop(stage);
        let (total, largest) = (counted(total, "board"), counted(self.max_rooks, "rook"));
        let (side, seeded) = (Size::square(cases.small_side()), self.cases);
        let which = format!("all {small} up to {side}, and {seeded} seeded, of up to {largest}");
        output::verdict(format!("passed {total}: {which}"))?;
        Ok(Answer::Yes)
    }

    fn report(&self, found: &str, Failing { board, fault }: &Failing) -> Result<()> {
        let is_printed = board.rooks().len() <= MAX_PRINTED_ROOKS;
        let (rooks, list) = (counted(board.rooks().len(), "rook"), text_of(board, Form::List));
        let mut lines =
            vec![format!("failed on {found}\nthe smallest failing board found has {rooks}")];
        lines.extend(is_printed.then(|| list.trim_end().to_owned()));
        lines.extend(fault.lines.iter().cloned());
        // What was found is shown first, so that a failure to save does not lose it.
        output::verdict(lines.join("\n"))?;

        let words = self.command.iter().map(|word| for_shell(&word.to_string_lossy()));
        let command = words.collect::<Vec<_>>().join(" ");
        let (reproduce, explain) = match (self.save(board, is_printed)?, self.input) {
            (Some(path), _) => {
                output::verdict(format_args!("saved to:  {}", escape(&path.to_string_lossy())))?;
                let path = for_shell(&path.to_string_lossy());
                (format!("{command} < {path}"), path)
            }
            (None, Form::List) => {
                (format!("echo '{}' | {command}", list.trim_end()), for_shell(list.trim_end()))
            }
            (None, _) => {
                let text = text_of(board, self.input).replace('\n', r"\n");
                (format!("printf '{text}' | {command}"), for_shell(list.trim_end()))
            }
        };
        output::verdict(format_args!("reproduce: {reproduce}\nexplain:   nrooks explain {explain}"))
    }

    fn save(&self, board: &Board, is_printed: bool) -> Result<Option<PathBuf>> {
        let path = match &self.save {
            Some(path) => path.clone(),
            None if is_printed => return Ok(None),
            None => {
                claim_free_name().map_err(|error| Failure::writing("the failing board", &error))?
            }
        };
        output::write(Some(&path), |out| write(out, board.rooks(), self.input))?;
        Ok(Some(path))
    }
}

fn claim_free_name() -> io::Result<PathBuf> {
    let names = (1..u64::MAX).map(|number| PathBuf::from(format!("failing-{number}.txt")));
    for path in names {
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            claimed => return claimed.map(|_| path),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
