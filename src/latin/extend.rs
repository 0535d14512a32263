//! More runs for a design, in the strata that its runs leave empty.

use super::deal::Deal;
use super::optimize::Search;
use super::{Design, Error, ExtendOptions, Precision, Report, Sampler, hitting_set, twins};
use crate::random::Random;

/// The runs that [`Design::extend`] adds, and those that it gives up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Extension {
    /// The values of the new runs, run after run.
    pub new_values: Vec<f64>,
    /// The old runs to leave out, in order. Only a strict extension has any.
    pub dropped: Vec<usize>,
    /// `false` if the search for `dropped` ran out of steps, so that fewer might do.
    pub proved_fewest: bool,
    /// How all the old runs sit in the new strata.
    pub old_runs: Report,
    /// What each [correlation](Sampler::correlation) that was asked for came to, in their order.
    pub correlations: Vec<f64>,
}

impl Extension {
    /// Whether the old runs that stay and the new ones are together exactly Latin.
    #[must_use]
    pub fn is_latin(&self) -> bool {
        self.old_runs.is_latin() || !self.dropped.is_empty()
    }
}

impl Design<'_> {
    /// Adds runs until there are `runs`, in O(*d* · *N* log *N*) unless it is strict or optimized.
    ///
    /// A Latin design extends exactly to any multiple of its size. At other sizes its runs mostly
    /// clash. They are then all kept, and as many strata are filled as can be, unless it is strict.
    ///
    /// ```
    /// use nrooks::latin::{Design, ExtendOptions, Factor};
    ///
    /// // In thirds, both of these are in the middle one.
    /// let design = Design::new(&[Factor::UNIT], &[0.45, 0.55])?;
    /// let mut options = ExtendOptions::default();
    /// assert!(!design.extend(3, options)?.is_latin());
    ///
    /// options.strict = true;
    /// let extension = design.extend(3, options)?;
    /// assert_eq!((extension.dropped.len(), extension.new_values.len()), (1, 2));
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Design::check_part`].
    pub fn extend(&self, runs: usize, options: ExtendOptions) -> Result<Extension, Error> {
        self.extend_with(runs, &options.into())
    }

    /// As [`Design::extend`], with all the choices of a [`Sampler`].
    ///
    /// # Errors
    ///
    /// As for [`Design::check_part`], and if the effort or the correlations are not sound.
    pub fn extend_with(&self, runs: usize, sampler: &Sampler) -> Result<Extension, Error> {
        let search = Search::new(self, sampler)?;
        let old_runs = self.check_part(runs)?;
        if !sampler.strict || old_runs.is_latin() {
            let (new_values, dropped) = (self.fill(&old_runs, &search)?, Vec::new());
            let correlations = search.reached(self, &new_values);
            return Ok(Extension {
                new_values,
                dropped,
                proved_fewest: true,
                old_runs,
                correlations,
            });
        }

        let binding = (0..self.factors.len()).filter(|&factor| !self.can_balance(factor, runs));
        let spans: Vec<_> = binding.clone().map(|factor| self.spans(factor, runs)).collect();
        let (dropped, is_proved) = hitting_set::fewest_to_drop(&spans, runs);
        // The search knows only of seats, and balance might have spared a run.
        let proved_fewest = is_proved
            && (dropped.len() == 1
                || binding.clone().all(|factor| self.counts(factor, runs).is_none()));
        let without_dropped = |each: &[f64]| -> Vec<f64> {
            let rows = each.chunks_exact(self.factors.len()).enumerate();
            let kept = rows.filter(|(run, _)| dropped.binary_search(run).is_err());
            kept.flat_map(|(_, row)| row).copied().collect()
        };
        let tolerances;
        let values = without_dropped(self.values);
        let mut kept = Design { values: &values, ..*self };
        if let Precision::Printed(each) = self.precision {
            tolerances = without_dropped(each);
            kept.precision = Precision::Printed(&tolerances);
        }
        let new_values = kept.fill(&kept.check_part(runs)?, &search)?;
        let correlations = search.reached(&kept, &new_values);
        Ok(Extension { new_values, dropped, proved_fewest, old_runs, correlations })
    }

    /// New runs in the empty strata, which each factor deals out on its own.
    fn fill(&self, report: &Report, search: &Search) -> Result<Vec<f64>, Error> {
        let Sampler { seed, centered, .. } = *search.sampler;
        let (width, needed) = (self.factors.len(), report.strata - self.runs());
        // One seed would deal each batch the same permutations, and so twins of the runs before it.
        let stir = |seed: u64, value: &f64| Random::new(seed ^ (value + 0.0).to_bits()).bits();
        let mut random = Random::new(self.values.iter().fold(seed, stir));
        let mut values = vec![0.0; needed * width];
        for (factor, seated) in report.factors.iter().enumerate() {
            let deal = Deal { old: self, factor, seated, strata: report.strata, centered };
            for (run, value) in values.chunks_exact_mut(width).zip(deal.values(&mut random)?) {
                run[factor] = value;
            }
        }
        search.run(self, &mut values, &mut random);
        twins::part(self, &mut values, &mut random);
        Ok(values)
    }
}
