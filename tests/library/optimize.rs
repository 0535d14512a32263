//! The search, against brute force and plain formulas.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use nrooks::latin::{Criterion, Design, Domain, Error, Factor, Precision, Quality, Sampler, Space};

const CRITERIA: [Criterion; 4] =
    [Criterion::Discrepancy, Criterion::Maximin, Criterion::MaxPro, Criterion::Correlation];

fn cube(factors: usize) -> Space {
    (0..factors).map(|_| ("x", Factor::UNIT)).collect()
}

fn brief(criterion: Criterion) -> Sampler {
    Sampler::default().criterion(criterion).effort(0.01)
}

fn quality(space: &Space, values: &[f64]) -> Quality {
    space.design(values, Precision::Exact).unwrap().quality()
}

/// Lower is better.
fn cost(quality: Quality, criterion: Criterion) -> f64 {
    match criterion {
        Criterion::Maximin => 1.0 / quality.least_distance.unwrap(),
        Criterion::MaxPro => quality.maxpro.unwrap(),
        Criterion::Correlation => quality.largest_correlation.unwrap(),
        _ => quality.discrepancy.unwrap(),
    }
}

fn sorted_columns(values: &[f64], width: usize) -> Vec<Vec<f64>> {
    let column = |factor| {
        let mut column: Vec<f64> = values.chunks(width).map(|run| run[factor]).collect();
        column.sort_by(f64::total_cmp);
        column
    };
    (0..width).map(column).collect()
}

/// For values without ties.
fn spearman(values: &[f64], width: usize, [a, b]: [usize; 2]) -> f64 {
    let runs = || values.chunks(width);
    let rank =
        |run: &[f64], at: usize| runs().map(|other| f64::from(other[at] < run[at])).sum::<f64>();
    let squares: f64 = runs().map(|run| (rank(run, a) - rank(run, b)).powi(2)).sum();
    let count: f64 = runs().map(|_| 1.0).sum();
    1.0 - 6.0 * squares / (count * (count * count - 1.0))
}

fn each_order(values: &mut [f64], from: usize, visit: &mut impl FnMut(&[f64])) {
    if from >= values.len() {
        return visit(values);
    }
    for other in (from..values.len()).step_by(2) {
        values.swap(from, other);
        each_order(values, from + 2, visit);
        values.swap(from, other);
    }
}

/// Adds seven runs of two factors to `old`, and tries every other order of them.
fn assert_best_order(old: &[f64], criterion: Criterion, sampler: &Sampler) {
    let space = cube(2);
    let design = space.design(old, Precision::Exact).unwrap();
    let mut all =
        [old, &design.extend_with(design.runs() + 7, sampler).unwrap().new_values].concat();
    let (found, mut best) = (cost(quality(&space, &all), criterion), f64::INFINITY);
    each_order(&mut all, old.len() + 1, &mut |order| {
        best = best.min(cost(quality(&space, order), criterion));
    });
    assert!(found <= best + 1e-6 * (1.0 + best), "{sampler:?}: {found} and {best}");
}

#[test]
fn seven_new_runs_take_the_best_of_all_their_orders() {
    for old in [&[][..], &[0.1, 0.3, 0.5, 0.9, 0.8, 0.15]] {
        for criterion in CRITERIA {
            assert_best_order(old, criterion, &brief(criterion).effort(0.1));
        }
    }
}

#[test]
fn maxpro_keeps_the_best_order_whatever_the_seed() {
    for seed in 0..10 {
        let sampler = Sampler::default().criterion(Criterion::MaxPro).seed(seed);
        assert_best_order(&[], Criterion::MaxPro, &sampler);
    }
}

