//! Parses numbers as people write them, such as with a decimal comma or thousands separators, and
//! keeps their exact digits.

use super::error::{Place, ReadError, Result};
use super::limits::MAX_TOKEN_BYTES;
use super::mark::Mark;
use super::quote::quoted;
use super::source::Source;

/// The powers of ten that floating point holds exactly.
pub(crate) const POWERS_OF_TEN: [f64; 23] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
];

/// The parts of a decimal numeral such as `-1.50e+03`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numeral<'a> {
    pub negative: bool,
    pub integer: &'a str,
    pub fraction: &'a str,
    pub exponent: i32,
    has_comma: bool,
}

/// Why a text is not the number that was needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    NotANumber,
    NotWhole,
    TooLarge,
    /// The text is a number, but has the fault that this phrase describes, such as "not a finite
    /// number".
    Is(&'static str),
}

impl<'a> Numeral<'a> {
    /// Parses `text`, all of which must be one numeral. The decimal mark may be a point or a comma.
    #[inline]
    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        let digits =
            |text: &'a str| text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let (negative, unsigned) = match text.as_bytes().first() {
            Some(b'0'..=b'9') => (false, text),
            _ => (text.starts_with(['-', '−']), text.strip_prefix(['+', '-', '−']).unwrap_or(text)),
        };
        let (integer, rest) = digits(unsigned);
        let has_comma = rest.starts_with(',');
        let (fraction, rest) = rest.strip_prefix(['.', ',']).map_or(("", rest), digits);
        let exponent = match rest {
            "" => 0,
            _ => rest.strip_prefix(['e', 'E'])?.parse::<i16>().ok()?.into(),
        };
        let has_digits = !(integer.is_empty() && fraction.is_empty());
        let numeral = Self { negative, integer, fraction, exponent, has_comma };
        (has_digits && text.len() <= MAX_TOKEN_BYTES).then_some(numeral)
    }

    /// Returns the numeral's decimal mark, or `None` if the numeral has no decimals.
    pub(crate) fn mark(self) -> Option<Mark> {
        (!self.fraction.is_empty()).then_some(if self.has_comma {
            Mark::Comma
        } else {
            Mark::Point
        })
    }

    /// Returns the power of ten that the number's last printed digit stands for, such as −2 for
    /// `1.25`.
    pub(crate) fn last_digit(self) -> i32 {
        self.exponent - i32::try_from(self.fraction.len()).unwrap_or(0)
    }

    /// Returns the largest error that rounding this number for printing can have caused: half a
    /// unit of the last printed digit.
    #[inline]
    pub(crate) fn rounding(self) -> f64 {
        // `powi` runs a loop, so the table of powers is tried first. The table covers most numbers.
        let power = usize::try_from(-self.last_digit()).ok().and_then(|at| POWERS_OF_TEN.get(at));
        power.map_or_else(
            || (0.5 * 10_f64.powi(self.last_digit())).min(f64::MAX),
            |power| 0.5 / power,
        )
    }

    /// Whether the numeral's decimal mark could equally be a thousands separator, as in `1,250`.
    pub(crate) fn may_be_thousands(self) -> bool {
        let leads = (1..=3).contains(&self.integer.len()) && !self.integer.starts_with('0');
        leads && self.fraction.len() == 3 && self.exponent == 0
    }

    /// Returns the `f64` that is nearest to this numeral. `text` must be the text that the numeral
    /// was parsed from.
    pub(crate) fn value(self, text: &str) -> f64 {
        let sign = if self.negative { "-" } else { "" };
        let plain =
            || format!("{sign}0{}.{}e{}", self.integer, self.fraction, self.exponent).parse();
        text.parse().or_else(|_| plain()).unwrap_or(f64::NAN)
    }

    /// Returns the numeral's value, if that is a whole number. No floating point is involved, so
    /// nothing is rounded.
    pub(crate) fn whole(self) -> std::result::Result<i64, Flaw> {
        let digits =
            self.integer.bytes().chain(self.fraction.bytes()).rev().map(|digit| digit - b'0');
        let mut total = 0_i64;
        for (digit, power) in digits.zip(self.last_digit()..).filter(|&(digit, _)| digit != 0) {
            let power = u32::try_from(power).map_err(|_| Flaw::NotWhole)?;
            let worth = 10_i64.checked_pow(power).and_then(|unit| unit.checked_mul(digit.into()));
            total = worth.and_then(|worth| total.checked_add(worth)).ok_or(Flaw::TooLarge)?;
        }
        Ok(if self.negative { -total } else { total })
    }
}

