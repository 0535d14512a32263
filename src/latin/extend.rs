//! More runs for a design, in the strata that its runs leave empty.

use super::deal::Deal;
use super::optimize::Search;
use super::stages::{self, Stages};
use super::{Design, Error, ExtendOptions, Report, Sampler, hitting_set, twins};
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
    /// The sizes that were asked for. The new runs of an earlier one come first.
    pub sizes: Vec<usize>,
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
            return self.fill(old_runs, &search);
        }

        let binding = (0..self.factors.len()).filter(|&factor| !self.can_balance(factor, runs));
        let spans: Vec<_> = binding.clone().map(|factor| self.spans(factor, runs)).collect();
        let (dropped, is_proved) = hitting_set::fewest_to_drop(&spans, runs);
        // The search knows only of seats, and balance might have spared a run.
        let proved_fewest = is_proved
            && (dropped.len() == 1
                || binding.clone().all(|factor| self.counts(factor, runs).is_none()));
        let kept = (0..self.runs()).filter(|run| dropped.binary_search(run).is_err());
        let kept = self.part(&kept.collect::<Vec<_>>());
        let filled = kept.design().fill(kept.design().check_part(runs)?, &search)?;
        Ok(Extension { dropped, proved_fewest, old_runs, ..filled })
    }

    /// Adds runs in stages, so that the design is exactly Latin at each of `sizes` on the way.
    ///
    /// No new value is on a border. The sampler searches for all the stages together, and
    /// [`centered`](Sampler::centered) means the middle of what a value's strata have in common.
    ///
    /// ```
    /// use nrooks::latin::{Design, Error, Factor, Report, Sampler};
    ///
    /// let (factors, sampler) = ([Factor::UNIT; 2], Sampler::default().effort(0.01));
    /// let nothing = Design::new(&factors, &[])?;
    /// let values = nothing.extend_in_stages(&[20, 30, 50], &sampler)?.new_values;
    /// let reports = Design::new(&factors, &values)?.check_stages(&[20, 30, 50])?;
    /// assert!(reports.iter().all(Report::is_latin));
    ///
    /// // Runs can come one at a time up to 17, and no further.
    /// let error = nothing.extend_in_stages(&Vec::from_iter(1..=18), &sampler).unwrap_err();
    /// assert!(matches!(error, Error::NoStagedDesign { size: 18, .. }));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Design::extend_with`], and if the sizes do not rise, are too many, or have no
    /// design. No run is given up for them, so the sampler must not be strict.
    pub fn extend_in_stages(&self, sizes: &[usize], sampler: &Sampler) -> Result<Extension, Error> {
        stages::check_sizes(sizes)?;
        if sampler.strict {
            return Err(Error::BadStages { need: "keeps every old run, so it cannot be strict" });
        }
        self.check_strata(sizes[0])?;
        let (search, stages) = (Search::new(self, sampler)?, Stages::after(self.runs(), sizes));
        let (old_runs, mut random) = (self.check_part(stages.last())?, self.random(sampler));
        let values = stages::deal(self, &stages, sampler.centered, &mut random)?;
        Ok(self.arrange(values, stages, old_runs, &search, &mut random))
    }

    /// New runs in the empty strata, which each factor deals out on its own.
    fn fill(&self, old_runs: Report, search: &Search) -> Result<Extension, Error> {
        let (width, strata, centered) =
            (self.factors.len(), old_runs.strata, search.sampler.centered);
        let mut random = self.random(search.sampler);
        let mut values = vec![0.0; (strata - self.runs()) * width];
        for (factor, seated) in old_runs.factors.iter().enumerate() {
            let deal = Deal { old: self, factor, seated, strata, centered };
            for (run, value) in values.chunks_exact_mut(width).zip(deal.values(&mut random)?) {
                run[factor] = value;
            }
        }
        let stages = Stages::after(self.runs(), &[strata]);
        Ok(self.arrange(values, stages, old_runs, search, &mut random))
    }

    /// One seed would deal each batch the same permutations, and so twins of the runs before it.
    fn random(&self, sampler: &Sampler) -> Random {
        let stir = |seed: u64, value: &f64| Random::new(seed ^ (value + 0.0).to_bits()).bits();
        Random::new(self.values.iter().fold(sampler.seed, stir))
    }

    /// Swaps the values that were dealt, within each stage.
    fn arrange(
        &self,
        mut new_values: Vec<f64>,
        stages: Stages,
        old_runs: Report,
        search: &Search,
        random: &mut Random,
    ) -> Extension {
        search.run(self, &stages, &mut new_values, random);
        twins::part(self, &stages, &mut new_values, random);
        let (correlations, sizes) = (search.reached(self, &new_values), stages.sizes);
        let dropped = Vec::new();
        Extension { new_values, dropped, proved_fewest: true, old_runs, correlations, sizes }
    }
}
