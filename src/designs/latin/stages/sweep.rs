//! Finds every way to make one factor Latin at several sizes (numbers of runs), by a dynamic
//! program that sweeps the factor's range from 0 to 1.
//!
//! The borders of the strata of all the sizes cut the range into intervals called *cells*. A cell
//! takes either nothing or one new run of some stage. That run fills the current stratum at its
//! stage's size and at every later size. A stratum must be filled by the time the sweep reaches its
//! end. So the sweep need remember little about the cells that it has passed: which current strata
//! are filled, and which existing runs have not been given a stratum yet.

use std::cmp::Ordering;

use crate::common::random::Random;
use crate::designs::latin::seating::Span;
use crate::designs::latin::space::room::Room;

/// The least width, as a fraction of a factor's range, of an interval that may freely be given a
/// new run. A narrower interval between strata borders gets a run only if there is no alternative,
/// because floating point may have no value inside it.
pub(super) const NARROW: f64 = 1e-9;

/// How many waiting runs the search may copy for the cost of one step of its budget. A *waiting*
/// run is an existing run that has no stratum yet. A transition between search states normally
/// costs one step, but costs more if it copies a long list of waiting runs.
const WAITING_PER_STEP: usize = 4;

/// Why the search for a design that is Latin at several sizes found none.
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
    /// One bit for each stage of the design's growth. As the search scans the factor's range, it is
    /// always inside one stratum of each stage. A stage's bit is set if a new run fills that
    /// stratum.
    filled: u64,
    /// The existing runs that the scan of a factor's range has reached, but has not yet given a
    /// stratum. A run needs a stratum at every stage that it counts in, so it may have several
    /// entries. Each entry is (stage, last stratum that the run may take), and they are sorted.
    waiting: Vec<(u8, u32)>,
}

impl State {
    /// Updates the search state when the scan of a factor's range reaches the end of a stratum of
    /// one stage.
    ///
    /// The existing runs in `arriving`, for which this is the first possible stratum, join the runs
    /// that wait for a stratum. If no new run fills this stratum, it goes to the waiting run whose
    /// last possible stratum is the lowest. Returns `None` if the stratum stays empty, or if an
    /// existing run can no longer get a stratum.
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

/// One transition of the dynamic program that makes a factor Latin at several sizes: it puts one
/// new run, or none, in a cell (an interval between neighbouring strata borders). `from` and `to`
/// are indices into the sorted lists of the states before and after the cell.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: u32,
    pub to: u32,
    /// The stage of the new run that this transition puts in its interval of the factor's range, or
    /// `None` if the interval stays empty.
    pub stage: Option<u8>,
    /// The probability of choosing this transition, among all that lead to state `to`, when a
    /// random design is traced backwards through the search's states.
    pub odds: f32,
}

pub(super) struct Sweep {
    pub sizes: Vec<usize>,
    /// For each interval between neighbouring strata borders, where it starts in the factor's
    /// range, and the index in `steps` of its first transition.
    pub cells: Vec<(Cut, u32)>,
    /// All the transitions of the dynamic program, grouped by the interval of the factor's range
    /// that they cross. Those of one interval are sorted by the state that they lead to.
    pub steps: Vec<Step>,
}

impl Sweep {
    /// Finds every way to make one factor Latin at each of at most 64 `sizes`, by a dynamic program
    /// over its range. For each size, `old` lists the strata that each existing run may take. The
    /// work done, in steps, is subtracted from `budget`.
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

    /// Advances the dynamic program over one cell (an interval between neighbouring strata
    /// borders). Returns the states after it, each with the total weight of the partial designs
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

    /// Draws a random layout of one factor that is Latin at every size, by walking back through the
    /// dynamic program and choosing each transition by its probability. Returns the stage of each
    /// new run, and the interval in which its value may lie.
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

    /// The interval in which a new run of `stage` may lie, if it was put just above the strata
    /// border `start`. It is the overlap of the run's strata at that stage's size and at all later
    /// sizes.
    fn room(&self, start: Cut, stage: usize) -> Room {
        let border = |offset: u32| {
            self.sizes[stage..]
                .iter()
                .map(move |&size| f64::from(start.stratum(size) + offset) / size as f64)
        };
        Room::between(border(0).fold(0.0, f64::max), border(1).fold(1.0, f64::min))
    }
}
