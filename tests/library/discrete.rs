//! Discrete factors, against brute force.

use std::collections::HashSet;

use nrooks::latin::{Criterion, Domain, Error, Placement, Precision, Sampler, Space};

fn levels(count: u32, is_ordered: bool) -> Domain {
    if is_ordered {
        Domain::numbers((0..count).map(f64::from)).unwrap()
    } else {
        Domain::categories((0..count).map(|level| level.to_string())).unwrap()
    }
}

fn space(domains: impl IntoIterator<Item = Domain>) -> Space {
    domains.into_iter().map(|domain| ("x", domain)).collect()
}

fn seeded(seed: u64) -> Sampler {
    Sampler::default().criterion(Criterion::None).seed(seed)
}

fn is_latin(space: &Space, values: &[f64]) -> bool {
    space.design(values, Precision::Exact).unwrap().check().unwrap().is_latin()
}

fn counts(values: &[f64], levels: u32) -> Vec<usize> {
    let count =
        |level| values.iter().filter(|&&value| (value - f64::from(level)).abs() < 0.5).count();
    (0..levels).map(count).collect()
}

fn is_balanced(values: &[f64], levels: u32) -> bool {
    let counts = counts(values, levels);
    counts.iter().max().unwrap() - counts.iter().min().unwrap() <= 1
}

fn can_seat(runs: &[u32], levels: u32, strata: u32, taken: u32) -> bool {
    let Some((&level, rest)) = runs.split_first() else { return true };
    (0..strata).any(|stratum| {
        let overlaps =
            level * strata < (stratum + 1) * levels && stratum * levels < (level + 1) * strata;
        overlaps
            && taken >> stratum & 1 == 0
            && can_seat(rest, levels, strata, taken | 1 << stratum)
    })
}

#[test]
fn every_small_column_is_judged_doubled_and_repaired_by_the_rule() {
    for (count, runs, is_ordered) in (1..6_u32)
        .flat_map(|count| (1..6).flat_map(move |runs| [(count, runs, true), (count, runs, false)]))
    {
        let space = space([levels(count, is_ordered)]);
        for index in 0..count.pow(runs) {
            let held: Vec<u32> = (0..runs).map(|run| index / count.pow(run) % count).collect();
            let values: Vec<f64> = held.iter().copied().map(f64::from).collect();
            let goes_by_counts = !is_ordered || count <= runs;
            let expected =
                can_seat(&held, count, runs, 0) || goes_by_counts && is_balanced(&values, count);
            assert_eq!(is_latin(&space, &values), expected, "{count} {held:?} {is_ordered}");

            let design = space.design(&values, Precision::Exact).unwrap();
            let repaired = design.repair(Placement::Nearest).unwrap();
            assert!(is_latin(&space, &repaired.values));
            assert_eq!(repaired.factors[0].moved == 0, expected);

            for to in runs..=2 * runs {
                let grown = design.extend_with(to as usize, &seeded(index.into())).unwrap();
                let whole = [&values[..], &grown.new_values].concat();
                assert!(!grown.is_latin() || is_latin(&space, &whole), "{count} {whole:?}");
                assert!(grown.is_latin() || !(expected && to == 2 * runs), "{count} {held:?}");
                let stays_balanced = goes_by_counts && is_balanced(&values, count);
                assert!(!stays_balanced || is_balanced(&whole, count), "{count} {whole:?}");
            }
        }
    }
}

#[test]
fn four_fours_and_two_threes_are_latin_in_any_order() {
    let space = space([Domain::steps(0.0, 5.0, 1.0).unwrap()]);
    let column = |counts: [usize; 6]| -> Vec<f64> {
        (0..6).zip(counts).flat_map(|(level, count)| vec![f64::from(level); count]).collect()
    };
    assert!(is_latin(&space, &column([4, 4, 4, 4, 3, 3])));
    assert!(!is_latin(&space, &column([5, 4, 4, 3, 3, 3])));
}

#[test]
fn where_values_outnumber_runs_none_comes_twice_and_all_are_as_likely() {
    let space = space([levels(7, true)]);
    let designs: Vec<Vec<f64>> =
        (0..7000).map(|seed| space.sample(5, &seeded(seed)).unwrap()).collect();
    assert!(designs.iter().all(|values| is_balanced(values, 7) && is_latin(&space, values)));
    // Four standard deviations are 150.
    let counts = counts(&designs.concat(), 7);
    assert!(counts.iter().all(|count| count.abs_diff(5000) < 150), "{counts:?}");
}

#[test]
fn a_whole_number_on_a_log_scale_holds_its_share_of_the_logs() {
    let values =
        space([Domain::log_steps(1.0, 8.0, 1.0).unwrap()]).sample(10_000, &seeded(0)).unwrap();
    for (value, count) in (1..).zip(&counts(&values, 9)[1..]) {
        let share = ((f64::from(value) + 0.5) / (f64::from(value) - 0.5)).ln() / 17_f64.ln();
        assert!((f64::from(u32::try_from(*count).unwrap()) - 1e4 * share).abs() < 2.0);
    }
}

#[test]
fn no_two_runs_are_the_same_up_to_a_full_factorial() {
    for (shape, sizes) in [
        (&[2, 2][..], &[2, 3, 4][..]),
        (&[3, 3, 3], &[9, 20, 27]),
        (&[2; 6], &[32, 64]),
        (&[6, 3, 2], &[10, 25, 36]),
        (&[10, 10], &[50, 100]),
        (&[10, 10, 10], &[900, 1000]),
    ] {
        let space = space(shape.iter().map(|&count| levels(count, count > 3)));
        for seed in 0..10 {
            let mut values = Vec::new();
            for &runs in sizes {
                let fresh = space.sample(runs, &seeded(seed)).unwrap();
                let grown = space
                    .design(&values, Precision::Exact)
                    .unwrap()
                    .extend_with(runs, &seeded(seed));
                values.extend(grown.unwrap().new_values);
                for design in [&fresh, &values] {
                    let kinds: HashSet<String> =
                        design.chunks(shape.len()).map(|run| format!("{run:?}")).collect();
                    assert!(
                        kinds.len() == runs && is_latin(&space, design),
                        "{shape:?} {runs} {seed}"
                    );
                }
            }
        }
    }
}

#[test]
fn what_is_no_domain_or_no_value_is_refused() {
    for domain in [
        Domain::steps(0.0, 1.0, 0.3),
        Domain::steps(0.0, 1.0, 0.0),
        Domain::steps(0.0, 1e300, 1.0),
        Domain::log_steps(0.0, 8.0, 1.0),
        Domain::numbers([]),
        Domain::numbers([1.0, f64::NAN]),
        Domain::numbers([0.0, -0.0]),
        Domain::weighted([(1.0, 0.0)]),
        Domain::categories(["a", "a"]),
    ] {
        assert!(matches!(domain, Err(Error::BadDomain { .. })), "{domain:?}");
    }
    let space = space([Domain::steps(0.1, 0.5, 0.1).unwrap()]);
    assert!(space.design(&[0.1 + 0.2], Precision::Exact).is_ok());
    for value in [0.25, 0.6, f64::NAN] {
        let error = space.design(&[value], Precision::Printed(&[0.05])).unwrap_err();
        assert!(space.explain(&error).ends_with("is not a value of that factor, 0.1:0.5:step=0.1"));
    }
}
