//! What a user asks of new runs, with the factors by name.

use std::ops::ControlFlow;

use super::names::factor_named;
use crate::latin::{Criterion, Sampler, Space};
use crate::text::{Advice, Remedy, Result};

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
    /// Gives `work` the sampler that was asked for. [`Sampler::watch`] says what `watcher` does.
    ///
    /// # Errors
    ///
    /// If a correlation names no factor, or `work` fails.
    pub fn run<T>(
        &self,
        space: &Space,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
        notes: &mut Vec<Advice>,
        work: impl FnOnce(&Sampler, &mut Vec<Advice>) -> Result<T>,
    ) -> Result<T> {
        let usual = if self.optimize || self.effort.is_some() {
            Criterion::default()
        } else {
            Criterion::None
        };
        let mut sampler = Sampler::default()
            .seed(self.seed)
            .strict(self.strict)
            .centered(self.centered)
            .criterion(self.criterion.unwrap_or(usual))
            .effort(self.effort.unwrap_or(1.0))
            .watch(watcher);
        for ([a, b], value) in &self.correlations {
            let pair = [factor_named(space.names(), a)?, factor_named(space.names(), b)?];
            sampler = sampler.correlation(pair, *value);
        }
        let result = work(&sampler, notes);
        // Whoever names a criterion has thought of a search.
        notes.retain(|note| self.criterion.is_none() || note.remedy != Some(Remedy::Optimize));
        result
    }
}
