//! The functions of single factors whose products make a model.
//!
//! Each *part* is a polynomial with a mean of 0 and a variance of 1 under its factor's
//! distribution. Those of one *family* are orthogonal, and are found by the procedure of Stieltjes,
//! as Gautschi (1982), "On generating orthogonal polynomials", describes it. For a plain range they
//! are Legendre's polynomials.

use crate::designs::latin::Design;
use crate::designs::latin::space::levels::{Levels, Values, Weights};
use crate::designs::latin::space::scale::Scale;

/// The highest degree of a polynomial in a factor's share, and in its value. A power of an
/// unbounded value soon runs wild beyond the runs.
const SHARE_DEGREE: usize = 10;
const VALUE_DEGREE: usize = 2;

/// The most categories of one factor that get a part of their own.
const MAX_CATEGORIES: u64 = 64;

/// Means over a continuous factor are sums over shares whose log odds are `STEP` apart, up to
/// `STEPS` steps from 0. That is exact to many digits for any smooth function, however long the
/// tails are.
const STEP: f64 = 0.1;
const STEPS: i32 = 270;

/// Means over a discrete factor are sums over at most this many groups of neighbouring values.
const MAX_GROUPS: u64 = 4096;

/// What a family's polynomials are polynomials in.
#[derive(Clone, Copy)]
enum Variable {
    Share,
    Value,
    /// It is 1 for the category with this value, and 0 for any other.
    Is(f64),
}

impl Variable {
    fn at(self, value: f64, share: f64) -> f64 {
        match self {
            Self::Share => share,
            Self::Value => value,
            Self::Is(category) => f64::from(value.total_cmp(&category).is_eq()),
        }
    }
}

/// One polynomial of one factor.
pub(super) struct Part {
    pub factor: usize,
    pub degree: usize,
    variable: Variable,
    /// The step of the recurrence: this part is ((x − centre) × the last − the last's norm × the
    /// one before that) / norm. The parts of a family are listed one after another, by rising
    /// degree.
    centre: f64,
    norm: f64,
    /// Its values at its factor's nodes, each times the root of the node's probability.
    at_nodes: Vec<f64>,
}

/// The parts of all the factors of a design.
pub(super) struct Basis<'a> {
    /// A design with the factors as they were given.
    plain: Design<'a>,
    pub parts: Vec<Part>,
}

impl<'a> Basis<'a> {
    pub(super) fn of(design: &Design<'a>) -> Self {
        let plain = design.plain();
        let mut parts = Vec::new();
        for factor in plain.varying() {
            let scale = plain.scale(factor);
            // Within a region a factor may keep to a small part of its range. A follower has no
            // marginal.
            let within = Some(design.scale(factor)).filter(|marginal| !marginal.is_constant());
            let (values, probabilities) = nodes(within.unwrap_or(scale));
            let mut shares = values.clone();
            scale.to_shares(&mut shares);
            for (variable, degree) in families(scale) {
                let points: Vec<f64> = values
                    .iter()
                    .zip(&shares)
                    .map(|(&value, &share)| variable.at(value, share))
                    .collect();
                parts.extend(orthonormal(factor, variable, &points, &probabilities).take(degree));
            }
        }
        Self { plain, parts }
    }

    /// The number of factors.
    pub(super) fn width(&self) -> usize {
        self.plain.factors.len()
    }

    /// The value of every part in each of the runs that have these `values`, as a column for each
    /// part.
    pub(super) fn columns(&self, values: &[f64]) -> Vec<Vec<f64>> {
        let runs = self.plain.with_values(values);
        let ones = vec![1.0; runs.runs()];
        let mut columns: Vec<Vec<f64>> = Vec::new();
        for parts in self.parts.chunk_by(|a, b| a.factor == b.factor) {
            let shares = runs.shares(parts[0].factor);
            for family in parts.chunk_by(|_, later| later.degree > 1) {
                let values = runs.column(family[0].factor).zip(&shares);
                let points: Vec<f64> =
                    values.map(|(value, &share)| family[0].variable.at(value, share)).collect();
                let mut last_norm = 0.0;
                for part in family {
                    let lower = |down: usize| {
                        if part.degree > down { &columns[columns.len() - down] } else { &ones }
                    };
                    let step = |((point, last), before_last): ((&f64, &f64), &f64)| {
                        ((point - part.centre) * last - last_norm * before_last) / part.norm
                    };
                    let column = points.iter().zip(lower(1)).zip(lower(2)).map(step).collect();
                    columns.push(column);
                    last_norm = part.norm;
                }
            }
        }
        columns
    }

