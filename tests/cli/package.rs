//! `package` and `validate`. The validators that travel are held to the command's own verdicts.

use std::fs::File;
use std::io::Write;
use std::process::{Command, Stdio};

use nrooks::format::board::{self, Form};
use nrooks::format::plan::write_steps;
use nrooks::{Board, Shape};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::shell::{Shell, has_tools, run};

/// A test, and part of the reason why it is invalid.
const INVALID: [(&str, &str); 17] = [
    ("", "line 1: expected the number of rooks, found the end"),
    ("0\n", "line 1: 0 is not from 1 to 10"),
    ("11\n", "line 1: 11 is not from 1 to 10"),
    ("\u{feff}1\n1 1\n", "line 1"),
    ("1\r\n1 1\r\n", "line 1: expected the number of rooks, found `1\\r`"),
    ("# a\n1\n1 1\n", "line 1"),
    ("1\n1 1", "line 2: it does not end in a line feed"),
    ("1\n1 1\n\n", "line 3: expected the end after 1 rook, found an empty line"),
    ("1\n1  1\n", "line 2"),
    ("1\n1 1 \n", "line 2"),
    ("1\n1\t1\n", "line 2"),
    ("1\n1.0 1\n", "line 2"),
    ("1\n01 +1\n", "line 2"),
    ("1\n4294967297 1\n", "line 2"),
    ("2\n1 1\n", "line 3"),
    ("2\n1 1\n3 1\n", "line 3: 3 is not from 1 to 2"),
    ("3\n1 1\n2 2\n1 1\n", "line 4: rooks 1 and 3"),
];

/// A folder with a package `p` of up to 10 rooks, and its validator of this `kind` built as `validate`.
fn with_validator(kind: &str) -> Shell {
    let shell = Shell::new();
    shell.run("nrooks package p --max-rooks 10 --seed 0 && mkdir feedback").exits(0);
    shell
        .run(&format!(
            "c++ -std=c++17 -O2 -Wall -Wextra -Werror p/{kind}_validators/*/*.cpp -o validate"
        ))
        .exits(0);
    shell
}

/// The exit statuses of the validator that travels and of our `command`, both with `arguments`.
fn both_verdicts(shell: &Shell, command: &[&str], arguments: &[&str], text: &[u8]) -> [i32; 2] {
    File::create(shell.path("text")).unwrap().write_all(text).unwrap();
    let mut ours = Command::new(env!("CARGO_BIN_EXE_nrooks"));
    ours.args(command);
    [Command::new(shell.path("validate")), ours].map(|mut validator| {
        validator.args(arguments).current_dir(shell.path("")).stderr(Stdio::null());
        validator.stdin(File::open(shell.path("text")).unwrap()).status().unwrap().code().unwrap()
    })
}

