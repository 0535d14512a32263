//! What the plot of a design shows.

use snapbox::{assert_data_eq, file};

use crate::shell::{Shell, run};

/// Every text of the plot that `command` draws.
fn texts(command: &str) -> Vec<String> {
    let texts = "import xml.etree.ElementTree as xml\nfor each in xml.parse(\"a.svg\").iter(): print((each.text or \"\").strip())";
    let ran = run(&format!("{command} --plot a.svg > out; python3 -c '{texts}'")).exits(0);
    ran.stdout.lines().filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

fn assert_has(texts: &[String], wanted: &[&str]) {
    let missing: Vec<_> =
        wanted.iter().filter(|&text| !texts.iter().any(|own| own == text)).collect();
    assert!(missing.is_empty(), "{missing:?} are not in {texts:?}");
}

#[test]
fn points_are_told_apart_and_names_stay_text() {
    for (command, keys) in [
        ("check", ["clashing", "empty stratum"]),
        ("extend --to 3", ["clashing", "new run"]),
        ("extend --to 3 --strict", ["given up", "old run"]),
        ("repair", ["moved from", "run"]),
    ] {
        let table = r#"printf '<b>&,"\a"\n0.45,0.1\n0.46,0.9\n'"#;
        let texts = texts(&format!("{table} | nrooks latin {command} - --bounds 0:1"));
        assert_has(&texts, &[keys[0], keys[1], "<b>&"]);
    }
}

#[test]
fn stages_are_told_apart() {
    let new = "nrooks latin new --criterion none --factor a=0:1 --factor b=0:1 --runs";
    assert_has(&texts(&format!("{new} 4,6,9")), &["stage 1", "stage 2", "stage 3"]);
    assert_has(&texts(&format!("{new} 1..12")), &["stages 1 to 2", "stages 11 to 12"]);
    assert_has(
        &texts(&format!("{new} 4 | nrooks latin extend - --to 8,16")),
        &["old run", "stage 3"],
    );
    assert_has(&texts(&format!("{new} 4,8 | nrooks latin check -")), &["stage 2"]);
    assert_has(&texts(&format!("{new} 9 | nrooks latin check - --stages 1,2,9")), &["stage 3"]);
}

#[test]
fn ticks_are_round_values_decades_or_labels() {
    for (kind, ticks) in [
        ("10:15", &["10", "11", "14", "15"][..]),
        ("-0.3:0.35", &["-0.2", "0", "0.2"]),
        ("1e-4:0.1:log", &["0.0001", "0.001", "0.01", "0.1", "x (log)"]),
        ("choice:Pd:Pt:Ni", &["Pd", "Pt", "Ni"]),
        ("1:6:int", &["1", "2", "6"]),
        ("8:5000:log:int", &["10", "100", "1000"]),
        ("normal:50:5", &["50", "x (quantiles)"]),
    ] {
        assert_has(&texts(&format!("nrooks latin new --runs 12 --factor x={kind}")), ticks);
    }
}

#[test]
fn the_measures_are_those_of_the_design() {
    let table = r"printf 'a,b\n0.1,0.9\n0.4,0.5\n0.9,0.1\n'";
    assert_has(
        &texts(&format!("{table} | nrooks latin check -")),
        &["least distance", "0.5", "−1.00"],
    );
}

#[test]
fn factors_can_be_chosen_and_none_is_left_out_silently() {
    let (shell, extend) = (Shell::new(), "seq -s , -f f%g 12 | nrooks latin extend - --to 8");
    let plot = |flags: &str| shell.run(&format!("{extend} --plot a.svg {flags}"));
    plot("").exits(0).says("the first 6 of 12 factors; to choose, use --plot-factors");
    let texts = texts(&format!("{extend} --plot-factors F12,f3 --plot-factors f9"));
    assert_has(&texts, &["f12", "f3", "f9", "8 runs of 12 factors, showing 3 factors"]);
    assert!(!texts.iter().any(|text| text == "f1"));
    plot("--plot-factors f1,g").refuses("no factor is named `g`");
    plot("--plot-factors $(seq -s , -f f%g 11)").refuses("at most 10");
}

#[test]
fn the_plot_in_the_docs_is_what_the_command_draws() {
    let script = "nrooks latin new --factor speed=10:15 --factor load=40:60 --factor rate=1e-4:0.1:log \
        --runs 20,30,50,100 --plot a.svg > study.csv && cat a.svg";
    assert_data_eq!(run(script).exits(0).stdout, file!["../../../docs/study.svg": Text].raw());
}
