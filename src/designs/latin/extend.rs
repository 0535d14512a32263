//! Adds runs to a design, in the strata that its old runs leave empty.
//!
//! Sallaberry, Helton and Hora (2008), "Extension of Latin hypercube samples with correlated
//! variables", double a design in this way. They split every stratum in two, so that each old run
//! fills one half and a new run can take the other. This module takes any larger size: it matches
//! the old runs to the new strata, and gives the empty strata to the new runs.

use super::deal::Deal;
use super::fold::Folds;
use super::optimize::Search;
use super::stages::added;
use super::stages::{self, Stages};
use super::{Design, Error, Report, Sampler, confine, failures, hitting_set, twins};
use crate::common::memory;
use crate::common::random::Random;

/// The new runs that [`Design::extend_with`] adds, and any old runs that it drops.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Extension {
    /// The values of the new runs, run after run.
    pub new_values: Vec<f64>,
    /// The indices of the existing runs to leave out so that the extended design is exactly Latin,
    /// in order. The list is empty unless the sampler is strict.
    pub dropped: Vec<usize>,
    /// Whether it is proved that the extension drops as few existing runs as possible. It is
    /// `false` if, for example, the search for those runs ran out of steps.
    pub proved_fewest: bool,
    /// The check of all the old runs, dropped ones included, against the strata of the final size.
    pub old_runs: Report,
    /// The value reached for each [correlation](Sampler::correlation) that was asked for, in the
    /// order of asking.
    pub correlations: Vec<f64>,
    /// The pairs of factors that are correlated in the existing runs too strongly for it to be
    /// chance, each with its correlation. Pairs with a requested correlation are left out. The
    /// search gives the new runs these correlations too. Otherwise it would arrange the new runs to
    /// cancel them.
    pub kept_correlations: Vec<([usize; 2], f64)>,
    /// The total numbers of runs at which the design was asked to be Latin, one for each stage of
    /// its growth. In `new_values`, the runs for an earlier size come first.
    pub sizes: Vec<usize>,
    /// How many new runs are added at each stage of the design's growth.
    pub batches: Vec<usize>,
    /// The sampling bias that comes from making a design Latin at several sizes. Some lists of
    /// sizes allow so few designs that a stage's runs cannot be equally likely everywhere in a
    /// factor's range.
    ///
    /// Suppose the runs are used to estimate the probability that a factor exceeds some threshold,
    /// and the estimate is averaged over seeds. This number is the error of that average, at the
    /// worst threshold. If the design has old runs, it is not computed and is 0.
    pub stage_bias: f64,
    /// How many new runs nearly repeat a [failed](super::History::failed) run. Such a run shares
    /// the failed run's stratum in every factor, or is much nearer to it than runs are to each
    /// other.
    pub retries: usize,
    /// For each factor, how many strata the new runs leave empty because they must stay inside a
    /// [region](super::Space::within). With stages, it is the most at any stage.
    pub unfilled: Vec<usize>,
    /// For each factor that was added to the study after some runs had been made: the factor's
    /// index, and its number of strata at each stage.
    added_sizes: Vec<(usize, Vec<usize>)>,
}

impl Extension {
    /// Whether the old runs that stay and the new ones are together exactly Latin.
    #[must_use]
    pub fn is_latin(&self) -> bool {
        let fills_all = self.unfilled.iter().all(|&strata| strata == 0);
        fills_all && (self.old_runs.is_latin() || !self.dropped.is_empty())
    }

    /// The number of strata that `factor` has at the end of each stage of the design's growth. This
    /// is normally the number of runs. If the factor was [added](super::History::was) after some
    /// runs had been made, those runs are not counted.
    #[must_use]
    pub fn sizes_of(&self, factor: usize) -> &[usize] {
        self.added_sizes
            .iter()
            .find(|(added, _)| *added == factor)
            .map_or(&self.sizes, |(_, sizes)| sizes)
    }
}

