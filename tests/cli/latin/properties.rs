//! Seeded designs against brute force, and the faults that other tools have.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{is_latin_by_floor, parse, strata};
use crate::shell::{Shell, run};

fn table<T>(columns: &[Vec<T>], cell: impl Fn(&T) -> String) -> String {
    let row = |run: usize| {
        columns.iter().map(|column| cell(&column[run])).collect::<Vec<_>>().join(",") + "\n"
    };
    (0..columns[0].len()).map(row).collect()
}

/// Columns of a Latin design on 0..1, each value at one of `depths` in its stratum.
fn latin(
    runs: std::ops::Range<u32>,
    depths: std::ops::RangeInclusive<f64>,
) -> impl Strategy<Value = Vec<Vec<f64>>> {
    runs.prop_flat_map(move |runs| {
        let order = Just((0..runs).collect::<Vec<_>>()).prop_shuffle();
        let column = (order, prop::collection::vec(depths.clone(), runs as usize)).prop_map(
            move |(order, depths)| {
                order
                    .into_iter()
                    .zip(depths)
                    .map(|(stratum, depth)| (f64::from(stratum) + depth) / f64::from(runs))
                    .collect()
            },
        );
        prop::collection::vec(column, 1..6)
    })
}

/// The least distance over every way to give `values` the strata that are `free`.
fn cheapest(values: &[f64], free: &[f64], width: f64) -> f64 {
    let Some((&value, rest)) = values.split_first() else { return 0.0 };
    let costs = (0..free.len()).map(|taken| {
        let cost = (value - value.clamp(free[taken], free[taken] + width)).abs();
        cost + cheapest(rest, &[&free[..taken], &free[taken + 1..]].concat(), width)
    });
    costs.fold(f64::INFINITY, f64::min)
}

/// Whether values in thousandths, each good to `reach` of them, can all have their own stratum.
fn can_seat(values: &[u32], reach: u32, strata: u32, taken: u64) -> bool {
    let Some((&value, rest)) = values.split_first() else { return true };
    (0..strata).any(|stratum| {
        let overlaps = (value + reach) * strata >= 1000 * stratum
            && value.saturating_sub(reach) * strata <= 1000 * (stratum + 1);
        overlaps && taken >> stratum & 1 == 0 && can_seat(rest, reach, strata, taken | 1 << stratum)
    })
}

