//! With no record, a table's own signs name the flag that was forgotten. Advice is kept to what helps.

use super::{NEW, study};
use crate::shell::{Ran, Shell, run};

const FACTORS: &str = "--factor a=0:1 --factor b=10:20";

#[track_caller]
fn assert_silent_on(ran: &Ran, words: &[&str]) {
    let said = [&*ran.stdout, &ran.stderr].concat();
    assert!(words.iter().all(|word| !said.contains(word)), "{ran:#?}");
}

#[test]
fn a_status_column_names_the_failed_runs() {
    let shell = study("--runs 20 --column status");
    shell.edit(r#"NR > 1 { $NF = $1 == 3 ? "crash" : $1 == 9 ? "FAILED" : "ok" } 1"#);
    let advice = "use --failed status='FAILED,crash'";
    shell.latin("check s.csv").says("warning: column status says").says(advice);
    shell.latin("extend s.csv --failed status=FAILED,crash --to 20 > t.csv").exits(0);
    for command in ["check t.csv", "extend t.csv --to 30"] {
        let ran = shell.latin(&format!("{command} {FACTORS}")).says(advice);
        assert_silent_on(&ran, &["baseline", "--strict", "--to"]);
    }
    shell.edit(r#"NR > 1 { $NF = NR % 2 ? "pass" : "fail" } 1"#);
    assert_silent_on(&shell.latin("check s.csv").exits(0), &["--failed"]);
}

#[test]
fn first_rows_with_one_value_name_an_added_factor() {
    for (factor, was, flags) in [
        ("25:80", "20", ""),
        ("25:80", "20", "--outside keep"),
        ("25:80", "30", ""),
        ("choice:Pd:Pt", "Pd", ""),
    ] {
        let shell = study("--runs 20");
        shell
            .latin(&format!(
                "extend s.csv --factor c={factor} --was c={was} --done 20 --to 40 > t.csv"
            ))
            .exits(0);
        for command in ["check t.csv", "extend t.csv --to 80"] {
            let ran = shell.latin(&format!("{command} {FACTORS} --factor c={factor} {flags}"));
            assert_silent_on(
                &ran.says(&format!("use --was c={was}")),
                &["--strict", "use --outside"],
            );
        }
    }
    let shell = Shell::new();
    shell.run(&format!("{NEW} --runs 20 --factor m=choice:Pd:Pt:Ni > s.csv")).exits(0);
    shell.sort(4);
    assert_silent_on(&shell.latin("check s.csv --factor m=choice:Pd:Pt:Ni").exits(0), &["--was"]);
}

#[test]
fn nothing_is_advised_that_nobody_would_take() {
    let grown = "seq -s , -f f%g 20 | nrooks latin extend - --to 37 | nrooks latin extend - --to 60 2> /dev/null";
    let ran = run(&format!("{grown} | nrooks latin extend - --bounds 0:1 --to 74")).exits(0);
    assert_silent_on(&ran.says("no size up to 148 was found to be Latin"), &["--strict", "--to"]);
    let ran = run(r"printf 'x\n12.5\n17.5\n' | nrooks latin check -").refuses("outside the bounds");
    assert_silent_on(&ran, &["--outside"]);
}

#[test]
fn a_report_sums_up_its_clashes_and_says_each_measure_once() {
    let ran = run(
        "seq 20 | awk '{ print int($1 / 2) / 10 + 0.0123 - ($1 == 20) }' | nrooks latin check -",
    );
    let report = ran.exits(1).shows("14 more rows share a stratum").stdout;
    assert_eq!([report.matches(" share ").count(), report.matches("discrepancy").count()], [4, 1]);
}

#[test]
fn extend_says_when_latin_rests_on_rounding() {
    run(r"printf '0.9\n0.667\n' | nrooks latin extend - --to 3")
        .exits(0)
        .says("kept 2 runs and added")
        .says("allows for rounding: a value in row 2");
}

#[test]
fn coarse_rounding_is_told_of_steps() {
    let shell = Shell::new();
    shell.latin("new --factor t=60:100 --runs 30 --criterion none > s.csv").exits(0);
    shell.edit("NR > 1 { $2 = 5 * int($2 / 5 + 0.5) } 1");
    shell.latin("check s.csv --factor t=60:100").exits(1).says("use --factor t=60:100:step=5");
    shell.edit("NR > 1 && $2 > 80 { $2 -= 20 } 1");
    assert_silent_on(&shell.latin("check s.csv --factor t=60:100").exits(1), &["step="]);
}
