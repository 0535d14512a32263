//! What `stress` says of a solution's time and memory.

use super::{field, stress_fixture};
use crate::shell::{Ran, run};

/// The right solution in Python, with one more statement in its method.
fn with_first(statement: &str, options: &str) -> Ran {
    let right = "$ROOT/tests/fixtures/solutions/right.py";
    run(&format!(
        "{{ echo import time; sed 's|# FIRST|{statement}|' {right}; }} > a.py; nrooks stress a.py {options}"
    ))
}

#[test]
fn memory_has_a_limit_and_a_verdict() {
    let ran = stress_fixture("leaks.py", "").exits(1).shows("failed on board 1 of");
    assert_eq!(field(&ran, "actual:"), "too much memory: it was stopped past 1024 MB");

    let holds = r#"Solution.held = getattr(Solution, "held", b"") or b"x" * (200 << 20); time.sleep(0.1 * (n == 1))"#;
    with_first(holds, "--memory 100").exits(1).shows("past 100 MB");
    let ran = with_first(holds, "").passes();
    assert!((200..300).contains(&field(&ran, "memory:")[..3].parse::<u32>().unwrap()));

    let child = "python3 -c 'import time; held = b\"x\" * (200 << 20); time.sleep(60)' & wait";
    run(&format!("cat > a.sh <<'END'\n{child}\nEND\nnrooks stress --memory 100 -- sh a.sh"))
        .shows("past 100 MB");
}

#[test]
fn a_slow_solution_is_no_hang() {
    for options in ["--timeout 2", "--timeout 2 --cases 1"] {
        let ran = with_first("time.sleep(n / 100 * (n > 25))", options).exits(1);
        let ran = ran.shows("with 500 rooks\nit was right on ").shows("too slow at this size");
        assert!(!ran.stdout.contains("hang"), "{ran:?}");
    }
    // As a search through every permutation does, it leaps from quick to endless.
    with_first("time.sleep([0, 0, 0, 0, 0, 0.1, 60][min(n, 6)])", "--timeout 2")
        .shows("with 500 rooks\nit was right on 19")
        .shows("too slow at this size");
}

/// The solution sets the driver's clock, so no real time decides.
#[test]
fn the_time_and_its_growth_are_those_of_the_call() {
    for (nanoseconds, time, growth) in [
        ("3000 * n", "1.5 ms at 500 rooks", Some("about linear, from 125 to 500 rooks")),
        ("n * n", "250 µs at 500 rooks", Some("about n², from 125 to 500 rooks")),
        ("n * isqrt(n)", "11 µs at 500 rooks", None),
    ] {
        let ran =
            with_first(&format!("time.perf_counter_ns = iter([{nanoseconds}, 0, 0]).__next__"), "")
                .passes();
        assert_eq!(field(&ran, "time:"), time);
        assert_eq!(ran.stdout.contains("growth:").then(|| field(&ran, "growth:")), growth);
    }
}

#[test]
fn leetcodes_array_needs_no_import() {
    stress_fixture("uses-array.py", "").passes();
}
