//! Contest programs, whose form is found for them.

use super::{field, stress_fixture};
use crate::shell::{Shell, run};

const STEPS: &str = "the program reads the contest format and prints the moves";

#[test]
fn a_right_program_passes_in_its_own_form() {
    for (command, form) in [
        ("nrooks solve --from judge", "reads the contest format and prints the number of moves"),
        (
            "nrooks plan --from judge --format steps",
            "reads the contest format and prints the moves",
        ),
        ("nrooks plan --from list --format steps", "reads a list and prints the moves"),
    ] {
        run(&format!("nrooks stress --cases 6 -- {command}"))
            .exits(0)
            .says(form)
            .shows("including the program's start");
    }
}

#[test]
fn a_form_that_is_named_is_kept_and_no_other_is_said_to_pass() {
    let ran = run("nrooks stress --input list -- nrooks solve --from judge").exits(1);
    assert!(!ran.shows("use `--input judge --expect count`").stdout.contains("passes"));
    run("nrooks stress --cases 1 --expect steps -- nrooks plan --from judge --format steps")
        .exits(0);
}

#[test]
fn a_wrong_one_is_shown_its_own_input_and_moves() {
    let ran = stress_fixture("contest-collides.py", "").exits(1).says(STEPS);
    let ran = ran.shows("3 rooks\n3\n1 2\n1 1\n2 1\n").shows("output:    4\noutput:    2 D\n");
    assert_eq!(
        field(&ran, "actual:"),
        "illegal move 1: rook 2 going down from (1, 1) runs into rook 3 at (2, 1)"
    );
    assert!(ran.stdout.lines().all(|line| !line.contains("[[") || line.starts_with("replay:")));
    run(field(&ran, "explain:")).exits(0).shows("= 4 moves");
    stress_fixture("contest-one-order.py", "").exits(1).says(STEPS).shows("runs into");
}

#[test]
fn the_suggested_replay_shows_the_programs_own_moves() {
    let replayed = |shell: &Shell, arguments: &str| {
        let ran = shell.run(&format!("nrooks stress {arguments}")).exits(1);
        let replay = shell.run(field(&ran, "replay:")).exits(1);
        assert!(shell.read("failing.html").contains(r#""ours":false"#));
        (field(&ran, "actual:").to_owned(), replay.stderr)
    };
    let (actual, said) =
        replayed(&Shell::new(), "$ROOT/tests/fixtures/solutions/contest-collides.cpp");
    assert!(actual.contains("runs into") && said.contains(&actual), "{actual} {said}");

    // Here both the board and the plan are too long for a command line.
    let shell = Shell::new();
    let detour = "nrooks plan --from judge --format steps | sed 's/ [UD]$/ L/'";
    shell.write("a.sh", detour);
    let (actual, said) = replayed(&shell, "--input judge --expect steps --min-rooks 30 -- sh a.sh");
    assert!(actual.contains("illegal move") && said.contains(&actual), "{actual} {said}");
    shell.run("ls failing-*").prints("failing-1.out\nfailing-1.txt\n");

    let malformed = run("nrooks stress --expect steps -- echo 1 U").exits(1);
    assert!(!malformed.stdout.contains("replay:"), "{malformed:?}");
}

#[test]
fn a_count_that_overflows_late_is_never_said_to_pass() {
    let ran = stress_fixture("contest-short-count.cpp", "--cases 6").exits(1).says(STEPS);
    let moves: u32 = field(&ran, "split:").split(' ').next().unwrap().parse().unwrap();
    assert!(moves > 32_767 && !ran.stdout.contains("pass"), "{ran:?}");
}

#[test]
fn one_that_always_crashes_is_still_tried_in_its_form() {
    let shell = Shell::new();
    shell.write("a.py", "n = int(input())\nprint([][n])");
    shell.run("nrooks stress a.py").exits(1).says("reads the contest format").shows("IndexError");
}

#[test]
fn no_board_has_fewer_rooks_than_were_promised() {
    let sizes = |solution: &str| {
        let script = format!(
            "nrooks stress --input judge --min-rooks 5 --cases 12 -- sh -c 'tee in | {solution}; head -n 1 in >> seen'"
        );
        run(&format!("{script}; grep -v , seen | sort -n | head -n 1"))
    };
    sizes("nrooks solve --from judge")
        .shows("passed 12 boards: all random, of 5 to 500 rooks\n")
        .shows("\n5\n");
    assert!(sizes("wc -l").shows("found has 5 rooks").stdout.ends_with("\n5\n"));
    run("nrooks stress --min-rooks 9 --max-rooks 8 -- true").refuses("leaves no board");
}

#[test]
fn a_program_is_built_as_for_an_online_judge() {
    let shell = Shell::new();
    let guarded = "int main() {\n#ifndef ONLINE_JUDGE\nfreopen(\"input.txt\", \"r\", stdin);\n#endif\nprintf(\"%d\", getchar() > 0 ? 7 : 8); }";
    for name in ["a.c", "a.cpp"] {
        shell.write(name, guarded);
        shell.run(&format!("nrooks stress {name}")).shows("actual:    7\n");
    }
    assert_eq!(run("nrooks stress -- echo 1 1 U").exits(1).stderr, "");
}

#[test]
fn a_shim_for_python_is_run_once() {
    let shell = Shell::new();
    let python = shell.run("python3 -c 'import sys; print(sys.executable)'").exits(0).stdout;
    let log = shell.path("log");
    shell.write(
        "python3",
        format!("#!/bin/sh\necho >> {}\nexec {} \"$@\"", log.display(), python.trim()),
    );
    shell.write("solution.py", "import json\nrooks = json.loads(input())\nprint(sum(abs(line - at) for axis in zip(*rooks) for at, line in enumerate(sorted(axis))))\n");
    shell.run("chmod +x python3").exits(0);
    shell
        .run("PATH=$PWD:$PATH nrooks stress solution.py --cases 1")
        .exits(0)
        .shows("passed 92 boards");
    assert_eq!(shell.read("log"), "\n");
}

#[test]
fn a_program_gets_every_small_board_if_only_small_ones_are_asked_for() {
    let shell = Shell::new();
    let wrong_on_one_board = "import json
rooks = sorted(json.loads(input()))
moves = sum(abs(line - at) for axis in zip(*rooks) for at, line in enumerate(sorted(axis)))
print(moves + (rooks == [[0, 3], [1, 1], [3, 0], [3, 3]]))";
    shell.write("a.py", wrong_on_one_board);
    shell.run("nrooks stress --max-rooks 4 a.py").exits(1).shows("of 2111, with 4 rooks");
}
