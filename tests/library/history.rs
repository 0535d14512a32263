//! Rows that stay but do not count, against a plain `floor` and brute force.

#![expect(clippy::cast_precision_loss, reason = "small counts")]

use nrooks::latin::{
    Criterion, Domain, Error, Factor, History, Placement, Precision, Sampler, Space,
};

fn cube(factors: usize) -> Space {
    (0..factors).map(|at| (format!("f{at}"), Factor::UNIT)).collect()
}

fn plain(seed: u64) -> Sampler {
    Sampler::default().criterion(Criterion::None).seed(seed)
}

fn cell(run: &[f64], strata: usize) -> Vec<f64> {
    run.iter().map(|value| (value * strata as f64).floor()).collect()
}

fn is_latin(column: impl Iterator<Item = f64>) -> bool {
    let column: Vec<f64> = column.collect();
    let mut strata = cell(&column, column.len());
    strata.sort_by(f64::total_cmp);
    strata.into_iter().eq((0..column.len()).map(|stratum| stratum as f64))
}

fn replacements(space: &Space, values: &[f64], failed: &[usize], sampler: &Sampler) -> Vec<f64> {
    let history = History::default().failed(failed.iter().copied());
    let counted = history.count(space, values, Precision::Exact).unwrap();
    let made = counted.design().extend_with(values.len() / space.names().len(), sampler).unwrap();
    assert!(made.is_latin());
    made.new_values
}

#[test]
fn replacements_keep_out_of_the_failed_cells() {
    let (space, failed) = (cube(5), [6, 22, 30]);
    let (mut told, mut deleted) = ([0; 3], 0);
    for seed in 0..50 {
        let usual = Sampler::default().seed(seed);
        let searching = usual.clone().criterion(Criterion::Discrepancy).effort(0.01);
        let values = space.sample(40, &searching).unwrap();
        let cells = failed.map(|run| cell(&values[5 * run..][..5], 40));
        let hits = |new: &[f64]| new.chunks(5).filter(|run| cells.contains(&cell(run, 40))).count();
        for (sum, sampler) in told.iter_mut().zip([&plain(seed), &searching, &usual]) {
            *sum += hits(&replacements(&space, &values, &failed, sampler));
        }
        let others = values.chunks(5).enumerate().filter(|(run, _)| !failed.contains(run));
        let others: Vec<f64> = others.flat_map(|(_, values)| values).copied().collect();
        let others = space.design(&others, Precision::Exact).unwrap();
        deleted += hits(&others.extend_with(40, &searching).unwrap().new_values);
    }
    assert_eq!(told, [0; 3]);
    assert!(deleted > 75, "with the rows deleted, only {deleted} of 150 go back");
}

