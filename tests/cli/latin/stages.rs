//! Lists of sizes, the column `stage`, and a verdict for each.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::kinds::{KINDS, OPTIONS};
use super::{is_latin_by_floor, parse};
use crate::shell::{Shell, run};

const NEW: &str = "nrooks latin new --factor a=0:1 --factor b=0:1 --effort 0.001";

fn stages(table: &str) -> String {
    table.lines().skip(1).map(|row| row.split(',').nth(1).unwrap()).collect()
}

#[test]
fn the_printed_file_is_latin_by_floor_at_every_size() {
    let factors: Vec<String> = (0..10).map(|at| format!("--factor f{at}=-3:7")).collect();
    for (list, sizes) in [
        ("20,33,47,100", vec![20, 33, 47, 100]),
        ("10..170+10", (10..=170).step_by(10).collect::<Vec<_>>()),
        ("1000,1100,1500,2000", vec![1000, 1100, 1500, 2000]),
    ] {
        for option in ["--criterion none", "--effort 0.001 --centered"] {
            let new = format!("nrooks latin new --runs {list} {} {option}", factors.join(" "));
            let rows = parse(&run(&format!("{new} | tail -n +2 | cut -d , -f 3-")).exits(0).stdout);
            assert_eq!(Some(&rows.len()), sizes.last());
            assert!(
                sizes.iter().all(|&size| is_latin_by_floor(&rows[..size], |x| (x + 3.0) / 10.0))
            );
        }
    }
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_mix_is_latin_at_each_stage_and_takes_later_ones(
        kinds in prop::collection::vec(select(KINDS), 1..6),
        sizes in prop::collection::btree_set(1..40_usize, 2..5),
        (seed, option) in (0..1000_u32, select(OPTIONS)),
    ) {
        let shell = Shell::new();
        let flags: Vec<String> = kinds.iter().enumerate().map(|(at, kind)| format!("--factor f{at}={kind}")).collect();
        let latin = |command: &str| shell.run(&format!("nrooks latin {command} {}", flags.join(" "))).exits(0);
        let (list, last) = (sizes.iter().map(usize::to_string).collect::<Vec<_>>().join(","), sizes.last().unwrap());
        latin(&format!("new --runs {list} --seed {seed} {option} -o a.csv"));
        let old = shell.read("a.csv");
        latin(&format!("extend a.csv --to {},{} {option} -o a.csv", 2 * last, 4 * last));
        prop_assert!(shell.read("a.csv").starts_with(&old));
        let report = latin("check a.csv --stages --plot a.svg").shows("Latin at every stage");
        prop_assert_eq!(report.stdout.lines().count(), sizes.len() + 4);
        prop_assert!(!shell.read("a.svg").contains("NaN"));
        for size in sizes {
            shell.run(&format!("head -n {} a.csv > part", size + 1));
            prop_assert!(!latin("check part").stdout.contains("rounding"));
        }
    }
}

#[test]
fn the_column_counts_on_and_is_never_added_or_taken_for_a_factor() {
    let made = |script: &str| run(script).exits(0);
    let new = format!("{NEW} --runs 2,3..5");
    assert_eq!(stages(&made(&new).stdout), "11234");
    let more = made(&format!("{new} | nrooks latin extend - --to 5,10,20"));
    assert_eq!(stages(&more.stdout), "11234555556666666666");
    more.says("assumed factors: a=0:1, b=0:1;").says("the new runs are in stages 5 to 6");
    assert_eq!(
        stages(&made(&format!("{new} | nrooks latin extend - --add 5")).stdout),
        "1123455555"
    );
    made(&format!("{NEW} --runs 2 | nrooks latin extend - --to 4,8")).shows("run,a,b\n");
    made(&format!("{new} --column y --column Stage")).shows("run,a,b,y,Stage\n").shows(",,4\n");
    made(&format!("{new} --factor stage=choice:x:y"))
        .shows("run,a,b,stage\n")
        .says("no column holds");
    made(&format!("{new} | nrooks latin check - --factor stage=1:4:int --strata 8"))
        .shows("factor stage");

    // Here it is a result.
    let results = r"printf 'a,stage\n0.1,2\n0.2,2\n0.5,3\n0.9,3\n'";
    assert_eq!(
        stages(&made(&format!("{results} | nrooks latin extend - --to 8 --factor a=0:1")).stdout),
        "2233"
    );
}

#[test]
fn an_impossible_list_names_its_first_failure_and_a_way_out() {
    let refused =
        run(&format!("{NEW} --runs 1..19")).refuses("the first that fails is 18, in factor a");
    let nearest = refused.stderr.split("use --runs ").nth(1).unwrap().trim();
    assert!(nearest.starts_with("1..17,"), "{nearest}");
    run(&format!("{NEW} --runs {nearest} | nrooks latin check - --stages")).exits(0);

    run(r"printf 'a,b\n0.1,0.451\n0.9,0.549\n' | nrooks latin extend - --to 3,8")
        .refuses("no design can be Latin at every size: the first that fails is 3, in factor b")
        .says("use --to 4,8");
    run("nrooks latin new --factor a=1:100000:int --runs 1..18").refuses("no design was found");
    run("nrooks latin new --factor a=choice:x:y:z --runs 1..40").exits(0);
}

