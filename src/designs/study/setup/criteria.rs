//! The names by which a user chooses a search criterion.

use crate::designs::latin::Criterion;

/// For each criterion: its name, the criterion itself, and its line of help.
pub const CRITERIA: &[(&str, Criterion, &str)] = &[
    ("wraparound", Criterion::Wraparound, "For estimates and models: evenly spread runs"),
    ("discrepancy", Criterion::Discrepancy, "For models, not estimates: a low centred discrepancy"),
    ("maximin", Criterion::Maximin, "For models, not estimates: the closest runs are far apart"),
    ("maxpro", Criterion::MaxPro, "For models, not estimates: apart in every subset of factors"),
    ("correlation", Criterion::Correlation, "For models, not estimates: uncorrelated factors"),
    ("none", Criterion::None, "A random Latin design"),
];
