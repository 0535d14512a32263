use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{fs, io};

use clap::Args;

use crate::cli::board_options::{USUAL_MAX_ROOKS, rooks_within};
use crate::common::terminal::report::{self, Answer, Failure, Result};
use crate::common::terminal::{output, progress};
use crate::common::text::for_shell;
use crate::puzzle::judge::package::{Problem, SIZES};

const EXAMPLES: &str = "\
Examples:
  nrooks package rooks
  nrooks package rooks --max-rooks 100 --seed 8215

The package holds a statement, tests with their answers, example submissions, an input validator
and a checker. The last two are in C++, so the contest system does not need nrooks.";

/// Write a whole problem package for Kattis or DOMjudge
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Package {
    /// The folder to create. Its name becomes the problem's short name, so use only lower-case letters and digits
    folder: PathBuf,

    /// The most rooks that the statement allows, from 10 to 1000
    #[arg(long, value_name = "N", default_value_t = USUAL_MAX_ROOKS)]
    #[arg(value_parser = rooks_within(SIZES))]
    max_rooks: u32,

    /// The random seed of the secret tests. The same seed gives the same tests [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Package {
    pub fn run(self) -> Result<Answer> {
        let shown = self.folder.display();
        let failure = |error| Failure::writing(&shown, &error);
        let folder = std::path::absolute(&self.folder).map_err(failure)?;
        if folder.read_dir().map_or(folder.exists(), |mut files| files.next().is_some()) {
            let cause = format!("{shown} already exists, and its contents would be lost");
            return Err(Failure::new(cause).help("name a new folder"));
        }
        let is_allowed = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
        if !folder.file_name().is_some_and(|name| name.as_encoded_bytes().iter().all(is_allowed)) {
            report::note("Kattis wants a folder whose name has only lower-case letters and digits");
        }

        // With a fixed default seed, anyone could make the secret tests.
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()));
        let problem = Problem::new(self.max_rooks, seed).map_err(Failure::new)?;
        progress::during("writing", || write_whole(&folder, &problem)).map_err(failure)?;
        if self.seed.is_none() {
            report::note(format_args!("to make the same secret tests again, use --seed {seed}"));
        }
        let tests = problem.tests();
        let folder = for_shell(&self.folder.to_string_lossy());
        output::verdict(format_args!(
            "wrote {folder}: {tests} tests of up to {} rooks",
            self.max_rooks
        ))?;
        Ok(Answer::Yes)
    }
}

/// Writes a contest problem package (statement, tests and validators) to a temporary folder and
/// then moves its parts into `folder`, so that a failure while writing leaves no partial package.
fn write_whole(folder: &Path, problem: &Problem) -> io::Result<()> {
    let parent = folder.parent().unwrap_or(folder);
    fs::create_dir_all(parent)?;
    let scratch = tempfile::tempdir_in(parent)?;
    let draft = scratch.path().join("draft");
    problem.write(&draft)?;
    // An existing empty folder is filled and not replaced, because it may be a shell's working
    // directory.
    fs::create_dir_all(folder)?;
    draft.read_dir()?.try_for_each(|part| {
        let part = part?;
        fs::rename(part.path(), folder.join(part.file_name()))
    })
}
