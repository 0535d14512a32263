//! `--factors`, on lists as people keep them.

use crate::shell::{Ran, Shell, run};

const LINEAR: &str = "speed=10:15, load=40:60, rate=0.0001:0.1";

#[track_caller]
pub fn assert_means(ran: Ran, meaning: &str) {
    ran.exits(0).says(&format!("the file lists these factors: {meaning}\n"));
}

pub fn with_list(text: &str) -> Ran {
    let shell = Shell::new();
    shell.write("list", text);
    shell.run("nrooks latin new --runs 4 --factors list")
}

#[test]
fn the_fixtures_mean_what_is_expected() {
    let new = |file| {
        run(&format!("nrooks latin new --runs 4 --factors $ROOT/tests/fixtures/factors/{file}"))
    };
    for file in [
        "three-columns.txt",
        "min-max.csv",
        "in-columns.csv",
        "r-default-header.csv",
        "wrapped.json",
        "two-maps.json",
    ] {
        assert_means(new(file), LINEAR);
    }
    for file in [
        "as-flags.txt",
        "pasted-flags.txt",
        "with-notes.csv",
        "log-flag.csv",
        "prior-column.csv",
        "nested.yaml",
        "tables.toml",
    ] {
        assert_means(new(file), &format!("{LINEAR}:log"));
    }
    assert_means(
        new("with-types.csv"),
        &format!("{LINEAR}:log, blades=2:5:int, alloy=choice:steel:brass:zinc"),
    );
    for file in ["salib-with-distributions.txt", "salib-numbered-groups.txt"] {
        assert_means(new(file), "speed=10:15, load=normal:50:5");
    }
    assert_means(new("greek-names.txt"), "speed=10:15, alpha=40:60, beta=0.0001:0.1");
    assert_means(
        new("sweep.yaml"),
        "speed=10:15, load=40:60:int, rate=0.0001:0.1:log, drag=1:7.3890560989307:log, alloy=choice:steel=0.75:brass=0.25, belts=const:2",
    );
    new("three-numbers.txt").refuses("nothing says which two");
}

