//! The time and the memory that a right solution takes on the largest boards.

use std::time::{Duration, Instant};

use super::arrangement::SHAPES;
use super::fault::Failing;
use super::growth::{self, FACTOR, FEWEST_PAIRS, Pair};
use super::solution::Solution;
use super::trial::Trial;
use crate::common::terminal::report::{Failure, Result};
use crate::{Board, Shape};

const MOST_PAIRS: u64 = 40;

/// The time allowed for each of the two phases of timing a solution. The first phase finds the
/// layout of rooks that the solution is slowest on. The second times it on pairs of boards, one
/// small and one large. That phase may run five times as long if it has timed too few pairs.
const BUDGET: Duration = Duration::from_millis(400);

/// The fewest rooks that the smaller board must have when times on two sizes are compared to
/// estimate a solution's complexity. With fewer, the fixed cost of a call would hide the growth, so
/// no estimate is made.
const FEWEST_ROOKS: u32 = 25;

#[derive(Clone, Copy)]
pub struct Cost {
    /// The solution's time for a board of the largest size, in the layout of rooks that it is
    /// slowest on. It is the median if that layout was timed repeatedly.
    pub time: Duration,
    /// The peak memory in bytes, or 0 if it could not be measured.
    pub memory: u64,
    pub growth: Option<&'static str>,
}

/// Measures the solution's time and memory, and how its time grows with the board's size.
///
/// Each run gets a new board, so that nothing remembered from an earlier run, by a cache or by the
/// processor, can speed it up. The solution may fail on one of these new boards, and then the
/// result is `Ok(Err(failing))`.
pub fn measure(trial: &mut Trial) -> Result<std::result::Result<Cost, Failing>> {
    let cases = trial.cases;
    let started = Instant::now();
    let large = cases.max_rooks;
    let small = cases.max_rooks / FACTOR;
    let has_growth = matches!(trial.solution, Solution::Function(_))
        && small >= FEWEST_ROOKS.max(cases.min_rooks);
    let mut seed = cases.seed.rotate_left(32) ^ 1 << 31;
    let mut time = |rooks: u32, shape: Shape| {
        seed = seed.wrapping_add(1);
        trial.test(Board::generate(rooks as usize, shape, seed).map_err(Failure::new)?)
    };

    let mut slowest = (Duration::ZERO, SHAPES[0]);
    for shape in
        SHAPES.into_iter().take_while(|&shape| shape == SHAPES[0] || started.elapsed() < BUDGET)
    {
        match time(large, shape)? {
            Ok(took) if took > slowest.0 => slowest = (took, shape),
            Ok(_) => {}
            Err(failing) => return Ok(Err(failing)),
        }
    }
    let mut pairs = Vec::<Pair>::new();
    let started = Instant::now();
    let is_affordable = slowest.0 < BUDGET;
    for _ in (0..MOST_PAIRS).filter(|_| has_growth && is_affordable) {
        if started.elapsed() > BUDGET * if pairs.len() < FEWEST_PAIRS { 5 } else { 1 } {
            break;
        }
        match (time(small, slowest.1)?, time(large, slowest.1)?) {
            (Ok(first), Ok(second)) => pairs.push([first, second]),
            (Err(failing), _) | (_, Err(failing)) => return Ok(Err(failing)),
        }
    }
    pairs.sort_by_key(|&[_, large]| large);
    let time = pairs.get(pairs.len() / 2).map_or(slowest.0, |&[_, large]| large);
    Ok(Ok(Cost { time, memory: trial.solution.peak_memory(), growth: growth::of(&pairs) }))
}
