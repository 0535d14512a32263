//! Describes a factor's strata and values in words, with only the digits that matter.

use crate::common::wording::{number, significant};
use crate::designs::latin::Domain;
use crate::designs::latin::space::levels::{Levels, Origin};
use crate::designs::latin::space::scale::Scale;

/// Returns a text such as `8 of 10 strata filled (80%)`. The share is never rounded up to 100%.
pub(crate) fn share(filled: usize, strata: usize) -> String {
    let Some(tenths) = (1000 * filled as u64).checked_div(strata as u64) else {
        return "not varied yet".to_owned();
    };
    let tenths = u32::try_from(tenths).unwrap_or(0);
    format!("{filled} of {strata} strata filled ({}%)", f64::from(tenths) / 10.0)
}

/// The least and the greatest of `values`.
pub(crate) fn extent(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
}

/// Names the distribution that a factor follows, if any, and gives its median and central 95%.
pub(crate) fn meaning(domain: &Domain) -> Option<String> {
    let curve = match domain.scale() {
        Scale::Curve(curve) => curve,
        Scale::Levels(Levels { origin: Origin::Rounded(curve), .. }) => curve,
        _ => return None,
    };
    let marks = [0.5, 0.025, 0.975].map(|share| curve.value_at(share));
    let width = marks[2] - marks[1];
    let shown = |value: f64| number(tidy(value, width.min(value.abs().max(1e-9 * width))));
    let [median, low, high] = marks.map(shown);
    Some(format!("{:#}: median {median}, central 95% from {low} to {high}", curve.distribution))
}

/// Rounds `value` to four significant digits, or to as many more as keep the error within a
/// thousandth of `width`.
fn tidy(value: f64, width: f64) -> f64 {
    let is_close = |&digits: &usize| (significant(value, digits) - value).abs() <= width / 1000.0;
    significant(value, (4..17).find(is_close).unwrap_or(17))
}

/// Formats the range of a factor's values that its strata `start..end` cover, as `0.2 to 0.4`, with
/// enough digits to tell the borders of neighbouring strata apart.
pub(crate) fn stretch(scale: Scale, [start, end]: [usize; 2], strata: usize) -> String {
    let ends = scale.ends([start, end], strata);
    if scale.levels().is_some() {
        return span_of_levels(scale, ends);
    }
    // A distribution's outer strata may be infinitely wide, so the width of a nearby stratum is
    // used.
    let nearby = if ends[0].is_finite() && start + 1 < strata { start } else { start.max(2) - 1 };
    let [low, next] = scale.ends([nearby, strata.min(nearby + 1)], strata);
    let width = Some(next - low).filter(|width| width.is_finite()).unwrap_or(f64::MAX);
    let [low, high] = ends.map(|value| {
        let is_zero = value.abs() < width / 1e6 && width < f64::MAX && scale.bounds()[0] < 0.0;
        number(tidy(if is_zero { 0.0 } else { value }, width))
    });
    format!("{low} to {high}")
}

pub(crate) fn span_of_levels(scale: Scale, ends: [f64; 2]) -> String {
    let [low, high] = ends.map(|value| scale.text(value));
    if low == high { low } else { format!("{low} to {high}") }
}
