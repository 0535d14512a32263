//! `nrooks latin select`, through real files.

use crate::shell::{Shell, run};

/// Sites with a quirk in each row, which must come out as it went in.
fn sites() -> String {
    let row = |at: usize| {
        let (soil, depth) = (["clay", "\"sand; fine\"", "clay"][at % 3], at * 37 % 101);
        format!("S{at:03}; {at},50 ;{depth};{soil};{}\r\n", ["", "'x'"][at % 2])
    };
    format!("site;slope;depth;soil;note\r\n{}", (1..=300).map(row).collect::<String>())
}

#[test]
fn an_id_is_taken_in_any_form_of_its_number() {
    let shell = Shell::new();
    shell.write("kept.csv", "run,a\n1,0.2\n");
    shell.write("pool.csv", "run,a\n1.0,0.9\n");
    shell
        .run("nrooks latin select pool.csv --factor a --keep kept.csv --runs 2")
        .exits(0)
        .shows("run,a\n1,0.2\n2,0.9\n")
        .says("the new rows leave out the pool's cells under `run`");
}

#[test]
fn rows_come_out_byte_for_byte_and_a_choice_can_grow() {
    let (shell, pool) = (Shell::new(), sites());
    shell.write("pool.csv", &pool);
    let select = |flags: &str| {
        shell.run(&format!("nrooks latin select pool.csv --factor slope --factor depth --factor soil --effort 0.05 {flags}")).exits(0)
    };
    select("--runs 12 -o a.csv --plot a.svg")
        .says("chose 12 of 300 rows: 36 of 36 strata filled (100%)");
    let first = shell.read("a.csv");
    assert_eq!(first.matches("clay").count(), 8);
    assert!(shell.read("a.svg").contains(">clay<") && !shell.read("a.svg").contains("e300"));
    let next = select("--runs 24 --keep a.csv --new-only").stdout;
    select("--runs 24 --keep a.csv -o a.csv").says("beside 12 kept runs");
    let both = shell.read("a.csv");
    assert_eq!(both, first + next.split_once('\n').unwrap().1);
    assert!(
        both.split_inclusive('\n')
            .all(|row| pool.split_inclusive('\n').any(|candidate| candidate == row))
    );
    shell.run("sort -u a.csv | wc -l").prints("25\n");
}

#[test]
fn new_rows_go_under_the_columns_of_the_kept_ones() {
    let shell = Shell::new();
    shell.write("pool.csv", "id,a,b,cost\n1,0.1,0.9,5\n2,0.4,0.1,6\n3,0.6,0.7,7\n4,0.9,0.3,8\n");
    let select = |kept: &str, flags: &str| {
        shell.write("kept", kept);
        shell
            .run(&format!(
                "nrooks latin select pool.csv --factor a --factor b --keep kept --runs 2 {flags}"
            ))
            .exits(0)
    };
    let ran = select("id;b;a;y\n1;0,9;0,1;3", "").says("leave out the pool's cells under `cost`");
    assert_eq!(ran.stdout, "id;b;a;y\n1;0,9;0,1;3\n4;0,3;0,9;\n");
    assert!(select("id,a,b\n4,0.2,0.8\n", "").stdout.ends_with("\n5,0.9,0.3\n"));
    assert!(
        select("id,a,b\n1,0.1,0.9\n4,0.9,0.3\n", "--failed 4").stdout.lines().last() < Some("4")
    );
}

#[test]
fn of_equal_rows_the_one_that_was_run_is_known_by_its_id() {
    let pool = r"printf 'id,a\n1,0.5\n2,0.5\n3,0.5\n' > pool; printf 'id,a\n2,0.5\n' > kept";
    let ran = run(&format!("{pool}; nrooks latin select pool --keep kept --runs 3")).exits(0);
    assert_eq!(ran.stdout, "id,a\n2,0.5\n1,0.5\n3,0.5\n");
}

#[test]
fn a_run_is_known_again_after_it_was_rounded() {
    let pool = r"printf 'id,a\n1,0.123456\n2,0.523456\n' > pool; printf 'id,a\n1,0.123\n' > kept";
    run(&format!("{pool}; nrooks latin select pool --keep kept --runs 3")).refuses("has 1 row to");
    run(&format!("{pool}; tail -n 2 pool | nrooks latin select - --keep kept --runs 2"))
        .refuses("the pool has none");
}

#[test]
fn a_pool_may_hold_only_words() {
    let pool = r"printf 'metal,gas\nPd,a\nPt,b\nNi,a\nPd,b\n'";
    run(&format!("{pool} | nrooks latin select - --runs 3 --factor metal --factor gas"))
        .exits(0)
        .says("chose 3 of 4 rows");
}

#[test]
fn what_cannot_be_chosen_is_refused() {
    let select = |flags: &str| {
        run(&format!(
            r"printf 'id,a,b\n1,0.1,5\n2,0.7,x\n3,2,6\n' > pool; nrooks latin select pool {flags}"
        ))
    };
    select("--factor a --runs 4")
        .refuses("has 3 rows to choose from, which is too few for 4 new runs");
    select("--factor a --runs 0").refuses("no runs");
    select("--factor b --runs 2").refuses("row 2, column b: `x` is not a number");
    select("--factor c --runs 2").refuses("no column is named `c`");
    select("--factor a --runs 2 -o pool").refuses("would lose it");
    select("--factor a --runs 2 --failed 1").refuses("--keep");
    select("--factor a=0:1 --runs 2").refuses("--outside keep");
    select("--factor a=0:1 --runs 2 --outside keep").exits(0).shows("\n1,0.1,5\n2,0.7,x\n");
}

#[test]
fn a_column_with_no_name_takes_no_cell_of_a_named_one() {
    let shell = Shell::new();
    shell.write("kept", "| run | a |\n|---|---|\n| 1 | 0.1 |\n");
    shell.write("pool", "run,a\n7,0.1\n8,0.9\n");
    shell
        .run("nrooks latin select pool --keep kept --runs 2")
        .exits(0)
        .shows("| 1 | 0.1 |\n| 8 | 0.9 |\n");
}
