//! Adds advice to clap's errors for the common slips whose cause clap cannot know.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};

use super::arguments;

/// Says how to mend the command line `arguments`, if its `error` has a likely cause.
pub fn advice(error: &clap::Error, arguments: &[OsString]) -> Option<&'static str> {
    let has_word = |word: &str| arguments.iter().any(|argument| argument == word);
    let is_validating = ["testlib", "kattis"]
        .into_iter()
        .any(|protocol| arguments::after(["validate", protocol], arguments).is_some());
    let stray = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    match error.kind() {
        ErrorKind::InvalidSubcommand if has_word("judge") || has_word("validate") => {
            Some("first name the contest system's conventions, `testlib` or `kattis`")
        }
        ErrorKind::UnknownArgument if stray.starts_with('-') => None,
        ErrorKind::UnknownArgument if is_validating => {
            Some("the test must come on standard input, so put < before the file's name")
        }
        ErrorKind::UnknownArgument if stray.contains(['[', ']']) => {
            Some("put the whole board in quotes, as in '[[0, 0], [1, 0]]'")
        }
        _ => None,
    }
}
