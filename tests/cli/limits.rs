//! Every stated limit, and 1 GB of memory. `tests/formats/limits.rs` has more of those for boards.

#![cfg(target_os = "linux")]

use crate::shell::{Ran, Shell, run};

fn capped(script: &str) -> Ran {
    run(&format!("ulimit -v 1000000; {script}"))
}

#[test]
fn every_empty_stratum_is_streamed() {
    capped("echo 0.5 | nrooks latin check - --strata 10000000 --json | tail -c 70")
        .exits(0)
        .shows(r#""runs":1,"strata":10000000,"#);
    capped("seq -s , -f 0.%g 10 | nrooks latin check - --strata 10000000")
        .exits(0)
        .shows("10 factors");
}

#[test]
fn endless_tables() {
    for line in ["0.5", "", "# remark"] {
        capped(&format!("nrooks latin check <(yes '{line}')")).refuses("limit of 25000000 lines");
    }
    capped("nrooks latin check <(yes 0.5, | tr -d '\\n')").refuses("limit of 4096 KiB");
}

#[test]
fn running_out_of_memory_is_an_error() {
    capped("seq -s , -f f%g 10 | nrooks latin extend - --to 10000000").refuses("more memory");
    capped("nrooks latin check <(yes $(seq -s , 100))").refuses("more memory");
}

#[test]
fn a_wide_design_opens_again_and_by_name() {
    let shell = Shell::new();
    shell.run("seq -s , -f f%g 30000 | nrooks latin extend - --to 3 > wide 2> /dev/null").exits(0);
    let check =
        "nrooks latin check wide $(seq -f '--factor F%g=0:1' 30000) 2> /dev/null | sed -n 1p";
    shell.run(check).prints("Latin: 3 runs, 30000 factors\n");
}

#[test]
fn a_row_that_could_not_be_read_is_not_written() {
    let shell = Shell::new();
    shell
        .run("seq -s , -f f%g 470000 | nrooks latin extend - --to 1 -o wide")
        .refuses("a row would be past the limit of 4096 KiB");
    shell.run("ls -A").prints("");
}

#[test]
fn titles_above_a_header() {
    let titled = |lines| {
        run(&format!("{{ yes Title | head -n {lines}; echo row,col; echo 0,0; }} | nrooks solve"))
    };
    assert_eq!(titled(98).stdout, "0\n");
    titled(100).refuses("`Title`");
}

#[test]
fn the_discrepancy_is_left_out_past_its_limit() {
    let report = |runs| {
        run(&format!(
            "seq -s , -f f%g 1000 | nrooks latin extend - --to {runs} | nrooks latin check -"
        ))
        .exits(0)
    };
    report(1000).shows("discrepancy");
    assert!(!report(1001).stdout.contains("discrepancy"));
}

#[test]
fn a_page_shows_a_quarter_of_a_million_slides() {
    let replay = |pairs| {
        run(&format!(
            r"{{ echo $((2 * {pairs})); yes $'1 D\n1 U' | head -n $((2 * {pairs})); }} > plan; nrooks replay '[[0,0],[0,1]]' plan -o a.html"
        ))
    };
    replay(125_000).exits(1);
    replay(125_001).refuses("250000 slides");
}

#[test]
#[ignore = "it reads gigabytes, so CI runs it on the release build"]
fn the_largest_tables() {
    run("nrooks latin check <(yes 0.5 | head -n 10000000)").exits(1).shows("10000000 runs");
    capped("nrooks latin check <(yes 0.5 | head -n 10000001)").refuses("limit of 10000000 rows");
    capped("nrooks latin check <(yes $(yes 0 | head -n 101) | head -n 1000000)")
        .refuses("100000000 values");
    run("nrooks latin check <(yes $(seq -s , 100))").refuses("limit of 2 GiB");
}

#[test]
#[ignore = "it reads gigabytes, so CI runs it on the release build"]
fn the_largest_inputs_of_boards() {
    run("nrooks solve <(yes '[[0,0]]') | wc -l")
        .shows("10000000\n")
        .says("limit of 10000000 boards");
    run(r#"nrooks solve <(yes "[[0,0]] #$(printf %099999d 0)") > /dev/null"#)
        .refuses("limit of 8 GiB");
}