pub(crate) fn whole(text: &str) -> std::result::Result<i64, Flaw> {
    match text.parse() {
        Ok(plain) if text.len() <= MAX_TOKEN_BYTES => Ok(plain),
        _ => Numeral::parse(text).ok_or(Flaw::NotANumber)?.whole(),
    }
}

/// Removes the thousands separators from a number such as `1,250.5` or `1 250.5`, whose decimal
/// mark is `decimal`. Returns `None` if `text` is not a number with such separators.
pub(crate) fn ungrouped(text: &str, decimal: char) -> Option<String> {
    text.strip_prefix(['+', '-', '−']).unwrap_or(text).strip_prefix(|c| matches!(c, '1'..='9'))?;
    let is_gap =
        |c| c != decimal && matches!(c, '.' | ',' | '\'' | ' ' | '’' | '\u{a0}' | '\u{202f}');
    let (integer, fraction) = text.split_at(text.find(decimal).unwrap_or(text.len()));
    let (first, others) = integer.trim_start_matches(['+', '-', '−']).split_once(is_gap)?;
    let is_grouped = (1..=3).contains(&first.len())
        && others.split(is_gap).all(|group| group.len() == 3 && group.parse::<u16>().is_ok());
    let plain = is_grouped.then(|| integer.replace(is_gap, "") + fraction)?;
    Numeral::parse(&plain).is_some().then_some(plain)
}

/// Whether `text` is a number, with or without separators of thousands.
pub(crate) fn is_number(text: &str) -> bool {
    Numeral::parse(text).is_some() || ['.', ','].iter().any(|&mark| ungrouped(text, mark).is_some())
}

pub(crate) fn is_ellipsis(text: &str) -> bool {
    text.starts_with("..") || text.starts_with(['…', '⋮'])
}

impl Flaw {
    /// Makes the error that says why `text` is not the number that was needed. `place` is the
    /// text's line and column in the input.
    pub(crate) fn at(self, place: Place, text: &str) -> ReadError {
        place.error(self.describe(text))
    }

    pub(crate) fn describe(self, text: &str) -> String {
        let shown = quoted(text);
        let lookalike = text.chars().find(|c| "OolI".contains(*c));
        let is_typo = text.chars().all(|c| c.is_ascii_digit() || Some(c) == lookalike);
        match (self, lookalike) {
            (Self::NotANumber, _) if text.len() > MAX_TOKEN_BYTES => {
                format!("{shown} is past the limit of {MAX_TOKEN_BYTES} bytes for a number")
            }
            (Self::NotANumber, _) if is_ellipsis(text) => {
                format!("{shown} shows that rows were left out when this was printed")
            }
            (Self::NotANumber, Some(letter)) if is_typo => {
                format!("{shown} is not a number: it has the letter {letter} in place of a digit")
            }
            (Self::NotANumber, _) => format!("{shown} is not a number"),
            (Self::NotWhole, _) => format!("{shown} is not a whole number"),
            (Self::TooLarge, _) => format!("{shown} is too large"),
            (Self::Is(fault), _) => format!("{shown} is {fault}"),
        }
    }
}

impl Source<'_> {
    /// Parses the token at the cursor with `parse`, and moves past the token. `what` names the
    /// expected value, for the error if there is no token.
    pub(crate) fn number<T>(
        &mut self,
        what: &str,
        parse: impl FnOnce(&str) -> std::result::Result<T, Flaw>,
    ) -> Result<T> {
        let place = self.place();
        let token = self.token()?;
        if token.is_empty() {
            return Err(self.unexpected(what));
        }
        let value = parse(token).map_err(|flaw| flaw.at(place, token))?;
        let bytes = token.len();
        self.advance(bytes);
        Ok(value)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(20_000))]

        #[test]
        fn a_numeral_has_the_value_that_the_standard_library_reads(
            text in "[+-]?[0-9]{1,9}(\\.[0-9]{0,12})?(e-?[0-2]?[0-9])?",
        ) {
            let value = Numeral::parse(&text).unwrap().value(&text);
            prop_assert_eq!(value.to_bits(), text.parse::<f64>()?.to_bits());
            let typed = text.replace('.', ",").replacen('-', "−", usize::from(text.starts_with('-')));
            prop_assert_eq!(Numeral::parse(&typed).unwrap().value(&typed).to_bits(), value.to_bits());
        }
    }
}
