//! The squared errors of the rank correlations as an energy, in which a swap costs O(*d*).

use super::Targets;
use crate::latin::cube::{dot, unit_ranks};
use crate::latin::optimize::anneal::{Energy, Swap};
use crate::latin::optimize::points::{Axis, Points};

/// How near to their targets the correlations are brought, as a root mean square.
const TOLERANCE: f64 = 2e-4;

/// The errors of every stage.
pub(in super::super) struct Correlations(Vec<Stage>);

/// The runs up to one size.
struct Stage {
    /// The factor of each axis, in order.
    factors: Vec<usize>,
    /// The unit rank of each run in each of those, run after run. A run of a later stage has 0.
    ranks: Vec<f64>,
    /// For each two axes, the correlation less its target, and 1 if that counts or else 0.
    errors: Vec<f64>,
    weights: Vec<f64>,
    /// The sum of the squared errors, and a sum below which more swaps would only undo the spread.
    sum: f64,
    enough: f64,
}

impl Correlations {
    /// With `counts_all`, the pairs that were not asked for count too.
    pub(in super::super) fn new(points: &Points, targets: &Targets, counts_all: bool) -> Self {
        let stages = 0..points.sizes.len();
        Self(stages.map(|stage| Stage::new(points, stage, targets, counts_all)).collect())
    }
}

impl Stage {
    fn new(points: &Points, stage: usize, targets: &Targets, counts_all: bool) -> Self {
        let factors: Vec<usize> = points.axes.iter().map(|axis| axis.factor).collect();
        let counted = || (0..points.runs()).filter(|&run| usize::from(points.stages[run]) <= stage);
        let column = |axis: &Axis| {
            let ranks = unit_ranks(counted().map(|run| f64::from(axis.places[run])));
            let mut column = vec![0.0; points.runs()];
            counted().zip(ranks).for_each(|(run, rank)| column[run] = rank);
            column
        };
        let columns: Vec<_> = points.axes.iter().map(column).collect();
        let pairs = (0..factors.len()).flat_map(|a| (0..factors.len()).map(move |b| [a, b]));
        let error = |[a, b]: [usize; 2]| {
            let (target, is_asked) = targets.of([factors[a], factors[b]]);
            (dot(&columns[a], &columns[b]) - target, f64::from(a != b && (is_asked || counts_all)))
        };
        let (errors, weights): (Vec<f64>, Vec<f64>) = pairs.map(error).unzip();
        let of_run = |run| columns.iter().map(move |column: &Vec<f64>| column[run]);
        let ranks = (0..points.runs()).flat_map(of_run).collect();
        // Among few runs, a correlation moves in steps of 12 / n³.
        let tolerance = TOLERANCE.max(6.1 / (points.sizes[stage] as u128).pow(3) as f64);
        let enough = tolerance * tolerance * weights.iter().sum::<f64>() / 2.0;
        let mut stage = Self { factors, ranks, errors, weights, sum: 0.0, enough };
        stage.sum = stage.score();
        stage
    }

    fn score(&self) -> f64 {
        let squares = self.errors.iter().zip(&self.weights);
        squares.map(|(error, weight)| weight * error * error).sum::<f64>() / 2.0
    }

    fn axis(&self, swap: Swap) -> usize {
        self.factors.partition_point(|&factor| factor < swap.axis.factor)
    }

    #[inline]
    fn exact_change(&self, swap: Swap) -> f64 {
        let (axis, width) = (self.axis(swap), self.factors.len());
        let row = self.errors[axis * width..].iter().zip(&self.weights[axis * width..]);
        let steps = Self::steps(&self.ranks, width, axis, swap.runs).zip(row);
        steps.map(|(step, (error, weight))| weight * step * (step + 2.0 * error)).sum()
    }

    /// What the swap adds to the correlation of its axis with each axis.
    #[inline]
    fn steps(
        ranks: &[f64],
        width: usize,
        axis: usize,
        runs: [usize; 2],
    ) -> impl Iterator<Item = f64> {
        let [a, b] = runs.map(|run| &ranks[run * width..][..width]);
        a.iter().zip(b).map(move |(of_a, of_b)| (b[axis] - a[axis]) * (of_a - of_b))
    }

    #[inline]
    fn accept(&mut self, swap: Swap) {
        self.sum += self.exact_change(swap);
        let (axis, width) = (self.axis(swap), self.factors.len());
        for (other, step) in Self::steps(&self.ranks, width, axis, swap.runs).enumerate() {
            self.errors[axis * width + other] += step;
            self.errors[other * width + axis] += step;
        }
        let [a, b] = swap.runs.map(|run| run * width + axis);
        self.ranks.swap(a, b);
    }
}

impl Energy for Correlations {
    fn load(&mut self, _: &Points, _: &[usize], _: f32) {}

    #[inline]
    fn change(&mut self, swap: Swap) -> f32 {
        self.0.iter().map(|stage| stage.exact_change(swap)).sum::<f64>() as f32
    }

    #[inline]
    fn accept(&mut self, swap: Swap) {
        self.0.iter_mut().for_each(|stage| stage.accept(swap));
    }

    fn score(&mut self, _: &Points) -> f64 {
        self.0.iter().map(Stage::score).sum()
    }

    #[inline]
    fn is_settled(&self) -> bool {
        self.0.iter().all(|stage| stage.sum <= stage.enough)
    }
}
