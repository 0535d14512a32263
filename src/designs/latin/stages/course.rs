//! Plans a *course* for each factor, which is a way to make it Latin at every stage, and deals the
//! factor's new values from that plan.

use std::collections::HashMap;
use std::rc::Rc;

use super::refill;
use super::sizes::{Stages, Track};
use super::sweep::{Stuck, Sweep};
use crate::common::random::Random;
use crate::designs::latin::balance::Counts;
use crate::designs::latin::seating::{Seating, Span};
use crate::designs::latin::space::levels::{Levels, Weights};
use crate::designs::latin::space::room::Room;
use crate::designs::latin::space::scale::Scale;
use crate::designs::latin::whole::gcd;
use crate::designs::latin::{Error, MAX_STAGES};

/// The most steps that one sweep or refill may take. A sweep stores up to 16 bytes for each step.
const MAX_STEPS: usize = 20_000_000;

/// If a factor has more than this many levels for each run, two runs seldom get the same level.
const MANY_LEVELS: u64 = 16;

/// How far a new share is kept from the ends of its interval before it is turned into a level. This
/// is far more than the floating-point error of that conversion.
const LEVEL_NOISE: f64 = 1e-13;

/// The plan for one factor. The first new runs get their values from a sweep or from [`refill`]. In
/// a discrete factor, any further runs take the rarest levels.
#[derive(Default)]
pub(super) struct Course {
    sweep: Option<Rc<Sweep>>,
    /// The range is cut into this many equal parts, and the same sweep serves each part.
    parts: usize,
    refills: Vec<u64>,
}

pub(super) struct Planner {
    /// The number of steps that are left for all further sweeps and refills together.
    pub budget: usize,
    /// The largest bias that fitting has left in any sweep with no old runs. It is `None` if no
    /// values are to be drawn, and the sweeps are then not fitted.
    pub bias: Option<f64>,
    /// The sweeps made so far with no old runs, by their list of sizes. One such sweep serves every
    /// factor.
    shared: HashMap<Vec<usize>, Result<Rc<Sweep>, Stuck>>,
}

impl Planner {
    /// A planner that only finds out whether a course exists, and does not fit the weights for
    /// drawing values.
    pub(super) fn new(budget: usize) -> Self {
        Self { budget, bias: None, shared: HashMap::new() }
    }

    pub(super) fn for_drawing() -> Self {
        Self { bias: Some(0.0), ..Self::new(usize::MAX) }
    }

    pub(super) fn course(&mut self, track: &Track) -> Result<Course, Stuck> {
        let Track { old, stages, factor } = track;
        let Some(last) = stages.sizes.len().checked_sub(1) else { return Ok(Course::default()) };
        let Some(levels) = old.scale(*factor).levels() else {
            // First try to keep each old run in the stratum that `check` seats it in. If that is
            // impossible, let it take any stratum that it may count for.
            return self.swept(track, stages, settled).or_else(|stuck| match stuck {
                Stuck::Impossible => self.swept(track, stages, |spans, _| spans),
                Stuck::OutOfSteps => Err(stuck),
            });
        };
        let top = stages.last_with_old_runs();
        if top == 0 && old.can_balance(*factor, stages.sizes[0]) {
            return Ok(Course::default());
        }
        let has_few = levels.labels().is_some() || levels.count() <= stages.last() as u64;
        let may_count = has_few && old.runs() > 0 && (top > 0 || levels.weights != Weights::Even);
        let refill = |budget: &mut usize| refill::levels(track, levels, top.min(last), budget);
        if may_count && let Some(refills) = self.spend(refill) {
            return Ok(Course { refills, ..Course::default() });
        }
        let distinct = (top <= last).then(|| until_all_are_used(levels, stages, top)).flatten();
        let course = distinct.and_then(|stages| self.swept(track, &stages, |spans, _| spans).ok());
        course.map_or_else(|| self.swept(track, stages, |spans, _| spans), Ok)
    }

    /// Plans a course by a sweep. At each size, `seats` narrows the strata that the old runs may
    /// count for to the strata that the sweep may give them.
    fn swept(
        &mut self,
        Track { old, factor, .. }: &Track,
        stages: &Stages,
        seats: impl Fn(Vec<Span>, usize) -> Vec<Span>,
    ) -> Result<Course, Stuck> {
        let course = |sweep, parts| Course { sweep: Some(sweep), parts, refills: Vec::new() };
        if old.runs() > 0 {
            let of_size = |(stage, &size): (usize, &usize)| {
                let spans = old.spans(*factor, size);
                seats(stages.old_runs(stage).map(|run| spans[run]).collect(), size)
            };
            let old = stages.sizes.iter().enumerate().map(of_size).collect();
            self.budget = self.budget.saturating_sub(stages.sizes.iter().sum());
            return Ok(course(Rc::new(self.sweep(&stages.sizes, old)?), 1));
        }
        // The borders that all the sizes share cut the range into identical, independent problems,
        // so one sweep of the reduced sizes solves them all.
        let parts = stages.sizes.iter().copied().fold(0, gcd);
        let sizes: Vec<usize> = stages.sizes.iter().map(|size| size / parts).collect();
        if !self.shared.contains_key(&sizes) {
            let mut sweep = self.sweep(&sizes, vec![Vec::new(); sizes.len()]);
            if let (Ok(sweep), Some(bias)) = (&mut sweep, &mut self.bias) {
                *bias = bias.max(sweep.even_out() / parts as f64);
            }
            self.shared.insert(sizes.clone(), sweep.map(Rc::new));
        }
        Ok(course(self.shared[&sizes].clone()?, parts))
    }

