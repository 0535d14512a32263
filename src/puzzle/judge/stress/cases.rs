//! The boards that a solution is tried on: first a fixed list of small ones, and then random ones
//! that grow. `page/code/cases.js` follows the same rules.

use super::arrangement::{ARRANGEMENTS, SHAPES};
use super::exhaustive::{every_set, every_spread};
use crate::Board;

/// The random boards start at this many rooks.
const FEWEST_SEEDED_ROOKS: u32 = 4;

/// How far the fixed list of small boards goes.
#[derive(Clone, Copy)]
pub struct Reach {
    /// Every board with at most this many rooks is tried.
    pub every_board: u32,
    /// With at most this many rooks, every way to share them among the rows is tried, and every way
    /// to share them among the columns.
    pub every_spread: u32,
}

impl Reach {
    /// One process calls a function on all the boards, so thousands of them take a moment.
    pub const LONG: Self = Self { every_board: 4, every_spread: 7 };
    /// A program starts anew for each board, which takes milliseconds.
    pub const SHORT: Self = Self { every_board: 3, every_spread: 3 };
}

#[derive(Clone, Copy)]
pub struct Cases {
    pub reach: Reach,
    /// How many random boards follow the fixed ones.
    pub seeded: u32,
    pub min_rooks: u32,
    pub max_rooks: u32,
    pub seed: u64,
}

impl Cases {
    pub fn all(self) -> impl Iterator<Item = Board> {
        let seeded = (0..self.seeded).rev().filter_map(move |from_last| self.seeded(from_last));
        self.every_board().chain(self.every_spread()).chain(seeded)
    }

    pub fn total(self) -> usize {
        self.every_board().chain(self.every_spread()).count() + self.seeded as usize
    }

    /// Every board of the smallest sizes. Each set of cells appears once, and the order in which
    /// its rooks are listed changes from one board to the next.
    pub fn every_board(self) -> impl Iterator<Item = Board> {
        (self.min_rooks..=self.max_rooks.min(self.reach.every_board)).flat_map(every_set)
    }

    /// The boards of the next sizes, which have every way to share the rooks among the lines of one
    /// axis.
    pub fn every_spread(self) -> impl Iterator<Item = Board> {
        let fewest = self.min_rooks.max(self.reach.every_board + 1);
        (fewest..=self.max_rooks.min(self.reach.every_spread)).flat_map(every_spread)
    }

    /// The last test board, which is the largest and most crowded. `None` if no random boards were
    /// requested.
    pub fn hardest(&self) -> Option<Board> {
        (self.seeded > 0).then(|| self.seeded(0))?
    }

    /// Boards for diagnosing a wrong solution, smaller boards first. The common mistakes give
    /// different answers on them. Telling some mistakes apart needs row and column numbers past 10.
    pub fn probes(self) -> impl Iterator<Item = Board> {
        let sizes = [6, 23].map(|rooks| rooks.clamp(self.min_rooks, self.max_rooks) as usize);
        let sizes = sizes.into_iter().flat_map(|rooks| SHAPES.map(|shape| (rooks, shape)));
        sizes.zip(0..).filter_map(|((rooks, shape), seed)| Board::generate(rooks, shape, seed).ok())
    }

    /// Builds the random test board that is `from_last` places before the last.
    ///
    /// The last board takes the first arrangement, the board before it the second, and so on. So
    /// even if there is only one random board, it is the most crowded. Each arrangement comes once
    /// at the largest size. Before that, the size grows by a constant factor from board to board,
    /// so that no small size is skipped.
    #[expect(
        clippy::cast_possible_truncation,
        clippy::cast_sign_loss,
        reason = "a size within the range"
    )]
    fn seeded(&self, from_last: u32) -> Option<Board> {
        let arrangements = ARRANGEMENTS.len() as u32;
        let smaller_boards = self.seeded.saturating_sub(arrangements).max(1);
        let smallness =
            f64::from((from_last + 1).saturating_sub(arrangements)) / f64::from(smaller_boards);
        let least = f64::from(FEWEST_SEEDED_ROOKS.clamp(self.min_rooks, self.max_rooks));
        let most = f64::from(self.max_rooks);
        let rooks = (most * (least / most).powf(smallness)).round() as usize;
        let seed = self.seed.rotate_left(32) ^ u64::from(from_last);
        ARRANGEMENTS[(from_last % arrangements) as usize].board(rooks, seed)
    }
}
