//! How to start a solution or its compiler, and how to show its error messages to the solution's
//! author.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::excerpt::Excerpt;
use crate::common::terminal::report::Failure;
use crate::common::text::for_shell;

/// Pairs of a fragment of an error message that is hard for a learner to read, and its plain
/// meaning.
pub type Glosses = &'static [[&'static str; 2]];

#[derive(Clone)]
pub struct Call {
    /// The program and its arguments. It is never empty.
    words: Vec<OsString>,
    variables: Vec<(&'static str, OsString)>,
    /// The program's working directory. It is set only when `nrooks` builds a solution from source,
    /// in a temporary folder.
    folder: Option<PathBuf>,
    /// Replacements to make in the program's messages, in order. Each pairs a name that we
    /// introduced, such as a temporary file's, with the name that the learner knows.
    renames: Vec<(String, String)>,
    glosses: Glosses,
    /// Advice on libraries that LeetCode provides and this machine may lack. Each pair is a
    /// fragment of the error message that shows a library to be missing, and the advice to give.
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

    /// Makes the program run in `folder`, and keep its temporary files there too.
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

    /// The command that the user can type to run the program. `None` if the program runs in our
    /// temporary folder, which will be deleted.
    pub fn for_shell(&self) -> Option<String> {
        let words = self.words.iter().map(|word| for_shell(&word.to_string_lossy()));
        self.folder.is_none().then(|| words.collect::<Vec<_>>().join(" "))
    }

    pub fn failure(&self, error: &io::Error) -> Failure {
        let failure = Failure::new(format!("cannot run {}: {error}", self.words[0].display()));
        let help = "there is no shell: write `-- ./a.out` or `-- python3 solve.py`, with no quotes";
        if self.folder.is_none() { failure.help(help) } else { failure }
    }

    /// A plain explanation of the program's output `said`, if it contains an error message that is
    /// known to be hard to read.
    pub fn gloss(&self, said: &Excerpt) -> Option<String> {
        look_up(self.glosses, said).map(Into::into)
    }

    pub fn missing_library(&self, said: &Excerpt) -> Option<String> {
        look_up(self.libraries, said).map(|what| format!("LeetCode has {what}"))
    }

    /// The lines of the program's output `said`, made safe for a terminal, with the names of our
    /// temporary files replaced by those that the solution's author knows.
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