fn measure(shell: &Shell, file: &str, name: &str) -> f64 {
    let report = shell.run(&format!("nrooks latin check {file} --json")).exits(0).stdout;
    serde_json::from_str::<serde_json::Value>(&report).unwrap()[name].as_f64().unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn repair_costs_what_the_best_assignment_costs(
        columns in (2..8_usize).prop_flat_map(|runs| prop::collection::vec(prop::collection::vec(-3.0..5.0_f64, runs), 1..4)),
    ) {
        let shell = Shell::new();
        shell.write("in", table(&columns, f64::to_string));
        let repaired = parse(&shell.run("nrooks latin repair in --bounds -3:5").exits(0).stdout);
        prop_assert!(is_latin_by_floor(&repaired, |value| (value + 3.0) / 8.0));
        let width = 8.0 / f64::from(u32::try_from(repaired.len())?);
        let starts: Vec<f64> = (0..).map(|stratum| f64::from(stratum) * width - 3.0).take(repaired.len()).collect();
        for (index, column) in columns.iter().enumerate() {
            let cost: f64 = column.iter().zip(&repaired).map(|(old, new)| (old - new[index]).abs()).sum();
            prop_assert!((cost - cheapest(column, &starts, width)).abs() < 1e-7);
        }
    }

    #[test]
    fn designs_double_twice(
        (columns, kind) in prop_oneof![
            (latin(1..40, 0.5..=0.5), Just("centred")),
            (latin(1..40, 0.0..=1.0), prop::sample::select(&["jittered", "rounded", "log"][..])),
        ],
    ) {
        let old = table(&columns, |&share| match kind {
            "rounded" => format!("{share:.2}"),
            "log" => format!("{:.3e}", 1e-3 * 1e5_f64.powf(share)),
            _ => share.to_string(),
        });
        let bounds = if kind == "log" { "--bounds 1e-3:100:log" } else { "" };
        let (shell, runs) = (Shell::new(), columns[0].len());
        shell.write("design", &old);
        for to in [2 * runs, 4 * runs] {
            shell.run(&format!("nrooks latin extend design {bounds} --to {to} -o design")).exits(0);
            shell.run(&format!("nrooks latin check design {bounds}")).exits(0).shows(&format!("Latin: {to} runs"));
        }
        let new = shell.read("design");
        prop_assert!(new.starts_with(&old));
        prop_assert!(!["centred", "jittered"].contains(&kind) || is_latin_by_floor(&parse(&new), |share| share));
    }

    #[test]
    fn strict_gives_up_as_few_rows_as_brute_force(
        columns in (3..11_usize).prop_flat_map(|runs| prop::collection::vec(prop::collection::vec(200..450_u32, runs), 1..5)),
        (to, is_rounded) in (11..60_u32, any::<bool>()),
    ) {
        // Two decimals are good to five thousandths. Eight are as good as exact.
        let (unit, reach, decimals) = if is_rounded { (10, 5, 2) } else { (1, 0, 8) };
        let columns: Vec<Vec<u32>> = columns.iter().map(|column| column.iter().map(|value| value / unit * unit).collect()).collect();
        let runs = columns[0].len();
        let fits = |kept: &u32| columns.iter().all(|column| {
            let values: Vec<u32> = (0..runs).filter(|run| kept >> run & 1 == 1).map(|run| column[run]).collect();
            can_seat(&values, reach, to, 0)
        });
        let most_kept = (0..1 << runs).filter(fits).map(u32::count_ones).max().unwrap() as usize;

        let (shell, old) = (Shell::new(), table(&columns, |&value| format!("{:.decimals$}", f64::from(value) / 1000.0)));
        shell.write("in", &old);
        let ran = shell.run(&format!("nrooks latin extend in --to {to} --strict -o out && nrooks latin check out")).exits(0);
        let new = shell.read("out");
        prop_assert_eq!(new.lines().count(), to as usize);
        prop_assert!(new.lines().take(most_kept).all(|line| old.lines().any(|kept| kept == line)));
        if most_kept < runs {
            ran.says(&format!("gave up {} old run", runs - most_kept)).says("the fewest possible");
        } else {
            prop_assert!(new.starts_with(&old));
        }
    }

    #[test]
    fn optimizing_only_swaps_new_values_and_lowers_its_measure(columns in latin(10..25, 0.01..=0.99), seed: u8, is_default: bool) {
        let (flags, name) = if is_default { ("", "wraparound") } else { ("--criterion discrepancy --effort 0.005", "discrepancy") };
        let (shell, old) = (Shell::new(), table(&columns, f64::to_string));
        shell.write("in", &old);
        let extend = format!("nrooks latin extend in --to {} --seed {seed}", 2 * columns[0].len());
        shell.run(&format!("{extend} --criterion none -o plain && {extend} {flags} -o even")).exits(0);
        let even = shell.read("even");
        prop_assert!(even.starts_with(&old) && is_latin_by_floor(&parse(&even), |share| share));
        let sorted_column = |file, column: usize| {
            let mut values: Vec<f64> = parse(&shell.read(file)).iter().map(|row| row[column]).collect();
            values.sort_by(f64::total_cmp);
            values
        };
        for column in 0..columns.len() {
            prop_assert_eq!(sorted_column("even", column), sorted_column("plain", column));
        }
        prop_assert!(columns.len() == 1 || measure(&shell, "even", name) < measure(&shell, "plain", name));
    }
}

fn fresh(arguments: &str) -> String {
    run(&format!("echo a,b,c | nrooks latin extend - {arguments} | tail -n +2")).exits(0).stdout
}

#[test]
fn seeded_points_are_not_on_the_diagonal() {
    let mut squares = 0.0;
    for seed in 0..20 {
        let rows = parse(&fresh(&format!("--to 400 --criterion none --seed {seed}")));
        assert!(is_latin_by_floor(&rows, |share| share));
        for (a, b) in [(0, 1), (0, 2), (1, 2)] {
            let products = rows.iter().map(|row| (row[a] - 0.5) * (row[b] - 0.5));
            squares += (12.0 * products.sum::<f64>() / 400.0).powi(2);
        }
    }
    // Independent columns of 400 have correlations of about 1/20, and a diagonal has 1.
    let typical = (squares / 60.0).sqrt();
    assert!((0.035..0.065).contains(&typical), "{typical}");
}

#[test]
fn a_seed_gives_the_same_file_and_another_seed_another() {
    let searched = || fresh("--to 30 --seed 5 --effort 0.05");
    assert_eq!(searched(), searched());
    assert_ne!(fresh("--to 30 --seed 5"), fresh("--to 30 --seed 6"));
}

#[test]
fn new_points_do_not_crowd_the_low_end_and_clashes_get_a_warning() {
    // 100 old rows in one stratum leave 119 empty, for 20 new runs.
    let ran = run("seq -f 0.5001%03g 100 | nrooks latin extend - --to 120").exits(0);
    let rows =
        parse(&ran.says("warning: the design is not Latin").says("100 of the 100 old runs").stdout);
    let mut new = strata(&rows, 0, |share| share).split_off(100);
    new.sort_by(f64::total_cmp);
    assert!(
        new[0] < 7.0 && new[19] > 112.0 && new.windows(2).all(|pair| pair[1] - pair[0] > 4.0),
        "{new:?}"
    );
}
