//! Checks each cost function's incremental update after a swap of two values against the same
//! measure computed from scratch.

use std::ops::Range;

use super::anneal::{Energy, Swap};
use super::correlate::{Correlations, Targets};
use super::discrepancy::{self, Discrepancy, SCALE};
use super::maximin::{self, Maximin};
use super::maxpro::{self, MaxPro};
use super::points::{Axis, Points};
use super::wraparound::{PENALTY, Wraparound};
use crate::common::random::Random;
use crate::designs::latin::cube::{dot, gap_scale, unit_ranks};
use crate::designs::latin::stages::Stages;
use crate::designs::latin::{Criterion, Design, Domain, Factor, Precision, Sampler, Space};

const RUNS: usize = 37;
const OLD: usize = 9;
const EARLIER: usize = 4;

/// The total number of runs after each of the test design's three stages. The tests swap values
/// among runs of the last two stages.
const SIZES: [usize; 3] = [9, 21, RUNS];

fn space() -> Space {
    let domains = [
        Factor::UNIT,
        Domain::steps(1.0, 5.0, 1.0).unwrap(),
        Factor::log(1.0, 99.0).unwrap(),
        Domain::categories(["a", "b", "c"]).unwrap(),
    ];
    domains.into_iter().map(|domain| ("x", domain)).collect()
}

/// Swaps values among a few runs, and checks that the incremental cost function `energy` predicts
/// how much each swap changes `plain`, the measure computed from scratch.
fn assert_tracks<E: Energy>(
    axes: usize,
    energy: impl Fn(&Points, &Design) -> E,
    plain: impl Fn(&E, &Points, &Design) -> f64,
) {
    assert_tracks_after(0, axes, energy, plain);
}

/// Checks a cost function's incremental updates as `assert_tracks` does, on a design whose first
/// `before` runs were made before factor 2 was added.
fn assert_tracks_after<E: Energy>(
    before: usize,
    axes: usize,
    energy: impl Fn(&Points, &Design) -> E,
    plain: impl Fn(&E, &Points, &Design) -> f64,
) {
    let space = space();
    let values = space.sample(RUNS, &Sampler::default().criterion(Criterion::None)).unwrap();
    let (old, new) = values.split_at(4 * OLD);
    let old_design = space.design(old, Precision::Exact).unwrap();
    let mut points = Points::of(&old_design, &Stages::after(OLD, &SIZES), new);
    points.axes[2].before = before;
    points.axes.truncate(axes);
    let mut energy = energy(&points, &old_design);
    let mut random = Random::new(1);
    let afresh = |energy: &E, points: &Points| {
        let mut values = values.clone();
        points.write(&mut values[4 * OLD..]);
        plain(energy, points, &space.design(&values, Precision::Exact).unwrap())
    };
    let block = [9, 20, 15, 16, 36, 31, 32, 21];
    energy.load(&points, &block, 0.5);
    let mut changed = 0;
    for _ in 0..300 {
        let axis = random.below(axes as u32) as usize;
        let first = random.below(8) as usize;
        let slots = [first, first ^ (1 + random.below(3) as usize)];
        let runs = slots.map(|slot| block[slot]);
        let before = afresh(&energy, &points);
        let swap = Swap { axis: &points.axes[axis], runs, slots };
        let predicted = f64::from(energy.change(swap));
        energy.accept(swap);
        points.axes[axis].swap(runs);
        let after = afresh(&energy, &points);
        let tolerance = 1e-4 * (before.abs() + after.abs());
        assert!((after - before - predicted).abs() <= tolerance, "{before} {after} {predicted}");
        changed += usize::from(predicted.abs() > 5.0 * tolerance);
    }
    assert!(changed > 100, "{changed}");
}

/// Applies `measure` to the test design as it stands after each stage that has new runs, and
/// returns the weighted sum.
fn staged(design: &Design, weights: &[f64], measure: impl Fn(Design, f64) -> f64) -> f64 {
    let of_stage = |size: usize| measure(design.slice(0..size), size as f64);
    SIZES.into_iter().zip(weights).skip(1).map(|(size, weight)| weight * of_stage(size)).sum()
}

#[test]
fn discrepancy() {
    let scale = f64::from(SCALE).powi(4) / 2.0;
    let measure = |design: Design, runs: f64| scale * runs * runs * design.discrepancy().unwrap();
    let plain =
        |_: &_, points: &_, design: &Design| staged(design, &discrepancy::weights(points), measure);
    assert_tracks(4, |points, _| Discrepancy::new(points), plain);
}