#[test]
fn other_shapes() {
    for (list, meaning) in [
        ("a,1,2\nb,3,4,log\n", "a=1:2, b=3:4:log"),
        ("My factors\nbelt speed  10  15  m/s\n", "'belt speed'=10:15"),
        ("# name min max\na 1 2\n", "a=1:2"),
        ("# name,min,max,group,dist\na,1,2,NA,lognorm\n", "a=lognormal:1:2"),
        ("a = [1, 2]\nb = \"1:6:int\"  # passes\n", "a=1:2, b=1:6:int"),
        ("a: [1, 2]\nb: -3..4\n", "a=1:2, b=-3:4"),
        ("--factor 'a b=1:2' \\\n  --factor=c=0:1:step=0.5\n", "'a b'=1:2, c=0:1:step=0.5"),
        ("a 1:2\nb choice:x:y\n", "a=1:2, b=choice:x:y"),
        ("Pump study\n\nFactor;Upper bound (SI);Lower bound (SI)\na;2,5;1,250\n", "a=1.25:2.5"),
        ("| name | low | high |\n|---|---|---|\n| a | 1 | 2 |\n", "a=1:2"),
        ("\"min\",\"max\"\n\"a\",1,2\n", "a=1:2"),
        (",name,min,max\n0,a,1,2\n1,b,3,3\n", "a=1:2, b=const:3"),
        ("name,a,b\nunit,m,s\nlow,1,3\nhigh,2,4\nscale,linear,log\n", "a=1:2, b=3:4:log"),
        ("a;b;;Remarks\n1;3;min;ok\n2;4;max;ok\n", "a=1:2, b=3:4"),
        ("name,min,max\n,-,-\na,1,2\n", "a=1:2"),
        ("name,range\na,1-2\nb,-1 to 1\nc,normal:0:1\n", "a=1:2, b=-1:1, c=normal:0:1"),
        ("name,min,max,step,type\na,1,2,0.5,\nb,1,8,,log int\n", "a=1:2:step=0.5, b=1:8:log:int"),
        ("name,levels\na,x|y\nb,\"2, 1, 4\"\n", "a=choice:x:y, b=choice:1:2:4"),
        (
            "name,dist,mean,sd,min,max\na,Normal,5,1,0,\nb,uniform,,,1,2\n",
            "a=normal:5:1:0:inf, b=1:2",
        ),
        ("name,dist,min,mode,max\na,triangular,1,2,4\n", "a=triangular:1:2:4"),
        ("name,type,value,min,max\ng,fixed,9.81,,\n", "g=const:9.81"),
        ("mu,1,2\nsigma,3,4\n", "mu=1:2, sigma=3:4"),
        ("My factors\nshape 1 2\nscale 3 4 log\n", "shape=1:2, scale=3:4:log"),
        ("type choice:a:b\nrange 1:2\n", "type=choice:a:b, range=1:2"),
        ("name,min,max\nlow,1,2\nhigh,3,4\n", "low=1:2, high=3:4"),
        ("name,a,b\ndist,normal,normal\nmean,1,2\nsd,3,4\n", "a=normal:1:3, b=normal:2:4"),
        ("\"\",\"V1\",\"V2\",\"V3\"\n\"1\",\"a\",1,2\n", "a=1:2"),
        (",0,1\na,1,2\n", "a=1:2"),
        ("Study: pumps\nname,min,max\na,1,2\n", "a=1:2"),
        ("Study: pumps\na 1 2\n", "a=1:2"),
        ("name,dist,min,mode,max,step\na,PERT,1,2,4,0.5\n", "a=pert:1:2:4:step=0.5"),
        ("name,dist,mean,sd,int\na,normal,50,5,yes\n", "a=normal:50:5:step=1"),
        ("name,choices,weights\na,x;y,1;3\n", "a=choice:x=0.25:y=0.75"),
        ("name;values;probabilities\na;3.9|3.10;0,25|0,75\n", "a=choice:3.10=0.75:3.9=0.25"),
        ("name;choices\na;0,5 1,5\n", "a=choice:0.5:1.5"),
        ("name,choices\na,x=25%|y=75%\n", "a=choice:x=0.25:y=0.75"),
        (r#"{"z": [1, 2], "a": ["x", "y"], "n": "1:3:int"}"#, "z=1:2, a=choice:x:y, n=1:3:int"),
        (r#"{"names": ["a"], "bounds": [[5, 1]], "dists": ["norm"]}"#, "a=normal:5:1"),
        ("[\n {\"name\": \"a\", \"min\": 1, \"max\": 2, \"log\": true}\n]", "a=1:2:log"),
    ] {
        assert_means(with_list(list), meaning);
    }
}

#[test]
fn a_meaning_is_never_guessed() {
    for (list, cause) in [
        ("", "no factor"),
        ("name,p1,p2\na,1,2\n", "line 1"),
        ("name,mean,sd\na,1,2\n", "needs a lower and an upper bound"),
        ("# name mean sd\na 1 2\n", "needs a lower and an upper bound"),
        ("a 1 2 norm\n", "bounds or this distribution's parameters"),
        ("a 1 2 g triang\n", "spell it out"),
        ("a,normal,1,2\n", "cannot tell what this column is"),
        ("a normal 1 2\n", "cannot tell what this column is"),
        ("name,dist,min,max\na,normal,1,2\n", "`mean` and `sd`"),
        ("name,dist,mean,sd\na,lognormal,1,2\n", "those of its log"),
        ("name,type,min,max\na,cauchy,1,2\n", "line 2, column 3"),
        ("name,min,lower,max\na,1,2,3\n", "`min` and `lower`"),
        ("name,min,max\na,0,5,1,5\n", "has 5 cells"),
        ("name;min;max\na;1.000;2.500\n", "thousands"),
        ("name,min,max\na,1,2 mm\n", "`2 mm` is not a number"),
        ("name,min,max\na,2,1\n", "lower first"),
        ("name,min,max\na,1,2\nb,1,3\nTotal,2,5\n", "sums up"),
        ("a,1,2,TRUE\n", "what this flag is for"),
        ("name,choices\na,cast iron\n", "one label or two"),
        ("name,choices\na,\"T=20, P=30\"\n", "labels from weights"),
        ("a,1,10,1,int\n", "nothing says which two"),
        ("a 1 2 exponential\n", "none of the kinds that can be sampled"),
        ("name,min,max,sd\na,1,2,3\n", "`sd` does not go with 1:2"),
        ("name,type,min,max,weight\na,float,1,2,3\n", "`weight` does not go with 1:2"),
        ("name,choices,weights\na,x;y,1;2;3\n", "3 weights for 2 choices"),
        ("a=1:2\na=3:4\n", "twice"),
        ("a=1:2\nb=3\n", "line 2"),
        (r#"{"a": [1, 2, 3]}"#, "factor `a`"),
    ] {
        with_list(list).refuses(cause);
    }
}

#[test]
fn a_column_that_may_change_a_factor_is_understood_or_refused() {
    let with = |heading: &str, [first, second]: [&str; 2]| {
        with_list(&format!("name,min,max,{heading}\na,1,2,{first}\nb,3,4,{second}\n"))
    };
    for heading in ["LogFlag", "use_log", "log10", "is log?", "LOG_TRANSFORM", "logspace"] {
        assert_means(with(heading, ["1", "0"]), "a=1:2:log, b=3:4");
    }
    for heading in ["prior", "sampling", "Prior distribution", "Verteilung"] {
        assert_means(with(heading, ["log-uniform", "uniform"]), "a=1:2:log, b=3:4");
    }
    for (heading, cells) in [
        ("Units", ["log", "1"]),
        ("Default value", ["1.5", "3.5"]),
        ("Notes", ["log scale?", "N(0;1)"]),
        ("owner", ["Ana", "the number two team"]),
    ] {
        assert_means(
            with(heading, cells).says(&format!("passed over in the list of factors: `{heading}`")),
            "a=1:2, b=3:4",
        );
    }
    for (heading, cells) in [
        ("multiplier", ["1000", "1"]),
        ("active", ["yes", "no"]),
        ("how", ["uniform", "by eye"]),
        ("how", ["drawn on a log axis", "by eye"]),
        ("role", ["output", "input"]),
        ("Verteilung", ["logarithmisch", "gleich"]),
        ("rule", ["a < b", ""]),
        ("log_base", ["e", "e"]),
        ("prior family", ["wide", "wide"]),
    ] {
        with(heading, cells)
            .refuses(&format!("`{heading}` may change what a factor means"))
            .says("line 2");
    }
    with("comment", ["loguniform", ""]).says("warning: `loguniform` under `comment` changes no");
    with("prior", ["uniform", "jeffreys"])
        .refuses("`jeffreys` is none of the kinds")
        .says("line 3");
    with_list("name,min (log10),max (log10)\na,-4,-1\n").refuses("`min (log10)` may change");
}

#[test]
fn a_design_with_no_header_is_matched_by_position() {
    let shell = Shell::new();
    shell.write("list", "speed 10 15\nload 40 60\n");
    shell.write("runs", "11 55\n14 45\n");
    shell
        .run("nrooks latin check runs --factors list")
        .exits(0)
        .says("speed is column 1, load is column 2");
    shell
        .run("nrooks latin extend runs --factors list --to 4 -o runs && nrooks latin check runs")
        .exits(0)
        .shows("4 runs");
    shell.write("wider", "11 55 3\n14 45 4\n");
    shell.run("nrooks latin check wider --factors list").exits(2);
}

#[test]
fn columns_are_matched_by_name_and_flags_come_last() {
    let shell = Shell::new();
    shell.write("list", "speed 10 15\nload 40 60\n");
    shell.write("runs", "y,Load,speed,k\n0.3,45,14,1\n0.4,55,11,2\n");
    shell
        .run("nrooks latin check runs --factors list --factor k=1:2:int")
        .exits(0)
        .shows("3 factors");
    shell.run("nrooks latin check runs --factors list --factor speed=10:20").exits(1);
    shell.run("nrooks latin check - --factors - < list").refuses("both be standard input");
}

#[test]
fn json_keeps_its_order_and_has_no_key_twice() {
    let new = |list: &str| run(&format!("echo '{list}' | nrooks latin new --runs 1 --factors -"));
    new(r#"{"a": ["z", "y"], "b": [0, 1], "z": [0, 1]}"#).exits(0).shows("run,a,b,z\n");
    new(r#"{"a": [0, 1], "b": [0, 1], "a": [0, 2]}"#).refuses("`a` is given twice");
    new(r#"[{"name": "a", "min": 0, "max": 1, "max": 2}]"#).refuses("`max` is given twice");
}
