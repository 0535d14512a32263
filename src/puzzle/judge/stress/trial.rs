//! Tries a solution on boards, and works out what is wrong when it fails.

use std::time::Duration;

use super::cases::Cases;
use super::fault::{Failing, Fault, FaultKind};
use super::limits::Limits;
use super::program::text_of;
use super::shrink::shrink;
use super::slips::Suspects;
use super::solution::Solution;
use crate::Board;
use crate::common::terminal::progress::Stage;
use crate::common::terminal::report::Result;
use crate::common::text::shortened;
use crate::puzzle::format::board::Form;

/// The least rise in a solution's time, from its quickest board to its slowest, that counts as
/// slowing down. A smaller rise may be caused by the machine.
const LEAST_SLOWDOWN: Duration = Duration::from_millis(250);

/// A function that has spent this long on its boards is tried on the hardest one next. Otherwise a
/// brute-force solution would crawl through thousands of small boards before it timed out.
const PATIENCE: Duration = Duration::from_secs(1);

/// The time that a solution took on a board that it got right, and that board's number of rooks.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Pass {
    pub took: Duration,
    pub rooks: usize,
}

/// The first test case that a solution failed, and that case's number, counting from 1.
pub struct Found {
    pub failing: Failing,
    pub number: usize,
}

pub struct Trial {
    pub solution: Solution,
    pub cases: Cases,
    limits: Limits,
    suspects: Suspects,
    pub passed: usize,
    pub slowest: Pass,
    quickest: Duration,
    /// How many of the latest test cases in a row took the solution far longer than its quickest
    /// case.
    slow_in_a_row: usize,
    last_passed: Option<Board>,
}

impl Trial {
    pub fn new(solution: Solution, cases: Cases, limits: Limits) -> Self {
        let suspects = Suspects::new(matches!(solution, Solution::Program(_)));
        let slowest = Pass::default();
        let quickest = Duration::MAX;
        Self {
            solution,
            cases,
            limits,
            suspects,
            passed: 0,
            slowest,
            quickest,
            slow_in_a_row: 0,
            last_passed: None,
        }
    }

    /// Runs the solution on the test boards, and returns the first failure, or `None` if it passes
    /// them all.
    pub fn first_failure(&mut self) -> Result<Option<Found>> {
        let total = self.cases.total();
        let stage = Stage::start("testing", Some(total as u64));
        let mut hardest = self.cases.hardest();
        let is_function = matches!(self.solution, Solution::Function(_));
        let mut spent = Duration::ZERO;
        for (board, number) in self.cases.all().zip(1..) {
            let took = match self.test(board)? {
                Ok(took) => took,
                Err(failing) => return Ok(Some(Found { failing, number })),
            };
            let is_slow = took > (self.limits.time / 100).max(20 * self.quickest);
            self.passed = number;
            self.slow_in_a_row = if is_slow { self.slow_in_a_row + 1 } else { 0 };
            spent += took;
            // Once the solution slows down, try the hardest board straight away. If that board
            // fails, the user need not wait through all the sizes before it.
            let drags_on = self.slows_down() || is_function && spent > PATIENCE;
            let early = hardest.take_if(|_| drags_on && number < total);
            let starts_a_batch = number == 1 || early.is_some();
            if let Some(board) = early
                && let Err(failing) = self.test(board)?
            {
                return Ok(Some(Found { failing, number: total }));
            }
            // A batch starts once the first board has passed in a real process. Trying the hardest
            // board early ends that batch, so another is started.
            if starts_a_batch {
                self.solution.announce(self.cases.all().skip(number), self.quickest);
            }
            stage.advance();
        }
        Ok(None)
    }

    /// Runs the solution on `board`. The inner result is the time that it took if it was right, and
    /// otherwise how it failed.
    pub fn test(&mut self, board: Board) -> Result<std::result::Result<Duration, Failing>> {
        self.test_within(board, self.limits)
    }

    fn test_within(
        &mut self,
        board: Board,
        limits: Limits,
    ) -> Result<std::result::Result<Duration, Failing>> {
        let attempt = self.solution.attempt(&board, limits)?;
        if let Some(answer) = &attempt.answer {
            self.suspects.see(&board, answer);
        }
        if let Some(fault) = attempt.fault {
            return Ok(Err(Failing { board, fault }));
        }
        self.slowest = self.slowest.max(Pass { took: attempt.took, rooks: board.rooks().len() });
        self.quickest = self.quickest.min(attempt.took);
        self.last_passed = Some(board);
        Ok(Ok(attempt.took))
    }