#[test]
fn replacements_go_as_far_as_any_arrangement_does() {
    const ORDERS: [[usize; 3]; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let space = cube(4);
    for seed in 0..40 {
        let values = space.sample(15, &plain(seed)).unwrap();
        let new = replacements(&space, &values, &[0, 1, 2], &plain(seed));
        let nearest = |arrangement: usize| {
            let order = |factor: usize| {
                ORDERS[[0, arrangement % 6, arrangement / 6 % 6, arrangement / 36][factor]]
            };
            let gap = |run: usize, old: usize, at: usize| {
                new[4 * order(at)[run] + at] - values[4 * old + at]
            };
            let distance =
                |pair: usize| (0..4).map(|at| gap(pair / 3, pair % 3, at).powi(2)).sum::<f64>();
            (0..9).map(distance).fold(f64::MAX, f64::min).sqrt()
        };
        assert!(nearest(0) >= 0.97 * (0..216).map(nearest).fold(0.0, f64::max), "seed {seed}");
    }
}

#[test]
fn a_lone_replacement_has_no_other_cell_until_the_design_grows() {
    let space = cube(2);
    for seed in 0..50 {
        let values = space.sample(10, &plain(seed)).unwrap();
        let counted =
            History::default().failed([3]).count(&space, &values, Precision::Exact).unwrap();
        let retries = |runs| counted.design().extend_with(runs, &plain(seed)).unwrap().retries;
        assert_eq!([retries(10), retries(20)], [1, 0]);
    }
}

#[test]
fn a_replacement_takes_a_spare_stratum_before_that_of_the_failed_run() {
    // Two runs clash, so each factor has a second empty quarter beside the failed run's.
    let (space, values) = (cube(2), [0.1, 0.1, 0.2, 0.2, 0.4, 0.4, 0.6, 0.9]);
    let counted = History::default().failed([3]).count(&space, &values, Precision::Exact).unwrap();
    for seed in 0..20 {
        let made = counted.design().extend_with(4, &plain(seed)).unwrap();
        // Four runs in a square are a half apart.
        let is_near = (made.new_values[0] - 0.6).hypot(made.new_values[1] - 0.9) < 0.7 * 0.5;
        assert_eq!((cell(&made.new_values, 4), made.retries), (vec![3.0, 2.0], is_near.into()));
    }
}

#[test]
fn an_added_factor_is_latin_on_the_later_runs_at_every_size() {
    let (one, two) = (cube(1), cube(2));
    let criteria = [Criterion::None, Criterion::Discrepancy, Criterion::Maximin, Criterion::MaxPro];
    for (criterion, seed) in criteria.into_iter().cycle().zip(0..120) {
        // A centred value of the first later stage may be the earlier one.
        let sampler = plain(seed).criterion(criterion).effort(0.001).centered(seed % 3 == 0);
        let was = [0.5, -3.0][usize::from(seed % 5 == 0)];
        let old = one.sample(5, &sampler).unwrap();
        let old: Vec<f64> = old.into_iter().flat_map(|value| [value, was]).collect();
        let history = History::default().was(1, was);
        let counted = history.count(&two, &old, Precision::Exact).unwrap();
        for sizes in [&[10][..], &[10, 20, 40]] {
            let made = counted.design().extend_in_stages(sizes, &sampler).unwrap();
            let all = [&old[..], &made.new_values].concat();
            for &size in sizes {
                assert!(is_latin(all.chunks(2).take(size).map(|run| run[0])));
                assert!(is_latin(all.chunks(2).take(size).skip(5).map(|run| run[1])));
            }
            let again = history.count(&two, &all, Precision::Exact).unwrap();
            let report = again.design().check().unwrap();
            assert_eq!(
                (report.is_latin(), Some(&report.factors[1].strata)),
                (true, made.sizes_of(1).last())
            );
        }
    }
}

#[test]
fn stages_of_any_kind_get_their_failed_runs_back() {
    let space = Space::from_iter([
        ("line", Factor::log(0.1, 10.0).unwrap()),
        ("few", Domain::steps(1.0, 6.0, 1.0).unwrap()),
        ("some", Domain::steps(1.0, 15.0, 1.0).unwrap()),
        ("many", Domain::steps(1.0, 90.0, 1.0).unwrap()),
        ("uneven", Domain::log_steps(1.0, 9.0, 1.0).unwrap()),
        ("labels", Domain::categories(["a", "b", "c", "d", "e"]).unwrap()),
    ]);
    let sizes = [8, 13, 22, 31];
    for seed in 0..300_usize {
        let sampler = plain(seed as u64);
        let nothing = space.design(&[], Precision::Exact).unwrap();
        let values = nothing.extend_in_stages(&sizes, &sampler).unwrap().new_values;
        let failed = (0..=seed % 6).map(|at| (seed + at * (seed / 6 + 1)) % 31);
        let counted =
            History::default().failed(failed).count(&space, &values, Precision::Exact).unwrap();
        let rows: Vec<usize> = (0..).map_while(|run| counted.row(run)).collect();
        let mut stages: Vec<usize> =
            rows.iter().map(|&row| sizes.partition_point(|&size| size <= row)).collect();
        let sizes = [&sizes[..], &[62][..seed % 2]].concat();
        let made = counted.design().refill_stages(&stages, &sizes, &sampler).unwrap();

        stages.extend(made.batches.iter().enumerate().flat_map(|(stage, &runs)| vec![stage; runs]));
        let runs = rows.iter().map(|row| &values[6 * row..][..6]).chain(made.new_values.chunks(6));
        for (stage, &size) in sizes.iter().enumerate() {
            let so_far = runs.clone().zip(&stages).filter(|&(_, &of_run)| of_run <= stage);
            let values: Vec<f64> = so_far.flat_map(|(run, _)| run).copied().collect();
            let design = space.design(&values, Precision::Exact).unwrap();
            assert!(design.runs() == size && design.check().unwrap().is_latin(), "seed {seed}");
        }
    }
}

#[test]
fn a_history_that_does_not_fit_is_refused() {
    let (space, values) = (cube(2), [0.2, 7.0, 0.7, 0.3, f64::NAN, 0.1, 1.5, 0.6]);
    let count = |history: History| history.count(&space, &values, Precision::Exact);
    let kept = History::default().keep_outside(true);
    assert!(matches!(count(kept.clone()), Err(Error::OutOfBounds { run: 2, .. })));
    assert!(matches!(
        count(History::default().failed([0, 2])),
        Err(Error::OutOfBounds { run: 3, .. })
    ));
    assert_eq!(count(kept.clone().failed([2])).unwrap().outside(), [0, 3]);
    for history in
        [kept.clone().failed([4]), kept.clone().was(2, 0.0), kept.clone().was(1, f64::NAN)]
    {
        assert!(matches!(count(history), Err(Error::BadHistory { .. })));
    }
    let counted = count(kept.failed([2]).was(1, 7.0)).unwrap();
    assert!(matches!(counted.design().repair(Placement::Nearest), Err(Error::BadHistory { .. })));
    for stages in [&[0][..], &[0, 2], &[0, 0]] {
        let refilled = counted.design().refill_stages(stages, &[1, 4], &plain(0));
        assert!(matches!(refilled, Err(Error::BadStages { .. })));
    }
}

#[test]
fn replacements_keep_a_correlation_that_was_asked_for() {
    let space = cube(3);
    for seed in 0..40 {
        let sampler = Sampler::default().seed(seed).correlation([0, 1], 0.35);
        let values = space.sample(24, &sampler).unwrap();
        let history = History::default().failed([2, 11, 19]);
        let counted = history.count(&space, &values, Precision::Exact).unwrap();
        let made = counted.design().extend_with(24, &sampler).unwrap();
        assert!((made.correlations[0] - 0.35).abs() <= 0.03, "{seed}: {:?}", made.correlations);
    }
}
