//! A command says what is new or was assumed, says it once, and leaves the rest to `check`.

use super::study;
use crate::shell::{Ran, Shell, run};

fn lines_with(ran: &Ran, part: &str) -> usize {
    ran.stderr.lines().chain(ran.stdout.lines()).filter(|line| line.contains(part)).count()
}

/// The flags for five factors `a` to `e` of one kind.
fn five(kind: &str) -> String {
    ["a", "b", "c", "d", "e"].map(|name| format!("--factor {name}={kind}")).join(" ")
}

#[test]
fn only_check_repeats_what_the_record_knows() {
    let shell = study("--runs 12 --factor n=normal:5:1 --where 'a <= 0.9'");
    shell.fill("$1 != 3");
    shell.latin("extend s.csv --failed 3 --to 24 -o s.csv").exits(0).says("1 row failed");
    shell.fill("$1 != 3");
    shell.latin("extend s.csv --factor h=1:2 --was h=0 --to 48 -o s.csv").says("had one value");

    let known = ["a=0:1", "a <= 0.9", "n is normal", "1 row failed", "had one value"];
    let quiet = |command: &str| {
        let ran = shell.latin(command).exits(0);
        assert!(known.iter().all(|part| !ran.stderr.contains(part)), "{ran:#?}");
    };
    quiet("next s.csv");
    shell.write("results.csv", "26,1\n");
    quiet("fill s.csv results.csv");
    shell.fill("$1 != 3");
    quiet("estimate s.csv");
    quiet("extend s.csv --to 96 -o s.csv");

    let checked = shell.latin("check s.csv");
    assert!(known.iter().all(|part| lines_with(&checked, part) == 1), "{checked:#?}");
}

#[test]
fn typed_factors_are_not_echoed_but_a_list_and_a_change_are_shown() {
    let shell = Shell::new();
    let typed = shell.latin("new --runs 4 --factor a=0:1 --where 'a < 0.8' -o s.csv").exits(0);
    assert_eq!(typed.stderr, "");

    shell.write("list.csv", "name,min,max\na,0,2\n");
    shell
        .latin("check s.csv --factors list.csv")
        .says("note: the file lists these factors: a=0:2\n")
        .says("note: changing factors: a=0:2 (was 0:1)\n");
    // `--where` adds to the record's constraints, which the user may not expect.
    shell.latin("check s.csv --where 'a >= 0'").says("note: constraints: a < 0.8; a >= 0\n");
    shell.latin("new --runs 4 --factors s.csv.toml").says("note: constraints: a < 0.8\n");
}

#[test]
fn ids_are_mentioned_only_if_they_were_guessed() {
    let check = |heading| {
        let table = format!("{heading},a\\n1,0.1\\n2,0.5\\n3,0.9\\n");
        run(&format!("printf '{table}' | nrooks latin check - --factor a=0:1")).exits(0).stderr
    };
    assert_eq!(check("run"), "");
    assert_eq!(check("pot"), "note: assumed that column pot holds the runs' ids\n");
}

#[test]
fn five_rounded_factors_get_one_note() {
    let shell = Shell::new();
    let rounded = r#"NR > 1 { for (i = 2; i <= NF; i++) $i = sprintf("%.0f", $i) } 1"#;
    let factors = five("0:10");
    shell
        .run(&format!(
            "nrooks latin new --runs 40 {factors} | awk -F, -v OFS=, '{rounded}' > s.csv"
        ))
        .exits(0);
    let grown = shell
        .latin(&format!("extend s.csv {factors} --to 50"))
        .says("factors a, b, c, d, e hold only integers")
        .says("factors a, b, c, d, e would be Latin if their values were not rounded")
        .says(&format!("use {}\n", five("0:10:step=1")));
    assert_eq!(lines_with(&grown, "only integers"), 1);
    assert_eq!(lines_with(&grown, "not rounded"), 1);
}

#[test]
fn the_next_size_is_given_beside_a_likely_cause() {
    let table = r"a,status\n0.4501,ok\n0.5500,crash\n";
    run(&format!("printf '{table}' | nrooks latin extend - --factor a=0:1 --to 3"))
        .says("use --failed status=crash")
        .says("the next size that is Latin is 4");
}

#[test]
fn one_note_covers_all_the_factors_that_it_is_true_of() {
    let shell = Shell::new();
    let made = shell.latin(&format!("new --runs 10 {}", five("normal:5:1")));
    assert_eq!(lines_with(&made.says("factors a, b, c, d, e are normal"), "median"), 1);

    shell.latin(&format!("new --runs 10 {} -o s.csv", five("0:1"))).exits(0);
    let widened = shell.latin(&format!("extend s.csv {} --to 20", five("0:2")));
    assert_eq!(lines_with(&widened.says("in factors a, b, c, d, e, nearly all"), "warning"), 1);

    let added = "--factor g=1:2 --was g=0 --factor h=1:2 --was h=0";
    shell
        .latin(&format!("extend s.csv {added} --to 20 > added.csv"))
        .says("factors g, h had one value in the first 10 runs");
    shell
        .latin("check added.csv --factor g=0:2 --factor h=0:2")
        .says("factors g, h do not vary in the first 10 rows")
        .says("use --was g=0 --was h=0\n");
}

#[test]
fn a_plan_that_replaces_another_says_so() {
    let shell = Shell::new();
    let new = |bounds| shell.latin(&format!("new --runs 4 --factor a={bounds} -o s.csv")).exits(0);
    assert_eq!([new("0:1").stderr, new("0:1").stderr], ["", ""]);
    new("5:9").says("the file held another plan with the same ids");
}

#[test]
fn a_table_wholly_outside_the_region_is_not_called_empty() {
    run(r"printf 'a\n-0.5\n' | nrooks latin check - --factor a=-1:4 --where 'a > 0'")
        .refuses("row 1 breaks `a > 0`");
}

#[test]
fn a_forgotten_flag_or_a_repeated_command_is_explained() {
    let shell = study("--runs 6");
    shell.fill("$1 != 3");
    shell.latin("extend s.csv --factor h=1:2 --to 12").refuses("use --was h=VALUE");
    shell.latin("extend s.csv --failed 3 -o s.csv").exits(0);
    shell.latin("extend s.csv --failed 3 -o s.csv").refuses("has a replacement already");
    shell
        .latin("estimate s.csv --chance y > 5")
        .exits(2)
        .says("unless the whole condition is in quotes");
}

#[test]
fn rows_that_extend_added_are_not_taken_for_a_baseline_run() {
    let shell = Shell::new();
    shell.latin("new --runs 20 --factor a=0:1 --factor b=0:1 -o s.csv").exits(0);
    shell.latin("extend s.csv --to 30 -o grown.csv").exits(0).says("kept 20 runs and added 10");
    let report = shell.latin("check grown.csv").exits(1).stdout;
    assert!(!report.contains("baseline"), "{report}");

    shell.run("echo 21,0.5,0.5 >> s.csv").exits(0);
    shell.latin("check s.csv").exits(1).shows("such as a baseline run");
}

#[test]
fn a_factor_that_gets_its_first_bounds_is_not_called_new() {
    let shell = Shell::new();
    shell.write("pool.csv", "a\n1.5\n3.2\n6.1\n8.4\n");
    shell.latin("select pool.csv --runs 2 -o s.csv").exits(0);
    shell.latin("check s.csv --factor a=0:10").says("a=0:10 (had no bounds)");
}
