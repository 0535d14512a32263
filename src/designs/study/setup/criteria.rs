//! The names by which a user chooses the criterion, the measure of a design's quality that the
//! search for new runs optimises.

use crate::common::text::option_names::Names;
use crate::designs::latin::Criterion;

/// The criteria by which a design can be optimised, each as its name, its `Criterion` value and its
/// line of help text.
pub const CRITERIA: Names<Criterion> = &[
    ("wraparound", Criterion::Wraparound, "For estimates and models: evenly spread runs"),
    ("discrepancy", Criterion::Discrepancy, "For models, not estimates: a low centred discrepancy"),
    ("maximin", Criterion::Maximin, "For models, not estimates: the closest runs are far apart"),
    ("maxpro", Criterion::MaxPro, "For models, not estimates: apart in every subset of factors"),
    ("correlation", Criterion::Correlation, "For models, not estimates: uncorrelated factors"),
    ("none", Criterion::None, "A random Latin design"),
];
