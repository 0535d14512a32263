use std::ffi::OsString;
use std::io;

use clap::{Args, Subcommand};

use crate::cli::board_options::{USUAL_MAX_ROOKS, rooks_within};
use crate::cli::protocol::{
    KATTIS_ACCEPTED, KATTIS_REJECTED, TESTLIB_FAILURE, TestlibOptions, say,
};
use crate::puzzle::format::contest::validate;

const EXAMPLES: &str = "\
Examples:
  nrooks validate testlib < 01.in
  nrooks validate kattis --max-rooks 100 < 01.in

A valid test is a line with N, and then N different lines `ROW COL`, with numbers from 1 to N.
Numbers are plain digits with one space between them, and each line ends in a line feed.";

/// Check that a contest test on standard input has exactly the right format
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Validate {
    /// The most rooks that the statement allows
    #[arg(long, global = true, value_name = "N", default_value_t = USUAL_MAX_ROOKS)]
    #[arg(value_parser = rooks_within(1..=crate::MAX_ROOKS))]
    max_rooks: u32,

    #[command(subcommand)]
    protocol: Protocol,
}

#[derive(Subcommand)]
enum Protocol {
    /// For testlib and Polygon: exit with 0 if the test is valid, and 3 if it is not
    Testlib {
        #[command(flatten)]
        options: TestlibOptions,

        /// Polygon asks for logs, which are optional.
        #[arg(long = "testOverviewLogFileName", hide = true)]
        #[arg(aliases = ["testMarkupFileName", "testCase", "testCaseFileName"])]
        logs: Vec<OsString>,
    },
    /// For Kattis and DOMjudge: exit with 42 if the test is valid, and 43 if it is not
    Kattis,
}

impl Validate {
    /// Validates the contest test on standard input, and returns the exit status by which the
    /// chosen protocol, testlib or Kattis, says valid or invalid.
    pub fn run(self) -> u8 {
        let (valid, invalid, label) = match self.protocol {
            Protocol::Testlib { .. } => (0, TESTLIB_FAILURE, "FAIL"),
            Protocol::Kattis => (KATTIS_ACCEPTED, KATTIS_REJECTED, "invalid"),
        };
        match validate(io::stdin().lock(), self.max_rooks) {
            Ok(_) => valid,
            Err(error) => {
                say(label, &error.to_string());
                invalid
            }
        }
    }
}
