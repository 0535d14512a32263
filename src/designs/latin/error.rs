use std::{error, fmt};

use super::{Domain, MAX_RUNS, MAX_STAGES, MAX_VALUES};
use crate::common::wording::counted;

/// Why a design cannot be built, checked, extended or repaired.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A factor's bounds are not finite, or the lower is not below the upper.
    BadBounds {
        /// The lower bound that was given for the factor.
        low: f64,
        /// The upper bound that was given for the factor.
        high: f64,
    },
    /// A logarithmic factor reaches down to 0 or below.
    LogNotPositive {
        /// The lower bound that was given for the factor.
        low: f64,
    },
    /// The arguments do not describe a valid [`Domain`].
    #[non_exhaustive]
    BadDomain {
        /// The requirement that the caller's input did not meet, as text for the error message.
        need: &'static str,
    },
    /// A design has no factors, or its number of values is not a multiple of its number of factors.
    BadShape {
        /// The number of values that were given for the design, over all its runs.
        values: usize,
        /// The number of factors in the design.
        factors: usize,
    },
    /// A tolerance for the rounding of a design's values is negative or not finite, or the number
    /// of tolerances is not the number of values.
    BadPrecision,
    /// A value is not finite, or is outside its factor's bounds by more than its precision.
    OutOfBounds {
        /// The index of the run that has the invalid value.
        run: usize,
        /// The index of the factor in which the error was found.
        factor: usize,
        /// The value that its factor does not allow.
        value: f64,
        /// The factor's bounds.
        bounds: Domain,
    },
    /// A value is not one of a discrete factor's values, or is outside a distribution's bounds.
    #[non_exhaustive]
    NotAValue {
        /// The index of the run that has the invalid value.
        run: usize,
        /// The index of the factor in which the error was found.
        factor: usize,
        /// The value that its factor does not allow.
        value: f64,
    },
    /// The design has no runs, and no new runs were asked for.
    NoRuns,
    /// The size at which a design was to be checked, or to which it was to be extended, is below
    /// the number of runs that it has already.
    TooFewStrata {
        /// The total number of runs that was asked for, which is also the number of strata.
        strata: usize,
        /// The number of runs that the design has already.
        runs: usize,
    },
    /// The design would exceed [`MAX_RUNS`] or [`MAX_VALUES`].
    TooLarge {
        /// The number of runs that the design would have.
        runs: usize,
        /// The number of factors in the design.
        factors: usize,
    },
    /// Floating point cannot tell this many strata apart within a factor's bounds.
    TooNarrow {
        /// The index of the factor in which the error was found.
        factor: usize,
        /// The number of strata that the factor's range was to be cut into.
        strata: usize,
    },
    /// The sampler's effort, which multiplies the length of its search, is not above 0, or is over
    /// a million.
    BadEffort,
    /// Two factors cannot be given the correlation that was asked for.
    #[non_exhaustive]
    BadCorrelation {
        /// The indices of the two factors whose correlation was asked for.
        factors: [usize; 2],
        /// The requirement that the caller's input did not meet, as text for the error message.
        need: &'static str,
    },
    /// The correlations that were asked for between pairs of factors contradict each other.
    #[non_exhaustive]
    ImpossibleCorrelations {
        /// The correlations would be possible together if each were multiplied by this fraction.
        share: f64,
    },
    /// The study's [`History`](crate::latin::History), which lists its failed runs and added
    /// factors, does not fit its rows, or rules out the operation that was asked for.
    #[non_exhaustive]
    BadHistory {
        /// The requirement that the caller's input did not meet, as text for the error message.
        need: &'static str,
    },
    /// A run breaks one of the [constraints](crate::latin::Space::within) on its space.
    #[non_exhaustive]
    OutsideRegion {
        /// The index of that run.
        run: usize,
        /// The index of the first constraint that it breaks.
        constraint: usize,
    },
    /// No run was found that obeys all the constraints on a space.
    #[non_exhaustive]
    EmptyRegion {
        /// The indices of the constraints that conflict.
        constraints: Vec<usize>,
    },
    /// A constraint cannot be used with the factors of its space.
    #[non_exhaustive]
    BadConstraint {
        /// The index of that constraint.
        constraint: usize,
        /// The requirement that it did not meet, as text for the error message.
        need: &'static str,
    },
    /// Something was asked for that cannot be done within a region.
    #[non_exhaustive]
    NotInRegion {
        /// What was asked for, as text for the error message.
        what: &'static str,
    },
    /// The pool of candidate runs to select from has too few rows that were not run already.
    #[non_exhaustive]
    PoolTooSmall {
        /// The number of new runs that were asked for.
        needed: usize,
        /// The number of candidate runs that were available to select from.
        free: usize,
    },
    /// The list of sizes at which a growing design is to be Latin is not valid, or cannot be
    /// combined with the existing runs or the sampler's options.
    #[non_exhaustive]
    BadStages {
        /// The requirement that the caller's input did not meet, as text for the error message.
        need: &'static str,
    },
    /// The list of sizes at which a growing design is to be Latin has over [`MAX_STAGES`] entries,
    /// or planning it would take over 20 million steps. A design that is Latin at all those sizes
    /// may still exist.
    #[non_exhaustive]
    TooManyStages {
        /// How many sizes, from the start of the list, could be planned.
        planned: usize,
    },
    /// No growing design was found that is Latin at all the sizes (numbers of runs) that were asked
    /// for.
    #[non_exhaustive]
    NoStagedDesign {
        /// The first size at which a design cannot be Latin while it is Latin at all the earlier
        /// sizes.
        size: usize,
        /// The index of a factor that could not be made Latin at all the sizes that were asked for.
        factor: usize,
        /// Whether it is proved that no design is Latin at all the sizes. It is `false` if the
        /// failing factor is discrete and a design may exist, though none was found.
        is_proved: bool,
        /// A list of sizes (numbers of runs) to suggest instead, such that a design can be Latin at
        /// all of them. Each size that fails is moved to the nearest size that works, or left out.
        ///
        /// The list is empty if the search for it takes too long. It is also empty if the failing
        /// size cannot be changed, because runs were already made for its stage or a later one.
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
            Self::OutsideRegion { run, constraint } => {
                write!(f, "run {run} breaks constraint {constraint}")
            }
            Self::EmptyRegion { ref constraints } => {
                write!(f, "no run was found that obeys the constraints {constraints:?}")
            }
            Self::BadConstraint { constraint, need } => write!(f, "constraint {constraint} {need}"),
            Self::NotInRegion { what } => write!(f, "{what} cannot be combined with constraints"),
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
