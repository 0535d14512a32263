//! How to start a program, and how to show what it says.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::excerpt::Excerpt;
use crate::common::terminal::report::Failure;
use crate::common::text::for_shell;

/// Pieces of messages that are hard for a learner to read, each with what it means.
pub type Glosses = &'static [[&'static str; 2]];

#[derive(Clone)]
pub struct Call {
    /// The program and its arguments. It is never empty.
    words: Vec<OsString>,
    variables: Vec<(&'static str, OsString)>,
    /// Where it runs, if it was built by us.
    folder: Option<PathBuf>,
    /// Our names in its messages, each with the learner's, in the order to replace them.
    renames: Vec<(String, String)>,
    glosses: Glosses,
    /// Pieces of messages that show a library of LeetCode's to be missing, each with what to do.
    libraries: Glosses,
}

impl Call {
    pub fn new(words: Vec<OsString>) -> Self {
        Self {
            words,
            variables: Vec::new(),
            folder: None,
            renames: Vec::new(),
            glosses: &[],
            libraries: &[],
        }
    }

    /// Runs it in `folder`, where its temporary files go too.
    pub fn within(self, folder: &Path, renames: &[(String, &str)]) -> Self {
        let renames = renames.iter().filter(|(ours, _)| !ours.is_empty());
        let renames = renames.map(|(ours, theirs)| (ours.clone(), (*theirs).to_owned())).collect();
        Self { folder: Some(folder.into()), renames, ..self }.with_variable("TMPDIR", folder.into())
    }

    pub fn with_variable(mut self, name: &'static str, value: OsString) -> Self {
        self.variables.push((name, value));
        self
    }

    pub fn with_glosses(self, glosses: Glosses, libraries: Glosses) -> Self {
        Self { glosses, libraries, ..self }
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.variables.iter().cloned());
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command
    }

    /// What the user can type to run it, unless it goes with our folder.
    pub fn for_shell(&self) -> Option<String> {
        let words = self.words.iter().map(|word| for_shell(&word.to_string_lossy()));
        self.folder.is_none().then(|| words.collect::<Vec<_>>().join(" "))
    }

    pub fn failure(&self, error: &io::Error) -> Failure {
        let failure = Failure::new(format!("cannot run {}: {error}", self.words[0].display()));
        let help = "there is no shell: write `-- ./a.out` or `-- python3 solve.py`, with no quotes";
        if self.folder.is_none() { failure.help(help) } else { failure }
    }

    /// What `said` means, if that is known and not plain.
    pub fn gloss(&self, said: &Excerpt) -> Option<String> {
        look_up(self.glosses, said).map(Into::into)
    }

    pub fn missing_library(&self, said: &Excerpt) -> Option<String> {
        look_up(self.libraries, said).map(|what| format!("LeetCode has {what}"))
    }

    /// The lines of `said`, fit for a terminal, and about the learner's own file.
    pub fn shown(&self, said: &Excerpt) -> Vec<String> {
        said.lines(|line| {
            self.renames
                .iter()
                .fold(line.to_owned(), |line, (ours, theirs)| line.replace(ours, theirs))
        })
    }
}

fn look_up(glosses: Glosses, said: &Excerpt) -> Option<&'static str> {
    glosses.iter().find(|[piece, _]| said.mentions(piece)).map(|&[_, gloss]| gloss)
}