type Edit = (u8, Index, Index, &'static str);

/// Seeded boards, each with up to two edits to make to a text of it.
fn cases(count: usize) -> impl Iterator<Item = (Board, Vec<Edit>)> {
    let words = select(&[
        "0",
        "1",
        "2",
        "3",
        "11",
        "01",
        "+1",
        "-1",
        "-0",
        "1.0",
        "18446744073709551617",
        "U",
        "D",
        "L",
        "R",
        "u",
        "UD",
        "",
        " ",
        "\n",
        "\r",
        "\t",
        "\x0b",
        "\x0c",
        "\0",
        "\u{feff}",
        "1 U\n1 D",
    ]);
    let edits = prop::collection::vec((0_u8..6, any::<Index>(), any::<Index>(), words), 0..3);
    let shapes = select(&[Shape::Uniform, Shape::Corner, Shape::Row, Shape::Column]);
    let (strategy, mut runner) =
        ((1_usize..12, shapes, any::<u64>(), edits), TestRunner::deterministic());
    (0..count).map(move |_| {
        let (rooks, shape, seed, edits) = strategy.new_tree(&mut runner).unwrap().current();
        (Board::generate(rooks, shape, seed).unwrap(), edits)
    })
}

fn mutated(text: &[u8], edits: &[Edit]) -> Vec<u8> {
    let mut lines: Vec<String> =
        str::from_utf8(text).unwrap().split('\n').map(Into::into).collect();
    for (kind, here, there, word) in edits {
        let (at, other) = (here.index(lines.len()), there.index(lines.len()));
        match kind {
            0 => lines.swap(at, other),
            1 => lines.insert(at, lines[other].clone()),
            2 if lines.len() > 1 => _ = lines.remove(at),
            3 => lines[at].push_str(word),
            _ => {
                let mut words: Vec<&str> = lines[at].split(' ').collect();
                let which = there.index(words.len());
                words[which] = word;
                lines[at] = words.join(" ");
            }
        }
    }
    lines.join("\n").into_bytes()
}

#[test]
fn the_output_validator_agrees_with_judge_on_mutated_plans() {
    let (shell, mut tally) = (with_validator("output"), [0, 0]);
    for (test, edits) in cases(4000) {
        let mut steps = Vec::new();
        write_steps(&mut steps, &test.plan()).unwrap();
        shell.write("ans", &steps);
        board::write(&mut File::create(shell.path("in")).unwrap(), test.rooks(), Form::Judge)
            .unwrap();
        let output = mutated(&steps, &edits);
        let [theirs, ours] =
            both_verdicts(&shell, &["judge", "kattis"], &["in", "ans", "feedback"], &output);
        assert_eq!(theirs, ours, "{test:?} {}", output.escape_ascii());
        tally[usize::try_from(ours - 42).unwrap()] += usize::from(output != steps);
    }
    assert!(tally[0] > 200 && tally[1] > 1500, "{tally:?}");
}

#[test]
fn the_output_validator_survives_endless_output_and_blames_a_wrong_jury() {
    let shell = with_validator("output");
    let call = "./validate p/data/sample/1.in";
    for output in ["yes ''", "cat /dev/zero", "echo 3; yes '1 U 1 D'"] {
        shell.run(&format!("{call} p/data/sample/1.ans feedback < <({output})")).exits(43);
    }
    shell.run(&format!("{call} p/data/sample/2.ans feedback < p/data/sample/1.ans")).exits(2);
    assert!(shell.read("feedback/judgemessage.txt").contains("jury"));
}

#[test]
fn the_input_validators_agree_on_mutated_tests() {
    let (shell, mut tally) = (with_validator("input"), [0, 0]);
    let mutants = cases(2000).map(|(test, edits)| {
        let mut text = Vec::new();
        board::write(&mut text, test.rooks(), Form::Judge).unwrap();
        mutated(&text, &edits)
    });
    for text in mutants.chain(INVALID.map(|(text, _)| text.into())) {
        let [theirs, ours] =
            both_verdicts(&shell, &["validate", "kattis", "--max-rooks=10"], &[], &text);
        assert_eq!(theirs, ours, "{}", text.escape_ascii());
        tally[usize::try_from(ours - 42).unwrap()] += 1;
    }
    assert!(tally[0] > 500 && tally[1] > 500, "{tally:?}");
}

#[test]
fn validate_forgives_nothing() {
    let shell = Shell::new();
    for (text, reason) in INVALID {
        shell.write("in", text);
        shell.run("nrooks validate testlib --max-rooks 10 < in").exits(3).says(reason);
        shell.run("nrooks validate --max-rooks 10 kattis < in").exits(43).says(reason);
    }
    shell.run("nrooks validate kattis < <(yes 1 | tr -d '\\n')").exits(43);
    shell.run("nrooks generate 501 --format judge | nrooks validate kattis").exits(43);
    shell.run("nrooks generate 500 --format judge > in; nrooks validate kattis < in").exits(42);
    let polygon = "--testset tests --group 1 --testOverviewLogFileName a --testCase 1";
    shell.run(&format!("nrooks validate testlib {polygon} < in")).prints("");
    shell.run("nrooks validate testlib --what < in").exits(3);
}

#[test]
fn problemtools_accepts_the_package_and_the_recipe_in_the_docs() {
    if !has_tools(&["verifyproblem", "pypy3"]) {
        return;
    }
    let shell = Shell::new();
    let verify = |arguments| shell.run(&format!("verifyproblem {arguments} 2>&1")).exits(0);
    shell.run("nrooks package rooks --seed 0").prints("wrote rooks: 32 tests of up to 500 rooks\n");
    let ran =
        verify("rooks --parts data validators submissions --werror").shows("0 errors, 0 warnings");
    assert_eq!([") OK: AC", ") OK: WA"].map(|verdict| ran.stdout.matches(verdict).count()), [3, 4]);
    verify("rooks --parts config").shows("0 errors");

    let docs = include_str!("../../docs/setting-a-problem.md");
    let recipe = docs
        .lines()
        .filter(|line| line.contains(" other") && !line.contains("feedback"))
        .filter_map(|line| line.strip_prefix("$ "));
    shell.run(&recipe.collect::<Vec<_>>().join(" && ")).exits(0);
    shell.run("ls other/output_validators/*").prints("build\nrun\n");
    verify("other --parts validators submissions").shows("0 errors");
}

#[test]
fn every_wrong_submission_is_rejected_at_any_bound_and_seed() {
    let shell = Shell::new();
    shell.run("nrooks package p --seed 0 && mkdir wrong feedback").exits(0);
    let build = "for file in p/submissions/wrong_answer/*; do c++ -std=c++17 $file -o wrong/$(basename $file) || exit; done";
    shell.run(build).exits(0);
    shell.write(
        "wrong/one-order.py",
        "#!/bin/sh\nexec python3 $ROOT/tests/fixtures/solutions/contest-one-order.py",
    );
    // The tests that no bound or seed changes must reject each by themselves.
    let rejecting = "chmod +x wrong/*; for wrong in wrong/*; do for test in p/data/secret/*in-the-way*.in; do
        $wrong < $test | nrooks judge kattis $test ${test%.in}.ans feedback; [ $? = 43 ] && echo $wrong
    done; done | uniq | wc -l";
    shell.run(rejecting).shows("5\n");
    for (seed, bound) in (0..10).zip([10, 11, 12, 17, 25, 50, 99, 100, 333, 1000]) {
        let fixed = "data/secret/*in-the-way*.in";
        let made = format!("nrooks package q --max-rooks {bound} --seed {seed}");
        shell.run(&format!("{made} && cmp <(cat p/{fixed}) <(cat q/{fixed}) && rm -r q")).exits(0);
    }
    shell
        .run("for test in p/data/secret/*both*.in; do sort $test | md5sum; done | sort -u | wc -l")
        .prints("8\n");
}

#[test]
fn a_package_has_its_bound_and_every_shape() {
    let shell = Shell::new();
    shell
        .run("mkdir a && cd a && nrooks package . --max-rooks 77 --seed 0 && ls")
        .exits(0)
        .shows("problem.yaml");
    assert!(shell.read("a/problem.txt").contains("1 <= N <= 77."));
    shell.run(r"grep -rlE 'MOST_ROOKS|nrooks' a; grep '[\${}]' a/problem.txt; ls -A").prints("a\n");
    for shape in ["uniform", "row", "column", "corner", "cluster", "peaceful"] {
        shell.run(&format!("head -qn 1 a/data/secret/*[0-9]-{shape}-77.in")).prints("77\n");
    }
    shell.run("nrooks package b --max-rooks 77 --seed 0 && diff -r a b").exits(0);
    shell
        .run("nrooks package c --max-rooks 77 --seed 1 && diff -rq a c")
        .exits(1)
        .shows("uniform-77.in");
}

#[test]
fn a_package_replaces_nothing() {
    run("mkdir p; echo mine > p/notes; nrooks package p").refuses("would be lost");
    run("echo mine > p; nrooks package p").refuses("would be lost");
    run("nrooks package p --max-rooks 1001").refuses("a whole number from 10 to 1000");
    run("nrooks package My-Rooks --max-rooks 10").exits(0).says("lower-case letters and digits");
}

#[test]
fn the_secret_tests_are_new_each_time_and_can_be_made_again() {
    let shell = Shell::new();
    let first = shell.run("nrooks package a --max-rooks 30").exits(0);
    shell.run("nrooks package b --max-rooks 30 && diff -rq a b").exits(1).shows("uniform-30.in");
    let (_, seed) = first.stderr.trim_end().split_once("again, use ").unwrap();
    shell.run(&format!("nrooks package c --max-rooks 30 {seed} && diff -r a c")).exits(0);
}
