//! Where results go: standard output, or a file that is replaced whole or not at all.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use crate::common::save;
use crate::common::terminal::progress;
use crate::common::terminal::report::{Failure, Result};

pub type Writer<'a> = BufWriter<&'a mut dyn Write>;

/// Calls `write` to fill the file at `path`. If `path` is `None` or `-`, the text goes to standard
/// output.
pub fn write(path: Option<&Path>, write: impl FnOnce(&mut Writer) -> io::Result<()>) -> Result<()> {
    let buffered = buffered(write);
    match path.filter(|path| *path != "-") {
        Some(path) => progress::during("writing", || save::replace(path, buffered))
            .map_err(|error| Failure::writing(path.display(), &error)),
        // No progress bar is shown for a terminal or a pipe. Scrolling text already shows progress,
        // and a bar would draw over a pager.
        None if !stdout_is_file() => buffered(&mut io::stdout().lock()).map_err(stdout_failure),
        None => progress::during("writing", || buffered(&mut io::stdout().lock()))
            .map_err(stdout_failure),
    }
}

/// Wraps `write` so that its output goes through a buffer, which is flushed at the end.
pub fn buffered(
    write: impl FnOnce(&mut Writer) -> io::Result<()>,
) -> impl FnOnce(&mut dyn Write) -> io::Result<()> {
    |sink| {
        let mut out = Writer::with_capacity(1 << 16, sink);
        write(&mut out)?;
        out.flush()
    }
}

/// Prints a command's verdict, such as whether a plan of moves is minimal, on standard output. A
/// closed pipe is ignored, because the command must still report the verdict in its exit status.
pub fn verdict(text: impl Display) -> Result<()> {
    verdict_by(|out| writeln!(out, "{text}"))
}

/// Calls `print` to write a command's verdict on standard output. A closed pipe is ignored, because
/// the command must still report the verdict in its exit status.
pub fn verdict_by(print: impl FnOnce(&mut Writer) -> io::Result<()>) -> Result<()> {
    match write(None, print) {
        Err(Failure::ClosedPipe) => Ok(()),
        result => result,
    }
}

#[expect(clippy::needless_pass_by_value, reason = "for `map_err`")]
pub fn stdout_failure(error: io::Error) -> Failure {
    Failure::writing("standard output", &error)
}

fn stdout_is_file() -> bool {
    !io::stdout().is_terminal() && Path::new("/dev/stdout").is_file()
}
