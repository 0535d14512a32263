//! Whether a design is Latin, and where it is not.

use std::ops::Range;

use super::floors::Floors;
use super::seating::{Clash, Seating};
use super::space::scale::Scale;
use super::{Design, Error, Precision};
use crate::common::parallel;

/// The result of checking whether a design is Latin: which strata its runs fill, and where several
/// runs compete for the same strata.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How many strata each factor was cut into for the check. It is one number for all factors.
    pub strata: usize,
    /// The filled, empty and overfull strata of each factor, in the order of the factors.
    pub factors: Vec<FactorReport>,
}

impl Report {
    /// Whether the design is Latin, or is part of a Latin design of the size that was checked: in
    /// no factor do runs compete for the same strata.
    #[must_use]
    pub fn is_latin(&self) -> bool {
        self.factors.iter().all(|factor| factor.clashes.is_empty())
    }
}

/// Which strata of one factor the runs fill, and where runs compete for them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FactorReport {
    /// The number of strata in this factor. It is the size at which the design was checked, less
    /// any runs from [before the factor was added](super::History::was).
    pub strata: usize,
    /// How many of the factor's strata are filled: the largest number that can each be matched with
    /// a different run. If a discrete factor counts as Latin because its values have nearly equal
    /// numbers of runs, each run counts as filling one stratum.
    pub filled: usize,
    /// The ranges of strata that stay empty, in order. The length of this list grows with the
    /// number of runs, and not with the number of strata.
    pub gaps: Vec<Range<usize>>,
    /// The groups of runs that outnumber the strata they lie in, from the lowest strata to the
    /// highest.
    pub clashes: Vec<Clash>,
    /// Whether some of the factor's strata count as filled only because the check allows for
    /// rounding of the values.
    pub reliance: Reliance,
    /// The runs whose value lies just outside the stratum that they are counted in, but near enough
    /// that rounding could explain the difference.
    pub leaning: Vec<usize>,
}

impl FactorReport {
    /// The fraction of the factor's strata that are filled.
    #[must_use]
    pub fn share_filled(&self) -> f64 {
        share_filled(self.filled, self.strata)
    }

    /// The index of each empty stratum, in order.
    pub fn empty(&self) -> impl Iterator<Item = usize> + Clone {
        self.gaps.iter().cloned().flatten()
    }
}

/// The fraction of `strata` that are filled. A factor that has not been varied yet has no strata,
/// and counts as completely filled.
pub(super) fn share_filled(filled: usize, strata: usize) -> f64 {
    if strata == 0 { 1.0 } else { filled as f64 / strata as f64 }
}

/// Whether a design's values fill their strata as they stand, or only because the check allows for
/// rounding. The design's [`Precision`] says how much rounding is allowed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reliance {
    /// The check does not depend on rounding: just as many strata would be filled if the values
    /// were taken as exact.
    None,
    /// Some value fills a stratum only because the value is within rounding of that stratum.
    Rounding,
    /// The check proves little, for two reasons together. Some value fills a stratum only because
    /// rounding is allowed for. And some value is rounded so coarsely that its true value could be
    /// anywhere in an interval wider than a stratum.
    CoarseRounding,
}

