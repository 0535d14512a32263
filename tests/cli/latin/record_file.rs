//! The file that holds a record: when it is written, and what becomes of a broken or a stopped one.

use std::fs;

use super::{NEW, study};
use crate::shell::Shell;

#[test]
fn only_a_whole_table_in_a_file_gets_one() {
    let shell = study("--runs 10");
    let before = shell.read("s.csv.toml");
    shell
        .latin("extend s.csv --failed 3 --to 20 --new-only -o next.csv")
        .exits(0)
        .says("does not save these changes");
    shell
        .latin("extend s.csv --to 20 > piped.csv")
        .exits(0)
        .says("to save it with its record, use -o FILE");
    shell.latin("extend s.csv --to 20 -o /dev/stdout > opened.csv").exits(0);
    shell.latin("check s.csv --failed 3").exits(1).says("`check` does not save these changes");
    shell.latin("extend s.csv --to 20 -o t.csv.gz").exits(0);
    shell.run("ls *.toml*").prints("s.csv.toml\nt.csv.gz.toml\n");
    assert_eq!(shell.read("s.csv.toml"), before);
    shell.latin("check t.csv.gz").exits(0).shows("Latin: 20 runs");
}

#[test]
fn a_file_that_is_no_record_is_never_replaced() {
    for (name, theirs) in
        [("s.csv.toml", "format = 1\n[factors]\n"), ("s.csv.toml", ""), ("s.csv.toml.new", "x")]
    {
        let shell = Shell::new();
        shell.write(name, theirs);
        shell.run(&format!("{NEW} --runs 4 -o s.csv --force")).exits(0).says("warning: s.csv.toml");
        shell.latin("check s.csv --factor b=10:20").exits(0).says("is no record");
        assert_eq!(shell.read(name), theirs);
    }
}

#[test]
fn a_person_can_write_one() {
    let shell = Shell::new();
    shell.write("s.csv", "run,x\n1,12\n2,13\n3,17\n");
    let record = "nrooks_format = 1\r\nfailed = [2]\r\n[factors]\r\nx = '10:20'\r\nt = '0:1'\r\n[added]\r\nt = { was = 2.5 }";
    shell.write("s.csv.toml", format!("\u{feff}{record}"));
    shell
        .latin("extend s.csv --to 4")
        .exits(0)
        .shows("run,x,t\n1,12,2.5\n")
        .says("kept 2 runs and added");
    shell.write("s.csv.toml", record.replace("[2]", "[9]"));
    shell.latin("check s.csv").refuses("s.csv.toml has `9` as failed, but no row has that id");
}

#[test]
fn a_mistake_is_shown_at_its_line() {
    let shell = study("--runs 4");
    let good = shell.read("s.csv.toml");
    for (old, new, cause) in [
        ("nrooks_format = 1", "nrooks_format = 2", "records of format 1 only"),
        ("centered", "centred", "unknown field `centred`"),
        (r#""none""#, r#""best""#, "the criterion must be one of"),
        (r#""10:20""#, r#""20:10""#, "write, for example"),
        (r#""10:20""#, "[10, 20]", "expected a factor such as"),
        (r#""10:20""#, r#""10:20"#, "string"),
        ("failed = []", "failed = [{}]", "a run needs its id or its values"),
    ] {
        let line = good.lines().position(|line| line.contains(old)).unwrap() + 1;
        shell.write("s.csv.toml", good.replace(old, new));
        shell
            .latin("extend s.csv --to 8 -o s.csv")
            .refuses(cause)
            .says(&format!("s.csv.toml, line {line},"));
    }
    shell.write("s.csv.toml", good + &"#".repeat(16 << 20));
    shell.latin("check s.csv").refuses("s.csv.toml: the record is past the limit of 16 MiB");
}

#[test]
fn a_large_design_has_a_small_record() {
    let shell = study("--runs 20000");
    shell.latin("extend s.csv --factor a=0:0.5 --outside keep --factor m=choice:A:B --was m=A --done 20000 --to 20000 -o s.csv").exits(0);
    assert!(shell.read("s.csv.toml").len() < 2000);
}

#[test]
fn a_stop_between_the_writes_loses_nothing() {
    let shell = study("--runs 10");
    shell.latin("extend s.csv --failed 3 --to 10 -o t.csv").exits(0);
    shell.run("cp t.csv.toml s.csv.toml.new").exits(0);
    let before = shell.latin("check s.csv").exits(0).says("stopped before it wrote the table");
    assert!(!before.stdout.contains("failed"), "{before:?}");

    shell.run("cp t.csv s.csv").exits(0);
    shell
        .latin("check s.csv")
        .exits(0)
        .shows("1 row failed")
        .says("s.csv.toml.new has now become s.csv.toml");
    assert_eq!(shell.read("s.csv.toml"), shell.read("t.csv.toml"));
    assert!(!shell.path("s.csv.toml.new").exists());
}

#[test]
fn neither_is_written_unless_both_can_be() {
    for locked in ["s.csv", "s.csv.toml"] {
        let shell = study("--runs 10");
        let both = || shell.run("cat s.csv*").stdout;
        let (before, mut permissions) =
            (both(), fs::metadata(shell.path(locked)).unwrap().permissions());
        permissions.set_readonly(true);
        fs::set_permissions(shell.path(locked), permissions).unwrap();
        shell
            .latin("extend s.csv --failed 3 --to 20 -o s.csv")
            .refuses(&format!("cannot write {locked}:"));
        assert_eq!(both(), before);
    }
}

#[test]
fn rows_that_were_pasted_in_are_pointed_out() {
    let shell = study("--runs 10");
    shell
        .run(
            "nrooks latin extend s.csv --to 20 --new-only | tail -n +2 > rows && cat rows >> s.csv",
        )
        .exits(0);
    shell.latin("check s.csv").exits(0).says("the table has 10 rows more than s.csv.toml knows of");
}

/// The stored pair has every key of format 1, and is never written again.
#[test]
fn the_first_format_opens_whole() {
    let shell = Shell::new();
    shell.run("cp $ROOT/tests/fixtures/records/* .").exits(0);
    let report = shell.latin("check study.csv --stages").exits(0);
    report
        .shows("Latin at every stage: 12 runs, 4 factors")
        .shows("2 rows failed")
        .shows("first 6 runs");
    shell.latin("extend study.csv --add 0 --effort 0.01 -o again.csv").exits(0);
    let (was, is) = (shell.read("study.csv.toml"), shell.read("again.csv.toml"));
    assert_eq!(was.split("[table]").next(), is.split("[table]").next());
}

#[test]
#[cfg(target_os = "linux")]
fn a_table_that_a_job_is_writing_to_is_not_replaced() {
    let shell = study("--runs 10");
    let before = shell.read("s.csv");
    // The shell stands for the job. With a command after it, it does not become `nrooks`.
    let beside = |opened| {
        shell.run(&format!(
            "exec {opened}; nrooks latin extend s.csv --to 20 -o s.csv 3>&-; exit $?"
        ))
    };
    beside("3>> s.csv").refuses("has it open, and what that writes next would be lost");
    assert_eq!(shell.read("s.csv"), before);
    beside("3< s.csv").exits(0);
    let batch = "nrooks latin extend s.csv --add 20 --new-only -o next.csv";
    shell
        .run(&format!("{batch}; exec 3>> next.csv; {batch} 3>&-; exit $?"))
        .refuses("cannot write next.csv: process");
    // A temporary file that its maker holds open has nothing to lose.
    shell
        .run(": > t.csv; exec 3>> t.csv; nrooks latin extend s.csv --to 40 -o t.csv; exit $?")
        .exits(0);
}
