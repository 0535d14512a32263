//! What the plot of a design shows.

mod geometry;

use snapbox::{assert_data_eq, file};

use crate::shell::{Shell, run};
use geometry::Picture;

/// Every text of the plot that `command` draws.
fn texts(command: &str) -> Vec<String> {
    let texts = "import xml.etree.ElementTree as xml\nfor each in xml.parse(\"a.svg\").iter(): print((each.text or \"\").strip())";
    let ran = run(&format!("{command} --plot a.svg > out; python3 -c '{texts}'")).exits(0);
    ran.stdout.lines().filter(|line| !line.is_empty()).map(str::to_owned).collect()
}

fn assert_has(texts: &[String], wanted: &[&str]) {
    let missing: Vec<_> =
        wanted.iter().filter(|&text| !texts.iter().any(|drawn| drawn == text)).collect();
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

/// The table that `command` prints, and its plot.
fn plotted(command: &str) -> (String, Picture) {
    let shell = Shell::new();
    let table = shell.run(&format!("{command} --plot a.svg")).exits(0).stdout;
    (table, Picture::read(&shell.read("a.svg")))
}

fn labels(stem: &str, count: usize) -> Vec<String> {
    (0..count).map(|index| format!("{stem}{index}")).collect()
}

#[test]
fn every_category_has_its_whole_label_and_no_texts_overlap() {
    let stems = ["c", "WWW", "palladium on carbon from the second batch no ", "白金担持触媒"];
    for (stem, count) in stems.into_iter().flat_map(|stem| [2, 5, 12, 30].map(|n| (stem, n))) {
        let labels = labels(stem, count);
        for (factors, position) in [(1, 0), (2, 0), (2, 1), (3, 1), (6, 5), (10, 0), (10, 4)] {
            let names = self::labels(&format!("{stem}-factor"), factors);
            let mut kinds = ["0:1", "1:3:int"].repeat(5);
            let choice = format!("choice:{}", labels.join(":"));
            kinds[position] = &choice;
            let flag = |(name, kind)| format!("--factor '{name}={kind}' --plot-factors '{name}'");
            let flags = names.iter().zip(kinds).map(flag).collect::<Vec<_>>().join(" ");
            let (_, plot) =
                plotted(&format!("nrooks latin new --runs 60 --criterion none {flags}"));
            plot.assert_legible();
            // The first factor has no row of panels.
            let axes = if position == 0 { 1 } else { 2 };
            for label in &labels {
                assert_eq!(plot.find(label).len(), axes, "{label}, factor {position} of {factors}");
            }
        }
    }
}

#[test]
fn long_numbers_at_the_ends_of_an_axis_do_not_overlap() {
    let extend = "seq -s , -f f%g 6 | nrooks latin extend - --to 4 --criterion none";
    for bounds in ["1000000.1:1000000.5", "-10000000.5:-10000000.1"] {
        plotted(&format!("{extend} --bounds={bounds}")).1.assert_legible();
    }
}

#[test]
fn runs_that_coincide_are_counted_where_their_labels_cross() {
    for (columns, rows, runs) in [(2, 2, "9"), (5, 12, "40,100"), (30, 30, "700"), (12, 2, "4000")]
    {
        let (across, up) = (labels("x", columns), labels("y", rows));
        let flags =
            format!("--factor a=choice:{} --factor b=choice:{}", across.join(":"), up.join(":"));
        // A third factor leaves the pairs of the first two to chance.
        let (table, plot) = plotted(&format!(
            "nrooks latin new --runs {runs} --criterion none {flags} --factor c=0:1 --plot-factors a,b"
        ));
        plot.assert_legible();
        for (x, y) in across.iter().flat_map(|x| up.iter().map(move |y| (x, y))) {
            let beside = plot.find(y).into_iter().min_by(|a, b| a.spot[0].total_cmp(&b.spot[0]));
            let point = [plot.find(x)[0].spot[0], beside.unwrap().spot[1]];
            let is_at_point = |spot: [f64; 2]| (spot[0] - point[0]).hypot(spot[1] - point[1]) < 0.1;
            let shown = plot.texts.iter().find(|text| is_at_point(text.spot));
            let runs = table.lines().filter(|row| row.contains(&format!(",{x},{y},"))).count();
            let shown = shown.map(|text| text.content.parse().unwrap());
            assert_eq!(shown, Some(runs).filter(|&runs| runs > 1), "{x} and {y}");
        }
    }
}

#[test]
fn points_too_close_for_counts_have_the_largest_in_a_caption() {
    let table = "{ echo a,b; seq -f %g,A 200; echo 7,A; echo 7,A; }";
    let extend = "nrooks latin extend - --factor a=1:200:int --factor b=choice:A:B --add 0";
    let (_, plot) = plotted(&format!("{table} | {extend}"));
    plot.assert_legible();
    assert_eq!(plot.find("up to 3 runs coincide").len(), 1);
}

#[test]
fn labels_stay_text_and_each_has_a_bar() {
    let choice = format!("choice:<b>&:</text>:{}", labels("c", 28).join(":"));
    let texts = texts(&format!("nrooks latin new --runs 60 --factor 'a={choice}'"));
    assert_has(&texts, &["<b>&", "</text>", "2 runs"]);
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

#[test]
fn the_answers_in_the_docs_are_what_the_command_draws() {
    let script = "ln -s $ROOT/examples examples \
        && nrooks latin new --factor speed=10:15 --factor load=40:60 --factor rate=1e-4:0.1:log \
            --runs 20,30,50,100 --column stress -o study.csv \
        && for stage in 1 2 3; do \
            nrooks latin next study.csv | python3 examples/simulate.py | nrooks latin fill study.csv; \
        done \
        && nrooks latin estimate study.csv --chance 'stress > 320' --plot a.svg > answers && cat a.svg";
    assert_data_eq!(run(script).exits(0).stdout, file!["../../../docs/answers.svg": Text].raw());
}
