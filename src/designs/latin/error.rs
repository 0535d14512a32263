use std::{error, fmt};

use super::{Domain, MAX_RUNS, MAX_STAGES, MAX_VALUES};
use crate::common::wording::counted;

/// Why a design cannot be built, checked, extended or repaired.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// The bounds are not finite, or the lower is not below the upper.
    BadBounds {
        /// The lower bound.
        low: f64,
        /// The upper bound.
        high: f64,
    },
    /// A logarithmic factor reaches down to 0 or below.
    LogNotPositive {
        /// The lower bound.
        low: f64,
    },
    /// The arguments do not describe a valid [`Domain`].
    #[non_exhaustive]
    BadDomain {
        /// The requirement that was not met, in words.
        need: &'static str,
    },
    /// There is no factor, or the values do not make whole runs.
    BadShape {
        /// The number of values.
        values: usize,
        /// The number of factors.
        factors: usize,
    },
    /// A tolerance is negative or not finite, or the number of tolerances is not the number of
    /// values.
    BadPrecision,
    /// A value is not finite, or is outside its factor's bounds by more than its precision.
    OutOfBounds {
        /// The run.
        run: usize,
        /// The index of the factor.
        factor: usize,
        /// The value.
        value: f64,
        /// The factor's bounds.
        bounds: Domain,
    },
    /// A value is not one of a discrete factor's values, or is outside a distribution's bounds.
    #[non_exhaustive]
    NotAValue {
        /// The run.
        run: usize,
        /// The index of the factor.
        factor: usize,
        /// The value.
        value: f64,
    },
    /// The design has no runs, and no new runs were asked for.
    NoRuns,
    /// The size asked for is below the number of runs.
    TooFewStrata {
        /// The size asked for.
        strata: usize,
        /// The number of runs.
        runs: usize,
    },
    /// The design would exceed [`MAX_RUNS`] or [`MAX_VALUES`].
    TooLarge {
        /// The number of runs.
        runs: usize,
        /// The number of factors.
        factors: usize,
    },
    /// Floating point cannot tell this many strata apart within a factor's bounds.
    TooNarrow {
        /// The index of the factor.
        factor: usize,
        /// The number of strata.
        strata: usize,
    },
    /// The effort is not above 0, or is over a million.
    BadEffort,
    /// Two factors cannot be given the correlation that was asked for.
    #[non_exhaustive]
    BadCorrelation {
        /// The indices of the factors.
        factors: [usize; 2],
        /// The requirement that was not met, in words.
        need: &'static str,
    },
    /// The correlations contradict each other.
    #[non_exhaustive]
    ImpossibleCorrelations {
        /// The correlations would be possible together if each were multiplied by this fraction.
        share: f64,
    },
    /// The [`History`](crate::latin::History) does not fit the study's rows, or rules out the
    /// operation that was asked for.
    #[non_exhaustive]
    BadHistory {
        /// The requirement that was not met, in words.
        need: &'static str,
    },
    /// A pool has too few rows that were not run already.
    #[non_exhaustive]
    PoolTooSmall {
        /// The number of new runs that were asked for.
        needed: usize,
        /// The number of rows that could be chosen.
        free: usize,
    },
    /// The list of sizes is not valid, or cannot be combined with the old runs or the sampler's
    /// options.
    #[non_exhaustive]
    BadStages {
        /// The requirement that was not met, in words.
        need: &'static str,
    },
    /// The list has over [`MAX_STAGES`] sizes, or planning it would take over 20 million steps. A
    /// design that is Latin at all those sizes may still exist.
    #[non_exhaustive]
    TooManyStages {
        /// How many sizes, from the start of the list, could be planned.
        planned: usize,
    },
    /// No design is Latin at all the sizes of a list.
    #[non_exhaustive]
    NoStagedDesign {
        /// The first size at which a design cannot be Latin while it is Latin at all the earlier
        /// sizes.
        size: usize,
        /// The index of a factor that fails at that size.
        factor: usize,
        /// `false` if that factor is discrete and a design may exist, though none was found.
        is_proved: bool,
        /// A list that works: each size that fails is moved to the nearest size that works, or left
        /// out. The list is empty if the search for it takes too long, or if the size that fails
        /// cannot move because old runs were already made for that stage or a later one.
        nearest: Vec<usize>,
    },
}

