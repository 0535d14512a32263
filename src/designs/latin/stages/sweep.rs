//! Finds every way to make one factor Latin at several sizes, by a sweep from 0 to 1.
//!
//! The borders of the strata of all the sizes cut the range into *cells*. A cell takes either
//! nothing or one new run of some stage. That run fills the current stratum at its stage's size and
//! at every later size. A stratum must be filled by the time the sweep reaches its end. So the
//! sweep need remember little about the cells that it has passed: which current strata are filled,
//! and which old runs still wait for a seat.

use std::cmp::Ordering;

use crate::common::random::Random;
use crate::designs::latin::seating::Span;
use crate::designs::latin::space::room::Room;

/// A cell narrower than this gets a run only if there is no other way, because floating point may
/// have no value inside the cell.
pub(super) const NARROW: f64 = 1e-9;

/// Each way through a cell costs one step of the budget. If it copies a long list of old runs that
/// wait for a seat, it costs one step for every this many of them.
const WAITING_PER_STEP: usize = 4;

/// Why a sweep found no way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stuck {
    Impossible,
    OutOfSteps,
}

/// A border between strata, as the exact fraction `index / strata`.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    index: u32,
    strata: u32,
}

impl Cut {
    fn compare(self, other: Self) -> Ordering {
        let cross = |a: Self, b: Self| u64::from(a.index) * u64::from(b.strata);
        cross(self, other).cmp(&cross(other, self))
    }

    pub(super) fn share(self) -> f64 {
        f64::from(self.index) / f64::from(self.strata)
    }

    /// The index of the stratum, out of `strata`, that contains this cut or starts at it.
    fn stratum(self, strata: usize) -> u32 {
        (u64::from(self.index) * strata as u64 / u64::from(self.strata)) as u32
    }
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    /// One bit for each size, which is set if the current stratum of that size has a new run.
    filled: u64,
    /// The old runs whose spans the sweep has reached but that have no seat yet, sorted. Each entry
    /// holds the stage at whose size the run lacks a seat, and the last stratum that the run may
    /// take.
    waiting: Vec<(u8, u32)>,
}

impl State {
    /// Ends a stratum of one stage's size. If no new run fills the stratum, it goes to the waiting
    /// old run whose span ends first. `arriving` holds the old runs whose spans start in this
    /// stratum. Returns `None` if the stratum stays empty, or if an old run has missed its last
    /// chance of a seat.
    fn close(mut self, stage: u8, stratum: u32, arriving: &[Span]) -> Option<Self> {
        self.waiting.reserve_exact(arriving.len());
        self.waiting.extend(arriving.iter().map(|span| (stage, span.last)));
        self.waiting.sort_unstable();
        if self.filled >> stage & 1 == 0 {
            self.waiting.remove(self.waiting.iter().position(|&(waits_in, _)| waits_in == stage)?);
        }
        self.filled &= !(1 << stage);
        (!self.waiting.contains(&(stage, stratum))).then_some(self)
    }
}

/// One way through a cell. `from` and `to` are indices into the sorted lists of the states before
/// and after the cell.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: u32,
    pub to: u32,
    /// The stage of the run that this step puts in the cell, or `None` if the cell stays empty.
    pub stage: Option<u8>,
    /// This step's share of the total weight of the ways that lead to state `to`.
    pub odds: f32,
}

pub(super) struct Sweep {
    pub sizes: Vec<usize>,
    /// Where each cell starts, and the index of its first step.
    pub cells: Vec<(Cut, u32)>,
    /// The steps of all the cells, cell after cell. The steps of one cell are sorted by `to`.
    pub steps: Vec<Step>,
}

impl Sweep {
    /// Sweeps the range for at most 64 `sizes`. For each size, `old` lists the strata that each old
    /// run may take. The steps that the sweep takes are subtracted from `budget`.
    pub(super) fn new(
        sizes: &[usize],
        mut old: Vec<Vec<Span>>,
        budget: &mut usize,
    ) -> Result<Self, Stuck> {
        for spans in &mut old {
            spans.sort_unstable_by_key(|span| span.first);
        }
        let mut ahead: Vec<&[Span]> = old.iter().map(Vec::as_slice).collect();
        let mut ends: Vec<Cut> =
            sizes.iter().map(|&size| Cut { index: 1, strata: size as u32 }).collect();
        let mut sweep = Self { sizes: sizes.to_vec(), cells: Vec::new(), steps: Vec::new() };
        let mut start = Cut { index: 0, strata: 1 };
        let mut states = vec![(State::default(), 1.0)];
        while start.index < start.strata {
            let end = ends.iter().copied().min_by(|a, b| a.compare(*b)).unwrap_or(start);
            let mut closing = Vec::new();
            for ((stage, border), ahead) in (0..).zip(&mut ends).zip(&mut ahead) {
                if border.compare(end).is_eq() {
                    let count = ahead.iter().take_while(|span| span.first < border.index).count();
                    closing.push((stage, border.index - 1, &ahead[..count]));
                    border.index += 1;
                    *ahead = &ahead[count..];
                }
            }
            sweep.cells.push((start, sweep.steps.len() as u32));
            states = sweep.cross(&states, end.share() - start.share(), &closing, budget)?;
            start = end;
        }
        Ok(sweep)
    }

