//! The subcommands of `nrooks`. Each module defines one subcommand's arguments and runs that
//! subcommand. `latin` works on designs, `completions` writes a script for a shell, and the other
//! subcommands work on the puzzle.

mod completions;
mod explain;
mod generate;
mod judge;
mod latin;
mod package;
mod plan;
mod replay;
mod solve;
mod stress;
mod validate;
mod verify;

use clap::Subcommand;
pub use latin::settle_stages;

use crate::common::terminal::report;

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Plan(plan::Plan),
    Verify(verify::Verify),
    Explain(explain::Explain),
    Replay(replay::Replay),
    Generate(generate::Generate),
    Stress(stress::Stress),
    Package(package::Package),
    Judge(judge::Judge),
    Validate(validate::Validate),
    #[command(subcommand)]
    Latin(Box<latin::Latin>),
    Completions(completions::Completions),
}

impl Command {
    /// Runs the subcommand, and returns the exit status. `cli` builds clap's description of the
    /// whole command line, from which shell completions are made.
    pub fn run(self, cli: fn() -> clap::Command) -> u8 {
        report::conclude(match self {
            Self::Solve(command) => command.run(),
            Self::Plan(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Stress(command) => command.run(),
            Self::Package(command) => command.run(),
            Self::Judge(command) => return command.run(),
            Self::Validate(command) => return command.run(),
            Self::Latin(command) => command.run(),
            Self::Completions(command) => command.run(cli()),
        })
    }
}
