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
    run("echo '[[0,0]]' > board; nrooks plan -o board < board").refuses("would lose it");
    run("echo '[[0,0]]' | tee old > board; nrooks plan -o old < board").prints("");
}

#[test]
#[cfg(target_os = "linux")]
fn slow_work_shows_progress_only_on_a_terminal() {
    let slow = "(sleep 2; echo [[0,0]]) | nrooks solve";
    run(slow).prints("0\n");
    run(&format!("script -qec '{slow}' /dev/null")).exits(0).shows("reading");
}

#[test]
fn a_file_that_the_shell_opened_keeps_what_it_has() {
    let (plan, expected) = ("nrooks plan '[[0,0]]' -o", "old\n# 0 moves, base 0\nnew\n");
    for script in [
        format!("echo old > log; {plan} /dev/stdout >> log; echo new >> log"),
        format!("echo old > log; {plan} /dev/stderr 2>> log; echo new >> log"),
        format!("echo old > log; {plan} /dev/fd/7 7>> log; echo new >> log"),
        format!("ln -s /dev/stdout link; {{ echo old; {plan} link; echo new; }} > log"),
    ] {
        run(&format!("{script}; cat log")).prints(expected);
    }
    let judge = r"printf '1\n1 1\n' > in; echo 0 | tee out > log; nrooks judge testlib in out out /dev/stdout >> log";
    run(&format!("{judge}; cat log")).exits(0).shows("0\nminimal");
}

#[test]
fn a_read_only_file_is_left_alone() {
    let shell = Shell::new();
    shell
        .run("echo old > plan; chmod 444 plan; nrooks plan '[[0,0]]' -o plan")
        .refuses("cannot write plan");
    assert_eq!(shell.read("plan"), "old\n");
}

#[test]
fn two_results_never_go_to_one_file() {
    let shell = Shell::new();
    shell.run("echo 0.5 > in; ln -s d.svg link.svg; mkdir sub; ln -s . here").exits(0);
    for result in ["-o link.svg", "-o sub/../d.svg", "-o here/d.svg", "> d.svg"] {
        shell
            .run(&format!("nrooks latin extend in --to 2 --plot d.svg {result}"))
            .refuses("same file");
    }
    shell
        .run("rm d.svg; nrooks plan '[[0,0]]' -o link.svg; test -L link.svg && cat d.svg")
        .prints("# 0 moves, base 0\n");
}

#[test]
fn a_solution_and_a_jurys_files_are_never_written_over() {
    let shell = Shell::new();
    shell.run(r"echo 'echo 9' > solve.sh; printf '1\n1 1\n' > in; echo 0 > ans").exits(0);
    shell.run("nrooks stress --save solve.sh -- sh solve.sh").refuses("would lose it");
    shell.run("nrooks judge testlib in ans ans ./ans").exits(3);
    shell.run("cat solve.sh ans").prints("echo 9\n0\n");
}

#[test]
fn a_row_that_is_appended_meanwhile_is_not_lost() {
    // The plot comes between reading and writing, and is too large for its pipe to hold.
    for input in ["f", "- < f"] {
        let script = format!(
            "echo a,b,c | nrooks latin extend - --to 1000 > f; mkfifo p.svg
             {{ exec < p.svg; echo 0.5,0.5,0.5 >> f; cat > /dev/null; }} &
             nrooks latin extend --to 2000 -o f --plot p.svg {input}; echo $?; tail -n 1 f"
        );
        run(&script).says("has changed since it was read").shows("2\n0.5,0.5,0.5\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_leaves_nothing_behind() {
    for signal in ["TERM", "KILL"] {
        let script = format!(
            "mkdir out; echo old > out/plan; nrooks generate 40000 --shape corner > board
             nrooks plan board --format steps -o out/plan &
             until ls -l /proc/$!/fd 2> /dev/null | grep -q /out/; do kill -0 $! || exit; done
             kill -{signal} $!; wait $! 2> /dev/null; ls -A out; cat out/plan"
        );
        assert_eq!(run(&script).stdout, "plan\nold\n");
    }
}

// Python sets up a process in its own way, so these matter most for a wheel's command.

#[test]
#[cfg(target_os = "linux")]
fn a_signal_ends_it_at_once_and_quietly() {
    // Opening the pipe waits until the command has.
    let interrupted = "mkfifo in; env --default-signal nrooks solve in &
        exec 3> in; kill -INT $!; exec 3>&-; wait $!; echo $?";
    run(interrupted).prints("130\n");
}

#[test]
#[cfg(target_os = "linux")]
fn no_file_takes_the_place_of_a_closed_stream() {
    run("mkfifo in; nrooks solve in 2>&- & exec 3> in; readlink /proc/$!/fd/2; exec 3>&-; wait")
        .prints("/dev/null\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_need_not_be_unicode() {
    run(r"echo '[[0,0],[0,1]]' > $'\xff'; nrooks solve $'\xff'").prints("1\n");
}
