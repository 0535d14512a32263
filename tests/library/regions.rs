//! Designs within a region, against distributions that are known in closed form and against plain
//! tests of the constraints.

#![expect(clippy::cast_precision_loss, clippy::cast_possible_truncation)]

use nrooks::latin::{
    Constraint, Criterion, Domain, Error, Factor, History, Placement, Precision, Sampler, Space,
};
use proptest::prelude::*;

fn quick(seed: u64) -> Sampler {
    Sampler::default().seed(seed).effort(0.05)
}

fn space_of(domains: impl IntoIterator<Item = Domain>) -> Space {
    domains.into_iter().enumerate().map(|(index, domain)| (format!("x{index}"), domain)).collect()
}

fn cube(factors: usize) -> Space {
    space_of(vec![Factor::UNIT; factors])
}

fn triangle(factors: usize) -> Space {
    cube(factors).within([Constraint::new([0, 1], |[a, b]| a + b <= 1.0)]).unwrap()
}

fn column(values: &[f64], width: usize, factor: usize) -> Vec<f64> {
    values.chunks(width).map(|run| run[factor]).collect()
}

/// How far outside its own stratum the worst of `values` is by the true `cdf`, as a probability.
fn worst_miss(mut values: Vec<f64>, cdf: impl Fn(f64) -> f64) -> f64 {
    values.sort_by(f64::total_cmp);
    let runs = values.len() as f64;
    let miss = |(rank, &value): (usize, &f64)| {
        (cdf(value) - (rank as f64 + 0.5) / runs).abs() - 0.5 / runs
    };
    values.iter().enumerate().map(miss).fold(0.0, f64::max)
}

fn is_latin(space: &Space, values: &[f64]) -> bool {
    space.design(values, Precision::Exact).unwrap().check().unwrap().is_latin()
}

#[test]
fn a_triangle_is_latin_on_its_true_marginals_at_every_stage() {
    let space = triangle(3);
    let sizes = [10, 30, 50];
    let made =
        space.design(&[], Precision::Exact).unwrap().extend_in_stages(&sizes, &quick(1)).unwrap();
    assert!(made.is_latin() && made.new_values.chunks(3).all(|run| run[0] + run[1] <= 1.0));
    for size in sizes {
        let of = |factor| column(&made.new_values[..3 * size], 3, factor);
        assert!(worst_miss(of(0), |a| 1.0 - (1.0 - a).powi(2)) < 5e-4);
        assert!(worst_miss(of(1), |b| 1.0 - (1.0 - b).powi(2)) < 5e-4);
        assert!(worst_miss(of(2), |free| free) <= 0.0);
    }
}

#[test]
fn ten_shares_that_sum_to_at_most_one_are_latin() {
    let shares = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
    let space = cube(10)
        .within([Constraint::at_most_zero(shares, |all| all.iter().sum::<f64>() - 1.0)])
        .unwrap();
    let values = space.sample(100, &quick(0)).unwrap();
    assert!(
        values.chunks(10).all(|run| run.iter().sum::<f64>() <= 1.0) && is_latin(&space, &values)
    );
    for factor in shares {
        assert!(
            worst_miss(column(&values, 10, factor), |share| 1.0 - (1.0 - share).powi(10)) < 5e-3
        );
    }
}

#[test]
fn seven_rising_integers_are_as_often_as_counting_says() {
    let rising = (0..6).map(|at| Constraint::at_most_zero([at, at + 1], |[a, b]| a + 1.0 - b));
    let space = space_of(vec![Domain::steps(1.0, 20.0, 1.0).unwrap(); 7]).within(rising).unwrap();
    let values = space.sample(100, &quick(0)).unwrap();
    assert!(
        values.chunks(7).all(|run| run.is_sorted_by(|a, b| a < b)) && is_latin(&space, &values)
    );
    let choose = |from: f64, count: usize| {
        (0..count).map(|at| (from - at as f64) / (at + 1) as f64).product::<f64>()
    };
    for least in (1..=14).map(f64::from) {
        let due = 100.0 * choose(20.0 - least, 7) / choose(20.0, 7);
        let above = values.chunks(7).filter(|run| run[0] > least).count();
        assert!((above as f64 - due).abs() < 1.5, "{above} runs start above {least}, not {due}");
    }
}

#[test]
fn a_mixture_sums_to_its_total_and_all_but_one_share_is_latin() {
    let space = cube(4).within([Constraint::sum([(0, 1.0), (1, 1.0), (2, 1.0)], 1.0)]).unwrap();
    assert_eq!([0, 1, 2, 3].map(|factor| space.follows(factor)), [false, false, true, false]);
    let values = space.sample(40, &quick(0)).unwrap();
    assert!(
        values.chunks(4).all(|run| (run[0] + run[1] + run[2] - 1.0).abs() < 1e-14 && run[2] >= 0.0)
    );
    assert!(worst_miss(column(&values, 4, 1), |b| 1.0 - (1.0 - b).powi(2)) < 5e-4);
    assert!(is_latin(&space, &values));
}

