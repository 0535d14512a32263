//! The rank correlations between factors over a subset of the runs, kept up to date as the search
//! swaps values.

use crate::designs::latin::cube::dot;
use crate::designs::latin::optimize::anneal::Swap;
use crate::designs::latin::optimize::points::{Axis, Points};

/// The search counts the factors' correlations as having reached their targets when the root mean
/// square of the differences is this small.
const TOLERANCE: f64 = 2e-4;

/// How much the search's cost weighs the `Shell` penalty, compared with an ordinary correlation of
/// the same size. That penalty stops the search from avoiding runs that are extreme in several
/// factors at once.
const SHELL_WEIGHT: f64 = 3.0;

/// If a correlation among the existing runs is over this many standard deviations from 0, it may be
/// more than chance, and the new runs are not asked to cancel it.
const SUSPECT: f64 = 2.0;

/// A subset of the runs in which correlations are measured. It holds the runs from index `start` on
/// that belong to `stage` or to an earlier stage (batch of runs). `start` is 0, or the run at which
/// a factor was added to the study.
pub(super) struct Rows {
    pub stage: usize,
    pub start: usize,
    pub runs: Vec<usize>,
}

/// Tracks how far the factors' rank correlations are from their targets over one subset of the
/// runs. A pair of factors counts only if the subset starts at the first run that has both factors.
/// For example, if a factor was added at run 10, its pairs with older factors count only in subsets
/// that start at run 10.
pub(super) struct Window {
    /// The factors whose values have an order, by rising index.
    factors: Vec<usize>,
    /// The rank of each run in each of `factors`, run after run. Each factor's ranks are centred
    /// and scaled so that a dot product is a correlation. A run outside the measured subset has 0.
    ranks: Vec<f64>,
    /// Two square matrices with an entry for each pair of factors. `errors` holds the correlation
    /// minus its target, and `weights` holds 1 if the pair counts in the cost and 0 otherwise.
    errors: Vec<f64>,
    weights: Vec<f64>,
    /// `sum` is the sum of the squared differences between the correlations and their targets. The
    /// search can stop once it is down to `enough`, since more swaps would only undo the even
    /// spread of the runs.
    sum: f64,
    enough: f64,
    shell: Option<Shell>,
}

/// A penalty that stops the search from avoiding runs that are extreme in several factors at once.
///
/// Such runs weigh most on the correlations. So a search that lowers the correlations avoids them,
/// and the tails of the distribution look rarer than they are. The bias shows in the covariance of
/// two factors' squared ranks, where ranks are measured from the middle. `sum` adds up that
/// covariance over all pairs of factors, and holding it at 0 removes the bias.
struct Shell {
    sum: f64,
    /// The penalty adds `weight` · `sum`² to the search's cost.
    weight: f64,
}

impl Window {
    /// Measures how far the factors' correlations over the runs in `rows` are from their targets.
    /// `target` gives the wanted correlation of a pair of factors, or `None` to ignore the pair.
    pub(super) fn new(
        points: &Points,
        rows: &Rows,
        target: impl Fn([usize; 2]) -> Option<f64>,
    ) -> Self {
        let axes: Vec<&Axis> = points.axes.iter().filter(|axis| axis.kind.is_ordered()).collect();
        let columns: Vec<_> =
            axes.iter().map(|axis| axis.unit_ranks(&rows.runs, points.runs())).collect();
        let error = |[a, b]: [usize; 2]| {
            let is_judged = a != b && axes[a].before.max(axes[b].before) == rows.start;
            let target = target([axes[a].factor, axes[b].factor]).filter(|_| is_judged);
            target.map_or((0.0, 0.0), |target| (dot(&columns[a], &columns[b]) - target, 1.0))
        };
        let pairs = (0..axes.len()).flat_map(|a| (0..axes.len()).map(move |b| [a, b]));
        let (errors, weights): (Vec<f64>, Vec<f64>) = pairs.map(error).unzip();
        let of_run = |run| columns.iter().map(move |column: &Vec<f64>| column[run]);
        let ranks = (0..points.runs()).flat_map(of_run).collect();
        // A rank correlation moves in steps of about 12 / n³, so with few runs the tolerance widens
        // to just over half a step.
        let tolerance = TOLERANCE.max(6.1 / (rows.runs.len().max(1) as u128).pow(3) as f64);
        let enough = tolerance * tolerance * weights.iter().sum::<f64>() / 2.0;
        let factors = axes.iter().map(|axis| axis.factor).collect();
        let mut window = Self { factors, ranks, errors, weights, sum: 0.0, enough, shell: None };
        window.sum = window.score();
        window
    }

