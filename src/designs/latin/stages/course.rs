//! Plans a *course* for each factor, which is a way to make it Latin at every stage of a growing
//! design, and draws the factor's new values from that plan.

use std::collections::HashMap;
use std::rc::Rc;

use super::refill;
use super::sizes::{Stages, Track};
use super::sweep::{Stuck, Sweep};
use crate::common::random::Random;
use crate::designs::latin::seating::{Seating, Span};
use crate::designs::latin::space::levels::{Levels, Weights};
use crate::designs::latin::space::room::Room;
use crate::designs::latin::space::scale::Scale;
use crate::designs::latin::whole::gcd;
use crate::designs::latin::{Error, MAX_STAGES};

/// The most steps that one search may take to make a factor Latin at several sizes. The search in
/// `sweep` stores up to 16 bytes for each step.
const MAX_STEPS: usize = 20_000_000;

/// If a discrete factor has more than this many levels for each run, two runs seldom get the same
/// level, so the planning of stages makes no effort to prevent it.
const MANY_LEVELS: u64 = 16;

/// How far a random position in 0..1 is kept from the borders of its strata before it is turned
/// into a level of a discrete factor. This is far more than the floating-point error of that
/// conversion.
const LEVEL_NOISE: f64 = 1e-13;

/// A plan for making one factor Latin at every stage of a growing design. The first new runs get
/// their values from the dynamic program in `sweep`, or from the greedy choice in [`refill`]. In a
/// discrete factor, any further runs take the levels that have the fewest runs.
#[derive(Default)]
pub(super) struct Course {
    sweep: Option<Rc<Sweep>>,
    /// The number of equal parts that the factor's range is cut into. The parts have the same
    /// pattern of strata, so one plan serves them all. For example, a new design with stages of 20
    /// and 30 runs has 10 parts, each planned for 2 and 3 runs.
    parts: usize,
    refills: Vec<u64>,
}

pub(super) struct Planner {
    /// The number of steps that are left for all further searches that plan a factor's stages.
    pub budget: usize,
    /// The largest sampling bias (see `Extension::stage_bias`) in any factor planned so far with no
    /// existing runs. It is `None` if no values are to be drawn, and no work is then done to lower
    /// the bias.
    pub bias: Option<f64>,
    /// A cache of the searches for a factor that is Latin at several sizes and has no existing
    /// runs, keyed by the sizes divided by their greatest common divisor. One such search serves
    /// every factor.
    shared: HashMap<Vec<usize>, Result<Rc<Sweep>, Stuck>>,
}

impl Planner {
    /// Creates a planner that only finds out whether a factor can be Latin at every stage, and
    /// skips the reweighting that drawing unbiased values needs.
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

    /// Plans how to make one factor Latin at every stage, with the dynamic program in `sweep`.
    ///
    /// `seats` is called for each stage, with the range of strata that each existing run could be
    /// counted in, and the number of strata. It returns the ranges that the plan may use, which may
    /// be narrower.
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

/// Matches the runs to separate strata, and replaces their ranges of possible strata by those
/// single strata, in rising order. If the runs cannot all have separate strata, the ranges are
/// returned unchanged.
fn settled(spans: Vec<Span>, strata: usize) -> Vec<Span> {
    let seating = Seating::new(&spans, strata);
    if !seating.unseated.is_empty() {
        return spans;
    }
    let empty = seating.empty();
    let taken = (0..strata as u32).filter(|stratum| empty.binary_search(stratum).is_err());
    taken.map(|seat| Span { first: seat, floor: seat, last: seat }).collect()
}

/// Builds stages that make a discrete factor use every level once before it uses any twice. Their
/// sizes (numbers of runs) are the requested ones below the number of levels, and then the number
/// of levels itself. For example, with 12 levels the sizes 5, 10, 20 become 5, 10, 12.
///
/// Returns `None` if the levels are not equally likely, if they are too few or too many for this to
/// help, or if there would be too many stages.
fn until_all_are_used(levels: &Levels, stages: &Stages, top: usize) -> Option<Stages> {
    let worthwhile = stages.sizes[top] as u64 + 1..=MANY_LEVELS * stages.last() as u64;
    let is_worthwhile = levels.weights == Weights::Even && worthwhile.contains(&levels.count());
    let count = is_worthwhile.then_some(levels.count() as usize)?;
    let fewer = stages.sizes.iter().copied().filter(|&size| size < count);
    let sizes: Vec<usize> = fewer.chain([count]).collect();
    (sizes.len() <= MAX_STAGES).then(|| Stages { sizes, ..stages.clone() })
}

impl Course {
    /// Draws one factor's values for the new runs of a design that grows in stages. They are listed
    /// stage after stage, and in random order within each.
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
                if let Some(mut counts) = old.counts(factor, strata) {
                    for &level in &dealt {
                        counts.0[level as usize] += 1;
                    }
                    for batch in stages.batches() {
                        let missing = batch.end.saturating_sub(dealt.len());
                        dealt.extend(counts.take_rarest(missing, random));
                    }
                }
                Some(dealt.into_iter().map(|level| levels.value(level)).collect())
            }
        };
        let mut values: Vec<f64> = values.ok_or(Error::TooNarrow { factor, strata })?;
        stages.batches().into_iter().for_each(|batch| random.shuffle(&mut values[batch]));
        Ok(values)
    }

    /// Draws, for each new run, an interval of 0..1 in which its value may lie so that the factor
    /// is Latin at every stage. The intervals are listed stage after stage, and in random order
    /// within a stage.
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
