use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use nrooks::format::board::{Form, write};
use nrooks::format::names::{Names, WRITTEN_FORMS};
use nrooks::render::Medium;
use nrooks::text::{self, escape, for_shell};
use nrooks::wording::counted;
use nrooks::{Board, MAX_ROOKS, Size};

use crate::board_options::{USUAL_MAX_ROOKS, one_of, rooks_within};
use crate::input::Input;
use crate::output;
use crate::progress::{self, Stage};
use crate::report::{Answer, Failure, Result};
use crate::stress::{
    Call, Cases, Expect, Failing, Program, Protocol, Solution, Source, Trial, Workshop, split,
    text_of,
};

const EXAMPLES: &str = "\
Examples:
  nrooks stress solution.py
  nrooks stress -- ./a.out
  nrooks stress --input judge --expect steps steps.cpp
  nrooks stress --max-rooks 100000 --cases 6 --save failing.txt Solution.java

Exit status: 0 if every board passes, 1 if one fails, 2 if the solution cannot be built or started.";

const USAGE: &str =
    "nrooks stress [OPTIONS] <FILE>\n       nrooks stress [OPTIONS] -- <COMMAND>...";

const INPUTS: Names<Form> = &[WRITTEN_FORMS[0], WRITTEN_FORMS[2]];

/// A larger board is no use on a screen, and may not fit in an argument.
const MAX_PRINTED_ROOKS: usize = 500;

const MAX_SOURCE_BYTES: u64 = 1 << 20;

/// Test a solution, and find a small board on which it fails
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub struct Stress {
    /// The form of the board on a program's standard input
    #[arg(long, default_value = "list", value_parser = one_of(INPUTS))]
    input: Form,

    /// What a program prints
    #[arg(long, default_value = "count")]
    expect: Expect,

    /// How many seeded boards follow the boards up to 3x3
    #[arg(long, value_name = "N", default_value_t = 200)]
    cases: u32,

    /// The most rooks on a board
    #[arg(long, value_name = "N", default_value_t = USUAL_MAX_ROOKS)]
    #[arg(value_parser = rooks_within(1..=MAX_ROOKS))]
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

    /// Code from LeetCode's editor, or a program, in Python, C++, Java, JavaScript, TypeScript, Rust or Go
    #[arg(value_name = "FILE", required_unless_present = "command", conflicts_with = "command")]
    files: Vec<Input>,

    /// A program in any language and its arguments, run with no shell
    #[arg(last = true)]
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
        let words = self.command.iter().map(|word| Input::File(word.into()));
        for input in words.chain(self.files.iter().cloned()) {
            output::check_keeps(self.save.as_deref(), &input)?;
        }
        let protocol = Protocol { input: self.input, expect: self.expect };
        match &self.files[..] {
            [] => self.test(Solution::Program(Program {
                call: Call::new(self.command.clone()),
                protocol,
            })),
            [file] => {
                let workshop = Workshop::open(read_source(file)?)?;
                self.test(workshop.build(protocol, self.timeout)?)
            }
            words => {
                let words: Vec<String> = words.iter().map(|word| for_shell(&word.name())).collect();
                let help =
                    format!("if this is a command, write `nrooks stress -- {}`", words.join(" "));
                Err(Failure::new("one file is tested at a time").help(help))
            }
        }
    }

    fn test(&self, solution: Solution) -> Result<Answer> {
        let mut trial = Trial::new(solution, self.timeout);
        let cases = Cases { seeded: self.cases, max_rooks: self.max_rooks, seed: self.seed };
        let small = cases.small().count();
        let total = small + self.cases as usize;

        let stage = Stage::start("testing", Some(total as u64));
        for (index, board) in cases.all().enumerate() {
            if let Some(failing) = trial.test(board)? {
                drop(stage);
                let rooks = counted(failing.board.rooks().len(), "rook");
                let found = format!("board {} of {total}, with {rooks}", index + 1);
                let failing = progress::during("shrinking", || trial.investigate(failing))?;
                self.report(&found, &failing)?;
                self.offer_commands(&failing.board, trial.command())?;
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
        let rooks = counted(board.rooks().len(), "rook");
        output::verdict(format_args!(
            "failed on {found}\nthe smallest failing board found has {rooks}"
        ))?;
        if is_printed(board) {
            output::verdict(text_of(board, Form::List).trim_end())?;
        }
        let (minimum, [rows, cols]) = (board.min_moves(), split(board));
        match self.expect {
            Expect::Count => show("expected", minimum)?,
            Expect::Steps => {
                show("expected", format!("a legal plan of {}", counted(minimum, "move")))?;
            }
        }
        show("split", format!("{minimum} = {rows} for rows + {cols} for columns"))?;
        show("actual", &fault.actual)?;
        fault.details.iter().try_for_each(|(label, line)| show(label, line))
    }

    /// It comes after the report, so that a failure to save does not lose what was found.
    fn offer_commands(&self, board: &Board, command: Option<String>) -> Result<()> {
        let (before, after, argument) = if let Some(path) = self.save(board)? {
            show("saved to", escape(&path.to_string_lossy()))?;
            let path = for_shell(&path.to_string_lossy());
            (String::new(), format!(" < {path}"), path)
        } else {
            let list = for_shell(text_of(board, Form::List).trim_end());
            let feed = match self.input {
                Form::List => format!("echo {list} | "),
                form => format!("printf '{}' | ", text_of(board, form).replace('\n', r"\n")),
            };
            (feed, String::new(), list)
        };
        if let Some(command) = command {
            show("reproduce", format!("{before}{command}{after}"))?;
        }
        show("explain", format!("nrooks explain {argument}"))?;
        if Medium::Page.check(board).is_ok() {
            show("replay", format!("nrooks replay {argument} -o failing.html"))?;
        }
        Ok(())
    }

    fn save(&self, board: &Board) -> Result<Option<PathBuf>> {
        let path = match &self.save {
            Some(path) => path.clone(),
            None if is_printed(board) => return Ok(None),
            None => {
                claim_free_name().map_err(|error| Failure::writing("the failing board", &error))?
            }
        };
        output::write(Some(&path), |out| write(out, board.rooks(), self.input))?;
        Ok(Some(path))
    }
}

fn read_source(file: &Input) -> Result<Source> {
    let text =
        file.read("reading", |bytes| file.noting(|_| text::decoded(bytes.take(MAX_SOURCE_BYTES))))?;
    Source::new(file.name(), &text)
}

fn is_printed(board: &Board) -> bool {
    board.rooks().len() <= MAX_PRINTED_ROOKS
}

fn show(label: &str, text: impl Display) -> Result<()> {
    output::verdict(format_args!("{:11}{text}", format!("{label}:")))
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
