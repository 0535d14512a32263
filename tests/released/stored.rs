//! Boards, plans and designs that the first release wrote open whole.

use serde_json::Value;

use crate::command::{holds, run};

fn stored(name: &str) -> String {
    run(&format!("cat $STORED/{name}")).1
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn boards() {
    let read = |file| parsed(&run(&format!("nrooks plan $STORED/{file} --format json")).1);
    for file in ["board.list", "board.csv", "board.judge", "plan.json"] {
        assert_eq!(read(file)["rooks"], parsed(&stored("board.list")), "{file}");
    }
    assert_eq!(read("failing.list")["rooks"], parsed(&stored("failing.list")));
    for key in ["size", "rooks", "moves"] {
        assert_eq!(read("spare-lines.json")[key], parsed(&stored("spare-lines.json"))[key]);
    }
}

#[test]
fn plans() {
    let minimal = format!("minimal: {} moves\n", parsed(&stored("plan.json"))["moves"]);
    for file in ["plan.text", "plan-from-1.text", "plan.json", "plan.steps"] {
        let verdict = run(&format!("nrooks verify $STORED/board.csv $STORED/{file}"));
        assert_eq!(verdict, (0, minimal.clone()), "{file}");
    }
}

/// Each has beside it the report that it got then. Its discrepancy depends on every value.
#[test]
fn designs() {
    let listed = stored("designs.tsv");
    assert_eq!(listed.lines().count(), 12);
    for line in listed.lines().skip(1) {
        let [file, runs, flags] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let (status, report) = run(&format!("nrooks latin check $STORED/{file} {flags} --json"));
        let then = parsed(&stored(&format!("{file}.report.json")));
        assert!(status == 0 && holds(&parsed(&report), &then), "{file}: {report}");

        let doubles = format!(
            "gzip -dcf $STORED/{file} > old
             nrooks latin extend $STORED/{file} {flags} --to $((2 * {runs})) -o new &&
             head -c $(wc -c < old) new | cmp - old && nrooks latin check new {flags}"
        );
        assert_eq!(run(&doubles).0, 0, "{file}");
    }
}
