use std::ffi::OsString;
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, value_parser};

use crate::MAX_ROOKS;
use crate::cli::board_options::{USUAL_MAX_ROOKS, rooks_within};
use crate::cli::choice::one_of;
use crate::cli::input::{Input, check_keeps};
use crate::common::terminal::progress;
use crate::common::terminal::report::{self, Answer, Failure, Result};
use crate::common::text::option_names::Names;
use crate::common::text::{self, for_shell};
use crate::common::wording::counted;
use crate::puzzle::format::board::Form;
use crate::puzzle::format::names::WRITTEN_FORMS;
use crate::puzzle::judge::stress::{
    Call, Cases, Expect, Failing, FaultKind, Found, Limits, MEGABYTE, Program, Protocol, Solution,
    Source, Trial, Workshop, better_form, measure, report_failure, report_pass,
};

const EXAMPLES: &str = "\
Examples:
  nrooks stress solution.py
  nrooks stress -- ./a.out
  nrooks stress --min-rooks 5 contest.cpp
  nrooks stress --max-rooks 100000 --cases 6 --save failing.txt Solution.java

Exit status: 0 if every board passes, 1 if one fails, 2 if the solution cannot be built or started.";

const USAGE: &str =
    "nrooks stress [OPTIONS] <FILE>\n       nrooks stress [OPTIONS] -- <COMMAND>...";

const INPUTS: Names<Form> = &[WRITTEN_FORMS[0], WRITTEN_FORMS[2]];

const MAX_SOURCE_BYTES: u64 = 1 << 20;

/// Test a solution, and find a small board on which it fails
#[derive(Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub struct Stress {
    /// How the board is written on a program's standard input [default: detected]
    #[arg(long, value_parser = one_of(INPUTS))]
    input: Option<Form>,

    /// What a program must print [default: detected]
    #[arg(long)]
    expect: Option<Expect>,

    /// How many random boards to try after the fixed small ones
    #[arg(long, value_name = "N", default_value_t = 200)]
    cases: u32,

    /// The fewest rooks on a board
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = rooks_within(1..=MAX_ROOKS))]
    min_rooks: u32,

    /// The most rooks on a board. With 7 or fewer, a program gets as many small boards as a function does
    #[arg(long, value_name = "N", default_value_t = USUAL_MAX_ROOKS)]
    #[arg(value_parser = rooks_within(1..=MAX_ROOKS))]
    max_rooks: u32,

    /// The seed of the random boards
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// The time allowed for one board
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = parse_seconds)]
    timeout: Duration,

    /// The memory allowed for the solution, together with any processes that it starts
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = value_parser!(u32).range(1..))]
    memory: u32,

    /// Write the failing board to FILE, in the format that the solution reads
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Code from LeetCode's editor, or a program, in Python, C++, Java, Kotlin, JavaScript, TypeScript, Rust, Go, C or C#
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
            check_keeps(self.save.as_deref(), &input)?;
        }
        if self.min_rooks > self.max_rooks {
            return Err(no_board());
        }
        let protocol = self.named_or(Protocol::USUAL);
        match &self.files[..] {
            [] => {
                let program = Program::new(Call::new(self.command.clone()), protocol);
                self.test(Solution::Program(program), None)
            }
            [file] => {
                let mut workshop = Workshop::open(read_source(file)?)?;
                self.test(workshop.build(protocol, self.limits())?, Some(&workshop))
            }
            words => {
                let words: Vec<String> = words.iter().map(|word| for_shell(&word.name())).collect();
                let help =
                    format!("if this is a command, write `nrooks stress -- {}`", words.join(" "));
                Err(Failure::new("one file is tested at a time").help(help))
            }
        }
    }

    fn named_or(&self, other: Protocol) -> Protocol {
        Protocol {
            input: self.input.unwrap_or(other.input),
            expect: self.expect.unwrap_or(other.expect),
        }
    }

    fn limits(&self) -> Limits {
        Limits { time: self.timeout, memory: u64::from(self.memory) * MEGABYTE }
    }

    /// Tests `solution`, and prints the report. `workshop` is where it was built, if we built it.
    fn test(&self, solution: Solution, workshop: Option<&Workshop>) -> Result<Answer> {
        let Self { cases: seeded, min_rooks, max_rooks, seed, .. } = *self;
        let cases = Cases { reach: solution.reach(max_rooks), seeded, min_rooks, max_rooks, seed };
        if cases.all().next().is_none() {
            return Err(no_board());
        }
        let mut trial = Trial::new(solution, cases, self.limits());
        let mut first = trial.first_failure()?;
        let mut form_hint = None;
        if let Some(spoken) =
            first.as_ref().map(|_| self.form_spoken(&trial)).transpose()?.flatten()
            && let Solution::Program(program) = &trial.solution
        {
            let words = spoken.in_words();
            if self.named_or(spoken) == spoken {
                report::note(format!("the program {words}, so it is tested that way"));
                let program = program.speaking(spoken);
                trial = Trial::new(Solution::Program(program), cases, self.limits());
                first = trial.first_failure()?;
            } else {
                let flags = spoken.flags();
                form_hint = Some(format!(
                    "it looks as if the program {words}; to test it that way, use `{flags}`"
                ));
            }
        }

        let (failing, which) = if let Some(Found { failing, number }) = first {
            (failing, format!("board {number} of {}", cases.total()))
        } else {
            let cost = (seeded > 0).then(|| progress::during("timing", || measure(&mut trial)));
            match cost.transpose()?.transpose() {
                Ok(cost) => return report_pass(&trial, cost).map(|()| Answer::Yes),
                Err(failing) => (failing, "an extra board that was used for timing".into()),
            }
        };
        let found = format!("{which}, with {}", counted(failing.board.rooks().len(), "rook"));
        let failing = progress::during("shrinking", || trial.investigate(failing))?;
        let hints = match form_hint {
            Some(hint) => vec![hint],
            None => self.hints(&mut trial, &failing, workshop)?,
        };
        let failing = Failing { fault: failing.fault.with("hint", hints), ..failing };
        report_failure(&trial, &found, &failing, self.save.as_deref()).map(|()| Answer::No)
    }

    fn hints(
        &self,
        trial: &mut Trial,
        failing: &Failing,
        workshop: Option<&Workshop>,
    ) -> Result<Vec<String>> {
        let guess = if failing.fault.kind == FaultKind::WrongAnswer { trial.slip()? } else { None };
        Ok(match workshop {
            Some(workshop) => workshop.hints(&mut trial.solution, failing, guess, self.limits()),
            None => Vec::from_iter(guess),
        })
    }

    /// Checks whether a program failed the stress test only because it expects another input or
    /// output format. Returns the formats that suit the program better, if any.
    ///
    /// The search is skipped if the program passed more than 20 boards before it failed. A few of
    /// those boards need moves, so passing them shows that the formats are right.
    fn form_spoken(&self, trial: &Trial) -> Result<Option<Protocol>> {
        let Solution::Program(program) = &trial.solution else { return Ok(None) };
        let boards: Vec<_> = trial.cases.probes().take(3).collect();
        let search = || better_form(program, &boards, self.limits());
        if trial.passed > 20 { Ok(None) } else { progress::during("finding its form", search) }
    }
}

fn no_board() -> Failure {
    Failure::new("`--min-rooks` leaves no board to try")
        .help("lower it, or raise `--max-rooks` or `--cases`")
}

fn read_source(file: &Input) -> Result<Source> {
    let text =
        file.read("reading", |bytes| file.noting(|_| text::decoded(bytes.take(MAX_SOURCE_BYTES))))?;
    Source::new(file.name(), file.path(), &text)
}