#[test]
fn a_bad_list_is_refused() {
    for (list, cause) in [
        ("30,20", "must rise"),
        ("0,5", "at least 1"),
        ("20..90+20", "do not lead to 90"),
        ("9..3", "do not lead to 3"),
        ("1..5+0", "do not lead"),
        ("10,000", "write thousands without"),
        ("20;30", "such as 20,30,50"),
        ("1..18446744073709551615", "too long"),
        ("5,10000001", "limit"),
    ] {
        run(&format!("{NEW} --runs '{list}'")).refuses(cause);
    }
    run("echo 0.5 | nrooks latin extend - --to 2,3 --strict").refuses("cannot be strict");
}

#[test]
fn check_judges_each_stage_by_column_or_by_list() {
    let shell = Shell::new();
    shell.write("a.csv", "id,Stage,x\nE1,2,0.801\nE2,1,0.101\nE3,1,0.301\nE4,2,0.601\n");
    let check = |flags: &str| shell.run(&format!("nrooks latin check {flags}"));
    check("--stages a.csv")
        .exits(1)
        .shows("not Latin at every stage: 4 runs, 1 factor\n")
        .shows("\n1      2           not Latin ")
        .shows("\n2      4           Latin ")
        .shows(
            "stage 1, factor x: 1 of 2 strata filled (50%); rows 2 (id E2), 3 (id E3) share the stratum 0 to 0.5",
        );
    check("a.csv --stages 2,4,8").exits(0).shows("\n3      4 of 8      Latin ");
    check("--stages 1,2 a.csv").exits(0).says("the stages leave out the last 2 rows");

    let report: Value =
        serde_json::from_str(&check("a.csv --stages --json").exits(1).stdout).unwrap();
    let stage = |at: usize| {
        ["stage", "runs", "is_latin", "clashing_factors"].map(|key| &report["stages"][at][key])
    };
    assert_eq!(json!([stage(0), stage(1)]), json!([[1, 2, false, ["x"]], [2, 4, true, []]]));
    assert_eq!(report["is_latin"], false);

    run("echo 0.5 | nrooks latin check - --stages")
        .refuses("no column `stage`")
        .says("--stages 20,30,50");
    run(r"printf 'a,stage\n0.1,1\n0.7,\n' | nrooks latin check - --stages")
        .refuses("row 2 has no stage");
}

#[test]
fn centring_lets_a_design_grow_unplanned_within_limits() {
    let grows = |sizes: &[usize]| {
        let steps = sizes
            .iter()
            .map(|size| format!("nrooks latin extend - --bounds 0:1 --centered --to {size}"));
        let ran = run(&format!("echo a,b | {}", steps.collect::<Vec<_>>().join(" | "))).exits(0);
        !ran.stderr.contains("not Latin")
    };
    assert!((21..60).all(|size| grows(&[20, size])));
    assert!(grows(&[20, 40, 60, 100]));
    assert!(!grows(&[20, 40, 50, 60]));
}

/// Twenty runs in four stages, whose counts no replacements can balance at every size.
fn unbalanced_stages() -> Shell {
    let runs = "1B 1B 1A 1A 1B 1A 1B 2A 3B 3B 3B 3A 3A 3B 3A 3A 4A 4A 4B 4A".split(' ').zip(1..);
    let rows = runs.map(|(run, id)| format!("{id},{},{}", &run[..1], &run[1..]));
    let shell = Shell::new();
    shell.write("a.csv", format!("run,stage,m\n{}\n", rows.collect::<Vec<_>>().join("\n")));
    shell
}

#[test]
fn planning_among_old_discrete_runs_stays_within_its_memory() {
    let extend = "ulimit -v 1000000; nrooks latin extend";
    let ran = unbalanced_stages()
        .run(&format!("{extend} a.csv --factor m=choice:A:B --failed 5,12 --to 38,57"))
        .refuses("the first that fails is 20");
    assert!(!ran.stderr.contains("nearest"), "{ran:#?}");

    // Here each old value reaches over hundreds of strata.
    let flags = "--factor a=1:30:log:int --criterion none";
    run(&format!(
        "nrooks latin new --runs 2000 {flags} | ({extend} - --to 4000,5000,13000 {flags})"
    ))
    .refuses("too long to plan");
}

#[test]
fn a_nearest_list_that_takes_too_long_to_find_is_not_cut_short() {
    let ran = run("nrooks latin new --factor a=0:1 --runs 100..6400+100")
        .refuses("the first that fails is 1800");
    assert!(!ran.stderr.contains("nearest"), "{ran:#?}");
}
