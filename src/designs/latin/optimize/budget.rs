//! How much work the optimisation of a design may do, and how the work is divided among chains,
//! sweeps and passes.
//!
//! A *pass* proposes one swap for each new value. A *sweep* splits the new runs into blocks that
//! fit the cache, and makes some passes within each block. A *chain* is one annealing from hot to
//! cold, and has many sweeps. Work is counted in *terms*, such as the term of one pair of runs. A
//! core computes about two billion terms in a second.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::points::Points;
use crate::designs::latin::sampler::{Criterion, Watcher};

/// The work of optimising a design at effort 1, counted in terms of the cost function: the usual
/// amount, which is for 100 runs of 10 factors, and the most that a larger design gets.
const USUAL_WORK: f64 = 4e9;
const MOST_WORK: f64 = 2e10;

/// The fixed work of trying one swap of two values, on top of recomputing the terms of the cost
/// function that it changes. The unit is the work of one such term.
const OVERHEAD: f64 = 100.0;

/// The useful length of one annealing chain: it gains little from more passes than this times the
/// number of new runs. A pass proposes one swap for each new value.
const CHAIN_PASSES: f64 = 100.0;

/// Keeps the optimisation of small designs quick: all annealing chains together make at most this
/// many passes over the new values, times the square of the number of new runs.
const MOST_PASSES: f64 = 1500.0;

/// Limits on optimising a design by the default criterion: the number of passes over the new values
/// after which statistics estimated from the study's results stop improving, and the most work that
/// a large design gets.
const ESTIMATING_PASSES: f64 = 250.0;
const ESTIMATING_WORK: f64 = 2e9;

/// How many passes of swaps over the new values are spent on bringing the factors' correlations to
/// their targets. More passes would undo the even spread of the runs.
const MENDING_PASSES: f64 = 100.0;

/// The most independent annealing chains in one search, and the most factor values that their
/// copies of the design may hold together. Two chains are allowed however many values they hold.
const MOST_CHAINS: usize = 1024;
const MOST_VALUES: usize = 1 << 24;

/// The least work, in terms of the cost function, that is split between two parallel annealing
/// chains. Below it, one long chain does better.
const SHARED_WORK: f64 = 1e8;

/// The most terms of the cost function that are cached for one block, the subset of runs that the
/// annealing works on at a time.
const BLOCK_TERMS: usize = 1 << 20;

/// How readily an annealing chain accepts swaps that make the design worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Heat {
    /// The annealing accepts so many worsening swaps that it forgets its starting design.
    Hot,
    /// The annealing accepts few worsening swaps, and only refines a starting design that is
    /// already good.
    Cold,
}

impl Heat {
    /// The base 2 logarithm of the share of worsening swaps that the annealing accepts, at its
    /// start and at its end.
    pub(super) fn kept(self) -> [f32; 2] {
        match self {
            Self::Hot => [-2.5, -8.0],
            Self::Cold => [-8.0, -12.0],
        }
    }

    /// How far apart two values of a factor may be, in sorted order, for the annealing to try
    /// swapping them. Only a poor design gains from far swaps.
    pub(super) fn reach(self, pass: usize, runs: usize, factors: usize) -> usize {
        let near = ((runs * factors) as f32).sqrt() * [0.1, 0.4][pass % 2];
        let far = if self == Self::Hot { runs / (2 + 3 * pass) } else { 0 };
        1 + near as usize + far
    }
}

/// The length and layout of one annealing chain. Each of its sweeps splits the new runs into
/// blocks, and makes some passes of swaps within each block.
#[derive(Clone, Copy, Debug)]
pub(super) struct Schedule {
    pub sweeps: usize,
    pub blocks: usize,
    /// How many swaps are proposed for each value in a block of runs, before the annealing moves on
    /// to the next block.
    pub passes: usize,
    /// The work of one visit to one block of runs, in terms of the cost function. It is used to
    /// report progress.
    work: u64,
}

pub(super) struct Budget {
    pub work: f64,
    /// The number of independent annealing chains. It is 0 if the allowed work is too little for
    /// each chain to propose one swap for each new value.
    pub chains: usize,
    pub schedule: Schedule,
}

