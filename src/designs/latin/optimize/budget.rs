//! How much a search does, and how that is shared out.
//!
//! A *pass* offers each new value one swap. A *sweep* takes the new runs in blocks that fit the
//! cache, and makes some passes within each. A *chain* is one annealing, of many sweeps.
//! Work is counted in terms, of which a core does about two billion in a second.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::points::Points;
use crate::designs::latin::sampler::{Criterion, Watcher};

/// The work at effort 1, for 100 runs of 10 factors and for the largest designs.
const USUAL_WORK: f64 = 4e9;
const MOST_WORK: f64 = 2e10;

/// What a swap costs besides its terms.
const OVERHEAD: f64 = 100.0;

/// The passes, for each new run, of a chain that would gain little from more.
const CHAIN_PASSES: f64 = 100.0;

/// The most passes of all chains, for each pair of new runs. It keeps small designs quick.
const MOST_PASSES: f64 = 1500.0;

/// The passes after which estimates gain nothing more, and the most work for a large design.
const ESTIMATING_PASSES: f64 = 250.0;
const ESTIMATING_WORK: f64 = 2e9;

/// The passes that bring correlations to their targets. More would undo the spread.
const MENDING_PASSES: f64 = 100.0;

/// The most chains, and the most values that more than two of them hold together.
const MOST_CHAINS: usize = 1024;
const MOST_VALUES: usize = 1 << 24;

/// Below this much work, one long chain is better than two at once.
const SHARED_WORK: f64 = 1e8;

/// The most terms that a block holds.
const BLOCK_TERMS: usize = 1 << 20;

/// How freely a chain moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heat {
    /// It forgets its start.
    Hot,
    /// It only mends a start that is already good.
    Cold,
}

impl Heat {
    /// The base 2 logarithm of the share of bad swaps that is kept, at the start and at the end.
    pub(super) fn kept(self) -> [f32; 2] {
        match self {
            Self::Hot => [-2.5, -8.0],
            Self::Cold => [-8.0, -12.0],
        }
    }

    /// How many ranks apart two swapped values may be. Only a poor design gains from far swaps.
    pub(super) fn reach(self, pass: usize, runs: usize, factors: usize) -> usize {
        let near = ((runs * factors) as f32).sqrt() * [0.1, 0.4][pass % 2];
        let far = if self == Self::Hot { runs / (2 + 3 * pass) } else { 0 };
        1 + near as usize + far
    }
}

/// The plan of one chain.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    pub sweeps: usize,
    pub blocks: usize,
    /// Within each block of each sweep.
    pub passes: usize,
    /// The work of one block.
    work: u64,
}

pub(super) struct Budget {
    pub work: f64,
    /// None, if the work does not pay for a pass of each.
    pub chains: usize,
    pub schedule: Schedule,
}

impl Budget {
    /// For a criterion in which a swap costs a term for each run.
    pub(super) fn of_pairs(points: &Points, criterion: Criterion, effort: f64) -> Self {
        let size = (points.new.len() * points.axes.len()) as f64 * points.runs() as f64;
        let work = (USUAL_WORK * (size / 1e5).sqrt().max(1.0)).min(MOST_WORK);
        let share = match criterion {
            Criterion::None => 0.0,
            Criterion::Wraparound => return Self::of_estimates(points, work, effort),
            // There the spread is only a start.
            Criterion::Correlation => 0.25,
            _ => 1.0,
        };
        Self::new(points, points.axes.len(), points.runs(), work, share * effort)
    }

    /// For the default, whose estimates stop gaining long before its measure does.
    fn of_estimates(points: &Points, work: f64, effort: f64) -> Self {
        let factors = points.axes.len();
        let terms = points.runs() + correlation_terms(points, factors);
        let enough = ESTIMATING_PASSES * pass_work(points, factors, terms);
        let work = (work / 4.0).min(enough).min(ESTIMATING_WORK);
        Self::new(points, factors, terms, work, effort)
    }

    /// For the correlations among so many factors, in which a swap costs a few terms for each.
    pub(super) fn of_correlations(
        points: &Points,
        factors: usize,
        criterion: Criterion,
        effort: f64,
    ) -> Self {
        let terms = correlation_terms(points, factors);
        let pass = pass_work(points, factors, terms);
        // A large design needs two passes however costly they are, and no effort may deny them.
        let work = match criterion {
            _ if factors < 2 => 0.0,
            Criterion::Correlation => (effort * USUAL_WORK / 4.0).max(2.0 * pass),
            _ => (MENDING_PASSES * pass).min(USUAL_WORK / 4.0).max(2.0 * pass),
        };
        Self::new(points, factors.max(1), terms, work.min(MOST_WORK), 1.0)
    }

    fn new(points: &Points, factors: usize, terms: usize, work: f64, effort: f64) -> Self {
        let (new, pass) = (points.new.len(), pass_work(points, factors, terms));
        let work = effort * work.min(MOST_PASSES * (new * new) as f64 * pass);
        let passes = work / pass;

        // More effort goes half to longer chains and half to more. Cores come in pairs.
        let wanted = passes / (CHAIN_PASSES * new as f64 * effort.max(1.0).sqrt());
        let most = MOST_CHAINS.min(MOST_VALUES / (points.runs() * factors));
        let chains = match (wanted as usize).min(most) {
            0 if work < SHARED_WORK => usize::from(passes >= 1.0),
            0 if passes < 2.0 => 0,
            chains => chains.next_multiple_of(2).max(2),
        };
        let each = (passes / chains.max(1) as f64) as usize;

        // A kept swap costs a term for each run of its block, and a short chain keeps many.
        let block = each.saturating_mul(16).clamp(32, 256).min(BLOCK_TERMS / terms).max(4);
        let (blocks, passes) = (new.div_ceil(block), (each / 50).clamp(2, 32).min(each).max(1));
        let block_work = (pass * passes as f64 / blocks as f64) as u64;
        let schedule = Schedule { sweeps: each / passes, blocks, passes, work: block_work };
        Self { work, chains, schedule }
    }
}

fn correlation_terms(points: &Points, factors: usize) -> usize {
    4 * factors.max(1) * points.sizes.len()
}

fn pass_work(points: &Points, factors: usize, terms: usize) -> f64 {
    (points.new.len() * factors) as f64 * (terms as f64 + OVERHEAD)
}

/// Tells the caller how far the search is.
pub(super) struct Meter<'a> {
    watcher: Option<&'a Watcher>,
    done: AtomicU64,
    total: f64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(watcher: Option<&'a Watcher>, total: f64) -> Self {
        Self { watcher, done: AtomicU64::new(0), total }
    }

    /// Counts one block.
    pub(super) fn advance(&self, schedule: Schedule) -> ControlFlow<()> {
        self.add(schedule.work)
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.add(0).is_break()
    }

    fn add(&self, work: u64) -> ControlFlow<()> {
        self.watcher.map_or(ControlFlow::Continue(()), |watcher| {
            let done = self.done.fetch_add(work, Ordering::Relaxed) + work;
            watcher((done as f64 / self.total).min(1.0))
        })
    }
}
