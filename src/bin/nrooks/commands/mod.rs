//! One file a command: its arguments, and what it does with them.

mod completions;
mod explain;
mod generate;
mod plan;
mod replay;
mod solve;
mod verify;

use clap::Subcommand;

use crate::report::{Answer, Result};

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Solve),
    Plan(plan::Plan),
    Verify(verify::Verify),
    Explain(explain::Explain),
    Replay(replay::Replay),
    Generate(generate::Generate),
    Completions(completions::Completions),
}

impl Command {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Solve(command) => command.run(),
            Self::Plan(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Explain(command) => command.run(),
            Self::Replay(command) => command.run(),
            Self::Generate(command) => command.run(),
            Self::Completions(command) => command.run(),
        }
    }
}
