//! Wrong solutions as learners write them. A hint must name the slip that was made, or be left out.

use super::{failing_board, field, stress_fixture};
use crate::shell::Shell;

const FRAME: &str = include_str!("../../fixtures/solutions/wrong.py");
const WRONG: &str = include_str!("../../fixtures/solutions/wrong.tsv");

#[test]
fn each_gets_its_own_hint_or_none() {
    let shell = Shell::new();
    for (answer, slip) in WRONG.lines().skip(1).map(|line| line.split_once('\t').unwrap()) {
        shell.write("a.py", FRAME.replace("ANSWER", answer));
        let ran = shell.run("nrooks stress a.py").exits(1);
        match slip {
            "" => assert!(!ran.stdout.contains("hint:"), "{answer} {ran:?}"),
            slip => assert!(field(&ran, "hint:").contains(slip), "{answer} {ran:?}"),
        }
    }
}

#[test]
fn a_clamped_surplus_fails_at_three_rooks() {
    let ran = stress_fixture("clamped-surplus.py", "").exits(1).shows("at zero");
    assert_eq!(failing_board(&ran).len(), 3);
}
