//! `explain` and `replay`. The page itself is tested in a browser, in `tests/browser`.

use snapbox::{assert_data_eq, file};

use crate::shell::{Shell, run};

#[test]
fn explanations() {
    for (script, snapshot) in [
        ("nrooks explain '[[0,0],[1,0],[1,1]]'", file!["../snapshots/explain-three.txt"]),
        ("nrooks explain '[[0,0],[0,1],[0,2],[0,3]]'", file!["../snapshots/explain-four.txt"]),
        (
            "nrooks explain '[[2,3],[3,2],[3,3]]' --size 4x6 --base 1",
            file!["../snapshots/explain-spare.txt"],
        ),
        (
            "nrooks generate 1000 --shape cluster | nrooks explain",
            file!["../snapshots/explain-large.txt"],
        ),
    ] {
        assert_data_eq!(run(script).exits(0).stdout, snapshot.raw());
    }
}

#[test]
fn explanations_fit_80_columns() {
    let text =
        run("for n in 1 15 16 100000; do nrooks generate $n --shape corner | nrooks explain; done
        nrooks explain '[[4294967294,4294967294],[4294967294,4294967293]]' --size 4294967295");
    assert_eq!(text.exits(0).stdout.lines().find(|line| line.chars().count() > 80), None);
}

#[test]
#[cfg(target_os = "linux")]
fn colour_is_for_terminals_that_want_it() {
    let is_coloured = |script: &str| run(script).exits(0).stdout.contains('\x1b');
    assert!(is_coloured("script -qec 'nrooks explain [[0,0]]' /dev/null"));
    assert!(!is_coloured("NO_COLOR=1 script -qec 'nrooks explain [[0,0]]' /dev/null"));
    assert!(!is_coloured("nrooks explain [[0,0]]"));
}

#[test]
fn replay_refuses_what_it_cannot_show() {
    let shell = Shell::new();
    shell.run("nrooks generate 1001 | nrooks replay -o a.html").refuses("1000x1000");
    shell.run("nrooks generate 51 | nrooks replay -o a.svg").refuses("50x50");
    shell.run("nrooks replay '[[0,0]]' -o a.png").refuses(".html or .svg");
    let dithering = r"{ echo 2002; for _ in $(seq 1001); do printf '1 D\n1 U\n'; done; }";
    shell
        .run(&format!("{dithering} | nrooks replay '[[0,0],[0,1]]' - -o a.svg"))
        .refuses("2000 slides");
    shell.run("ls -A").prints("");
}

#[test]
fn a_bad_plan_is_drawn_and_exits_1() {
    let shell = Shell::new();
    shell
        .run(r"printf '1\n1 R\n' | nrooks replay '[[0,0],[0,1]]' - -o a.svg")
        .exits(1)
        .says("illegal move 1")
        .says("wrote a.svg");
    assert!(shell.read("a.svg").contains("runs into rook 2"));
}

#[test]
fn the_readme_picture_is_what_the_command_draws() {
    let script = "nrooks generate 6 --shape cluster --seed 4 | nrooks replay -o a.svg && cat a.svg";
    assert_data_eq!(run(script).exits(0).stdout, file!["../../docs/replay.svg": Text].raw());
}

#[test]
fn the_playground_is_what_the_library_writes() {
    let board = nrooks::Board::new([[0, 1], [0, 3], [1, 3], [1, 4], [3, 3]]).unwrap();
    let page = nrooks::page::playground(&nrooks::replay::Replay::ours(&board, nrooks::Base::Zero));
    assert_data_eq!(page, file!["../../docs/playground.html": Text].raw());
}

#[test]
fn four_rooks_are_explained_in_two_screens() {
    let ran = run("nrooks explain '[[0,0],[0,1],[2,1],[0,3]]'").exits(0);
    assert!(ran.stdout.lines().count() <= 2 * 24, "{ran:?}");
}
