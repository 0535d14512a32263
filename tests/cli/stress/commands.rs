//! `stress -- COMMAND`, on right solutions, wrong ones, and programs that misbehave.

use std::collections::BTreeSet;

use super::{failing_board, field};
use crate::shell::{Ran, Shell, run};

/// The interpreter itself: a version manager's shim would take most of the time.
const PYTHON: &str = "$(python3 -c 'import sys; print(sys.executable)') -S";

fn stress_faulty(options: &str, fault: &str) -> Ran {
    run(&format!(
        "nrooks stress {options} -- {PYTHON} $ROOT/tests/fixtures/solutions/faulty.py {fault}"
    ))
    .exits(1)
}

#[test]
fn both_examples_pass_and_stand_alone() {
    for example in ["sorting", "counting"] {
        run(&format!("rustc -O $ROOT/examples/{example}.rs && nrooks stress -- ./{example}"))
            .passes_as_a_program();
    }
}

#[test]
fn our_own_steps_pass() {
    run("nrooks stress --input judge --expect steps --cases 12 --max-rooks 60 -- nrooks plan --format steps").exits(0);
}

#[test]
fn the_cases_are_every_small_board_and_then_the_seeded_ones() {
    let boards = |options: &str| {
        let script = format!(
            "nrooks stress {options} -- sh -c 'tee -a seen | nrooks solve' > /dev/null; cat seen"
        );
        let boards = run(&script).exits(0).stdout;
        boards
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect::<Vec<Vec<[u32; 2]>>>()
    };
    let seen = boards("--cases 13 --max-rooks 49");
    // Any others are for timing.
    assert!(seen[91 + 13..].iter().all(|board| board.len() == 49));
    let small = seen[..91].iter().filter(|board| board.len() <= 3);
    let sets = small.map(|board| board.iter().collect::<BTreeSet<_>>());
    assert_eq!(sets.collect::<BTreeSet<_>>().len(), 91);
    assert!(seen[103].len() == 49 && seen[103].iter().flatten().all(|&line| line < 7));
    assert_eq!(seen[..104], boards("--cases 13 --max-rooks 49 --seed 0")[..104]);
    assert_ne!(seen[..104], boards("--cases 13 --max-rooks 49 --seed 1")[..104]);
}

#[test]
fn wrong_counts_are_caught_on_small_boards_that_reproduce() {
    for fault in ["ignores-columns", "nearest-empty"] {
        let ran = stress_faulty("", fault);
        let board = failing_board(&ran);
        assert!(board.len() <= 5, "{ran:?}");
        assert_eq!(field(&ran, "expected:"), nrooks::min_moves(&board).unwrap().to_string());
        assert_ne!(field(&ran, "expected:"), field(&ran, "actual:"));
        run(field(&ran, "reproduce:")).prints(&format!("{}\n", field(&ran, "actual:")));
        run(field(&ran, "explain:")).exits(0).shows("Total");
    }
}

#[test]
fn plain_sorted_order_collides() {
    let ran = stress_faulty("--expect steps", "collides").shows("illegal move").shows("runs into");
    assert!(failing_board(&ran).len() <= 3);
}

#[test]
fn shrinking_reaches_the_smallest_size_that_fails() {
    let ran =
        stress_faulty("--cases 1", "large-only").shows("smallest failing board found has 37 rooks");
    assert!(!ran.shows("saved to:  failing-1.txt").stdout.contains("[["));
    let ran = stress_faulty("--cases 600 --max-rooks 30", "one-cell");
    assert_eq!(failing_board(&ran).len(), 10, "{ran:?}");
}

#[test]
fn a_32_bit_sum_overflows_on_a_board_that_is_only_saved() {
    let shell = Shell::new();
    shell.write("failing-1.txt", "mine");
    let ran = shell.run("rustc -O $ROOT/examples/counting.rs && nrooks stress --max-rooks 60000 --cases 1 -- ./counting");
    let ran = ran.exits(1).shows("32-bit overflow").shows("failing-2.txt");
    assert!(!ran.stdout.contains("[["));
    let board: Vec<[u32; 2]> = serde_json::from_str(&shell.read("failing-2.txt")).unwrap();
    assert!(board.len() < 46_500 && nrooks::min_moves(&board).unwrap() > i32::MAX as u64);
    assert_eq!(shell.read("failing-1.txt"), "mine");
}

