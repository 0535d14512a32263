//! The axis of a factor, with its name and ticks. A value is placed by its *share*, its position
//! from 0 to 1 in the factor's distribution, so all strata are drawn equally wide.

use super::lettering::{fitted, width};
use crate::common::svg::{Element, INK, MUTED, element, label, short};
use crate::common::wording::{number, significant};
use crate::designs::latin::space::levels::{Levels, Values, Weights};
use crate::designs::latin::space::scale::Scale;

/// The space at each end of an axis, which keeps points plotted at the factor's bounds clear of the
/// frame.
const PADDING: f64 = 6.0;

const TICK_SIZE: f64 = 11.0;
const NAME_SIZE: f64 = 13.0;

/// The distance from a scatter plot's frame to the label of an axis tick.
const TICK_OFFSET: f64 = 7.0;

/// The least distance from one tick label of an axis to the next, where the labels are stacked like
/// lines of text.
const LINE: f64 = 16.0;

/// The least gap, in pixels, between two labels on the axis of a discrete factor in a plot.
const BETWEEN_LEVELS: f64 = 5.0;

/// The least gap, in pixels, between two labels on the axis of a continuous factor in a plot.
const BETWEEN_TICKS: f64 = 14.0;

/// A factor that lists at most this many equally likely numbers gets a label for each number, as
/// categories do.
const MAX_LABELLED_NUMBERS: usize = 30;

/// Converts `share`, a fraction from 0 to 1 of the way along an axis, to a drawing coordinate on an
/// axis of length `side`.
pub(super) fn place(share: f64, side: f64) -> f64 {
    PADDING + share * (side - 2.0 * PADDING)
}

/// How long an axis must be for two values to be drawn at least `distance` apart. `gap` is the
/// difference between the values, as a fraction of the axis's range.
pub(super) fn side_for(gap: f64, distance: f64) -> f64 {
    short(distance / gap).ceil() + 2.0 * PADDING
}

/// The length of the shortest axis with room for a label at each of a factor's values, or `None` if
/// the factor's axis does not label every value.
pub(super) fn side_for_labels(scale: Scale) -> Option<f64> {
    labelled(scale).map(|levels| side_for(levels.probability(0), LINE))
}

/// The factor's levels, if each level needs a label because a reader could not infer it from the
/// labels of its neighbours.
fn labelled(scale: Scale<'_>) -> Option<&Levels> {
    scale.levels().filter(|levels| match &levels.values {
        Values::Labels(_) => true,
        Values::Numbers(numbers) => {
            numbers.len() <= MAX_LABELLED_NUMBERS && levels.weights == Weights::Even
        }
        Values::Steps { .. } => false,
    })
}

pub(super) struct Axis {
    pub side: f64,
    name: String,
    /// The position of each tick, from 0 to 1 along the axis, and its label.
    ticks: Vec<(f64, String)>,
    /// Whether the tick labels below a scatter plot are rotated to read upwards, since they have no
    /// room side by side.
    is_turned: bool,
}

impl Axis {
    pub(super) fn of(scale: Scale, name: &str, side: f64) -> Self {
        let kind = match scale {
            Scale::Curve(_) => " (quantiles)",
            _ if scale.is_log() => " (log)",
            _ => "",
        };
        // A name may reach a little into the gaps between panels.
        let name = fitted(name, NAME_SIZE, side + 2.0 * PADDING - width(kind, NAME_SIZE)) + kind;
        let Some(levels) = labelled(scale) else {
            return Self { side, name, ticks: round_ticks(scale, side), is_turned: false };
        };
        let tick = |level| (levels.share(level), scale.text(levels.value(level)));
        let ticks: Vec<_> = (0..levels.count()).map(tick).collect();
        let room = place(levels.probability(0), side) - PADDING - BETWEEN_LEVELS;
        Self { side, name, is_turned: widest(&ticks) > room, ticks }
    }

    /// Makes an axis for the runs' order in the table, against which a factor is plotted if it is
    /// the only one shown.
    pub(super) fn of_order(side: f64) -> Self {
        Self { side, name: "order of the rows".to_owned(), ticks: Vec::new(), is_turned: false }
    }

    pub(super) fn places(&self) -> impl Iterator<Item = f64> {
        self.ticks.iter().map(|&(share, _)| place(share, self.side))
    }

    /// How far below a panel the axis's name must be to clear the ticks.
    pub(super) fn depth_below(&self) -> f64 {
        if self.is_turned { self.depth_of_ticks() + NAME_SIZE } else { 34.0 }
    }

    /// How far to the left of a panel the axis's name must be to clear the ticks.
    pub(super) fn depth_beside(&self) -> f64 {
        (self.depth_of_ticks() + NAME_SIZE).max(72.0)
    }

    fn depth_of_ticks(&self) -> f64 {
        TICK_OFFSET + widest(&self.ticks).ceil()
    }

    /// Draws the ticks' texts and the name below a panel whose bottom left corner is at the origin.
    /// The name is `depth` below the panel.
    pub(super) fn below(&self, depth: f64) -> Element {
        let tick = |(x, (_, text)): (f64, &(f64, String))| {
            if self.is_turned {
                return upwards([x, TICK_OFFSET], TICK_SIZE, MUTED, text).set("text-anchor", "end");
            }
            label([leaned(x, text, self.side), 14.0], TICK_SIZE, MUTED, text)
        };
        let name = label([self.side / 2.0, depth], NAME_SIZE, INK, &self.name);
        element("g").children(self.places().zip(&self.ticks).map(tick)).child(name)
    }

