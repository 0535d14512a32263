//! Hints that need knowledge of a solution's language, and not only its answers.

use std::path::Path;

use super::tools;
use crate::puzzle::judge::stress::fault::Failing;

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
    /// The command that prints this machine's version. Its first word must name the tool exactly
    /// as the language's build or run command does, as in `python3|python|py`.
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

/// Suspects a variable with no starting value, if the answer is absurdly large and could be a sum
/// of the values that C and C++ are made to give such variables.
pub fn unset_variable(Failing { board, fault }: &Failing) -> Option<String> {
    /// The lowest 32 bits of an unset variable under GCC, and under Clang.
    const FILLINGS: [u32; 2] = [0xfefe_fefe, 0xaaaa_aaaa];

    let answer = fault.actual.parse::<i128>().ok().filter(|answer| answer.abs() > 1_000_000)?;
    // On a larger board, so many sums are possible that one might fit by chance.
    let rooks = i128::try_from(board.rooks().len()).ok().filter(|&rooks| rooks <= 10)?;
    // A solution adds up at most this many unset values, and its other terms come to no more.
    let most = 2 * rooks * (rooks + 1);
    let is_near = |sum: i128| (answer - sum + most).rem_euclid(1 << 32) <= 2 * most;
    let fits = |filling: u32| (-most..=most).any(|times| is_near(times * i128::from(filling)));
    FILLINGS.into_iter().any(fits).then(|| {
        "a variable may have no starting value: write `int total = 0;`, not `int total;`".to_owned()
    })
}
