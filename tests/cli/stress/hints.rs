//! Wrong solutions as learners write them. A hint must name the slip that was made, or be left out.

use super::{failing_board, field, stress_fixture};
use crate::shell::Shell;

const HELPERS: &str = "
def cost(lines, first=0): return sum(abs(line - i) for i, line in enumerate(lines, first))
def counts(lines): return [lines.count(line) for line in range(len(lines))]
def flows(lines): return list(accumulate(count - 1 for count in counts(lines)))
def nearest(lines):
    empty, moves = [line for line in range(len(lines)) if line not in lines], 0
    for at, line in enumerate(lines):
        if line in lines[:at]:
            target = min(empty, key=lambda target: abs(target - line))
            empty.remove(target)
            moves += abs(target - line)
    return moves
def minMoves(rooks):
    (rows, cols), n = zip(*rooks), len(rooks)
    each = lambda axis: axis(rows) + axis(cols)
    return ";

/// What each returns, and part of the hint that is true of it, if we have one.
const WRONG: [(&str, Option<&str>); 36] = [
    ("cost(sorted(cols))", Some("leaving out the rows")),
    ("sum(map(abs, flows(rows)))", Some("leaving out the columns")),
    ("cost(sorted(rows)) * 2", Some("the other axis in place of the columns")),
    ("each(cost)", Some("not sorting the rows and columns")),
    ("cost(sorted(rows)) + cost(cols)", Some("not sorting the columns")),
    ("sum(map(cost, zip(*sorted(rooks))))", Some("sorting only once, so that the columns")),
    ("each(lambda a: cost(sorted(a, reverse=True)))", Some("from the largest down")),
    ("each(lambda a: cost(sorted(a), 1))", Some("rows and columns from 1")),
    ("each(lambda a: cost(sorted(a, key=str)))", Some("as text")),
    ("each(lambda a: cost(sorted(set(a))))", Some("dropping repeats")),
    ("each(lambda a: sum(x - i for i, x in enumerate(sorted(a))))", Some("with their signs")),
    ("each(lambda a: sum(i - x for i, x in enumerate(sorted(a))))", Some("with their signs")),
    ("each(lambda a: sum(flows(a)))", Some("with their signs")),
    ("each(lambda a: abs(sum(flows(a))))", Some("`abs` of the whole sum")),
    ("each(lambda a: sum(flow for flow in flows(a) if flow > 0))", Some("only one direction")),
    (
        "each(lambda a: sum(max(0, x - i) for i, x in enumerate(sorted(a))))",
        Some("only one direction"),
    ),
    ("each(lambda a: sum(abs(count - 1) for count in counts(a)))", Some("no running sum")),
    ("each(lambda a: n - len(set(a)))", Some("no running sum")),
    (
        "each(lambda a: sum(accumulate(counts(a), lambda s, c: max(0, s + c - 1), initial=0)))",
        Some("at zero"),
    ),
    ("each(lambda a: sum(accumulate(counts(a))))", Some("forgets the one rook")),
    (
        "sum(abs(r - i + c - i) for i, (r, c) in enumerate(zip(sorted(rows), sorted(cols))))",
        Some("one `abs` over both"),
    ),
    ("sum(abs(r + c) for r, c in zip(flows(rows), flows(cols)))", Some("one `abs` over both")),
    ("each(nearest)", Some("nearest of the empty")),
    ("each(lambda a: nearest(sorted(a)))", Some("nearest of the empty")),
    ("None", Some("does not `return`")),
    ("print(each(lambda a: cost(sorted(a))))", Some("does not `return`")),
    ("0", None),
    ("n", None),
    ("max(cost(sorted(rows)), cost(sorted(cols)))", None),
    ("each(lambda a: cost(sorted(a))) // 2", None),
    ("each(lambda a: cost(sorted(a)[:-1]))", None),
    ("each(lambda a: sum(map(abs, flows(a)[1:])))", None),
    ("each(lambda a: sum((x - i) ** 2 for i, x in enumerate(sorted(a))))", None),
    ("cost(sorted(rows + cols))", None),
    ("each(lambda a: max(map(abs, flows(a))))", None),
    ("each(lambda a: cost(sorted(a))) % 1000", None),
];

#[test]
fn each_gets_its_own_hint_or_none() {
    let shell = Shell::new();
    for (answer, slip) in WRONG {
        shell.write("a.py", format!("{HELPERS}{answer}"));
        let ran = shell.run("nrooks stress a.py").exits(1);
        match slip {
            Some(slip) => assert!(field(&ran, "hint:").contains(slip), "{answer} {ran:?}"),
            None => assert!(!ran.stdout.contains("hint:"), "{answer} {ran:?}"),
        }
    }
}

#[test]
fn a_clamped_surplus_fails_at_three_rooks() {
    let ran = stress_fixture("clamped-surplus.py", "").exits(1).shows("at zero");
    assert_eq!(failing_board(&ran).len(), 3);
}