#[test]
fn each_criterion_wins_on_its_own_measure_with_every_kind_of_factor() {
    let domains = [
        Factor::linear(10.0, 15.0).unwrap(),
        Domain::categories(["a", "b", "c"]).unwrap(),
        Domain::numbers([7.0]).unwrap(),
        Factor::log(1e-4, 0.1).unwrap(),
        Domain::steps(1.0, 6.0, 1.0).unwrap(),
        Domain::log_steps(8.0, 512.0, 1.0).unwrap(),
    ];
    let space: Space = domains.into_iter().map(|domain| ("x", domain)).collect();
    for centered in [false, true] {
        let make = |criterion| space.sample(30, &brief(criterion).centered(centered)).unwrap();
        let (plain, made) = (make(Criterion::None), CRITERIA.map(make));
        let random = space.design(&plain, Precision::Exact).unwrap().random_quality();
        for (criterion, values) in CRITERIA.into_iter().zip(&made) {
            assert_eq!(sorted_columns(values, 6), sorted_columns(&plain, 6));
            let cost_of = |values: &Vec<f64>| cost(quality(&space, values), criterion);
            assert!(made.iter().all(|other| cost_of(values) <= cost_of(other)), "{criterion:?}");
            assert!(cost_of(values) < 0.8 * cost(random, criterion), "{criterion:?}");
        }
    }
}

/// The optima that van Dam and others proved. Those of 51 and 55 runs are no periodic designs.
#[test]
fn two_factors_are_packed_as_well_as_can_be() {
    for (runs, squared) in [(22_u8, 25.0), (44, 50.0), (51, 52.0), (55, 58.0), (60, 65.0)] {
        let sampler = brief(Criterion::Maximin).effort(0.1).centered(true);
        let values = cube(2).sample(runs.into(), &sampler).unwrap();
        let found = (quality(&cube(2), &values).least_distance.unwrap() * f64::from(runs)).powi(2);
        assert!((found - squared).abs() < 1e-6, "{runs}: {found}");
    }
}

#[test]
fn many_runs_get_a_lattice_whose_rows_are_in_no_order() {
    let values = cube(3).sample(3000, &Sampler::default().effort(1e-4)).unwrap();
    let design = Design::new(&[Factor::UNIT; 3], &values).unwrap();
    assert!(design.check().unwrap().is_latin());
    assert!(design.discrepancy().unwrap() < design.random_quality().discrepancy.unwrap() / 10.0);
    let steps =
        values.chunks(3).zip(values.chunks(3).skip(1)).map(|(a, b)| (b[0] - a[0]).rem_euclid(1.0));
    assert!((1400..1600).contains(&steps.filter(|&step| step < 0.5).count()));
}

#[test]
fn correlations_are_reached_and_reported() {
    let asked = [([0, 1], 0.8), ([3, 1], -0.5)];
    let factors = [Factor::UNIT; 5];
    for criterion in CRITERIA.into_iter().chain([Criterion::None]) {
        let sampler = asked
            .iter()
            .fold(brief(criterion), |so_far, &(pair, value)| so_far.correlation(pair, value));
        let mut values = Vec::new();
        for runs in [40, 80] {
            let made = Design::new(&factors, &values).unwrap().extend_with(runs, &sampler).unwrap();
            values.extend(made.new_values);
            assert!(Design::new(&factors, &values).unwrap().check().unwrap().is_latin());
            for ((pair, value), reported) in asked.into_iter().zip(made.correlations) {
                assert!((spearman(&values, 5, pair) - reported).abs() < 1e-9);
                assert!((reported - value).abs() < 0.005, "{criterion:?}: {reported}");
            }
            if criterion == Criterion::Correlation {
                assert!((spearman(&values, 5, [0, 3]) + 0.4).abs() < 0.01);
                assert!(spearman(&values, 5, [0, 2]).abs() < 0.01);
            }
        }
    }
}

#[test]
fn a_correlation_leaves_the_other_factors_well_spread() {
    let values =
        cube(4).sample(60, &brief(Criterion::Discrepancy).correlation([0, 1], 0.7)).unwrap();
    let others: Vec<f64> = values.chunks(4).flat_map(|run| &run[1..]).copied().collect();
    let design = Design::new(&[Factor::UNIT; 3], &others).unwrap();
    assert!(design.discrepancy().unwrap() < 0.5 * design.random_quality().discrepancy.unwrap());
}

fn is_possible(asked: &[([usize; 2], f64)]) -> bool {
    let sampler = asked
        .iter()
        .fold(brief(Criterion::None), |so_far, &(pair, value)| so_far.correlation(pair, value));
    match cube(4).sample(1, &sampler) {
        Err(Error::ImpossibleCorrelations { .. }) => false,
        other => other.map(|_| true).unwrap(),
    }
}

