//! Where there is a record, it says what each column is, so every command reads what another wrote.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::study;
use crate::shell::Shell;

/// Words that a reader which guesses may take for numbers, gaps, units, ids, summaries or comments.
const AWKWARD: &[&str] = &[
    "Na",
    "NA",
    "nan",
    "None",
    "null",
    "inf",
    "n/a",
    "O.D.",
    "1",
    "2",
    "0",
    "3.10",
    "1e3",
    "-5",
    "1,5",
    "007",
    "10%",
    "$5",
    "<1",
    "K",
    "mm",
    "m/s",
    "[-]",
    "°C",
    "id",
    "Run",
    "no",
    "index",
    "Stage",
    "mean",
    "SD1",
    "total",
    "max",
    "#",
    "# of passes",
    "#N/A",
    "#DIV/0!",
    "% fat",
    "//x",
    "a b",
    "a,b",
    "a;b",
    "a|b",
    "a\tb",
    "it's",
    "'q'",
    "\"q\"",
    "a\\",
    "...",
    "---",
    "sep=;",
    "TRUE",
    "failed",
    "?",
    "1 2",
    "x # y",
    "温度",
    "2024-03-31",
    "12:30",
    "a\nb",
];

const KINDS: [&str; 5] = ["10:20", "1:3:int", "1e-4:1e4:log", "1000:2000:step=125", "const:2"];

fn quoted_for_shell(word: &str) -> String {
    format!("'{}'", word.replace('\'', r"'\''"))
}

/// A factor's values as a record has them: a spelling, or two or three labels of which one is no number.
fn kind() -> impl Strategy<Value = Value> {
    let labels = subsequence(AWKWARD, 2..4).prop_shuffle().prop_filter("labels", |labels| {
        let differ = |a: &&str| labels.iter().filter(|b| a.eq_ignore_ascii_case(b)).count() == 1;
        labels.iter().all(differ)
    });
    prop_oneof![select(&KINDS[..]).prop_map(Value::from), labels.prop_map(Value::from)]
}

fn report(shell: &Shell, command: &str) -> Value {
    serde_json::from_str(&shell.run(&format!("nrooks latin {command} --json")).exits(0).stdout)
        .unwrap()
}

proptest! {
    #![proptest_config(Config { cases: 300, rng_seed: RngSeed::Fixed(0), failure_persistence: None, max_shrink_iters: 200, ..Config::default() })]

    #[test]
    fn whatever_new_writes_every_command_reads(
        names in subsequence(AWKWARD, 2..6).prop_shuffle(),
        kinds in prop::collection::vec(kind(), 4),
        result_columns in 0..2_usize,
        (sizes, runs) in select(&[("1", 1), ("4", 4), ("3,6", 6)][..]),
        file in select(&["s.csv", "s.csv", "s.tsv", "s.csv.gz", "s.xlsx"][..]),
    ) {
        let (results, factors) = names.split_at(result_columns.max(names.len().saturating_sub(4)));
        // A record is the one list that can hold every name and label.
        let lines = factors.iter().zip(&kinds).map(|(name, kind)| format!("{} = {kind}\n", json!(name)));
        let shell = Shell::new();
        shell.write("list", format!("nrooks_format = 1\n[factors]\n{}", lines.collect::<String>()));
        let columns = results.iter().map(|name| format!("--column={} ", quoted_for_shell(name)));
        let new = format!("new --factors list --criterion none {}", columns.collect::<String>());
        shell.latin(&format!("{new} --runs {sizes} -o {file}")).exits(0);

        let checked = report(&shell, &format!("check {file}"));
        let found: Vec<_> = checked["factors"].as_array().unwrap().iter().map(|factor| &factor["name"]).collect();
        prop_assert_eq!(json!(found), json!(factors));
        prop_assert_eq!(&checked["runs"], runs);
        prop_assert_eq!(&report(&shell, &format!("check - --factors {file}.toml < {file}")), &checked);

        shell.latin(&format!("repair {file} -o repaired.csv")).exits(0).says("moved 0 of");
        prop_assert_eq!(&report(&shell, "check repaired.csv")["runs"], runs);
        shell.latin(&format!("select {file} --runs 1 --effort 0.01 -o chosen.csv")).exits(0);
        prop_assert_eq!(&report(&shell, "check chosen.csv")["runs"], 1);
        for _ in 0..2 {
            shell.latin(&format!("extend {file} --failed 1 --to {} -o grown.csv", 2 * runs)).exits(0);
        }
        let grown = report(&shell, "check grown.csv");
        prop_assert_eq!(json!([grown["runs"], grown["failed"]]), json!([2 * runs, [1]]));
    }
}

