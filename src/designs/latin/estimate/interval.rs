//! The 95% confidence intervals for a mean and for a probability.

use statrs::distribution::{Beta, ContinuousCDF, StudentsT};

use super::moments::{skewness, standard_deviation};

/// The probability that an interval leaves out.
const MISSED: f64 = 0.05;

/// The known part of an error counts this much more, so that the true mean is not at the very end
/// of an interval.
const MARGIN: f64 = 1.1;

/// The most by which skewed results stretch an interval.
const MAX_STRETCH: f64 = 4.0;

/// How far an interval must reach from the mean of `results`, if its error is `known_error` plus a
/// random part. That part has this `standard_error`, which was estimated with so many degrees of
/// `freedom`.
///
/// Skewed results have a long tail, which most designs see too little of. They then understate both
/// the mean and its error. So the random part is multiplied by the skewness if that is over 1, a
/// rule that was found by trial.
pub(super) fn half_width(
    results: &[f64],
    known_error: f64,
    standard_error: f64,
    freedom: usize,
) -> f64 {
    let Ok(student) = StudentsT::new(0.0, 1.0, freedom as f64) else { return f64::INFINITY };
    // One degree of freedom needs the most: 12.7 standard errors.
    let multiple = first_where([0.0, 13.0], |multiple| student.sf(multiple) <= MISSED / 2.0);
    let stretch = skewness(results).abs().clamp(1.0, MAX_STRETCH);
    let reach = MARGIN * known_error.abs() + multiple * stretch * standard_error;
    // However well a model fits, n runs often miss one nth of the space, and the result may differ
    // there.
    let of_unseen = standard_deviation(results) / results.len() as f64;
    if reach < of_unseen { of_unseen } else { reach }
}

/// The interval for the probability of something that happened in `events` of `runs` runs. It is
/// that of Clopper and Pearson (1934), "The use of confidence or fiducial limits illustrated in the
/// case of the binomial", which never covers too seldom.
pub(crate) fn of_chance(events: usize, runs: usize) -> [f64; 2] {
    let least = |events: usize| match Beta::new(events as f64, (runs - events + 1) as f64) {
        Ok(beta) => first_where([0.0, 1.0], |chance| beta.cdf(chance) >= MISSED / 2.0),
        // There were no events.
        Err(_) => 0.0,
    };
    [least(events), 1.0 - least(runs - events)]
}

/// The least number between `ends` at which `holds` is true, given that it stays true from there
/// on.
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
        assert!((half_width(&[1.0, 2.0, 3.0], 0.0, 2.0, 9) - 2.0 * 2.262).abs() < 1e-3);
        let [low, high] = of_chance(3, 20);
        assert!((low - 0.0321).abs() < 1e-4 && (high - 0.3789).abs() < 1e-4);
        let [low, high] = of_chance(0, 100);
        assert!(low <= 0.0 && (high - (1.0 - 0.025_f64.powf(0.01))).abs() < 1e-12);
    }
}
