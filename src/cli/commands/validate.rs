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

A test is N and then N lines `ROW COL`, from 1 to N and no two the same. Each number is in plain
digits, with one space between, and each line ends in a line feed. Nothing else is valid.";

/// Check a test on standard input strictly, as a contest system's input validator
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
    /// Exit 0 valid, 3 invalid
    Testlib {
        #[command(flatten)]
        options: TestlibOptions,

        /// Polygon asks for logs, which are optional.
        #[arg(long = "testOverviewLogFileName", hide = true)]
        #[arg(aliases = ["testMarkupFileName", "testCase", "testCaseFileName"])]
        logs: Vec<OsString>,
    },
    /// Exit 42 valid, 43 invalid
    Kattis,
}

impl Validate {
    /// Validates the contest test on standard input, and returns the exit status by which the
    /// chosen protocol, testlib or Kattis, says valid or invalid.
    pub fn run(self) -> u8 {
        let (valid, invalid, label) = match self.protocol {
            Protocol::Testlib { .. } => (0, TESTLIB_FAILURE, "FAIL"),
            Protocol::Kattis => (KATTIS_ACCEPTED, KATTIS_REJECTED, "invalid:"),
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
