//! What `stress` prints in the end.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cost::Cost;
use super::fault::{Failing, FaultKind};
use super::growth::FACTOR;
use super::limits::MEGABYTE;
use super::program::{Expect, Protocol, text_of};
use super::slips::split;
use super::solution::Solution;
use super::trial::Trial;
use crate::common::terminal::output;
use crate::common::terminal::report::{Failure, Result};
use crate::common::text::{escape, for_shell};
use crate::common::wording::{counted, significant};
use crate::puzzle::format::board::Form;
use crate::puzzle::page::Medium;
use crate::{Board, Size};

/// A larger board fills a screen, so it goes into a file.
const MAX_PRINTED_ROOKS: usize = 20;

pub fn report_pass(trial: &Trial, cost: Option<Cost>) -> Result<()> {
    let cases = trial.cases;
    let (small, seeded, largest) =
        (cases.small().count(), cases.seeded, counted(cases.max_rooks, "rook"));
    let side = Size::square(cases.small_side());
    let which = match cases.min_rooks {
        1 => format!("all {small} up to {side}, and {seeded} seeded, of up to {largest}"),
        least if small == 0 => format!("all seeded, of {least} to {largest}"),
        least => format!("all {small} up to {side}, and {seeded} seeded, of {least} to {largest}"),
    };
    output::verdict(format_args!("passed {}: {which}", counted(cases.total(), "board")))?;

    let Some(Cost { time, memory, growth }) = cost else { return Ok(()) };
    let is_program = matches!(trial.solution, Solution::Program(_));
    let (start, bound) =
        if is_program { (", with the program's start", "at least ") } else { ("", "") };
    show("time", format!("{} at {largest}{start}", rounded(time)))?;
    if memory > 0 {
        show("memory", format!("{bound}{} MB for the whole process", memory.div_ceil(MEGABYTE)))?;
    }
    growth.map_or(Ok(()), |growth| {
        show("growth", format!("{growth}, from {} to {largest}", cases.max_rooks / FACTOR))
    })
}

/// `found` says where the first failure was, of which `failing` is the smallest that is known.
pub fn report_failure(
    trial: &Trial,
    found: &str,
    failing: &Failing,
    save: Option<&Path>,
) -> Result<()> {
    let Failing { board, fault } = failing;
    let program =
        if let Solution::Program(program) = &trial.solution { Some(program) } else { None };
    let Protocol { input, expect } = program.map_or(Protocol::USUAL, |own| own.protocol);
    output::verdict(format_args!("failed on {found}"))?;
    if fault.kind == FaultKind::TooSlow {
        let (passed, slowest) = (counted(trial.passed, "board"), trial.slowest);
        let (time, rooks) = (rounded(slowest.took), counted(slowest.rooks, "rook"));
        output::verdict(format_args!(
            "it was right on {passed}, and took {time} for {rooks}, but is too slow at this size"
        ))?;
    } else {
        output::verdict(format_args!(
            "the smallest failing board found has {}",
            counted(board.rooks().len(), "rook")
        ))?;
    }
    let (text, is_printed) = (text_of(board, input), board.rooks().len() <= MAX_PRINTED_ROOKS);
    if is_printed {
        output::verdict(text.trim_end())?;
    }
    let (minimum, [rows, cols]) = (board.min_moves(), split(board));
    match expect {
        Expect::Count => show("expected", minimum)?,
        Expect::Steps => show("expected", format!("a legal plan of {}", counted(minimum, "move")))?,
    }
    // Why the answer is what it is does not help with a crash.
    let is_wrong = fault.kind == FaultKind::WrongAnswer;
    if is_wrong {
        show("split", format!("{minimum} = {rows} for rows + {cols} for columns"))?;
    }
    show("actual", &fault.actual)?;
    fault.details.iter().try_for_each(|(label, line)| show(label, line))?;

    // It is saved last, so that a failure to do so does not lose what was found.
    let path = match save {
        None if !is_printed => {
            Some(free_name(&text).map_err(|error| Failure::writing("the failing board", &error))?)
        }
        _ => save.map(Path::to_owned),
    };
    if let Some(path) = &path {
        output::write(Some(path), |out| out.write_all(text.as_bytes()))?;
        show("saved to", escape(&path.to_string_lossy()))?;
    }
    let command = program.and_then(|own| own.call.for_shell());
    offer_commands(board, input, path.as_deref(), command, is_wrong)
}

fn offer_commands(
    board: &Board,
    input: Form,
    path: Option<&Path>,
    own: Option<String>,
    is_wrong: bool,
) -> Result<()> {
    let text = text_of(board, input);
    let (list, path) =
        (for_shell(text.trim_end()), path.map(|own| for_shell(&own.to_string_lossy())));
    let feed = match input {
        Form::List => format!("echo {list} | "),
        _ => format!("printf '{}' | ", text.replace('\n', r"\n")),
    };
    let ours = |command: &str| match (&path, input) {
        (None, Form::List) => format!("nrooks {command} {list}"),
        (Some(path), Form::List) => format!("nrooks {command} {path}"),
        (None, _) => format!("{feed}nrooks {command} --from judge"),
        (Some(path), _) => format!("nrooks {command} {path} --from judge"),
    };
    if let Some(own) = own {
        show(
            "reproduce",
            path.as_ref().map_or_else(|| format!("{feed}{own}"), |path| format!("{own} < {path}")),
        )?;
    }
    if is_wrong {
        show("explain", ours("explain"))?;
    }
    if is_wrong && Medium::Page.check(board).is_ok() {
        show("replay", ours("replay") + " -o failing.html")?;
    }
    Ok(())
}

fn show(label: &str, text: impl Display) -> Result<()> {
    output::verdict(format_args!("{:11}{text}", format!("{label}:")))
}

fn rounded(time: Duration) -> String {
    let (count, unit) = match time.as_secs_f64() {
        seconds @ 1.0.. => (seconds, "s"),
        seconds @ 1e-3.. => (seconds * 1e3, "ms"),
        seconds => (seconds * 1e6, "µs"),
    };
    format!("{} {unit}", significant(count, 2))
}

/// Claims a new name, unless an earlier run saved this very `text`.
fn free_name(text: &str) -> io::Result<PathBuf> {
    let names = (1..u64::MAX).map(|number| PathBuf::from(format!("failing-{number}.txt")));
    for path in names {
        match File::create_new(&path) {
            Err(_) if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) => return Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            claimed => return claimed.map(|_| path),
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
