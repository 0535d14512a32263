//! The flags, values, exit statuses and JSON keys that the docs and `--help` name outside examples.

use serde_json::json;

use crate::shell::{Ran, Shell, holds};

/// The files that every script finds.
const FILES: &str = r"
    echo '[[0,0],[1,0],[1,1]]' > list; printf 'row,col\n0,0\n1,0\n1,1\n' > csv
    printf '2\n1 1\n1 2\n' > in; printf '1\n2 D\n' > right; printf '0\n' > wrong; mkdir feedback
    printf 'a,b\n0.45,2\n0.55,50\n' > runs
";

/// `$B` is a board that takes 3 moves, and `$F` names the factors of `runs`.
const VARIABLES: &str = "B='[[0,0],[1,0],[1,1]]' F='--factor a=0:1 --factor b=1:100:log'";

fn run(script: &str) -> Ran {
    Shell::with(FILES).run(&format!("{VARIABLES}; {script}"))
}

/// Each script exits with its status, and its output starts as given.
#[track_caller]
fn assert_all(cases: &[(&str, i32, &str)]) {
    for &(script, status, start) in cases {
        let ran = run(script).exits(status, script);
        assert!(ran.stdout.starts_with(start), "{script}\n{ran:#?}");
    }
}

#[test]
fn options_for_reading_a_board() {
    let commands = ["solve in", "plan in", "verify in right", "explain in", "replay in -o a.svg"];
    for command in commands {
        let flags = "--base 1 --size 2x2 --from judge --header no --threads 1";
        assert_all(&[(&format!("nrooks {command} {flags}"), 0, "")]);
        assert_all(&[(&format!("nrooks {command} --size 1"), 2, "")]);
    }
    assert_all(&[
        ("nrooks solve $B; nrooks solve < list; nrooks solve - < list", 0, "3\n3\n3\n"),
        ("nrooks solve csv --from table --row-names no", 0, "3\n"),
        ("nrooks solve \"{rooks:$B}\" --from json", 0, "3\n"),
        ("nrooks solve list --from list --base 0", 0, "3\n"),
        (r"printf '1 1\n0 0\n' | nrooks solve --from grid", 0, "1\n"),
        (r"printf '0,1\n0,0\n' | nrooks solve --header yes", 0, "0\n"),
        ("for s in 9 4x6; do nrooks solve [[1,1]] --size $s; done", 0, "0\n0\n"),
    ]);
}

#[test]
fn the_puzzle() {
    assert_all(&[
        ("for m in auto counting sorting; do nrooks solve $B --method $m; done", 0, "3\n3\n3\n"),
        ("nrooks solve missing", 2, ""),
        ("nrooks plan in; nrooks plan in --format text", 0, "# 1 move, base 1\nrook "),
        ("nrooks plan in --format steps --output a && cat a", 0, "1\n"),
        ("nrooks plan in -o in", 2, ""),
        ("nrooks verify in csv", 2, ""),
        ("nrooks replay in right --output a.html && grep -c '^<html' a.html", 0, "1\n"),
        ("nrooks replay in -o a.svg && cat a.svg", 0, "<svg"),
        ("nrooks generate 1 --format list", 0, "[[0,0]]\n"),
        ("nrooks generate 1 --format csv", 0, "row,col\n0,0\n"),
        ("nrooks generate 1 --format judge", 0, "1\n1 1\n"),
        (
            "for s in uniform row column corner peaceful; do nrooks generate 2 --shape $s || exit; done",
            0,
            "[[",
        ),
        ("nrooks generate 0", 2, ""),
        ("for s in bash zsh fish elvish powershell; do nrooks completions $s || exit; done", 0, ""),
        (
            "nrooks -V && nrooks --version && nrooks -h && nrooks --help && nrooks help",
            0,
            "nrooks ",
        ),
        ("nrooks", 2, ""),
    ]);
}

#[test]
fn testing_solutions() {
    assert_all(&[
        (
            "nrooks stress --input list --expect count --cases 2 --max-rooks 2 --seed 1 --timeout 60 -- nrooks solve",
            0,
            "passed",
        ),
        (
            "nrooks stress --input judge --expect steps --cases 0 --max-rooks 2 --timeout 60 -- nrooks plan --format steps",
            0,
            "passed",
        ),
        ("nrooks stress --save a -- echo 9", 1, "failed"),
        ("nrooks stress --save a -- echo 9 > out; cat a", 0, "[[0,0]]\n"),
        ("nrooks stress -- ./missing", 2, ""),
        ("nrooks judge testlib in right right report && test -s report", 0, ""),
        ("nrooks judge testlib in right right a -appes --testset t --group g && cat a", 0, "<?xml"),
        ("nrooks judge testlib in wrong right", 1, ""),
        ("nrooks judge testlib in csv right", 2, ""),
        ("nrooks judge testlib in right wrong", 3, ""),
        ("nrooks judge testlib in", 3, ""),
        ("nrooks judge kattis in right feedback/ any --flag < right", 42, ""),
        ("nrooks judge kattis in right feedback < wrong", 43, ""),
        ("nrooks judge kattis in right feedback < wrong; test -s feedback/judgemessage.txt", 0, ""),
        ("nrooks judge kattis in wrong feedback < right", 2, ""),
        ("nrooks validate testlib < csv", 3, ""),
    ]);
}

