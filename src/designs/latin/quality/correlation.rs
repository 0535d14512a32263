//! Spearman's rank correlations between factors, and which of them are more than chance.
//!
//! The measure is from Spearman (1904), "The proof and measurement of association between two
//! things". It is the ordinary correlation of the values' ranks, so it does not depend on a
//! factor's scale or distribution.

use crate::common::parallel;
use crate::designs::latin::Design;
use crate::designs::latin::cube::{Column, Kind, dot, unit_ranks};
use crate::designs::latin::design::Past;

/// The indices of two factors, and the rank correlation between them.
type Correlation = ([usize; 2], f64);

/// Correlations are computed only if runs × factors² is at most this number.
const MAX_TERMS: usize = 1_000_000_000;

/// How many runs are processed at a time when the factors' correlations are computed, so that the
/// data stays in the CPU cache.
const BLOCK: usize = 8192;

/// The fewest runs in which a correlation can count as more than chance. With fewer runs, two
/// factors too often have the same order by accident.
const MIN_EVIDENT: usize = 6;

/// A correlation counts as more than chance if its test score passes a threshold. The threshold is
/// set for a random design, and is lowered if most pairs of factors are less correlated than in a
/// random design. It is never lowered to less than this share of its full value.
const LEAST_CHANCE: f64 = 0.5;

impl Design<'_> {
    /// For each of the `asked` correlations, the value that these runs and new ones reach together.
    pub(in crate::designs::latin) fn correlations_with(
        &self,
        new_values: &[f64],
        asked: &[([usize; 2], f64)],
    ) -> Vec<f64> {
        if asked.is_empty() {
            return Vec::new();
        }
        let values = [self.values, new_values].concat();
        let past = Past { before: self.past.before, ..Past::default() };
        let whole = Design { past, ..self.with_values(&values) };
        asked.iter().map(|&(pair, _)| whole.correlation(pair)).collect()
    }

    /// The rank correlation of two factors, over the runs that were made after both factors were in
    /// the study.
    pub(in crate::designs::latin) fn correlation(&self, pair: [usize; 2]) -> f64 {
        let shared = self.slice(self.first_with(pair)..self.runs());
        let [a, b] = pair.map(|factor| unit_ranks(shared.cube_column(factor).places));
        dot(&a, &b).clamp(-1.0, 1.0)
    }

    /// The correlation of each pair of factors whose values have an order. The list is empty if the
    /// design is too large.
    pub(crate) fn correlations(&self) -> Vec<Correlation> {
        let factors = self.correlated();
        let mut starts: Vec<usize> = factors.iter().map(|&factor| self.before(factor)).collect();
        starts.sort_unstable();
        starts.dedup();
        let from = |start: usize| {
            let shared = self.slice(start..self.runs());
            let all = of_all(&factors, shared.runs(), |factor| shared.cube_column(factor));
            all.into_iter().filter(move |&(pair, _)| self.first_with(pair) == start)
        };
        starts.into_iter().flat_map(from).collect()
    }

    /// The correlations that are too strong to be chance, strongest first. A pair is left out if
    /// both its factors appear in `asked`, because its correlation may follow from the requested
    /// ones.
    ///
    /// Two or three random designs in a hundred have such a correlation. If the other pairs show
    /// that the design was made to be uncorrelated, the threshold for a correlation's test score
    /// falls by as much as half.
    ///
    /// The score is Fisher's transformation, atanh, of the correlation, which is nearly normal. Its
    /// variance for a rank correlation, 1.06 / (*n* − 3), is from Fieller, Hartley and Pearson
    /// (1957), "Tests for rank correlation coefficients. I".
    ///
    /// Many pairs are tested at once, by the rule of Benjamini and Hochberg (1995), "Controlling
    /// the false discovery rate: a practical and powerful approach to multiple testing". The pairs
    /// are sorted from the strongest down, and each rank has a lower bar than the rank before. The
    /// last pair that clears its bar passes, and so do all stronger pairs.
    pub(crate) fn evident_correlations(&self, asked: &[Correlation]) -> Vec<Correlation> {
        if self.runs() < MIN_EVIDENT {
            return Vec::new();
        }
        let mut pairs = self.scored_correlations();
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let typical = pairs.get(pairs.len() / 2).map_or(1.0, |&(score, _)| score);
        let chance = (3.0 * typical).clamp(LEAST_CHANCE, 1.0);

        // By Benjamini and Hochberg's rule, each pair that passes lowers the bar for the next.
        let bar = |rank: usize| (2.0 * (15.0 * pairs.len() as f64 / rank as f64).ln()).sqrt();
        let passing = (1..=pairs.len()).rfind(|&rank| pairs[rank - 1].0 > chance * bar(rank));
        let is_asked = |factor| asked.iter().any(|(pair, _)| pair.contains(factor));
        let evident = pairs[..passing.unwrap_or(0)].iter().map(|(_, each)| each);
        evident.filter(|(pair, _)| !pair.iter().all(is_asked)).copied().collect()
    }

    /// Whether two factors are so correlated that chance is out of the question.
    #[cfg(feature = "tables")]
    pub(crate) fn are_clearly_correlated(&self) -> bool {
        /// Chance gives such a score to one pair in about 150,000.
        const CLEAR_SCORE: f64 = 4.5;
        self.scored_correlations().iter().any(|&(score, _)| score > CLEAR_SCORE)
    }

    /// Each correlation that rests on enough runs, after its *score*: its distance from 0 in
    /// standard deviations.
    fn scored_correlations(&self) -> Vec<(f64, Correlation)> {
        let scored = |(pair, value): Correlation| {
            let runs = Some(self.runs() - self.first_with(pair)).filter(|&n| n >= MIN_EVIDENT)?;
            let value = value.clamp(-1.0, 1.0);
            Some((value.abs().atanh() * ((runs - 3) as f64 / 1.06).sqrt(), (pair, value)))
        };
        self.correlations().into_iter().filter_map(scored).collect()
    }

    /// The factors for which a correlation has a meaning: those that are not categories, and that
    /// vary between the runs.
    pub(super) fn correlated(&self) -> Vec<usize> {
        self.varied().filter(|&factor| Kind::of(self.scale(factor)).is_ordered()).collect()
    }

    /// The index of the first run that was made after both factors were in the study.
    fn first_with(&self, [a, b]: [usize; 2]) -> usize {
        self.before(a).max(self.before(b))
    }
}

