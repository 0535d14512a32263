//! Tries boards on a solution, and works out what is wrong with one that fails.

use std::time::{Duration, Instant};

use nrooks::Board;
use nrooks::format::board::Form;
use nrooks::text::shortened;

use super::cases;
use super::fault::{Failing, Fault, FaultKind};
use super::program::{Expect, Program, Protocol, text_of};
use super::shrink::shrink;
use super::slips::Suspects;
use super::solution::Solution;
use crate::report::Result;

const PROTOCOLS: [(Form, Expect, &str); 4] = [
    (Form::List, Expect::Count, "--input list --expect count"),
    (Form::Judge, Expect::Count, "--input judge --expect count"),
    (Form::Judge, Expect::Steps, "--input judge --expect steps"),
    (Form::List, Expect::Steps, "--input list --expect steps"),
];

pub struct Trial {
    solution: Solution,
    timeout: Duration,
    suspects: Suspects,
    /// The longest that a board took to pass.
    slowest: Duration,
    last_passed: Option<Board>,
}

impl Trial {
    pub fn new(solution: Solution, timeout: Duration) -> Self {
        let suspects = Suspects::new(matches!(solution, Solution::Program(_)));
        Self { solution, timeout, suspects, slowest: Duration::ZERO, last_passed: None }
    }

    /// What the user can type to run the solution, if there is such a thing.
    pub fn command(&self) -> Option<String> {
        if let Solution::Program(program) = &self.solution {
            program.call.for_shell()
        } else {
            None
        }
    }

    /// `None` if the solution passes.
    pub fn test(&mut self, board: Board) -> Result<Option<Failing>> {
        self.test_within(board, self.timeout)
    }

    fn test_within(&mut self, board: Board, timeout: Duration) -> Result<Option<Failing>> {
        let started = Instant::now();
        let outcome = self.solution.attempt(&board, timeout)?;
        let took = started.elapsed();
        if let Some(answer) = &outcome.answer {
            self.suspects.see(&board, answer);
        }
        if let Some(fault) = outcome.fault {
            return Ok(Some(Failing { board, fault }));
        }
        (self.slowest, self.last_passed) = (self.slowest.max(took), Some(board));
        Ok(None)
    }

    /// The smallest failure that is found from this one, with its likely cause.
    pub fn investigate(&mut self, failing: Failing) -> Result<Failing> {
        let Failing { board, fault } = match failing.fault.kind {
            FaultKind::KeptState => return self.find_earlier_board(failing),
            FaultKind::Hang => self.shrink_hang(failing)?,
            _ => shrink(failing, |board| self.test(board))?,
        };
        let hint = match self.protocol_that_passes(&board)? {
            Some(flags) => Some(format!("it passes with `{flags}`, on every board that was tried")),
            None if fault.kind == FaultKind::WrongAnswer => self.slip()?,
            None => None,
        };
        Ok(Failing { board, fault: fault.with("hint", hint) })
    }

    /// Waits for each candidate only a little longer than passing boards took, and then in full
    /// for the last.
    fn shrink_hang(&mut self, failing: Failing) -> Result<Failing> {
        let brief = (4 * self.slowest + Duration::from_millis(200)).min(self.timeout);
        let start =
            Failing { board: failing.board.clone(), fault: Fault::new(FaultKind::Hang, "") };
        let smallest = shrink(start, |board| self.test_within(board, brief))?.board;
        if smallest == failing.board {
            return Ok(failing);
        }
        Ok(self.test(smallest)?.unwrap_or(failing))
    }

    /// Looks for one call that leaves the state on which `failing` fails.
    fn find_earlier_board(&mut self, Failing { board, mut fault }: Failing) -> Result<Failing> {
        let mut when = "only after other boards, unless it varies by chance".to_owned();
        if let Solution::Function(function) = &mut self.solution {
            for earlier in [Some(&board), self.last_passed.as_ref()].into_iter().flatten() {
                if let Some(found) = function.fault_after(earlier, &board, self.timeout)? {
                    let list = text_of(earlier, Form::List);
                    let name = if *earlier == board { "the same board" } else { list.trim_end() };
                    (fault, when) = (found, format!("after a call on {}", shortened(name, 200)));
                    break;
                }
            }
        }
        let lines = [
            format!(
                "it keeps state between calls: this board passes in a fresh process, and fails {when}"
            ),
            "look for a global, static or class variable, or a cache, that is never reset"
                .to_owned(),
        ];
        Ok(Failing { board, fault: fault.with("hint", lines) })
    }

    /// The flags with which a program passes `board` and every probe.
    fn protocol_that_passes(&self, board: &Board) -> Result<Option<&'static str>> {
        let Solution::Program(Program { call, protocol: given }) = &self.solution else {
            return Ok(None);
        };
        'protocols: for (input, expect, flags) in PROTOCOLS {
            let other = Program { call: call.clone(), protocol: Protocol { input, expect } };
            if other.protocol == *given {
                continue;
            }
            // A hang is waited for only briefly, since the wrong form often causes one.
            let timeout = (4 * self.slowest + Duration::from_secs(1)).min(self.timeout);
            for probe in cases::probes().chain([board.clone()]) {
                if other.attempt(&probe, timeout)?.fault.is_some() {
                    continue 'protocols;
                }
            }
            return Ok(Some(flags));
        }
        Ok(None)
    }

    /// A few small boards fit many slips, so each must also hold on the probes.
    fn slip(&mut self) -> Result<Option<String>> {
        for probe in cases::probes() {
            if self.suspects.is_empty() {
                break;
            }
            let Some(answer) = self.solution.attempt(&probe, self.timeout)?.answer else {
                return Ok(None);
            };
            self.suspects.see(&probe, &answer);
        }
        Ok(self.suspects.hint())
    }
}
