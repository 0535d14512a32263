//! `-o` never loses a result.

use crate::shell::Shell;

const A: &str = "--factor a=0:1";

/// Every way to write a table, from `s.csv`.
const WRITERS: [&str; 7] = [
    "new --runs 2 --factor b=0:1 --column y",
    "extend s.csv --to 4",
    "extend s.csv --to 4 --new-only",
    "extend s.csv --to 3 --strict",
    "repair s.csv",
    "select s.csv --runs 1",
    "select pool.csv --runs 3 --keep s.csv",
];

fn study() -> Shell {
    let shell = Shell::new();
    shell.write("s.csv", "run,a,y\n1,0.4,5\n2,0.6,6\n");
    shell.write("pool.csv", "a\n0.2\n0.5\n0.8\n");
    shell
}

#[test]
fn no_command_replaces_results_unless_it_is_forced() {
    let shell = study();
    for (old, place) in [
        ("run,a,y\n3,0.3,7\n4,0.9,8\n", "under `y`"),
        // The same results of other runs, and other results of the same runs.
        ("run,a,y\n1,0.3,6\n2,0.9,5\n", "under `y`"),
        ("run,a,y\n1,0.4,5\n2,0.6,6.5\n", "under `y`"),
        ("run,a,y\n1,0.4,5\n2,0.6,6\n3,0.6,6\n", "under `y`"),
        ("run,a,y\n1,0.4,5\n2,0.6,6\n3,0.1,inf\n", "under `y`"),
        ("run,a,y,seen\n1,0.4,,\n2,0.6,,smoke\n", "under `seen`"),
        ("\u{feff}run;a;y\r\n3;0,3;7,5\r\n", "under `y`"),
        ("y,a\n1,0.3\n2,0.9\n", "under `y`"),
        ("run,depth\n1,0.3\n", "under `depth`"),
        ("run,a,y\n3,0.3,\n4,0.9,,8\n", "in column 4"),
        ("0.4 5\n0.6 6\n", "in column 1"),
        ("run,a,y\n# 3,0.3,7\n4,0.9,\n", "on line 2"),
        ("run,a,y\n# run 3 gave y=7MPa\n4,0.9,\n", "on line 2"),
        ("the first run gave 310MPa\n", "on line 1"),
        ("run,a\n3,0.3 # y 7\n4,0.9 # y 8\n", "on line 2"),
        ("run,a\n3,0.3\t7\n4,0.9\t8\n", "under `a`"),
        ("a\n0,310\n1,320\n", "in column"),
    ] {
        for writer in WRITERS {
            shell.write("old.csv", old);
            let command = format!("nrooks latin {writer} {A} -o old.csv");
            // The record of what the last command wrote is no record of this file.
            shell.run("rm -f old.csv.toml").exits(0);
            shell.run(&command).refuses(&format!("old.csv holds results {place}")).says("--force");
            assert_eq!(shell.read("old.csv"), old);
            shell.run(&format!("{command} --force")).exits(0);
            assert_ne!(shell.read("old.csv"), old);
        }
    }
}

#[test]
fn a_command_can_be_run_again_until_its_file_is_filled_in() {
    for writer in WRITERS.into_iter().chain(["new --runs 2,4 --column y", "extend s.csv --to 4,8"])
    {
        for name in ["out.csv", "out.gz"] {
            let (shell, command) = (study(), format!("nrooks latin {writer} {A} -o {name}"));
            let seed = if writer.starts_with("repair") { "" } else { "--seed 1" };
            shell.run(&format!("{command} && {command} && {command} {seed}")).exits(0);
            shell.run(&format!(
                "gzip -dcf {name} | sed '$s/$/9/' | gzip > filled; mv filled {name}"
            ));
            shell.run(&command).refuses("under `y`");
        }
    }
}

#[test]
fn results_that_an_input_has_too_are_no_loss() {
    let shell = study();
    for old in ["run;a;y\n2;0,60;6,0\n", "y,a\n5,0.4\n", "run,a,y\n7,0.3,NA\n", ""] {
        shell.write("old.csv", old);
        shell.run(&format!("nrooks latin extend s.csv {A} --to 4 --new-only -o old.csv")).exits(0);
    }
    let adding = "--factor h=0:1 --was h=0 --to 4";
    shell
        .run(&format!("cp s.csv old.csv; nrooks latin extend s.csv {A} {adding} -o old.csv"))
        .exits(0);
    shell.run("for _ in 1 2; do nrooks latin new --runs 2 --factor 1=0:1 --factor 2=0:1 -o n.csv || exit; done").exits(0);
}

