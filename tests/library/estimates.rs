//! What a user estimates from a design, on average over seeds, against values that are known.

use nrooks::latin::{Criterion, Design, Domain, Factor, History, Precision, Sampler, Space};

fn cube(factors: usize) -> Space {
    (0..factors).map(|_| ("x", Factor::UNIT)).collect()
}

fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, n), each| (sum + each, n + 1.0));
    sum / count
}

/// How far the estimates are from `truth` on average, in their own standard deviations.
fn bias(estimates: &[f64], truth: f64) -> f64 {
    let centre = mean(estimates.iter().copied());
    (centre - truth).abs() / mean(estimates.iter().map(|each| (each - centre).powi(2))).sqrt()
}

fn pearson(pairs: impl Iterator<Item = [f64; 2]>) -> f64 {
    let pairs: Vec<_> = pairs.collect();
    let centres = [0, 1].map(|at| mean(pairs.iter().map(|pair| pair[at])));
    let product = |a: usize, b: usize| {
        mean(pairs.iter().map(|pair| (pair[a] - centres[a]) * (pair[b] - centres[b])))
    };
    product(0, 1) / (product(0, 0) * product(1, 1)).sqrt()
}

/// Functions that see how the factors go together. Each has a mean of 1.
const FUNCTIONS: [fn(&[f64]) -> f64; 3] = [
    |run| run.iter().take(5).map(|u| (4.0 * u - 2.0).abs()).product(),
    |run| run.iter().map(|u| 1.0 + 0.3 * (1.0 - 12.0 * (u - 0.5).powi(2))).product(),
    |run| run.iter().take(3).map(|u| 3.0 * u * u).product(),
];

fn largest_bias(designs: &[Vec<f64>], runs: usize, factors: usize) -> f64 {
    let of = |function: fn(&[f64]) -> f64| {
        let estimate = |values: &Vec<f64>| mean(values.chunks(factors).take(runs).map(function));
        bias(&designs.iter().map(estimate).collect::<Vec<_>>(), 1.0)
    };
    FUNCTIONS.into_iter().map(of).fold(0.0, f64::max)
}

fn seeded(make: impl Fn(Sampler) -> Vec<f64>) -> Vec<Vec<f64>> {
    (0..150).map(|seed| make(Sampler::default().effort(0.1).seed(seed))).collect()
}

#[test]
fn the_default_is_unbiased_where_the_centred_discrepancy_is_not() {
    for (runs, factors) in [(20, 3), (36, 9), (12, 10)] {
        let designs = seeded(|sampler| cube(factors).sample(runs, &sampler).unwrap());
        let found = largest_bias(&designs, runs, factors);
        assert!(found < 0.5, "{runs} x {factors}: {found}");
    }
    let centred = |sampler: Sampler| sampler.criterion(Criterion::Discrepancy).effort(0.001);
    assert!(
        largest_bias(&seeded(|sampler| cube(5).sample(20, &centred(sampler)).unwrap()), 20, 5)
            > 1.0
    );
}

#[test]
fn so_is_each_stage_and_a_design_that_has_grown() {
    let (factors, sizes) = ([Factor::UNIT; 4], [10, 15, 25]);
    let design = |values: &[f64], sizes: &[usize], sampler: &Sampler| {
        let made = Design::new(&factors, values).unwrap().extend_in_stages(sizes, sampler);
        [values, &made.unwrap().new_values].concat()
    };
    let staged = seeded(|sampler| design(&[], &sizes, &sampler));
    let grown = seeded(|sampler| design(&design(&[], &[12], &sampler), &[24], &sampler));
    for (designs, runs) in sizes.map(|size| (&staged, size)).into_iter().chain([(&grown, 24)]) {
        let found = largest_bias(designs, runs, 4);
        assert!(found < 0.5, "{runs}: {found}");
    }
}

#[test]
fn rare_values_meet_as_often_as_they_should() {
    let rare = || Domain::weighted([(0.0, 0.85), (1.0, 0.15)]).unwrap();
    for third in [Factor::UNIT, Domain::steps(1.0, 3.0, 1.0).unwrap()] {
        let space = Space::from_iter([("a", rare()), ("b", rare()), ("c", third)]);
        let estimate = |values: &Vec<f64>| mean(values.chunks(3).map(|run| run[0] * run[1]));
        let designs = seeded(|sampler| space.sample(20, &sampler).unwrap());
        let found = bias(&designs.iter().map(estimate).collect::<Vec<_>>(), 0.15 * 0.15);
        assert!(found < 0.5, "{found}");
    }
}

#[test]
fn every_stage_is_uniform_or_says_how_far_it_is_not() {
    let plain = Sampler::default().criterion(Criterion::None);
    // Factors are dealt independently, so each is a draw of its own.
    let factors = vec![Factor::UNIT; 4000];
    let lists =
        [(&[20, 30, 50, 100][..], 0.001), (&[10, 11, 12, 13], 0.01), (&[1, 2, 3, 4, 5, 6], 0.03)];
    for (sizes, most) in lists {
        let made = Design::new(&factors, &[]).unwrap().extend_in_stages(sizes, &plain).unwrap();
        let errors = sizes.iter().flat_map(|size| {
            let values = &made.new_values[..size * factors.len()];
            let below = move |at: f64| mean(values.iter().map(|&value| f64::from(value < at))) - at;
            (1..120).map(move |step| below(f64::from(step) / 120.0).abs())
        });
        let error = errors.fold(0.0, f64::max);
        assert!(made.stage_bias < most, "{sizes:?}: {}", made.stage_bias);
        assert!((error - made.stage_bias).abs() < most / 4.0 + 0.002, "{sizes:?}: {error}");
    }
}

