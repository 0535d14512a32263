//! The options that a user gives for new runs, with factors given by name and not by index.

use std::ops::ControlFlow;

use crate::common::text::{Advice, Remedy, Result};
use crate::designs::latin::{Criterion, Extension, Sampler, Space};
use crate::designs::study::columns::cells::is_same;
use crate::designs::study::columns::names::factor_named;
use crate::designs::study::{Columns, Outcome, Record, Study};

/// The options for generating runs in the commands `new` and `extend`. [`Sampler`] says what each
/// does. If the user leaves out the criterion, the centring or a correlation, it is taken from the
/// study's saved record.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "they are the sampler's")]
pub struct Request {
    pub seed: u64,
    pub strict: bool,
    pub centered: Option<bool>,
    /// Whether to optimise the new runs by the default criterion when the user names no criterion.
    /// Setting `effort` implies this.
    pub optimize: bool,
    pub criterion: Option<Criterion>,
    pub effort: Option<f64>,
    pub correlations: Vec<([String; 2], f64)>,
}

impl Request {
    /// Builds the `Sampler` that generates runs with these options. Fails if a correlation names an
    /// unknown factor.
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
            .centered(self.centered == Some(true))
            .criterion(self.criterion.unwrap_or(usual))
            .effort(self.effort.unwrap_or(1.0))
            .watch(watcher);
        for ([a, b], value) in &self.correlations {
            let pair = [factor_named(space.names(), a)?, factor_named(space.names(), b)?];
            sampler = sampler.correlation(pair, *value);
        }
        Ok(sampler)
    }

    /// Adds runs to `study` by calling [`Study::extend`] with these options. Those that the user
    /// left out are taken from the study's saved record.
    #[doc(hidden)]
    pub fn extend(
        &self,
        study: &Study<impl Columns>,
        sizes: &[usize],
        watcher: impl Fn(f64) -> ControlFlow<()> + Send + Sync + 'static,
        notes: &mut Vec<Advice>,
    ) -> Result<Outcome<Extension>> {
        let request = study.record().map_or_else(|| self.clone(), |record| self.after(record));
        let outcome = study.extend(sizes, &request.sampler(study.space(), watcher)?, notes);
        // A user who names a criterion already knows about searching, and needs no advice to try
        // it.
        notes.retain(|note| self.criterion.is_none() || note.remedy != Some(Remedy::Optimize));
        outcome
    }

    /// Returns these options with the settings saved in a study's `record` filled in wherever the
    /// user gave none.
    fn after(&self, record: &Record) -> Self {
        let searched = record
            .criterion
            .map(|stored| stored.0)
            .filter(|&criterion| criterion != Criterion::None);
        let is_asked = |[a, b]: &[String; 2]| {
            let has = |pair: &[String; 2], name| pair.iter().any(|factor| is_same(factor, name));
            self.correlations.iter().any(|(pair, _)| has(pair, a) && has(pair, b))
        };
        let old = record.correlations.iter().filter(|stored| !is_asked(&stored.factors));
        let old = old.map(|stored| (stored.factors.clone(), stored.value));
        Self {
            criterion: self.criterion.or(searched),
            centered: self.centered.or(Some(record.centered)),
            correlations: old.chain(self.correlations.iter().cloned()).collect(),
            ..*self
        }
    }
}
