//! Whether the mark in `1,250` or `1.250` is a decimal one, or separates thousands.

use crate::common::text::Mark;
use crate::common::text::number::Numeral;
use crate::designs::latin::space::scale::Scale;
use crate::designs::study::FactorColumn;

type RunAndFactor = (usize, usize);

/// What a table's numbers show of its marks. Arrays have an item for each [`Mark`].
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    /// Whether the mark is known to be a decimal one.
    pub is_proved: [bool; 2],
    /// The first value of a factor that has the mark.
    first: [Option<RunAndFactor>; 2],
    /// For each factor, its first value such as `1,250`, and the largest of those.
    doubtful: Vec<Option<(RunAndFactor, Mark, f64)>>,
}

impl Evidence {
    /// Takes in a number from any column.
    pub(super) fn see(&mut self, numeral: Numeral) {
        if let Some(mark) = numeral.mark() {
            self.is_proved[mark as usize] |= !numeral.may_be_thousands();
        }
    }

    /// Takes in a factor's value.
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

    /// Takes in what `later` rows show.
    pub(super) fn merge(&mut self, later: Self) {
        for mark in 0..2 {
            self.is_proved[mark] |= later.is_proved[mark];
            self.first[mark] = self.first[mark].or(later.first[mark]);
        }
        later.doubtful.into_iter().flatten().for_each(|own| self.add_doubtful(own));
    }

    /// A value that cannot be read for certain, and why.
    pub(super) fn doubt(&self, factors: &[FactorColumn]) -> Option<(RunAndFactor, &'static str)> {
        let mut doubtful = self.doubtful.iter().flatten();
        if let ([Some(point), Some(comma)], Some(_)) = (self.first, doubtful.clone().next()) {
            let why = "the table has both decimal points and decimal commas, so one may separate thousands";
            return Some((point.max(comma), why));
        }
        // As thousands, values far outside their bounds are not what was meant.
        let &(spot, ..) = doubtful.find(|&&((_, factor), mark, largest)| {
            let [low, high] = typical_bounds(factors[factor].domain.scale()).map(f64::abs);
            !self.is_proved[mark as usize] && 1000.0 * largest <= 2.0 * low.max(high)
        })?;
        Some((spot, "cannot tell whether this number has decimals or a thousands separator"))
    }

    /// The mark of the factors' values, if any has one.
    pub(super) fn mark(&self) -> Option<Mark> {
        [Mark::Comma, Mark::Point].into_iter().find(|&mark| self.first[mark as usize].is_some())
    }
}

/// A distribution may have no bounds, but hardly a value lies past these.
fn typical_bounds(scale: Scale) -> [f64; 2] {
    if let Scale::Curve(curve) = scale {
        [1e-6, 1.0 - 1e-6].map(|share| curve.value_at(share))
    } else {
        scale.bounds()
    }
}
