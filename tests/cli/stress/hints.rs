//! Wrong solutions as learners write them. A hint must name the slip that was made, or be left out.

use super::{failing_board, field, stress, stress_fixture};
use crate::shell::{Ran, Shell, has_tools};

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

fn hints(ran: &Ran) -> Vec<&str> {
    ran.stdout.lines().filter_map(|line| Some(line.strip_prefix("hint:")?.trim())).collect()
}

#[test]
fn a_float_is_named() {
    stress_fixture("returns-a-float.py", "").exits(1).shows("must be an integer");
    let sometimes = FRAME.replace("ANSWER", "each(lambda a: cost(sorted(a))) / 1 or 0");
    stress("a.py", &sometimes).exits(1).shows("must be an integer");
}

#[test]
fn a_variable_with_no_starting_value_is_suspected() {
    const HINT: &str = "may have no starting value";
    stress_fixture("total-not-set.cpp", "").exits(1).shows(HINT);
    let function = |body| format!("int minMoves(int** rooks, int n, int* sizes) {{ {body} }}");
    let counts = "int held[500]; held[rooks[0][0]]++; return abs(held[0] - 1);";
    stress("a.c", &function(counts)).exits(1).shows(HINT);
    for body in ["return 7;", "return INT_MAX;"] {
        assert_eq!(hints(&stress("a.c", &function(body)).exits(1)), [""; 0]);
    }
    assert_eq!(hints(&stress("a.py", "def minMoves(rooks): return -16843010").exits(1)), [""; 0]);
}

#[test]
fn unsigned_wraparound_in_rust_is_named() {
    let stress_with = |distance: &str| {
        let text = format!(
            "impl Solution {{ pub fn min_moves(rooks: Vec<Vec<i32>>) -> i32 {{
                let mut total = 0;
                for axis in 0..2 {{
                    let mut lines: Vec<usize> = rooks.iter().map(|rook| rook[axis] as usize).collect();
                    lines.sort();
                    for (target, line) in lines.into_iter().enumerate() {{ total += {distance}; }}
                }}
                total
            }} }}"
        );
        stress("a.rs", &text)
    };
    stress_with("(line - target).max(target - line) as i32").exits(1).shows("wraps around");
    // LeetCode does not check for it either.
    stress_with("((line - target) as i32).abs()").passes();
    let ran = stress_with("line.saturating_sub(target) as i32").exits(1);
    assert!(matches!(hints(&ran)[..], [hint] if hint.contains("only one direction")), "{ran:?}");
}

#[test]
fn a_comparator_that_returns_a_boolean_is_named_and_no_slip_is_guessed() {
    if !has_tools(&["node"]) {
        return;
    }
    let function = include_str!("../../fixtures/solutions/right.js");
    let program = include_str!("../../fixtures/solutions/programs/program.js");
    for text in [function, program] {
        let ran = stress("a.js", &text.replace("a - b", "a > b")).exits(1);
        assert!(
            matches!(hints(&ran)[..], [hint] if hint.contains("must return a number")),
            "{ran:?}"
        );
    }

    // This comparator is right, though it may return a boolean.
    let text = function
        .replace("a - b", "a < b ? -1 : a > b")
        .replace("vertical + horizontal", "vertical");
    let ran = stress("a.js", &text).exits(1);
    assert!(
        matches!(hints(&ran)[..], [hint] if hint.contains("leaves out the columns")),
        "{ran:?}"
    );
}
