//! What must be known of the arguments before clap has parsed them.

use std::ffi::OsString;

/// Whether they name this command. Only `--threads N` can come before or between its words.
pub fn is_command(arguments: &[OsString], command: [&str; 2]) -> bool {
    let is_threads = |word: &OsString| {
        word.to_str()
            .is_some_and(|word| word.starts_with("--threads") || word.parse::<u64>().is_ok())
    };
    arguments.iter().skip(1).filter(|word| !is_threads(word)).take(2).eq(command)
}
