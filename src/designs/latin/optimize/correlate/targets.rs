//! The correlations that were asked for, and Iman and Conover's way to come near them: turn ranks
//! into bell-shaped scores, mix those linearly, and deal the values out in the order of the result.

use std::ops::Range;

use super::matrix::{self, Matrix};
use crate::designs::latin::cube::{Kind, dot};
use crate::designs::latin::optimize::points::{Axis, Points};
use crate::designs::latin::space::scale::Scale;
use crate::designs::latin::{Design, Error};

pub(in crate::designs::latin::optimize) struct Targets {
    /// The factors that were named, in order. The matrices have a row for each.
    factors: Vec<usize>,
    asked: Vec<Vec<Option<f64>>>,
    /// With what follows for the other pairs.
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
            let [a, b] = pair.map(|factor| factors.partition_point(|&own| own < factor));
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

    /// Rearranges the old runs as they would be before mixing.
    pub(in crate::designs::latin::optimize) fn unmix_old(&self, points: &mut Points) {
        let old = 0..points.new.start;
        self.rearrange(points, &[old], |scores| matrix::solve(&self.root, scores));
    }

    pub(in crate::designs::latin::optimize) fn mix_new(&self, points: &mut Points) {
        let mix = |scores: &[f64]| self.root.iter().map(|row| dot(row, scores)).collect();
        self.rearrange(points, &points.batches(), mix);
    }

    fn axes<'a>(&self, points: &'a mut Points) -> impl Iterator<Item = &'a mut Axis> {
        points.axes.iter_mut().filter(|axis| self.involves(axis.factor))
    }

    /// Values stay within each of `batches`.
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

/// What the correlation needs and lacks.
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

/// Nearly normal scores. Tukey's lambda of ⅛ needs only square roots, which every machine agrees on.
fn bell(unit_ranks: Vec<f64>) -> Vec<f64> {
    let widest = unit_ranks.iter().fold(f64::MIN_POSITIVE, |most, rank| rank.abs().max(most));
    let scale = (0.5 - 0.5 / unit_ranks.len() as f64) / widest;
    let eighth_root = |share: f64| share.sqrt().sqrt().sqrt();
    let score = |rank: f64| eighth_root(0.5 + rank * scale) - eighth_root(0.5 - rank * scale);
    unit_ranks.into_iter().map(score).collect()
}