    /// Measures the correlations over the runs in `rows`, with a target of 0 for every pair of
    /// factors. If the old runs have a correlation that may be more than chance, the new runs are
    /// not asked to cancel it.
    pub(super) fn of_independent(points: &Points, rows: &Rows) -> Self {
        let mut window = Self::new(points, rows, |_| Some(0.0));
        let width = window.factors.len();
        let runs = rows.runs.len() as f64;
        let old = rows.runs.partition_point(|&run| run < points.new.start);
        let column = |at| rows.runs.iter().map(|run| window.ranks[run * width + at]).collect();
        let columns: Vec<Vec<f64>> = (0..width).map(column).collect();
        let squares: Vec<Vec<f64>> = columns.iter().map(|ranks| centred_squares(ranks)).collect();
        let mut sum = 0.0;
        let mut pairs = 0.0_f64;
        for at in (0..width * width).filter(|&at| window.weights[at] > 0.0) {
            let [a, b] = [at / width, at % width];
            let of_old = dot(&columns[a][..old], &columns[b][..old]);
            if of_old.abs() * runs > SUSPECT * (old as f64).sqrt() {
                window.errors[at] -= of_old;
            }
            sum += dot(&squares[a], &squares[b]) / 2.0;
            pairs += 0.5;
        }
        window.shell = Some(Shell { sum, weight: SHELL_WEIGHT * runs * runs / pairs.max(1.0) });
        window
    }

    pub(super) fn score(&self) -> f64 {
        let squares = self.errors.iter().zip(&self.weights);
        let shell = self.shell.as_ref().map_or(0.0, |Shell { sum, weight }| weight * sum * sum);
        squares.map(|(error, weight)| weight * error * error).sum::<f64>() / 2.0 + shell
    }

    #[inline]
    pub(super) fn is_settled(&self) -> bool {
        self.sum <= self.enough
    }

    /// How much a swap of two values would add to the cost of the correlations missing their
    /// targets.
    #[inline]
    pub(super) fn change(&self, swap: Swap) -> f64 {
        let Ok(axis) = self.factors.binary_search(&swap.axis.factor) else { return 0.0 };
        let [errors, step] = self.changes(axis, swap.runs);
        let of_shell = |Shell { sum, weight }: &Shell| weight * step * (step + 2.0 * sum);
        errors + self.shell.as_ref().map_or(0.0, of_shell)
    }

    /// How much two sums would rise if the two `runs` swapped their values in one factor. The first
    /// is the sum of the squared differences between the correlations and their targets. The second
    /// is `Shell::sum`.
    #[inline]
    fn changes(&self, axis: usize, runs: [usize; 2]) -> [f64; 2] {
        let width = self.factors.len();
        let [a, b] = runs.map(|run| &self.ranks[run * width..][..width]);
        let row = self.errors[axis * width..].iter().zip(&self.weights[axis * width..]);
        let mut errors = 0.0;
        let mut shell = 0.0;
        for ((of_a, of_b), (error, weight)) in a.iter().zip(b).zip(row) {
            let step = (b[axis] - a[axis]) * (of_a - of_b);
            errors += weight * step * (step + 2.0 * error);
            shell += weight * step * (of_a + of_b);
        }
        [errors, shell * (a[axis] + b[axis])]
    }

    #[inline]
    pub(super) fn accept(&mut self, swap: Swap) {
        let Ok(axis) = self.factors.binary_search(&swap.axis.factor) else { return };
        let [errors, step] = self.changes(axis, swap.runs);
        let width = self.factors.len();
        self.sum += errors;
        if let Some(shell) = &mut self.shell {
            shell.sum += step;
        }
        let [a, b] = swap.runs.map(|run| &self.ranks[run * width..][..width]);
        for other in 0..width {
            let step = (b[axis] - a[axis]) * (a[other] - b[other]);
            self.errors[axis * width + other] += step;
            self.errors[other * width + axis] += step;
        }
        let [a, b] = swap.runs.map(|run| run * width + axis);
        self.ranks.swap(a, b);
    }
}

fn centred_squares(ranks: &[f64]) -> Vec<f64> {
    let mean = dot(ranks, ranks) / ranks.len() as f64;
    ranks.iter().map(|rank| rank * rank - mean).collect()
}
