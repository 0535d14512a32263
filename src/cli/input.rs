//! Opens a command's input, which may be a file, standard input, or text that is typed as the
//! argument itself.

use std::ffi::OsString;
use std::fs::{File, Metadata};
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::Slide;
use crate::common::save;
use crate::common::terminal::progress::Stage;
use crate::common::terminal::report::{self, Failure, Result};
use crate::common::text::{self, Advice, ReadError, recover_excerpt, whole};
use crate::puzzle::format::board::Parsed;
use crate::puzzle::format::plan::{self, Judged};

/// A command-line argument that says where an input comes from: a file, standard input, or the
/// argument's own text.
#[derive(Clone)]
pub enum Input {
    Stdin,
    File(PathBuf),
    /// An input that is typed directly as the command-line argument, such as the board
    /// `[[0,0],[1,0]]`.
    Literal(String),
}

impl From<OsString> for Input {
    fn from(argument: OsString) -> Self {
        let is_list = |text: &str| {
            text.starts_with(['[', '(', '{'])
                || text.contains('\n')
                || text.trim_end_matches([';', ' ', '"', '\'']).ends_with([']', ')', '}'])
        };
        match argument.to_str() {
            Some("-") => Self::Stdin,
            Some(text) if is_list(text) && !Path::new(text).exists() => {
                Self::Literal(text.to_owned())
            }
            _ => Self::File(argument.into()),
        }
    }
}

impl Input {
    pub fn name(&self) -> String {
        match self {
            Self::Stdin => "standard input".to_owned(),
            Self::File(path) => path.display().to_string(),
            Self::Literal(_) => "the argument".to_owned(),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    /// Whether the input is a regular file, so that its text will still exist after the command has
    /// ended.
    pub fn is_file(&self) -> bool {
        match self {
            Self::Stdin => stdin_file().is_some(),
            _ => self.path().is_some_and(Path::is_file),
        }
    }

    /// Whether reading the input may have to wait for another program, as with a pipe.
    pub fn is_stream(&self) -> bool {
        match self {
            Self::Stdin => true,
            Self::File(path) => path.exists() && !path.is_file(),
            Self::Literal(_) => false,
        }
    }

    /// Whether this input is the regular file at `path`.
    pub fn is_at(&self, path: &Path) -> bool {
        path.is_file()
            && match self {
                Self::Stdin => {
                    stdin_file().is_some_and(|stdin| Handle::from_path(path).ok() == Some(stdin))
                }
                Self::File(input_path) => save::is_same_file([input_path, path]),
                Self::Literal(_) => false,
            }
    }

    /// Opens the input and passes its bytes to `read`, while a progress bar shows `label`.
    pub fn read<T>(
        &self,
        label: &'static str,
        read: impl FnOnce(&mut dyn Read) -> Result<T>,
    ) -> Result<T> {
        let mut bytes: Box<dyn Read> = match self {
            Self::Stdin if io::stdin().is_terminal() => {
                let keys = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                report::note(format_args!("reading from the terminal; end with {keys}"));
                let mut typed = Vec::new();
                io::stdin().read_to_end(&mut typed).map_err(|error| self.failure(error.into()))?;
                Box::new(Cursor::new(typed))
            }
            Self::Stdin => Box::new(io::stdin().lock()),
            Self::Literal(text) => Box::new(text.as_bytes()),
            Self::File(path) => {
                let file = File::open(path).map_err(|error| self.failure(error.into()))?;
                return read_file(file, label, read);
            }
        };
        read(&mut Stage::start(label, None).reading(&mut bytes))
    }

    /// Reads the whole input into memory.
    pub fn bytes(&self) -> Result<Vec<u8>> {
        self.read("reading", |input| self.noting(|_| whole::bytes(input)))
    }

    /// Runs `work`, prints the notes and warnings that it collects for the user, and reports any
    /// error under the name of this input. The notes are printed even if the work fails, because
    /// they may explain the failure.
    pub fn noting<T>(&self, work: impl FnOnce(&mut Vec<Advice>) -> text::Result<T>) -> Result<T> {
        let mut notes = Vec::new();
        let result = work(&mut notes);
        report::advise(&notes);
        result.map_err(|error| self.failure(error))
    }

    fn failure(&self, mut error: ReadError) -> Failure {
        // Quoting the line at fault needs a second reading, which only a regular file allows.
        if error.lacks_excerpt()
            && let Some(Ok(file)) = self.path().filter(|path| path.is_file()).map(File::open)
        {
            error = recover_excerpt(error, file);
        }
        Failure::reading(&self.name(), &error)
    }

    /// Reads a plan, which is a list of rook moves, from this input, and plays it on `board` to
    /// judge whether it solves the puzzle legally in the fewest moves.
    pub fn judge(&self, board: &Parsed, on_move: &mut dyn FnMut(Slide)) -> Result<Judged> {
        self.read("verifying", |bytes| {
            self.noting(|notes| plan::verify(bytes, &board.board, board.base, on_move, notes))
        })
    }
}

/// Passes the bytes of an open file to `read`, while a progress bar shows `label`.
pub fn read_file<T>(
    mut file: File,
    label: &'static str,
    read: impl FnOnce(&mut dyn Read) -> Result<T>,
) -> Result<T> {
    let length = file.metadata().ok().filter(Metadata::is_file).map(|file| file.len());
    read(&mut Stage::start(label, length).reading(&mut file))
}

/// Returns a handle to standard input, if that is redirected from a regular file. The path
/// `/dev/stdin` would not do, because only on Linux does it lead to that file.
fn stdin_file() -> Option<Handle> {
    Handle::stdin().ok().filter(|stdin| stdin.as_file().metadata().is_ok_and(|file| file.is_file()))
}

/// Refuses an `output` path that is the same file as `input`, because writing the result would
/// destroy the input.
pub fn check_keeps(output: Option<&Path>, input: &Input) -> Result<()> {
    if output.is_some_and(|path| input.is_at(path)) {
        let cause = format!("{} is an input, and writing to it would lose it", input.name());
        return Err(Failure::new(cause).help("name another file"));
    }
    Ok(())
}

/// Refuses to read both a board and its plan of moves from standard input.
pub fn check_distinct(board: &Input, plan: &Input) -> Result<()> {
    match (board, plan) {
        (Input::Stdin, Input::Stdin) => {
            Err(Failure::new("the board and the plan cannot both be standard input"))
        }
        _ => Ok(()),
    }
}
