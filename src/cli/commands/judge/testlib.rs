use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::PathBuf;

use clap::Args;

use crate::Board;
use crate::cli::protocol::{TESTLIB_FAILURE, TestlibOptions, say};
use crate::common::save;
use crate::puzzle::format::contest::{Ruling, rule};
use crate::puzzle::judge::jury::{Result, check_answer, failure_in, read_board, write_report};

/// For testlib and Polygon: exit with 0 to accept, 1 for a wrong answer, 2 for a presentation error, or 3 if the checker failed
#[derive(Args)]
pub struct Testlib {
    /// The test's board: N, and then each rook's row and column, from 1
    input: PathBuf,

    /// The contestant's output
    output: PathBuf,

    /// The test's answer file. It may hold the moves, or only their number
    answer: PathBuf,

    /// A file to write the reason for the verdict to [default: standard error]
    report: Option<PathBuf>,

    /// Write the report as XML
    #[arg(value_name = "-appes", allow_hyphen_values = true)]
    #[arg(value_parser = ["-appes", "-APPES"], hide_possible_values = true)]
    appes: Option<String>,

    #[command(flatten)]
    options: TestlibOptions,
}

/// A verdict on a contestant's output, in the three forms that testlib, a protocol for contest
/// checkers, uses: an exit status, a label on standard error, and a name in the XML report.
struct Judgement {
    status: u8,
    label: &'static str,
    in_xml: &'static str,
}

const ACCEPTED: Judgement = Judgement { status: 0, label: "ok", in_xml: "accepted" };
const WRONG: Judgement = Judgement { status: 1, label: "wrong answer", in_xml: "wrong-answer" };
const MALFORMED: Judgement =
    Judgement { status: 2, label: "wrong output format", in_xml: "presentation-error" };
const FAILED: Judgement = Judgement { status: TESTLIB_FAILURE, label: "FAIL", in_xml: "fail" };

impl Testlib {
    pub fn run(self) -> u8 {
        self.judge().unwrap_or_else(|fault| {
            say(FAILED.label, &fault);
            FAILED.status
        })
    }

    /// Judges the rook moves that a contestant printed, reports the verdict, and returns the exit
    /// status. Fails only if the verdict cannot be reported.
    fn judge(&self) -> Result<u8> {
        if self.report.as_ref().is_some_and(|report| {
            let inputs = [&self.input, &self.output, &self.answer];
            inputs.iter().any(|input| save::is_same_file([report, input]))
        }) {
            return Err("the report would replace a file that is read".to_owned());
        }
        let (outcome, reason) = match self.ruling() {
            Ok(ruling) if ruling.is_accepted() => (ACCEPTED, ruling.reason()),
            Ok(ruling @ Ruling::Malformed(_)) => (MALFORMED, ruling.reason()),
            Ok(ruling) => (WRONG, ruling.reason()),
            Err(fault) => (FAILED, fault),
        };
        say(outcome.label, &reason);
        if let Some(path) = &self.report {
            let report = if self.appes.is_some() { xml(&outcome, &reason) } else { reason };
            write_report(path, &report)?;
        }
        Ok(outcome.status)
    }

    fn ruling(&self) -> Result<Ruling> {
        let board = read_board(&self.input)?;
        check_answer(&board, &self.answer, false)?;
        match File::open(&self.output) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Ok(Ruling::Malformed(format!("there is no file {}", self.output.display())))
            }
            file => {
                file.and_then(|file| rule_past_bom(&board, file)).map_err(failure_in(&self.output))
            }
        }
    }
}

fn rule_past_bom(board: &Board, output: File) -> io::Result<Ruling> {
    const BOM: &[u8] = "\u{feff}".as_bytes();
    let mut output = BufReader::new(output);
    if output.fill_buf()?.starts_with(BOM) {
        output.consume(BOM.len());
    }
    rule(board, output)
}

/// Formats a contest checker's verdict and its reason as testlib's XML report. Every character
/// outside ASCII is escaped, so the text is valid in windows-1251, the encoding that testlib
/// declares.
fn xml(outcome: &Judgement, reason: &str) -> String {
    const DECLARATION: &str = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
    let escaped = |c: char| match c {
        '&' | '<' | '>' | '"' | '\u{80}'.. => format!("&#{};", u32::from(c)),
        _ => c.to_string(),
    };
    let reason: String = reason.chars().map(escaped).collect();
    format!(r#"{DECLARATION}<result outcome = "{}">{reason}</result>"#, outcome.in_xml)
}
