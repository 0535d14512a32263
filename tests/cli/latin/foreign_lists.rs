//! Lists of factors that other tools wrote mean what those tools mean.

use crate::shell::{Ran, Shell};

fn new(list: &str, runs: usize) -> Ran {
    let shell = Shell::new();
    shell.write("list", list);
    shell.latin(&format!("new --factors list --runs {runs} --criterion none"))
}

#[test]
fn a_name_that_starts_like_a_comment_does_not_vanish() {
    for (list, row) in [
        ("name,min,max\nspeed,10,15\n% ethanol,5,50\n", "% ethanol,5,50"),
        ("name,min,max\n# of passes,1,6\nspeed,10,15\n", "# of passes,1,6"),
        ("#cycles;1;6\nspeed;10;15\n", "#cycles;1;6"),
        ("speed 10 15\n# layers 1 6\n", "# layers 1 6"),
        ("name,choices\nm,a|b\n# kind,c|d\n", "# kind,c|d"),
        ("speed=10:15\n%fat=1:6\n", "%fat=1:6"),
        ("speed=10:15\n# of passes=1:6\n", "# of passes=1:6"),
    ] {
        new(list, 2).refuses(&format!("cannot tell whether `{row}` is a factor or a comment"));
    }
    new("name,min,max\n\"% ethanol\",5,50\n## old,1,6\n# From table 2, page 7\n", 2)
        .exits(0)
        .says("the file lists these factors: '% ethanol'=5:50\n");
    new("speed=10:15\n# load=1:6\n", 2)
        .exits(0)
        .says("line 2, `# load=1:6`, was taken for a comment");
}

#[test]
fn a_column_that_numbers_the_rows_has_no_names() {
    for list in [
        ",Design Variable,Low,High\n0,wall,2,6\n",
        "No.,Unit,Quantity,Low,High,Notes\n1,mm,wall,2,6,thin\n",
        ",Low,High,Label\n0,2,6,wall\n",
    ] {
        new(list, 2).exits(0).says("the file lists these factors: wall=2:6\n");
    }
    new(",Part,Quantity,Low,High\n0,pipe,wall,2,6\n", 2)
        .refuses("whether `Part` or `Quantity` has");
}

#[test]
fn a_list_among_settings_may_be_under_any_key() {
    for list in [
        r#"{"seed": 3, "design_space": {"wall": [2, 6]}, "solver": {"tol": 1e-3}}"#,
        "seed: 3\nknobs:\n  - {name: wall, min: 2, max: 6}\nout: runs.csv\n",
        "seed = 3\n[knobs]\nwall = [2, 6]\n",
    ] {
        new(list, 2)
            .exits(0)
            .says("the file lists these factors: wall=2:6\n")
            .says("passed over in the list of factors: `seed`");
    }
    new("seed = 3\n[knobs]\na = [2, 6]\n[more]\nb = [1, 2]\n", 2)
        .refuses("both `knobs` and `more`");
    new(r#"{"g": 9.81, "a": [1, 2], "knobs": {"b": [1, 2]}}"#, 2).refuses("both `knobs` and `a`");
}

/// The counts to compare with come from drawing evenly and rounding, as a sweep does.
#[test]
fn a_sweep_rounds_to_multiples_as_weights_and_biases_does() {
    const RUNS: u32 = 900;
    for (kind, low, high, step) in [
        ("q_uniform", 1.0, 10.0, 4.0),
        ("q_uniform", 0.0, 2.0, 1.0),
        ("q_uniform", -0.3, 0.75, 0.25),
        ("q_uniform", 1.0, 1.5, 4.0),
        ("q_log_uniform_values", 1.0, 100.0, 8.0),
        ("q_log_uniform", 0.0, 3.0, 2.0),
    ] {
        let sweep = format!(
            "method: random\nparameters:\n  x: {{distribution: {kind}, min: {low}, max: {high}, q: {step}}}\n"
        );
        let table = new(&sweep, RUNS as usize).exits(0).stdout;
        let value = |row: &str| row.split(',').nth(1).unwrap().parse().unwrap();
        let made: Vec<f64> = table.lines().skip(1).map(value).collect();
        let drawn = |share: f64| match kind {
            "q_uniform" => low + share * (high - low),
            "q_log_uniform" => (low + share * (high - low)).exp(),
            _ => low * (high / low).powf(share),
        };
        let shares = (0..RUNS).map(|run| (f64::from(run) + 0.5) / f64::from(RUNS));
        let expected: Vec<f64> = shares.map(|share| (drawn(share) / step).round() * step).collect();
        for value in made.iter().chain(&expected) {
            let count =
                |all: &[f64]| all.iter().filter(|other| (*other - value).abs() < 1e-9).count();
            assert!(count(&made).abs_diff(count(&expected)) <= 2, "{kind} at {value}");
        }
    }
    new("method: random\nparameters:\n  x: {distribution: beta}\n", 2).says("x=beta:1:1\n");
}

#[test]
fn a_salib_problem_has_all_its_distributions() {
    let problem = |bounds: &str, kind: &str| {
        let keys = r#""num_vars": 1, "names": ["x"], "groups": null, "sample_scaled": true"#;
        new(&format!(r#"{{{keys}, "bounds": [[{bounds}]], "dists": ["{kind}"]}}"#), 2)
    };
    for (bounds, kind, spelling) in [
        ("1, 3, 0.25", "triang", "triangular:1:1.5:3"),
        ("4, 0.5", "triang", "triangular:0:2:4"),
        ("0, 10, 4, 2", "truncnorm", "normal:4:2:0:10"),
        ("1.5, 20", "weibull", "weibull:1.5:20"),
        ("1.5, 20, 3", "weibull", "weibull:1.5:20:3"),
    ] {
        problem(bounds, kind)
            .exits(0)
            .says(&format!("the file lists these factors: x={spelling}\n"));
    }
    problem("0, 10", "truncnorm").refuses("expected 4 numbers for `truncnorm`");
}
