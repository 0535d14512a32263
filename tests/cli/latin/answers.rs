//! `next`, `fill` and `estimate`, through real files.

use serde_json::Value;

use crate::shell::Shell;

const NEW: &str = "new --factor a=0:1 --factor b=10:20 --column y --effort 0.05";

/// Runs the next batch of `s.csv`, whose result is e^a × b. Its true mean is 15 (e − 1).
const RUN_NEXT: &str = r#"nrooks latin next s.csv | awk -F, 'NR > 1 { printf "%s,%.12g\n", $1, exp($(NF - 2)) * $(NF - 1) }' | nrooks latin fill s.csv"#;
const TRUE_MEAN: f64 = 15.0 * (std::f64::consts::E - 1.0);

fn planned(flags: &str) -> Shell {
    let shell = Shell::new();
    shell.latin(&format!("{NEW} {flags} -o s.csv")).exits(0);
    shell
}

fn finished(flags: &str) -> Shell {
    let shell = planned(flags);
    shell.run(RUN_NEXT).exits(0);
    shell
}

impl Shell {
    fn answers(&self, flags: &str) -> Value {
        serde_json::from_str(&self.latin(&format!("estimate s.csv --json {flags}")).exits(0).stdout)
            .unwrap()
    }

    fn next_ids(&self) -> String {
        self.run("nrooks latin next s.csv | cut -d , -f 1 | xargs")
            .exits(0)
            .stdout
            .trim()
            .to_owned()
    }
}

fn interval(answer: &Value) -> std::ops::RangeInclusive<f64> {
    answer["low"].as_f64().unwrap()..=answer["high"].as_f64().unwrap()
}

#[test]
fn next_gives_what_is_left_of_the_earliest_stage_and_at_last_only_the_header() {
    let shell = planned("--runs 3,6");
    let table = shell.read("s.csv");
    let first: String = table.split_inclusive('\n').take(4).collect();
    assert_eq!(shell.latin("next s.csv").exits(0).says("3 runs to make, in stage 1").stdout, first);

    shell.run("printf '2,7\\n3,crash\\n5,7\\n' | nrooks latin fill s.csv").exits(0);
    assert_eq!(shell.next_ids(), "run 1");
    shell.latin("next s.csv").says("--failed y=crash");
    shell.latin("extend s.csv --failed y=crash -o s.csv").exits(0);
    assert_eq!(shell.next_ids(), "run 1 7");
    shell.run(RUN_NEXT).exits(0);
    assert_eq!(shell.next_ids(), "run 4 6");
    shell.run(RUN_NEXT).exits(0);
    assert_eq!(
        shell.latin("next s.csv").exits(0).says("no run is left").stdout,
        "run,stage,a,b,y\n"
    );
}

#[test]
fn fill_reads_results_in_any_order_and_form_and_changes_no_other_byte() {
    let study =
        "\u{feff}# oven 2\r\nrun;a;y;note\r\nE1; 0,10 ;;\"x;y\"\r\nE2;0,50;NA;\r\nE3;0,90;;";
    let filled =
        "\u{feff}# oven 2\r\nrun;a;y;note\r\nE1; 0,10 ;1,5;\"x;y\"\r\nE2;0,50;NA;\r\nE3;0,90;-2e3;";
    for results in [
        "run,y\nE3,-2e3\nE1,1.5\n",
        "Y\tid\r\n1,5\te1\r\n-2e3\tE3\r\n\tE2\r\n",
        ",run,a,y\n0,E3,0.9,-2e3\n1,E1,0.1,1.5\n",
        "\"run\" \"y\"\n\"1\" \"E1\" 1.5\n\"2\" \"E3\" -2e3\n",
        "run y\nE1 1.5\nrun y\nE3 -2e3\nrun y\nE1 1.50\n",
        "| run | y |\n|---|---|\n| E1 | 1.5 |\n| E3 | -2e3 |\n",
        "E3,0.9,-2e3,\nE1,0.1,1.5,\n",
    ] {
        let shell = Shell::new();
        shell.write("s.csv", study);
        shell.write("results", results);
        for said in ["filled in 2 runs", "filled in 0 runs; the study had"] {
            shell.latin("fill s.csv results --factor a=0:1").exits(0).says(said);
            assert_eq!(shell.read("s.csv"), filled, "{results}");
        }
    }
}

