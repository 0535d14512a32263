//! `nrooks judge`, which checks a contestant's steps. `kattis` and `testlib` each follow the
//! protocol of that name.

mod kattis;
mod testlib;

use clap::{Args, Subcommand};

const EXAMPLES: &str = "\
Examples:
  nrooks judge testlib 01.in contestant.out 01.ans
  nrooks judge kattis 01.in 01.ans feedback/ < contestant.out";

/// Check a contestant's steps, as a contest system's checker
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Judge {
    #[command(subcommand)]
    protocol: Protocol,
}

#[derive(Subcommand)]
enum Protocol {
    Testlib(testlib::Testlib),
    Kattis(kattis::Kattis),
}

impl Judge {
    /// Returns the protocol's exit status.
    pub fn run(self) -> u8 {
        match self.protocol {
            Protocol::Testlib(call) => call.run(),
            Protocol::Kattis(call) => call.run(),
        }
    }
}
