//! `--where`, through real files. `awk` judges the values as they are printed.

use crate::shell::Shell;

const SQUARE: &str = "new --factor a=0:1 --factor b=0:1 --column y --effort 0.05";

impl Shell {
    /// How many rows of `s.csv` meet a condition of `awk`'s.
    fn rows_with(&self, condition: &str) -> usize {
        self.run(&format!("awk -F, 'NR > 1 && ({condition})' s.csv"))
            .exits(0)
            .stdout
            .lines()
            .count()
    }
}

fn triangle(runs: usize) -> Shell {
    let shell = Shell::new();
    shell.latin(&format!("{SQUARE} --where 'a + b <= 1' --runs {runs} -o s.csv")).exits(0);
    shell
}

#[test]
fn the_record_keeps_the_constraints_for_every_later_command() {
    let shell = Shell::new();
    shell.write("pipe.csv", "name,min,max,int\nbore,10,40,no\nouter,20,60,no\nribs,2,12,yes\n");
    shell
        .latin("new --factors pipe.csv --where 'bore + 4 <= outer' --where 'outer * ribs <= 250' --runs 30 -o s.csv")
        .exits(0);
    shell
        .latin("extend s.csv --to 60 -o s.csv")
        .exits(0)
        .says("kept 30 runs and added 30; Latin at 60 runs");
    shell.latin("extend s.csv --failed 3,40 -o s.csv").exits(0);
    shell.latin("check s.csv").exits(0).shows("Latin: 60 runs");
    assert_eq!(shell.rows_with("$2 + 4 <= $3 && $3 * $4 <= 250"), 62);

    // Factors that are taken from a record bring their constraints.
    shell.latin("new --factors s.csv.toml --runs 50 -o other.csv && mv other.csv s.csv").exits(0);
    assert_eq!(shell.rows_with("$2 + 4 <= $3 && $3 * $4 <= 250"), 50);
}

