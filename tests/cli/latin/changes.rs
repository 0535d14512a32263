//! Failed runs, changed ranges and new factors, with no row deleted.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::kinds::{KINDS, OPTIONS};
use crate::shell::{Ran, Shell, run};

const NEW: &str = "nrooks latin new --factor a=0:1 --factor b=0:1 --effort 0.001";

/// The same study all the way, whose flags pile up as things happen to it.
struct Journey {
    shell: Shell,
    flags: String,
}

impl Journey {
    /// Runs a command on the study in place. `added` is what each earlier row may gain.
    #[track_caller]
    fn step(&mut self, flags: &str, command: &str, added: [&str; 2]) -> Ran {
        let before = self.shell.read("study.csv");
        self.flags = format!("{} {flags}", self.flags);
        let ran = self.latin(&format!("{command} -o study.csv")).exits(0);
        let kept =
            before.lines().enumerate().map(|(at, row)| format!("{row}{}\n", added[at.min(1)]));
        assert!(self.shell.read("study.csv").starts_with(&kept.collect::<String>()), "{ran:#?}");
        ran
    }

    fn latin(&self, command: &str) -> Ran {
        self.shell.run(&format!("nrooks latin {command} --factors factors {}", self.flags))
    }

    fn report(&self) -> Value {
        serde_json::from_str(&self.latin("check study.csv --json").stdout).unwrap()
    }

    /// Whether the counted rows, from some row on, fill each stratum of a column by a plain `floor`.
    fn is_latin(&self, column: usize, from: usize, [low, high]: [f64; 2]) -> bool {
        let (report, text) = (self.report(), self.shell.read("study.csv"));
        let is_listed = |key: &str, at: usize| {
            report[key].as_array().is_some_and(|rows| rows.contains(&json!(at)))
        };
        let rows = text
            .lines()
            .enumerate()
            .skip(from)
            .filter(|&(at, _)| !is_listed("failed", at) && !is_listed("outside", at));
        let rows: Vec<Vec<f64>> = rows
            .map(|(_, row)| vec![row.split(',').nth(column).unwrap().parse().unwrap()])
            .collect();
        super::is_latin_by_floor(&rows, |value| (value - low) / (high - low))
    }
}

#[test]
fn one_study_goes_through_every_change() {
    let (shell, same) = (Shell::new(), [""; 2]);
    let others = "rate=1e-4:0.1:log\npasses=1:6:int\nmetal=choice:Pd:Pt:Ni\nload=normal:50:5\n";
    shell.write("factors", format!("speed=10:20\n{others}"));
    shell.run("nrooks latin new --factors factors --runs 12,24 --column status --effort 0.01 | sed -E '4s/$/FAILED/; 8s/$/failed/' > study.csv").exits(0);
    let mut study = Journey { shell, flags: String::new() };

    // Runs 3, 7 and 20 fail.
    let failed = "--failed status=FAILED --failed 20";
    study
        .latin(&format!("check study.csv {failed}"))
        .exits(1)
        .shows("3 runs short of a Latin design of 24");
    study
        .step(failed, "extend study.csv --to 24", same)
        .says("kept 21 runs and added 3; Latin at 12,24 runs");
    study.shell.run("tail -n 3 study.csv | cut -d , -f 1,2").prints("25,1\n26,1\n27,2\n");
    study.latin("check study.csv --stages").exits(0).shows("\n1      12 ").shows("\n2      24 ");
    study.latin("check study.csv --stages 12,24").exits(0);
    assert!(study.is_latin(2, 1, [10.0, 20.0]));

    // The range of speed is halved.
    study.shell.write("factors", format!("speed=10:15\n{others}"));
    study
        .latin("extend study.csv --to 48")
        .refuses("12 of the 27 rows are outside")
        .says("--outside keep");
    study
        .step("--outside keep", "extend study.csv --to 48", same)
        .says("kept 12 runs and added 36; Latin at 48 runs");
    study.latin("check study.csv").exits(0).shows("Latin: 48 runs, 5 factors");
    assert!(study.is_latin(2, 1, [10.0, 15.0]));

    // It is widened upwards.
    study.shell.write("factors", format!("speed=10:15\n{others}").replace("1e-4:0.1", "1e-4:100"));
    study
        .step("", "extend study.csv --to 96", same)
        .says("in factor rate, all 48 new runs lie above all the old ones");
    study.latin("check study.csv").exits(0).shows("Latin: 96 runs");

    // Heat is varied too.
    let heat = "--factor heat=25:80 --was heat=20";
    study
        .step(heat, "extend study.csv --to 192 --effort 0.001", [",heat", ",20"])
        .says("kept 96 runs and added 96; Latin at 192 runs");
    let report = study.report();
    assert_eq!(
        json!([report["is_latin"], report["runs"], report["factors"][5]["strata"]]),
        json!([true, 192, 96])
    );
    assert!(study.is_latin(8, 112, [25.0, 80.0]) && study.is_latin(2, 1, [10.0, 15.0]));

    // The last runs must meet a constraint.
    let pool =
        "nrooks latin new --factors factors --factor heat=25:80 --runs 4000 --criterion none";
    study
        .shell
        .run(&format!("{pool} | awk -F, 'NR == 1 || $2 + $7 / 10 < 20' > pool.csv"))
        .exits(0);
    let select = "select pool.csv --keep study.csv --runs 220 --effort 0.01";
    let claimed = study.step("", select, same).says("chose 28 of").stderr;
    let again = study.step("", select, same).says("chose 0 of").stderr;
    let filled =
        |said: &str| said.split_once("kept runs: ").unwrap().1.lines().next().unwrap().to_owned();
    assert_eq!((filled(&claimed), &study.report()["runs"]), (filled(&again), &json!(220)));
    study
        .shell
        .run("tail -n 28 study.csv | awk -F, '$3 + $9 / 10 < 20' | cut -d , -f 1 | sort -u | wc -l")
        .prints("28\n");
    study.shell.run("cut -d , -f 1 study.csv | sort | uniq -d").prints("");
}

