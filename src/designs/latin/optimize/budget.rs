//! How much work the optimisation of a design may do, and how the work is divided among chains,
//! sweeps and passes.
//!
//! A *pass* proposes one swap for each new value. A *sweep* splits the new runs into blocks that
//! fit the cache, and makes some passes within each block. A *chain* is one annealing from hot to
//! cold, and has many sweeps.
//!
//! The cost of a design is a sum of many *terms*, such as one for each pair of runs. Work is
//! counted as the number of terms that are computed. A core computes about two billion terms in a
//! second.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};

use super::points::Points;
use crate::designs::latin::sampler::{Criterion, Watcher};

/// How much work optimising a design gets at effort 1. A design of up to 100 runs of 10 factors
/// gets `USUAL_WORK`. A larger design gets more, up to `MOST_WORK`. One unit of work is computing
/// what one pair of runs adds to the design's cost.
const USUAL_WORK: f64 = 4e9;
const MOST_WORK: f64 = 2e10;

/// The fixed work of trying one swap of two values, on top of recomputing the design's cost. One
/// unit of work is computing what one pair of runs adds to that cost.
const OVERHEAD: f64 = 100.0;

/// The useful length of one annealing chain, in passes for each new run. A pass proposes one swap
/// for each new value. For example, with 20 new runs a chain gains little after 2,000 passes.
const CHAIN_PASSES: f64 = 100.0;

/// Keeps the optimisation of small designs quick. With *n* new runs and effort 1, all annealing
/// chains together make at most `MOST_PASSES` · *n*² passes. A pass proposes one swap for each new
/// value.
const MOST_PASSES: f64 = 1500.0;

/// Two limits on optimising a design by the default criterion, at effort 1. `ESTIMATING_PASSES`
/// limits the passes, each of which proposes one swap for each new value. More passes would not
/// improve the statistics that are estimated from the study's results. `ESTIMATING_WORK` limits the
/// work for a large design.
const ESTIMATING_PASSES: f64 = 250.0;
const ESTIMATING_WORK: f64 = 2e9;

/// The same limit on passes within a region, where the runs start from a good design.
const LIKENESS_PASSES: f64 = 80.0;

/// The work of choosing the steps of a lattice at effort 1, and the most effort that counts. More
/// work than that finds no better lattices.
const LATTICE_WORK: f64 = 1e9;
const MAX_LATTICE_EFFORT: f64 = 10.0;

/// How many passes of swaps over the new values are spent on bringing the factors' correlations to
/// their targets. More passes would undo the even spread of the runs.
const MENDING_PASSES: f64 = 100.0;

/// Two limits on the number of independent annealing chains in one search. There are at most
/// `MOST_CHAINS`. Each chain has its own copy of the design, and the copies together hold at most
/// `MOST_VALUES` values. Two chains are allowed even if their copies hold more.
const MOST_CHAINS: usize = 1024;
const MOST_VALUES: usize = 1 << 24;

/// The least work that is worth splitting between two parallel annealing chains. Below it, one long
/// chain does better. One unit of work is computing what one pair of runs adds to the design's
/// cost.
const SHARED_WORK: f64 = 1e8;

/// Limits the cache for one block, the subset of runs that the annealing works on at a time. The
/// cache holds about this many numbers at most, one for each pairing of a run in the block with a
/// run of the design.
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
    /// The share of worsening swaps that the annealing accepts at its start and at its end, as base
    /// 2 logarithms. For example, −8 means one swap in 256.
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
    /// The work of annealing one block of runs once, in the same unit as `Budget::work`. It is used
    /// to report progress.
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
    /// Plans the work of spreading a design's runs evenly. Evaluating a swap takes one unit of work
    /// for each run of the design, since the swapped runs are compared with every other run.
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

    /// Plans the work of making the runs like a model of their region, which has `model` points. A
    /// swap compares its runs with those points too.
    pub(super) fn of_likeness(points: &Points, model: usize, effort: f64) -> Self {
        let factors = points.axes.len();
        let terms = points.runs() + model;
        let enough = LIKENESS_PASSES * pass_work(points, factors, terms);
        Self::new(points, factors, terms, enough.min(ESTIMATING_WORK), effort)
    }

    /// Plans the work of adjusting the correlations among `factors` factors. Evaluating a swap
    /// takes a few units of work for each factor, since it changes one factor's correlation with
    /// every other.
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

pub(super) fn lattice_work(effort: f64) -> f64 {
    effort.min(MAX_LATTICE_EFFORT) * LATTICE_WORK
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