/// The rank correlation of each pair of `factors`, where `column` gives a factor's coordinates in
/// all `runs` runs. The list is empty if there are fewer than two runs or factors, or if the design
/// is too large.
pub(super) fn of_all(
    factors: &[usize],
    runs: usize,
    column: impl Fn(usize) -> Column + Sync,
) -> Vec<Correlation> {
    let terms = factors.len().saturating_pow(2).saturating_mul(runs);
    if runs < 2 || factors.len() < 2 || terms > MAX_TERMS {
        return Vec::new();
    }
    let ranks = parallel::map(factors.len(), runs, |at| unit_ranks(column(factors[at]).places));
    let pairs = (0..factors.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    // A block of each column stays in the cache while it is multiplied with the other columns.
    let of_block = |block: usize| -> Vec<f64> {
        let part = |at: usize| &ranks[at][block * BLOCK..runs.min((block + 1) * BLOCK)];
        pairs.clone().map(|[a, b]| dot(part(a), part(b))).collect()
    };
    let blocks = parallel::map(runs.div_ceil(BLOCK), BLOCK * factors.len(), of_block);
    let total = |pair: usize| blocks.iter().map(|sums| sums[pair]).sum();
    pairs.enumerate().map(|(pair, [a, b])| ([factors[a], factors[b]], total(pair))).collect()
}
