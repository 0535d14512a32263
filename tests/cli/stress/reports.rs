//! What `stress` says of a failure.

use super::{failing_board, field};
use crate::shell::{Ran, Shell, run};

/// Tests a function that returns `answer`, in which `cost` adds up one axis as it is ordered.
fn returning(answer: &str, options: &str) -> Ran {
    let shell = Shell::new();
    let text = format!(
        "def cost(lines, first=0): return sum(abs(line - i) for i, line in enumerate(lines, first))
def minMoves(rooks):
    rows, cols = zip(*rooks)
    right = cost(sorted(rows)) + cost(sorted(cols))
    return {answer}"
    );
    shell.write("a.py", text);
    shell.run(&format!("nrooks stress a.py {options}")).exits(1)
}

#[test]
fn a_slip_is_shown_on_the_fewest_rooks() {
    for (answer, rooks) in [
        ("cost(sorted(cols))", 2),
        ("cost(rows) + cost(cols)", 2),
        ("sum(map(cost, zip(*sorted(rooks))))", 2),
        ("cost(sorted(rows), 1) + cost(sorted(cols), 1)", 1),
        ("cost(sorted(rows, key=str)) + cost(sorted(cols, key=str))", 11),
    ] {
        assert_eq!(failing_board(&returning(answer, "")).len(), rooks, "{answer}");
    }
}

#[test]
fn a_large_board_is_saved_once_however_often_it_fails() {
    let shell = Shell::new();
    for _ in 0..2 {
        shell.run("nrooks stress --min-rooks 30 -- echo 1").exits(1).shows("explain failing-1.txt");
    }
    shell.run("ls").prints("failing-1.txt\n");
}

#[test]
fn a_slip_that_fits_only_some_answers_is_not_named() {
    for answer in ["0", "cost(sorted(rows)) + (len(rows) > 9)", "right + (len(rows) > 4) * 2**32"] {
        let ran = returning(answer, "");
        assert!(!ran.stdout.contains("hint:") && !ran.stdout.contains("overflow"), "{ran:?}");
    }
}

#[test]
fn a_programs_slips_are_named() {
    for (arguments, hint) in [
        ("-- sh -c 'echo n = 1; nrooks solve'", "debugging on standard output"),
        ("-- sh -c 'nrooks solve; echo done'", "debugging on standard output"),
    ] {
        run(&format!("nrooks stress {arguments}")).exits(1).shows(hint);
    }
    let ran = run("nrooks stress -- sh -c 'echo n = 1; echo 0'").exits(1);
    assert!(!ran.stdout.contains("hint:"), "{ran:?}");
}

#[test]
fn shrinking_reaches_a_board_that_only_one_order_shows() {
    for board in ["[[1,1],[0,1]]", "[[2,1],[0,2],[1,1]]"] {
        let ran = returning(&format!("right + (len(rooks) > 50 or rooks == {board})"), "");
        assert_eq!(ran.stdout.lines().nth(2), Some(board));
    }
}

#[test]
fn the_split_and_the_next_commands_are_given() {
    let ran = returning("right + (sorted(rooks) == [[0, 0], [1, 0], [1, 1]])", "");
    assert_eq!(field(&ran, "split:"), "3 = 1 for rows + 2 for columns");
    let replay = field(&ran, "replay:");
    run(&format!("{replay} 2>&1 && test -s failing.html")).prints("note: wrote failing.html\n");
}

#[test]
fn a_message_survives_at_either_end_and_every_cut_is_marked() {
    let noise = "seq 1000; yes again | head -n 50; printf %0300d 0; echo";
    let script = format!("{{ echo first; {noise}; echo last; }} >&2; exit 1");
    run(&format!("nrooks stress -- sh -c '{script}'"))
        .exits(1)
        .shows("stderr:    first\nstderr:    1\n")
        .shows("stderr:    15\nstderr:    … 964 lines left out\nstderr:    980\n")
        .shows("again\nstderr:    … and 49 more times\n")
        .shows(&format!("000…{}\nstderr:    last\n", "0".repeat(100)));
    run("nrooks stress -- printf %070dx 0").exits(1).shows("000…`");
}
