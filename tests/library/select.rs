//! Choosing from a pool, against a count of its own and brute force.

#![expect(clippy::cast_precision_loss, reason = "small counts")]

use std::collections::BTreeSet;

use nrooks::latin::{Criterion, Design, Error, Factor, Sampler, Selection, Space};

/// Points of the cube with a + b ≤ 1.
fn pool(rows: usize, factors: usize, seed: u64) -> Vec<f64> {
    let space: Space = (0..factors).map(|at| (format!("f{at}"), Factor::UNIT)).collect();
    let all =
        space.sample(3 * rows, &Sampler::default().criterion(Criterion::None).seed(seed)).unwrap();
    all.chunks(factors).filter(|run| run[0] + run[1] <= 1.0).take(rows).flatten().copied().collect()
}

fn select(old: &[f64], pool: &[f64], factors: usize, runs: usize) -> Result<Selection, Error> {
    let factors = vec![Factor::UNIT; factors];
    Design::new(&factors, old)?.select(
        &Design::new(&factors, pool)?,
        runs,
        &Sampler::default().effort(0.1),
    )
}

/// How many of the pool's values in one factor are below that of a row.
fn rank(pool: &[f64], factors: usize, row: usize, at: usize) -> usize {
    pool.chunks(factors).filter(|other| other[at] < pool[row * factors + at]).count()
}

fn filled(pool: &[f64], factors: usize, rows: &[usize]) -> Vec<usize> {
    let (runs, last) = (rows.len(), pool.len() / factors - 1);
    let stratum = |row, at| (rank(pool, factors, row, at) * runs / last).min(runs - 1);
    (0..factors)
        .map(|at| rows.iter().map(|&row| stratum(row, at)).collect::<BTreeSet<_>>().len())
        .collect()
}

#[test]
fn a_pool_of_thousands_fills_nineteen_strata_in_twenty() {
    for (rows, factors, runs) in [(2000, 2, 100), (3000, 3, 100), (5000, 4, 50), (5000, 5, 30)] {
        let pool = pool(rows, factors, 0);
        let chosen = select(&[], &pool, factors, runs).unwrap();
        assert!(chosen.rows.len() == runs && chosen.rows.is_sorted_by(|a, b| a < b));
        assert_eq!(chosen.filled, filled(&pool, factors, &chosen.rows));
        assert!(20 * chosen.filled.iter().sum::<usize>() >= 19 * runs * factors, "{chosen:?}");
    }
}

#[test]
fn no_choice_from_a_small_pool_fills_more() {
    for seed in 0..30 {
        let pool = pool(12, 4, seed);
        let subsets = (0..1_u32 << 12).filter(|subset| subset.count_ones() == 5);
        let rows = |subset: u32| (0..12).filter(|row| subset >> row & 1 == 1).collect::<Vec<_>>();
        let most =
            subsets.map(|subset| filled(&pool, 4, &rows(subset)).iter().sum::<usize>()).max();
        assert_eq!(
            Some(select(&[], &pool, 4, 5).unwrap().filled.iter().sum()),
            most,
            "seed {seed}"
        );
    }
}

#[test]
fn the_rows_are_farther_apart_than_those_of_a_random_latin_design() {
    let pool = pool(4000, 3, 1);
    let chosen = select(&[], &pool, 3, 40).unwrap();
    let shares = |&row: &usize| [0, 1, 2].map(|at| rank(&pool, 3, row, at) as f64 / 4000.0);
    let shares: Vec<f64> = chosen.rows.iter().flat_map(shares).collect();
    let design = Design::new(&[Factor::UNIT; 3], &shares).unwrap();
    let [selected, random] =
        [design.quality(), design.random_quality()].map(|each| each.least_distance.unwrap());
    assert!(selected > 2.0 * random, "{selected} against {random}");
}

#[test]
fn kept_runs_count_and_are_not_chosen_again() {
    let pool = pool(2000, 2, 2);
    let first = select(&[], &pool, 2, 20).unwrap().rows;
    let old: Vec<f64> = first.iter().flat_map(|row| &pool[2 * row..][..2]).copied().collect();
    let second = select(&old, &pool, 2, 40).unwrap();
    assert_eq!(filled(&pool, 2, &[&first[..], &second.rows].concat()), [40, 40]);
    assert_eq!(second.filled, [40, 40]);

    let few = [0.1, 0.5, 0.5, 0.9];
    assert_eq!(select(&[0.5, 0.9], &few, 1, 4).unwrap().rows, [0, 2]);
    assert!(matches!(
        select(&[0.5], &few, 1, 5),
        Err(Error::PoolTooSmall { needed: 4, free: 3, .. })
    ));
    assert!(matches!(select(&[0.5], &[], 1, 1), Err(Error::PoolTooSmall { .. })));
}

#[test]
fn a_frequent_value_gets_its_share_of_the_runs() {
    let mut pool = pool(1000, 2, 3);
    for (run, at) in pool.chunks_mut(2).zip(0..) {
        run[0] = [0.0, 0.0, 0.0, 0.5, 1.0][at % 5];
    }
    let chosen = select(&[], &pool, 2, 20).unwrap();
    let count =
        |value: f64| chosen.rows.iter().filter(|&&row| (pool[2 * row] - value).abs() < 0.1).count();
    assert_eq!(([0.0, 0.5, 1.0].map(count), &chosen.filled[..]), ([12, 4, 4], &[20, 20][..]));
}
