//! A factor's name and ticks. Along an axis, strata are equally wide.

use crate::latin::space::scale::Scale;
use crate::render::svg::{Element, INK, MUTED, element, label};
use crate::text::quote::shortened;
use crate::wording::{number, significant};

/// Keeps marks at the bounds clear of the frame.
const PADDING: f64 = 6.0;

/// About how wide a character of a tick is, and the most that a tick has.
const CHARACTER: f64 = 6.3;
const MAX_CHARACTERS: usize = 9;

/// Where a share is, along a side.
pub(super) fn place(share: f64, side: f64) -> f64 {
    PADDING + share * (side - 2.0 * PADDING)
}

pub(super) struct Axis {
    name: String,
    /// Each one's share and text.
    ticks: Vec<(f64, String)>,
}

impl Axis {
    pub(super) fn of(scale: Scale, name: &str, side: f64) -> Self {
        let kind = match scale {
            Scale::Curve(_) => " (quantiles)",
            _ if scale.is_log() => " (log)",
            _ => "",
        };
        let room = count(side / 7.0) - kind.len();
        Self { name: shortened(name, room) + kind, ticks: ticks(scale, side) }
    }

    pub(super) fn of_order() -> Self {
        Self { name: "order of the rows".to_owned(), ticks: Vec::new() }
    }

    pub(super) fn places(&self, side: f64) -> impl Iterator<Item = f64> {
        self.ticks.iter().map(move |&(share, _)| place(share, side))
    }

    /// For a panel whose top left corner is at 0.
    pub(super) fn below(&self, side: f64) -> Element {
        let ticks = self.places(side).zip(&self.ticks);
        // A tick at an end leans inwards, away from the next panel's.
        let tick = |(x, (_, text)): (f64, &(f64, String))| {
            let half = (width(text) / 2.0 - 5.0).min(side / 2.0);
            label([x.clamp(half, side - half), side + 14.0], 11.0, MUTED, text)
        };
        let name = label([side / 2.0, side + 34.0], 13.0, INK, &self.name);
        element("g").children(ticks.map(tick)).child(name)
    }

    pub(super) fn beside(&self, side: f64) -> Element {
        let ticks = self.places(side).zip(&self.ticks);
        let ticks = ticks.map(|(y, (_, text))| label([-7.0, side - y], 11.0, MUTED, text));
        let turn = format!("translate(-72 {}) rotate(-90)", side / 2.0);
        element("g")
            .child(element("g").set("text-anchor", "end").children(ticks))
            .child(label([0.0, 0.0], 13.0, INK, &self.name).set("transform", turn))
    }
}

fn width(text: &str) -> f64 {
    CHARACTER * text.chars().count() as f64
}

#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "a few")]
fn count(real: f64) -> usize {
    real as usize
}

/// The finest set of round values whose texts do not touch.
fn ticks(scale: Scale, side: f64) -> Vec<(f64, String)> {
    let ticks = |values: Vec<f64>| -> Vec<(f64, String)> {
        let room =
            count(side / values.len().max(1) as f64 / CHARACTER).clamp(6, MAX_CHARACTERS + 1);
        let text = |value: f64| match scale.levels().and_then(|levels| levels.labels()) {
            Some(_) => shortened(&scale.text(value), room - 2),
            None => brief(value),
        };
        values.into_iter().map(|value| (scale.share(value), text(value))).collect()
    };
    let fits = |ticks: &Vec<(f64, String)>| {
        ticks.is_sorted_by(|(a, of_a), (b, of_b)| {
            let between = if scale.levels().is_some() { 5.0 } else { 14.0 };
            place(*b, side) - place(*a, side) >= width(of_a).midpoint(width(of_b)) + between
        })
    };
    let mut choices = candidates(scale).into_iter().filter(|values| !values.is_empty()).map(ticks);
    choices.find(fits).unwrap_or_default()
}

/// Sets of values for ticks, the best ones first.
fn candidates(scale: Scale) -> Vec<Vec<f64>> {
    let [low, high] = scale.bounds();
    let mut sets = Vec::new();
    if let Scale::Curve(curve) = scale {
        for shares in [&[0.05, 0.25, 0.5, 0.75, 0.95][..], &[0.1, 0.5, 0.9], &[0.5]] {
            sets.push(shares.iter().map(|&at| round_near(scale, curve.value_at(at))).collect());
        }
        return sets;
    }
    let values = |stride: u64| {
        let levels = scale.levels().filter(|levels| levels.count() / stride <= 12)?;
        Some((0..levels.count().div_ceil(stride)).map(|at| levels.value(at * stride)).collect())
    };
    sets.extend(values(1));
    if scale.is_log() {
        sets.extend(decades(low, high));
    }
    if scale.levels().is_none_or(|levels| levels.labels().is_none()) {
        sets.extend(multiples(low, high));
    }
    let is_value = |&value: &f64| scale.levels().is_none_or(|levels| levels.holds(value, 0.0));
    sets.retain(|set: &Vec<f64>| set.iter().all(is_value) && (set.len() > 1 || low >= high));
    sets.extend((1..40).filter_map(|doublings| values(1 << doublings)));
    sets.extend([vec![low, high], vec![low]]);
    sets
}

/// `digit` × 10^`power`, as it would be typed.
fn decimal(digit: f64, power: i32) -> f64 {
    format!("{digit}e{power}").parse().unwrap_or(0.0)
}

#[expect(clippy::cast_possible_truncation, reason = "an exponent")]
fn decade(value: f64) -> i32 {
    value.log10().floor() as i32
}

fn decades(low: f64, high: f64) -> impl Iterator<Item = Vec<f64>> {
    // Between the decades there are ticks only where those are few.
    let fine = [(&[1.0, 2.0, 5.0][..], 1), (&[1.0, 3.0], 1)];
    let fine = fine.into_iter().filter(move |_| high / low < 100.0);
    fine.chain([1, 2, 3, 5, 10, 20, 50, 100].map(|stride| (&[1.0][..], stride))).map(
        move |(digits, stride)| {
            let powers = (decade(low)..=decade(high) + 1).filter(|power| power % stride == 0);
            let all = powers.flat_map(|power| digits.iter().map(move |&at| decimal(at, power)));
            all.filter(|value| (low..=high).contains(value)).collect()
        },
    )
}

/// Multiples of 1, 2 or 5 times a power of ten, with at most seven in the range.
fn multiples(low: f64, high: f64) -> impl Iterator<Item = Vec<f64>> {
    let power = decade((high - low).max(f64::MIN_POSITIVE)) - 1;
    [1.0, 2.0, 5.0, 10.0, 20.0, 50.0].into_iter().filter_map(move |digit| {
        let first = (low / decimal(digit, power) - 1e-9).ceil();
        let all = (0..8).map(|at| decimal((first + f64::from(at)) * digit, power) + 0.0);
        Some(all.take_while(|&value| value <= high).collect::<Vec<_>>()).filter(|set| set.len() < 8)
    })
}

/// `value` with the fewest digits that keep it near its place.
fn round_near(scale: Scale, value: f64) -> f64 {
    let ([low, high], own) = (scale.bounds(), scale.share(value));
    let is_near =
        |&short: &f64| (low..=high).contains(&short) && (scale.share(short) - own).abs() < 0.04;
    let shorts = [0.0].into_iter().chain((1..17).map(|digits| significant(value, digits)));
    shorts.into_iter().find(is_near).unwrap_or(value)
}

fn brief(value: f64) -> String {
    let (plain, power) = (number(value).to_string(), format!("{value:e}"));
    if plain.len() > 6 && power.len() < plain.len() { power } else { plain }
}
