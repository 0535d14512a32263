//! What a user says about a study: its factors, and what has happened to it.

use crate::designs::latin::Domain;

/// Says which columns of a study's table are its factors (the inputs that are varied).
#[derive(Clone, Debug)]
pub enum Factors {
    /// The factors are the columns with these headers, each with its bounds. In a file, a column
    /// may also be given by its number, from 1.
    Named(Vec<(String, Bounds)>),
    /// The factors are all the numeric columns except the runs' ids and stage numbers, and they all
    /// have these bounds.
    Numeric(Bounds),
}

/// Says which values a factor can take: those that the user gave, the default range, or whatever
/// the table holds.
#[derive(Clone, Debug)]
pub enum Bounds {
    /// The user or the study's saved record gave the factor this range or list of values.
    Given(Domain),
    /// The user gave no bounds, so the factor ranges from 0 to 1. If the column is not Latin on
    /// that range, it may hold results and not be a factor.
    Assumed,
    /// The factor takes whatever values its cells hold, as in a table of candidate runs to select
    /// from.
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

/// What has happened to a study since it was planned, such as failed runs and added factors. This
/// decides which rows are left out of its design.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// The constraints that every run must obey from now on, such as `a + b <= 1`, besides those in
    /// the study's saved record.
    pub constraints: Vec<String>,
    /// The runs that failed.
    pub failed: Vec<Failed>,
    /// Whether rows outside the factors' bounds or the constraints may stay in the table, left out
    /// of the design, instead of causing an error. With `None` the study's saved record decides,
    /// and if there is no record they may not.
    pub keeps_outside: Option<bool>,
    /// The factors that were added partway through the study, each as its name and the fixed value
    /// that it had until then.
    pub was: Vec<(String, String)>,
    /// How many of the planned runs have been carried out. If this is given, the remaining runs are
    /// dropped and planned again.
    pub done: Option<usize>,
}

/// A way to name runs that failed.
#[derive(Clone, Debug)]
pub enum Failed {
    /// Names the failed runs by the positions of their rows in the table, from 0.
    Rows(Vec<usize>),
    /// Names the failed runs by their ids.
    Ids(Vec<String>),
    /// Names the failed runs by a column's name and a list of values. A run has failed if it has
    /// any of those values in that column.
    Cells(String, Vec<String>),
    /// Names the failed runs in the command line's syntax, not yet parsed: ids such as `7,23`, or a
    /// column and its values such as `status=FAILED`.
    Typed(String),
}
