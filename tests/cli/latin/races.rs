//! One writer at a time, and no save of an editor is lost to one.

use serde_json::{Value, json};

use super::study;

#[test]
fn three_writers_at_once_lose_nothing() {
    let shell = study("--runs 12");
    shell.run("mkdir start; cp s.csv* start").exits(0);
    let race = r#"cp start/* .
        for run in 2 5 9; do nrooks latin extend s.csv --failed $run --to 12 -o s.csv & jobs+=($!); done
        for job in "${jobs[@]}"; do wait "$job" || exit; done
        nrooks latin check s.csv --json"#;
    let mut waits = 0;
    for _ in 0..200 {
        let ran = shell.run(race).exits(0);
        let report: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!(json!([report["runs"], report["failed"]]), json!([12, [2, 5, 9]]), "{ran:#?}");
        waits += ran.stderr.matches("waiting for another command").count();
    }
    assert!(waits > 0, "no two writers ever met");
    shell.run("ls -A").prints("s.csv\ns.csv.toml\nstart\n");
}

#[test]
fn a_reader_sees_a_table_with_its_own_record() {
    let shell = study("--runs 40");
    let script = r"(for run in {1..30}; do nrooks latin extend s.csv --failed $run --to 40 -o s.csv || exit; done) &
        while kill -0 $! 2> /dev/null; do nrooks latin check s.csv || exit; done
        wait $!";
    assert!(!shell.run(script).exits(0).stderr.contains("stopped"));
}

#[test]
fn a_pipe_may_be_fed_by_a_writer_of_the_same_file() {
    let shell = study("--runs 4");
    let feeding = "sleep 0.2; nrooks latin extend s.csv --to 8 -o s.csv; cat s.csv";
    let reading = "timeout 60 nrooks latin extend - --factors list --to 16 -o s.csv";
    shell.write("list", "a=0:1\nb=10:20");
    shell.run(&format!("({feeding}) | {reading}")).refuses("has changed since it was read");
    shell.latin("check s.csv").exits(0).shows("Latin: 8 runs");
}

#[test]
fn a_lock_that_was_left_behind_stops_nobody() {
    let shell = study("--runs 4");
    shell
        .run("touch .s.csv.writing; nrooks latin extend s.csv --to 8 -o s.csv 2> /dev/null; ls -A")
        .prints("s.csv\ns.csv.toml\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_result_that_an_editor_saves_meanwhile_is_kept() {
    use std::time::{Duration, Instant};
    use std::{fs, thread};

    let shell = study("--runs 4");
    shell.run("mkdir start; cp s.csv* start").exits(0);
    let filled = shell.read("s.csv").replacen(",\n", ",7.25\n", 1);
    let extend = || shell.latin("extend s.csv --to 8 -o s.csv");
    let started = Instant::now();
    extend().exits(0);
    // The saves are spread over the time that a command takes.
    let step = started.elapsed().min(Duration::from_millis(50)) / 100;
    for attempt in 0..200 {
        shell.run("cp start/* .").exits(0);
        let ran = thread::scope(|scope| {
            scope.spawn(|| {
                thread::sleep(step * (attempt / 2));
                let is_in_place = attempt % 2 == 0;
                let path = shell.path(if is_in_place { "s.csv" } else { "draft" });
                fs::write(&path, &filled).unwrap();
                fs::rename(path, shell.path("s.csv")).unwrap();
            });
            extend()
        });
        assert!(shell.read("s.csv").contains(",7.25\n"), "{ran:#?}");
    }
}