#[test]
fn several_equalities_hold_together_also_among_whole_numbers() {
    let sums = [
        Constraint::sum([(0, 1.0), (1, 1.0), (2, 1.0), (3, 1.0)], 40.0),
        Constraint::sum([(0, 1.0), (3, -2.0)], 0.0),
        Constraint::sum([(0, 2.0), (3, -4.0)], 0.0),
    ];
    let space = space_of(vec![Domain::steps(0.0, 30.0, 1.0).unwrap(); 4]).within(sums).unwrap();
    for run in space.sample(30, &quick(0)).unwrap().chunks(4) {
        let &[a, b, c, d] = run.iter().map(|&value| value as i64).collect::<Vec<_>>().as_slice()
        else {
            panic!()
        };
        assert!(
            run.iter().all(|value| value.fract() == 0.0) && a + b + c + d == 40 && a == 2 * d,
            "{run:?}"
        );
    }
}

#[test]
fn a_thin_band_and_a_region_in_two_parts_are_latin() {
    let band = Constraint::at_most_zero([0, 1], |[a, b]| (a - b).abs() - 0.001);
    let parts = Constraint::new([0], |[a]| !(0.1..0.8).contains(&a));
    for constraint in [band, parts] {
        let space = cube(2).within([constraint]).unwrap();
        assert!(is_latin(&space, &space.sample(60, &quick(0)).unwrap()));
    }
}

#[test]
fn the_region_wins_over_the_strata_and_the_cost_is_told() {
    // The old runs leave the top third of one factor and the bottom third of the other, which the
    // band never joins.
    let band =
        cube(2).within([Constraint::at_most_zero([0, 1], |[a, b]| (a - b).abs() - 0.25)]).unwrap();
    let old = [0.3, 0.5, 0.52, 0.75];
    let made = band.design(&old, Precision::Exact).unwrap().extend_with(3, &quick(0)).unwrap();
    assert!(made.old_runs.is_latin() && (made.new_values[0] - made.new_values[1]).abs() <= 0.25);
    let all = [&old, &made.new_values[..]].concat();
    assert!(!made.is_latin() && !is_latin(&band, &all));
    assert_eq!(made.unfilled.iter().sum::<usize>(), 1);
}

#[test]
fn estimates_are_unbiased_and_better_than_those_of_random_runs() {
    // In the triangle, ab has the mean 1/12 and the variance 1/90 − 1/144.
    let space = triangle(2);
    let mean = |seed| {
        space.sample(20, &quick(seed)).unwrap().chunks(2).map(|run| run[0] * run[1]).sum::<f64>()
            / 20.0
    };
    let errors: Vec<f64> = (0..100).map(|seed| mean(seed) - 1.0 / 12.0).collect();
    let bias = errors.iter().sum::<f64>() / 100.0;
    let error = (errors.iter().map(|error| error * error).sum::<f64>() / 100.0).sqrt();
    let of_random_runs = ((1.0 / 90.0 - 1.0 / 144.0) / 20.0_f64).sqrt();
    assert!(bias.abs() < 0.5 * error && error < 0.4 * of_random_runs, "{bias} {error}");
}

#[test]
fn a_search_for_distant_runs_stays_inside_and_parts_them() {
    let space = triangle(2);
    let least_distance = |criterion| {
        let values = space.sample(20, &quick(0).criterion(criterion)).unwrap();
        space.design(&values, Precision::Exact).unwrap().quality().least_distance.unwrap()
    };
    let unsearched = least_distance(Criterion::None);
    assert!(
        least_distance(Criterion::Maximin) > unsearched
            && least_distance(Criterion::MaxPro) > unsearched
    );
}

#[test]
fn an_empty_region_blames_only_the_constraints_that_conflict() {
    let constraints = [
        Constraint::at_most_zero([0, 1], |[a, b]| a + b - 0.5),
        Constraint::at_most_zero([2], |[c]| c - 0.5),
        Constraint::at_most_zero([0], |[a]| 0.6 - a),
    ];
    let error = cube(3).within(constraints).unwrap_err();
    assert!(matches!(error, Error::EmptyRegion { constraints, .. } if constraints == [0, 2]));
    let no_room = cube(2).within([Constraint::at_most_zero([0, 1], |[a, b]| a + b)]);
    assert!(matches!(no_room, Err(Error::EmptyRegion { .. })));
}

