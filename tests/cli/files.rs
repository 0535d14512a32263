//! Pipes, terminals and output files.

use crate::shell::{Shell, run};

#[test]
fn a_closed_pipe_ends_quietly() {
    run("nrooks generate 200000 | head -c 1").prints("[");
    run("nrooks generate 40000 --shape corner | nrooks plan --format steps | head -n 1")
        .prints("1592000000\n");
    run("nrooks solve <(yes '[[0,0]]') | head -n 1").prints("0\n");
}

#[test]
fn a_closed_pipe_does_not_turn_a_no_into_a_yes() {
    run("{ sleep 0.2; echo 0; } | nrooks verify '[[0,0],[0,1]]' - | true").exits(1);
}

#[test]
fn a_failure_leaves_the_old_file_whole() {
    let shell = Shell::new();
    shell.write("plan.txt", "old");
    shell.run("nrooks plan '[[0,0],[0,0]]' -o plan.txt").refuses("share");
    let out_of_space =
        "nrooks generate 9999 | (trap '' XFSZ; ulimit -f 1; nrooks plan -o plan.txt)";
    shell.run(out_of_space).refuses("cannot write plan.txt");
    shell.run("ls -A; cat plan.txt").prints("plan.txt\nold");
}

#[test]
fn output_keeps_links_and_permissions() {
    let shell = Shell::new();
    shell
        .run("echo old > real; chmod 640 real; ln -s real link; nrooks plan '[[0,0]]' -o link")
        .prints("");
    assert_eq!(shell.read("real"), "# 0 moves, base 0\n");
    shell.run("test -L link && ls -l real | cut -c 1-10").prints("-rw-r-----\n");
    shell
        .run("umask 022; nrooks plan '[[0,0]]' -o new; ls -l new | cut -c 1-10")
        .prints("-rw-r--r--\n");
    shell.run("nrooks plan '[[0,0]]' -o /dev/stdout").prints("# 0 moves, base 0\n");
}

#[test]
fn output_never_replaces_the_board() {
    run("echo '[[0,0]]' > board; nrooks plan board -o ./board").refuses("would lose it");
}

#[test]
#[cfg(target_os = "linux")]
fn slow_work_shows_progress_only_on_a_terminal() {
    let slow = "(sleep 2; echo [[0,0]]) | nrooks solve";
    run(slow).prints("0\n");
    run(&format!("script -qec '{slow}' /dev/null")).exits(0).shows("reading");
}
