//! The `Constraint` type: one rule that every run of a design must obey.

use std::fmt;
use std::sync::Arc;

/// How far a sum may miss its total through floating-point error, as a fraction of its terms' size.
pub(crate) const SUM_NOISE: f64 = 1e-14;

/// A rule that every run must obey. [`Space::within`](crate::latin::Space::within) has an example.
///
/// A constraint names the factors that it reads by their indices, and its closure gets their values
/// in that order. A category's value is its index among its factor's labels.
#[derive(Clone)]
pub struct Constraint {
    pub(crate) factors: Vec<usize>,
    pub(super) rule: Rule,
}

/// A function of a whole run. It is at most 0 if the run obeys a rule, and otherwise it is the
/// larger the farther the run is from obeying.
type Excess = dyn Fn(&[f64]) -> f64 + Send + Sync;

#[derive(Clone)]
pub(super) enum Rule {
    Excess(Arc<Excess>),
    Sum(Sum),
}

/// The linear equality Σ weight × value = `total`.
#[derive(Clone, Debug)]
pub(super) struct Sum {
    /// The index of each factor in the sum, and its weight.
    pub terms: Vec<(usize, f64)>,
    pub total: f64,
}

impl Constraint {
    /// Requires `holds` to be true.
    ///
    /// A yes or a no cannot lead a search to a region that is under about a millionth of the space.
    /// Use [`Constraint::at_most_zero`] for such a region.
    pub fn new<const N: usize>(
        factors: [usize; N],
        holds: impl Fn([f64; N]) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::at_most_zero(factors, move |values| f64::from(!holds(values)))
    }

    /// Requires `excess` to be at most 0. For example, *a* + *b* ≤ 1 has the excess *a* + *b* − 1.
    ///
    /// The search follows a falling excess, so it finds even a tiny region. An excess that is NaN
    /// breaks the constraint.
    pub fn at_most_zero<const N: usize>(
        factors: [usize; N],
        excess: impl Fn([f64; N]) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self::on_whole_run(factors.into(), move |run| excess(factors.map(|factor| run[factor])))
    }

    /// Requires a weighted sum of factors to equal `total`, as the shares of a mixture do. Each of
    /// `terms` is a factor's index and its weight.
    ///
    /// One factor of the sum then [follows from the others](crate::latin::Space::follows).
    pub fn sum(terms: impl IntoIterator<Item = (usize, f64)>, total: f64) -> Self {
        let terms: Vec<_> = terms.into_iter().collect();
        let factors = terms.iter().map(|&(factor, _)| factor).collect();
        Self { factors, rule: Rule::Sum(Sum { terms, total }) }
    }

    /// As [`Constraint::at_most_zero`], but `excess` gets all of a run's values. It may read only
    /// those of `factors`.
    pub(crate) fn on_whole_run(
        factors: Vec<usize>,
        excess: impl Fn(&[f64]) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self { factors, rule: Rule::Excess(Arc::new(excess)) }
    }

    /// How far `run` is from obeying. It is 0 if the run obeys, and infinite if the rule has no
    /// value there.
    #[inline]
    pub(crate) fn excess(&self, run: &[f64]) -> f64 {
        let excess = match &self.rule {
            Rule::Excess(excess) => excess(run),
            Rule::Sum(sum) => sum.miss(run, |_| 0.0),
        };
        if excess.is_nan() { f64::INFINITY } else { excess.max(0.0) }
    }
}

impl Sum {
    /// By how much the sum misses its total, if the value of each factor may be off by its
    /// `tolerance`. This is at most 0 if the sum may be right.
    pub(super) fn miss(&self, run: &[f64], tolerance: impl Fn(usize) -> f64) -> f64 {
        let mut sum = 0.0;
        let mut allowed = 0.0;
        for &(factor, weight) in &self.terms {
            sum += weight * run[factor];
            allowed += weight.abs() * (tolerance(factor) + SUM_NOISE * run[factor].abs());
        }
        (sum - self.total).abs() - allowed
    }
}

impl fmt::Debug for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Constraint").field("factors", &self.factors).finish_non_exhaustive()
    }
}