/// Correlations are cosines of angles, and round a ring no angle may be more than all the others.
#[test]
fn rings_of_correlations_are_refused_just_when_their_angles_do_not_close() {
    let degrees = [0.0, 17.0, 41.0, 76.0, 103.0, 150.0, 180.0_f64];
    for size in [3, 4] {
        for code in 0..degrees.len().pow(size) {
            let angles: Vec<f64> =
                (0..size).map(|at| degrees[code / 7_usize.pow(at) % 7]).collect();
            // Turning a factor over swaps two angles for their supplements.
            let excess = |flips: u32| {
                let each = (0..)
                    .zip(&angles)
                    .map(|(at, angle)| if flips >> at & 1 == 1 { angle - 180.0 } else { -angle });
                each.sum::<f64>() + 180.0
            };
            let odd = (0..1 << size).filter(|flips: &u32| flips.count_ones() % 2 == 1);
            let worst = odd.map(excess).fold(f64::MIN, f64::max);
            let edge = |(at, angle): (usize, &f64)| {
                ([at, (at + 1) % angles.len()], angle.to_radians().cos())
            };
            let asked: Vec<_> = angles.iter().enumerate().map(edge).collect();
            if !(1e-9..10.0).contains(&worst) {
                assert_eq!(is_possible(&asked), worst < 1e-9, "{angles:?}");
            }
        }
    }
}

#[test]
fn unsound_requests_are_errors() {
    let domains = [
        Factor::UNIT,
        Domain::categories(["a", "b"]).unwrap(),
        Domain::numbers([1.0]).unwrap(),
        Factor::UNIT,
    ];
    let space: Space = ["a", "b", "c", "d"].into_iter().zip(domains).collect();
    let asking = |pair, value| Sampler::default().correlation(pair, value);
    for (sampler, part) in [
        (Sampler::default().effort(0.0), "effort"),
        (Sampler::default().effort(f64::NAN), "effort"),
        (Sampler::default().effort(f64::INFINITY), "effort"),
        (asking([0, 0], 0.5), "two different factors"),
        (asking([0, 4], 0.5), "two different factors"),
        (asking([0, 1], 0.5), "of a and b has no meaning, since categories"),
        (asking([0, 2], 0.5), "constant"),
        (asking([0, 3], 1.01), "from -1 to 1"),
        (asking([0, 3], f64::NAN), "from -1 to 1"),
        (asking([0, 3], 0.5).correlation([3, 0], 0.6), "twice"),
    ] {
        let message = space.explain(&space.sample(5, &sampler).unwrap_err());
        assert!(message.contains(part), "{message}");
    }
}

#[test]
fn the_smallest_and_the_widest_designs_stay_latin() {
    for (runs, factors) in [(1, 3), (2, 2), (3, 2), (4, 2), (5, 1), (4, 5), (6, 1500)] {
        for criterion in CRITERIA {
            for effort in [1e-9, 0.001] {
                let space = cube(factors);
                let values = space.sample(runs, &brief(criterion).effort(effort)).unwrap();
                assert!(
                    space.design(&values, Precision::Exact).unwrap().check().unwrap().is_latin()
                );
            }
        }
    }
}

#[test]
fn a_watcher_sees_the_search_through_and_may_end_it() {
    let watched = |limit: f64| {
        let most = Arc::new(Mutex::new(0.0_f64));
        let seen = Arc::clone(&most);
        let sampler = brief(Criterion::Maximin).watch(move |share| {
            let mut most = seen.lock().unwrap();
            *most = most.max(share);
            if share < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        (cube(6).sample(40, &sampler).unwrap(), *most.lock().unwrap())
    };
    let (whole, share) = watched(2.0);
    assert!((0.9..=1.0).contains(&share), "{share}");
    assert_eq!(whole, cube(6).sample(40, &brief(Criterion::Maximin)).unwrap());
    let (part, share) = watched(0.2);
    assert!(share < 0.3 && sorted_columns(&part, 6) == sorted_columns(&whole, 6));
}
