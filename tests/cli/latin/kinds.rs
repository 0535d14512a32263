//! Factors of every kind, through real files.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::shell::{Shell, run};

pub const KINDS: &[&str] = &[
    "10:15",
    "1e-4:0.1:log",
    "1:6:int",
    "-3:1000:int",
    "8:512:log:int",
    "1:4:int:log",
    "60:100:step=0.5",
    "0.1:0.7:step=0.1",
    "choice:Pd:Pt:Ni",
    "choice:K:m:s",
    "choice:None:NA:min:max",
    r#"'choice:a,b:two words:"q":#1:x;y:-O2'"#,
    "choice:5:1:2.5",
    "choice:3.9:3.10:3.11",
    "choice:a=0.2:b=0.3:c=0.5",
    "choice:rare=1:usual=30:other=6",
    "choice:4=1:1=2:2.5=4",
    "normal:50:5:step=0.5",
    "lognormal:1:0.5:int",
    "pert:10:12:20:step=2",
    "pert:10:12:15",
    "weibull:40:6e8",
    "const:9.81",
    "const:steel",
    "normal:50:5",
    "normal:1e6:0.01",
    "normal:0:1:6:7",
    "lognormal:7.71:1.0056",
    "triangular:1:1:4",
    "beta:0.5:0.5",
    "gamma:0.3:2",
    "weibull:1.5:2000:100:inf",
];

pub const OPTIONS: &[&str] = &[
    "--criterion none",
    "--criterion none --centered",
    "--effort 0.002",
    "--effort 0.002 --criterion maximin --centered",
    "--effort 0.002 --criterion maxpro",
    "--effort 0.002 --criterion correlation",
];

fn column(flags: &str) -> Vec<String> {
    let table = run(&format!("nrooks latin new {flags}")).exits(0).stdout;
    let mut cells: Vec<String> =
        table.lines().skip(1).map(|row| row.split(',').nth(1).unwrap().into()).collect();
    cells.sort();
    cells
}

proptest! {
    #![proptest_config(Config { cases: 120, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_mix_passes_doubles_twice_and_keeps_its_rows(
        kinds in prop::collection::vec(select(KINDS), 1..7),
        runs in 1..40_usize,
        seed in 0..1000_u32,
        (option, file) in (select(OPTIONS), select(&["a.csv", "a.tsv"])),
    ) {
        let shell = Shell::new();
        let flags: Vec<String> = kinds.iter().enumerate().map(|(at, kind)| format!("--factor f{at}={kind}")).collect();
        let latin = |command: &str| shell.run(&format!("nrooks latin {command} {}", flags.join(" "))).exits(0);
        latin(&format!("new --runs {runs} --seed {seed} --column y {option} -o {file}"));
        for runs in [runs, 2 * runs] {
            let old = shell.read(file);
            latin(&format!("check {file}")).shows(&format!("Latin: {runs} run"));
            prop_assert_eq!(&latin(&format!("repair {file}")).stdout, &old);
            latin(&format!("extend {file} --add {runs} {option} -o {file}"));
            prop_assert!(shell.read(file).starts_with(&old));
        }
        let report = latin(&format!("check {file} --plot a.svg")).shows(&format!("Latin: {} runs", 4 * runs));
        prop_assert!(!report.stdout.contains("rounding") && !shell.read("a.svg").contains("NaN"));

        // Half of the rows are seldom Latin, until they are repaired or some are given up.
        shell.run(&format!("head -n {} {file} | sed 2d > part", 2 * runs + 1)).exits(0);
        for mend in ["repair part", "repair part --centered", &format!("extend part --strict --to {}", 2 * runs + 1)] {
            latin(&format!("{mend} -o mended"));
            latin("check mended");
        }
        latin(&format!("extend {file} --add 0 -o a.xlsx"));
        prop_assert_eq!(latin("check a.xlsx").stdout, report.stdout);
    }
}

#[test]
fn steps_are_printed_as_they_are_spelled() {
    assert_eq!(column("--runs 4 --factor a=0.1:0.4:step=0.1"), ["0.1", "0.2", "0.3", "0.4"]);
    assert_eq!(column("--runs 6 --factor a=-1:1:int"), ["-1", "-1", "0", "0", "1", "1"]);
    assert_eq!(column("--runs 2 --factor a=b=choice:007:08"), ["007", "08"]);
    assert_eq!(column("--runs 2 --factor a=10:20 --centered"), ["12.500000", "17.500000"]);
}

#[test]
fn choices_are_written_as_typed() {
    assert_eq!(column("--runs 3 --factor a=choice:3.9:3.10:3.11"), ["3.10", "3.11", "3.9"]);
    assert_eq!(column("--runs 2 --factor a=choice:3.1:3.10"), ["3.1", "3.10"]);
    assert_eq!(column("--runs 2 --factor a=choice:1e-3:1.0"), ["1.0", "1e-3"]);
    let large = ["9007199254740993", "9007199254740995"];
    assert_eq!(column(&format!("--runs 2 --factor a=choice:{}", large.join(":"))), large);
    assert_eq!(column("--runs 2 --factor a=choice:k=3:k=5"), ["k=3", "k=5"]);
    assert_eq!(column("--runs 2 --factor 'a=choice:>=5:<=3'"), ["<=3", ">=5"]);
}