#[test]
fn a_mixture_sums_to_one_as_it_is_printed_and_says_what_is_latin() {
    let shell = Shell::new();
    shell
        .latin(&format!("{SQUARE} --factor c=0:1 --where 'a + b + c == 1' --runs 20,40 -o s.csv"))
        .exits(0)
        .says("factor c is computed from the others");
    assert_eq!(shell.rows_with("($3 + $4 + $5 - 1)^2 < 1e-30 && length($5) < 15"), 40);
    shell.latin("check s.csv").exits(0).shows("factor c: computed from the others");
    shell
        .latin("check s.csv --json")
        .shows(r#""follows":true"#)
        .shows(r#""where":["a + b + c == 1"]"#);
    shell.edit(r#"NR > 1 { for (at = 3; at < 6; at++) $at = sprintf("%.4f", $at) } 1"#);
    shell.latin("check s.csv").exits(0);
    shell.edit("NR == 9 { $5 += 0.002 } 1");
    shell.latin("check s.csv").exits(1).shows("row 8 breaks `a + b + c == 1`");
}

#[test]
fn a_run_outside_fails_the_check_and_stops_an_extension_until_it_is_set_aside() {
    let shell = triangle(20);
    shell.edit("NR == 5 { $2 = 0.5; $3 = 0.501 } 1");
    shell
        .latin("check s.csv --plot s.svg")
        .exits(1)
        .shows("not within the constraints")
        .shows("row 4 breaks `a + b <= 1`");
    assert!(
        ["ruled out", "outside the constraints"]
            .iter()
            .all(|key| shell.read("s.svg").contains(key))
    );
    shell.latin("extend s.csv --to 40").refuses("row 4 breaks `a + b <= 1`").says("--outside keep");
    shell.latin("extend s.csv --outside keep -o s.csv").exits(0);
    shell
        .latin("check s.csv")
        .exits(0)
        .shows("1 row is outside the constraints, and stays in the table but does not count: 4");
}

#[test]
fn a_later_constraint_treats_old_runs_as_a_narrowed_range_does() {
    let shell = Shell::new();
    shell.latin(&format!("{SQUARE} --runs 20 -o s.csv")).exits(0);
    shell.fill("NR <= 11");
    let extend = "extend s.csv --where 'a < 0.5' -o s.csv";
    shell.latin(extend).refuses("without knowing which runs were started").says("--done 10");
    shell.latin(&format!("{extend} --done 10")).refuses("break `a < 0.5`");
    shell.latin(&format!("{extend} --done 10 --outside keep")).exits(0);
    assert_eq!([shell.rows_with("$2 < 0.5"), shell.rows_with("$4 != \"\"")], [20, 10]);
}

#[test]
fn a_study_is_judged_by_its_recorded_strata_until_its_constraints_are_edited() {
    let shell = triangle(20);
    let record = shell.read("s.csv.toml");
    let (head, _) = record.split_once("\nb = [[").unwrap();
    shell.write("s.csv.toml", format!("{head}\nb = [[0.0, 0.0], [1.0, 1.0]]\n"));
    shell.latin("check s.csv").exits(1).shows("factor a: 20 of 20");
    shell.write("s.csv.toml", format!("{head}\nb = [[0.0, 0.5], [1.0, 0.2]]\n"));
    shell.latin("check s.csv").refuses("delete [strata]");
    shell.write("s.csv.toml", head);
    shell.latin("check s.csv").exits(0);

    shell.write("s.csv.toml", record.replace("a + b <= 1", "a + b <= 5"));
    shell.latin("extend s.csv --to 200 --effort 0.01 -o s.csv").exits(0);
    assert!(shell.rows_with("$2 + $3 > 1") > 80);
}

#[test]
fn expressions_mean_what_awk_computes() {
    let cases = [
        ("-a^2 + 2^-1 > b / 2 / 2", "-($2^2) + 0.5 > $3 / 4"),
        ("a ** 2 ** 0.5 <= b - -0.1", "$2^(2^0.5) <= $3 + 0.1"),
        ("0.2 < a <= b < 0.9", "0.2 < $2 && $2 <= $3 && $3 < 0.9"),
        ("a < 0.3 or b < 0.5 AND not (n == 2)", "$2 < 0.3 || $3 < 0.5 && $4 != 2"),
        (
            "not (a < 0.5 or n in (1, 3)) || m != Pd",
            "!($2 < 0.5 || $4 == 1 || $4 == 3) || $5 != \"Pd\"",
        ),
        ("m not in [pt, \"N i\"] | a × n ≥ 2", "$5 == \"Pd\" || $2 * $4 >= 2"),
        ("sqrt(a - 0.5) < 2 or not ln(b - 0.7) > 9", "$2 >= 0.5 || $3 >= 0.7"),
        (
            "max(a, b, 0.3) / min(n, 2) * a / (1 + b) > .1",
            "($2 > $3 && $2 > .3 ? $2 : $3 > .3 ? $3 : .3) / ($4 < 2 ? $4 : 2) * $2 / (1 + $3) > .1",
        ),
        (
            "abs(sin(pi * a)) > exp(-n) + log10(1e1 * b)",
            "sin(atan2(0, -1) * $2) > exp(-$4) + log(10 * $3) / log(10)",
        ),
        ("n * 0.1 <= 0.3 and floor(n * 0.7 / 0.7) == n", "$4 <= 3"),
    ];
    let shell = Shell::new();
    shell
        .latin("new --factor a=0:1 --factor b=0:1 --factor n=1:4:int --factor 'm=choice:Pd:Pt:N i' --runs 300 -o s.csv")
        .exits(0);
    for (ours, awks) in cases {
        let report = shell.latin(&format!("check s.csv --json --where '{ours}'")).exits(1).stdout;
        let report: serde_json::Value = serde_json::from_str(&report).unwrap();
        let outside =
            shell.run(&format!("awk -F, 'NR > 1 && !({awks}) {{ print $1 }}' s.csv")).stdout;
        let outside: Vec<u64> = outside.lines().map(|row| row.parse().unwrap()).collect();
        assert_eq!(report["outside"], serde_json::json!(outside), "{ours}");
    }
}

#[test]
fn any_name_can_be_written() {
    let shell = Shell::new();
    shell.write(
        "list.json",
        r#"{"bore (mm)": [0, 1], "and": [0, 1], "it's \"x\"": [0, 1], "Größe": [0, 1]}"#,
    );
    shell.write("rule", r#"`bore (mm)` < 'and' and "it's ""x""" < größe"#);
    shell.latin(r#"new --factors list.json --where "$(cat rule)" --runs 12 -o s.csv"#).exits(0);
    shell.latin("extend s.csv --to 24 -o s.csv").exits(0);
    assert_eq!(shell.rows_with("$2 < $3 && $4 < $5"), 24);
    shell.latin("check s.csv --where 'bore (mm) < 1'").refuses(r#"goes in quotes: "bore (mm)""#);
}

#[test]
fn a_mistake_is_pointed_at_and_an_empty_region_is_named() {
    let shell = Shell::new();
    let new = |condition: &str| {
        shell.latin(&format!("{SQUARE} --factor m=choice:Pd:Pt --runs 5 --where '{condition}'"))
    };
    new("a + <= 1").refuses("expected a number or a factor").says("| a + <= 1\n   |     ^");
    for (condition, cause, column) in [
        ("a + b", "needs a comparison", 1),
        ("a < c", "no factor is named `c`", 5),
        ("a < 0,5", "expected an operator", 6),
        ("(a < 1", "closing bracket", 7),
        ("1 < log(a)", "write ln or log10", 5),
        ("a < sqrt(1, 2)", "takes one argument", 5),
        ("a < 1 / 0", "no finite value", 5),
        ("m == Au", r#"which has "Pd", "Pt""#, 6),
        ("m < Pd", "no order", 1),
        ("a + m < 1", "cannot be used as a number", 5),
        ("a * b == 0.1", "must be linear", 1),
        ("a < 0.5 or a == b", "must hold in every run", 12),
        (&format!("{}a{} < 1", "(".repeat(33), ")".repeat(33)), "at most 32 deep", 34),
        (&format!("a{} < 1", "+a".repeat(2000)), "at most 4000 characters", 4001),
    ] {
        new(condition).refuses(cause).says(&format!("the constraint, line 1, column {column}\n"));
    }
    new("a + b < 0.5' --where 'm == Pd' --where 'a > 0.6")
        .refuses("obeys `a + b < 0.5` and `a > 0.6` together");
    new("a < b' --correlation 'a,b=0.3")
        .refuses("a correlation cannot be combined with constraints");
    triangle(5).latin("repair s.csv").refuses("a repair cannot be combined with constraints");
}

#[test]
fn a_study_from_a_pool_is_extended_once_its_rule_is_stated() {
    let shell = Shell::new();
    shell.latin("new --factor a=0:1 --factor b=0:1 --runs 500 > pool.csv").exits(0);
    shell
        .latin("select pool.csv --factor a --factor b --where 'a + b <= 1' --runs 10 --effort 0.05 -o s.csv")
        .exits(0)
        .says("of the pool, outside the constraints");
    shell.latin("select pool.csv --keep s.csv --runs 20 --effort 0.05 -o s.csv").exits(0);
    shell.latin("extend s.csv --to 40").refuses("`select` chose").says("use --where");
    shell.latin("extend s.csv --to 40 --bounds 0:1 --where 'a + b <= 1' -o s.csv").exits(0);
    shell.latin("extend s.csv --to 80 -o s.csv").exits(0);
    assert_eq!(shell.rows_with("$2 + $3 <= 1"), 80);
}

/// The constraint that a message suggests.
fn suggested(messages: &str) -> &str {
    let line = messages.lines().find(|line| line.contains("to rule out the place of")).unwrap();
    line.split_once("use --where ").unwrap().1
}

#[test]
fn a_corner_that_fails_gets_a_fence_at_once_and_the_fence_ends_the_failures() {
    let shell = Shell::new();
    shell.latin(&format!("{SQUARE} --factor c=0:1 --runs 60 -o s.csv")).exits(0);
    let run_all = r#"NR > 1 && $y == "" { $y = ($2 > 0.6 && $3 < 0.4) ? "crash" : 1 } 1"#;
    shell.edit(run_all);
    let crashes = shell.rows_with(r#"$5 == "crash""#);
    let ran =
        shell.latin("extend s.csv --failed y=crash").exits(0).says("the failed runs lie together");
    let ran = ran.says(&format!("to rule out the place of the {crashes} failed runs"));
    let fence = suggested(&ran.stderr);
    assert!(fence.starts_with("'a < 0.") && fence.contains(" or b > 0."), "{fence}");

    let fenced =
        shell.latin(&format!("extend s.csv --failed y=crash --where {fence} -o s.csv")).exits(0);
    assert!(!fenced.stderr.contains("fence"));
    shell.edit(run_all);
    assert_eq!(shell.rows_with(r#"$5 == "1""#), 60);
}

#[test]
fn a_replacement_that_fails_too_is_told_at_once() {
    let shell = Shell::new();
    shell.latin(&format!("{SQUARE} --runs 20 -o s.csv")).exits(0);
    assert!(
        !shell.latin("extend s.csv --failed 7 -o s.csv").exits(0).stderr.contains("failed too")
    );
    shell
        .latin("extend s.csv --failed 21")
        .exits(0)
        .says("a replacement has failed too")
        .says("use --where");
}

#[test]
fn failures_at_random_are_seldom_taken_for_a_cluster() {
    let shell = Shell::new();
    shell.latin(&format!("{SQUARE} --factor c=0:1 --factor d=1:5:int --runs 40 -o s.csv")).exits(0);
    let is_warned = |&round: &usize| {
        let ids =
            [1, 8, 13, 21, 34].map(|step| ((round + step * (1 + round / 40)) % 40 + 1).to_string());
        shell
            .latin(&format!("check s.csv --failed {}", ids.join(",")))
            .stderr
            .contains("lie together")
    };
    assert!((0..60).filter(is_warned).count() <= 5);
}
