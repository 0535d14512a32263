//! The squared errors of the rank correlations as an energy, in which a swap costs O(*d*).

use super::Targets;
use super::window::{Rows, Window};
use crate::designs::latin::optimize::anneal::{Energy, Swap};
use crate::designs::latin::optimize::points::Points;

/// Each window, and what its errors are multiplied by.
pub(in crate::designs::latin::optimize) struct Correlations(Vec<(Window, f64)>);

impl Correlations {
    /// With `counts_all`, the pairs that were not asked for count too.
    pub(in crate::designs::latin::optimize) fn new(
        points: &Points,
        targets: &Targets,
        counts_all: bool,
    ) -> Self {
        let target = |pair| {
            let (target, is_asked) = targets.of(pair);
            (is_asked || counts_all).then_some(target)
        };
        let window = |rows: Rows| (Window::new(points, &rows, target), 1.0);
        Self(windows(points).map(window).collect())
    }

    /// For factors that should be independent. `weight` takes a window's stage and its runs.
    pub(in crate::designs::latin::optimize) fn of_independent(
        points: &Points,
        weight: impl Fn(usize, f64) -> f64,
    ) -> Self {
        let ordered = points.axes.iter().filter(|axis| axis.kind.is_ordered()).count();
        let weighed = |rows: Rows| {
            let runs = rows.runs.len() as f64;
            // With few runs for each factor, only a bent design is uncorrelated.
            let room = ((runs / ordered as f64 - 1.0) / 3.0).min(1.0);
            let weight = weight(rows.stage, runs) * room * room;
            (ordered > 1 && room > 0.0).then(|| (Window::of_independent(points, &rows), weight))
        };
        Self(windows(points).filter_map(weighed).collect())
    }
}

/// Each stage with the runs that count in it, and again from where each factor was added.
fn windows(points: &Points) -> impl Iterator<Item = Rows> {
    let mut starts: Vec<usize> = points.axes.iter().map(|axis| axis.before).collect();
    starts.sort_unstable();
    starts.dedup();
    let stages = 0..points.sizes.len();
    stages.flat_map(move |stage| {
        let counts = move |&run: &usize| usize::from(points.stages[run]) <= stage;
        let runs = move |start| Rows {
            stage,
            start,
            runs: (start..points.runs()).filter(counts).collect(),
        };
        starts.clone().into_iter().map(runs)
    })
}

impl Energy for Correlations {
    fn load(&mut self, _: &Points, _: &[usize], _: f32) {}

    #[inline]
    fn change(&mut self, swap: Swap) -> f32 {
        self.0.iter().map(|(window, weight)| weight * window.change(swap)).sum::<f64>() as f32
    }

    #[inline]
    fn accept(&mut self, swap: Swap) {
        self.0.iter_mut().for_each(|(window, _)| window.accept(swap));
    }

    fn score(&mut self, _: &Points) -> f64 {
        self.0.iter().map(|(window, weight)| weight * window.score()).sum()
    }

    #[inline]
    fn is_settled(&self) -> bool {
        self.0.iter().all(|(window, _)| window.is_settled())
    }
}
