//! Numbers as people write them, read exactly.

use super::error::{Place, ReadError, Result};
use super::limits::MAX_TOKEN_BYTES;
use super::quote::quoted;
use super::source::Source;

/// The parts of a decimal numeral such as `-1.50e+03`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Numeral<'a> {
    pub negative: bool,
    pub integer: &'a str,
    pub fraction: &'a str,
    pub exponent: i32,
}

/// Why a text is not the number that was needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    NotANumber,
    NotWhole,
    TooLarge,
    /// It is a number, and this is said of it.
    Is(&'static str),
}

impl<'a> Numeral<'a> {
    /// Reads all of `text`. The decimal mark is a point or a comma.
    pub(crate) fn parse(text: &'a str) -> Option<Self> {
        let digits =
            |text: &'a str| text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        let negative = text.starts_with(['-', '−']);
        let (integer, rest) = digits(text.strip_prefix(['+', '-', '−']).unwrap_or(text));
        let (fraction, rest) = rest.strip_prefix(['.', ',']).map_or(("", rest), digits);
        let exponent = match rest {
            "" => 0,
            _ => rest.strip_prefix(['e', 'E'])?.parse::<i16>().ok()?.into(),
        };
        let has_digits = !(integer.is_empty() && fraction.is_empty());
        let numeral = Self { negative, integer, fraction, exponent };
        (has_digits && text.len() <= MAX_TOKEN_BYTES).then_some(numeral)
    }

    /// The power of ten that the last printed digit stands for.
    pub(crate) fn last_digit(self) -> i32 {
        self.exponent - i32::try_from(self.fraction.len()).unwrap_or(0)
    }

    /// Half a unit of the last printed digit.
    pub(crate) fn rounding(self) -> f64 {
        (0.5 * 10_f64.powi(self.last_digit())).min(f64::MAX)
    }

    /// Whether its mark may as well separate thousands, as in `1,250`.
    pub(crate) fn may_be_thousands(self) -> bool {
        let leads = (1..=3).contains(&self.integer.len()) && !self.integer.starts_with('0');
        leads && self.fraction.len() == 3 && self.exponent == 0
    }

    /// The nearest `f64` to `text`, which this was parsed from.
    pub(crate) fn value(self, text: &str) -> f64 {
        let sign = if self.negative { "-" } else { "" };
        let plain =
            || format!("{sign}0{}.{}e{}", self.integer, self.fraction, self.exponent).parse();
        text.parse().or_else(|_| plain()).unwrap_or(f64::NAN)
    }

    /// The value, if it is whole. No floating point is involved, so nothing is rounded.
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

/// `1,250.5` or `1 250.5` without its separators of thousands, if it has any.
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
    /// The error for `text`, which stands at `place`.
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
    /// Passes the token at the cursor, if `parse` accepts it as `what`.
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
        let (value, bytes) = (parse(token).map_err(|flaw| flaw.at(place, token))?, token.len());
        self.advance(bytes);
        Ok(value)
    }
}