#[test]
fn maxpro() {
    let scale: f64 = [0.0, 0.2, 0.0, 1.0 / 3.0].map(gap_scale).iter().product();
    let measure = |design: Design, runs: f64| {
        design.quality().maxpro.unwrap().powi(4) * runs * (runs - 1.0) / 2.0 / scale.powi(2)
    };
    let plain =
        |_: &_, points: &_, design: &Design| staged(design, &maxpro::weights(points), measure);
    assert_tracks(4, |points, _| MaxPro::new(points), plain);
}

#[test]
fn maximin() {
    let plain = |energy: &Maximin, points: &_, design: &Design| {
        let columns = [0, 1, 2, 3].map(|factor| design.cube_column(factor).places);
        let weights = maximin::weights(points);
        let overlap = |(a, b): (usize, usize)| {
            let gaps = columns.iter().map(|places| (places[a] - places[b]).abs().min(1.0));
            let weight = weights[SIZES.partition_point(|&size| size <= a)];
            let squared = weight * gaps.map(|gap| gap * gap).sum::<f64>();
            (f64::from(energy.touching) - squared).max(0.0).powi(2)
        };
        (0..RUNS).flat_map(|a| (0..a).map(move |b| (a, b))).map(overlap).sum()
    };
    assert_tracks(4, |points, _| Maximin::new(points), plain);
}

#[test]
fn correlations() {
    let energy = |points: &Points, design: &Design| {
        Correlations::new(points, &Targets::new(design, &[([0, 2], 0.3)]).unwrap(), true)
    };
    let measure = |design: Design, _| {
        let error = |(pair, value): (_, f64)| value - if pair == [0, 2] { 0.3 } else { 0.0 };
        design.correlations().into_iter().map(|each| error(each).powi(2)).sum()
    };
    assert_tracks(3, energy, |_, _, design| staged(design, &[1.0; 3], measure));
}

/// Checks the incremental update of the wrap-around cost. The design has a factor of categories,
/// and an added factor, in which each earlier run stands for all values.
#[test]
fn wraparound() {
    let plain = |_: &_, points: &Points, _: &Design| {
        let part = |axis: &Axis, [a, b]: [usize; 2]| {
            let gap = f64::from(axis.places[a] - axis.places[b]).abs();
            let gap = if axis.kind.is_ordered() { gap } else { gap.min(0.5) };
            if b < axis.before { 1.0 } else { 0.75 * (1.5 - gap * (1.0 - gap)) }
        };
        let of_stage = |(size, weight): (usize, f64)| {
            let pairs = (0..size).flat_map(|a| (0..a).map(move |b| [a, b]));
            let term = |pair| points.axes.iter().map(|axis| part(axis, pair)).product::<f64>();
            let penalty = dependence(points, 0..size, &[[0, 1]])
                + dependence(points, EARLIER..size, &[[0, 2], [1, 2]]);
            // Roughly the mean is subtracted from each term, or the sum would be so large that the
            // relative tolerance would hide errors.
            weight * (pairs.map(|pair| term(pair) - 0.95).sum::<f64>() + PENALTY * penalty)
        };
        SIZES.into_iter().zip(discrepancy::weights(points)).skip(1).map(of_stage).sum()
    };
    assert_tracks_after(EARLIER, 4, |points, _| Wraparound::new(points), plain);
}

/// Computes from scratch the default cost function's penalty for dependence between these `pairs`
/// of factors, assuming that there are enough runs for the penalty to have its full weight.
fn dependence(points: &Points, runs: Range<usize>, pairs: &[[usize; 2]]) -> f64 {
    let count = runs.len() as f64;
    let ranks = |at: usize| {
        unit_ranks(runs.clone().map(|run| points.axes[at].places[run].into()).collect())
    };
    let squares = |at| ranks(at).iter().map(|rank| count * rank * rank - 1.0).collect::<Vec<_>>();
    let correlations: f64 = pairs.iter().map(|&[a, b]| dot(&ranks(a), &ranks(b)).powi(2)).sum();
    let shell: f64 = pairs.iter().map(|&[a, b]| dot(&squares(a), &squares(b))).sum();
    count * count * correlations + 3.0 * shell * shell / pairs.len() as f64
}
