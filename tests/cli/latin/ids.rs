//! An id means one point for as long as the study lasts.

use super::{NEW, study};

#[test]
fn the_id_of_a_run_that_is_gone_is_never_given_again() {
    for giving_up in [
        "nrooks latin extend s.csv --done 6 --to 6 -o s.csv",
        "sed -i '8,$d' s.csv",
        "sed -i '8,$d' s.csv; nrooks latin extend s.csv --add 0 -o s.csv",
    ] {
        let shell = study("--runs 6,12");
        shell.run(giving_up).exits(0);
        shell.run(&format!("{NEW} --runs 12 --seed 1 | sed -n '1p;8,$p' > pool.csv")).exits(0);
        for adding in ["extend s.csv --to 12", "select pool.csv --keep s.csv --runs 12"] {
            let ids = format!("nrooks latin {adding} 2> /dev/null | cut -d , -f 1 | xargs");
            shell.run(&ids).prints("run 1 2 3 4 5 6 13 14 15 16 17 18\n");
        }
    }
}

#[test]
fn a_run_from_a_pool_gets_its_own_id_again() {
    let shell = study("--runs 8");
    shell.latin("select s.csv --runs 8 -o c.csv").exits(0);
    shell.latin("select s.csv --keep c.csv --done 4 --runs 4 -o c.csv").exits(0);
    shell.latin("select s.csv --keep c.csv --runs 8 -o c.csv").exits(0);
    shell.run("cmp <(sort s.csv) <(sort c.csv)").exits(0);
}

#[test]
fn an_older_state_does_not_replace_a_newer_one() {
    let shell = study("--runs 4");
    shell.run("cp s.csv old.csv; cp s.csv.toml old.csv.toml").exits(0);
    shell.latin("extend s.csv --to 8 -o s.csv").exits(0);
    shell.latin("extend s.csv --failed 2 --to 8 -o s.csv").exits(0);
    let newer = shell.read("s.csv");
    for command in
        ["extend old.csv --to 8", "repair old.csv", "select s.csv.copy --keep old.csv --runs 5"]
    {
        shell.write("s.csv.copy", &newer);
        shell.latin(&format!("{command} -o s.csv")).refuses("holds a later state of this study");
    }
    assert_eq!(shell.read("s.csv"), newer);
    // A later state may go back to the older file, and a script may start its study anew.
    shell.latin("extend s.csv --done 4 --to 8 -o old.csv").exits(0);
    shell.run(&format!("{NEW} --runs 4 -o s.csv")).exits(0);
}

#[test]
fn a_call_that_is_made_again_may_replace_its_plan_and_no_failure() {
    let shell = study("--runs 4");
    let extend = |flags: &str| shell.latin(&format!("extend s.csv --to 8 {flags} -o t.csv"));
    for flags in ["", "--seed 1", "--failed 2", "--failed 2 --seed 1"] {
        extend(flags).exits(0);
    }
    extend("").refuses("holds a later state");
}

#[test]
fn ids_may_start_anywhere() {
    let shell = study("--runs 1");
    shell.write("t.csv", "plot,x\n101,0.1\n102,0.5\n103,0.9\n");
    shell.latin("extend t.csv --factor x=0:1 --to 6").exits(0).shows("\n106,");
}

#[test]
fn an_id_that_two_rows_have_names_neither() {
    let shell = study("--runs 4");
    shell.run("echo 4,0.5,15, >> s.csv").exits(0);
    shell.latin("check s.csv --failed 4").refuses("several rows have the id `4`");
}
