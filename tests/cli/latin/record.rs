//! A study remembers what it was told, whatever people then do to its table.

use super::{NEW, is_latin_by_floor, parse, study};
use crate::shell::Shell;

/// Twenty runs, of which 7 and 12 failed and were replaced by 21 and 22.
fn mended() -> Shell {
    let shell = study("--runs 20");
    shell.latin("extend s.csv --failed 7,12 --to 20 -o s.csv").exits(0);
    shell
}

#[test]
fn no_flag_is_given_twice() {
    let shell = study("--runs 20,30,50");
    shell.latin("extend s.csv --failed 7,12 --to 50 -o s.csv").exits(0);
    shell
        .latin("extend s.csv --factor heat=25:80 --was heat=20 --done 52 --to 100 -o s.csv")
        .exits(0);
    shell.latin("check s.csv --stages").exits(0).shows("Latin at every stage: 100 runs, 3 factors");
    shell.latin("extend s.csv --factor a=0:0.5 --outside keep --add 10 -o s.csv").exits(0);
    let batch =
        shell.run("nrooks latin extend s.csv --add 30 --new-only | tail -n +2 | cut -d , -f 3,6");
    for run in parse(&batch.exits(0).stdout) {
        assert!(run[0] <= 0.5 && (25.0..=80.0).contains(&run[1]), "{run:?}");
    }
}

#[test]
fn a_study_goes_on_as_it_began() {
    let made = "--criterion maximin --centered --correlation a,b=0.7";
    let shell = Shell::new();
    let factors = "--factor a=0:1 --factor b=0:1 --effort 0.01";
    shell.latin(&format!("new --runs 10 {factors} {made} -o s.csv")).exits(0);
    let told = |flags: &str| {
        shell.run(&format!("nrooks latin extend - --to 30 {factors} {flags} < s.csv"))
    };
    let recalled =
        |flags: &str| shell.latin(&format!("extend s.csv --to 30 --effort 0.01 {flags}"));
    assert_eq!(recalled("").exits(0).stdout, told(made).stdout);
    assert_eq!(recalled("--optimize").stdout, told(made).stdout);
    assert_ne!(recalled("").stdout, told("").stdout);
    let other = "--criterion none --correlation b,a=0.2";
    assert_eq!(recalled(other).stdout, told(&format!("--centered {other}")).stdout);
    recalled(&format!("{other} -o s.csv")).exits(0);
    shell
        .latin("extend s.csv --to 60")
        .says("correlation of b and a is")
        .says("where you asked for 0.2");
}

#[test]
fn runs_are_known_after_what_people_do_to_a_table() {
    for program in [
        r#"NR > 1 { $2 = sprintf("%.4f", $2); $3 = sprintf("%.3f", $3) } 1"#,
        r#"{ print (NR == 1 ? "" : NR - 2), $0 }"#,
        r#"{ print (NR == 1 ? "who" : "me"), $0, (NR == 1 ? "z" : rand()) }"#,
        "NR > 1 { $1 = 23 - $1 } 1",
        "$1 == 7 { $2 = 0.5 } 1",
        "{ print $2, $3 }",
        r#"$1 == 7 { $2 = $3 = "" } 1"#,
        r#"{ gsub(/,/, ";"); gsub(/[.]/, ","); print $0 "\r" }"#,
    ] {
        let shell = mended();
        shell.sort(2);
        shell.edit(program);
        shell
            .latin("check s.csv")
            .exits(0)
            .shows("Latin: 20 runs, 2 factors")
            .shows("2 rows failed");
        shell.latin("extend s.csv --to 40 -o s.csv").exits(0).says("kept 20 runs and added");
        shell.latin("check s.csv").exits(0).shows("Latin: 40 runs, 2 factors");
    }
}

#[test]
fn a_deleted_run_is_missed_unless_it_failed() {
    let shell = mended();
    shell.edit("$1 != 7 && $1 != 22");
    shell
        .latin("check s.csv")
        .exits(1)
        .shows("1 run short of a Latin design of 20")
        .shows("1 row failed");
    let shell = study("--runs 10,20");
    shell.edit("$1 != 3");
    shell.latin("extend s.csv --to 20 -o s.csv").exits(0).says("the new runs are in stage 1");
    shell.latin("check s.csv --stages").exits(0);
}

#[test]
fn a_run_is_known_after_the_ids_below_a_deleted_one_move_up() {
    let shell = study("--runs 20");
    shell.latin("extend s.csv --failed 3,12 --add 0 -o s.csv").exits(0);
    shell.edit("$1 != 3 { if (NR > 4) $1--; print }");
    shell
        .latin("check s.csv")
        .exits(1)
        .shows("1 row failed, and stays in the table but does not count: 11\n");
}

