//! Prints the final report of `nrooks stress`.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cases::Cases;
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
use crate::{Board, Cell, Size};

/// The most rooks that a failing board may have and still be printed in the report. A larger board
/// would fill the screen, so it is saved to a file instead.
const MAX_PRINTED_ROOKS: usize = 20;

/// The most steps of a wrong plan that go into a suggested command. A longer plan is saved to a
/// file instead.
const MAX_PRINTED_STEPS: usize = 30;

/// How the command that is suggested for a replay starts.
const REPLAY: &str = "replay -o failing.html";

pub fn report_pass(trial: &Trial, cost: Option<Cost>) -> Result<()> {
    let cases = trial.cases;
    let largest = counted(cases.max_rooks, "rook");
    output::verdict(format_args!(
        "passed {}: {}",
        counted(cases.total(), "board"),
        kinds_of(cases)
    ))?;

    let Some(Cost { time, memory, growth }) = cost else { return Ok(()) };
    let is_program = matches!(trial.solution, Solution::Program(_));
    // A program's memory is sampled while it runs, so its peak may be missed.
    let (of_time, of_memory) = if is_program {
        (", including the program's start", " (a brief peak may be higher)")
    } else {
        ("", "")
    };
    show("time", format!("{} at {largest}{of_time}", rounded(time)))?;
    if memory > 0 {
        show(
            "memory",
            format!("{} MB for the whole process{of_memory}", memory.div_ceil(MEGABYTE)),
        )?;
    }
    growth.map_or(Ok(()), |growth| {
        show("growth", format!("{growth}, from {} to {largest}", cases.max_rooks / FACTOR))
    })
}

/// Says which boards `cases` holds, as in `all 91 up to 3x3, and 200 random boards of up to 500
/// rooks`.
fn kinds_of(cases: Cases) -> String {
    let Cases { reach, seeded, min_rooks, max_rooks, .. } = cases;
    let mut kinds = Vec::new();
    if let count @ 1.. = cases.every_board().count() {
        let size = Size::square(max_rooks.min(reach.every_board));
        kinds.push(format!("all {count} up to {size}"));
    }
    if let count @ 1.. = cases.every_spread().count() {
        let size = Size::square(max_rooks.min(reach.every_spread));
        let more = if kinds.is_empty() { "" } else { " more" };
        kinds.push(format!("{count}{more} up to {size}"));
    }
    kinds.push(if kinds.is_empty() {
        "all random,".to_owned()
    } else {
        format!("and {}", counted(seeded, "random board"))
    });
    let fewest = if min_rooks == 1 { "up".to_owned() } else { min_rooks.to_string() };
    format!("{} of {fewest} to {}", kinds.join(", "), counted(max_rooks, "rook"))
}

/// Prints the report on a solution that failed a test. `found` says in words which test case failed
/// first, and `failing` is the smallest failing board that is known.
pub fn report_failure(
    trial: &Trial,
    found: &str,
    failing: &Failing,
    save: Option<&Path>,
) -> Result<()> {
    let Failing { board, fault } = failing;
    let program =
        if let Solution::Program(program) = &trial.solution { Some(program) } else { None };
    let Protocol { input, expect } = program.map_or(Protocol::USUAL, |program| program.protocol);
    output::verdict(format_args!("failed on {found}"))?;
    if fault.kind == FaultKind::TooSlow {
        let passed = counted(trial.passed, "board");
        let slowest = trial.slowest;
        let time = rounded(slowest.took);
        let rooks = counted(slowest.rooks, "rook");
        output::verdict(format_args!(
            "it was right on {passed}, and took {time} for {rooks}, but is too slow at this size"
        ))?;
    } else {
        output::verdict(format_args!(
            "the smallest failing board found has {}",
            counted(board.rooks().len(), "rook")
        ))?;
    }
    let text = text_of(board.rooks(), input);
    let is_printed = board.rooks().len() <= MAX_PRINTED_ROOKS;
    if is_printed {
        output::verdict(text.trim_end())?;
    }
    let minimum = board.min_moves();
    let [rows, cols] = split(board);
    match expect {
        Expect::Count => show("expected", minimum)?,
        Expect::Steps => show("expected", format!("a legal plan of {}", counted(minimum, "move")))?,
    }
    // Only a wrong answer gets the minimum explained. The explanation would not help with a crash.
    let is_wrong = fault.kind == FaultKind::WrongAnswer;
    if is_wrong {
        show("split", format!("{minimum} = {rows} for rows + {cols} for columns"))?;
    }
    show("actual", &fault.actual)?;
    fault.details.iter().try_for_each(|(label, line)| show(label, line))?;

    // The board is saved after the findings are printed, so that a failure to save does not lose
    // them.
    let path = match save {
        None if !is_printed => Some(free_name("txt", &text)?),
        _ => save.map(Path::to_owned),
    };
    if let Some(path) = &path {
        output::write(Some(path), |out| out.write_all(text.as_bytes()))?;
        show("saved to", escape(&path.to_string_lossy()))?;
    }
    let command = program.and_then(|program| program.call.for_shell());
    offer_commands(failing, Protocol { input, expect }, path.as_deref(), command)
}