    /// Crosses one cell, and returns the states after it, each with the total weight of the ways
    /// that lead to it. Placing a run has a weight proportional to the cell's width, so that the
    /// designs keep the relative probabilities that they have under independent uniform values.
    fn cross(
        &mut self,
        states: &[(State, f64)],
        width: f64,
        closing: &[(u8, u32, &[Span])],
        budget: &mut usize,
    ) -> Result<Vec<(State, f64)>, Stuck> {
        let count = self.sizes.len() as u8;
        let finest = self.sizes[self.sizes.len() - 1];
        let of_run = if width < NARROW { NARROW * NARROW } else { width * finest as f64 };
        let arriving: usize = closing.iter().map(|(.., old)| old.len()).sum();
        let mut ways = Vec::new();
        for ((state, weight), from) in states.iter().zip(0..) {
            let first_open = (u64::BITS - state.filled.leading_zeros()) as u8;
            for stage in (first_open..count).map(Some).chain([None]) {
                let fills = stage.map_or(0, |stage| u64::MAX >> (64 - count) >> stage << stage);
                let placed = State { filled: state.filled | fills, waiting: state.waiting.clone() };
                let close = |state: State, &(size, stratum, old)| state.close(size, stratum, old);
                let weight = weight * stage.map_or(1.0, |_| of_run);
                let next = closing.iter().try_fold(placed, close);
                let copying = (state.waiting.len() + arriving) / WAITING_PER_STEP;
                *budget = budget.saturating_sub(copying.max(next.is_some().into()));
                if *budget == 0 {
                    return Err(Stuck::OutOfSteps);
                }
                ways.extend(next.map(|next| (next, weight.max(1e-200), from, stage)));
            }
        }
        ways.sort_by(|a, b| a.0.cmp(&b.0));

        let mut next = Vec::new();
        let all = ways.iter().map(|way| way.1).sum::<f64>();
        for (same, to) in ways.chunk_by(|a, b| a.0 == b.0).zip(0..) {
            let sum: f64 = same.iter().map(|way| way.1).sum();
            let step = |&(_, weight, from, stage): &(_, f64, _, _)| Step {
                from,
                to,
                stage,
                odds: (weight / sum) as f32,
            };
            self.steps.extend(same.iter().map(step));
            next.push((same[0].0.clone(), sum / all));
        }
        if next.is_empty() { Err(Stuck::Impossible) } else { Ok(next) }
    }

    /// Draws one design, by walking back from 1 to 0 and choosing each step at random by its odds.
    /// Returns the stage of each new run, and the interval in which its value may lie.
    pub(super) fn draw(&self, random: &mut Random) -> Vec<(usize, Room)> {
        // At 1 every stratum has ended, which leaves one state.
        let mut state = 0;
        let mut rest = &self.steps[..];
        let mut runs = Vec::new();
        for &(start, first) in self.cells.iter().rev() {
            let steps;
            (rest, steps) = rest.split_at(first as usize);
            let [low, high] = [state, state + 1].map(|to| steps.partition_point(|way| way.to < to));
            let mut chance = random.share() as f32;
            let is_drawn = |step: &&Step| {
                chance -= step.odds;
                chance < 0.0
            };
            let step = steps[low..high].iter().find(is_drawn).unwrap_or(&steps[high - 1]);
            runs.extend(step.stage.map(|stage| (stage.into(), self.room(start, stage.into()))));
            state = step.from;
        }
        runs
    }

    /// The interval in which a run of `stage` may lie, if the run was put in the cell that begins
    /// at `start`. It is the overlap of the run's strata at all the sizes that the run counts in.
    fn room(&self, start: Cut, stage: usize) -> Room {
        let border = |offset: u32| {
            self.sizes[stage..]
                .iter()
                .map(move |&size| f64::from(start.stratum(size) + offset) / size as f64)
        };
        Room::between(border(0).fold(0.0, f64::max), border(1).fold(1.0, f64::min))
    }
}