    /// Whether the solution is slowing down: its slowest board took longer than its quickest by
    /// more than both `LEAST_SLOWDOWN` and a twentieth of the time limit. This is false if the
    /// slowest board has three rooks or fewer, since such a board is slow only while a process
    /// warms up.
    fn slows_down(&self) -> bool {
        let slowdown = self.slowest.took.saturating_sub(self.quickest);
        self.slowest.rooks > 3 && slowdown > LEAST_SLOWDOWN.max(self.limits.time / 20)
    }

    /// Reduces the board in `failing` to the smallest that can be found on which the solution still
    /// fails in the same way.
    pub fn investigate(&mut self, failing: Failing) -> Result<Failing> {
        let min_rooks = self.cases.min_rooks as usize;
        match failing.fault.kind {
            FaultKind::KeptState => self.find_earlier_board(failing),
            FaultKind::Hang => self.tell_hang_from_slowness(failing),
            _ => shrink(failing, min_rooks, |board| Ok(self.test(board)?.err())),
        }
    }

    /// Decides whether a solution that timed out is stuck or only too slow. If its times were
    /// already rising, it is too slow.
    ///
    /// Otherwise the failing board is shrunk under a short time limit, based on the slowest board
    /// that passed. If that gives a different board, it is run again with the full limit. A pass
    /// there also means that the solution is only too slow.
    fn tell_hang_from_slowness(&mut self, mut failing: Failing) -> Result<Failing> {
        if !self.slows_down() && self.slow_in_a_row < 3 {
            let brief = self.limits.at_most(4 * self.slowest.took + Duration::from_millis(200));
            let start =
                Failing { board: failing.board.clone(), fault: Fault::new(FaultKind::Hang, "") };
            let min_rooks = self.cases.min_rooks as usize;
            let smallest =
                shrink(start, min_rooks, |board| Ok(self.test_within(board, brief)?.err()))?.board;
            if smallest == failing.board {
                return Ok(failing);
            } else if let Err(smaller) = self.test(smallest)? {
                return Ok(smaller);
            }
        }
        failing.fault.kind = FaultKind::TooSlow;
        failing.fault.actual = format!("too slow: no answer within {:?}", self.limits.time);
        Ok(failing)
    }

    /// For a solution that keeps state between calls, looks for one earlier call that makes it fail
    /// on the given board, and adds a hint that names it. It tries a call on the same board, and
    /// then one on the last board that passed.
    fn find_earlier_board(&mut self, Failing { board, mut fault }: Failing) -> Result<Failing> {
        let mut when = "only after other boards, unless it varies by chance".to_owned();
        if let Solution::Function(function) = &mut self.solution {
            for earlier in [Some(&board), self.last_passed.as_ref()].into_iter().flatten() {
                if let Some(found) = function.fault_after(earlier, &board, self.limits)? {
                    let list = text_of(earlier.rooks(), Form::List);
                    let name = if *earlier == board { "the same board" } else { list.trim_end() };
                    fault = found;
                    when = format!("after a call on {}", shortened(name, 200));
                    break;
                }
            }
        }
        let lines = [
            format!(
                "it keeps state between calls: this board passes in a fresh process, and fails {when}"
            ),
            "look for a variable with no initial value, or a global, static or class variable or a cache that is never reset"
                .to_owned(),
        ];
        Ok(Failing { board, fault: fault.with("hint", lines) })
    }

    /// Names the common mistake that explains the solution's answers, if there is one. The answers
    /// on a few small boards fit many mistakes, so the solution is first run on further boards that
    /// tell the mistakes apart.
    pub fn slip(&mut self) -> Result<Option<String>> {
        for probe in self.cases.probes() {
            if self.suspects.is_empty() {
                break;
            }
            let Some(answer) = self.solution.attempt(&probe, self.limits)?.answer else {
                return Ok(None);
            };
            self.suspects.see(&probe, &answer);
        }
        Ok(self.suspects.hint())
    }
}
