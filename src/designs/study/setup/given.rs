//! What a user says about a study: its factors, and what has happened to it.

use crate::designs::latin::Domain;

/// Which columns are factors.
#[derive(Clone, Debug)]
pub enum Factors {
    /// Those with these headers or, in a file, these numbers from 1.
    Named(Vec<(String, Bounds)>),
    /// Every column of numbers but the ids and the stages.
    Numeric(Bounds),
}

/// What is known of a factor's values.
#[derive(Clone, Debug)]
pub enum Bounds {
    /// They are these.
    Given(Domain),
    /// Nothing was said, so they range from 0 to 1. If they are not Latin, they may be results.
    Assumed,
    /// They are whatever its cells hold, as in a pool.
    Observed,
}

impl Factors {
    /// Empty unless they are named.
    pub(crate) fn named(&self) -> &[(String, Bounds)] {
        if let Self::Named(named) = self { named } else { &[] }
    }
}

impl Bounds {
    pub(crate) fn domain(&self) -> Domain {
        match self {
            Self::Given(domain) => domain.clone(),
            Self::Assumed => Domain::UNIT,
            // A pool is judged by its quantiles, so its bounds need only hold it.
            Self::Observed => Domain::linear(-1e300, 1e300).unwrap_or(Domain::UNIT),
        }
    }
}

impl<S: Into<String>> FromIterator<(S, Domain)> for Factors {
    fn from_iter<I: IntoIterator<Item = (S, Domain)>>(named: I) -> Self {
        Self::Named(
            named.into_iter().map(|(name, own)| (name.into(), Bounds::Given(own))).collect(),
        )
    }
}

/// Why some rows stay in a study but do not count.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// The runs that failed.
    pub failed: Vec<Failed>,
    /// Whether rows may be outside the bounds. `None` leaves it to the record, or else says no.
    pub keeps_outside: Option<bool>,
    /// The factors that were added, each with the value that it had before.
    pub was: Vec<(String, String)>,
    /// How many runs were made, if the later ones are to be planned anew.
    pub done: Option<usize>,
}

/// A way to name runs that failed.
#[derive(Clone, Debug)]
pub enum Failed {
    /// By their positions, from 0.
    Rows(Vec<usize>),
    /// By their ids.
    Ids(Vec<String>),
    /// By a column, and any of the values that they have in it.
    Cells(String, Vec<String>),
    /// As the command takes them, such as `7,23` or `status=FAILED`.
    Typed(String),
}
