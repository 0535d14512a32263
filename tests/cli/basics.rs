//! `solve`, `plan`, `verify`, `generate` and `completions`.

use snapbox::{assert_data_eq, file};

use crate::shell::{Shell, run};

#[test]
fn a_board_is_an_argument_a_file_or_standard_input() {
    let shell = Shell::new();
    shell.write("board.csv", "row,col\n0,0\n1,0\n1,1\n");
    shell.write("[a].txt", "[[0,0],[0,1]]\n[[0,0]]\n");
    shell.run("nrooks solve '[[0,0],[1,0],[1,1]]'").prints("3\n");
    shell.run("nrooks solve 'rooks = [[0,0],[1,0],[1,1]];'").prints("3\n");
    shell.run("nrooks solve board.csv --method counting").prints("3\n");
    shell.run("nrooks solve - --method sorting < board.csv").prints("3\n");
    shell.run("nrooks solve < board.csv").prints("3\n");
    shell.run("nrooks solve '[a].txt'").prints("1\n0\n");
    shell.run("nrooks solve missing.csv").refuses("missing.csv");
    shell.run("nrooks plan '[a].txt'").refuses("expected one board");
}

#[test]
fn base_and_size() {
    run("nrooks solve '[[1,1],[1,2]]' --base 1").prints("1\n");
    run("nrooks solve '[[1,0],[1,1],[1,2]]' --size 3x1000000000").prints("2\n");
    run("nrooks solve '[[0,0]]' --size 2 --method counting").refuses("spare lines");
    run("nrooks solve '[[0,0]]' --size 4294967296").refuses("4294967295");
    run("nrooks solve '[[0,0],[0,1]]' --size 1x5").refuses("too small");
    run(r"printf '2\n1 1\n1 1\n' | nrooks solve").refuses("rooks 1 and 2 share the cell (1, 1)");
}

#[test]
fn the_three_forms_of_a_plan() {
    run(r"printf '2\n1 1\n1 2\n' | nrooks plan")
        .prints("# 1 move, base 1\nrook 2: (1, 2) -> (2, 2)\n");
    run("nrooks plan '[[1,0],[1,1]]' --format steps").prints("1\n1 U\n");
    run("nrooks plan '[[1,1],[1,2]]' --base 1 --format json").prints(concat!(
        r#"{"size":[2,2],"rooks":[[0,0],[0,1]],"moves":1,"#,
        r#""slides":[{"rook":1,"from":[0,1],"to":[1,1]}]}"#,
        "\n"
    ));
}

#[test]
fn verify_accepts_every_plan_of_every_generated_form() {
    let shell = Shell::new();
    for board in ["list", "csv", "judge"] {
        for plan in ["text", "json", "steps"] {
            let script = format!(
                "nrooks generate 100 --shape corner --format {board} > board
                 nrooks plan board --format {plan} | nrooks verify board -"
            );
            shell.run(&script).exits(0).shows("minimal: 9000 moves\n");
        }
    }
}

#[test]
fn verify_exits_1_for_a_no_and_2_for_bad_input() {
    let verify = |plan: &str| run(&format!("printf '{plan}' | nrooks verify '[[0,0],[0,1]]' -"));
    verify(r"3\n1 D\n1 U\n1 D").exits(1).shows("legal but longer");
    verify("0").exits(1).shows("not peaceful");
    verify(r"2\n1 D\n2 R")
        .exits(1)
        .shows("(line 3 of the plan; counting from 1, as the plan does)");
    verify(r"1\n1 Q").refuses("line 2, column 3");
    run("nrooks plan '[[0,0]]' --format json | nrooks verify '[[0,0],[0,1]]' -")
        .refuses("another board");
    run("nrooks verify - -").refuses("both");
}

/// Seeds are a promise to users: this snapshot may gain lines, and none may change.
#[test]
fn seeds_give_the_same_boards_in_every_release() {
    let script = "for shape in uniform row column corner cluster peaceful; do
        for arguments in '1' '7' '7 --seed 1' '12 --seed 18446744073709551615'; do
            echo $shape $arguments $(nrooks generate $arguments --shape $shape)
        done
        echo $shape 100000 $(nrooks generate 100000 --shape $shape --format csv | cksum)
    done";
    assert_data_eq!(run(script).exits(0).stdout, file!["../snapshots/generate.txt"].raw());
    run("nrooks generate 0").refuses("no rooks");
    run("nrooks generate 100000001").refuses("limit");
}

#[test]
fn completions_and_help() {
    run("nrooks completions bash > c && source c && complete -p nrooks").exits(0).shows("_nrooks");
    for command in [
        "",
        "solve",
        "plan",
        "verify",
        "explain",
        "replay",
        "generate",
        "stress",
        "judge",
        "latin",
        "latin extend",
        "completions",
    ] {
        run(&format!("nrooks {command} --help")).exits(0).shows("Examples:");
    }
    run("nrooks").refuses("Usage");
}

#[test]
fn any_number_of_threads_gives_the_same() {
    let shell = Shell::new();
    shell.run("nrooks generate 1000000 --shape corner > board.txt").prints("");
    for command in ["--threads 1 solve", "solve --threads 3", "solve --threads=999999"] {
        shell.run(&format!("nrooks {command} board.txt")).prints("999000000000\n");
    }
    shell.run("nrooks solve board.txt --threads 0").refuses("--threads");
    shell.run("nrooks --threads '' judge testlib a b c").exits(3);
    shell.run("nrooks judge --threads=1 testlib --help").exits(0);

    shell
        .run("nrooks latin new --factor a=0:1 --factor b=0:1 --runs 40,80 --threads 1 > one.csv")
        .exits(0);
    shell.run("nrooks latin --threads 3 new --factor a=0:1 --factor b=0:1 --runs 40,80 | cmp - one.csv").exits(0);
    shell
        .run("nrooks --threads 1 latin check --stages one.csv --factor a=0:1 --factor b=0:1")
        .exits(0);
}

#[test]
fn a_common_slip_in_the_arguments_gets_advice() {
    run("nrooks solve [[0,0], [1,0], [1,1]]").refuses("help: put the whole board in quotes");
    run("nrooks judge 1.in 1.out 1.ans").refuses("`testlib` or `kattis`");
    run("nrooks validate testlib 1.in").exits(3).says("put < before the file's name");
    assert!(!run("nrooks validate kattis --nope").stderr.contains("help:"));
}
