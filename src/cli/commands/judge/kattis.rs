use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::cli::protocol::{KATTIS_ACCEPTED, KATTIS_REJECTED, say};
use crate::puzzle::format::contest::rule;
use crate::puzzle::judge::jury::{check_answer, failure_in, read_board, write_report};

/// For Kattis and DOMjudge: read the contestant's output from standard input, and exit with 42 to accept it or 43 to reject it
#[derive(Args)]
pub struct Kattis {
    /// The test's board: N, and then each rook's row and column, from 1
    input: PathBuf,

    /// The test's answer file. It may hold the moves, only their number, or nothing
    answer: PathBuf,

    /// An existing folder, in which the reason is written to judgemessage.txt. Later arguments are ignored
    // The folder and all later arguments form one list, so that clap does not read a later `-h` as
    // a flag.
    #[arg(value_name = "FEEDBACK_DIR", required = true, trailing_var_arg = true)]
    rest: Vec<OsString>,
}

impl Kattis {
    pub fn run(self) -> u8 {
        let report = Path::new(&self.rest[0]).join("judgemessage.txt");
        let judge = || {
            let board = read_board(&self.input)?;
            check_answer(&board, &self.answer, true)?;
            let ruling = rule(&board, io::stdin().lock())
                .map_err(failure_in(Path::new("standard input")))?;
            write_report(&report, &ruling.reason())?;
            Ok(if ruling.is_accepted() { KATTIS_ACCEPTED } else { KATTIS_REJECTED })
        };
        judge().unwrap_or_else(|fault: String| {
            say("error", &fault);
            // A failure to write the report is ignored. The feedback folder may itself be the
            // fault, and the reason is already on standard error.
            _ = write_report(&report, &fault);
            2
        })
    }
}