    /// Draws the ticks' texts and the name to the left of a panel whose top left corner is at the
    /// origin. The name is `depth` from the panel.
    pub(super) fn beside(&self, depth: f64) -> Element {
        let ticks = self.places().zip(&self.ticks);
        let ticks = ticks
            .map(|(y, (_, text))| label([-TICK_OFFSET, self.side - y], TICK_SIZE, MUTED, text));
        element("g").child(element("g").set("text-anchor", "end").children(ticks)).child(upwards(
            [-depth, self.side / 2.0],
            NAME_SIZE,
            INK,
            &self.name,
        ))
    }
}

/// Where to centre the text of a tick at `x`. Near an end of the axis the text shifts inwards, away
/// from the texts of the next panel.
fn leaned(x: f64, text: &str, side: f64) -> f64 {
    let half = (width(text, TICK_SIZE) / 2.0 - 5.0).min(side / 2.0);
    x.clamp(half, side - half)
}

fn upwards([x, y]: [f64; 2], size: f64, fill: &str, text: &str) -> Element {
    let turn = format!("translate({} {}) rotate(-90)", short(x), short(y));
    label([0.0, 0.0], size, fill, text).set("transform", turn)
}

fn widest(ticks: &[(f64, String)]) -> f64 {
    ticks.iter().map(|(_, text)| width(text, TICK_SIZE)).fold(0.0, f64::max)
}

/// Chooses an axis's ticks: the finest set of round values whose labels do not touch. Each tick is
/// a position from 0 to 1 and a label.
fn round_ticks(scale: Scale, side: f64) -> Vec<(f64, String)> {
    let ticks = |values: Vec<f64>| -> Vec<(f64, String)> {
        values.into_iter().map(|value| (scale.share(value), brief(value))).collect()
    };
    let between = if scale.levels().is_some() { BETWEEN_LEVELS } else { BETWEEN_TICKS };
    let fits = |ticks: &Vec<(f64, String)>| {
        ticks.is_sorted_by(|(a, of_a), (b, of_b)| {
            let texts = width(of_a, TICK_SIZE).midpoint(width(of_b, TICK_SIZE));
            let [a, b] = [a, b].map(|&share| place(share, side));
            let leaning = leaned(b, of_b, side) - leaned(a, of_a, side);
            b - a >= (texts + between).max(LINE) && leaning >= texts + BETWEEN_LEVELS
        })
    };
    let mut choices = candidates(scale).into_iter().filter(|values| !values.is_empty()).map(ticks);
    choices.find(fits).unwrap_or_default()
}

/// The sets of values that could serve as ticks, the best set first.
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
    sets.extend(multiples(low, high));
    let is_value = |&value: &f64| scale.levels().is_none_or(|levels| levels.holds(value, 0.0));
    sets.retain(|set: &Vec<f64>| set.iter().all(is_value) && (set.len() > 1 || low >= high));
    sets.extend((1..40).filter_map(|doublings| values(1 << doublings)));
    // Bounds that were taken from the runs have many digits.
    let [low, high] = [low, high]
        .map(|bound| if scale.levels().is_some() { bound } else { round_near(scale, bound) });
    sets.extend([vec![low, high], vec![low]]);
    sets
}

/// `digit` × 10^`power`, parsed from text so that it equals the number that a user would type.
fn decimal(digit: f64, power: i32) -> f64 {
    format!("{digit}e{power}").parse().unwrap_or(0.0)
}

#[expect(clippy::cast_possible_truncation, reason = "an exponent")]
fn decade(value: f64) -> i32 {
    value.log10().floor() as i32
}

fn decades(low: f64, high: f64) -> impl Iterator<Item = Vec<f64>> {
    // Ticks go between the powers of ten only if the range spans less than a factor of 100.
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

/// Sets of ticks at the multiples of a step, which is 1, 2 or 5 times a power of ten. Only sets
/// with at most seven ticks in the range are given.
fn multiples(low: f64, high: f64) -> impl Iterator<Item = Vec<f64>> {
    let power = decade((high - low).max(f64::MIN_POSITIVE)) - 1;
    [1.0, 2.0, 5.0, 10.0, 20.0, 50.0].into_iter().filter_map(move |digit| {
        let first = (low / decimal(digit, power) - 1e-9).ceil();
        let all = (0..8).map(|at| decimal((first + f64::from(at)) * digit, power) + 0.0);
        Some(all.take_while(|&value| value <= high).collect::<Vec<_>>()).filter(|set| set.len() < 8)
    })
}

/// Rounds `value` to the fewest digits that leave it near the same position on the axis.
fn round_near(scale: Scale, value: f64) -> f64 {
    let [low, high] = scale.bounds();
    let share = scale.share(value);
    let is_near =
        |&short: &f64| (low..=high).contains(&short) && (scale.share(short) - share).abs() < 0.04;
    let shorts = [0.0].into_iter().chain((1..17).map(|digits| significant(value, digits)));
    shorts.into_iter().find(is_near).unwrap_or(value)
}

fn brief(value: f64) -> String {
    let plain = number(value).to_string();
    let power = format!("{value:e}");
    if plain.len() > 6 && power.len() < plain.len() { power } else { plain }
}
