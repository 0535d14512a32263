//! Hints that need knowledge of a solution's language, and not only its answers.

use std::path::Path;

use super::tools;
use crate::puzzle::judge::stress::fault::{Failing, FaultKind};

/// A mistake that the language lets pass in silence, and a *strict* way to run a solution that
/// turns the mistake into an error. A solution is run that way only after it has failed, since
/// LeetCode would not run it so.
pub struct Strict {
    /// What `$STRICT` stands for in the language's commands.
    pub flags: &'static str,
    /// A fragment of the error message.
    pub error: &'static str,
    pub hint: &'static str,
    /// Whether a right solution can make this mistake and come to no harm. If so, it may not be the
    /// cause of the failure, and other hints are still given.
    pub can_be_harmless: bool,
}

/// The release of a language that LeetCode has, and how to compare this machine's with it.
pub struct Release {
    /// The command that prints this machine's version. Its first word is as in a `Recipe`.
    pub ask: &'static str,
    /// The first one or two numbers of LeetCode's version, which may have risen since.
    pub leetcode: &'static [u32],
    /// Fragments of the errors that using a newer feature causes.
    pub errors: &'static [&'static str],
}

impl Release {
    /// Says that `tool` is older than LeetCode's, if it is, and if the error `messages` could come
    /// from that.
    pub fn hint(&self, tool: &Path, messages: &[String]) -> Option<String> {
        self.errors.iter().find(|error| messages.iter().any(|line| line.contains(*error)))?;
        let (name, argument) = self.ask.split_once(' ')?;
        let version = tools::version(tool, argument)?;
        let dotted = |numbers: &[u32]| {
            numbers
                .iter()
                .take(self.leetcode.len())
                .map(u32::to_string)
                .collect::<Vec<_>>()
                .join(".")
        };
        (version[..] < *self.leetcode).then(|| {
            format!(
                "your `{}` is version {}, and LeetCode has {} or later; if LeetCode accepts this code, install a newer one",
                name.split('|').next().unwrap_or(name),
                dotted(&version),
                dotted(self.leetcode)
            )
        })
    }
}

/// Suspects a variable with no starting value, if the answer is absurdly large. C and C++ are built
/// so that such a variable starts as a number of at least eight digits.
pub fn unset_variable(failing: &Failing) -> Option<String> {
    let Failing { board, fault } = failing;
    let answer: i128 =
        fault.actual.parse().ok().filter(|_| fault.kind == FaultKind::WrongAnswer)?;
    // On a larger board, an overflow could give such an answer too.
    let is_absurd = board.rooks().len() <= 100 && answer.abs() > 10_000_000;
    is_absurd.then(|| {
        "a variable may have no starting value: write `int total = 0;`, not `int total;`".to_owned()
    })
}
