//! The rank correlations among some of the runs, kept up to date through swaps.

use crate::designs::latin::cube::dot;
use crate::designs::latin::optimize::anneal::Swap;
use crate::designs::latin::optimize::points::{Axis, Points};

/// How near to their targets the correlations are brought, as a root mean square.
const TOLERANCE: f64 = 2e-4;

/// What the shell costs, beside a correlation of the same size.
const SHELL_WEIGHT: f64 = 3.0;

/// The standard deviations past which a correlation of the old runs may be more than chance.
const SUSPECT: f64 = 2.0;

/// The runs that count in one stage, from the one at which some factors were added.
pub(super) struct Rows {
    pub stage: usize,
    pub start: usize,
    pub runs: Vec<usize>,
}

/// Judges the pairs of factors whose later one was added where its rows start.
pub(super) struct Window {
    /// The factors that have an order, rising.
    factors: Vec<usize>,
    /// The unit rank of each run in each of those, run after run. A run that is left out has 0.
    ranks: Vec<f64>,
    /// For each two factors, the correlation less its target, and 1 if that counts or else 0.
    errors: Vec<f64>,
    weights: Vec<f64>,
    /// The sum of the squared errors, and a sum below which more swaps would only undo the spread.
    sum: f64,
    enough: f64,
    shell: Option<Shell>,
}

/// The covariance of two factors' squared ranks, summed over all pairs.
///
/// A run that is extreme in several factors weighs most on the correlations, so a search that lowers
/// them avoids such runs, and tails look rarer than they are. Holding this sum at 0 undoes that.
struct Shell {
    sum: f64,
    /// What its square is multiplied by.
    weight: f64,
}

impl Window {
    /// `target` is `None` for a pair that does not count.
    pub(super) fn new(
        points: &Points,
        rows: &Rows,
        target: impl Fn([usize; 2]) -> Option<f64>,
    ) -> Self {
        let axes: Vec<&Axis> = points.axes.iter().filter(|axis| axis.kind.is_ordered()).collect();
        let columns: Vec<_> =
            axes.iter().map(|axis| axis.unit_ranks(&rows.runs, points.runs())).collect();
        let error = |[a, b]: [usize; 2]| {
            let is_own = a != b && axes[a].before.max(axes[b].before) == rows.start;
            let target = target([axes[a].factor, axes[b].factor]).filter(|_| is_own);
            target.map_or((0.0, 0.0), |target| (dot(&columns[a], &columns[b]) - target, 1.0))
        };
        let pairs = (0..axes.len()).flat_map(|a| (0..axes.len()).map(move |b| [a, b]));
        let (errors, weights): (Vec<f64>, Vec<f64>) = pairs.map(error).unzip();
        let of_run = |run| columns.iter().map(move |column: &Vec<f64>| column[run]);
        let ranks = (0..points.runs()).flat_map(of_run).collect();
        // Among few runs, a correlation moves in steps of 12 / n³.
        let tolerance = TOLERANCE.max(6.1 / (rows.runs.len().max(1) as u128).pow(3) as f64);
        let enough = tolerance * tolerance * weights.iter().sum::<f64>() / 2.0;
        let factors = axes.iter().map(|axis| axis.factor).collect();
        let mut window = Self { factors, ranks, errors, weights, sum: 0.0, enough, shell: None };
        window.sum = window.score();
        window
    }

    /// Every pair should be uncorrelated, but new runs do not make up for a suspect old correlation.
    pub(super) fn of_independent(points: &Points, rows: &Rows) -> Self {
        let mut window = Self::new(points, rows, |_| Some(0.0));
        let (width, runs) = (window.factors.len(), rows.runs.len() as f64);
        let old = rows.runs.partition_point(|&run| run < points.new.start);
        let column = |at| rows.runs.iter().map(|run| window.ranks[run * width + at]).collect();
        let columns: Vec<Vec<f64>> = (0..width).map(column).collect();
        let squares: Vec<Vec<f64>> = columns.iter().map(|ranks| centred_squares(ranks)).collect();
        let (mut sum, mut pairs) = (0.0, 0.0_f64);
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

    /// What the swap would add to the score.
    #[inline]
    pub(super) fn change(&self, swap: Swap) -> f64 {
        let Ok(axis) = self.factors.binary_search(&swap.axis.factor) else { return 0.0 };
        let [errors, step] = self.changes(axis, swap.runs);
        let of_shell = |Shell { sum, weight }: &Shell| weight * step * (step + 2.0 * sum);
        errors + self.shell.as_ref().map_or(0.0, of_shell)
    }

    /// What a swap adds to the sum of the squared errors, and to that of the shell.
    #[inline]
    fn changes(&self, axis: usize, runs: [usize; 2]) -> [f64; 2] {
        let width = self.factors.len();
        let [a, b] = runs.map(|run| &self.ranks[run * width..][..width]);
        let row = self.errors[axis * width..].iter().zip(&self.weights[axis * width..]);
        let (mut errors, mut shell) = (0.0, 0.0);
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
        let ([errors, step], width) = (self.changes(axis, swap.runs), self.factors.len());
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