#[test]
fn a_pipe_keeps_only_what_goes_into_the_new_file() {
    let shell = study();
    let piped = |filter: &str, writer: &str| {
        shell.run(&format!("{filter} s.csv | nrooks latin {writer} {A} -o s.csv"))
    };
    piped("cat", "extend - --to 4 --new-only").refuses("under `y`");
    piped("cat", "extend - --to 3 --strict").refuses("under `y`");
    piped("cat", "select - --runs 1").refuses("under `y`");
    piped("head -n 2", "extend - --to 4").refuses("under `y`");
    for seed in 0..3 {
        let select = format!("nrooks latin select - {A} --runs 1 --seed {seed} -o one.csv");
        shell.run(&format!("cat s.csv | {select}")).exits(0);
    }
    piped("cat", "extend - --to 4").exits(0);
    assert!(shell.read("s.csv").starts_with("run,a,y\n1,0.4,5\n2,0.6,6\n3,"));
}

#[test]
fn the_refusal_comes_before_the_search_and_the_plot() {
    let shell = study();
    // A search with this effort is an error of its own.
    let new = "nrooks latin new --runs 9 --factor a=0:1 --effort 1e9 --plot a.svg";
    shell.run(&format!("{new} -o s.csv")).refuses("under `y`");
    shell.run(&format!("{new} -o other.csv")).refuses("effort");
    shell.write("data.bin", b"PK\x03\x04");
    shell.run(&format!("{new} -o data.bin")).refuses("may hold results");
    assert!(!shell.path("a.svg").exists());
}

#[test]
fn a_column_that_select_only_assumes_to_be_a_factor_may_hold_results() {
    let shell = study();
    shell.write("pool.csv", "run,a,y\n1,0.4,1\n2,0.6,2\n3,0.1,3\n");
    shell.run("cat s.csv | nrooks latin select - --runs 1 -o s.csv").refuses("holds results");
    shell.run("nrooks latin select pool.csv --runs 2 -o s.csv").refuses("holds results");
    let command = "nrooks latin select pool.csv --runs 2 -o new.csv";
    shell.run(&format!("{command} && {command} --seed 1")).exits(0);
}

#[test]
fn a_row_of_units_is_no_result() {
    for writer in &WRITERS[1..] {
        let shell = study();
        shell.write("s.csv", "run,a,y\n,m,MPa\n1,0.4, # lot 1\n2,0.6,\n");
        let command = format!("nrooks latin {writer} {A} -o out.csv");
        shell.run(&format!("{command} && {command}")).exits(0);
    }
}

#[test]
fn no_other_plan_replaces_runs_that_were_given_out() {
    let new = "new --runs 4 --factor a=0:1 --column y";
    for writer in [
        "new --runs 4 --factor a=5:9 --column y",
        "new --runs 4 --factors out.csv.toml --column y --seed 1",
        "select pool.csv --runs 2",
        "extend other.csv --to 4",
    ] {
        let shell = study();
        shell.latin("new --runs 2 --factor a=0:1 --seed 2 -o other.csv").exits(0);
        shell.latin(&format!("{new} -o out.csv && nrooks latin next out.csv")).exits(0);
        // Neither the same plan again nor more runs make the first ones safe to replace.
        shell.latin(&format!("{new} -o out.csv")).exits(0);
        shell.latin("extend out.csv --to 8 -o out.csv").exits(0);

        let plan = shell.read("out.csv");
        shell.latin(&format!("{writer} -o out.csv")).refuses("the runs that `next` gave out");
        assert_eq!(shell.read("out.csv"), plan);
        shell.latin(&format!("{writer} -o out.csv --force")).exits(0);
        assert!(!shell.read("out.csv.toml").contains("given_out"), "{writer}");
    }
}

#[test]
fn runs_are_given_out_from_one_file_and_not_from_its_copies() {
    let shell = Shell::new();
    shell.latin("new --runs 4 --factor a=0:1 -o s.csv && nrooks latin next s.csv").exits(0);
    for seed in [1, 2] {
        shell.latin(&format!("extend s.csv --to 8 --seed {seed} -o larger.csv")).exits(0);
    }
    shell.latin("next larger.csv").exits(0);
    shell.latin("extend s.csv --to 8 --seed 3 -o larger.csv").refuses("`next` gave out");
}

#[test]
fn next_gives_the_runs_of_a_study_that_it_may_only_read() {
    let shell = Shell::new();
    shell.latin("new --runs 4 --factor a=0:1 -o s.csv && chmod a-w s.csv.toml").exits(0);
    let record = shell.read("s.csv.toml");
    assert_eq!(shell.latin("next s.csv").exits(0).stdout, shell.read("s.csv"));
    assert_eq!(shell.read("s.csv.toml"), record);
}
