//! The boards that a function is tried on.

use std::collections::BTreeSet;

use super::{failing_board, stress, stress_fixture};
use crate::shell::Shell;

type Rooks = Vec<[u32; 2]>;

/// Every board that a right function is called on.
fn boards_tried() -> Vec<Rooks> {
    let shell = Shell::new();
    let edit =
        "s|# FIRST|print(rooks, file=log, flush=True)|; s|# LAST|log = open('$PWD/seen', 'a')|";
    let right = "$ROOT/tests/fixtures/solutions/right.py";
    shell.run(&format!("sed \"{edit}\" {right} > a.py; nrooks stress a.py")).passes();
    shell.read("seen").lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort();
    items
}

#[test]
fn they_are_every_tiny_board_every_spread_of_seven_and_some_nearly_peaceful() {
    let boards = boards_tried();
    let up_to = |rooks| boards.iter().filter(move |board| board.len() <= rooks);

    let tiny: BTreeSet<_> = up_to(4).map(|board| sorted(board.iter())).collect();
    assert_eq!(tiny.len(), 1 + 6 + 84 + 1820);
    for axis in [0, 1] {
        let spreads: BTreeSet<_> =
            up_to(7).map(|board| sorted(board.iter().map(|rook| rook[axis]))).collect();
        assert_eq!(spreads.len(), 2353);
    }

    let sizes: BTreeSet<_> = boards.iter().map(Vec::len).collect();
    assert!((1..=40).all(|size| sizes.contains(&size)));
    let is_nearly_peaceful =
        |board: &&Rooks| board.len() > 7 && (1..=3).contains(&nrooks::min_moves(board).unwrap());
    assert!(boards.iter().filter(is_nearly_peaceful).count() >= 15);
}

#[test]
fn a_shortcut_past_an_axis_fails_at_every_seed() {
    for seed in 0..10 {
        let ran = stress_fixture("skips-an-axis.py", &format!("--seed {seed}")).exits(1);
        assert_eq!(failing_board(&ran).len(), 4);
    }
}

#[test]
fn that_shortcut_fails_also_if_only_large_boards_take_it() {
    let text = include_str!("../../fixtures/solutions/skips-an-axis.py");
    stress(
        "a.py",
        &text.replace("if lines[0]", "if n > 50 and len(set(lines)) > n - 3 and lines[0]"),
    )
    .exits(1);
}
