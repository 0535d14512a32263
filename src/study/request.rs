//! What a user asks of new runs, with the factors by name.

use std::ops::ControlFlow;

use crate::latin::{Criterion, Sampler, Space};
use crate::text::error::{ReadError, Result};
use crate::text::quote::quoted;
use crate::wording::listed;

/// Each criterion's name, itself, and its help.
pub const CRITERIA: &[(&str, Criterion, &str)] = &[
    (
        "wraparound",
        Criterion::Wraparound,
        "For estimates and models: evenly spread, with no region favoured",
    ),
    (
        "discrepancy",
        Criterion::Discrepancy,
        "For fitting models, and biases an estimate: a low centred discrepancy",
    ),
    (
        "maximin",
        Criterion::Maximin,
        "For fitting models, and biases an estimate: the closest runs are far apart",
    ),
    (
        "maxpro",
        Criterion::MaxPro,
        "For fitting models, and biases an estimate: runs are apart in every subset of the factors",
    ),
    (
        "correlation",
        Criterion::Correlation,
        "For fitting models, and biases an estimate: no two factors are correlated",
    ),
    ("none", Criterion::None, "A random Latin design"),
];

/// The options of `new` and `extend`. [`Sampler`] says what each does.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "they are the sampler's")]
pub struct Request {
    pub seed: u64,
    pub strict: bool,
    pub centered: bool,
    /// Whether to search by the default criterion, if none is named. An effort says so too.
    pub optimize: bool,
    pub criterion: Option<Criterion>,
    pub effort: Option<f64>,
    pub correlations: Vec<([String; 2], f64)>,
}

impl Request {
    /// `None` if nothing was said of it.
    pub(super) fn chosen_criterion(&self) -> Option<Criterion> {
        self.criterion.or((self.optimize || self.effort.is_some()).then(Criterion::default))
    }

    pub(super) fn sampler(
        &self,
        space: &Space,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Result<Sampler> {
        let mut sampler = Sampler::default()
            .seed(self.seed)
            .strict(self.strict)
            .centered(self.centered)
            .criterion(self.chosen_criterion().unwrap_or(Criterion::None))
            .effort(self.effort.unwrap_or(1.0))
            .watch(watcher);
        for ([a, b], value) in &self.correlations {
            sampler =
                sampler.correlation([factor_named(space, a)?, factor_named(space, b)?], *value);
        }
        Ok(sampler)
    }
}

/// A name is matched in its own case, or else in any.
pub(super) fn factor_named(space: &Space, name: &str) -> Result<usize> {
    let (names, name) = (space.names(), name.trim());
    let in_any_case = || {
        let mut alike =
            (0..names.len()).filter(|&at| names[at].to_lowercase() == name.to_lowercase());
        alike.next().filter(|_| alike.next().is_none())
    };
    names.iter().position(|own| own == name).or_else(in_any_case).ok_or_else(|| {
        let known = listed(names.iter().map(|own| quoted(own))).join(", ");
        ReadError::new(format!("no factor is named {}; the factors are {known}", quoted(name)))
    })
}
