//! Every way to make one factor Latin at several sizes, by a sweep from 0 to 1.
//!
//! The borders of all the sizes cut the range into *cells*. A cell takes nothing, or one new run of
//! some stage, which fills the current stratum of that size and of every later one. A stratum must
//! be filled when it ends. So all that matters of the cells behind is which current strata are filled.

use std::cmp::Ordering;

use crate::common::random::Random;
use crate::designs::latin::seating::Span;
use crate::designs::latin::space::room::Room;

/// A cell that is narrower is used only if it must be, since floating point may have no value there.
pub(super) const NARROW: f64 = 1e-9;

/// A way is a step, unless it copies so many old runs that wait for a seat that it costs several.
const WAITING_PER_STEP: usize = 4;

/// Why a sweep found no way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stuck {
    Impossible,
    OutOfSteps,
}

/// A border, as an exact fraction.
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

    /// The stratum of so many that starts here or holds this cut.
    fn stratum(self, strata: usize) -> u32 {
        (u64::from(self.index) * strata as u64 / u64::from(self.strata)) as u32
    }
}

#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    /// A bit for each size, whose current stratum has a new run.
    filled: u64,
    /// The old runs that could have had a seat by now and have none, in order: the stage of the
    /// size that they lack it in, and the last stratum that they may take.
    waiting: Vec<(u8, u32)>,
}

impl State {
    /// Ends a stratum. If no new run has it, it goes to the old run that can wait least.
    fn close(mut self, stage: u8, stratum: u32, arriving: &[Span]) -> Option<Self> {
        self.waiting.reserve_exact(arriving.len());
        self.waiting.extend(arriving.iter().map(|span| (stage, span.last)));
        self.waiting.sort_unstable();
        if self.filled >> stage & 1 == 0 {
            self.waiting.remove(self.waiting.iter().position(|&(own, _)| own == stage)?);
        }
        self.filled &= !(1 << stage);
        (!self.waiting.contains(&(stage, stratum))).then_some(self)
    }
}

/// A way through one cell, between states that are known by their order.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: u32,
    pub to: u32,
    /// That of the run that it places.
    pub stage: Option<u8>,
    /// Its share of all the ways to `to`.
    pub odds: f32,
}

pub(super) struct Sweep {
    pub sizes: Vec<usize>,
    /// Where each cell starts, and the index of its first step.
    pub cells: Vec<(Cut, u32)>,
    /// Within a cell they are in the order of `to`.
    pub steps: Vec<Step>,
}

impl Sweep {
    /// `old` has, for each of at most 64 sizes, the strata that each old run may take.
    /// Each step is taken from `budget`.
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
        let (mut start, mut states) = (Cut { index: 0, strata: 1 }, vec![(State::default(), 1.0)]);
        while start.index < start.strata {
            let end = ends.iter().copied().min_by(|a, b| a.compare(*b)).unwrap_or(start);
            let mut closing = Vec::new();
            for ((stage, own), ahead) in (0..).zip(&mut ends).zip(&mut ahead) {
                if own.compare(end).is_eq() {
                    let count = ahead.iter().take_while(|span| span.first < own.index).count();
                    closing.push((stage, own.index - 1, &ahead[..count]));
                    (own.index, *ahead) = (own.index + 1, &ahead[count..]);
                }
            }
            sweep.cells.push((start, sweep.steps.len() as u32));
            states = sweep.cross(&states, end.share() - start.share(), &closing, budget)?;
            start = end;
        }
        Ok(sweep)
    }

    /// The states after a cell, each with the weight of all the ways to it. A run weighs as much
    /// as its cell is wide, so that every design is as likely as under independent random values.
    fn cross(
        &mut self,
        states: &[(State, f64)],
        width: f64,
        closing: &[(u8, u32, &[Span])],
        budget: &mut usize,
    ) -> Result<Vec<(State, f64)>, Stuck> {
        let (count, finest) = (self.sizes.len() as u8, self.sizes[self.sizes.len() - 1]);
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

        let (mut next, all) = (Vec::new(), ways.iter().map(|way| way.1).sum::<f64>());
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

    /// Walks back along one way, at random by weight, and gives the stage and the room of each run.
    pub(super) fn draw(&self, random: &mut Random) -> Vec<(usize, Room)> {
        // At 1 every stratum has ended, which leaves one state.
        let (mut state, mut rest, mut runs) = (0, &self.steps[..], Vec::new());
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

    /// What the strata of a run have in common, if it is in the cell from `start`.
    fn room(&self, start: Cut, stage: usize) -> Room {
        let border = |offset: u32| {
            self.sizes[stage..]
                .iter()
                .map(move |&size| f64::from(start.stratum(size) + offset) / size as f64)
        };
        Room::between(border(0).fold(0.0, f64::max), border(1).fold(1.0, f64::min))
    }
}