#[test]
fn a_replacement_does_not_inherit_a_failure_with_the_id() {
    let shell = study("--runs 20");
    shell.latin("extend s.csv --failed 20 --add 0 -o s.csv").exits(0);
    shell.edit("$1 != 20");
    shell.latin("extend s.csv --to 20 -o s.csv").exits(0);
    shell.run("tail -n 1 s.csv | cut -d , -f 1").prints("21\n");
    shell.edit("{ if ($1 == 21) $1 = 20; print }");
    shell.latin("check s.csv").exits(0).shows("Latin: 20 runs");
}

#[test]
fn the_id_of_a_failed_run_cannot_be_given_to_another_point() {
    let shell = mended();
    shell.edit("$1 == 7 { $2 = 0.5; $3 = 15 } 1");
    shell
        .latin("check s.csv")
        .refuses("has `7` as failed, but the row with that id has other values");
}

#[test]
fn strict_does_not_move_a_failure_to_another_row() {
    let shell = Shell::new();
    shell.run("seq -s , -f f%g 3 | nrooks latin extend - --to 20 -o s.csv").exits(0);
    let failed = shell.read("s.csv").lines().nth(20).unwrap().to_owned();
    shell.latin("extend s.csv --failed 20 --to 27 --strict -o t.csv").exits(0).says("gave up");
    let table = shell.read("t.csv");
    let row = table.lines().position(|line| line == failed).unwrap();
    assert!(row < 20);
    shell
        .latin("check t.csv")
        .exits(0)
        .shows(&format!("1 row failed, and stays in the table but does not count: {row}\n"));
    let others: Vec<_> = table.lines().skip(1).filter(|&line| line != failed).collect();
    assert!(is_latin_by_floor(&parse(&others.join("\n")), |value| value));
}

