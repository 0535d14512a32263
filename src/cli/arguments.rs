//! Inspects the arguments before clap parses them.

use std::ffi::OsString;

/// Returns the arguments after a two-word subcommand, such as `judge testlib`, whose words are
/// given in `command`. Returns `None` if the command line does not call that subcommand.
///
/// Only `--threads N` can come before or between the words.
pub fn after<'a>(command: [&str; 2], arguments: &'a [OsString]) -> Option<&'a [OsString]> {
    command.into_iter().try_fold(arguments.get(1..)?, |rest, word| {
        let rest = match rest {
            [flag, _, rest @ ..] if flag == "--threads" => rest,
            [flag, rest @ ..] if flag.as_encoded_bytes().starts_with(b"--threads=") => rest,
            _ => rest,
        };
        rest.split_first().filter(|(first, _)| *first == word).map(|(_, rest)| rest)
    })
}
