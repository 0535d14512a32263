//! Where results go: standard output, or a file that is replaced whole or not at all.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use crate::input::Input;
use crate::progress;
use crate::report::{Failure, Result};

pub type Writer<'a> = BufWriter<&'a mut dyn Write>;

/// Gives `write` the file at `path`, or standard output if that is `None` or `-`.
pub fn write(path: Option<&Path>, write: impl FnOnce(&mut Writer) -> io::Result<()>) -> Result<()> {
    let buffered = |sink: &mut dyn Write| {
        let mut out = Writer::with_capacity(1 << 16, sink);
        write(&mut out)?;
        out.flush()
    };
    match path.filter(|path| *path != "-") {
        Some(path) => progress::during("writing", || replace(path, buffered))
            .map_err(|error| Failure::writing(path.display(), &error)),
        // Text that scrolls by is its own sign of progress, and a pager would be scribbled on.
        None if !stdout_is_file() => buffered(&mut io::stdout().lock()).map_err(stdout_failure),
        None => progress::during("writing", || buffered(&mut io::stdout().lock()))
            .map_err(stdout_failure),
    }
}

/// Prints a verdict. The exit status carries it too, so a closed pipe must not end the command.
pub fn verdict(text: impl Display) -> Result<()> {
    match write(None, |out| writeln!(out, "{text}")) {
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

/// Whether `output` is the file that `input` reads.
fn is_same_file(output: Option<&Path>, input: &Input) -> bool {
    let source =
        if let Input::Stdin = input { Some(Path::new("/dev/stdin")) } else { input.path() };
    let real = |path: Option<&Path>| fs::canonicalize(path?).ok().filter(|path| path.is_file());
    real(output).is_some_and(|output| Some(output) == real(source))
}

/// Refuses to write a result over the text that it came from.
pub fn check_keeps(output: Option<&Path>, input: &Input) -> Result<()> {
    if is_same_file(output, input) {
        let cause = format!("{} is an input, and writing to it would lose it", input.name());
        return Err(Failure::new(cause).help("name another file"));
    }
    Ok(())
}

/// Writes beside `path` and then renames, so that a failure leaves the old file whole.
fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe is written to, not replaced.
        return write(&mut File::options().write(true).open(path)?);
    }
    // Through a link, the file to replace is its target.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    // Unlike a usual temporary file, this one gets the permissions of any new file.
    let mut new = tempfile::Builder::new()
        .prefix(".nrooks-")
        .make_in(folder, |path| File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    write(new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}