#[test]
fn fill_adds_a_column_that_the_study_lacks() {
    let shell = Shell::new();
    shell.write("s.txt", "run a\n1 0.2\n2 0.7\n");
    shell
        .run("printf 'run,time\\n2,5\\n' | gzip | nrooks latin fill s.txt --factor a=0:1")
        .exits(0)
        .says("added the column `time`");
    assert_eq!(shell.read("s.txt"), "run a time\n1 0.2 nan\n2 0.7 5\n");
    planned("--runs 2")
        .run("printf 'run,yy\\n2,5\\n' | nrooks latin fill s.csv")
        .exits(0)
        .says("only a result under `y` makes a run done");
}

#[test]
fn fill_writes_nothing_if_any_result_is_refused() {
    let shell = planned("--runs 4");
    shell.run("echo 4,9 | nrooks latin fill s.csv").exits(0);
    let before = shell.read("s.csv");
    shell.write("good.csv", "run,y\n1,5\n");
    for (results, cause) in [
        ("run,y\n2,5\n17,6\n", "no run of the study has the id `17`"),
        ("run,y\n4,8\n", "run 4 already has the result `9` under y, so it cannot take `8`"),
        ("run,y\n1,6\n", "run 1 already has the result `5` under y"),
        ("run,b,y\n2,10.000001,5\n", "older plan"),
        ("part,y\n2,5\n", "no column `run`"),
        ("2,5,6\n", "such as `run,y`"),
        ("run,y\n2,1,25\n", "3 cells"),
        ("run,y\n2,\"1,250\"\n", "thousands separator"),
        ("run,y\n2,=1+1\n", "as a formula"),
    ] {
        shell.write("bad.csv", results);
        shell.latin("fill s.csv good.csv bad.csv").refuses(cause);
        assert_eq!(shell.read("s.csv"), before);
    }
    shell.run("nrooks latin fill - good.csv < s.csv").refuses("must be a file");
}

#[test]
fn hundreds_of_jobs_fill_at_once_and_none_is_lost() {
    let shell = planned("--runs 200");
    shell.run("for run in $(seq 200); do echo $run,$((3 * run)) | nrooks latin fill s.csv 2> /dev/null & done; wait").exits(0);
    shell.run("awk -F, 'NR > 1 && $4 == 3 * $1' s.csv | wc -l | xargs").prints("200\n");
}

#[test]
fn the_estimate_settles_over_the_finished_stages_and_holds_the_truth() {
    let shell = finished("--runs 20,40,80");
    shell.run(RUN_NEXT).exits(0);
    shell.run("echo 41,1e6 | nrooks latin fill s.csv").exits(0);
    let answers = shell.answers("--chance 'y > 30 and a > 0' --chance 'y > 99'");
    let y = &answers["results"][0];
    assert_eq!(
        (&y["name"], &y["runs"], y["stages"].as_array().unwrap().len()),
        (&"y".into(), &40.into(), 2)
    );
    assert!(
        y["stages"].as_array().unwrap().iter().all(|stage| interval(stage).contains(&TRUE_MEAN))
    );
    assert!(interval(y).end() - interval(y).start() < 0.5);

    let of_awk = |program: &str| -> f64 {
        shell.run(&format!("awk -F, 'NR > 1 && NR < 42 {{ {program} }} END {{ printf \"%.12g\", sum / 40 }}' s.csv")).stdout.parse().unwrap()
    };
    assert!((y["mean"].as_f64().unwrap() - of_awk("sum += $5")).abs() < 1e-9);
    assert!(
        (answers["chances"][0]["mean"].as_f64().unwrap() - of_awk("sum += $5 > 30")).abs() < 1e-9
    );

    // The variances of e^a and of b, and their means, give the shares in closed form.
    let of_a = 225.0 * ((2_f64.exp() - 1.0) / 2.0 - (TRUE_MEAN / 15.0).powi(2));
    let of_b = (TRUE_MEAN / 15.0).powi(2) * 100.0 / 12.0;
    let variance = of_a + of_b + of_a / 225.0 * 100.0 / 12.0;
    assert!((y["shares"]["a"].as_f64().unwrap() - of_a / variance).abs() < 1e-3);
    assert!((y["total_shares"]["a"].as_f64().unwrap() - (1.0 - of_b / variance)).abs() < 1e-3);

    shell
        .latin("estimate s.csv --chance 'y > 99' --plot s.svg")
        .shows("chance of y > 99: at most 0.088, since it happened in none of 40 runs")
        .shows("leaves out 1 run whose stage is not finished yet");
    assert!(shell.read("s.svg").contains("% of the variance"));
}

