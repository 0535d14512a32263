//! Pairs the factors' values as a rank-1 lattice, which is the default design from sixty runs on.
//!
//! Each factor has a circle of evenly spaced points, which [fold](crate::designs::latin::fold) to
//! its values, and a *step*. From one run to the next, each factor goes round its circle by its
//! step. Each circle has a random shift of its own, so every run is as likely anywhere in the
//! space, and the mean of the results is unbiased. That is the argument of Cranley and Patterson
//! (1976), "Randomization of number theoretic methods for multiple integration".
//!
//! A lattice only decides the order of each factor's values among the runs. So it also serves
//! discrete factors, and any other values that did not come from a fold.

mod old_runs;
mod steps;
mod stripes;
mod variance;

use std::ops::Range;

use super::budget::Meter;
use super::points::{Axis, Points};
use crate::common::parallel;
use crate::common::random::Random;
use crate::designs::latin::fold::{Fold, FoldedFactor, Folds, Nest};
use crate::designs::latin::whole::times;
use old_runs::Progression;
use steps::{Step, StepSearch};

/// The fewest runs that are made as a lattice. With fewer, there are so few steps to choose from
/// that annealing gives better estimates.
const MIN_RUNS: usize = 60;

/// Whether a factor's circle is folded onto its range, or only cut open.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    /// This is best for estimates.
    Folded,
    /// This keeps the runs farther apart.
    Unfolded,
}

/// Arranges the new runs of a design as lattices. A lattice has room for only so many factors
/// before some pair would be unevenly covered, and a small one has less room than a large one.
///
/// Each method returns, for each axis, the number of its *loose* stages. Those are the first stages,
/// in which the axis did not become part of a lattice.
#[derive(Clone, Copy)]
pub(super) struct Lattices<'a> {
    pub shape: Shape,
    /// The work that may be spent on choosing the steps.
    pub work: f64,
    pub meter: &'a Meter<'a>,
}

impl Lattices<'_> {
    /// Arranges the runs as one lattice, which holds the old runs and a smaller lattice for each
    /// stage. Returns `None` if the design is too small, or if the old runs are no lattice.
    pub(super) fn nested(
        self,
        points: &mut Points,
        folds: &Folds,
        random: &mut Random,
    ) -> Option<Vec<usize>> {
        let nest = &folds.nest;
        let smallest = if nest.old > 0 { nest.old } else { nest.sizes[0] };
        if smallest < MIN_RUNS {
            return None;
        }
        let folded = |axis: &Axis| folds.factors[axis.factor].as_ref();
        let first = points.axes.iter().find_map(folded);
        let circle = |axis: &Axis| match (folded(axis), first) {
            (Some(own), Some(first)) if nest.old > 0 => Circle::continuing(own, first, nest),
            (Some(own), _) => Circle { fold: own.fold, old_step: None },
            (None, _) => Circle::random(nest.points(), random),
        };
        let circles: Vec<Circle> = points.axes.iter().map(circle).collect();
        // The first factor always follows its own order, so it takes two to show a lattice.
        let continuing = circles.iter().filter(|each| each.old_step.is_some());
        if nest.old > 0 && continuing.count() < 2 {
            return None;
        }
        let new = points.new.clone();
        Some(self.arrange(points, new, nest, &circles, random))
    }

    /// Arranges the new runs of each stage as a lattice of their own, with no regard to the others.
    pub(super) fn one_for_each_stage(self, points: &mut Points, random: &mut Random) -> Vec<usize> {
        let mut loose_stages = vec![0; points.axes.len()];
        for runs in points.batches().into_iter().filter(|runs| runs.len() > 1) {
            let circle = |_| Circle::random(runs.len(), random);
            let circles: Vec<Circle> = points.axes.iter().map(circle).collect();
            let work = self.work * runs.len() as f64 / points.new.len() as f64;
            let nest = Nest::single(runs.len());
            let stage = usize::from(points.stages[runs.start]);
            let in_this_stage =
                Self { work, ..self }.arrange(points, runs, &nest, &circles, random);
            for (of_axis, loose_here) in loose_stages.iter_mut().zip(in_this_stage) {
                if loose_here > 0 {
                    *of_axis = stage + 1;
                }
            }
        }
        loose_stages
    }

    /// Makes `runs` the new points of a lattice with the sizes of `nest`.
    fn arrange(
        self,
        points: &mut Points,
        runs: Range<usize>,
        nest: &Nest,
        circles: &[Circle],
        random: &mut Random,
    ) -> Vec<usize> {
        let Self { shape, work, meter } = self;
        let old_steps: Vec<_> = circles.iter().map(|circle| circle.old_step).collect();
        let steps = StepSearch { nest, old_steps: &old_steps, work, meter }.run(random);
        let size = nest.points();
        let mut start = runs.start;
        for (stage, mut indices) in nest.batches().enumerate() {
            // Users make the runs in the order of their rows, and may stop early. So that order
            // must not follow any factor.
            random.shuffle(&mut indices);
            let batch = start..start + indices.len();
            start = batch.end;
            let axes = points.axes.iter_mut().zip(circles).zip(&steps);
            parallel::each(axes, 16 * indices.len(), |((axis, circle), step)| {
                let Some(step) = step.filter(|step| step.loose_stages <= stage) else { return };
                // Categories have no order, so folding would only cut each of them in two.
                let is_folded = shape == Shape::Folded && axis.kind.is_ordered();
                let stratum = |&index: &usize| match times(index, step.length, size) {
                    point if is_folded => circle.fold.landing(point).stratum,
                    point => circle.fold.unfolded_stratum(point),
                };
                axis.arrange_by_strata(batch.clone(), indices.iter().map(stratum), size);
            });
        }
        let loose_stages =
            |step: Option<Step>| step.map_or(nest.sizes.len(), |step| step.loose_stages);
        steps.into_iter().map(loose_stages).collect()
    }
}

/// One factor of a lattice, before its step is chosen.
struct Circle {
    fold: Fold,
    /// The step of the old runs. The values of a discrete factor do not tell it.
    old_step: Option<usize>,
}

impl Circle {
    fn random(points: usize, random: &mut Random) -> Self {
        Self { fold: Fold::random(points, random), old_step: None }
    }

    /// The circle that continues a factor's old runs. They are numbered by their points in the
    /// `first` factor.
    fn continuing(own: &FoldedFactor, first: &FoldedFactor, nest: &Nest) -> Self {
        let Some(Progression { start, step }) =
            Progression::find(&first.old_points, &own.old_points)
        else {
            return Self { fold: own.fold, old_step: None };
        };
        let fold = own.fold.starting_at(start * (nest.points() / nest.old));
        Self { fold, old_step: Some(step) }
    }
}
