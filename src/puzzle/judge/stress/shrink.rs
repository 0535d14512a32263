//! Looks for a smaller board that fails in the same way.

use std::mem;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::cases::{SHAPES, every_order, every_set};
use super::fault::Failing;
use crate::common::terminal::report::Result;
use crate::{Board, Cell, Shape};

/// The runs and the time that a part of the search may take.
type Effort = (u32, Duration);

const DESCENT: Effort = (600, Duration::from_secs(12));
const SWEEP: Effort = (3000, Duration::from_secs(3));

/// Boards with fewer rooks are all tried first, in every order.
const FEWEST: usize = 3;

/// Most faults show on a board of the next few sizes, which is quicker to hit on than to shrink to.
const FRESH_SIZES: usize = 3;
const FRESH_BOARDS: u64 = 30;

/// On a larger board, chance is unlikely to beat the descent.
const MAX_SWEPT_ROOKS: usize = 64;
const SWEPT_BOARDS: u64 = 300;

pub fn shrink(
    failing: Failing,
    min_rooks: usize,
    test: impl FnMut(Board) -> Result<Option<Failing>>,
) -> Result<Failing> {
    let mut search =
        Search { best: failing, min_rooks, test, left: DESCENT, since: Instant::now() };
    search.try_each(every_order(1).chain(every_order(2)))?;
    for rooks in (search.fewest()..).take(FRESH_SIZES) {
        search.try_each(uniform(rooks, 0..FRESH_BOARDS))?;
    }
    search.bisect_each_shape()?;
    search.remove_rooks()?;

    (search.left, search.since) = (SWEEP, Instant::now());
    search.sweep()?;
    let mut in_order = search.best.board.rooks().to_vec();
    in_order.sort_unstable();
    if in_order != search.best.board.rooks() {
        search.accepts(Board::new(in_order).ok())?;
    }
    Ok(search.best)
}

fn uniform(rooks: usize, seeds: Range<u64>) -> impl Iterator<Item = Board> {
    seeds.filter_map(move |seed| Board::generate(rooks, Shape::Uniform, seed).ok())
}

struct Search<T> {
    best: Failing,
    min_rooks: usize,
    test: T,
    left: Effort,
    since: Instant,
}

impl<T: FnMut(Board) -> Result<Option<Failing>>> Search<T> {
    fn rooks(&self) -> usize {
        self.best.board.rooks().len()
    }

    fn fewest(&self) -> usize {
        FEWEST.max(self.min_rooks)
    }

    fn has_effort(&self) -> bool {
        let (runs, time) = self.left;
        runs > 0 && self.since.elapsed() < time
    }

    /// Whether there is effort left, and a smaller board that has not passed already.
    fn goes_on(&self) -> bool {
        self.has_effort() && self.rooks() > self.fewest()
    }

    /// Keeps `board` if it fails as the best one does.
    fn accepts(&mut self, board: Option<Board>) -> Result<bool> {
        let Some(board) = board.filter(|own| own.rooks().len() >= self.min_rooks) else {
            return Ok(false);
        };
        self.left.0 = self.left.0.saturating_sub(1);
        let failing = (self.test)(board)?;
        let alike = failing.filter(|failing| failing.fault.kind == self.best.fault.kind);
        Ok(alike.map(|failing| self.best = failing).is_some())
    }

    /// Tries `boards`, which never get smaller, while they would be a gain. Says whether one was.
    fn try_each(&mut self, boards: impl Iterator<Item = Board>) -> Result<bool> {
        let before = self.rooks();
        for board in boards {
            if !self.has_effort() || board.rooks().len() >= self.rooks() {
                break;
            }
            self.accepts(Some(board))?;
        }
        Ok(self.rooks() < before)
    }

    /// Looks for what taking rooks away cannot reach.
    fn sweep(&mut self) -> Result<()> {
        while (FEWEST + 2..=MAX_SWEPT_ROOKS).contains(&self.rooks())
            && self.try_each(uniform(self.rooks() - 1, FRESH_BOARDS..SWEPT_BOARDS))?
        {
            self.remove_rooks()?;
        }
        if self.rooks() <= MAX_SWEPT_ROOKS {
            self.try_each(every_order(3).chain(every_set(4)))?;
        }
        Ok(())
    }

    /// Finds the size at which a fault such as an overflow sets in.
    fn bisect_each_shape(&mut self) -> Result<()> {
        for shape in SHAPES {
            let mut passes = self.fewest() - 1;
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
