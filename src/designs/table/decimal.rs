//! A number held as an integer and a count of decimals, so that it prints as quickly as an integer.

#![expect(
    clippy::cast_possible_truncation,
    clippy::cast_precision_loss,
    reason = "only a number of up to 15 digits is printed from them"
)]

use crate::common::text::number::POWERS_OF_TEN;

#[derive(Clone, Copy)]
pub(super) struct Decimal {
    digits: i64,
    decimals: usize,
}

impl Decimal {
    pub(super) fn whole(digits: i64) -> Self {
        Self { digits, decimals: 0 }
    }

    /// Rounds `value` to the fewest decimals whose spacing is at most `reach`. For example, a
    /// `reach` of 0.03 gives two decimals, which are 0.01 apart. Returns `None` if that takes too
    /// many digits.
    #[inline]
    pub(super) fn near(value: f64, reach: f64) -> Option<Self> {
        let decimals = POWERS_OF_TEN.iter().position(|power| power * reach >= 1.0)?;
        let scaled = value * POWERS_OF_TEN[decimals];
        // Round by adding a half and truncating, because `round` would be a call into a library.
        let digits = (scaled + 0.5_f64.next_down().copysign(scaled)) as i64;
        (scaled.abs() < 1e18).then_some(Self { digits, decimals })
    }

    /// The value that parsing the printed number will give.
    #[inline]
    pub(super) fn value(self) -> f64 {
        self.digits as f64 / POWERS_OF_TEN[self.decimals]
    }

    /// Whether [`number`](crate::wording::number) would print these same digits, apart from at most
    /// one trailing zero.
    #[inline]
    pub(super) fn is_as_displayed(self) -> bool {
        self.digits.abs() < 10_i64.pow(15) && self.digits % 100 != 0 && self.value().abs() >= 1e-5
    }

    /// Appends the number to `text`, with `mark` as its decimal point. The number must be whole or
    /// [as displayed](Self::is_as_displayed).
    #[inline]
    pub(super) fn push(self, mark: char, text: &mut String) {
        let Self { digits, decimals } = match self {
            Self { digits, decimals: 1.. } if digits % 10 == 0 => {
                Self { digits: digits / 10, decimals: self.decimals - 1 }
            }
            _ => self,
        };
        let mut buffer = itoa::Buffer::new();
        let all = buffer.format(digits.unsigned_abs());
        let (integer, fraction) = all.split_at(all.len().saturating_sub(decimals));
        if digits < 0 {
            text.push('-');
        }
        text.push_str(if integer.is_empty() { "0" } else { integer });
        if decimals > 0 {
            text.push(mark);
            (fraction.len()..decimals).for_each(|_| text.push('0'));
            text.push_str(fraction);
        }
    }
}
