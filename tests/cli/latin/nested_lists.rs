//! `--factors`, on JSON, TOML and YAML.

use super::lists::{assert_means, with_list};

#[test]
fn the_three_syntaxes_follow_the_same_rules() {
    for list in [
        r#"{"title": "T", "parameters": {"alpha": {"min": 1, "max": 2}, "scale": {"bounds": [3, 4], "log": true}}}"#,
        "seed = 1\n[parameters.alpha]\nmin = 1\nmax = 2\n[parameters.scale]\nbounds = [3, 4]\nlog = true\n",
        "[[factor]]\nname = 'alpha'\nlow = 1\nhigh = 2\n[[factor]]\nname = 'scale'\nrange = '3:4:log'\n",
        "[drive]\nalpha = [1, 2]\n[belt]\nscale = '3:4:log'\n",
        "study:\n  name: T\n  inputs:\n    alpha: [1, 2]\n    scale: {lower: 3, upper: 4, prior: loguniform}\n",
        "---\n- name: alpha\n  min: 1\n  max: 2\n- scale: 3:4:log\n",
        "alpha: &a {min: 1, max: 2, units: m}\nscale: {<<: *a, min: 3, max: 4, log: yes}\n",
        "lo: {alpha: 1, scale: 3}\nhi: {scale: 4, alpha: 2}\nlog: {scale: true}\n",
        "name = ['alpha', 'scale']\nmin = [1, 3]\nmax = [2, 4]\ntype = ['float', 'log']\n",
        "{'num_vars': 2, 'names': ['alpha', 'scale'], 'bounds': [[1, 2], [3, 4]], 'dists': ['unif', 'logunif']}",
        r#"{"name": {"0": "alpha", "1": "scale"}, "min": {"0": 1, "1": 3}, "max": {"0": 2, "1": 4}, "log": {"0": false, "1": true}}"#,
    ] {
        assert_means(with_list(list), "alpha=1:2, scale=3:4:log");
    }
}