#[test]
fn a_board_is_saved_as_the_solution_reads_it() {
    let shell = Shell::new();
    shell
        .run("nrooks stress --input judge --save 'my board' -- echo 0")
        .exits(1)
        .shows("echo 0 < 'my board'");
    assert_eq!(shell.read("my board"), "2\n1 1\n1 2\n");
}

#[test]
fn each_misbehaviour_is_named() {
    for (arguments, name) in [
        (
            "-- sh -c 'cat > /dev/null; echo oops >&2; exit 3'",
            "a crash (exit status: 3)\nstderr:    oops",
        ),
        ("-- sh -c 'kill -SEGV $$'", "SIGSEGV"),
        ("--timeout 0.2 -- sleep 60", "a hang"),
        ("--timeout 0.2 -- sh -c 'yes >&2'", "a hang"),
        ("-- yes 0", "endless output"),
        ("--expect steps -- yes ''", "endless output"),
        ("-- echo 0", "never read its standard input"),
        ("-- true", "no output"),
        ("-- printf '\\033[2J0'", "`\\u{1b}[2J0`, which is not one whole number"),
    ] {
        run(&format!("nrooks stress {arguments}")).exits(1).shows(name);
    }
    run("nrooks stress -- ./missing").refuses("cannot run ./missing");
    run("nrooks stress -- 'echo 0'").refuses("cannot run echo 0");
}

#[test]
fn a_program_may_leave_more_input_than_a_pipe_holds() {
    let solution =
        r"head -c 99 > start; if [ $(wc -c < start) = 99 ]; then exit 1; fi; nrooks solve start";
    run(&format!("nrooks stress --cases 1 --max-rooks 50000 -- sh -c '{solution}'"))
        .exits(1)
        .shows("a crash");
}

#[test]
#[cfg(target_os = "linux")]
fn no_child_is_left_behind() {
    let spawn = "sleep 60 & echo $! >> pids; setsid sleep 60 & echo $! >> pids; echo $$ >> pids";
    let survivors =
        "test -s pids && for pid in $(cat pids); do test ! -e /proc/$pid || echo $pid; done";
    for stress in [
        format!("nrooks stress --max-rooks 1 --cases 0 -- sh -c '{spawn}; sleep 0.1; echo 0'"),
        format!("nrooks stress --timeout 0.3 -- sh -c '{spawn}; wait'"),
        format!("nrooks stress -- sh -c '{spawn}; kill $PPID; wait'"),
    ] {
        run(&format!("{stress} > /dev/null; {survivors}")).prints("");
    }
}

/// The shell starts the reader of the output and then becomes `nrooks`, which thus has a child that it did not start.
#[test]
#[cfg(target_os = "linux")]
fn an_inherited_child_is_neither_killed_nor_counted() {
    let hog = "python3 -c 'import sys; held = b\"x\" * (200 << 20); open(\"ready\", \"w\"); print(sys.stdin.read())'";
    let solution = "sh -c 'until test -e ready; do sleep 0.05; done; sleep 0.1; echo 0'";
    let shell = Shell::new();
    shell.write("log.sh", format!("exec nrooks stress --max-rooks 1 --cases 0 --memory 100 --timeout 60 -- {solution} > >(sleep 0.2; exec timeout 100 {hog})"));
    shell.run("bash log.sh | cat").shows("passed 1 board");
}

#[test]
fn the_wrappers_run_an_unchanged_class() {
    let shell = Shell::new();
    shell.write(
        "solution.py",
        "class Solution:
    def minMoves(self, rooks: List[List[int]]) -> int:
        print('debugging')
        counts = [Counter(lines) for lines in zip(*rooks)]
        return sum(abs(flow) for c in counts for flow in accumulate(c[i] - 1 for i in range(len(rooks))))",
    );
    shell.write(
        "solution.cpp",
        "class Solution { public: int minMoves(vector<vector<int>>& rooks) {
            int moves = 0;
            cout << \"debugging\";
            for (int axis : {0, 1}) {
                sort(rooks.begin(), rooks.end(), [=](auto& a, auto& b) { return a[axis] < b[axis]; });
                for (int i = 0; i < rooks.size(); i++) moves += abs(rooks[i][axis] - i);
            }
            return moves;
        } };",
    );
    shell
        .run(&format!(
            "nrooks stress --cases 6 -- {PYTHON} $ROOT/examples/wrappers/leetcode.py solution.py"
        ))
        .exits(0);
    shell.run("c++ -std=c++20 -I. $ROOT/examples/wrappers/leetcode.cpp && nrooks stress --cases 6 -- ./a.out").exits(0);
}
