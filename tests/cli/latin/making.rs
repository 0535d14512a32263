//! `new`, and the ways in which `extend` makes a batch.

use crate::shell::{Shell, run};

#[test]
fn new_has_ids_first_and_empty_results_last() {
    let flags = "--runs 1 --centered --factor 'a, b=0:1' --column y --column z";
    assert_eq!(
        run(&format!("nrooks latin new {flags}")).stdout,
        "run,\"a, b\",y,z\n1,0.500000,,\n"
    );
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
    assert!(batch.contains("y\r\nE09;") && batch.contains(";0,3750000;\r\n"), "{batch}");
    shell.run(&format!("{extend} --add 2 --new-only -o a.csv")).refuses("would lose it");
    shell.run(&format!("{extend} --add 2 --to 4")).refuses("cannot be used with");
}

#[test]
fn centred_values_are_not_read_back_as_rounded() {
    for bounds in ["0:1", "10:20", "-1:1", "0:1e-6", "0:1e18", "-1e-40:1e-40"] {
        let factor = format!("--factor a={bounds}");
        let new = |runs| format!("nrooks latin new --runs {runs} --centered {factor}");
        for make in [
            new(5),
            new(20),
            format!("{} | nrooks latin extend - --to 10 --centered {factor}", new(2)),
            format!(
                "nrooks latin new --runs 20 {factor} | nrooks latin repair - --centered {factor}"
            ),
        ] {
            let table = run(&make).exits(0).stdout;
            let (low, high) = bounds.split_once(':').unwrap();
            let range = high.parse::<f64>().unwrap() - low.parse::<f64>().unwrap();
            for cell in table.lines().skip(1).map(|row| row.split(',').nth(1).unwrap()) {
                assert!(last_unit(cell) < 1e-6 * range, "{make}: {cell}");
            }
        }
    }
}

/// What a 1 in the last digit of a number stands for.
fn last_unit(number: &str) -> f64 {
    let (digits, exponent) = number.split_once('e').unwrap_or((number, "0"));
    let zeros = digits.replace(|c: char| c.is_ascii_digit(), "0");
    format!("{}1e{exponent}", &zeros[..zeros.len() - 1]).parse::<f64>().unwrap().abs()
}

#[test]
fn no_verdict_on_a_centred_design_rests_on_rounding() {
    for kind in ["0:1", "10:20", "-1:1", "0:1e-6"] {
        let (shell, flags) = (Shell::new(), format!("--factor a={kind} --centered"));
        let grow =
            format!("nrooks latin new --runs 20 {flags} | nrooks latin extend - --to 50 {flags}");
        shell.run(&format!("{grow} > a.csv")).exits(0);
        let check = format!("nrooks latin check - --factor a={kind} --json");
        for size in 51..70 {
            let ran =
                shell.run(&format!("nrooks latin extend a.csv --to {size} {flags} | {check}"));
            let report: serde_json::Value = serde_json::from_str(&ran.stdout).unwrap();
            assert_eq!(report["factors"][0]["rests_on_rounding"], false, "{kind} at {size}");
        }
    }
}

#[test]
fn short_centres_of_every_scale_are_padded_and_random_values_are_not() {
    run("nrooks latin new --runs 1 --centered --factor a=1:100:log").shows("\n1,10.00000\n");
    run("nrooks latin new --runs 1 --centered --factor a=normal:0:1").shows("\n1,0.000000\n");
    let table = run("nrooks latin new --runs 5000 --factor a=0:1 --criterion none").exits(0).stdout;
    assert_eq!(table.lines().find(|row| row.ends_with('0')), None);
}