#[test]
fn values_stay_as_they_were_typed() {
    for (list, meaning) in [
        (r#"{"v": ["3.9", "3.10"]}"#, "v=choice:3.10:3.9"),
        (r#"{"v": {"choices": [3.10, 3.9]}}"#, "v=choice:3.10:3.9"),
        ("v:\n  values: [3.10, 3.9]\n", "v=choice:3.10:3.9"),
        ("v.values = [9007199254740993, 1_000]\n", "v=choice:9007199254740993:1000"),
        ("v: [no, null, 'a;b']\n", "'v=choice:no:null:a;b'"),
        ("v: {choices: {x: 1, y: 3}}\n", "v=choice:x=0.25:y=0.75"),
        ("v = 10:15\n", "v=10:15"),
        (
            "log: {a: [1, 2]}\ninteger: {b: [1, 3]}\nfixed: {c: 2}\noutputs: {y: [0, 1]}\n",
            "a=1:2:log, b=1:3:int, c=const:2\n",
        ),
        ("parameters: [1, 2]\ninput: {min: 3, max: 4}\n", "parameters=1:2, input=3:4"),
    ] {
        with_list(list).exits(0).says(meaning.trim_matches('\'').trim_start_matches("v="));
    }
}

#[test]
fn a_sweep_has_its_own_conventions() {
    let sweep =
        |parameter: &str| with_list(&format!("method: bayes\nparameters:\n  a: {{{parameter}}}\n"));
    for (parameter, meaning) in [
        ("min: 1, max: 4", "a=1:4:int"),
        ("min: 1, max: 4.0", "a=1:4"),
        ("min: 1, max: 4, distribution: uniform", "a=1:4"),
        ("min: 0.05, max: 0.75, distribution: q_uniform, q: 0.1", "a=0.1:0.7:step=0.1"),
        ("min: 1, max: 4, distribution: q_log_uniform_values, q: 4", "a=choice:0=0.5:4=0.5"),
        ("distribution: normal", "a=normal:0:1"),
        ("distribution: q_log_normal, mu: 2, sigma: 0.5, q: 2", "a=lognormal:2:0.5:step=2"),
        ("values: [16, 32]", "a=choice:16:32"),
        ("min: 1, max: 1", "a=const:1"),
        ("values: [adam]", "a=const:adam"),
        ("parameters: {b: {value: 2}}", "a.b=const:2"),
    ] {
        assert_means(sweep(parameter), meaning);
    }
    sweep("min: 1, max: 2, distribution: inv_log_uniform")
        .refuses("`inv_log_uniform` cannot be sampled");
    sweep("min: 1, max: 2, log: true").refuses("has no `log`");
    sweep("values: [[1, 2], [3]]").refuses("not a list");
    assert_means(with_list("method: lhs\nparameters:\n  a: {min: 1, max: 4}\n"), "a=1:4");
}

#[test]
fn what_is_not_read_is_refused_with_its_cause_and_line() {
    for (list, cause, line) in [
        ("a: [1, 2]\nb:\n  min: 1\n max: 2\n", "this is not YAML", 4),
        ("[a]\nmin = 1\nlog = True\n", "this is not TOML", 3),
        ("{\"a\": [1, 2],\n \"b\": [3, 4],}", "this is not JSON", 2),
        ("é: [1, 2]\nseed: 42\n", "one number is no range", 2),
        ("a: [1, 2]\nb: [1, 2, 3]\n", "nothing says which two", 2),
        ("a:\n  min: 1\n  min: 2\n", "`min` is given twice", 3),
        ("a: !loguniform [1, 2]\n", "the tag `!loguniform`", 1),
        ("a:\n  min: 1\n---\nb: 2\n", "one YAML document", 3),
        ("a:\n  type: poisson\n  mean: 3\n", "`poisson` is none of the kinds", 2),
        ("a:\n  _type: uniform\n  _value: [1, 2]\n", "another tool's form", 3),
        ("a:\n  min: 1\n  max: 2\n  q: 0.5\n", "`q` may change", 4),
        ("parameters:\n  a: [1, 2]\nlog: [a]\n", "`log` may change the factors", 3),
        ("parameters:\n  a: [1, 2]\nconstraints: [2*a < 3]\n", "`constraints` may change", 3),
        ("parameters:\n  a: [1, 2]\nmore: {b: [1, 2]}\n", "both `parameters` and `more`", 3),
        ("a: [1, 2]\nlog_params: {b: [1, 2]}\n", "`log_params` may say what kind", 2),
        ("a: {loguniform: [1, 2]}\n", "factor `a`: `loguniform` as a key is another tool's", 1),
        ("a: {prior: {min: 0, max: 1}, latex: x}\n", "`prior` as a key is another tool's", 1),
        ("a: {name: Float, attributes: {low: 0, high: 1}}\n", "another tool's form", 1),
        ("a: range(1,10)\n", "a call is another tool's form", 1),
        ("a: {dist: exponential, rate: 3}\n", "`exponential` is none of the kinds", 1),
        ("name: [a, b]\nmin: [1, 2]\nmax: [3]\n", "one value for each factor", 3),
        ("lo: {a: 1, b: 2}\nhi: {a: 3}\n", "factor `b`: it needs a lower and an upper", 1),
    ] {
        with_list(list).refuses(cause).says(&format!("line {line},"));
    }
}

#[test]
fn size_and_nesting_have_limits_that_aliases_count_towards() {
    let deep =
        |open: &str, close: &str, times| format!("{}1{}", open.repeat(times), close.repeat(times));
    for list in [
        deep("{\"a\":", "}", 100_000),
        deep("{a: ", "}", 40),
        format!("a = {}", deep("[", "]", 40)),
        "a: &a [*a]".into(),
    ] {
        with_list(&list).refuses("past the limit of 32 levels");
    }
    let laughs =
        (0..12).map(|at| format!("a{}: &a{0} [{}]\n", at + 1, format!("*a{at},").repeat(9)));
    let long = format!("a: &a {}\nb: [{}]", "x".repeat(1 << 20), "*a,".repeat(9));
    for list in [
        format!("a0: &a0 [1, 2]\n{}", laughs.collect::<String>()),
        long,
        format!("{{\"a\": [{}1]}}", "1,".repeat(250_000)),
    ] {
        with_list(&list).refuses("past the limit of 4 MiB and 250000 values");
    }
}
