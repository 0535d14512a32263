//! A cell that is not blank, outside the factors, the ids and the stages, is a result.

use super::{NEW, study};
use crate::shell::Shell;

/// Each may pass for a gap or a placeholder, and none is one.
const WORDS: [&str; 10] = ["80.2", "80", "none", "null", "n/a", "na", "NAN", "?", "pending", "-"];
const BLANKS: [&str; 4] = ["", "NA", "NaN", "nan"];

/// Four runs, with `cell` as the result of the last. The results are in column `place`, from 0.
fn table(place: usize, cell: &str) -> String {
    let rows = [
        ["x", "z", "y"],
        ["0.1", "0.3", ""],
        ["0.3", "0.9", ""],
        ["0.6", "0.1", ""],
        ["0.7", "0.6", cell],
    ];
    let line = |[x, z, result]: [&str; 3]| {
        let mut cells = vec![x, z];
        cells.insert(place, result);
        cells.join(",") + "\n"
    };
    rows.map(line).concat()
}

#[test]
fn every_rule_sees_a_result_in_any_column_and_any_words() {
    let shell = Shell::new();
    let latin = |command: &str| shell.latin(&format!("{command} --factor x=0:1 --factor z=0:1"));
    for place in 0..3 {
        for cell in WORDS.into_iter().chain(BLANKS) {
            let is_result = !BLANKS.contains(&cell);
            shell.run("rm -f s.csv.toml").exits(0);
            shell.write("s.csv", table(place, cell));
            latin("check s.csv").shows(&format!("{} of 4 runs done", u8::from(is_result)));
            let replanned = latin("extend s.csv --done 1 --to 4").exits(0).stdout;
            assert_eq!(replanned.contains("0.7,"), is_result, "{replanned}");
            let status = if is_result { 2 } else { 0 };
            latin("repair s.csv").exits(status);
            latin("new --runs 4 -o s.csv").exits(status);
        }
    }
}

#[test]
fn results_in_the_first_column_are_neither_dropped_nor_counted_on() {
    for results in [["71.5", "", "", "80.2"], ["71", "64", "93", "80"], ["71", "72", "74", "75"]] {
        let shell = Shell::new();
        let [a, b, c, d] = results;
        shell.write("s.csv", format!("yield,x\n{a},0.1\n{b},0.3\n{c},0.6\n{d},0.9\n"));
        shell.latin("extend s.csv --factor x=0:1 --done 2 --to 8 -o s.csv").exits(0);
        let kept: Vec<_> = results.into_iter().filter(|cell| !cell.is_empty()).collect();
        shell.run("cut -d , -f 1 s.csv | xargs").prints(&format!("yield {}\n", kept.join(" ")));
    }
    // Such a column may be ids after all, and then the row's number would name another run.
    let shell = Shell::new();
    shell.write("s.csv", "site,x\n2,0.1\n1,0.9\n");
    shell.latin("check s.csv --factor x=0:1 --failed 2").refuses("use --failed site=2");
}

#[test]
fn the_record_says_that_a_column_is_for_results_whatever_its_name() {
    for (column, next) in [("y", "--factor y=0:99"), ("stage", ""), ("id", ""), ("order", "")] {
        let shell = Shell::new();
        let new = "new --runs 4 --factor a=0:1 -o s.csv";
        shell.latin(&format!("{new} --column {column}")).exits(0);
        shell.edit("NR > 1 { $3 = NR > 3 ? NR - 2 : 1 } 1");
        shell.latin(&format!("{new} {next}")).refuses(&format!("holds results under `{column}`"));
        shell.latin("check s.csv").shows("4 of 4 runs done");
        shell
            .run("nrooks latin extend s.csv --to 8 2> /dev/null | tail -n 1 | cut -d , -f 3")
            .prints("\n");
    }
}

