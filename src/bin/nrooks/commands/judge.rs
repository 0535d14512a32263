use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};
use nrooks::Board;
use nrooks::format::board::{Form, Options, Reader};
use nrooks::format::contest::{Ruling, rule};
use nrooks::save;
use nrooks::text::escape;

const EXAMPLES: &str = "\
Examples:
  nrooks judge testlib 01.in contestant.out 01.ans
  nrooks judge kattis 01.in 01.ans feedback/ < contestant.out";

/// The status with which a testlib checker says that the fault is not the contestant's.
pub const TESTLIB_FAILURE: u8 = 3;

/// Check a contestant's steps, as a contest system's checker
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Judge {
    #[command(subcommand)]
    protocol: Protocol,
}

#[derive(Subcommand)]
enum Protocol {
    /// Exit 0 accepted, 1 wrong answer, 2 presentation error, 3 checker failure
    Testlib {
        /// The board, in the judge form
        input: PathBuf,
        /// The contestant's steps
        output: PathBuf,
        /// The jury's steps, or only their number
        answer: PathBuf,
        /// A file for the reason [default: standard error]
        report: Option<PathBuf>,
    },
    /// Read the contestant's steps from standard input; exit 42 accepted, 43 rejected
    Kattis {
        /// The board, in the judge form
        input: PathBuf,
        /// The jury's steps, only their number, or nothing
        answer: PathBuf,
        /// The folder for judgemessage.txt
        feedback_dir: PathBuf,
        /// Ignored
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        args: Vec<String>,
    },
}

/// A fault of the jury's or of the machine's.
type Result<T> = std::result::Result<T, String>;

impl Judge {
    /// Returns the protocol's exit status.
    pub fn run(self) -> u8 {
        match self.protocol {
            Protocol::Testlib { input, output, answer, report } => {
                testlib(&input, &output, &answer, report.as_deref())
            }
            Protocol::Kattis { input, answer, feedback_dir, .. } => {
                kattis(&input, &answer, &feedback_dir)
            }
        }
    }
}

fn testlib(input: &Path, output: &Path, answer: &Path, report: Option<&Path>) -> u8 {
    if report.is_some_and(|report| {
        [input, output, answer].iter().any(|read| save::is_same_file([report, read]))
    }) {
        say("FAIL", "the report would replace a file that is read");
        return TESTLIB_FAILURE;
    }
    let ruling = read_board(input).and_then(|board| {
        check_answer(&board, answer, false)?;
        match File::open(output) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Ok(Ruling::Malformed("there is no output file".into()))
            }
            file => file.and_then(|file| rule(&board, BufReader::new(file))).map_err(blame(output)),
        }
    });
    let (status, label) = match &ruling {
        Ok(ruling) if ruling.is_accepted() => (0, "ok"),
        Ok(Ruling::Malformed(_)) => (2, "wrong output format"),
        Ok(_) => (1, "wrong answer"),
        Err(_) => (TESTLIB_FAILURE, "FAIL"),
    };
    let reason = ruling.map_or_else(|fault| fault, |ruling| ruling.reason());
    say(label, &reason);
    match report.map_or(Ok(()), |report| write_reason(report, &reason)) {
        Ok(()) => status,
        Err(fault) => {
            say("FAIL", &fault);
            TESTLIB_FAILURE
        }
    }
}

fn kattis(input: &Path, answer: &Path, feedback: &Path) -> u8 {
    let judge = || {
        let board = read_board(input)?;
        check_answer(&board, answer, true)?;
        let ruling =
            rule(&board, io::stdin().lock()).map_err(blame(Path::new("standard input")))?;
        write_reason(&feedback.join("judgemessage.txt"), &ruling.reason())?;
        Ok(if ruling.is_accepted() { 42 } else { 43 })
    };
    judge().unwrap_or_else(|fault: String| {
        say("error:", &fault);
        // Standard error has the reason, should the folder be the fault.
        _ = write_reason(&feedback.join("judgemessage.txt"), &fault);
        2
    })
}

fn read_board(path: &Path) -> Result<Board> {
    let options = Options { form: Some(Form::Judge), ..Options::default() };
    let parsed = Reader::open(File::open(path).map_err(blame(path))?, options)
        .and_then(|mut reader| reader.only_board(&mut Vec::new()));
    Ok(parsed.map_err(blame(path))?.board)
}

/// We need no answer from the jury, but a wrong one means that the problem is broken.
fn check_answer(board: &Board, path: &Path, may_be_empty: bool) -> Result<()> {
    const SHORT: usize = 64;
    let mut file = File::open(path).map_err(blame(path))?;
    let mut start = Vec::new();
    (&mut file).take(SHORT as u64).read_to_end(&mut start).map_err(blame(path))?;
    let text = start.trim_ascii();
    if start.len() < SHORT
        && (text == board.min_moves().to_string().as_bytes() || text.is_empty() && may_be_empty)
    {
        return Ok(());
    }
    match rule(board, BufReader::new(start.chain(file))).map_err(blame(path))? {
        ruling if ruling.is_accepted() => Ok(()),
        ruling => Err(blame(path)(format!("the jury's answer is wrong: {}", ruling.reason()))),
    }
}

fn write_reason(path: &Path, reason: &str) -> Result<()> {
    save::overwrite(path, |out| writeln!(out, "{reason}")).map_err(blame(path))
}

fn blame<E: std::fmt::Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| escape(&format!("{}: {error}", path.display()))
}

fn say(label: &str, reason: &str) {
    _ = writeln!(io::stderr(), "{label} {reason}");
}
