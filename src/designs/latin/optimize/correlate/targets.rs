//! The target correlations, and a reordering of the runs that comes near them.
//!
//! The reordering is from Iman and Conover (1982), "A distribution-free approach to inducing rank
//! correlation among input variables". Each factor's ranks become bell-shaped scores. Each run's
//! scores are multiplied by the Cholesky factor of the target matrix, which gives the scores about
//! the target correlations. Each factor's values are then dealt out in the order of its mixed
//! scores. A factor keeps the same values, so the design stays Latin.

use std::ops::Range;

use super::matrix::{self, Matrix};
use crate::designs::latin::cube::{Kind, dot};
use crate::designs::latin::optimize::points::{Axis, Points};
use crate::designs::latin::space::scale::Scale;
use crate::designs::latin::{Design, Error};

pub(in crate::designs::latin::optimize) struct Targets {
    /// The factors that appear in some target correlation, in rising order. This struct's matrices
    /// have a row for each of these factors.
    factors: Vec<usize>,
    asked: Vec<Vec<Option<f64>>>,
    /// The full matrix of target correlations: the requested ones, and those that they imply for
    /// the other pairs of factors.
    whole: Matrix,
    root: Matrix,
}

impl Targets {
    pub(in crate::designs::latin::optimize) fn new(
        design: &Design,
        correlations: &[([usize; 2], f64)],
    ) -> Result<Self, Error> {
        let mut factors: Vec<usize> = correlations.iter().flat_map(|(pair, _)| *pair).collect();
        factors.sort_unstable();
        factors.dedup();
        let mut asked = vec![vec![None; factors.len()]; factors.len()];
        for &(pair, value) in correlations {
            let [a, b] = pair.map(|factor| factors.partition_point(|&listed| listed < factor));
            let is_new = asked[a][b].is_none_or(|before: f64| (before - value).abs() <= 0.0);
            if let Some(need) = unmet(design, pair, value).or((!is_new).then_some("is given twice"))
            {
                return Err(Error::BadCorrelation { factors: pair, need });
            }
            (asked[a][b], asked[b][a]) = (Some(value), Some(value));
        }
        let impossible = |share| Error::ImpossibleCorrelations { share };
        let whole = matrix::complete(&asked).map_err(impossible)?;
        let root = matrix::cholesky(&whole, 0.0).ok_or(impossible(0.99))?;
        Ok(Self { factors, asked, whole, root })
    }

    pub(in crate::designs::latin::optimize) fn is_empty(&self) -> bool {
        self.factors.is_empty()
    }

    pub(in crate::designs::latin::optimize) fn involves(&self, factor: usize) -> bool {
        self.factors.contains(&factor)
    }

    /// The correlation that two factors should have, and whether it was asked for.
    pub(super) fn of(&self, factors: [usize; 2]) -> (f64, bool) {
        match factors.map(|factor| self.factors.binary_search(&factor)) {
            [Ok(a), Ok(b)] => (self.whole[a][b], self.asked[a][b].is_some()),
            _ => (0.0, false),
        }
    }

    /// Removes the target correlations from the existing runs, in the search's copy only. The
    /// search can then spread old and new runs together as if the factors were independent. This is
    /// the inverse of the Iman–Conover reordering, which puts correlations in.
    pub(in crate::designs::latin::optimize) fn unmix_old(&self, points: &mut Points) {
        let old = 0..points.new.start;
        self.rearrange(points, &[old], |scores| matrix::solve(&self.root, scores));
    }

    /// Reorders the new runs' values so that the factors come near their target correlations.
    pub(in crate::designs::latin::optimize) fn mix_new(&self, points: &mut Points) {
        let mix = |scores: &[f64]| self.root.iter().map(|row| dot(row, scores)).collect();
        self.rearrange(points, &points.batches(), mix);
    }

    fn axes<'a>(&self, points: &'a mut Points) -> impl Iterator<Item = &'a mut Axis> {
        points.axes.iter_mut().filter(|axis| self.involves(axis.factor))
    }

    /// Reorders the values of the correlated factors to change their correlations. First, each
    /// run's ranks in those factors become nearly normal scores. Next, `map` turns each run's
    /// scores into new scores. Last, each factor's values are dealt out so that a run with a higher
    /// new score gets a higher value. `batches` lists ranges of runs, and values move only within a
    /// range.
    fn rearrange(
        &self,
        points: &mut Points,
        batches: &[Range<usize>],
        map: impl Fn(&[f64]) -> Vec<f64>,
    ) {
        let width = self.factors.len();
        if width == 0 {
            return;
        }
        let all: Vec<usize> = (0..points.runs()).collect();
        let scores = self.axes(points).map(|axis| bell(axis.unit_ranks(&all, all.len())));
        let scores: Vec<_> = scores.collect();
        let of_run = |run: usize| map(&scores.iter().map(|each| each[run]).collect::<Vec<_>>());
        for runs in batches {
            let keys: Vec<f64> = runs.clone().flat_map(of_run).collect();
            for (index, axis) in self.axes(points).enumerate() {
                axis.arrange(runs.clone(), |run| keys[(run - runs.start) * width + index]);
            }
        }
    }
}

/// Why this correlation cannot be asked for, as the end of an error message, or `None` if it can.
fn unmet(design: &Design, pair: [usize; 2], value: f64) -> Option<&'static str> {
    let scales = || pair.into_iter().map(|factor| design.scale(factor));
    Some(if pair[0] == pair[1] || pair.iter().any(|&factor| factor >= design.factors.len()) {
        "needs two different factors of the design"
    } else if !(-1.0..=1.0).contains(&value) {
        "must be from -1 to 1"
    } else if scales().any(Scale::is_constant) {
        "has no meaning, since a constant does not vary"
    } else if scales().any(|scale| !Kind::of(scale).is_ordered()) {
        "has no meaning, since categories have no order"
    } else {
        return None;
    })
}

/// Turns ranks into scores that are nearly normally distributed.
///
/// The scores are quantiles of Tukey's lambda distribution, from Hastings, Mosteller, Tukey and
/// Winsor (1947), "Low moments for small samples: a comparative study of order statistics". Its
/// quantile at *p* is proportional to *p*^λ − (1 − *p*)^λ. With λ = ⅛ the shape is close to normal
/// and needs only square roots, which are the same on every machine.
fn bell(unit_ranks: Vec<f64>) -> Vec<f64> {
    let widest = unit_ranks.iter().fold(f64::MIN_POSITIVE, |most, rank| rank.abs().max(most));
    let scale = (0.5 - 0.5 / unit_ranks.len() as f64) / widest;
    let eighth_root = |share: f64| share.sqrt().sqrt().sqrt();
    let score = |rank: f64| eighth_root(0.5 + rank * scale) - eighth_root(0.5 - rank * scale);
    unit_ranks.into_iter().map(score).collect()
}
