//! `nrooks judge`, the checker that a programming-contest system calls to judge the rook moves that
//! a contestant printed. The modules `kattis` and `testlib` each follow the checker protocol of
//! that name.

mod kattis;
mod testlib;

use clap::{Args, Subcommand};

const EXAMPLES: &str = "\
Examples:
  nrooks judge testlib 01.in contestant.out 01.ans
  nrooks judge kattis 01.in 01.ans feedback/ < contestant.out";

/// Judge a contestant's output, as the checker of a contest system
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
    /// Judges a contestant's rook moves, and returns the exit status by which the chosen contest
    /// protocol, testlib or Kattis, expresses the verdict.
    pub fn run(self) -> u8 {
        match self.protocol {
            Protocol::Testlib(call) => call.run(),
            Protocol::Kattis(call) => call.run(),
        }
    }
}
