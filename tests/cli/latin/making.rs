//! `new`, and the ways in which `extend` makes a batch.

use crate::shell::{Shell, run};

#[test]
fn new_has_ids_first_and_empty_results_last() {
    let flags = "--runs 1 --centered --factor 'a, b=0:1' --column y --column z";
    assert_eq!(run(&format!("nrooks latin new {flags}")).stdout, "run,\"a, b\",y,z\n1,0.5,,\n");
    run("nrooks latin new --runs 2").refuses("--factor");
    run("nrooks latin new --runs 0 --factor a=0:1").refuses("no runs");
    run("nrooks latin new --runs 2 --factor a=0:1 --column a").refuses("`a`");
    run("nrooks latin new --runs 2 --factor run=0:1").refuses("`run`");
}

#[test]
fn new_replaces_a_design_but_not_its_results_or_its_list() {
    let (shell, new) = (Shell::new(), "nrooks latin new --runs 2 --factors list --column y");
    shell.write("list", "a=0:1");
    shell
        .run(&format!("{new} -o a.csv && {new} --seed 1 -o a.csv && sed -i '2s/$/7/' a.csv"))
        .exits(0);
    shell.run(&format!("{new} -o a.csv")).refuses("results under `y`");
    shell.run(&format!("{new} -o list")).refuses("would lose it");
    assert!(shell.read("a.csv").contains(",7\n"));
}

#[test]
fn the_next_batch_is_the_end_of_the_whole() {
    let shell = Shell::new();
    shell.write("a.csv", "\u{feff}Trial 4\r\nid;a;y\r\nE07;0,2;5\r\nE08;0,9;6");
    let extend = "nrooks latin extend a.csv --factor a=0:1 --centered";
    let whole = shell.run(&format!("{extend} --to 4")).stdout;
    let batch = shell.run(&format!("{extend} --add 2 --new-only")).stdout;
    assert_eq!(batch, whole.replace("E07;0,2;5\r\nE08;0,9;6\r\n", ""));
    assert!(batch.contains("y\r\nE09;") && batch.contains(";0,375;\r\n"), "{batch}");
    shell.run(&format!("{extend} --add 2 --new-only -o a.csv")).refuses("would lose it");
    shell.run(&format!("{extend} --add 2 --to 4")).refuses("cannot be used with");
}