impl Budget {
    /// Plans the work of spreading a design's runs evenly, where evaluating a swap takes one term
    /// of the cost function for each run.
    pub(super) fn of_pairs(points: &Points, criterion: Criterion, effort: f64) -> Self {
        let size = (points.new.len() * points.axes.len()) as f64 * points.runs() as f64;
        let work = (USUAL_WORK * (size / 1e5).sqrt().max(1.0)).min(MOST_WORK);
        let share = match criterion {
            Criterion::None => 0.0,
            Criterion::Wraparound => return Self::of_estimates(points, work, effort),
            // For this criterion, spreading the runs only gives the real search its start.
            Criterion::Correlation => 0.25,
            _ => 1.0,
        };
        Self::new(points, points.axes.len(), points.runs(), work, share * effort)
    }

    /// Plans the work of optimising by the default criterion, the wrap-around discrepancy. It gets
    /// less than the other criteria, because statistics estimated from the study's results stop
    /// improving long before the discrepancy does.
    fn of_estimates(points: &Points, work: f64, effort: f64) -> Self {
        let factors = points.axes.len();
        let terms = points.runs() + correlation_terms(points, factors);
        let enough = ESTIMATING_PASSES * pass_work(points, factors, terms);
        let work = (work / 4.0).min(enough).min(ESTIMATING_WORK);
        Self::new(points, factors, terms, work, effort)
    }

    /// Plans the work of adjusting the correlations among `factors` factors, where evaluating a
    /// swap takes a few terms of the cost function for each factor.
    pub(super) fn of_correlations(
        points: &Points,
        factors: usize,
        criterion: Criterion,
        effort: f64,
    ) -> Self {
        let terms = correlation_terms(points, factors);
        let pass = pass_work(points, factors, terms);
        // A large design needs two passes however costly they are, even at a low effort.
        let work = match criterion {
            _ if factors < 2 => 0.0,
            Criterion::Correlation => (effort * USUAL_WORK / 4.0).max(2.0 * pass),
            _ => (MENDING_PASSES * pass).min(USUAL_WORK / 4.0).max(2.0 * pass),
        };
        Self::new(points, factors.max(1), terms, work.min(MOST_WORK), 1.0)
    }

    fn new(points: &Points, factors: usize, terms: usize, work: f64, effort: f64) -> Self {
        let new = points.new.len();
        let pass = pass_work(points, factors, terms);
        let work = effort * work.min(MOST_PASSES * (new * new) as f64 * pass);
        let passes = work / pass;

        // Extra effort is split evenly between longer chains and more chains. The number of chains
        // is rounded up to an even number, because cores come in pairs.
        let wanted = passes / (CHAIN_PASSES * new as f64 * effort.max(1.0).sqrt());
        let most = MOST_CHAINS.min(MOST_VALUES / (points.runs() * factors));
        let chains = match (wanted as usize).min(most) {
            0 if work < SHARED_WORK => usize::from(passes >= 1.0),
            0 if passes < 2.0 => 0,
            chains => chains.next_multiple_of(2).max(2),
        };
        let each = (passes / chains.max(1) as f64) as usize;

        // Short chains get small blocks, because a kept swap costs a term for each run of its
        // block, and a short chain keeps many of its swaps.
        let block = each.saturating_mul(16).clamp(32, 256).min(BLOCK_TERMS / terms).max(4);
        let blocks = new.div_ceil(block);
        let passes = (each / 50).clamp(2, 32).min(each).max(1);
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

/// Reports the optimisation's progress to the caller's callback, which may stop the optimisation.
pub(super) struct Meter<'a> {
    watcher: Option<&'a Watcher>,
    done: AtomicU64,
    total: f64,
}

impl<'a> Meter<'a> {
    pub(super) fn new(watcher: Option<&'a Watcher>, total: f64) -> Self {
        Self { watcher, done: AtomicU64::new(0), total }
    }

    /// Adds the work on one block of runs to the reported progress, and says whether the caller
    /// wants the search to go on.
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