#[test]
fn what_cannot_be_done_in_a_region_is_refused_by_name() {
    let space = triangle(2);
    let refusal = |sampler: Sampler| space.sample(5, &sampler).unwrap_err().to_string();
    assert!(refusal(quick(0).correlation([0, 1], 0.3)).starts_with("a correlation cannot"));
    assert!(refusal(quick(0).criterion(Criterion::Discrepancy)).contains("discrepancy"));
    let design = space.design(&[0.1, 0.2], Precision::Exact).unwrap();
    assert!(matches!(design.repair(Placement::Nearest), Err(Error::NotInRegion { .. })));
    assert!(matches!(
        space.design(&[0.1, 0.2, 0.6, 0.6], Precision::Exact),
        Err(Error::OutsideRegion { run: 1, .. })
    ));

    let logs = space_of(vec![Domain::log(0.1, 1.0).unwrap(); 2]);
    assert!(matches!(
        logs.within([Constraint::sum([(0, 1.0), (1, 1.0)], 1.0)]),
        Err(Error::BadConstraint { .. })
    ));
    assert!(matches!(
        cube(1).within([Constraint::new([1], |_| true)]),
        Err(Error::BadConstraint { .. })
    ));
}

/// A shape that holds a known point, in the coordinates of three factors scaled by that point's
/// values.
#[derive(Clone, Debug)]
struct Shape {
    kind: u8,
    factors: [usize; 3],
    weights: [f64; 3],
    slack: f64,
}

impl Shape {
    fn excess(&self, values: [f64; 3], anchor: &[f64]) -> f64 {
        let [a, b, c] =
            [0, 1, 2].map(|at| self.weights[at] * (values[at] - anchor[self.factors[at]]));
        match self.kind {
            0 => a + b + c - self.slack,
            1 => a.hypot(b).hypot(c) - self.slack,
            2 => (a - b).abs() - self.slack / 10.0,
            3 => a.min(b) - self.slack,
            _ => (5.0 * a).sin() * (3.0 * b).cos() + c * c - self.slack,
        }
    }
}

fn kinds() -> Vec<Domain> {
    vec![
        Factor::UNIT,
        Domain::linear(-2.0, 3.0).unwrap(),
        Domain::log(0.01, 2.0).unwrap(),
        Domain::steps(0.0, 4.0, 1.0).unwrap(),
        Domain::steps(0.0, 2.0, 0.001).unwrap(),
        Domain::weighted([(0.0, 1.0), (0.5, 3.0), (2.0, 2.0)]).unwrap(),
        Domain::categories(["Pd", "Pt", "Ni"]).unwrap(),
    ]
}

fn shapes() -> impl Strategy<Value = Shape> {
    (0..5_u8, [0..4_usize, 0..4, 0..4], [-1.0..1.0, -1.0..1.0, -1.0..1.0], 0.02..0.6)
        .prop_map(|(kind, factors, weights, slack)| Shape { kind, factors, weights, slack })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn no_run_is_outside_a_random_region_through_growth_and_failures(
        domains in prop::collection::vec(prop::sample::select(kinds()), 4),
        shapes in prop::collection::vec(shapes(), 1..4),
        has_mixture: bool,
        criterion in prop::sample::select(&[Criterion::Wraparound, Criterion::Maximin, Criterion::None]),
        first in 2..25_usize,
        seed: u64,
    ) {
        let open = space_of(domains.into_iter().chain(vec![Factor::UNIT; 2]));
        let anchor = open.sample(1, &quick(seed)).unwrap();
        let constraint = |shape: &Shape| {
            let (shape, anchor) = (shape.clone(), anchor.clone());
            Constraint::at_most_zero(shape.factors, move |values| shape.excess(values, &anchor))
        };
        let total = 0.1 * anchor[0] + anchor[4] + anchor[5];
        let mixture = has_mixture.then(|| Constraint::sum([(0, 0.1), (4, 1.0), (5, 1.0)], total));
        let space = open.clone().within(shapes.iter().map(constraint).chain(mixture)).unwrap();

        let sampler = Sampler::default().seed(seed).criterion(criterion).effort(0.01);
        let mut values = space.sample(first, &sampler).unwrap();
        let mut failed = Vec::new();
        for (sizes, lost) in [(vec![2 * first, 4 * first], 0), (vec![4 * first], 3), (vec![5 * first + 1], 2)] {
            failed.extend((1..=lost).map(|back| values.len() / 6 - 2 * back));
            let counted = History::default().failed(failed.clone()).count(&space, &values, Precision::Exact).unwrap();
            let old = counted.design();
            let made = old.extend_in_stages(&sizes, &sampler).or_else(|_| old.extend_with(sizes[0], &sampler)).unwrap();
            values.extend(&made.new_values);
            let counted = History::default().failed(failed.clone()).count(&space, &values, Precision::Exact).unwrap();
            prop_assert!(!made.is_latin() || counted.design().check().unwrap().is_latin());
        }

        prop_assert!(open.design(&values, Precision::Exact).is_ok());
        for run in values.chunks(6) {
            prop_assert!(shapes.iter().all(|shape| shape.excess(shape.factors.map(|at| run[at]), &anchor) <= 0.0));
            prop_assert!(!has_mixture || (0.1 * run[0] + run[4] + run[5] - total).abs() < 1e-11);
        }
    }
}