#[test]
fn a_rule_catches_later_crashes_and_an_empty_cell_spares_the_replacements() {
    let shell = study("--runs 10,20 --column status");
    shell.fill("$2 == 1 && $1 != 4 && $1 != 10");
    shell.edit(r#"$1 == 5 { $NF = "crash" } 1"#);
    let extend = || shell.latin("extend s.csv --failed y= --failed status=crash --to 20 -o s.csv");
    extend()
        .exits(0)
        .says("3 rows failed, and stay in the table but do not count: 4, 5, 10")
        .says("and added 3;");
    shell.sort(3);
    extend().exits(0).says("warning: 13 rows may not have been run yet").says("and added 0;");
    shell.edit(r#"$1 == 21 { $NF = "CRASH" } 1"#);
    shell.latin("check s.csv").exits(1).shows("1 run short").shows("4 rows failed");
    shell.edit("{ NF--; print }");
    shell
        .latin("check s.csv")
        .refuses("s.csv.toml knows failed runs by a cell: no column is named `status`");
}

#[test]
fn runs_from_before_a_factor_are_known_though_later_ones_have_its_value() {
    for without_ids in ["1", "{ print $2, $3, $4 }"] {
        let shell = study("--runs 12");
        shell.edit(without_ids);
        shell
            .latin("extend s.csv --factor m=choice:Pd:Pt --was m=Pd --done 12 --to 24 -o s.csv")
            .exits(0);
        shell.sort(2);
        shell.latin("check s.csv").exits(0).shows("factor m: 12 of 12 strata");
    }
}

#[test]
fn a_record_is_a_list_of_factors() {
    let shell = mended();
    shell
        .latin("new --factors s.csv.toml --runs 5 --criterion none -o t.csv")
        .exits(0)
        .says("a=0:1, b=10:20");
    let other = shell.run("nrooks latin check - --factors s.csv.toml < t.csv").exits(0);
    assert!(!other.stdout.contains("failed"), "{other:?}");
    shell.run("nrooks latin check - --factors s.csv.toml < s.csv").exits(0).shows("2 rows failed");
    shell.run("cat s.csv | nrooks latin extend - --to 40 -o s.csv").exits(0);
    shell.latin("check s.csv").exits(0).shows("2 rows failed");
}

#[test]
fn every_kind_of_factor_and_name_comes_back() {
    let shell = Shell::new();
    let many = (1..=30).map(|at| at.to_string()).collect::<Vec<_>>().join(":");
    shell.write("list", format!(
        "a.b \"c\"=1e-7:3:log\nµ=8:512:log:int\nk=choice:{many}\nl=choice:x{many}\ng=const:9.81\nn=normal:0:1:-1:inf\nt=60:61:step=0.25\n"
    ));
    shell.latin("new --factors list --runs 6 --criterion none -o s.xlsx").exits(0);
    let told = shell
        .run("cp s.xlsx t.xlsx; nrooks latin extend t.xlsx --factors list --to 60 --criterion none")
        .exits(0);
    assert_eq!(shell.latin("extend s.xlsx --to 60").exits(0).stdout, told.stdout);
}

#[test]
fn a_record_of_another_table_is_never_applied() {
    for flags in ["--runs 10", "--runs 22 --seed 1"] {
        let shell = mended();
        shell.run(&format!("{NEW} {flags} > s.csv")).exits(0);
        let cause = "s.csv.toml is the record of another table: this one has other runs";
        shell.latin("check s.csv").refuses(cause);
        shell.latin("extend s.csv --factor c=0:1 --was c=2 --to 40").refuses(cause);
        let checked =
            shell.latin("check s.csv --factor a=0:1 --factor b=10:20").exits(0).says(cause);
        assert!(!checked.stdout.contains("failed"), "{checked:?}");
    }
    for factors in
        ["--factor m=choice:A:B --factor n=1:3:int", "--factor a=0:1 --factor b=0:1 --centered"]
    {
        let (shell, new) = (Shell::new(), format!("new --runs 12 --criterion none {factors}"));
        shell.latin(&format!("{new} -o s.csv")).exits(0);
        for seed in 1..=10 {
            shell.latin(&format!("{new} --seed {seed} > s.csv")).exits(0);
            shell.latin("check s.csv").refuses("another table");
        }
    }
}

#[test]
fn a_script_that_names_no_factors_runs_twice() {
    let script = r"printf '0.1 0.7\n0.6 0.2\n' > u.txt && nrooks latin extend u.txt --to 4 -o u.txt && cat u.txt";
    let shell = Shell::new();
    assert_eq!(shell.run(script).exits(0).stdout, shell.run(script).exits(0).stdout);
}

#[test]
fn select_goes_on_from_its_own_choice_and_from_a_study() {
    let shell = mended();
    shell.run(&format!("{NEW} --runs 99 --seed 1 --factor c=0:1 > pool.csv")).exits(0);
    let select =
        |flags: &str| shell.latin(&format!("select pool.csv --effort 0.01 {flags}")).exits(0);
    select("--factor a --factor c --runs 5 -o c.csv");
    select("--keep c.csv --runs 9 -o c.csv").says("chose 4 of 99");
    shell.latin("check c.csv").says("factors: a, c;");
    select("--keep s.csv --runs 25 -o s.csv").says("chose 5 of 99");
    shell.latin("check s.csv").says("factors: a=0:1, b=10:20;").shows(": 25 runs, 2 factors");
}

#[test]
fn repair_leaves_the_rows_that_do_not_count() {
    let shell = mended();
    shell.edit("$1 == 1 || $1 == 2 { $2 = 0.5 } 1");
    shell.latin("repair s.csv -o t.csv").exits(0);
    shell.latin("check t.csv").exits(0).shows("Latin: 20 runs").shows("2 rows failed");
}

#[test]
fn a_lone_replacement_may_be_deleted_or_corrected() {
    for edit in ["sed -i '/^7,/d' s.csv", r"sed -i -E 's/^7,[^,]*/7,0.5/' s.csv"] {
        let shell = study("--runs 6");
        shell.latin("extend s.csv --failed 3 --to 6 -o s.csv").exits(0);
        shell.run(edit).exits(0);
        let ran = shell.latin("extend s.csv --factor a=0:2 --add 6 -o s.csv").exits(0);
        ran.says("changing factors: a=0:2 (was 0:1)");
        shell
            .latin("check s.csv")
            .says("factors: a=0:2, b=")
            .shows("1 row failed, and stays in the table but does not count: 3");
        // The id of a deleted run is not given again.
        shell.run("tail -n 6 s.csv | cut -d , -f 1 | head -n 1").prints("8\n");
    }
}

#[test]
fn one_changed_factor_does_not_pass_over_a_record() {
    let shell = mended();
    shell.edit("NR > 1 { $2 /= 2; $3 = 30 - $3 } 1");
    shell.latin("extend s.csv --factor a=0:2 --to 40 -o s.csv").refuses("has other runs");
}

#[test]
fn a_constant_that_is_freed_was_its_value() {
    let shell = study("--runs 6 --factor c=const:20");
    shell
        .latin("extend s.csv --factor c=10:30 --done 6 --to 12 -o s.csv")
        .exits(0)
        .says("had one value in the first 6");
    shell.latin("check s.csv").exits(0);
}
