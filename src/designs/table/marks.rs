//! Decides whether the comma or point in `1,250` or `1.250` is a decimal mark or a thousands
//! separator.

use crate::common::text::Mark;
use crate::common::text::number::Numeral;
use crate::designs::latin::space::scale::Scale;
use crate::designs::study::FactorColumn;

type RunAndFactor = (usize, usize);

/// What a table's numbers show about its decimal mark. Each array has an item for each [`Mark`].
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    /// For the point and for the comma, whether the table is known to use it as a decimal mark.
    pub is_proved: [bool; 2],
    /// For the point and for the comma, the run and the factor of the first value that contains it.
    first: [Option<RunAndFactor>; 2],
    /// An entry for each factor that has ambiguous values such as `1,250`. It holds the position of
    /// the first such value, and that value's mark (point or comma). It also holds the largest
    /// magnitude of any such value, with `1,250` read as 1.25.
    doubtful: Vec<Option<(RunAndFactor, Mark, f64)>>,
}

impl Evidence {
    /// Notes whether a number, which may be from any column, shows that its point or comma is a
    /// decimal mark and not a thousands separator.
    pub(super) fn see(&mut self, numeral: Numeral) {
        if let Some(mark) = numeral.mark() {
            self.is_proved[mark as usize] |= !numeral.may_be_thousands();
        }
    }

    /// Notes what a factor's value shows about the decimal mark, and where the value is.
    #[inline]
    pub(super) fn add(&mut self, spot: RunAndFactor, numeral: Numeral, value: f64) {
        let Some(mark) = numeral.mark() else { return };
        self.first[mark as usize].get_or_insert(spot);
        if numeral.may_be_thousands() {
            self.add_doubtful((spot, mark, value.abs()));
        } else {
            self.is_proved[mark as usize] = true;
        }
    }

    fn add_doubtful(&mut self, doubtful @ ((_, factor), _, size): (RunAndFactor, Mark, f64)) {
        self.doubtful.resize(self.doubtful.len().max(factor + 1), None);
        let (.., largest) = self.doubtful[factor].get_or_insert(doubtful);
        *largest = largest.max(size);
    }

    /// Merges in what `later` rows of the table show about its decimal mark.
    pub(super) fn merge(&mut self, later: Self) {
        for mark in 0..2 {
            self.is_proved[mark] |= later.is_proved[mark];
            self.first[mark] = self.first[mark].or(later.first[mark]);
        }
        later.doubtful.into_iter().flatten().for_each(|doubtful| self.add_doubtful(doubtful));
    }

    /// Finds a factor's value whose point or comma could be either a decimal mark or a thousands
    /// separator. Returns its run and factor, and the reason for the doubt.
    pub(super) fn doubt(&self, factors: &[FactorColumn]) -> Option<(RunAndFactor, &'static str)> {
        let mut doubtful = self.doubtful.iter().flatten();
        if let ([Some(point), Some(comma)], Some(_)) = (self.first, doubtful.clone().next()) {
            let why = "the table has both decimal points and decimal commas, so one may separate thousands";
            return Some((point.max(comma), why));
        }
        // If reading the mark as a thousands separator would put a factor's values far outside its
        // bounds, the mark must be a decimal mark.
        let &(spot, ..) = doubtful.find(|&&((_, factor), mark, largest)| {
            let [low, high] = typical_bounds(factors[factor].domain.scale()).map(f64::abs);
            !self.is_proved[mark as usize] && 1000.0 * largest <= 2.0 * low.max(high)
        })?;
        Some((spot, "cannot tell whether this number has decimals or a thousands separator"))
    }

    /// The decimal mark in the factors' values, or `None` if no value contains a point or a comma.
    pub(super) fn mark(&self) -> Option<Mark> {
        [Mark::Comma, Mark::Point].into_iter().find(|&mark| self.first[mark as usize].is_some())
    }
}

/// Bounds within which nearly all of a factor's values lie. A distribution may be unbounded, so its
/// quantiles at one in a million from each end are used.
fn typical_bounds(scale: Scale) -> [f64; 2] {
    if let Scale::Curve(curve) = scale {
        [1e-6, 1.0 - 1e-6].map(|share| curve.value_at(share))
    } else {
        scale.bounds()
    }
}
