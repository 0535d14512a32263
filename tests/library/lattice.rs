//! The default design from sixty runs on: how accurate it is, and that it has no holes or clumps.

use nrooks::latin::{Criterion, Design, Domain, Factor, Precision, Sampler, Space};

fn space(domain: &Domain, factors: usize) -> Space {
    (0..factors).map(|_| ("x", domain.clone())).collect()
}

fn seeded(seed: u64) -> Sampler {
    Sampler::default().seed(seed)
}

fn root_mean_square(numbers: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, n), each| (sum + each * each, n + 1.0));
    (sum / count).sqrt()
}

fn mean(numbers: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = numbers.fold((0.0, 0.0), |(sum, n), each| (sum + each, n + 1.0));
    sum / count
}

/// A smooth function in which each factor matters less than the one before. Its mean is 0.
fn smooth(run: &[f64]) -> f64 {
    let part = |(share, place): (&f64, i32)| 1.0 + (share * share - 1.0 / 3.0) / f64::from(place);
    run.iter().zip(1..).map(part).product::<f64>() - 1.0
}

/// The error of the mean of `smooth`, over twelve seeds.
fn error(factors: usize, make: impl Fn(Sampler) -> Vec<f64>) -> f64 {
    root_mean_square((0..12).map(|seed| mean(make(seeded(seed)).chunks(factors).map(smooth))))
}

/// Grows a design through `sizes`, with one call for each size.
fn grown(factors: usize, sizes: &[usize], sampler: &Sampler) -> Vec<f64> {
    let domains = vec![Factor::UNIT; factors];
    let mut values = Vec::new();
    for &size in sizes {
        let made = Design::new(&domains, &values).unwrap().extend_with(size, sampler).unwrap();
        values.extend(made.new_values);
        assert!(Design::new(&domains, &values).unwrap().check().unwrap().is_latin());
    }
    values
}

#[test]
fn a_lattice_is_far_more_accurate_than_a_random_design_however_it_reached_its_size() {
    let random = error(4, |sampler| grown(4, &[1200], &sampler.criterion(Criterion::None)));
    let staged = |sampler: Sampler| {
        let domains = [Factor::UNIT; 4];
        let sizes = [200, 600, 1200];
        let made = Design::new(&domains, &[]).unwrap().extend_in_stages(&sizes, &sampler).unwrap();
        let reports = Design::new(&domains, &made.new_values).unwrap().check_stages(&sizes);
        assert!(reports.unwrap().iter().all(nrooks::latin::Report::is_latin));
        made.new_values
    };
    let errors = [
        error(4, |sampler| grown(4, &[1200], &sampler)),
        error(4, |sampler| grown(4, &[200, 600, 1200], &sampler)),
        error(4, staged),
    ];
    // Annealing gains a factor of about 12.
    assert!(errors.iter().all(|error| random / error > 50.0), "{errors:?} against {random}");
}

#[test]
fn a_lattice_is_unbiased_and_no_worse_than_random_on_a_symmetric_event() {
    // A run is in this event if four of its six factors are in their outer fifths. With an even
    // number of runs, a symmetric fold would give each such run a twin in the event.
    let is_extreme =
        |run: &[f64]| run.iter().filter(|share| (*share - 0.5).abs() > 0.4).count() > 3;
    let truth = 15.0 * 0.2_f64.powi(4) * 0.64 + 6.0 * 0.2_f64.powi(5) * 0.8 + 0.2_f64.powi(6);
    let errors = |criterion| -> Vec<f64> {
        let of_seed = |seed| {
            let values = grown(6, &[100], &seeded(seed).criterion(criterion).effort(0.001));
            mean(values.chunks(6).map(|run| f64::from(is_extreme(run)))) - truth
        };
        (0..1500).map(of_seed).collect()
    };
    let [lattice, random] = [Criterion::Wraparound, Criterion::None].map(errors);
    let [error, of_random] = [&lattice, &random].map(|each| root_mean_square(each.iter().copied()));
    assert!(mean(lattice.into_iter()).abs() < 0.1 * error);
    assert!(error < 1.1 * of_random, "{error} against {of_random}");
}

/// Pearson's χ² of the least evenly covered pair of factors, whose values are the digits 0 to 9.
fn unevenness(digits: &[u8], factors: usize) -> f64 {
    let of_pair = |(a, b): (usize, usize)| {
        let mut counts = [0.0; 100];
        digits.chunks(factors).for_each(|run| counts[usize::from(10 * run[a] + run[b])] += 1.0);
        let due = mean(counts.into_iter());
        counts.iter().map(|count| (count - due).powi(2) / due).sum::<f64>()
    };
    (0..factors).flat_map(|a| (0..a).map(move |b| (a, b))).map(of_pair).fold(0.0, f64::max)
}