#[test]
fn weighted_choices_get_their_shares_at_every_stage() {
    for (seed, weights) in
        ["a=0.2:b=0.3:c=0.5", "a=2:b=3:c=5", "a=20%:b=30%:c=50%"].iter().enumerate()
    {
        for options in OPTIONS {
            let flags =
                format!("--factor m=choice:{weights} --factor x=0:1 --seed {seed} {options}");
            let effort = if options.contains("--effort") { "--effort 0.002" } else { "" };
            let table = run(&format!(
                "nrooks latin new --runs 10,20 {flags} -o a.csv && nrooks latin extend a.csv --to 40 {effort}"
            ));
            let table = table.exits(0).stdout;
            for runs in [10, 20, 40] {
                let count = |label| {
                    table.lines().skip(1).take(runs).filter(|row| row.contains(label)).count()
                };
                assert_eq!(
                    [",a,", ",b,", ",c,"].map(count),
                    [2, 3, 5].map(|share| share * runs / 10)
                );
            }
        }
    }
    run("printf '%s\\n' m a a b b c c | nrooks latin check - --factor m=choice:a=1:b=1:c=4")
        .exits(1);
}

#[test]
fn a_reading_between_steps_is_called_that_and_the_advice_counts_it() {
    let shell = Shell::new();
    shell.write("a.csv", "run,t\n1,82\n2,110\n");
    let ran = shell.run("nrooks latin check a.csv --factor t=60:120:step=5");
    assert!(!ran.stderr.contains("outside the bounds"));
    ran.refuses("lies between two steps").says("--factor t=60:120\n");
    shell.run("nrooks latin check a.csv --factor t=60:120").exits(0);
}

#[test]
fn a_distribution_is_put_in_words() {
    run("nrooks latin new --runs 1 --centered --factor load=normal:50:5")
        .says("load is normal with mean 50, standard deviation 5: median 50, central 95% from 40.2 to 59.8")
        .shows("1,50.00000\n");
    run("nrooks latin new --runs 1 --factor a=gamma:2:3:1:9")
        .says("shape 2, scale 3, truncated to 1 to 9");
}

#[test]
fn a_bad_spelling_shows_a_right_one() {
    for (spelling, cause, example) in [
        ("1:6:integer", "`integer` cannot follow", "1:6:int"),
        ("1.5:6:int", "must be whole", "1:6:int"),
        ("0:1:step=0.3", "a whole number of steps", "step=0.5"),
        ("0:8:log:int", "above 0", "0.01:1:log"),
        ("choice:Pd", "two values", "choice:Pd:Pt:Ni"),
        ("choice:a:a", "twice", "choice:Pd:Pt:Ni"),
        ("choice:a=1:b", "`b` needs a weight", "choice:Pd=0.75"),
        ("choice:a=1:b=0", "above 0", "choice:Pd=0.75"),
        ("pert:1:5:4", "mode", "pert:10:12:15"),
        ("normal:0:1:step=100", "too coarse", "normal:50:5"),
        ("normal:0:1:step=1e-9", "a million", "normal:50:5"),
        ("const:", "empty", "const:9.81"),
        ("norm:0:1", "none of choice, const, normal", "normal:50:5"),
        ("normal:50", "mean, standard deviation", "normal:50:5"),
        ("normal:50:0", "above 0", "normal:50:5"),
        ("normal:0:1:2:1", "lower bound", "normal:50:5:40:60"),
        ("normal:0:1:50:60", "no probability", "normal:50:5"),
        ("triangular:1:5:4", "mode", "triangular:10:12:15"),
        ("beta:2:5:10:20", "only truncate", "between 0 and 1"),
        ("gamma:2:-1", "above 0", "gamma:2:1.5"),
        ("weibull:nan:1", "finite", "weibull:1.5:2000"),
    ] {
        run(&format!("nrooks latin new --runs 3 --factor a={spelling}"))
            .refuses(cause)
            .says(example);
    }
    run("nrooks latin new --runs 100 --factor a=beta:0.01:0.01").refuses("floating point");
}

#[test]
fn a_cell_that_is_no_value_is_an_error_with_its_place() {
    for (cell, kind) in [
        ("Au", "choice:Pd:Pt"),
        ("3.2228", "1:6:int"),
        ("7", "1:6:int"),
        ("-1", "gamma:2:1"),
        ("9.8", "const:9.81"),
    ] {
        run(&format!(r"printf 'run,a\n1,{cell}\n' | nrooks latin check - --factor a={kind}"))
            .refuses(&format!("row 1, column a: `{cell}` is not a value of {kind}"))
            .says("line 2, column 3");
    }
}

#[test]
fn a_value_clashes_only_past_its_share() {
    let check = |cells: &str, more: &str| {
        run(&format!(
            "printf '%s\\n' metal {cells} | nrooks latin check - --factor metal=choice:Pd:Pt:K {more}"
        ))
    };
    check("K Pd Pd K Pt", "").exits(0).shows("5 runs");
    check("pd PD", "--strata 6").exits(0);
    check("Pd Pd Pd Pt Pt K", "")
        .exits(1)
        .shows("runs: 3 at Pd, 2 at Pt, 1 at K\n")
        .shows("rows 1, 2, 3 are at Pd, which has room for 2 runs");
    check("Pd Pd Pt", "--json").shows(r#""empty":[["K","K"]]"#);
}

#[test]
fn a_label_that_the_encoding_lacks_is_refused() {
    run(r"printf 'run,m\xe9tal\n1,a\n' | nrooks latin extend - --to 2 --factor 2=choice:a:γ -o b.csv").refuses("cannot hold `γ`");
}
