//! Given a board that a solution fails on, looks for a smaller board on which it fails in the same
//! way.

use std::mem;
use std::ops::Range;
use std::time::{Duration, Instant};

use super::arrangement::SHAPES;
use super::exhaustive::{every_order, every_set};
use super::fault::Failing;
use crate::common::terminal::report::Result;
use crate::{Board, Cell, Shape};

/// The budget for one phase of the search for a smaller failing board: a number of runs of the
/// solution, and a time.
type Effort = (u32, Duration);

const DESCENT: Effort = (600, Duration::from_secs(12));
const SWEEP: Effort = (3000, Duration::from_secs(3));

/// The search for a smaller failing board stops shrinking at this many rooks. It has nothing to
/// find below that, because it begins by trying every board with fewer rooks, listed in every
/// order.
const FEWEST: usize = 3;

/// Before it cuts a failing board down, the search tries new random boards of this many small
/// sizes. They have 3, 4 and 5 rooks, unless the smallest allowed board is larger. Most bugs show
/// at these sizes, and finding such a board by chance is quicker than cutting a large one down.
const FRESH_SIZES: usize = 3;
const FRESH_BOARDS: u64 = 30;

/// The search for a smaller failing board ends by trying new boards, unrelated to the smallest
/// failing one so far. It skips that phase if the smallest still has more rooks than this, because
/// a random board is then unlikely to improve on it.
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

    search.left = SWEEP;
    search.since = Instant::now();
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

    /// Whether the search for a smaller failing board should go on: runs and time remain, and the
    /// smallest one so far is not yet as small as a failing board can be.
    fn goes_on(&self) -> bool {
        self.has_effort() && self.rooks() > self.fewest()
    }

    /// Tests the solution on `board`, and keeps it as the search's best failing board if the
    /// solution fails on it in the same way as before. Returns whether the board was kept.
    fn accepts(&mut self, board: Option<Board>) -> Result<bool> {
        let Some(board) = board.filter(|board| board.rooks().len() >= self.min_rooks) else {
            return Ok(false);
        };
        self.left.0 = self.left.0.saturating_sub(1);
        let failing = (self.test)(board)?;
        let alike = failing.filter(|failing| failing.fault.kind == self.best.fault.kind);
        Ok(alike.map(|failing| self.best = failing).is_some())
    }

    /// Tests the solution on `boards` for as long as they have fewer rooks than the smallest
    /// failing board so far. They must come in ascending order of size. Returns whether a smaller
    /// failing board was found.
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

    /// Looks for smaller failing boards that removing rooks cannot reach. It tries random boards
    /// with one rook fewer, and then every board of side 3 or 4.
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

    /// For each layout of generated board, bisects on the number of rooks to find the size at which
    /// a failure such as an overflow begins.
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

    /// Makes the failing board smaller by removing rooks, as long as the solution still fails. It
    /// tries half of the rooks at a time, then a quarter, and so on down to single rooks.
    fn remove_rooks(&mut self) -> Result<()> {
        let mut chunk = self.rooks() / 2;
        while chunk > 0 && self.goes_on() {
            let before = self.rooks();
            let mut start = 0;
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

/// Builds a smaller board by removing the rooks whose indices are in `removed`. For each rook
/// removed, one empty row and one empty column are deleted too, so the side still equals the number
/// of rooks. The first empty ones are deleted if `from_start` is set, and otherwise the last.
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
    let rows = renumber(|cell| cell.row);
    let cols = renumber(|cell| cell.col);
    Board::new(kept.iter().map(|cell| Cell::new(rows[cell.row as usize], cols[cell.col as usize])))
        .ok()
}