#[test]
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "values are 0 to 10")]
fn no_pair_of_factors_is_covered_less_evenly_than_at_random() {
    let whole = Domain::steps(0.0, 9.0, 1.0).unwrap();
    let range = Factor::linear(0.0, 10.0).unwrap();
    for (domain, runs, factors) in
        [(&whole, 10_000, 40), (&range, 10_000, 60), (&range, 1024, 16), (&range, 256, 10)]
    {
        let worst = |criterion| {
            let of_seed = |seed| {
                let sampler = seeded(seed).criterion(criterion).effort(0.1);
                let values = space(domain, factors).sample(runs, &sampler).unwrap();
                unevenness(&values.iter().map(|&value| value as u8).collect::<Vec<_>>(), factors)
            };
            (0..3).map(of_seed).fold(0.0, f64::max)
        };
        let [default, random] = [Criterion::Wraparound, Criterion::None].map(worst);
        // The factors that the lattice has no room for may be random ones, so chance needs a margin.
        assert!(default < 1.1 * random, "{runs} x {factors}: {default} against {random}");
    }
}

#[test]
fn no_two_runs_nearly_coincide() {
    for (factors, sizes, least) in [
        (2, &[100][..], 0.025),
        (2, &[900], 0.25 / 30.0),
        (2, &[100, 400], 0.25 / 20.0),
        (3, &[400], 0.5 / 20.0),
    ] {
        for seed in 0..25 {
            let values = grown(factors, sizes, &seeded(seed));
            let found =
                space(&Factor::UNIT, factors).design(&values, Precision::Exact).unwrap().quality();
            assert!(found.least_distance > Some(0.999 * least), "{sizes:?}, {seed}: {found:?}");
        }
    }
}

#[test]
fn a_lattice_is_better_spread_than_a_random_design() {
    for (runs, factors) in [(64, 4), (100, 2), (256, 8), (500, 5)] {
        let cube = space(&Factor::UNIT, factors);
        let sample = |seed| cube.sample(runs, &seeded(seed)).unwrap();
        let random = cube.design(&sample(0), Precision::Exact).unwrap().random_quality();
        for seed in 0..10 {
            let own = cube.design(&sample(seed), Precision::Exact).unwrap().quality();
            let is_better = own.wraparound < random.wraparound
                && own.discrepancy < random.discrepancy
                && own.least_distance > random.least_distance
                && own.largest_correlation < random.largest_correlation;
            assert!(is_better, "{runs} x {factors}, {seed}: {own:?} against {random:?}");
        }
    }
}

#[test]
fn the_rows_come_in_random_order() {
    let values = grown(3, &[2000], &seeded(0));
    for factor in 0..3 {
        let column: Vec<f64> = values.chunks(3).map(|run| run[factor] - 0.5).collect();
        // In a lattice's own order, each value would follow from the one before.
        let mut gaps: Vec<f64> = column.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect();
        gaps.sort_by(f64::total_cmp);
        // Two independent values are at most g apart with the probability 1 − (1 − g)².
        let misses = gaps
            .iter()
            .zip(1..)
            .map(|(gap, rank)| (1.0 - (1.0 - gap).powi(2) - f64::from(rank) / 1999.0).abs());
        assert!(misses.fold(0.0, f64::max) < 0.05, "factor {factor}");
        assert!(mean(column[..200].iter().copied()).abs() < 0.07, "factor {factor}");
    }
}

#[test]
fn the_values_that_a_discrete_factor_has_once_more_are_spread_over_its_range() {
    let levels = space(&Domain::steps(0.0, 19.0, 1.0).unwrap(), 1);
    let designs: Vec<_> = (0..400).map(|seed| levels.sample(50, &seeded(seed)).unwrap()).collect();
    // Ten of the twenty values come three times. Ten at random would be off by 0.26.
    let error = root_mean_square(designs.iter().map(|each| mean(each.iter().copied()) - 9.5));
    assert!(error < 0.05, "{error}");
    for level in 0..20 {
        let is_level = |value: &f64| f64::from((value - f64::from(level)).abs() < 0.5);
        let share = mean(designs.iter().flatten().map(is_level));
        assert!((share - 0.05).abs() < 0.002, "{level}: {share}");
    }
}

#[test]
fn runs_with_finely_stepped_values_do_not_nearly_coincide_either() {
    let stepped = space(&Domain::steps(0.0, 1.0, 0.001).unwrap(), 2);
    for seed in 0..8 {
        let values = stepped.sample(400, &seeded(seed)).unwrap();
        let found = stepped.design(&values, Precision::Exact).unwrap().quality().least_distance;
        assert!(found > Some(0.999 * 0.25 / 20.0), "{seed}: {found:?}");
    }
}

#[test]
fn a_small_first_stage_leaves_no_factor_random_in_a_large_last_one() {
    let cube = space(&Factor::UNIT, 10);
    let nothing = cube.design(&[], Precision::Exact).unwrap();
    for seed in 0..3 {
        let made = nothing.extend_in_stages(&[64, 8192], &seeded(seed).effort(0.1)).unwrap();
        // A chance correlation is about 1/8 at the first size and 1/90 at the last, and the largest
        // of many is twice that. Taking the first stage out of the lattice can cause 64/8192.
        for (runs, most) in [(64, 0.125), (8192, 0.009)] {
            let stage = cube.design(&made.new_values[..10 * runs], Precision::Exact).unwrap();
            let found = stage.quality().largest_correlation;
            assert!(found < Some(most), "{runs}, {seed}: {found:?}");
        }
    }
}
