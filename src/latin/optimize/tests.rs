//! Each quick update, against the measure worked out afresh.

use super::anneal::{Energy, Swap};
use super::correlate::{Correlations, Targets};
use super::discrepancy::{Discrepancy, SCALE};
use super::maximin::Maximin;
use super::maxpro::MaxPro;
use super::points::Points;
use crate::latin::cube::gap_scale;
use crate::latin::{Criterion, Design, Domain, Factor, Precision, Sampler, Space};
use crate::random::Random;

const RUNS: usize = 37;
const OLD: usize = 9;

fn space() -> Space {
    let domains = [
        Factor::UNIT.into(),
        Domain::steps(1.0, 5.0, 1.0).unwrap(),
        Factor::log(1.0, 99.0).unwrap().into(),
        Domain::categories(["a", "b", "c"]).unwrap(),
    ];
    domains.into_iter().map(|domain| ("x", domain)).collect()
}

/// Makes swaps within a block, and holds each predicted change against `plain` before and after.
fn assert_tracks<E: Energy>(
    axes: usize,
    energy: impl Fn(&Points, &Design) -> E,
    plain: impl Fn(&E, &Design) -> f64,
) {
    let space = space();
    let values = space.sample(RUNS, &Sampler::default().criterion(Criterion::None)).unwrap();
    let (old, new) = values.split_at(4 * OLD);
    let old_design = space.design(old, Precision::Exact).unwrap();
    let mut points = Points::of(&old_design, new);
    points.axes.truncate(axes);
    let (mut energy, mut random) = (energy(&points, &old_design), Random::new(1));
    let afresh = |energy: &E, points: &Points| {
        let mut values = values.clone();
        points.write(&mut values[4 * OLD..]);
        plain(energy, &space.design(&values, Precision::Exact).unwrap())
    };
    let block = [36, 9, 20, 15, 16, 31, 32, 12];
    energy.load(&points, &block, 0.5);
    let mut changed = 0;
    for _ in 0..300 {
        let (axis, first) = (random.below(axes as u32) as usize, random.below(8) as usize);
        let slots = [first, (first + 1 + random.below(7) as usize) % 8];
        let runs = slots.map(|slot| block[slot]);
        let (before, swap) =
            (afresh(&energy, &points), Swap { axis: &points.axes[axis], runs, slots });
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

#[test]
fn discrepancy() {
    let scale = (RUNS * RUNS) as f64 / 2.0 * f64::from(SCALE).powi(4);
    let plain = |_: &_, design: &Design| scale * design.discrepancy().unwrap();
    assert_tracks(4, |points, _| Discrepancy::new(points), plain);
}

#[test]
fn maxpro() {
    let scale: f64 = [0.0, 0.2, 0.0, 1.0 / 3.0].map(gap_scale).iter().product();
    let pairs = (RUNS * (RUNS - 1) / 2) as f64;
    let plain =
        |_: &_, design: &Design| design.quality().maxpro.unwrap().powi(4) * pairs / scale.powi(2);
    assert_tracks(4, |points, _| MaxPro::new(points), plain);
}

#[test]
fn maximin() {
    let plain = |energy: &Maximin, design: &Design| {
        let columns = [0, 1, 2, 3].map(|factor| design.cube_column(factor).places);
        let overlap = |(a, b): (usize, usize)| {
            let gaps = columns.iter().map(|places| (places[a] - places[b]).abs().min(1.0));
            (f64::from(energy.touching) - gaps.map(|gap| gap * gap).sum::<f64>()).max(0.0).powi(2)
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
    let plain = |_: &_, design: &Design| {
        let error = |(pair, value): (_, f64)| value - if pair == [0, 2] { 0.3 } else { 0.0 };
        design.correlations().into_iter().map(|each| error(each).powi(2)).sum()
    };
    assert_tracks(3, energy, plain);
}