fn offer_commands(
    Failing { board, fault }: &Failing,
    Protocol { input, expect }: Protocol,
    path: Option<&Path>,
    solution_command: Option<String>,
) -> Result<()> {
    let text = text_of(board.rooks(), input);
    let list = for_shell(text.trim_end());
    let path = path.map(|path| for_shell(&path.to_string_lossy()));
    let feed = match input {
        Form::List => format!("echo {list} | "),
        _ => piped(&text),
    };
    let ours = |command: &str| match (&path, input) {
        (None, Form::List) => format!("nrooks {command} {list}"),
        (Some(path), Form::List) => format!("nrooks {command} {path}"),
        (None, _) => format!("{feed}nrooks {command} --from judge"),
        (Some(path), _) => format!("nrooks {command} {path} --from judge"),
    };
    if let Some(command) = solution_command {
        show(
            "reproduce",
            path.as_ref()
                .map_or_else(|| format!("{feed}{command}"), |path| format!("{command} < {path}")),
        )?;
    }
    if fault.kind != FaultKind::WrongAnswer {
        return Ok(());
    }
    show("explain", ours("explain"))?;
    if Medium::Page.check(board).is_err() {
        return Ok(());
    }
    let replay = match (&fault.steps, expect) {
        (Some(steps), _) => replay_of_steps(board, input, path.as_deref(), steps)?,
        (None, Expect::Count) => ours(REPLAY),
        // Our plan would be mistaken for the solution's.
        (None, Expect::Steps) => return Ok(()),
    };
    show("replay", replay)
}

/// The command that replays a solution's own `steps`. `path` is the board's file, if it was saved.
/// A plan that is too long for a command line is saved too.
fn replay_of_steps(board: &Board, input: Form, path: Option<&str>, steps: &str) -> Result<String> {
    let board = match path {
        Some(path) if input == Form::Judge => format!("{path} --from judge"),
        Some(path) => path.to_owned(),
        None => {
            // The report on the steps counts rows and columns from 1, so the replay should too.
            let from_one = |rook: &Cell| Cell::new(rook.row + 1, rook.col + 1);
            let rooks: Vec<_> = board.rooks().iter().map(from_one).collect();
            format!("--base 1 '{}'", text_of(&rooks, Form::List).trim_end())
        }
    };
    if steps.lines().count() <= 1 + MAX_PRINTED_STEPS {
        return Ok(format!("{}nrooks {REPLAY} {board} -", piped(steps)));
    }
    let plan = free_name("out", steps)?;
    output::write(Some(&plan), |out| out.write_all(steps.as_bytes()))?;
    Ok(format!("nrooks {REPLAY} {board} {}", plan.display()))
}

/// The start of a shell command that feeds it `lines`, which hold only letters, digits and spaces.
fn piped(lines: &str) -> String {
    format!("printf '{}' | ", lines.replace('\n', r"\n"))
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

/// Creates the first `failing-N.EXTENSION` that does not exist yet, and returns its path. If an
/// earlier file of that series already holds exactly `text`, its path is returned instead.
fn free_name(extension: &str, text: &str) -> Result<PathBuf> {
    let names = (1..u64::MAX).map(|number| PathBuf::from(format!("failing-{number}.{extension}")));
    for path in names {
        match File::create_new(&path) {
            Err(_) if fs::read(&path).is_ok_and(|old| old == text.as_bytes()) => return Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
            Err(error) => return Err(Failure::writing(path.display(), &error)),
            Ok(_) => return Ok(path),
        }
    }
    Err(Failure::new("every name for the failing board is taken"))
}