#[test]
fn designs() {
    for command in ["check", "extend --to 4", "repair"] {
        for flags in ["$F --header yes", "--factor 1=0:1", "--factor b=-1:90"] {
            let script = format!("nrooks latin {command} runs {flags} --plot a.svg > out");
            assert_all(&[(&format!("{script} && cat a.svg"), 0, "<svg")]);
        }
        let headless = format!("echo 2,3 | nrooks latin {command} - --bounds 1:9:log --header no");
        assert_all(&[(&headless, 0, ""), (&format!("nrooks latin {command} runs"), 2, "")]);
    }
    assert_all(&[
        ("nrooks latin check runs $F", 0, "Latin: 2 runs, 2 factors\n"),
        ("nrooks latin check runs --bounds -1:200", 1, "not Latin: 2 runs, 2 factors\n"),
        ("nrooks latin check runs $F --strata 4", 0, "part of a Latin design of 4"),
        ("nrooks latin check runs $F --strata 3", 1, "not part of a Latin design of 3"),
        ("nrooks latin extend runs $F --to 3", 0, "a,b\n0.45,2\n0.55,50\n"),
        (
            "nrooks latin extend runs $F --to 3 --strict --output a && nrooks latin check a $F",
            0,
            "Latin: 3",
        ),
        (
            "nrooks latin extend runs $F --to 8 --seed 5 --optimize -o runs && nrooks latin check runs $F",
            0,
            "Latin: 8",
        ),
        ("nrooks latin extend runs $F --to 4 -o a.gz && gzip -dc a.gz", 0, "a,b\n"),
        (
            "nrooks latin repair runs --factor a=0:1 --centered --force --output a && cat a",
            0,
            "a,b\n0.2500000,2\n0.7500000,50\n",
        ),
        ("nrooks latin repair runs $F -o a && cmp a runs", 0, ""),
    ]);
}

#[test]
fn options_for_making_a_design() {
    for command in ["new $F --runs 4", "extend runs $F --add 2"] {
        let criteria = ["discrepancy", "maximin", "maxpro", "correlation", "none"];
        let criteria = criteria.map(|name| format!("--criterion {name} --effort 0.1"));
        let others =
            ["--optimize --seed 1", "--correlation a,b=0", "--plot a.svg --plot-factors b,a"];
        for flags in criteria.iter().map(String::as_str).chain(others) {
            let script = format!("nrooks latin {command} {flags} | nrooks latin check - $F");
            assert_all(&[(&script, 0, "Latin: 4 runs")]);
        }
    }
    assert_all(&[
        ("nrooks latin new --factor a=0:1 --runs 1 --centered", 0, "run,a\n1,0.500000\n"),
        ("nrooks latin new $F --runs 1..3 | nrooks latin check - $F --stages", 0, "Latin at every"),
        ("nrooks latin select runs --runs 2 --seed 1 --effort 2", 0, "a,b\n0.45,2\n0.55,50\n"),
    ]);
}

#[test]
fn options_for_reading_a_design() {
    assert_all(&[
        ("nrooks latin check runs $F --outside refuse --row-names no --decimal point", 0, "Latin"),
        (r"printf 'a;b\n0,250;2\n' | nrooks latin check - $F --decimal comma", 0, "Latin"),
        (
            r"printf 'a,y\n.1,ok\n.6,ok\n.9,\n' | nrooks latin check - --factor a=0:1 --failed y=",
            0,
            "Latin: 2 runs",
        ),
        ("nrooks latin check runs --factor a=0:0.5 --outside refuse", 2, ""),
        (
            "nrooks latin check $TESTS/fixtures/released-2/book.xlsx --factor speed=10:15 --sheet Sheet1",
            0,
            "Latin",
        ),
    ]);
}

#[test]
fn json() {
    let plan = json!({
        "size": [2, 2], "rooks": [[0, 0], [0, 1]], "moves": 1, "slides": [{}],
    });
    let report = json!({
        "is_latin": false, "runs": 2, "strata": 3, "discrepancy": 0.060_833_333_333_333,
        "factors": [{
            "name": "a", "spelling": "0:1", "bounds": [0.0, 1.0], "log": false, "rests_on_rounding": false,
            "filled": 1, "share_filled": 1.0 / 3.0,
            "empty": [[0.0, 1.0 / 3.0], [2.0 / 3.0, 1.0]],
            "clashes": [{"range": [1.0 / 3.0, 2.0 / 3.0], "rows": [1, 2]}],
        }],
    });
    for (script, expected) in [
        ("nrooks plan in --format json", plan),
        ("nrooks latin check runs --factor a=0:1 --strata 3 --json", report),
    ] {
        let found = run(script).json();
        assert!(holds(&found, &expected), "{found:#}");
    }
}

/// These values depend on a choice of plan or on a seed. `stored` holds the other keys of a report.
#[test]
fn json_keys_whose_values_may_change() {
    let plan = run("nrooks plan in --format json").json();
    let slide = &plan["slides"][0];
    assert!(slide["rook"].is_u64() && slide["from"][0] == 0 && slide["to"][0] == 1, "{plan:#}");

    let report = run("nrooks latin check runs $F --json").json();
    for measure in ["discrepancy", "least_distance", "largest_correlation", "maxpro"] {
        assert!(report["random"][measure].is_number(), "{measure}: {report:#}");
    }
}