#[test]
fn an_added_factor_is_independent_of_the_others_in_the_later_runs() {
    let space = cube(4);
    let criteria = [
        Criterion::Wraparound,
        Criterion::Discrepancy,
        Criterion::Maximin,
        Criterion::MaxPro,
        Criterion::Correlation,
    ];
    for (criterion, was) in criteria.into_iter().flat_map(|each| [(each, -0.1), (each, 0.5)]) {
        let sampler = Sampler::default().criterion(criterion).effort(0.02);
        let old = cube(3).sample(40, &sampler).unwrap();
        let mut values: Vec<f64> = old.chunks(3).flat_map(|run| [run, &[was]].concat()).collect();
        let history = History::default().was(3, was);
        let counted = history.count(&space, &values, Precision::Exact).unwrap();
        let new = counted.design().extend_with(80, &sampler).unwrap().new_values;
        let shapes: [fn(f64) -> f64; 2] = [|u| u, |u| (u - 0.5).abs()];
        for (factor, shape, other) in (0..12).map(|at| (at / 4, shapes[at % 2], shapes[at / 2 % 2]))
        {
            let found = pearson(new.chunks(4).map(|run| [shape(run[3]), other(run[factor])]));
            assert!(found.abs() < 0.35, "{criterion:?} after {was}: {found}");
        }

        // Later runs in which it follows the first factor show as that, and as nothing milder.
        values.extend(new.chunks(4).flat_map(|run| [run[0], run[1], run[2], run[0]]));
        let quality = history.count(&space, &values, Precision::Exact).unwrap().design().quality();
        let later = space.design(&values[160..], Precision::Exact).unwrap().quality();
        assert!(quality.largest_correlation > Some(0.999) && quality.maxpro == later.maxpro);
    }
}

#[test]
fn a_search_keeps_a_correlation_of_the_old_runs_but_seldom_one_of_chance() {
    for (factors, criterion) in [
        (2, Criterion::Wraparound),
        (5, Criterion::Wraparound),
        (4, Criterion::Discrepancy),
        (3, Criterion::Correlation),
    ] {
        let (space, sampler) =
            (cube(factors), Sampler::default().criterion(criterion).effort(0.05));
        let old = space.sample(40, &sampler.clone().correlation([0, 1], 0.4)).unwrap();
        let made = space.design(&old, Precision::Exact).unwrap().extend_with(80, &sampler).unwrap();
        let found = pearson(made.new_values.chunks(factors).map(|run| [run[0], run[1]]));
        assert!((found - 0.4).abs() < 0.03, "{factors} by {criterion:?}: {found}");
        assert!(matches!(made.kept_correlations[..], [([0, 1], _)]));
    }

    let (space, plain) = (cube(6), Sampler::default().criterion(Criterion::None));
    let grown = |old: &[f64], runs| {
        let design = space.design(old, Precision::Exact).unwrap();
        design.extend_with(runs, &Sampler::default().effort(0.2)).unwrap()
    };
    let olds = (0..400).map(|seed| space.sample(40, &plain.clone().seed(seed)).unwrap());
    assert!(olds.filter(|old| !grown(old, 41).kept_correlations.is_empty()).count() < 20);

    // Among the chance correlations of a random design, this one may be one too.
    let old = space.sample(40, &plain.correlation([0, 1], 0.4)).unwrap();
    assert!(pearson(grown(&old, 80).new_values.chunks(6).map(|run| [run[0], run[1]])) > -0.05);
}

#[test]
fn discrete_factors_reach_a_correlation() {
    for (top, factors, runs, most_repeats) in
        [(1.0, 2, 20, 16), (1.0, 3, 20, 13), (4.0, 2, 25, 12), (9.0, 2, 20, 1)]
    {
        let space: Space =
            (0..factors).map(|_| ("x", Domain::steps(0.0, top, 1.0).unwrap())).collect();
        for criterion in [Criterion::Wraparound, Criterion::None] {
            let repeats_of = |seed| {
                let sampler = Sampler::default().criterion(criterion).correlation([0, 1], 0.6);
                let values = space.sample(runs, &sampler.seed(seed)).unwrap();
                let found = pearson(values.chunks(factors).map(|run| [run[0], run[1]]));
                assert!((found - 0.6).abs() < 0.01, "{top} x {factors}: {found}");
                let repeats = |&at: &usize| {
                    let run = &values[at * factors..][..factors];
                    values.chunks(factors).take(at).any(|earlier| earlier == run)
                };
                (0..runs).filter(repeats).count()
            };
            let repeats: usize = (0..10).map(repeats_of).sum();
            assert!(repeats <= 10 * most_repeats, "{top} x {factors}: {repeats}");
        }
    }
}

#[test]
fn the_first_run_of_an_added_factor_never_has_its_earlier_value() {
    let domains = [
        Domain::categories(["air", "argon"]).unwrap(),
        Domain::steps(-1.0, 1.0, 1.0).unwrap(),
        Domain::weighted([(0.0, 0.9), (1.0, 0.1)]).unwrap(),
        Factor::linear(-1.0, 1.0).unwrap(),
    ];
    for domain in domains {
        let space = Space::from_iter([("a", Factor::UNIT), ("h", domain)]);
        let counted =
            History::default().was(1, 0.0).count(&space, &[0.1, 0.0, 0.9, 0.0], Precision::Exact);
        let design = counted.as_ref().unwrap().design();
        for seed in 0..20 {
            let sampler = Sampler::default().seed(seed).centered(seed % 2 == 0);
            let made = [
                design.extend_with(3, &sampler),
                design.extend_with(4, &sampler),
                design.extend_in_stages(&[3, 6], &sampler),
            ];
            assert!(
                made.iter().all(|made| made.as_ref().unwrap().new_values[1].abs() > 0.0),
                "{space:?}"
            );
        }
    }
}