impl Design<'_> {
    /// Adds runs until the design has `runs` of them. For *N* runs of *d* factors this takes O(*d*
    /// · *N* log *N*), plus the time of the sampler's search.
    ///
    /// A Latin design extends exactly to any multiple of its size. At other sizes, some old runs
    /// usually clash. By default all the old runs are then kept, and as many strata as possible are
    /// filled. A strict sampler drops old runs instead, so that the result is exactly Latin.
    ///
    /// ```
    /// use nrooks::latin::{Design, Factor, Sampler};
    ///
    /// // In thirds, both of these are in the middle one.
    /// let design = Design::new(&[Factor::UNIT], &[0.45, 0.55])?;
    /// assert!(!design.extend_with(3, &Sampler::default())?.is_latin());
    ///
    /// let extension = design.extend_with(3, &Sampler::default().strict(true))?;
    /// assert_eq!((extension.dropped.len(), extension.new_values.len()), (1, 2));
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Design::check_part`], and if the sampler's effort or correlations are not valid. A
    /// strict sampler cannot drop runs once a factor that was [added](super::History::was) later
    /// has been varied in some run.
    pub fn extend_with(&self, runs: usize, sampler: &Sampler) -> Result<Extension, Error> {
        let search = Search::new(self, sampler)?;
        let old_runs = self.check_part(runs)?;
        if !sampler.strict || old_runs.is_latin() {
            return self.fill(old_runs, &search);
        }

        let (dropped, proved_fewest) = self.fewest_to_drop(runs, hitting_set::BUDGET)?;
        let kept = (0..self.runs()).filter(|run| dropped.binary_search(run).is_err());
        let kept = self.part(&kept.collect::<Vec<_>>());
        let filled = kept.design().fill(kept.design().check_part(runs)?, &search)?;
        Ok(Extension { dropped, proved_fewest, old_runs, ..filled })
    }

    /// Searches, for at most `steps` steps, for the fewest runs to drop so that the rest can be
    /// part of a Latin design of `strata` runs. Returns those runs, and whether it is proved that
    /// no fewer would do. Call this only if at least one run must be dropped.
    pub(crate) fn fewest_to_drop(
        &self,
        strata: usize,
        steps: usize,
    ) -> Result<(Vec<usize>, bool), Error> {
        // Dropping a run could change the number of strata of a factor that was added later.
        if self.added_factors().any(|factor| self.before(factor) < self.runs()) {
            let need = "no run can be given up once a factor that was added has runs of its own";
            return Err(Error::BadHistory { need });
        }
        let binds = |&factor: &usize| self.before(factor) == 0 && !self.can_balance(factor, strata);
        let mut binding = (0..self.factors.len()).filter(binds);
        let spans: Vec<_> = binding.clone().map(|factor| self.spans(factor, strata)).collect();
        let (dropped, is_proved) = hitting_set::fewest_to_drop(&spans, strata, steps);
        // The search only seats runs in strata. A factor that can be judged by its counts might
        // become balanced with fewer runs dropped, so for such a factor the search's proof does not
        // hold.
        let proved_fewest = is_proved
            && (dropped.len() == 1 || binding.all(|factor| self.counts(factor, strata).is_none()));
        Ok((dropped, proved_fewest))
    }

    /// Adds runs in stages, so that the design is exactly Latin at each of `sizes` on the way.
    ///
    /// No new value lies on a border between strata. The sampler searches for all the stages
    /// together. A value lies in one stratum at each size, and [`centered`](Sampler::centered) puts
    /// it in the middle of the overlap of those strata.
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
    /// As for [`Design::extend_with`], and if the sizes do not rise, there are too many of them, or
    /// no design is Latin at all of them. This method never drops an old run, so the sampler must
    /// not be strict.
    pub fn extend_in_stages(&self, sizes: &[usize], sampler: &Sampler) -> Result<Extension, Error> {
        stages::check_sizes(sizes)?;
        self.check_strata(sizes[0])?;
        self.grow_in(Stages::after(self.runs(), sizes), sampler)
    }

    /// Replaces lost runs, such as failed ones, in a design that was planned to be Latin at several
    /// sizes (numbers of runs). With the new runs, the design is Latin at each size again.
    ///
    /// `stages` gives the stage of each old run, as an index into `sizes`. A run of stage *s*
    /// counts at `sizes[s]` and at every later size. `sizes` may also list later stages that have
    /// no old runs. The design then grows as in [`Design::extend_in_stages`].
    ///
    /// ```
    /// use nrooks::latin::{Design, Factor, Sampler};
    ///
    /// // Of the first two runs, the one in the upper half has failed.
    /// let left = Design::new(&[Factor::UNIT], &[0.1, 0.3, 0.6])?;
    /// let made = left.refill_stages(&[0, 1, 1], &[2, 4], &Sampler::default())?;
    /// assert!(made.batches == [1, 0] && made.new_values[0] > 0.75);
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Design::extend_in_stages`], and if a stage has more old runs than it has room for.
    pub fn refill_stages(
        &self,
        stages: &[usize],
        sizes: &[usize],
        sampler: &Sampler,
    ) -> Result<Extension, Error> {
        stages::check_sizes(sizes)?;
        let of_old = stages.iter().map(|&stage| stage.try_into().unwrap_or(u8::MAX)).collect();
        let stages = Stages { sizes: sizes.to_vec(), of_old };
        if stages.of_old.len() != self.runs() || !stages.hold_old_runs() {
            return Err(Error::BadStages { need: "must have a stage with room for each old run" });
        }
        self.grow_in(stages, sampler)
    }

    fn grow_in(&self, stages: Stages, sampler: &Sampler) -> Result<Extension, Error> {
        if sampler.strict {
            return Err(Error::BadStages { need: "keeps every old run, so it cannot be strict" });
        }
        let search = Search::new(self, sampler)?;
        let old_runs = self.check_part(stages.last())?;
        let mut random = self.random(sampler);
        // A fold cannot fill the gaps that lost runs have left in an earlier stage.
        let is_on_top = stages.of_old.iter().all(|&stage| stage == 0);
        let folds = Folds::plan(self, &stages.sizes, sampler, &mut random).filter(|_| is_on_top);
        let (mut values, stage_bias) =
            stages::deal(self, &stages, sampler.centered, folds.as_ref(), &mut random)?;
        search.run(self, &stages, folds.as_ref(), &mut values, &mut random);
        Ok(Extension { stage_bias, ..self.finish(values, stages, old_runs, &search, &mut random) })
    }

    /// Makes new runs that fill the empty strata. The values of each factor are drawn
    /// independently, and a search then swaps them among the new runs to improve the design.
    fn fill(&self, old_runs: Report, search: &Search) -> Result<Extension, Error> {
        let width = self.factors.len();
        let strata = old_runs.strata;
        let centered = search.sampler.centered;
        let mut random = self.random(search.sampler);
        let mut columns = Vec::with_capacity(width);
        let stages = Stages::after(self.runs(), &[strata]);
        let folds = Folds::plan(self, &stages.sizes, search.sampler, &mut random);
        let folds = folds.as_ref();
        for (factor, seated) in old_runs.factors.iter().enumerate() {
            let (old, strata) = &self.judged(factor, strata);
            let failed = self.with_values(self.past.failed);
            let deal = |centered, random: &mut Random| {
                folds.and_then(|folds| folds.deal(old, factor, centered, random)).unwrap_or_else(
                    || {
                        Deal { old, factor, seated, strata: *strata, failed, centered }
                            .values(random)
                    },
                )
            };
            columns.push(added::deal_varied(self, &stages, factor, centered, &mut random, deal)?);
        }
        let mut values = memory::room_for((strata - self.runs()) * width);
        for run in 0..strata - self.runs() {
            values.extend(columns.iter().map(|column| column[run]));
        }
        drop(columns);
        search.run(self, &stages, folds, &mut values, &mut random);
        Ok(self.finish(values, stages, old_runs, search, &mut random))
    }

    /// The random generator for an extension, seeded from the sampler's seed and from the old runs.
    ///
    /// With the sampler's seed alone, each batch would get the same permutations, and each new run
    /// would lie beside a run of the batch before. So one bit is mixed into the seed for each old
    /// value: whether it is greater than the same factor's value in the previous run. The value
    /// itself cannot be used, because machines may differ in its last bit.
    pub(super) fn random(&self, sampler: &Sampler) -> Random {
        // The first run has no previous run, so it is compared with itself.
        let earlier = self.values.iter().take(self.factors.len()).chain(self.values);
        let rises = |(value, earlier): (&f64, &f64)| value - earlier > 1e-12 * value.abs();
        let stir = |seed: u64, rises: bool| Random::new(seed ^ u64::from(rises)).bits();
        Random::new(self.values.iter().zip(earlier).map(rises).fold(sampler.seed, stir))
    }

    /// Makes the last swaps among the new runs of each stage, which keep away from failed runs and
    /// separate identical runs, and builds the `Extension`.
    fn finish(
        &self,
        mut new_values: Vec<f64>,
        stages: Stages,
        old_runs: Report,
        search: &Search,
        random: &mut Random,
    ) -> Extension {
        failures::avoid(self, &stages, search.sampler, &mut new_values, random);
        // To reach a correlation, discrete factors must repeat some combinations of values. So
        // their values are swapped to separate identical runs only if the combinations far
        // outnumber the runs.
        let tied: Vec<usize> = self.varying().filter(|&factor| search.ties(factor)).collect();
        if twins::are_rare(self, &tied, stages.last())
            && twins::part(self, &stages, &[], &mut new_values, random)
        {
            search.retie(self, &stages, &mut new_values, random);
        }
        twins::part(self, &stages, &tied, &mut new_values, random);
        added::start_varying(self, &stages, &mut new_values);
        let mut unfilled = vec![0; self.factors.len()];
        if let Some(pool) = search.pool {
            confine::bring_inside(self, pool, &stages, &mut new_values, random);
            unfilled = confine::unfilled(self, &stages, &new_values);
        }
        let factor_sizes = |factor| (factor, stages.without_first(self.before(factor)).sizes);
        Extension {
            dropped: Vec::new(),
            proved_fewest: true,
            correlations: self.correlations_with(&new_values, &search.sampler.correlations),
            kept_correlations: search.kept.clone(),
            stage_bias: 0.0,
            retries: failures::retries(self, &new_values, stages.last()),
            unfilled,
            added_sizes: self.added_factors().map(factor_sizes).collect(),
            new_values,
            old_runs,
            batches: stages.batches().iter().map(ExactSizeIterator::len).collect(),
            sizes: stages.sizes,
        }
    }
}
