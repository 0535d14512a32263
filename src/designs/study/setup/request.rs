//! What a user asks of new runs, with the factors by name.

use std::ops::ControlFlow;

use crate::common::text::{Advice, Remedy, Result};
use crate::designs::latin::{Criterion, Extension, Sampler, Space};
use crate::designs::study::columns::cells::is_same;
use crate::designs::study::columns::names::factor_named;
use crate::designs::study::{Columns, Outcome, Record, Study};

/// The options of `new` and `extend`. [`Sampler`] says what each does. What is not
/// asked for is as the study's record has it.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "they are the sampler's")]
pub struct Request {
    pub seed: u64,
    pub strict: bool,
    pub centered: Option<bool>,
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

    /// [`Study::extend`] with that sampler.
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
        // Whoever names a criterion has thought of a search.
        notes.retain(|note| self.criterion.is_none() || note.remedy != Some(Remedy::Optimize));
        outcome
    }

    /// The same, going on as the record says wherever nothing else is asked.
    fn after(&self, record: &Record) -> Self {
        let searched = record.criterion.map(|own| own.0).filter(|&own| own != Criterion::None);
        let is_asked = |[a, b]: &[String; 2]| {
            let has = |pair: &[String; 2], name| pair.iter().any(|own| is_same(own, name));
            self.correlations.iter().any(|(pair, _)| has(pair, a) && has(pair, b))
        };
        let old = record.correlations.iter().filter(|own| !is_asked(&own.factors));
        let old = old.map(|own| (own.factors.clone(), own.value));
        Self {
            criterion: self.criterion.or(searched),
            centered: self.centered.or(Some(record.centered)),
            correlations: old.chain(self.correlations.iter().cloned()).collect(),
            ..*self
        }
    }
}
