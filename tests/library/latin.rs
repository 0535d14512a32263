//! Designs as numbers, against matchings and searches that know nothing of intervals.

use nrooks::latin::{
    Criterion, Design, Error, Factor, MAX_RUNS, MAX_VALUES, Placement, Precision, Reliance, Sampler,
};
use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;
use proptest::prelude::*;

fn plain() -> Sampler {
    Sampler::default().criterion(Criterion::None)
}

use crate::reference::seeded;

/// Whether a value may count for a stratum. No test value is near a tie.
fn reaches(value: f64, tolerance: f64, stratum: u32, strata: u32) -> bool {
    let [start, end] = [stratum, stratum + 1].map(|border| f64::from(border) / f64::from(strata));
    value + tolerance > start && value - tolerance < end
}

/// The most rows of a graph, as bit sets of neighbours, that have no edge among them.
fn largest_independent(rows: u64, neighbours: &[u64]) -> u32 {
    let Some(row) = (rows != 0).then(|| rows.trailing_zeros() as usize) else { return 0 };
    let rest = rows & !(1 << row);
    let with = 1 + largest_independent(rest & !neighbours[row], neighbours);
    if (rest & neighbours[row]).count_ones() < 2 {
        with
    } else {
        with.max(largest_independent(rest, neighbours))
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn check_fills_as_many_strata_as_an_assignment_solver(
        runs in prop::collection::vec((0.4..0.43_f64, 0.0..0.005_f64), 1..20),
        strata in 200..900_u32,
    ) {
        let (values, tolerances): (Vec<f64>, Vec<f64>) = runs.iter().copied().unzip();
        let design = Design::with_precision(&[Factor::UNIT], &values, Precision::Printed(&tolerances))?;
        let report = design.check_part(strata as usize)?.factors.remove(0);
        let most = |runs: &[(f64, f64)], allowed: &dyn Fn(u32) -> bool| {
            let row = |&(value, tolerance)| (strata * 39 / 100..strata / 2).map(move |at| i32::from(allowed(at) && reaches(value, tolerance, at, strata)));
            kuhn_munkres(&Matrix::from_rows(runs.iter().map(row)).unwrap()).0.unsigned_abs() as usize
        };
        prop_assert_eq!(report.filled, most(&runs, &|_| true));
        prop_assert_eq!(report.filled + report.empty().count(), strata as usize);
        prop_assert_eq!(report.filled, most(&runs, &|stratum| report.empty().all(|empty| empty != stratum as usize)));
        for stratum in report.empty() {
            prop_assert!(!values.iter().any(|&value| reaches(value, 0.0, stratum.try_into().unwrap(), strata)));
        }
        // A row clashes exactly if the others fill as many strata without it.
        let clashing: Vec<usize> = report.clashes.iter().flat_map(|clash| clash.runs.clone()).collect();
        for run in (0..runs.len()).filter(|_| runs.len() > 1) {
            let others = [&runs[..run], &runs[run + 1..]].concat();
            prop_assert_eq!(clashing.contains(&run), most(&others, &|_| true) == report.filled);
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn strict_keeps_a_largest_independent_set(
        (values, width) in (20..40_usize, 2..9_usize).prop_flat_map(|(runs, width)| (prop::collection::vec(0.0..1.0_f64, runs * width), Just(width))),
        strata in 40..70_u32,
    ) {
        let rows: Vec<&[f64]> = values.chunks(width).collect();
        let share_a_stratum = |a: &[f64], b: &[f64]| {
            a.iter().zip(b).any(|(a, b)| ((a * f64::from(strata)).floor() - (b * f64::from(strata)).floor()).abs() < 0.5)
        };
        let neighbours = |row| (0..rows.len()).filter(|&other| share_a_stratum(row, rows[other])).map(|other| 1 << other).sum();
        let neighbours: Vec<u64> = rows.iter().copied().map(neighbours).collect();

        let factors = vec![Factor::UNIT; width];
        let extension = Design::new(&factors, &values)?.extend_with(strata as usize, &plain().strict(true))?;
        prop_assert!(extension.proved_fewest);
        prop_assert_eq!(rows.len() - extension.dropped.len(), largest_independent((1 << rows.len()) - 1, &neighbours) as usize);

        let lenient = Design::new(&factors, &values)?.extend_with(strata as usize, &plain())?;
        prop_assert_eq!((lenient.dropped.len(), lenient.new_values.len()), (0, (strata as usize - rows.len()) * width));
    }

    #[test]
    fn strict_with_rounding_keeps_as_many_as_any_subset(values in prop::collection::vec(0.4..0.42_f64, 16), strata in 200..300_usize) {
        let (factors, printed) = ([Factor::UNIT; 2], [0.003; 16]);
        let is_latin = |kept: &u8| {
            let rows = values.chunks(2).enumerate().filter(|(run, _)| kept >> run & 1 == 1);
            let kept: Vec<f64> = rows.flat_map(|(_, row)| row).copied().collect();
            let design = Design::with_precision(&factors, &kept, Precision::Printed(&printed[..kept.len()]));
            design.unwrap().check_part(strata).unwrap().is_latin()
        };
        let most = (0..=u8::MAX).filter(is_latin).map(u8::count_ones).max();
        let extension = Design::with_precision(&factors, &values, Precision::Printed(&printed))?.extend_with(strata, &plain().strict(true))?;
        prop_assert_eq!((Some(8 - u32::try_from(extension.dropped.len())?), extension.proved_fewest), (most, true));
    }

    #[test]
    fn the_first_exact_size_is_the_first_that_check_accepts(values in prop::collection::vec(0.0..1.0_f64, 12)) {
        let design = Design::new(&[Factor::UNIT; 3], &values)?;
        let expected = (4..30).find(|&size| design.check_part(size).unwrap().is_latin());
        prop_assert_eq!(design.first_exact_size(0..30), expected);
    }
}

#[test]
fn values_on_borders_count_for_either_side() {
    let factors = [Factor::linear(0.0, 3.0).unwrap()];
    for (values, is_latin) in [
        ([1.0, 1.0, 3.0], true),
        ([0.0, 2.0, 2.0], true),
        ([1.0, 1.0, 1.0], false),
        ([0.0, 3.0, 3.0], false),
    ] {
        assert_eq!(
            Design::new(&factors, &values).unwrap().check().unwrap().is_latin(),
            is_latin,
            "{values:?}"
        );
    }
}

#[test]
fn equal_values_and_extreme_bounds() {
    for factor in
        [Factor::linear(1e9, 1e9 + 1.0), Factor::linear(-1e300, 1e300), Factor::log(1e-300, 1e300)]
    {
        let factors = [factor.unwrap()];
        let values = vec![factors[0].bounds()[1]; 3000];
        let design = Design::new(&factors, &values).unwrap();
        let repaired = design.repair(Placement::Nearest).unwrap().values;
        assert!(Design::new(&factors, &repaired).unwrap().check().unwrap().is_latin());
        let extension = design.extend_with(3000, &plain().strict(true)).unwrap();
        assert_eq!((extension.dropped.len(), extension.proved_fewest), (2999, true));
    }
}

#[test]
fn repair_ranks_values_that_differ_only_in_their_last_bits() {
    let values = [3e-300, 1e-300, 0.5_f64.next_up(), 0.5, 2e-300];
    let repaired =
        Design::new(&[Factor::UNIT], &values).unwrap().repair(Placement::Centered).unwrap();
    assert_eq!(repaired.values, [0.5, 0.1, 0.9, 0.7, 0.3]);
}

#[test]
fn repair_on_one_thread_and_on_two_gives_the_plain_ranks() {
    for runs in [33_333_u32, 33_335, 100_001] {
        let values: Vec<f64> = (0..3 * runs).map(|index| f64::from(index).sin().abs()).collect();
        let repaired =
            Design::new(&[Factor::UNIT; 3], &values).unwrap().repair(Placement::Nearest).unwrap();
        for factor in 0..3 {
            let mut pairs: Vec<(&f64, &f64)> =
                values.iter().zip(&repaired.values).skip(factor).step_by(3).collect();
            pairs.sort_by(|a, b| a.0.total_cmp(b.0));
            assert!(
                pairs
                    .iter()
                    .map(|(_, new)| (*new * f64::from(runs)).floor())
                    .eq((0..runs).map(f64::from))
            );
            let stratum = |value: f64| (value * f64::from(runs)).floor().to_bits();
            assert!(
                pairs.iter().all(
                    |(old, new)| stratum(**old) != stratum(**new) || old.total_cmp(new).is_eq()
                )
            );
            assert_eq!(
                repaired.factors[factor].moved,
                pairs.iter().filter(|(old, new)| old.total_cmp(new).is_ne()).count()
            );
        }
    }
}

#[test]
fn bad_designs_are_errors() {
    let unit = [Factor::UNIT; 2];
    assert!(matches!(Factor::linear(-f64::MAX, f64::MAX), Err(Error::BadBounds { .. })));
    assert!(matches!(Factor::log(f64::NAN, 1.0), Err(Error::BadBounds { .. })));
    assert!(matches!(Design::new(&[], &[]), Err(Error::BadShape { .. })));
    assert!(matches!(Design::new(&unit, &[0.5]), Err(Error::BadShape { .. })));
    assert!(matches!(
        Design::with_precision(&unit, &[0.5; 2], Precision::Printed(&[0.1])),
        Err(Error::BadPrecision)
    ));
    for value in [f64::NAN, f64::INFINITY, -0.001] {
        let error = Design::new(&unit, &[0.5, value]).unwrap_err();
        assert!(matches!(error, Error::OutOfBounds { run: 0, factor: 1, .. }));
        assert_eq!(error.to_string().ends_with("outside the bounds 0:1"), value.is_finite());
    }
    assert_eq!(Design::new(&unit, &[]).unwrap().repair(Placement::Centered), Err(Error::NoRuns));
    let narrow = [Factor::linear(1e15, 1e15 + 1.0).unwrap()];
    assert!(matches!(
        Design::new(&narrow, &[]).unwrap().check_part(100),
        Err(Error::TooNarrow { .. })
    ));
}

#[test]
fn a_tangle_too_large_to_search_is_not_called_proved() {
    // Each run clashes with its two neighbours: one long odd circle.
    let share = |pair: u32| (f64::from(pair) + 0.5) / 3000.0;
    let runs = (0..1201_u32).flat_map(|run| [run / 2, run.div_ceil(2), run % 1200].map(share));
    let values: Vec<f64> = runs.collect();
    let extension = Design::new(&[Factor::UNIT; 3], &values)
        .unwrap()
        .extend_with(3000, &plain().strict(true))
        .unwrap();
    assert!(extension.dropped.len() >= 601 && !extension.proved_fewest);
}

#[test]
fn a_reach_wider_than_a_stratum_is_coarse() {
    for (absolute, reliance) in
        [(0.01, Reliance::None), (0.2, Reliance::Rounding), (0.3, Reliance::CoarseRounding)]
    {
        let precision = Precision::Within { absolute, relative: 0.0 };
        let design = Design::with_precision(&[Factor::UNIT], &[0.6, 0.7], precision).unwrap();
        assert_eq!(design.check().unwrap().factors[0].reliance, reliance);
    }
}

#[test]
fn the_limits_are_the_largest_sizes_that_pass() {
    for (width, largest) in [(1, MAX_RUNS), (20, MAX_VALUES / 20)] {
        let factors = vec![Factor::UNIT; width];
        let design = Design::new(&factors, &[]).unwrap();
        assert_eq!(design.first_exact_size([largest + 1, largest]), Some(largest));
    }
}

/// The mean distance from each run of `new` to the nearest of `old`.
fn nearness(old: &[f64], new: &[f64], width: usize) -> f64 {
    let distance =
        |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt();
    let nearest =
        |run| old.chunks(width).map(|other| distance(run, other)).fold(f64::MAX, f64::min);
    new.chunks(width).map(nearest).sum::<f64>()
        / f64::from(u32::try_from(new.len() / width).unwrap())
}

#[test]
fn new_runs_are_no_nearer_to_old_ones_than_independent_runs_are() {
    let grow = |old: &[f64], width: usize, runs: usize, seed| {
        let factors = vec![Factor::UNIT; width];
        Design::new(&factors, old)
            .unwrap()
            .extend_with(runs, &plain().seed(seed))
            .unwrap()
            .new_values
    };
    for (width, sizes) in [(3, [5, 10, 15, 20]), (10, [100, 200, 300, 400]), (5, [20, 40, 80, 160])]
    {
        let (mut ours, mut independent) = ([0.0; 3], [0.0; 3]);
        for seed in 0..20 {
            let mut values = grow(&[], width, sizes[0], seed);
            for (step, &size) in sizes[1..].iter().enumerate() {
                let new = grow(&values, width, size, seed);
                ours[step] += nearness(&values, &new, width);
                independent[step] +=
                    nearness(&values, &grow(&[], width, new.len() / width, 1000 + seed), width);
                values.extend(new);
            }
        }
        assert!(
            (0..3).all(|step| ours[step] > 0.88 * independent[step]),
            "{ours:?} {independent:?}"
        );
    }
}
