//! The boards, plans and designs that each release stored open whole.
//!
//! `released-1` is from commit 1a01e8d, `released-2` from d329c5a, and `released-3` from c7d649c.

use serde_json::Value;

use crate::shell::{Shell, holds};

/// A copy of a release's files, since a design's flags may name a list of factors beside it.
fn files_of(release: &str) -> Shell {
    Shell::with(&format!("cp $TESTS/fixtures/{release}/* ."))
}

fn stored(shell: &Shell, file: &str) -> Value {
    shell.run(&format!("cat {file}")).json()
}

#[test]
fn boards() {
    let shell = files_of("released-1");
    let read = |file| shell.run(&format!("nrooks plan {file} --format json")).json();
    for file in ["board.list", "board.csv", "board.judge", "plan.json"] {
        assert_eq!(read(file)["rooks"], stored(&shell, "board.list"), "{file}");
    }
    assert_eq!(read("failing.list")["rooks"], stored(&shell, "failing.list"));
    for key in ["size", "rooks", "moves"] {
        assert_eq!(read("spare-lines.json")[key], stored(&shell, "spare-lines.json")[key]);
    }
}

#[test]
fn plans() {
    let shell = files_of("released-1");
    let minimal = format!("minimal: {} moves\n", stored(&shell, "plan.json")["moves"]);
    for file in ["plan.text", "plan-from-1.text", "plan.json", "plan.steps"] {
        assert_eq!(shell.output(&format!("nrooks verify board.csv {file}")), minimal, "{file}");
    }
}

#[test]
fn designs_of_the_first_release() {
    let shell = files_of("released-1");
    // The changelog's step for UTF-16 with no byte order mark.
    shell.output(r"printf '\xfe\xff' | cat - utf16-no-bom.csv > new && mv new utf16-no-bom.csv");
    assert_designs_open(&shell, 11);
}

#[test]
fn designs_of_the_second_release() {
    assert_designs_open(&files_of("released-2"), 9);
}

/// Each study gets the report that it got then with no flag, and grows with its record intact.
#[test]
fn studies_with_a_record() {
    let shell = files_of("released-3");
    let reported = shell.output("basename -s .report.json *.report.json");
    assert_eq!(reported.lines().count(), 8);
    for file in reported.lines() {
        let check = |file| shell.run(&format!("nrooks latin check {file} --json")).exits(0, file);
        let then = promised(stored(&shell, &format!("{file}.report.json")), "");
        let now = check(file).json();
        assert!(holds(&now, &then), "{file}: {now:#}");

        let doubled = 2 * then["runs"].as_u64().unwrap();
        shell.output(&format!(
            "set -e
             nrooks latin extend {file} --to {doubled} -o grown.txt --force
             [[ {file} == *.xlsx ]] || gzip -dcf {file} | cmp -n $(gzip -dcf {file} | wc -c) - grown.txt
             diff <(sed '/^# What tells/,$d' {file}.toml | grep -v 'values = ') \
                  <(sed '/^# What tells/,$d' grown.txt.toml | grep -v 'values = ')"
        ));
        let grown = shell.run("nrooks latin check grown.txt --json").json();
        assert_eq!(grown["runs"], doubled, "{file}");
        assert_eq!(grown["failed"], then["failed"], "{file}");
    }
}

/// The release that wrote these two could not read them.
#[test]
fn studies_that_were_refused_then() {
    let shell = files_of("released-3");
    let check = |file| shell.run(&format!("nrooks latin check {file} --json")).json();
    let awkward = check("awkward.csv");
    assert_eq!(awkward["is_latin"], true);
    assert_eq!(awkward["factors"][1]["name"], "O.D.");
    assert_eq!(check("selected.csv")["runs"], 6);
}

/// Each design in `designs.tsv` gets the report that it got then, and doubles with its rows intact.
fn assert_designs_open(shell: &Shell, designs: usize) {
    let listed = shell.output("tail -n +2 designs.tsv");
    assert_eq!(listed.lines().count(), designs);
    for line in listed.lines() {
        let [file, runs, flags] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let check = |file| shell.run(&format!("nrooks latin check {file} {flags} --json"));
        let then = promised(stored(shell, &format!("{file}.report.json")), flags);
        let was_latin = then["is_latin"] == true;
        let now = check(file).exits(i32::from(!was_latin), line).json();
        assert!(holds(&now, &then), "{file}: {now:#}");

        let doubled = 2 * runs.parse::<u64>().unwrap();
        let flags = flags.replace("--stages", "");
        // A workbook's cells are in a CSV file beside it.
        shell.output(&format!(
            "set -e
             if [[ {file} == *.xlsx ]]; then cp {file}.csv old; else gzip -dcf {file} > old; fi
             nrooks latin extend {file} {flags} --to {doubled} > new
             head -c $(wc -c < old) new | cmp - old"
        ));
        let grown = check("new").json();
        assert_eq!(grown["runs"], doubled, "{file}");
        assert!(grown["is_latin"] == true || !was_latin, "{file}: {grown:#}");
    }
}

/// What must not change in a report. Its measures stay, since they depend on every value read.
fn promised(mut report: Value, flags: &str) -> Value {
    let keys = report.as_object_mut().unwrap();
    // It measures a design that a seed gives.
    keys.remove("random");
    // As the changelog says, an added factor is now measured on the later runs alone.
    if flags.contains("--was") {
        let measures =
            ["discrepancy", "least_distance", "largest_correlation", "most_correlated", "maxpro"];
        keys.retain(|key, _| !measures.contains(&key.as_str()));
    }
    report
}