proptest! {
    #![proptest_config(Config { cases: 100, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_mix_loses_runs_and_gains_a_factor(
        kinds in prop::collection::vec(select(KINDS), 1..4),
        (added, was) in (select(KINDS), select(&["1", "2.5", "50"][..])),
        (seed, option) in (0..1000_u32, select(OPTIONS)),
        failed in prop::collection::btree_set(1..=17_u32, 1..4),
    ) {
        let shell = Shell::new();
        let flags: Vec<String> = kinds.iter().enumerate().map(|(at, kind)| format!("--factor f{at}={kind}")).collect();
        let latin = |command: &str| shell.run(&format!("nrooks latin {command} {}", flags.join(" "))).exits(0);
        latin(&format!("new --runs 7,12,17 --seed {seed} {option} -o a.csv"));
        let failed = format!("--failed {}", failed.iter().map(u32::to_string).collect::<Vec<_>>().join(","));
        latin(&format!("extend a.csv --to 17 {failed} {option} -o a.csv")).says("Latin at 7,12,17");
        latin(&format!("check a.csv --stages {failed}")).shows("\n1      7  ").shows("\n2      12  ").shows("\n3      17  ");
        let changes = format!("{failed} --factor new={added} --was new={was}");
        latin(&format!("extend a.csv --to 34 {changes} {option} -o a.csv --plot a.svg")).says("kept 17 runs and added");
        latin(&format!("check a.csv {changes}")).shows("Latin: 34 runs");
        prop_assert!(!shell.read("a.svg").contains("NaN"));
    }
}

#[test]
fn a_lone_replacement_is_warned_of_and_the_size_on_offer_has_another_cell() {
    let extend = format!("{NEW} --runs 10 | nrooks latin extend - --failed 4");
    let warned =
        run(&format!("{extend} --to 10")).exits(0).says("1 new run lies close to a failed run");
    let offer = warned.stderr.split_once("to do that, use ").unwrap().1.lines().next().unwrap();
    let grown = run(&format!("{extend} {offer}")).exits(0).says("kept 9 runs and added");
    assert!(!grown.stderr.contains("warning"), "{grown:#?}");
}