    /// The mean of the product of two parts of one factor.
    pub(super) fn covariance(&self, a: usize, b: usize) -> f64 {
        self.parts[a].at_nodes.iter().zip(&self.parts[b].at_nodes).map(|(a, b)| a * b).sum()
    }
}

/// The variable and the highest degree of each family of a factor. A result is often simple in a
/// factor's value and not in its share, or the other way round, so a model may choose from both.
fn families(scale: Scale) -> Vec<(Variable, usize)> {
    let by_share = (Variable::Share, SHARE_DEGREE);
    match scale {
        Scale::Levels(levels) if levels.labels().is_some() => {
            (0..levels.count().min(MAX_CATEGORIES))
                .map(|level| (Variable::Is(level as f64), 1))
                .collect()
        }
        Scale::Levels(Levels { values: Values::Steps { .. }, weights: Weights::Even, .. }) => {
            vec![by_share]
        }
        Scale::Line(line) if !line.is_log => vec![by_share],
        _ => vec![(Variable::Value, VALUE_DEGREE), by_share],
    }
}

/// Values of a factor and their probabilities, such that a sum over them is a mean over the factor.
fn nodes(scale: Scale) -> (Vec<f64>, Vec<f64>) {
    let Some(levels) = scale.levels() else {
        let share = |step: i32| 1.0 / (1.0 + (-STEP * f64::from(step)).exp());
        let mut values: Vec<f64> = (-STEPS..=STEPS).map(share).collect();
        let probabilities = values.iter().map(|share| STEP * share * (1.0 - share)).collect();
        scale.to_values(&mut values);
        return (values, probabilities);
    };
    let mut starts: Vec<u64> = if levels.count() <= MAX_GROUPS {
        (0..levels.count()).collect()
    } else {
        (0..MAX_GROUPS).map(|group| levels.level_at(group as f64 / MAX_GROUPS as f64)).collect()
    };
    starts.push(levels.count());
    starts.dedup();
    let node = |group: &[u64]| {
        let middle = levels.value(group[0]).midpoint(levels.value(group[1] - 1));
        (middle, levels.cut(group[1]) - levels.cut(group[0]))
    };
    starts.windows(2).map(node).unzip()
}

/// The orthonormal polynomials of degree 1 and up, for a variable that has `points` with these
/// `probabilities`. They end when the points can tell no more apart.
fn orthonormal(
    factor: usize,
    variable: Variable,
    points: &[f64],
    probabilities: &[f64],
) -> impl Iterator<Item = Part> {
    let mut before_last = vec![0.0; points.len()];
    let mut last: Vec<f64> = probabilities.iter().map(|probability| probability.sqrt()).collect();
    let mut last_norm = 0.0;
    (1..).map_while(move |degree| {
        let centre: f64 = points.iter().zip(&last).map(|(point, last)| point * last * last).sum();
        let next =
            |node: usize| (points[node] - centre) * last[node] - last_norm * before_last[node];
        let norm = (0..points.len()).map(|node| next(node).powi(2)).sum::<f64>().sqrt();
        if !norm.is_normal() || norm < 1e-7 * last_norm || norm < 1e-13 * centre.abs() {
            return None;
        }
        let at_nodes: Vec<f64> = (0..points.len()).map(|node| next(node) / norm).collect();
        before_last = std::mem::replace(&mut last, at_nodes.clone());
        last_norm = norm;
        Some(Part { factor, degree, variable, centre, norm, at_nodes })
    })
}