impl Design<'_> {
    /// Checks whether each of the *n* strata of each factor holds a run, in O(*d* · *n* log *n*)
    /// for *n* runs of *d* factors.
    ///
    /// A value on a border may count for either side.
    ///
    /// # Errors
    ///
    /// If there are no runs, or a factor's bounds are too close to hold the strata.
    pub fn check(&self) -> Result<Report, Error> {
        self.check_part(self.runs())
    }

    /// Checks whether these runs can be part of a Latin design of `strata` runs.
    ///
    /// ```
    /// use nrooks::latin::{Design, Factor};
    ///
    /// let design = Design::new(&[Factor::UNIT], &[0.1, 0.2, 0.9])?;
    /// assert_eq!(design.check_part(4)?.factors[0].clashes[0].runs, [0, 1]);
    /// assert!(design.check_part(6)?.is_latin());
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If `strata` is 0, is below the number of runs, is past the limits on a design's size, or is
    /// more than floating point can tell apart within some factor's bounds.
    pub fn check_part(&self, strata: usize) -> Result<Report, Error> {
        self.check_strata(strata)?;
        let seated = |factor| {
            let (judged, factor_strata) = self.judged(factor, strata);
            let mut seated = judged
                .settled_by_floor(factor, factor_strata)
                .unwrap_or_else(|| judged.seat(factor, factor_strata));
            let clashing = seated.clashes.iter_mut().flat_map(|clash| &mut clash.runs);
            clashing.chain(&mut seated.leaning).for_each(|run| *run += strata - factor_strata);
            seated
        };
        Ok(Report { strata, factors: parallel::map(self.factors.len(), self.runs(), seated) })
    }

    /// For each size *n* in `sizes`, checks the first *n* runs. If the design has fewer than *n*
    /// runs, they are checked as part of a design of *n* runs.
    ///
    /// # Errors
    ///
    /// As for [`Design::check_part`].
    pub fn check_stages(&self, sizes: &[usize]) -> Result<Vec<Report>, Error> {
        sizes.iter().map(|&size| self.slice(0..size.min(self.runs())).check_part(size)).collect()
    }

    /// Checks one factor quickly, by putting each value in the stratum that holds it, with no
    /// allowance for rounding. Returns the report that [`Design::seat`] would give, or `None` if
    /// that full matching is needed: two runs share a stratum, or the factor is discrete and has
    /// runs.
    fn settled_by_floor(&self, factor: usize, strata: usize) -> Option<FactorReport> {
        let wobble = self.scale(factor).wobble();
        let floors = match self.scale(factor) {
            Scale::Line(line) => {
                let shares = self.column(factor).map(|value| line.share(value) + wobble);
                Floors::distinct(shares, strata)?
            }
            Scale::Levels(_) if self.runs() > 0 => return None,
            _ => Floors::distinct(self.shares(factor).iter().map(|share| share + wobble), strata)?,
        };
        Some(FactorReport {
            strata,
            filled: self.runs(),
            gaps: floors.gaps(),
            clashes: Vec::new(),
            reliance: Reliance::None,
            leaning: Vec::new(),
        })
    }

    /// Checks whether one factor is Latin, by matching as many runs as possible to separate strata.
    /// A run may be matched to any stratum that its value could lie in, given rounding.
    fn seat(&self, factor: usize, strata: usize) -> FactorReport {
        let spans = self.spans(factor, strata);
        let seating = Seating::new(&spans, strata);
        let mut leaning = Vec::new();
        let mut reliance = Reliance::None;
        if seating.beats_floor && self.scale(factor).levels().is_none() {
            let exact = Design { precision: Precision::Exact, ..*self }.spans(factor, strata);
            let is_coarse =
                |[least, _, most]: [f64; 3]| (most - least) * strata as f64 > 1.0 + 1e-6;
            if Seating::new(&exact, strata).filled() < seating.filled() {
                let is_coarse = self.reaches(factor, 0..self.runs()).into_iter().any(is_coarse);
                reliance = if is_coarse { Reliance::CoarseRounding } else { Reliance::Rounding };
                let leans = |&(run, seat): &(usize, u32)| {
                    !(exact[run].first..=exact[run].last).contains(&seat)
                };
                leaning =
                    seating.displaced().into_iter().filter(leans).map(|(run, _)| run).collect();
                leaning.sort_unstable();
            }
        }
        let mut filled = seating.filled();
        let mut empty = seating.empty();
        let mut clashes = seating.clashes();
        if !clashes.is_empty() && self.can_balance(factor, strata) {
            filled = self.runs();
            clashes = Vec::new();
            empty.truncate(strata - filled);
        }
        let gaps = empty.chunk_by(|&a, &b| a + 1 == b);
        let gaps = gaps.map(|gap| gap[0] as usize..gap[0] as usize + gap.len()).collect();
        FactorReport { strata, filled, gaps, clashes, reliance, leaning }
    }

    /// Whether the runs can be part of a design of `strata` runs that is Latin in one factor.
    pub(super) fn fits(&self, factor: usize, strata: usize) -> bool {
        if self.can_balance(factor, strata) {
            return true;
        }
        // This is a quick test before the full seating. Where runs clash, a scan soon finds two
        // runs that can only count for the same single stratum.
        let (judged, strata) = self.judged(factor, strata);
        let mut is_claimed = vec![false; strata];
        let mut confined = judged.each_span(factor, strata).filter(|span| span.first == span.last);
        confined.all(|span| !std::mem::replace(&mut is_claimed[span.first as usize], true))
            && Seating::new(&judged.spans(factor, strata), strata).unseated.is_empty()
    }

    /// The first of `sizes` to which the design can be extended so that it is exactly Latin, with
    /// all its runs kept.
    ///
    /// ```
    /// use nrooks::latin::{Design, Factor};
    ///
    /// let design = Design::new(&[Factor::UNIT], &[0.45, 0.55])?;
    /// assert_eq!(design.first_exact_size(3..10), Some(4));
    /// # Ok::<(), nrooks::latin::Error>(())
    /// ```
    pub fn first_exact_size(&self, sizes: impl IntoIterator<Item = usize>) -> Option<usize> {
        // A factor whose runs clash at one size is likely to clash at the next, so it is tried
        // first.
        let mut spoiler = 0;
        sizes.into_iter().filter(|&size| self.check_strata(size).is_ok()).find(|&size| {
            let mut factors = (spoiler..self.factors.len()).chain(0..spoiler);
            let found = factors.find(|&factor| !self.fits(factor, size));
            found.inspect(|&factor| spoiler = factor).is_none()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::common::random::Random;
    use crate::designs::latin::Factor;

    #[test]
    fn where_floor_settles_a_factor_seating_agrees() {
        let factors = [Factor::linear(1.0, 2.0).unwrap(), Factor::log(1.0, 2.0).unwrap()];
        let mut random = Random::new(0);
        let mut settled = [0; 2];
        for _ in 0..5000 {
            let runs = random.below(12) as usize;
            let strata = runs.max(1) + random.below(3).pow(7) as usize;
            // Many of these are on a border, or on a bound.
            let mut value = || 1.0 + f64::from(random.below(41)) / 40.0;
            let values: Vec<f64> = (0..2 * runs).map(|_| value()).collect();
            let rounded = Precision::Within { absolute: 0.02, relative: 0.0 };
            let design = Design::with_precision(&factors, &values, rounded).unwrap();
            for factor in 0..2 {
                let quick = design.settled_by_floor(factor, strata);
                settled[usize::from(quick.is_some())] += 1;
                assert!(
                    quick.is_none_or(|report| report == design.seat(factor, strata)),
                    "{values:?}"
                );
            }
        }
        assert!(settled.iter().all(|&count| count > 1000), "{settled:?}");
    }
}