#[test]
fn a_column_that_the_record_does_not_know_holds_results_whatever_its_name() {
    for (name, cell) in [("stage", "NR < 4 ? 1 : 2"), ("trial", "NR - 1")] {
        let shell = study("--runs 4");
        shell.edit(&format!(r#"{{ print $0, (NR == 1 ? "{name}" : {cell}) }}"#));
        shell
            .latin("extend s.csv --done 2 --to 4")
            .refuses(&format!("under `{name}` may be a result"));
        shell.run(&format!("{NEW} --runs 4 -o s.csv")).refuses(&format!("results under `{name}`"));
    }
    // One that counted the rows when the table was taken over still does.
    let shell = Shell::new();
    shell.write("s.csv", "StdOrder,RunOrder,x\n1,1,0.2\n2,2,0.7\n");
    shell.latin("extend s.csv --factor x=0:1 --to 4 -o s.csv").exits(0);
    shell.latin("extend s.csv --done 1 --to 4").exits(0).says("3 later rows were not run");
}

#[test]
fn with_no_record_a_new_factor_does_not_claim_a_column_of_other_values() {
    for cells in [["22.2", "33.3"], ["0.5", ""], ["0.5", "crash"]] {
        let shell = Shell::new();
        shell.write("s.csv", format!("run,x,y\n1,0.2,{}\n2,0.7,{}\n", cells[0], cells[1]));
        shell
            .latin("new --runs 2 --factor x=0:1 --factor y=0:1 -o s.csv")
            .refuses("results under `y`");
    }
}

#[test]
fn the_record_says_that_a_column_is_a_factor_and_no_result() {
    let shell = study("--runs 4");
    shell.latin("new --runs 4 --factor other=0:1 -o s.csv").exits(0);
}

#[test]
fn an_index_that_pandas_puts_first_is_no_result() {
    let shell = study("--runs 4");
    shell.edit(r#"{ print (NR == 1 ? "" : 5 - NR), $0 }"#);
    shell.latin("extend s.csv --done 2 --to 4").exits(0).says("2 later rows were not run");
    shell.run(&format!("{NEW} --runs 4 -o s.csv")).exits(0);
}

#[test]
fn repair_moves_a_run_with_a_result_only_by_force() {
    let shell = Shell::new();
    shell.write("s.csv", "run,x,y\n1,0.1,5\n2,0.2,7\n3,0.9,\n");
    let repair = |flags: &str| shell.latin(&format!("repair s.csv --factor x=0:1 {flags}"));
    repair("").refuses("runs with a result under `y` would move: 2\n").says("use --force");
    repair("--force")
        .exits(0)
        .shows("2,0.33")
        .says("warning: rows that moved keep their cells under `y`");
    shell.write("s.csv", "run,x,y\n1,0.1,5\n2,0.2,\n3,0.9,8\n");
    assert!(!repair("").exits(0).shows("1,0.1,5\n2,0.33").stderr.contains("warning"));
}

#[test]
fn a_word_in_a_column_of_numbers_is_asked_about() {
    for word in ["crash", "diverged", "#DIV/0!", "TBD"] {
        let shell = study("--runs 4");
        shell.edit(&format!(r#"NR > 1 {{ $y = $1 == 3 ? "{word}" : $1 == 2 ? "<0.1" : 3.5 }} 1"#));
        let checked = shell.latin("check s.csv").exits(1).shows("3 of 4 runs done");
        checked
            .shows("Latin, but with 1 result in doubt")
            .says(&format!("column y says `{word}` in 1 row"));
        shell.latin("check s.csv --json").exits(1).shows(r#""in_doubt":[3]"#);
        shell.latin("select s.csv --keep s.csv --runs 4").refuses("if such a run failed");
        let asked = shell
            .latin("extend s.csv --done 4 --to 8 -o s.csv")
            .refuses("if such a run failed")
            .stderr;
        let flag = asked.lines().find_map(|line| line.split_once("failed, use ")).unwrap().1;
        let mended = shell.latin(&format!("extend s.csv --to 8 {flag} -o s.csv")).exits(0);
        assert!(!mended.stderr.contains("marked as failed"), "{mended:#?}");
        shell.latin("check s.csv").exits(0).shows("3 of 8 runs done");
    }
}

#[test]
fn a_number_among_remarks_puts_no_run_in_doubt() {
    let shell = Shell::new();
    shell.write("s.csv", "x,note\n0.1,smoke\n0.5,2 leaks\n0.9,loud\n");
    shell.latin("check s.csv --factor x=0:1").exits(0).shows("3 of 3 runs done");
}

#[test]
fn a_failed_run_that_has_a_result_is_pointed_out_once() {
    let shell = study("--runs 6");
    shell.fill("$1 != 4");
    let warning =
        "warning: 1 row marked as failed has a result under `y`, and it will not count: 3\n";
    shell.latin("extend s.csv --failed 3,4 --to 12 -o s.csv").exits(0).says(warning);
    assert!(!shell.latin("check s.csv").exits(0).stderr.contains("marked as failed"));
}