#[test]
fn failed_rows_go_by_id_by_number_or_by_a_cell() {
    let failed = |table: &str, flags: &str| {
        run(&format!("printf '{table}' | nrooks latin check - --json --failed {flags}"))
    };
    for (table, flags) in [
        (r"id,a\n7,0.1\n9,0.6\n10,0.7\n", "9"),
        (r"id,a\nE07,0.1\nE09,0.6\nE10,0.7\n", "e09"),
        (r"site,a\nnorth,0.1\nsouth,0.6\nwest,0.7\n", "south"),
        (r"id,a\n20260101000000001,0.1\n20260101000000000,0.6\n7,0.7\n", "20260101000000000"),
        (r"| id | a |\n|---|---|\n| 7 | 0.1 |\n| 9 | 0.6 |\n| 10 | 0.7 |\n", "9"),
        (r"0.1\n0.6\n0.7\n", "2"),
        (r"id,a,\n7,0.1,\n9,0.6,\n10,0.7,\n", "9"),
        (r"a,ok\n0.1,1\n0.6,0.0\n0.7,1\n", "OK=0"),
        (r"a;y\n0,1;4\n0,6;\n0,7;5\n", "y="),
        (r#"a,note\n0.1,\n9,"hot, cracked"\n0.7,\n"#, "'note=hot, cracked'"),
        (r"a,note\n0.1,\n0.6,crash\n0.7,\n", "note=timeout,crash"),
    ] {
        failed(table, flags).exits(0).shows(r#""failed":[2]"#);
    }
    failed(r"id,a\n7,0.1\n9,0.6\n", "2").refuses("no row is `2`").says("ids are in column id");
    failed(r"id,a\n", "2").refuses("no row is `2`");
    failed(r",run,a\n0,1,0.1\n1,2,0.6\n", "1").refuses("cannot tell which row").says("run=1");
    failed(r"a,status\n0.1,ok\n0.6,ERROR\n", "status=FAILED")
        .says("no row has `FAILED` under status, which holds `ERROR`, `ok`");
    failed(r"a\n0.1\n", "status=FAILED").refuses("no column is named `status`");
    failed(r"a,s\n0.1,x\n0.2,\n0.3,\n", "s=x").exits(1).shows(r#""rows":[2,3]"#);
}

#[test]
fn an_earlier_value_is_filled_in_as_the_table_is_written() {
    for (table, was, filled) in [
        ("a;y\r\n0,25;1\r\n0,75\r\n", "2.5", "a;y;t\r\n0,25;1;2,5\r\n0,75;;2,5\r\n"),
        ("a, t, y\n0.25, , 1\n0.75, NA, 2", "20", "a, t, y\n0.25, 20, 1\n0.75, 20, 2"),
        ("# a y\n0.25 1 # first\n0.75 2\n", "20", "# a y t\n0.25 1 20 # first\n0.75 2 20\n"),
        (
            "\"a\"\t\"y\"\nm\tkg\n0.25\t1\n0.75\t2\n",
            "20",
            "\"a\"\t\"y\"\t\"t\"\nm\tkg\t\n0.25\t1\t20\n0.75\t2\t20\n",
        ),
        (
            "\"a\" \"y\"\n\"1\" 0.25 1\n\"2\" 0.75 2\n",
            "20",
            "\"a\" \"y\" \"t\"\n\"1\" 0.25 1 20\n\"2\" 0.75 2 20\n",
        ),
        (
            "| a | y |\n|---|---|\n| 0.25 | 1 |\n| 0.75 | |\n",
            "20",
            "| a | y | t |\n|---|---|---|\n| 0.25 | 1 | 20 |\n| 0.75 | | 20 |\n",
        ),
        ("a\n0.25\n0.75\n", "20", "a t\n0.25 20\n0.75 20\n"),
    ] {
        let (shell, flags) =
            (Shell::new(), format!("--factor a=0:1 --factor t=0:50 --was t={was}"));
        shell.write("in", table);
        shell
            .run(&format!("nrooks latin check in {flags}"))
            .exits(0)
            .shows("factor t: not varied yet");
        shell.run(&format!("nrooks latin extend in --to 4 {flags} --done 2 -o out")).exits(0);
        assert!(shell.read("out").starts_with(filled), "{:?}", shell.read("out"));
        shell.run(&format!("nrooks latin check out {flags}")).exits(0).shows("factor t: 2 of 2 ");
    }
    let check = |table: &str, flags: &str| {
        run(&format!("printf '{table}' | nrooks latin check - --factor a=0:1 {flags}"))
    };
    check(r"a,t\n0.1,\n0.5,30\n0.9,\n", "--factor t=0:50 --was t=20")
        .refuses("row 3, column t: the cell is empty");
    check(r"a\n0.1\n", "--factor t=0:50 --was t=warm")
        .refuses("`warm` cannot be the earlier value");
    check(r"a,y\n0.1,5\n0.7,6,redo\n", "--factor t=0:50 --was t=20").refuses("row 2 has 3 cells");
    check(r"a\n0.1\n", "--was t=20").refuses("no factor is named `t`").says("--factor t=LO:HI");
    check(r"a,t\n0.1,none\n0.5,X\n0.9,y\n", "--factor t=choice:x:y --was t=none").exits(0);
    check(r"a,t\n0.1,none\n0.5,z\n", "--factor t=choice:x:y --was t=none")
        .refuses("`z` is not a value");
}

#[test]
fn stages_that_fit_several_sizes_keep_their_own() {
    let (shell, factors) = (Shell::new(), "--factor a=choice:u:v:w --factor b=1:20:int");
    let latin = |command: &str| shell.run(&format!("nrooks latin {command} {factors}")).exits(0);
    latin("new --runs 4,8 --criterion none -o a.csv");
    latin("extend a.csv --failed 5,6 --to 11 -o a.csv").says("Latin at 4,8,11");
    latin("check a.csv --failed 5,6 --stages").shows("\n2      8  ").shows("\n3      11  ");
}

#[test]
fn a_size_is_offered_for_the_stages_only_if_it_mends_them() {
    // The replacement must lie in the upper half, and in the third that is left empty.
    let extend = |first: f64, to: usize| {
        let table = format!(r"run,stage,a\n1,1,{first}\n2,1,0.7\n3,2,0.9\n");
        run(&format!(
            "printf '{table}' | nrooks latin extend - --factor a=0:1 --failed 2 --to {to}"
        ))
    };
    extend(0.1, 2).exits(0).says("still lack the runs that failed; to replace those, use --to 3");
    for to in [2, 3, 6] {
        let ran =
            extend(0.45, to).exits(0).says("no replacements were found that make every stage");
        assert!(!ran.stderr.contains("runs back"), "{ran:#?}");
    }
}

#[test]
fn an_earlier_run_that_fails_late_is_explained() {
    let heat = "--factor a=0:1 --factor heat=0:5 --was heat=1";
    let extend = format!("nrooks latin extend - --to 20 {heat}");
    run(&format!("{NEW} --runs 10 | {extend} | {extend} --failed 3"))
        .exits(0)
        .says("only in the added factor heat: the runs that vary heat would grow from 10 to 11");
}

#[test]
fn categories_can_be_dropped_and_added() {
    let extend = |kind: &str| {
        run(&format!(
            "{NEW} --factor m=choice:x:y:z --runs 12 | nrooks latin extend - --factor m={kind}"
        ))
    };
    extend("choice:x:y --to 16").refuses("4 of the 12 rows are outside");
    extend("choice:x:y --to 16 --outside keep").exits(0).says("kept 8 runs and added 8;");
    extend("choice:x:y:z:w --to 16")
        .exits(0)
        .says("all 4 new runs have a value that no old run has");
    assert!(
        !run("echo 2.5 | nrooks latin repair -")
            .refuses("outside the bounds")
            .stderr
            .contains("--outside")
    );
}

#[test]
fn strict_is_recommended_only_where_it_costs_fewer_runs_and_gives_up_few() {
    let said = |to: usize| {
        run(&format!("{NEW} --runs 20 | nrooks latin extend - --to {to}")).exits(0).stderr
    };
    for to in 21..40 {
        let strict =
            run(&format!("{NEW} --runs 20 | nrooks latin extend - --to {to} --strict --new-only"))
                .exits(0);
        let (said, cost) = (said(to), strict.stdout.lines().count() - 1);
        let Some((_, exact)) = said.split_once("use --to ") else { continue };
        let exact_cost = exact.lines().next().unwrap().parse::<usize>().unwrap() - 20;
        assert_eq!(
            exact.contains(&format!("{cost} new runs, use --strict")),
            cost < exact_cost && cost - (to - 20) <= 20 / 4,
            "{said}"
        );
        assert_eq!(said.matches("warning").count(), 1, "{said}");
    }
}

#[test]
fn new_columns_come_in_the_order_of_their_earlier_values() {
    let flags = "--factor a=0:1 --factor g=0:1 --factor h=0:1 --was h=2 --was g=3 --to 4";
    run(&format!(r"printf 'a y\n0.1 5 # fine\n0.7 6\n' | nrooks latin extend - {flags}"))
        .exits(0)
        .shows("a y h g\n0.1 5 2 3 # fine\n0.7 6 2 3\n");
}
