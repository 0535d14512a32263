//! What the three commands say and refuse.

use serde_json::json;

use crate::shell::{Shell, run};

const CLASH: &str = "$ROOT/tests/fixtures/designs/clash.csv";

#[test]
fn check_reports_in_the_users_units() {
    let table = r"printf 'id,rate\nA5,0.020\nA6,0.030\nA7,5.000\n' | nrooks latin check - --factor rate=0.01:10:log";
    run(table)
        .exits(1)
        .shows("empty: 0.1 to 1\n")
        .shows("rows 1 (id A5), 2 (id A6) share the stratum 0.01 to 0.1\n");
    run(&format!("{table} --strata 7")).exits(0).shows("part of a Latin design of 7");

    let mut report: serde_json::Value =
        serde_json::from_str(&run(&format!("nrooks latin check {CLASH} --json")).exits(1).stdout)
            .unwrap();
    assert!(report["discrepancy"].take().is_f64());
    let mut take = |key| report.as_object_mut().unwrap().remove(key).unwrap();
    assert_eq!(take("most_correlated"), json!(["a", "b"]));
    let random = take("random");
    for measure in ["wraparound", "least_distance", "largest_correlation", "maxpro"] {
        assert!(take(measure).is_f64() && random[measure].is_f64());
    }
    let factor = |name, filled, empty, clashes| {
        json!({
            "name": name, "bounds": [0.0, 1.0], "log": false, "spelling": "0:1", "rests_on_rounding": false,
            "filled": filled, "share_filled": f64::from(filled) / 4.0, "empty": empty, "clashes": clashes,
        })
    };
    let clash = json!([{"range": [0.0, 0.25], "rows": [1, 2]}]);
    let factors =
        [factor("a", 3, json!([[0.25, 0.5]]), clash), factor("b", 4, json!([]), json!([]))];
    assert_eq!(
        report,
        json!({"is_latin": false, "runs": 4, "strata": 4, "discrepancy": null, "factors": factors})
    );
}

#[test]
fn what_a_verdict_rests_on_is_said() {
    run("nrooks latin check $ROOT/tests/fixtures/designs/rounded-over-a-border.csv")
        .exits(0)
        .shows("rounding");
    run(r"printf '0.50\n0.50\n' | nrooks latin check - --strata 301")
        .exits(0)
        .says("more than a stratum's width");
    run(r"printf '1.004\n0.2\n' | nrooks latin check -").refuses("outside");
    run(r"printf '0.3\n0.2\n' | nrooks latin check - --bounds 0.201:0.299").refuses("outside");
    run(r"printf '0.3\n0.2\n' | nrooks latin check - --bounds 0.2001:0.2999").exits(0);
    run(r"printf 'a,b\n0.2,2\n0.7,7\n' | nrooks latin check - --factor b=0:10")
        .says("b holds only integers");
    run("echo 0.5,0.5 | nrooks latin check -").says("assumed factors: 1=0:1, 2=0:1");
}

#[test]
fn assumed_factors_under_a_header_must_be_latin_or_confirmed() {
    for command in ["extend --to 8", "repair"] {
        run(&format!("nrooks latin {command} {CLASH}")).refuses("--bounds 0:1");
        run(&format!("nrooks latin {command} {CLASH} --bounds 0:1")).exits(0);
        run(&format!("tail -n +2 {CLASH} | nrooks latin {command} -")).exits(0);
    }
}

#[test]
fn a_clash_names_the_way_out() {
    let pair = |second: &str, flags: &str| {
        run(&format!(r"printf '0.4501\n{second}\n' | nrooks latin extend - {flags}")).exits(0)
    };
    pair("0.5500", "--to 3")
        .says("2 of the 2 old runs share a stratum")
        .says("next size that is Latin is 4");
    pair("0.4502", "--to 3").says("no size up to 6 was found to be Latin");
    pair("0.5500", "--to 3 --strict")
        .says("gave up 1 old run")
        .says("costs 2 new runs; the next multiple, 4, costs 2 and keeps every run");
}

#[test]
fn a_search_that_runs_out_of_steps_says_so_and_is_still_latin() {
    let script = "seq -s , -f f%g 30 | nrooks latin extend - --to 600 | nrooks latin extend - --to 660 --strict | nrooks latin check -";
    run(script).exits(0).says("though fewer may do");
}

#[test]
fn sizes_out_of_range_are_refused() {
    let extend = |to: &str| run(&format!("nrooks latin extend {CLASH} --bounds 0:1 --to {to}"));
    extend("3").refuses("below the 4 runs");
    extend("10000001").refuses("limit");
    extend("18446744073709551615").refuses("limit");
}

#[test]
fn the_input_is_replaced_only_if_every_old_row_stays() {
    let shell = Shell::new();
    shell.write("in.svg", "0.45\n0.46\n");
    for command in [
        "repair in.svg -o in.svg",
        "repair - -o in.svg < in.svg",
        "extend in.svg --to 3 --strict -o ./in.svg",
        "check in.svg --plot in.svg",
    ] {
        shell.run(&format!("nrooks latin {command}")).refuses("would lose it");
    }
    shell.run("nrooks latin repair in.svg -o a.svg --plot a.svg").refuses("same file");
    assert_eq!(shell.read("in.svg"), "0.45\n0.46\n");
}