impl Error {
    /// Formats the error's message. A factor is called by its entry in `names`, or by its index if
    /// it has no entry.
    pub(super) fn display(&self, names: &[String]) -> impl fmt::Display {
        let name = |factor: usize| names.get(factor).cloned().unwrap_or(factor.to_string());
        fmt::from_fn(move |f| match *self {
            Self::BadBounds { low, high } => {
                write!(f, "bounds must be finite with the lower first, not {low:?} and {high:?}")
            }
            Self::LogNotPositive { low } => {
                write!(f, "a log factor must start above 0, not at {low:?}")
            }
            Self::BadShape { factors: 0, .. } => write!(f, "there are no factors"),
            Self::BadShape { values, factors } => {
                let values = counted(values, "value");
                write!(f, "{values} do not make whole runs of {factors} factors")
            }
            Self::BadPrecision => write!(f, "each value needs a finite tolerance of at least 0"),
            Self::OutOfBounds { run, factor, value, ref bounds } => {
                write!(f, "run {run}, factor {}: {value:?} is ", name(factor))?;
                if value.is_finite() {
                    write!(f, "outside the bounds {bounds}")
                } else {
                    write!(f, "not finite")
                }
            }
            Self::BadDomain { need } | Self::BadHistory { need } => f.write_str(need),
            Self::PoolTooSmall { needed, free } => {
                let needed = counted(needed, "new run");
                let free = counted(free, "row");
                write!(f, "the pool has {free} to choose from, which is too few for {needed}")
            }
            Self::NotAValue { run, factor, value } => {
                write!(
                    f,
                    "run {run}, factor {}: {value:?} is not a value of that factor",
                    name(factor)
                )
            }
            Self::NoRuns => write!(f, "there are no runs"),
            Self::TooFewStrata { strata, runs } => {
                let runs = counted(runs, "run");
                write!(f, "a size of {strata} is below the {runs} that the design has")
            }
            Self::TooLarge { runs, factors } => write!(
                f,
                "{runs} runs of {} are past the limit of {MAX_RUNS} runs and {MAX_VALUES} values",
                counted(factors, "factor"),
            ),
            Self::TooNarrow { factor, strata } => write!(
                f,
                "the values of factor {} are too close for floating point to hold {strata} strata",
                name(factor),
            ),
            Self::BadEffort => write!(f, "the effort must be above 0, and at most a million"),
            Self::BadCorrelation { factors: [a, b], need } => {
                write!(f, "the correlation of {} and {} {need}", name(a), name(b))
            }
            Self::ImpossibleCorrelations { share } => write!(
                f,
                "no data can have all these correlations at once; they would fit at {}% of their size",
                (share * 100.0).floor()
            ),
            Self::BadStages { need } => write!(f, "a list of sizes {need}"),
            Self::TooManyStages { planned: MAX_STAGES } => {
                write!(f, "the list is too long: it may have {MAX_STAGES} sizes")
            }
            Self::TooManyStages { planned } => write!(
                f,
                "the list is too long to plan, though it may have a design: past its first {} that takes over 20 million steps",
                counted(planned, "size"),
            ),
            Self::NoStagedDesign { size, factor, is_proved, .. } => write!(
                f,
                "no design {} Latin at every size: the first that fails is {size}, in factor {}",
                if is_proved { "can be" } else { "was found that is" },
                name(factor),
            ),
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.display(&[]).fmt(f)
    }
}

impl error::Error for Error {}
