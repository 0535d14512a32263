//! Criteria, effort and correlations.

use serde_json::Value;

use crate::shell::{Shell, has_tools, run};

const FACTORS: &str = "--factor a=0:1 --factor b=1:9:log --factor c=normal:0:1";

fn report(making: &str) -> Value {
    let script =
        format!("nrooks latin new {FACTORS} {making} | nrooks latin check - {FACTORS} --json");
    serde_json::from_str(&run(&script).exits(0).stdout).unwrap()
}

#[test]
fn new_and_extend_search_unless_told_not_to() {
    let made = |command: &str| run(&format!("{command} {FACTORS}")).exits(0).stdout;
    let new = |flags| made(&format!("nrooks latin new --runs 8 {flags}"));
    let extend = |flags| made(&format!("echo run,a,b,c | nrooks latin extend - --to 8 {flags}"));
    let (searched, plain) = (new("--criterion wraparound"), new("--criterion none"));
    assert_ne!(searched, plain);
    assert_eq!(
        [new(""), new("--optimize"), extend(""), extend("--effort 1")],
        [searched.as_str(); 4]
    );
    assert_eq!(
        [extend("--criterion none"), extend("--optimize --criterion none")],
        [plain.as_str(); 2]
    );
}

#[test]
fn check_sets_each_measure_beside_a_random_design_s() {
    let names = ["wraparound", "discrepancy", "least_distance", "maxpro", "largest_correlation"];
    for (criterion, name) in
        ["wraparound", "discrepancy", "maximin", "maxpro", "correlation"].into_iter().zip(names)
    {
        let effort = if criterion == "wraparound" { 1.0 } else { 0.01 };
        let report = report(&format!("--runs 24 --effort {effort} --criterion {criterion}"));
        let ratio = report[name].as_f64().unwrap() / report["random"][name].as_f64().unwrap();
        // Much of the wrap-around discrepancy is the same in every Latin design.
        let most = if criterion == "wraparound" { 0.7 } else { 0.6 };
        assert!(if criterion == "maximin" { ratio > 2.0 } else { ratio < most }, "{name}: {ratio}");
    }
    run("printf 'a,b,c\n0.1,0.9,0.5\n0.1,0.5,0.1\n0.9,0.1,0.9\n0.6,0.3,0.3\n' | nrooks latin check -")
        .shows("\n  least distance      0.5657 ")
        .shows("\n  largest correlation 0.949 ")
        .shows("the pair is a and b\n  MaxPro              infinite ");
}

#[test]
fn a_seed_gives_one_file_on_any_number_of_cores_and_any_machine() {
    let new =
        "nrooks latin new --runs 30 --factor a=0:1 --factor b=0:1 --factor c=1:4:int --effort 0.1";
    let all = format!(
        "for c in discrepancy maximin maxpro correlation; do $PREFIX {new} --criterion $c --correlation a,b=0.3; done | cksum"
    );
    let sum = run(&all).exits(0).stdout;
    // It changes with the search, but must not with the build or the processor.
    assert_eq!(sum, "1999996189 3228\n");
    let usual = "nrooks latin new --runs 20,30 --factor a=0:1 --factor b=0:1 --factor c=1:4:int";
    assert_eq!(run(&format!("{usual} | cksum")).stdout, "1513513692 869\n");
    let lattice = "for runs in 64,128 3000; do $PREFIX nrooks latin new --runs $runs --factor a=0:1 --factor b=0:1 --factor c=1:4:int --factor d=0:1; done | cksum";
    let lattice_sum = run(lattice).stdout;
    assert_eq!(lattice_sum, "1830895195 141593\n");
    if has_tools(&["taskset"]) {
        let first_core = "$(taskset -cp $$ | grep -oE '[0-9]+' | sed -n 2p)";
        let on_one_core = |script| run(&format!("PREFIX=\"taskset -c {first_core}\"; {script}"));
        assert_eq!(on_one_core(all.as_str()).exits(0).stdout, sum);
        assert_eq!(on_one_core(lattice).exits(0).stdout, lattice_sum);
    }
}

#[test]
fn correlations_are_reported_or_refused() {
    let new =
        |flags: &str| run(&format!("nrooks latin new --runs 30 --effort 0.01 {FACTORS} {flags}"));
    new("--correlation a,b=0.8 --correlation 'C, a = -0,25'")
        .exits(0)
        .says("note: the rank correlation of a and b is 0.800, where you asked for 0.8")
        .says("note: the rank correlation of c and a is -0.250, where you asked for -0.25");
    new("--factor 'd,e=0:1' --correlation d,e,a=1").exits(0).says("of d,e and a is 1.000");
    new("--factor d=choice:0:1 --correlation a,d=1")
        .exits(0)
        .says("warning: the rank correlation of a and d is 0.867");
    new("--correlation a,b=0.9 --correlation b,c=0.9 --correlation a,c=-0.9").refuses(
        "no data can have all these correlations at once; they would fit at 55% of their size",
    );
    new("--correlation a,z=0.5").refuses("no factor is named `z`; the factors are `a`, `b`, `c`");
    new("--correlation a,b=80").refuses("the correlation of a and b must be from -1 to 1");
    new("--correlation a=0.5").refuses("as in speed,load=0.8");
    new("--criterion best").refuses("maximin");
    run("nrooks latin new --runs 3 --factor a=0:1 --effort -1").refuses("above 0");
}