#[test]
fn categories_and_distributions_get_their_shares() {
    let shell = Shell::new();
    shell.latin("new --factor m=choice:Pd=3:Pt=1 --factor z=normal:5:2 --factor n=1:3:int --column y --runs 48 -o s.csv").exits(0);
    shell.edit(r#"NR > 1 { $y = sprintf("%.12g", 8 * ($2 == "Pt") + $3 + 3 * ($4 == 2)) } 1"#);
    let y = &shell.answers("")["results"][0];
    assert!(interval(y).contains(&8.0));
    for (factor, variance) in [("m", 12.0), ("z", 4.0), ("n", 2.0)] {
        assert!((y["shares"][factor].as_f64().unwrap() - variance / 18.0).abs() < 1e-6, "{y}");
    }
}

#[test]
fn a_poor_fit_gives_no_shares_and_equal_results_no_interval() {
    let shell = planned("--runs 40");
    shell.edit("NR > 1 { $y = NR * 7919 % 101 } 1");
    shell
        .latin("estimate s.csv")
        .exits(0)
        .shows("95% interval")
        .shows("these runs cannot show which factors matter");
    assert!(shell.answers("")["results"][0]["shares"].is_null());
    shell.edit("NR > 1 { $y = 5 } 1");
    shell
        .latin("estimate s.csv")
        .exits(0)
        .shows("y: mean 5, from 40 runs")
        .shows("all gave the same");
}

#[test]
fn failed_runs_are_counted_both_ways() {
    let shell = planned("--runs 40");
    shell.edit(r#"NR > 1 { $y = $2 > 0.9 ? "crash" : $2 } 1"#);
    shell.latin("estimate s.csv").refuses("--failed y=crash");
    shell.latin("estimate s.csv --failed y=crash").shows("this is the mean outside that zone");
    let chance = &shell.answers("--failed y=crash --chance 'y > 0.8'")["chances"][0];
    assert_eq!(chance["range"], serde_json::json!([0.1, 0.2]));
    assert!(interval(chance).contains(&0.05) && interval(chance).contains(&0.35));
}

#[test]
fn runs_that_are_no_fair_sample_get_no_interval() {
    let has_none = |shell: &Shell, flags: &str, why: &str| {
        let answers = shell.answers(&format!("{flags} --chance 'y > 30'"));
        for answer in [&answers["results"][0], &answers["chances"][0]] {
            assert!(
                answer["low"].is_null() && answer["remarks"].to_string().contains(why),
                "{answer}"
            );
        }
    };
    let for_models = finished("--runs 20 --criterion maximin");
    has_none(&for_models, "", "a criterion meant for fitting models");
    for_models.latin("extend s.csv --to 40 --criterion wraparound -o s.csv").exits(0);
    for_models.run(RUN_NEXT).exits(0);
    has_none(&for_models, "", "a criterion meant for fitting models");

    let half = planned("--runs 20,40");
    half.fill("NR <= 11");
    has_none(&half, "", "the first stage still lacks 10 runs");

    let shell = finished("--runs 40");
    shell.run("cp s.csv all.csv").exits(0);
    shell.edit("NR == 1 || $y < 35");
    has_none(&shell, "", "the table lacks");
    shell.run("rm s.csv.toml").exits(0);
    has_none(&shell, "--factor a=0:1 --factor b=10:20", "not Latin");
    shell.latin("select all.csv --factor a --factor b --runs 20 --effort 0.05 -o s.csv").exits(0);
    has_none(&shell, "", "`select` chose");
}

#[test]
fn a_colleagues_table_needs_only_its_factors_and_a_first_batch_counts_by_itself() {
    let shell = finished("--runs 30");
    shell.latin("extend s.csv --to 60 -o s.csv").exits(0);
    let own = shell.answers("");
    assert!(own["results"][0]["runs"] == 30 && interval(&own["results"][0]).contains(&TRUE_MEAN));
    shell
        .run(
            "head -n 31 s.csv | cut -d , -f 2- | tr ,. ';,' > new && mv new s.csv && rm s.csv.toml",
        )
        .exits(0);
    let theirs = shell.answers("--factor a=0:1 --factor b=10:20");
    for key in ["runs", "mean", "low", "high", "shares"] {
        assert_eq!(theirs["results"][0][key], own["results"][0][key]);
    }
}

#[test]
fn a_result_that_is_no_plain_number_is_never_left_out_in_silence() {
    let shell = finished("--runs 12");
    shell
        .latin("estimate s.csv --chance 'z > 1'")
        .refuses("no factor or result is named `z`")
        .says("the condition, line 1");
    shell.edit(r#"NR == 4 { $y = "<0.01" } 1"#);
    shell.latin("estimate s.csv").refuses("row 3, column y: `<0.01` is not a plain number");
}

#[test]
fn replacements_that_crowd_the_edge_of_a_failing_corner_do_not_mislead() {
    let shell = planned("--runs 1000");
    let run_all =
        r#"NR > 1 && $y == "" { sum = $2 + $3 / 10 - 1; $y = sum > 1.3 ? "crash" : sum } 1"#;
    shell.edit(run_all);
    for _ in 0..2 {
        shell.latin("extend s.csv --failed y=crash --effort 0.05 -o s.csv").exits(0);
        shell.edit(run_all);
    }
    // The corner has the area 0.245 and the mean 23/15, and the whole square has the mean 1.
    let answers = shell.answers("--chance 'y > 1'");
    assert!(interval(&answers["results"][0]).contains(&((1.0 - 0.245 * 23.0 / 15.0) / 0.755)));
    assert!([0.255, 0.5].iter().all(|either| interval(&answers["chances"][0]).contains(either)));
}

#[test]
fn a_range_that_was_widened_and_is_thinly_covered_gets_no_interval() {
    let shell = planned("--runs 40");
    shell.latin("extend s.csv --factor a=0:2 --to 60 -o s.csv").exits(0);
    shell.run(RUN_NEXT).exits(0);
    assert!(shell.answers("--chance 'a > 1'")["chances"][0]["low"].is_null());

    let grown = planned("--runs 30");
    grown.latin("extend s.csv --to 50 -o s.csv").says("not Latin");
    grown.run(RUN_NEXT).exits(0);
    assert!(interval(&grown.answers("")["results"][0]).contains(&TRUE_MEAN));
}

#[test]
fn a_batch_is_a_stage_if_there_is_no_column_for_them() {
    let shell = finished("--runs 20");
    shell.latin("extend s.csv --to 40 -o s.csv").exits(0);
    shell.run("echo 21,5 | nrooks latin fill s.csv").exits(0);
    shell.sort(2);
    let y = &shell.answers("")["results"][0];
    assert!(y["runs"] == 20 && interval(y).contains(&TRUE_MEAN));
}

#[test]
fn ids_may_be_an_index_with_no_name_and_a_nan_is_told() {
    let shell = Shell::new();
    shell.write("s.csv", ",a,y\n0,0.1,\n1,0.6,\n2,0.9,\n");
    let fill = |results: &str| {
        shell.run(&format!("printf '{results}' | nrooks latin fill s.csv --factor a=0:1")).exits(0)
    };
    fill(",a,y\\n1,0.6,7\\n");
    fill("0,5\\n");
    fill("2,nan\\n").says("1 run came with a blank or NaN in place of a result: 2");
    assert_eq!(shell.read("s.csv"), ",a,y\n0,0.1,5\n1,0.6,7\n2,0.9,\n");
}
