//! What is said beside a true verdict, and that it is safe to act on.

use super::parse;
use crate::shell::{Shell, run};

#[test]
fn a_second_batch_is_no_twin_of_the_first() {
    let script = "echo a,b,c,d | nrooks latin extend - --to 50 | nrooks latin extend - --to 100 | tail -n +2";
    let rows = parse(&run(script).exits(0).stdout);
    let are_twins = |(old, new): &(&Vec<f64>, &Vec<f64>)| {
        old.iter().zip(*new).all(|(a, b)| (a - b).abs() < 0.04)
    };
    assert_eq!(rows.iter().zip(&rows[50..]).filter(are_twins).count(), 0);
}

#[test]
fn rows_that_were_added_to_a_latin_design() {
    let shell = Shell::new();
    shell.run("echo a,b,c | nrooks latin extend - --to 20 | tail -n +2 > latin; echo 0.5,0.5,0.5 > base").exits(0);
    shell
        .run("cat latin base | nrooks latin check -")
        .exits(1)
        .shows("the first 20 rows are Latin, so 1 row may have been appended");
    shell
        .run("cat base base latin | nrooks latin check - --json")
        .exits(1)
        .says("the last 20 rows are Latin");
    shell
        .run("cat latin base | nrooks latin extend - --to 42")
        .exits(0)
        .says("the first 20 rows are Latin");
    shell
        .run("echo a,b,c | cat - latin base | nrooks latin repair -")
        .refuses("the first 20 rows are Latin");
    assert!(!shell.run("sed 10d latin | nrooks latin check -").exits(1).stdout.contains("note"));
}

#[test]
fn a_transposed_table() {
    let shell = Shell::new();
    shell.write("in", "a,0.1,0.3,0.5,0.7,0.9\nb,0.15,0.35,0.95,0.55,0.75\n");
    shell
        .run("nrooks latin check in")
        .exits(1)
        .shows("looks transposed: its 5 columns are Latin as runs");
    shell.run("nrooks latin check in --factor a=0:1").refuses("looks transposed");
    shell.run("head -n 1 in | nrooks latin check -").exits(0).shows("looks transposed");
}

#[test]
fn the_rows_whose_rounding_a_verdict_rests_on() {
    let check =
        |values: &str| run(&format!("printf '%s\\n' {values} | nrooks latin check -")).exits(0);
    check("0.121 0.333 0.815").shows("allows for rounding: a value in row 2 counts");
    // The last two could trade places, but need not.
    check("0.071 0.571 0.214 0.357 0.500 0.86 0.857")
        .shows("allows for rounding: a value in row 2 counts");
    check("0.083 0.250 0.333 0.583 0.750 0.833")
        .shows("allows for rounding: a value in rows 3, 6 counts");
}

#[test]
fn a_clash_counts_rows_and_not_strata() {
    run(r"printf '0.45\n0.46\n0.9\n' | nrooks latin extend - --to 5")
        .says("at 5 runs, 2 of the 3 old runs share a stratum");
}

#[test]
fn a_suggested_flag_can_be_pasted() {
    for name in ["$(touch hit) x", "it's `touch hit`", "a;touch hit", "-a !b", "\x1b[2J", "a\"*"] {
        let shell = Shell::new();
        shell.write("in", format!("\"{}\",b\n5.5,0.5\n", name.replace('"', "\"\"")));
        let messages = shell.run("nrooks latin check in").exits(2).stderr;
        let flag = messages.lines().find_map(|line| line.split_once("own bounds, use ")).unwrap().1;
        shell
            .run(&format!("nrooks latin check in --json {}", flag.replace("LO:HI", "0:9")))
            .exits(0)
            .shows("0:9");
        assert!(!shell.path("hit").exists(), "{flag}");
    }
}

#[test]
fn wider_bounds_are_advised_on_the_same_scale() {
    run("echo 2 | nrooks latin check - --factor 1=1e-3:1:log").refuses("use --factor 1=LO:HI:log");
}

#[test]
fn errors_call_a_factor_by_its_name() {
    run("echo t,y | nrooks latin extend - --factor t=1e15:1.000000000000001e15 --to 100")
        .refuses("values of factor t are");
}
