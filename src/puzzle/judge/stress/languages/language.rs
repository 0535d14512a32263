//! What `stress` needs to know about a language. `table.rs` has the entry for each.

use super::adapt::Adapt;
use super::code::{Code, Comments};
use super::diagnosis::{Release, Strict};
use crate::puzzle::judge::stress::call::Glosses;

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub comments: Comments,
    /// The names that a solution's function may have. The first is LeetCode's for this language.
    pub functions: &'static [&'static str],
    /// Fragments of the declaration of a solution's function, by which a source file is recognised
    /// as being in this language.
    pub signatures: &'static [&'static str],
    /// Fragments of code that show the file to be a program, which reads a board by itself.
    pub mains: &'static [&'static str],
    /// The name and the text of each support file that is written into the build folder with a
    /// solution, such as the wrapper program that calls it.
    pub drivers: &'static [(&'static str, &'static str)],
    pub adapt: Adapt,
    pub glosses: Glosses,
    /// Hints about libraries that LeetCode provides and this machine may lack. Each pair holds a
    /// fragment of the error message that a missing library causes, and the hint for it. The hint
    /// is printed after the words "LeetCode has".
    pub libraries: Glosses,
    /// The pieces of code that can precede a module's name in an import, such as `mod` in Rust. A
    /// module that a solution imports in this way is copied from the solution's folder to the build
    /// folder.
    pub imports: &'static [&'static str],
    pub strict: Option<Strict>,
    pub release: Option<Release>,
    pub variables: &'static [[&'static str; 2]],
    /// The alternative commands for building and running a solution that is written as a function.
    /// The first that builds is used, and if none does, the first one's errors are shown.
    pub as_function: &'static [Recipe],
    pub as_program: &'static [Recipe],
}

impl Language {
    /// The name of the function that solves the puzzle, if `code` has one. A name other than
    /// LeetCode's counts only before a bracket, since it may well be a variable's.
    pub fn function_in(&self, code: &Code) -> Option<&'static str> {
        let is_there = |&name: &&str| {
            code.has(&if name == self.functions[0] { name.to_owned() } else { format!("{name}(") })
        };
        self.functions.iter().copied().find(is_there)
    }
}

/// The commands that build and run a solution.
///
/// A command is split at spaces, and `a|b` stands for the first of those tools that works.
/// `$BESIDE` stands for the folder of the learner's file. `$SANITIZE` stands for the address
/// sanitizer's flags, or for nothing if the sanitizer does not work. `$STRICT` stands for the flags
/// of the language's [`Strict`] run, or for nothing in an ordinary run.
pub struct Recipe {
    /// The file name under which the solution is copied into the build folder.
    pub file: &'static str,
    pub build: &'static str,
    pub run: &'static str,
    /// The command that runs a program on a batch of boards. It gets the variable `NROOKS_BATCH`.
    pub host: Option<&'static str>,
}

impl Recipe {
    pub const fn hosted_by(self, host: &'static str) -> Self {
        Self { host: Some(host), ..self }
    }

    /// For a program that has its host built in.
    pub const fn self_hosted(self) -> Self {
        Self { host: Some(self.run), ..self }
    }
}

pub const fn recipe(file: &'static str, build: &'static str, run: &'static str) -> Recipe {
    Recipe { file, build, run, host: None }
}

/// The build and run commands for a compiled language: `build` must produce `pasted.exe`, which is
/// then run.
pub const fn compiled(file: &'static str, build: &'static str) -> Recipe {
    recipe(file, build, "./pasted.exe")
}
