//! Every command, flag and value, every exit status, and the keys of each JSON output.

use std::process::{Command, Stdio};

use serde_json::{Value, json};

/// The files that every script finds. `$B` is a board that takes 3 moves.
const SETTING: &str = r"
    B='[[0,0],[1,0],[1,1]]'
    echo $B > list; printf 'row,col\n0,0\n1,0\n1,1\n' > csv; printf '2\n1 1\n1 2\n' > in
    printf '1\n2 D\n' > right; printf '0\n' > wrong; mkdir feedback
    printf 'a,b\n0.45,2\n0.55,50\n' > runs; F='--factor a=0:1 --factor b=1:100:log'
";

/// The exit status and the standard output of `script`, in a folder of its own.
pub fn run(script: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("PATH=$(dirname \"$0\"):$PATH; {SETTING} {script}");
    let mut bash = Command::new("bash");
    bash.args(["-o", "pipefail", "-c", &script, env!("CARGO_BIN_EXE_nrooks")]);
    bash.env("STORED", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/released-1"));
    let output = bash.current_dir(&folder).stdin(Stdio::null()).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
}

/// Each script exits with its status, and its output starts as given.
#[track_caller]
fn assert_all(cases: &[(&str, i32, &str)]) {
    for &(script, status, start) in cases {
        let ran = run(script);
        assert!(ran.0 == status && ran.1.starts_with(start), "{script}\n{ran:?}");
    }
}

#[test]
fn options_for_reading_a_board() {
    let commands = ["solve in", "plan in", "verify in right", "explain in", "replay in -o a.svg"];
    for command in commands {
        let flags = "--base 1 --size 2x2 --from judge --header no";
        assert_all(&[(&format!("nrooks {command} {flags}"), 0, "")]);
        assert_all(&[(&format!("nrooks {command} --size 1"), 2, "")]);
    }
    assert_all(&[
        ("nrooks solve $B; nrooks solve < list; nrooks solve - < list", 0, "3\n3\n3\n"),
        ("for f in table csv tsv; do nrooks solve csv --from $f; done", 0, "3\n3\n3\n"),
        ("for f in json jsonl; do nrooks solve \"{rooks:$B}\" --from $f; done", 0, "3\n3\n"),
        ("nrooks solve list --from list --base 0", 0, "3\n"),
        (r"printf '1 1\n0 0\n' | nrooks solve --from grid", 0, "1\n"),
        (r"printf '0,1\n0,0\n' | nrooks solve --header yes", 0, "0\n"),
        ("for s in 9 9x9 9X9 9×9; do nrooks solve [[1,1]] --size $s; done", 0, "0\n0\n0\n0\n"),
    ]);
}

#[test]
fn the_puzzle() {
    assert_all(&[
        ("for m in auto counting sorting; do nrooks solve $B --method $m; done", 0, "3\n3\n3\n"),
        ("nrooks solve missing", 2, ""),
        ("nrooks plan in; nrooks plan in --format text", 0, "# 1 move, base 1\nrook "),
        ("nrooks plan in --format steps -o a && nrooks plan a --output a; cat a", 0, "1\n"),
        ("nrooks plan in --output a && nrooks plan in -o - | cmp - a", 0, ""),
        ("nrooks verify in right", 0, "minimal: 1 move\n"),
        ("nrooks verify in wrong", 1, "not peaceful"),
        (r"printf '3\n1 D\n1 U\n1 D\n' | nrooks verify in -", 1, "legal but longer"),
        (r"printf '1\n1 R\n' | nrooks verify in -", 1, "illegal move 1"),
        ("nrooks verify in csv", 2, ""),
        ("nrooks replay in right --output a.html && grep -c '^<html' a.html", 0, "1\n"),
        ("nrooks replay in -o a.htm && nrooks replay in -o a.svg && cat a.svg", 0, "<svg"),
        ("nrooks replay in wrong -o a.svg", 1, ""),
        ("nrooks generate 7 --shape cluster --seed 1 --format list", 0, "[[1,4],[6,6],[5,6],"),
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
            "nrooks stress --input judge --expect steps --cases 0 --max-rooks 2 --timeout 60.5s -- nrooks plan --format steps",
            0,
            "passed",
        ),
        ("nrooks stress --save a -- echo 9", 1, "failed"),
        ("nrooks stress --save a -- echo 9 > out; cat a", 0, "[[0,0]]\n"),
        ("nrooks stress -- ./missing", 2, ""),
        ("nrooks judge testlib in right right report && test -s report", 0, ""),
        ("nrooks judge testlib in wrong right", 1, ""),
        ("nrooks judge testlib in csv right", 2, ""),
        ("nrooks judge testlib in right wrong", 3, ""),
        ("nrooks judge testlib in", 3, ""),
        ("nrooks judge kattis in right feedback/ any --flag < right", 42, ""),
        ("nrooks judge kattis in right feedback < wrong", 43, ""),
        ("nrooks judge kattis in right feedback < wrong; test -s feedback/judgemessage.txt", 0, ""),
        ("nrooks judge kattis in wrong feedback < right", 2, ""),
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
            "nrooks latin repair runs --factor a=0:1 --centered --output a && cat a",
            0,
            "a,b\n0.25,2\n0.75,50\n",
        ),
        ("nrooks latin repair runs $F -o a && cmp a runs", 0, ""),
    ]);
}

/// Whether `found` has all of `expected`. An object may have gained keys.
pub fn holds(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Object(found), Value::Object(expected)) => expected
            .iter()
            .all(|(key, value)| found.get(key).is_some_and(|found| holds(found, value))),
        (Value::Array(found), Value::Array(expected)) => {
            found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| holds(a, b))
        }
        (Value::Number(found), Value::Number(expected)) if expected.is_f64() => {
            (found.as_f64().unwrap() - expected.as_f64().unwrap()).abs() < 1e-12
        }
        _ => found == expected,
    }
}

#[test]
fn json() {
    let plan = json!({
        "size": [2, 2], "rooks": [[0, 0], [0, 1]], "moves": 1,
        "slides": [{"rook": 1, "from": [0, 1], "to": [1, 1]}],
    });
    let report = json!({
        "is_latin": false, "runs": 2, "strata": 3, "discrepancy": 0.060_833_333_333_333,
        "factors": [{
            "name": "a", "bounds": [0.0, 1.0], "log": false, "rests_on_rounding": false,
            "filled": 1, "share_filled": 1.0 / 3.0,
            "empty": [[0.0, 1.0 / 3.0], [2.0 / 3.0, 1.0]],
            "clashes": [{"range": [1.0 / 3.0, 2.0 / 3.0], "rows": [1, 2]}],
        }],
    });
    for (script, expected) in [
        ("nrooks plan in --format json", plan),
        ("nrooks latin check runs --factor a=0:1 --strata 3 --json", report),
    ] {
        let found: Value = serde_json::from_str(&run(script).1).unwrap();
        assert!(holds(&found, &expected), "{found:#}");
    }
}
