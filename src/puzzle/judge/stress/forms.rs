//! Detects which text format of board a program under test reads, and whether it prints the number
//! of moves or the moves themselves. The program's answers need not be right.

use std::time::Duration;

use super::fault::Fault;
use super::limits::Limits;
use super::process::Ending;
use super::program::{Expect, Program, Protocol};
use crate::Board;
use crate::common::terminal::report::Result;
use crate::puzzle::format::board::Form;

/// The time limit for one run of a program while its input format is being detected. It is short
/// because input in the wrong format often makes a program hang.
const PATIENCE: Duration = Duration::from_secs(3);

impl Protocol {
    pub const USUAL: Self = Self { input: Form::List, expect: Expect::Count };

    pub fn flags(self) -> String {
        let input = if self.input == Form::Judge { "judge" } else { "list" };
        let expect = if self.expect == Expect::Steps { "steps" } else { "count" };
        format!("--input {input} --expect {expect}")
    }

    pub fn in_words(self) -> String {
        let input = if self.input == Form::Judge { "the contest format" } else { "a list" };
        let expect = if self.expect == Expect::Steps { "the moves" } else { "the number of moves" };
        format!("reads {input} and prints {expect}")
    }
}

/// Works out which input format `program` reads, a list in brackets or the contest format, by
/// running it on `boards` in both. Returns that format, and whether the program seems to print a
/// count or the moves. Returns `None` if both match the program's current settings.
pub fn better_form(
    program: &Program,
    boards: &[Board],
    limits: Limits,
) -> Result<Option<Protocol>> {
    let given = program.protocol;
    let other = if given.input == Form::List { Form::Judge } else { Form::List };
    let [current, rival] = [given.input, other].map(|input| fit(program, input, boards, limits));
    let current = current?;
    let rival = rival?;
    let (_, best) = if rival.0 > current.0 { rival } else { current };
    Ok(Some(best).filter(|&best| best != given))
}

/// Runs `program` on `boards` written in the format `input`, and scores how well it seems to
/// understand them. A higher score is better. The returned `Protocol` holds `input`, and whether
/// the program seems to print a count or the moves.
fn fit(
    program: &Program,
    input: Form,
    boards: &[Board],
    limits: Limits,
) -> Result<(i32, Protocol)> {
    let mut protocol = Protocol { input, ..program.protocol };
    let mut points = 0;
    let limits = limits.at_most(PATIENCE);
    for board in boards {
        let run = program.run(protocol, board, limits)?;
        if matches!(run.ending, Ending::TimedOut) {
            return Ok((points - 1, protocol));
        }
        if !run.read_input {
            continue;
        }
        let output = String::from_utf8_lossy(&run.judged.start);
        let words: Vec<&str> = output.split_whitespace().collect();
        let count = words.first().and_then(|word| word.parse::<i64>().ok());
        let has_steps = words
            .windows(2)
            .any(|pair| pair[0].parse::<u32>().is_ok() && ["U", "D", "L", "R"].contains(&pair[1]));
        let has_ended_well = Fault::of_ending(&run.ending, limits).is_none();
        // A program that cannot parse a list either prints 0, or crashes with a message that quotes
        // the list.
        points += match count {
            Some(count) if u64::try_from(count) == Ok(board.min_moves()) => 4,
            _ if has_steps => 3,
            Some(count) if count != 0 && has_ended_well => 2,
            _ if has_ended_well => 1,
            _ => -i32::from(
                ["'[[", "\"[[", "InputMismatch", "JSON"]
                    .iter()
                    .any(|piece| run.messages.mentions(piece)),
            ),
        };
        if has_steps {
            protocol.expect = Expect::Steps;
        } else if matches!(count, Some(1..)) && words.len() == 1 && has_ended_well {
            protocol.expect = Expect::Count;
        }
    }
    Ok((points, protocol))
}
