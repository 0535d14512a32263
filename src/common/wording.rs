//! Pieces of English that many messages share.

use std::fmt;

/// Formats a count and its noun in the singular or the plural, as in `1 move` and `3 moves`.
pub fn counted<N>(count: N, noun: &str) -> impl fmt::Display
where
    N: fmt::Display + PartialEq + From<u8>,
{
    let (stem, ending) = match noun {
        _ if count == N::from(1) => (noun, ""),
        "stratum" => ("strata", ""),
        _ => (noun, "s"),
    };
    fmt::from_fn(move |f| write!(f, "{count} {stem}{ending}"))
}

/// Names one thing or several after their noun, as in `factor speed` and `factors speed, load`.
#[cfg(feature = "tables")]
pub(crate) fn named(
    noun: &str,
    names: impl IntoIterator<Item: ToString, IntoIter: ExactSizeIterator>,
) -> String {
    let names = names.into_iter().map(|name| name.to_string());
    let ending = agreeing(names.len(), "", "s");
    format!("{noun}{ending} {}", listed(names).join(", "))
}

/// Picks the words that agree with a subject of `count` things, such as `is` or `are`.
#[cfg(feature = "tables")]
pub(crate) fn agreeing<T>(count: usize, singular: T, plural: T) -> T {
    if count == 1 { singular } else { plural }
}

/// Formats `value` with the fewest digits that read back as the same number. Only a tiny or huge
/// value gets an exponent.
#[must_use]
pub fn number(value: f64) -> impl fmt::Display {
    let is_plain = value == 0.0 || (1e-5..1e15).contains(&value.abs());
    fmt::from_fn(move |f| if is_plain { write!(f, "{value}") } else { write!(f, "{value:e}") })
}

/// Rounds `value` to `digits` significant digits.
#[cfg(feature = "tables")]
#[must_use]
pub fn significant(value: f64, digits: usize) -> f64 {
    format!("{value:.0$e}", digits.saturating_sub(1)).parse().unwrap_or(value)
}

/// The most items that a message lists one by one.
#[cfg(feature = "tables")]
pub(crate) const MAX_LISTED: usize = 10;

/// Returns the first few of `items`. If there are more, a last entry such as `and 3 more` follows.
#[cfg(feature = "tables")]
pub(crate) fn listed(items: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    first_of(items, MAX_LISTED)
}

/// Returns the first `count` of `items`. If there are more, a last entry such as `and 3 more`
/// follows.
#[cfg(feature = "tables")]
pub(crate) fn first_of(items: impl ExactSizeIterator<Item = String>, count: usize) -> Vec<String> {
    let more = (items.len() > count).then(|| format!("and {} more", items.len() - count));
    items.take(count).chain(more).collect()
}

/// Formats a rising list of study sizes, which are numbers of runs, as a user would type it on the
/// command line. Four or more evenly spaced sizes in a row become a range, such as `20..100+20`.
#[cfg(feature = "tables")]
pub(crate) fn sizes(mut sizes: &[usize]) -> String {
    let mut items = Vec::new();
    while let [first, rest @ ..] = sizes {
        let step = rest.first().map_or(0, |next| next - first);
        let steps = sizes.windows(2).take_while(|pair| pair[1] - pair[0] == step).count();
        let steps = if steps < 3 { 0 } else { steps };
        items.push(match (steps, step) {
            (0, _) => first.to_string(),
            (_, 1) => format!("{first}..{}", sizes[steps]),
            _ => format!("{first}..{}+{step}", sizes[steps]),
        });
        sizes = &rest[steps..];
    }
    items.join(",")
}
