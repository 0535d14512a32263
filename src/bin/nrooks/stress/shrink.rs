//! Looks for a smaller board that fails in the same way.

use std::mem;
use std::ops::Range;
use std::time::{Duration, Instant};

use nrooks::{Board, Cell};

use super::cases::{EXHAUSTED_SIDE, SHAPES};
use super::solution::Failing;
use crate::report::Result;

const MAX_RUNS: u32 = 600;
const MAX_TIME: Duration = Duration::from_secs(15);

/// Most faults show on some board this small, which is quicker to hit on than to shrink to.
const FRESH_SIZES: Range<usize> = EXHAUSTED_SIDE as usize + 1..6;
const FRESH_BOARDS: u64 = 40;

pub fn shrink(
    failing: Failing,
    test: impl Fn(Board) -> Result<Option<Failing>>,
) -> Result<Failing> {
    let mut search = Search { best: failing, test, runs: 0, started: Instant::now() };
    search.try_fresh_boards()?;
    search.bisect_each_shape()?;
    search.remove_rooks()?;
    let mut in_order = search.best.board.rooks().to_vec();
    in_order.sort_unstable();
    if in_order != search.best.board.rooks() {
        search.accepts(Board::new(in_order).ok())?;
    }
    Ok(search.best)
}

struct Search<T> {
    best: Failing,
    test: T,
    runs: u32,
    started: Instant,
}

impl<T: Fn(Board) -> Result<Option<Failing>>> Search<T> {
    fn rooks(&self) -> usize {
        self.best.board.rooks().len()
    }

    /// Whether there is effort left, and a smaller board that has not passed already.
    fn goes_on(&self) -> bool {
        self.runs < MAX_RUNS
            && self.started.elapsed() < MAX_TIME
            && self.rooks() > FRESH_SIZES.start
    }

    /// Keeps `board` if it fails as the best one does.
    fn accepts(&mut self, board: Option<Board>) -> Result<bool> {
        self.runs += 1;
        let failing = board.map(&self.test).transpose()?.flatten();
        let alike = failing.filter(|failing| failing.fault.kind == self.best.fault.kind);
        Ok(alike.map(|failing| self.best = failing).is_some())
    }

    fn try_fresh_boards(&mut self) -> Result<()> {
        for rooks in FRESH_SIZES {
            for seed in 0..FRESH_BOARDS {
                if self.goes_on() && rooks < self.rooks() {
                    self.accepts(Board::generate(rooks, nrooks::Shape::Uniform, seed).ok())?;
                }
            }
        }
        Ok(())
    }

    /// Finds the size at which a fault such as an overflow sets in.
    fn bisect_each_shape(&mut self) -> Result<()> {
        for shape in SHAPES {
            let mut passes = FRESH_SIZES.start - 1;
            let mut rooks = self.rooks() - 1;
            while self.goes_on() && passes < rooks {
                if !self.accepts(Board::generate(rooks, shape, 0).ok())? {
                    passes = rooks;
                }
                rooks = passes.midpoint(self.rooks());
            }
        }
        Ok(())
    }

    /// Takes out halves, then quarters, and so on down to single rooks.
    fn remove_rooks(&mut self) -> Result<()> {
        let mut chunk = self.rooks() / 2;
        while chunk > 0 && self.goes_on() {
            let (before, mut start) = (self.rooks(), 0);
            while start + chunk <= self.rooks() && chunk < self.rooks() && self.goes_on() {
                let removed = start..start + chunk;
                let [low, high] = [false, true]
                    .map(|from_start| without(self.best.board.rooks(), &removed, from_start));
                if !(self.accepts(low)? || self.accepts(high)?) {
                    start += chunk;
                }
            }
            if self.rooks() == before {
                chunk /= 2;
            }
        }
        Ok(())
    }
}

/// The board less some rooks and as many empty lines, which go from its start or from its end.
fn without(rooks: &[Cell], removed: &Range<usize>, from_start: bool) -> Option<Board> {
    let kept = [&rooks[..removed.start], &rooks[removed.end..]].concat();
    let renumber = |line_of: fn(&Cell) -> u32| -> Vec<u32> {
        let mut stays = vec![false; rooks.len()];
        for cell in &kept {
            stays[line_of(cell) as usize] = true;
        }
        let mut empty: Vec<&mut bool> = stays.iter_mut().filter(|stays| !**stays).collect();
        if !from_start {
            empty.reverse();
        }
        empty.into_iter().skip(removed.len()).for_each(|stays| *stays = true);
        let number = |next: &mut u32, stays| Some(mem::replace(next, *next + u32::from(stays)));
        stays.into_iter().scan(0, number).collect()
    };
    let (rows, cols) = (renumber(|cell| cell.row), renumber(|cell| cell.col));
    Board::new(kept.iter().map(|cell| Cell::new(rows[cell.row as usize], cols[cell.col as usize])))
        .ok()
}
