//! What a user says about a study: its factors, and what has happened to it.

use crate::designs::latin::Domain;

/// Which columns are factors.
#[derive(Clone, Debug)]
pub enum Factors {
    /// The columns with these headers. In a file, a column may also be given by its number, from 1.
    Named(Vec<(String, Bounds)>),
    /// Every column of numbers except the ids and the stages.
    Numeric(Bounds),
}

/// What is known of a factor's values.
#[derive(Clone, Debug)]
pub enum Bounds {
    /// The factor takes the values of this domain.
    Given(Domain),
    /// The user gave no bounds, so the factor ranges from 0 to 1. If the column is not Latin on
    /// that range, it may hold results and not be a factor.
    Assumed,
    /// The factor takes whatever values its cells hold, as in a pool.
    Observed,
}

impl Factors {
    /// The factors that are given by name. The list is empty for `Factors::Numeric`.
    pub(crate) fn named(&self) -> &[(String, Bounds)] {
        if let Self::Named(named) = self { named } else { &[] }
    }
}

impl Bounds {
    pub(crate) fn domain(&self) -> Domain {
        match self {
            Self::Given(domain) => domain.clone(),
            Self::Assumed => Domain::UNIT,
            // A pool is judged by its quantiles, so the bounds need only contain all of its values.
            Self::Observed => Domain::linear(-1e300, 1e300).unwrap_or(Domain::UNIT),
        }
    }
}

impl<S: Into<String>> FromIterator<(S, Domain)> for Factors {
    fn from_iter<I: IntoIterator<Item = (S, Domain)>>(named: I) -> Self {
        Self::Named(
            named.into_iter().map(|(name, domain)| (name.into(), Bounds::Given(domain))).collect(),
        )
    }
}

/// What has happened to a study since it was planned, and so which of its rows do not count.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// The runs that failed.
    pub failed: Vec<Failed>,
    /// Whether rows outside the bounds may stay, uncounted. With `None` the record decides, and if
    /// there is no record they may not.
    pub keeps_outside: Option<bool>,
    /// The factors that were added, each with the value that it had before.
    pub was: Vec<(String, String)>,
    /// How many runs were made. If this is given, the later runs are planned anew.
    pub done: Option<usize>,
}

/// A way to name runs that failed.
#[derive(Clone, Debug)]
pub enum Failed {
    /// By their positions, from 0.
    Rows(Vec<usize>),
    /// By their ids.
    Ids(Vec<String>),
    /// By a column's name and a list of values. A run has failed if it has any of them in that
    /// column.
    Cells(String, Vec<String>),
    /// As the command takes them, such as `7,23` or `status=FAILED`.
    Typed(String),
}
