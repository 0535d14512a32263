use std::io::Write;

use clap::{Args, Command};
use clap_complete::Shell;

use crate::common::terminal::output;
use crate::common::terminal::report::{Answer, Result};

const EXAMPLES: &str = "\
Examples:
  source <(nrooks completions bash)
  nrooks completions fish > ~/.config/fish/completions/nrooks.fish";

/// Print a script that completes these commands in a shell
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut cli: Command) -> Result<Answer> {
        // `generate` panics if it cannot write, so it writes to a buffer first.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "nrooks", &mut script);
        output::write(None, |out| out.write_all(&script))?;
        Ok(Answer::Yes)
    }
}