#[test]
fn correlated_old_rows_are_pointed_out_unless_that_is_what_was_asked() {
    let shell = Shell::new();
    shell
        .run(&format!(
            "nrooks latin new --runs 20 --effort 0.01 {FACTORS} --correlation a,c=0.8 > a.csv"
        ))
        .exits(0);
    let extend =
        |flags| shell.run(&format!("nrooks latin extend a.csv --to 40 {FACTORS} {flags}")).exits(0);
    let warning = "warning: in the old rows a and c have a rank correlation of 0.80";
    extend("--effort 0.01")
        .says(warning)
        .says("the new runs keep it")
        .says("use --correlation 'a,c=0.00'");
    extend("--criterion none")
        .says(warning)
        .says("will have none")
        .says("use --correlation 'a,c=0.80'");
    extend("--optimize --correlation a,c=0").says("of a and c is 0.000");
    let kept = extend("--effort 0.01 --correlation c,a=0.80").says("is 0.800");
    assert!(!kept.stderr.contains("warning"), "{}", kept.stderr);
    extend("--correlation a,c=-0.9").says("no nearer one was found with the old rows as they are");
}

#[test]
fn a_study_made_with_no_search_gets_none_until_one_is_asked_for() {
    let shell = Shell::new();
    shell.latin(&format!("new --runs 10 {FACTORS} --criterion none -o s.csv")).exits(0);
    let extend = |flags| shell.latin(&format!("extend s.csv --to 20 {flags}")).exits(0).stdout;
    assert_eq!(extend(""), extend("--criterion none"));
    assert_eq!(extend("--optimize"), extend("--criterion wraparound"));
    assert_ne!(extend(""), extend("--optimize"));
}

#[test]
fn a_record_from_repair_does_not_turn_the_search_off() {
    let shell = Shell::new();
    shell.write("in.csv", "a,b\n0.1,0.2\n0.15,0.9\n0.7,0.4\n0.9,0.6\n");
    shell.latin("repair in.csv --factor a=0:1 --factor b=0:1 -o s.csv").exits(0);
    let extend = |flags| shell.latin(&format!("extend s.csv --to 20 {flags}")).exits(0).stdout;
    assert_eq!(extend(""), extend("--criterion wraparound"));
}

#[test]
fn a_lattice_goes_on_from_its_printed_table_in_any_order_and_with_no_record() {
    let factors = "--factor a=10:15 --factor b=1:9:log --factor c=0:1 --factor d=triangular:0:0:1";
    let grown = run(&format!(
        "nrooks latin new --runs 500 {factors} | (read -r header; echo $header; sort -t, -k3) | nrooks latin extend - --to 1000 {factors}"
    ));
    let shares = |row: &str| {
        let cells: Vec<f64> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
        [(cells[1] - 10.0) / 5.0, cells[2].log(9.0), cells[3], 1.0 - (1.0 - cells[4]).powi(2)]
    };
    let rows: Vec<[f64; 4]> = grown.exits(0).stdout.lines().skip(1).map(shares).collect();
    for factor in 0..4 {
        let mean = rows.iter().map(|row| row[factor]).sum::<f64>() / 1000.0;
        // Values drawn at random within their strata would be off by about 0.00001.
        assert!((mean - 0.5).abs() < 1e-6, "factor {factor}: {mean}");
    }
}

#[test]
fn sizes_that_bias_a_stage_are_warned_of() {
    let new = |sizes| run(&format!("nrooks latin new --runs {sizes} --factor a=0:1")).exits(0);
    new("1..17").says("warning: these sizes are too close").says("off by 11 percentage points");
    assert!(
        ["20,30,50,100", "10..100+10"]
            .into_iter()
            .all(|sizes| !new(sizes).stderr.contains("warning"))
    );
}

#[test]
fn replacements_near_failed_runs_are_warned_of() {
    let (shell, factors) = (Shell::new(), "--factor a=0:1 --factor b=0:1");
    let run = |at: i32| {
        format!("0.{:02}5,0.{:02}5\n", 5 * at, 5 * if at < 3 { at } else { 3 + at * 7 % 17 })
    };
    shell.write("s.csv", format!("a,b\n{}", (0..20).map(run).collect::<String>()));
    let extend = |failed| {
        shell
            .run(&format!("nrooks latin extend s.csv {factors} --to 20 --failed {failed}"))
            .exits(0)
    };
    extend("1,2,3").says("warning: 3 new runs lie close to a failed run").says("--where");
    assert!(!extend("1,20").stderr.contains("warning"));
}
