//! The 95% confidence intervals for a mean and for a probability.

use statrs::distribution::{Beta, ContinuousCDF, StudentsT};

/// The probability that an interval leaves out.
const MISSED: f64 = 0.05;

/// How far an interval must reach from an estimate whose error is `known_error` plus a random part. That part
/// has this `standard_error`, which was estimated with so many degrees of `freedom`.
pub(super) fn half_width(known_error: f64, standard_error: f64, freedom: usize) -> f64 {
    let Ok(student) = StudentsT::new(0.0, 1.0, freedom as f64) else { return f64::INFINITY };
    let shift = known_error.abs() / standard_error.max(f64::MIN_POSITIVE);
    let misses = |beyond: f64| student.sf(beyond) + student.sf(beyond + 2.0 * shift.min(1e6));
    // One degree of freedom needs the most: 12.7 standard errors.
    known_error.abs() + standard_error * first_where([0.0, 13.0], |beyond| misses(beyond) <= MISSED)
}

/// The interval for the probability of something that happened in `events` of `runs` runs. It is that of
/// Clopper and Pearson (1934), "The use of confidence or fiducial limits illustrated in the case of the
/// binomial", which never covers too seldom.
pub(crate) fn of_chance(events: usize, runs: usize) -> [f64; 2] {
    let least = |events: usize| match Beta::new(events as f64, (runs - events + 1) as f64) {
        Ok(beta) => first_where([0.0, 1.0], |chance| beta.cdf(chance) >= MISSED / 2.0),
        // There were no events.
        Err(_) => 0.0,
    };
    [least(events), 1.0 - least(runs - events)]
}

/// The least number between `ends` at which `holds` is true, given that it stays true from there on.
fn first_where(mut ends: [f64; 2], holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..50 {
        let middle = ends[0].midpoint(ends[1]);
        ends[usize::from(holds(middle))] = middle;
    }
    ends[1]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_those_of_the_tables() {
        assert!((half_width(0.0, 2.0, 9) - 2.0 * 2.262).abs() < 1e-3);
        assert!((half_width(-100.0, 2.0, 9) - (100.0 + 2.0 * 1.833)).abs() < 1e-3);
        let [low, high] = of_chance(3, 20);
        assert!((low - 0.0321).abs() < 1e-4 && (high - 0.3789).abs() < 1e-4);
        let [low, high] = of_chance(0, 100);
        assert!(low <= 0.0 && (high - (1.0 - 0.025_f64.powf(0.01))).abs() < 1e-12);
    }
}