#[test]
fn ids_that_look_like_summaries_go_on() {
    let shell = Shell::new();
    shell.write("s.csv", "id,x\nSD1,0.2\nSD2,0.7\n");
    for size in [4, 8] {
        shell.latin(&format!("extend s.csv --factor x=0:1 --to {size} -o s.csv")).exits(0);
    }
    shell.run("cut -d , -f 1 s.csv | xargs").prints("id SD1 SD2 SD3 SD4 SD5 SD6 SD7 SD8\n");
}

#[test]
fn the_column_of_ids_stays_that_when_a_run_gets_a_name() {
    let shell = study("--runs 4");
    shell.edit(r#"$1 == 2 { $1 = "baseline" } 1"#);
    shell.latin("extend s.csv --failed baseline --to 8 -o s.csv").exits(0);
    shell.run("cut -d , -f 1 s.csv | xargs").prints("run 1 baseline 3 4 5 6 7 8 9\n");
    shell.latin("check s.csv").exits(0).shows("0 of 8 runs done").shows("1 row failed");
}

#[test]
fn the_last_batch_may_be_deleted() {
    for without_ids in ["1", "{ print $2, $3, $4 }"] {
        let shell = study("--runs 6");
        shell.edit(without_ids);
        shell.latin("extend s.csv --failed 1 --to 6 -o s.csv").exits(0);
        shell.latin("extend s.csv --to 12 -o s.csv").exits(0);
        shell.edit("NR <= 8");
        shell.latin("check s.csv").exits(0).shows("Latin: 6 runs").shows("1 row failed");
        shell.latin("extend s.csv --to 12 -o s.csv").exits(0).says("kept 6 runs and added");
    }
}

#[test]
fn a_value_may_be_corrected_in_most_runs() {
    let shell = study("--runs 20");
    shell.edit("NR > 2 { $2 *= 0.999 } 1");
    shell.latin("check s.csv").shows(": 20 runs, 2 factors");
}

#[test]
fn a_table_with_no_header_keeps_the_names_of_its_factors() {
    let shell = Shell::new();
    shell.write("s.txt", "11 0.7\n14 0.2\n");
    shell.latin("extend s.txt --factor speed=10:15 --factor load=0:1 --to 4 -o s.txt").exits(0);
    shell
        .latin("extend s.txt --factor load=0:2 --factor heat=1:2 --was heat=1 --to 8 -o s.txt")
        .exits(0);
    shell.latin("check s.txt").exits(0).says("factors: speed=10:15, load=0:2, heat=1:2");
    assert!(shell.read("s.txt").starts_with("11 0.7 1\n14 0.2 1\n"));
    shell.run("sed -i '1i speed load heat' s.txt").exits(0);
    shell.latin("check s.txt").exits(0).shows("Latin: 8 runs, 3 factors");
}

#[test]
fn whether_there_is_a_header_is_said_once() {
    for (table, flags) in [
        ("Pd,air\nPt,argon\n", "--header no --factor 1=choice:Pd:Pt --factor 2=choice:air:argon"),
        ("0,1\n0.2,0.7\n0.6,0.1\n", "--header yes"),
    ] {
        let shell = Shell::new();
        shell.write("s.csv", table);
        shell.latin(&format!("extend s.csv {flags} --to 4 -o s.csv")).exits(0);
        shell.latin("check s.csv").exits(0).shows("Latin: 4 runs, 2 factors");
    }
}

#[test]
fn a_selection_with_no_bounds_can_be_checked_and_is_not_extended() {
    let shell = study("--runs 200");
    shell.run("cp s.csv pool.csv").exits(0);
    shell.latin("select pool.csv --runs 10 --effort 0.01 -o c.csv").exits(0);
    let checked = shell
        .latin("check c.csv")
        .shows(": 10 runs, 2 factors")
        .says("these are assumed: a=0:1, b=10.");
    assert!(checked.status < 2);
    shell
        .latin("extend c.csv --factor a=0:1 --factor b=10:20 --to 20")
        .refuses("this study has runs that `select` chose");
    shell.write(
        "c.csv.toml",
        shell.read("c.csv.toml").replace("from_pool = true", "from_pool = false"),
    );
    shell
        .latin("extend c.csv --to 20")
        .refuses("factor b was chosen from a pool, and has no bounds");
    shell.latin("extend c.csv --factor a=0:1 --factor b=10:20 --to 20").exits(0);
}

#[test]
fn a_table_without_its_record_is_told_so() {
    let shell = study("--runs 4");
    shell.run("mv s.csv t.csv").exits(0);
    for command in ["check t.csv", "extend t.csv --to 8", "repair t.csv"] {
        shell.latin(command).refuses("no record was found at t.csv.toml");
    }
    assert!(!shell.latin("check t.csv --factor b=0:1").exits(2).stderr.contains("no record"));
}

#[test]
fn a_study_that_took_runs_from_a_pool_gets_no_invented_ones() {
    let shell = study("--runs 10");
    shell.latin("new --factors s.csv.toml --runs 200 --criterion none -o pool.csv").exits(0);
    shell.latin("select pool.csv --keep s.csv --runs 15 --effort 0.01 -o s.csv").exits(0);
    shell.latin("extend s.csv --to 30").refuses("to add more runs from a pool, use `select`");
    shell.latin("select pool.csv --keep s.csv --runs 20 --effort 0.01 -o s.csv").exits(0);

    // A record from before the key `from_pool` shows a pool by its ids.
    shell.latin("select pool.csv --runs 10 --effort 0.01 -o c.csv").exits(0);
    shell.write("c.csv.toml", shell.read("c.csv.toml").replace("from_pool = true", ""));
    shell.latin("extend c.csv --to 20").refuses("this study has runs that `select` chose");
}

#[test]
fn lost_runs_are_replaced_with_no_size_given() {
    for (sizes, to) in [("12", 12), ("6,12,18", 18)] {
        let shell = study(&format!("--runs {sizes}"));
        shell.latin("extend s.csv").refuses("no size was given, and no run was found");
        let told = shell.latin(&format!("extend s.csv --failed 2,9 --to {to}")).exits(0);
        assert_eq!(shell.latin("extend s.csv --failed 2,9").exits(0).stdout, told.stdout);
        shell.run("sed 4d s.csv > t.csv && mv t.csv s.csv").exits(0);
        shell.latin("extend s.csv -o s.csv").exits(0).says("and added 1;");
        shell.latin("check s.csv").exits(0).shows(&format!("Latin: {to} runs"));
    }
}

#[test]
fn a_blank_in_a_named_factor_is_not_blamed_on_its_naming() {
    let shell = Shell::new();
    shell.write("s.csv", "cooler,flow\nfan,0.2\nnone,\nfan,0.9\n");
    let refused = shell
        .latin("check s.csv --factor cooler=choice:fan:none --factor flow=0:1")
        .refuses("if this factor applies only to some runs");
    assert!(!refused.stderr.contains("which columns are factors"), "{refused:?}");
}
