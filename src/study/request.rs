//! What a user asks of new runs, with the factors by name.

use std::ops::ControlFlow;

use super::names::factor_named;
use super::{Columns, Outcome, Study};
use crate::latin::{Criterion, Extension, Sampler, Space};
use crate::text::{Advice, Remedy, Result};

/// Each criterion's name, itself, and its help.
pub const CRITERIA: &[(&str, Criterion, &str)] = &[
    ("wraparound", Criterion::Wraparound, "For estimates and models: evenly spread runs"),
    ("discrepancy", Criterion::Discrepancy, "For models, not estimates: a low centred discrepancy"),
    ("maximin", Criterion::Maximin, "For models, not estimates: the closest runs are far apart"),
    ("maxpro", Criterion::MaxPro, "For models, not estimates: apart in every subset of factors"),
    ("correlation", Criterion::Correlation, "For models, not estimates: uncorrelated factors"),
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
    /// The sampler that was asked for, or an error if a correlation names no factor.
    #[doc(hidden)]
    pub fn sampler(
        &self,
        space: &Space,
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
    ) -> Result<Sampler> {
        let searches = self.optimize || self.effort.is_some();
        let usual = if searches { Criterion::default() } else { Criterion::None };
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
        Ok(sampler)
    }

    /// [`Study::extend`] with that sampler.
    #[doc(hidden)]
    pub fn extend(
        &self,
        study: &Study<impl Columns>,
        sizes: &[usize],
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
        notes: &mut Vec<Advice>,
    ) -> Result<Outcome<Extension>> {
        let outcome = study.extend(sizes, &self.sampler(study.space(), watcher)?, notes);
        // Whoever names a criterion has thought of a search.
        notes.retain(|note| self.criterion.is_none() || note.remedy != Some(Remedy::Optimize));
        outcome
    }
}