    fn sweep(&mut self, sizes: &[usize], old: Vec<Vec<Span>>) -> Result<Sweep, Stuck> {
        self.spend(|budget| Sweep::new(sizes, old, budget))
    }

    /// Runs one search with at most `MAX_STEPS` of the budget, and subtracts the steps that it
    /// used.
    fn spend<T>(&mut self, search: impl FnOnce(&mut usize) -> T) -> T {
        let granted = self.budget.min(MAX_STEPS);
        let mut left = granted;
        let found = search(&mut left);
        self.budget -= granted - left;
        found
    }
}

/// Narrows the spans to the single strata in which the runs are seated. If the runs clash, the
/// spans are returned unchanged.
fn settled(spans: Vec<Span>, strata: usize) -> Vec<Span> {
    let seating = Seating::new(&spans, strata);
    if !seating.unseated.is_empty() {
        return spans;
    }
    let empty = seating.empty();
    let taken = (0..strata as u32).filter(|stratum| empty.binary_search(stratum).is_err());
    taken.map(|seat| Span { first: seat, floor: seat, last: seat }).collect()
}

/// Builds stages on which no level is used twice before every level has been used: the sizes below
/// the number of levels, and then one size with a run for each level. Returns `None` if the levels
/// are not equally likely, are too few or too many for this to help, or the list would be too long.
fn until_all_are_used(levels: &Levels, stages: &Stages, top: usize) -> Option<Stages> {
    let worthwhile = stages.sizes[top] as u64 + 1..=MANY_LEVELS * stages.last() as u64;
    let is_worthwhile = levels.weights == Weights::Even && worthwhile.contains(&levels.count());
    let count = is_worthwhile.then_some(levels.count() as usize)?;
    let fewer = stages.sizes.iter().copied().filter(|&size| size < count);
    let sizes: Vec<usize> = fewer.chain([count]).collect();
    (sizes.len() <= MAX_STAGES).then(|| Stages { sizes, ..stages.clone() })
}

impl Course {
    /// The factor's new values, stage after stage, and in random order within each.
    pub(super) fn deal(
        &self,
        &Track { ref old, ref stages, factor }: &Track,
        centered: bool,
        random: &mut Random,
    ) -> Result<Vec<f64>, Error> {
        let strata = stages.last();
        let needed = stages.last() - old.runs();
        let rooms = self.rooms(random).into_iter().take(needed);
        let spots: Vec<(Room, f64)> =
            rooms.map(|room| (room, if centered { 0.5 } else { random.share() })).collect();
        let values = match old.scale(factor) {
            Scale::Line(line) => spots
                .iter()
                .map(|&(room, depth)| room.outlasts(line.noise).then(|| line.place(room, depth)))
                .collect(),
            Scale::Curve(curve) => {
                curve.place(|at| spots[at].0, spots.iter().map(|&(_, depth)| depth).collect())
            }
            Scale::Levels(levels) => {
                let level =
                    |&(room, depth): &(Room, _)| levels.level_at(room.share(depth, LEVEL_NOISE));
                let mut dealt: Vec<u64> = spots.iter().map(level).collect();
                dealt.extend(&self.refills);
                if let Some(Counts(mut counts)) = old.counts(factor, strata) {
                    for &level in &dealt {
                        counts[level as usize] += 1;
                    }
                    dealt.extend(Counts(counts).rarest_first(needed - dealt.len(), random));
                }
                Some(dealt.into_iter().map(|level| levels.value(level)).collect())
            }
        };
        let mut values: Vec<f64> = values.ok_or(Error::TooNarrow { factor, strata })?;
        stages.batches().into_iter().for_each(|batch| random.shuffle(&mut values[batch]));
        Ok(values)
    }

    /// Draws from the sweep the interval in which each new value may lie. The intervals are listed
    /// stage after stage, and in random order within a stage.
    fn rooms(&self, random: &mut Random) -> Vec<Room> {
        let Some(sweep) = &self.sweep else { return Vec::new() };
        let mut runs = Vec::new();
        for part in 0..self.parts {
            let drawn = sweep.draw(random).into_iter();
            runs.extend(drawn.map(|(stage, room)| (stage, room.within(part, self.parts))));
        }
        random.shuffle(&mut runs);
        runs.sort_by_key(|&(stage, _)| stage);
        runs.into_iter().map(|(_, room)| room).collect()
    }
}
