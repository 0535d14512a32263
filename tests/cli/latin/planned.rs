//! Planned runs are not finished runs.

use super::study;
use crate::shell::Shell;

const ADDING: &str = "extend s.csv --factor c=5:9 --was c=1 --to 40 -o s.csv";

fn half_done() -> Shell {
    let shell = study("--runs 10,20");
    shell.fill("$2 == 1");
    shell
}

#[test]
fn a_change_of_factors_asks_which_runs_were_made() {
    let shell = half_done();
    shell.sort(3);
    let before = shell.read("s.csv");
    shell
        .run("nrooks latin new --runs 50 --factors s.csv.toml --criterion none > pool.csv")
        .exits(0);
    for command in [
        ADDING,
        "extend s.csv --factor a=0:0.5 --outside keep --to 40 -o s.csv",
        "extend s.csv --factor a=0:2 --to 40 -o s.csv",
        "select pool.csv --keep s.csv --factor a=0:2 --runs 30 -o s.csv",
        "extend - --factors s.csv.toml --factor c=5:9 --was c=1 --to 40 < s.csv",
        "extend - --factor a=0:0.5 --outside keep --to 40 < s.csv",
    ] {
        shell
            .latin(command)
            .refuses("have no result under `y`")
            .says("if you made 10 of the 20 runs")
            .says("use --done 10");
    }
    assert_eq!(shell.read("s.csv"), before);
    shell.latin("extend s.csv --factor a=0:1 --to 40").exits(0);
    shell.latin(&format!("{ADDING} --done 20")).exits(0).says("kept 20 runs and added");
}

#[test]
fn done_plans_the_rest_anew() {
    let shell = half_done();
    let made = shell.run("head -n 11 s.csv | tail -n 10 | sed 's/$/,1/' | sort").stdout;
    shell.sort(3);
    shell.latin(&format!("{ADDING} --done 10")).exits(0).says("kept 10 runs and added 30;");
    shell.run("grep ',1$' s.csv | sort").prints(&made);
    // Someone may still hold the old plan, so its ids are not given again.
    shell.run("tail -n 30 s.csv | cut -d , -f 1,2 | sed -n '1p;$p'").prints("21,2\n50,2\n");
    shell.latin("check s.csv --stages").exits(0).shows("Latin at every stage: 40 runs, 3 factors");
}

#[test]
fn a_row_with_a_result_is_never_replaced() {
    let shell = half_done();
    shell.fill("$1 == 15");
    shell
        .latin("extend s.csv --done 3 --to 20")
        .exits(0)
        .says("kept 11 runs and added")
        .says("8 later rows have a result");
    shell.edit(r#"{ print $0, (NR == 1 ? "note" : $1 == 18 ? "smoke" : "") }"#);
    shell
        .latin("extend s.csv --done 10 --to 20")
        .refuses("row 18 cannot be dropped, since `smoke` under `note`");
    shell.latin("extend s.csv --done 21 --to 40").refuses("the table has 20 rows");
}

#[test]
fn a_replacement_that_was_not_run_is_planned_too() {
    let shell = study("--runs 10,20");
    shell.fill("$1 != 4");
    shell.latin(&ADDING.replace("-o s.csv", "")).exits(0);
    shell.latin("extend s.csv --failed 4 --to 20 -o s.csv").exits(0);
    shell.latin(ADDING).refuses("; row 21 has no result").says("use --done 20");
    shell.latin(&format!("{ADDING} --done 20")).exits(0).says("kept 19 runs and added");
}

#[test]
fn a_word_beside_a_blank_number_finishes_no_run() {
    let shell = study("--runs 10,20 --column status");
    shell.fill("$2 == 1");
    shell.edit(r#"NR > 1 { $NF = $2 == 1 ? "ok" : "planned" } 1"#);
    shell.latin(ADDING).refuses("use --done 10");
    shell.latin(&format!("{ADDING} --done 10")).refuses("since `planned` under `status`");
}

#[test]
fn an_earlier_value_is_not_written_into_runs_that_nobody_made() {
    for (flags, change) in
        [("", "--factor c=5:9 --was c=1"), ("--factor c=const:1", "--factor c=5:9")]
    {
        let shell = study(&format!("--runs 10,20 {flags}"));
        let extend = |done: &str| shell.latin(&format!("extend s.csv {change} --to 40 {done}"));
        extend("")
            .refuses("no row has a result under `y` yet")
            .says("use --done 0")
            .says("use --done 20");
        for done in [0, 10, 20] {
            let table = extend(&format!("--done {done}")).exits(0).stdout;
            let has_earlier_value = |row: &&str| row.split(',').skip(2).any(|cell| cell == "1");
            assert_eq!(table.lines().filter(has_earlier_value).count(), done);
        }
    }
}

#[test]
fn check_says_what_is_done_and_what_is_next() {
    let shell = half_done();
    shell.fill("$1 == 12");
    let said =
        "11 of 20 runs done, judging by the column `y`; stage 2 is next, with 9 runs to make";
    shell.latin("check s.csv").exits(0).shows(said);
    shell.latin("check s.csv --json").shows(r#""done":11"#).shows(r#""next_stage":2"#);
    shell
        .edit(r#"{ print $0, (NR == 1 ? "lot" : 7), (NR == 1 ? "note" : NR == 20 ? "odd" : "") }"#);
    shell.latin("check s.csv --stages").exits(0).shows(said);
    // With no record, nothing tells the columns for results from the others.
    shell.run("nrooks latin check - --factor a=0:1 --factor b=10:20 < s.csv").exits(0).shows(
        "20 of 20 runs done, judging by the columns `y`, `lot`, `note`; 9 of them with a blank under `y`",
    );
}

#[test]
fn one_late_result_finishes_no_stage() {
    let shell = half_done();
    shell.fill("$1 == 20");
    shell
        .latin(ADDING)
        .refuses("; rows 11, 12, 13, 14, 15, 16, 17, 18, 19 have no result")
        .says("use --done 11");
    shell.latin(&format!("{ADDING} --done 11")).exits(0).says("kept 11 runs and added");
}
