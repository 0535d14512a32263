//! The options that a user gives for new runs, with factors given by name and not by index.

use std::ops::ControlFlow;

use crate::common::text::{Advice, Result};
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
    /// Whether to search for well spread runs, if the user names no criterion. By default there is
    /// a search unless the study's record says otherwise. Setting `effort` asks for a search.
    pub optimize: Option<bool>,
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
        let mut sampler = Sampler::default()
            .seed(self.seed)
            .strict(self.strict)
            .centered(self.centered == Some(true))
            .criterion(self.criterion_after(None))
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
        study.extend(sizes, &request.sampler(study.space(), watcher)?, notes)
    }

    /// The criterion to use for a study whose record has the criterion `recorded`.
    fn criterion_after(&self, recorded: Option<Criterion>) -> Criterion {
        let wants_search = self.effort.map(|_| true).or(self.optimize);
        self.criterion.unwrap_or(match (wants_search, recorded) {
            (Some(false), _) => Criterion::None,
            (Some(true), Some(Criterion::None)) | (_, None) => Criterion::default(),
            (_, Some(recorded)) => recorded,
        })
    }

    /// Returns these options with the settings saved in a study's `record` filled in wherever the
    /// user gave none.
    fn after(&self, record: &Record) -> Self {
        let is_asked = |[a, b]: &[String; 2]| {
            let has = |pair: &[String; 2], name| pair.iter().any(|factor| is_same(factor, name));
            self.correlations.iter().any(|(pair, _)| has(pair, a) && has(pair, b))
        };
        let old = record.correlations.iter().filter(|stored| !is_asked(&stored.factors));
        let old = old.map(|stored| (stored.factors.clone(), stored.value));
        Self {
            criterion: Some(self.criterion_after(record.criterion.map(|stored| stored.0))),
            centered: self.centered.or(Some(record.centered)),
            correlations: old.chain(self.correlations.iter().cloned()).collect(),
            ..*self
        }
    }
}
