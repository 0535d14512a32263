//! Reads and checks the jury's files: the test input and the official answer that a programming
//! contest's system hands to its output checker. It serves both checker protocols, Kattis's and
//! testlib's.

use std::fmt::Display;
use std::fs::File;
use std::io::{BufReader, Read};
use std::path::Path;

use crate::Board;
use crate::common::save;
use crate::common::text::escape;
use crate::puzzle::format::board::{Form, Options, Reader};
use crate::puzzle::format::contest::rule;

/// The result of reading or writing a file for a contest's output checker. The error is a message,
/// and is the fault of the contest's own files or of the machine, never of the contestant.
pub type Result<T> = std::result::Result<T, String>;

pub fn read_board(path: &Path) -> Result<Board> {
    let options = Options { form: Some(Form::Judge), ..Options::default() };
    let parsed = Reader::open(File::open(path).map_err(failure_in(path))?, options)
        .and_then(|mut reader| reader.only_board(&mut Vec::new()));
    Ok(parsed.map_err(failure_in(path))?.board)
}

/// Checks a contest's official answer file for `board`. Judging does not need that answer, but a
/// wrong answer means that the problem is broken. The file may hold the minimum number of moves
/// alone or a whole plan of moves, or nothing if `may_be_empty` is set.
pub fn check_answer(board: &Board, path: &Path, may_be_empty: bool) -> Result<()> {
    const SHORT: usize = 64;
    let mut file = File::open(path).map_err(failure_in(path))?;
    let mut start = Vec::new();
    (&mut file).take(SHORT as u64).read_to_end(&mut start).map_err(failure_in(path))?;
    let text = start.trim_ascii();
    if start.len() < SHORT
        && (text == board.min_moves().to_string().as_bytes() || text.is_empty() && may_be_empty)
    {
        return Ok(());
    }
    match rule(board, BufReader::new(start.chain(file))).map_err(failure_in(path))? {
        ruling if ruling.is_accepted() => Ok(()),
        ruling => Err(failure_in(path)(format!("the jury's answer is wrong: {}", ruling.reason()))),
    }
}

pub fn write_report(path: &Path, report: &str) -> Result<()> {
    save::overwrite(path, |out| writeln!(out, "{report}")).map_err(failure_in(path))
}

pub fn failure_in<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| escape(&format!("{}: {error}", path.display()))
}
