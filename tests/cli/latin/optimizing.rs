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
fn new_searches_unless_told_not_to_and_extend_only_when_told() {
    let made = |command: &str| run(&format!("{command} {FACTORS}")).exits(0).stdout;
    let new = |flags| made(&format!("nrooks latin new --runs 8 {flags}"));
    let extend = |flags| made(&format!("echo run,a,b,c | nrooks latin extend - --to 8 {flags}"));
    let (searched, plain) = (new("--criterion wraparound"), new("--criterion none"));
    assert_ne!(searched, plain);
    assert_eq!(
        [new(""), new("--optimize"), extend("--optimize"), extend("--effort 1")],
        [searched.as_str(); 4]
    );
    assert_eq!([extend(""), extend("--optimize --criterion none")], [plain.as_str(); 2]);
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
        .shows("that of a and b\n  MaxPro              infinite ");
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
    assert_eq!(sum, "2633650486 3228\n");
    let usual = "nrooks latin new --runs 20,30 --factor a=0:1 --factor b=0:1 --factor c=1:4:int";
    assert_eq!(run(&format!("{usual} | cksum")).stdout, "3964957970 869\n");
    if has_tools(&["taskset"]) {
        let first_core = "$(taskset -cp $$ | grep -oE '[0-9]+' | sed -n 2p)";
        let on_one_core = run(&format!("PREFIX=\"taskset -c {first_core}\"; {all}")).exits(0);
        assert_eq!(on_one_core.stdout, sum);
    }
}

#[test]
fn correlations_are_reported_or_refused() {
    let new =
        |flags: &str| run(&format!("nrooks latin new --runs 30 --effort 0.01 {FACTORS} {flags}"));
    new("--correlation a,b=0.8 --correlation 'C, a = -0,25'")
        .exits(0)
        .says("note: the rank correlation of a and b is 0.800, for 0.8 asked")
        .says("note: the rank correlation of c and a is -0.250, for -0.25 asked");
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
    extend("").says(warning).says("will have none").says("use --correlation 'a,c=0.80'");
    extend("--optimize --correlation a,c=0").says("of a and c is 0.000");
    let kept = extend("--effort 0.01 --correlation c,a=0.80").says("is 0.800");
    assert!(!kept.stderr.contains("warning"), "{}", kept.stderr);
    extend("--correlation a,c=-0.9").says("no nearer one was found with the old rows as they are");
}

#[test]
fn extend_suggests_a_search_where_it_would_help() {
    let suggests = |old: usize, flags: &str| {
        let script = format!(
            "nrooks latin new --runs {old} --effort 0.001 {FACTORS} | nrooks latin extend - {flags}"
        );
        run(&script).exits(0).stderr.contains("more evenly, use --optimize")
    };
    assert!(suggests(10, &format!("--to 20 {FACTORS}")));
    assert!(!suggests(2, &format!("--to 4 {FACTORS}")));
    assert!(!suggests(10, "--to 20 --factor a=0:1"));
    assert!(!suggests(10, &format!("--to 20 {FACTORS} --criterion none")));
}

#[test]
fn sizes_that_bias_a_stage_are_warned_of() {
    let new = |sizes| run(&format!("nrooks latin new --runs {sizes} --factor a=0:1")).exits(0);
    new("1..17").says("warning: these sizes leave too few designs").says("biased by 11 in 100");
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
    extend("1,2,3").says("warning: 3 new runs land on or close to a failed run").says("`select`");
    assert!(!extend("1,20").stderr.contains("warning"));
}
