//! More runs for a design, in the strata that its runs leave empty.

use super::deal::Deal;
use super::optimize::Search;
use super::stages::added;
use super::stages::{self, Stages};
use super::{Design, Error, Report, Sampler, failures, hitting_set, twins};
use crate::common::memory;
use crate::common::random::Random;

/// The runs that [`Design::extend_with`] adds, and those that it gives up.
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
    /// The correlations of the old runs that are beyond chance, and were not asked for. A search
    /// gives them to the new runs too, where it would otherwise make those cancel them.
    pub kept_correlations: Vec<([usize; 2], f64)>,
    /// The sizes that were asked for. The new runs of an earlier one come first.
    pub sizes: Vec<usize>,
    /// How many new runs each of those sizes adds.
    pub batches: Vec<usize>,
    /// Some lists of sizes leave so few designs that a stage cannot be as likely anywhere. This is
    /// the most by which the probability that a factor is beyond some value is then off, on average
    /// over seeds. It is not worked out among old runs, and is 0 there.
    pub stage_bias: f64,
    /// How many new runs are in the strata of a [failed](super::History::failed) one, or much
    /// nearer to it than runs are to each other.
    pub retries: usize,
    /// The sizes of each factor that was added later.
    own_sizes: Vec<(usize, Vec<usize>)>,
}

impl Extension {
    /// Whether the old runs that stay and the new ones are together exactly Latin.
    #[must_use]
    pub fn is_latin(&self) -> bool {
        self.old_runs.is_latin() || !self.dropped.is_empty()
    }

    /// One factor's strata at each size, which are fewer if it was [added](super::History::was).
    #[must_use]
    pub fn sizes_of(&self, factor: usize) -> &[usize] {
        self.own_sizes
            .iter()
            .find(|(own, _)| *own == factor)
            .map_or(&self.sizes, |(_, sizes)| sizes)
    }
}

impl Design<'_> {
    /// Adds runs until there are `runs`, in O(*d* · *N* log *N*) and the sampler's search.
    ///
    /// A Latin design extends exactly to any multiple of its size. At other sizes its runs mostly
    /// clash. They are then all kept, and as many strata are filled as can be, unless it is strict.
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
    /// As for [`Design::check_part`], and if the effort or the correlations are not sound. It cannot
    /// be strict once a factor that was [added](super::History::was) has runs of its own.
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

    /// The runs to give up, within so many steps, and whether no fewer would do. Some must clash.
    pub(crate) fn fewest_to_drop(
        &self,
        strata: usize,
        steps: usize,
    ) -> Result<(Vec<usize>, bool), Error> {
        // Giving up an earlier run would change the strata of such a factor.
        if self.added_factors().any(|factor| self.before(factor) < self.runs()) {
            let need = "no run can be given up once a factor that was added has runs of its own";
            return Err(Error::BadHistory { need });
        }
        let binds = |&factor: &usize| self.before(factor) == 0 && !self.can_balance(factor, strata);
        let mut binding = (0..self.factors.len()).filter(binds);
        let spans: Vec<_> = binding.clone().map(|factor| self.spans(factor, strata)).collect();
        let (dropped, is_proved) = hitting_set::fewest_to_drop(&spans, strata, steps);
        // The search knows only of seats, and balance might have spared a run.
        let proved_fewest = is_proved
            && (dropped.len() == 1 || binding.all(|factor| self.counts(factor, strata).is_none()));
        Ok((dropped, proved_fewest))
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
        self.check_strata(sizes[0])?;
        self.grow_in(Stages::after(self.runs(), sizes), sampler)
    }

    /// Replaces the runs that a staged design has lost, so that it is Latin at each size again.
    ///
    /// `stages` has, for each old run, the index of the first size that it counts in. Further sizes
    /// may follow those, as for [`Design::extend_in_stages`].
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
    /// As for [`Design::extend_in_stages`], and if a stage has more old runs than it adds.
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
        let (old_runs, mut random) = (self.check_part(stages.last())?, self.random(sampler));
        let (values, stage_bias) = stages::deal(self, &stages, sampler.centered, &mut random)?;
        Ok(Extension { stage_bias, ..self.arrange(values, stages, old_runs, &search, &mut random) })
    }

    /// New runs in the empty strata, which each factor deals out on its own.
    fn fill(&self, old_runs: Report, search: &Search) -> Result<Extension, Error> {
        let (width, strata, centered) =
            (self.factors.len(), old_runs.strata, search.sampler.centered);
        let mut random = self.random(search.sampler);
        let mut columns = Vec::with_capacity(width);
        let stages = Stages::after(self.runs(), &[strata]);
        for (factor, seated) in old_runs.factors.iter().enumerate() {
            let (old, strata) = &self.judged(factor, strata);
            let failed = self.with_values(self.past.failed);
            let deal = |centered, random: &mut Random| {
                Deal { old, factor, seated, strata: *strata, failed, centered }.values(random)
            };
            columns.push(added::deal_varied(self, &stages, factor, centered, &mut random, deal)?);
        }
        let mut values = memory::room_for((strata - self.runs()) * width);
        for run in 0..strata - self.runs() {
            values.extend(columns.iter().map(|column| column[run]));
        }
        drop(columns);
        Ok(self.arrange(values, stages, old_runs, search, &mut random))
    }

    /// One seed would deal each batch the same permutations, and so twins of the runs before it.
    ///
    /// So it takes in whether each old value rises from the run before. The value itself would not
    /// do, since machines differ in its last bit.
    fn random(&self, sampler: &Sampler) -> Random {
        // The first run is held against itself.
        let earlier = self.values.iter().take(self.factors.len()).chain(self.values);
        let rises = |(value, earlier): (&f64, &f64)| value - earlier > 1e-12 * value.abs();
        let stir = |seed: u64, rises: bool| Random::new(seed ^ u64::from(rises)).bits();
        Random::new(self.values.iter().zip(earlier).map(rises).fold(sampler.seed, stir))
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
        failures::avoid(self, &stages, search.sampler, &mut new_values, random);
        // Correlated factors must repeat their pairs, unless those far outnumber the runs.
        let tied: Vec<usize> = self.varying().filter(|&factor| search.ties(factor)).collect();
        if twins::are_rare(self, &tied, stages.last())
            && twins::part(self, &stages, &[], &mut new_values, random)
        {
            search.retie(self, &stages, &mut new_values, random);
        }
        twins::part(self, &stages, &tied, &mut new_values, random);
        added::start_varying(self, &stages, &mut new_values);
        let own_sizes = |factor| (factor, stages.without_first(self.before(factor)).sizes);
        Extension {
            dropped: Vec::new(),
            proved_fewest: true,
            correlations: search.reached(self, &new_values),
            kept_correlations: search.kept.clone(),
            stage_bias: 0.0,
            retries: failures::retries(self, &new_values, stages.last()),
            own_sizes: self.added_factors().map(own_sizes).collect(),
            new_values,
            old_runs,
            batches: stages.batches().iter().map(ExactSizeIterator::len).collect(),
            sizes: stages.sizes,
        }
    }
}
