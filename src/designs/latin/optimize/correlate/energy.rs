//! A cost for simulated annealing to lower: the squared differences between the factors' rank
//! correlations and their targets. With *d* factors, evaluating a swap takes O(*d*).

use super::Targets;
use super::window::{Rows, Window};
use crate::designs::latin::optimize::anneal::{Energy, Swap};
use crate::designs::latin::optimize::points::Points;

/// The cost of a design's rank correlations missing their targets. It is a weighted sum over
/// *windows*, the subsets of the runs in which correlations are measured.
pub(in crate::designs::latin::optimize) struct Correlations(Vec<(Window, f64)>);

impl Correlations {
    /// Builds the cost function that pulls the factors' correlations towards `targets`. If
    /// `counts_all` is set, the cost covers every pair of factors. Otherwise it covers only the
    /// pairs for which a correlation was requested.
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

    /// Builds the cost function for factors that should be independent. Correlations are measured
    /// in several subsets of the runs (see `windows`). `weight(stage, runs)` says how much a subset
    /// counts, given its stage and its number of runs.
    pub(in crate::designs::latin::optimize) fn of_independent(
        points: &Points,
        weight: impl Fn(usize, f64) -> f64,
    ) -> Self {
        let ordered = points.axes.iter().filter(|axis| axis.kind.is_ordered()).count();
        let weighed = |rows: Rows| {
            let runs = rows.runs.len() as f64;
            // With few runs for each factor, only a distorted design is uncorrelated. So the weight
            // fades below four runs for each factor, and is 0 at one.
            let room = ((runs / ordered as f64 - 1.0) / 3.0).min(1.0);
            let weight = weight(rows.stage, runs) * room * room;
            (ordered > 1 && room > 0.0).then(|| (Window::of_independent(points, &rows), weight))
        };
        Self(windows(points).filter_map(weighed).collect())
    }
}

/// The subsets of runs in which correlations are measured. A subset ends with a stage (batch of
/// runs). It starts at run 0, or at a later run where a factor was added to the study. There is one
/// subset for each combination of a start and a stage.
///
/// For example, say that the stages end after 20 and 40 runs, and a factor was added at run 10. The
/// subsets are then 0..20, 10..20, 0..40 and 10..40.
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
