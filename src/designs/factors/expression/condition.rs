//! The logic of an expression: whether a run obeys a condition, and if not, how far it is from
//! obeying.

use super::amount::Amount;
use crate::designs::latin::Constraint;

/// A strict comparison whose sides are equal counts as missed by this many times their
/// floating-point error, which is a millionth of their size. A miss of next to nothing would stall
/// a search.
const TIE: f64 = 1e8;

/// A condition with no `not` in it. A negation is pushed down to the comparisons, so a run at which
/// an amount has no value, such as the root of a negative number, fails a comparison and its
/// opposite alike.
#[derive(Clone)]
pub(super) enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Compare(Amount, Sign),
    /// The factor has one of the categories whose flag is set.
    Category {
        factor: usize,
        allowed: Vec<bool>,
    },
}

/// What a comparison asks of the difference between its sides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Negative,
    NotPositive,
    Zero,
    NotZero,
}

impl Condition {
    pub(super) fn into_constraint(self) -> Constraint {
        Constraint::on_whole_run(self.factors(), move |run| self.excess(run))
    }

    /// It is 0 if `run` obeys the condition, and otherwise the larger the farther it is from
    /// obeying.
    fn excess(&self, run: &[f64]) -> f64 {
        match self {
            Self::All(parts) => parts.iter().map(|part| part.excess(run)).sum(),
            Self::Any(parts) => {
                parts.iter().map(|part| part.excess(run)).fold(f64::INFINITY, f64::min)
            }
            Self::Compare(difference, sign) => {
                let (value, noise) = difference.with_noise(run);
                let is_zero = value.abs() <= noise;
                match sign {
                    _ if value.is_nan() => f64::INFINITY,
                    Sign::Negative if is_zero => (TIE * noise).max(1.0 / TIE),
                    Sign::NotPositive | Sign::Zero if is_zero => 0.0,
                    Sign::Negative | Sign::NotPositive => value.max(0.0),
                    Sign::Zero => value.abs(),
                    Sign::NotZero => f64::from(is_zero),
                }
            }
            #[expect(
                clippy::cast_possible_truncation,
                clippy::cast_sign_loss,
                reason = "it is an index"
            )]
            Self::Category { factor, allowed } => {
                f64::from(allowed.get(run[*factor] as usize) != Some(&true))
            }
        }
    }

    /// The factors that the condition reads, perhaps more than once.
    pub(super) fn factors(&self) -> Vec<usize> {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::factors).collect(),
            Self::Compare(difference, _) => {
                let mut factors = Vec::new();
                difference.list_factors(&mut factors);
                factors
            }
            Self::Category { factor, .. } => vec![*factor],
        }
    }
}
