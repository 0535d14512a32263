//! Messages on how evenly a design's runs fill the space of its factors, and on correlations
//! between factors.

use crate::common::text::{Advice, Remedy};
use crate::common::wording::{number, significant};
use crate::designs::latin::{Criterion, Extension, Quality, Sampler};
use crate::designs::study::runs::Runs;

/// How far the rank correlation between two factors may be from the one that the user asked for
/// before a warning is given.
const MAX_MISS: f64 = 0.05;

/// The most existing runs that are sampled, when a study is extended, to look for correlations
/// between factors that deserve a warning.
const MAX_SURVEYED: usize = 5000;

/// The weakest rank correlation between two factors in a study's existing runs that causes a
/// warning when the study is extended.
const NOTABLE: f64 = 0.1;

/// The smallest bias that causes a warning about a design made in stages. Some lists of stage sizes
/// keep a stage's runs from being sampled uniformly. The bias is the resulting error in a
/// probability that is estimated from those runs.
const NOTABLE_BIAS: f64 = 0.005;

/// The limit on how many pairs of correlated factors get a warning when a study is extended.
const MAX_NAMED: usize = 3;

fn names_of_pair<'a>(runs: &Runs<'a>, factors: [usize; 2]) -> [&'a String; 2] {
    factors.map(|factor| &runs.space.names()[factor])
}

pub(crate) fn reached_correlations(
    runs: &Runs,
    sampler: &Sampler,
    made: &Extension,
) -> Vec<Advice> {
    let told = |(&(factors, asked), &reached): (&([usize; 2], f64), &f64)| {
        let [a, b] = names_of_pair(runs, factors);
        let near = fixed(reached);
        let text =
            format!("the rank correlation of {a} and {b} is {near}, where you asked for {asked}");
        if (reached - asked).abs() <= MAX_MISS {
            return Advice::plain(text);
        }
        let cause = if runs.design.runs() > 0 {
            "with the old rows as they are"
        } else {
            "with so few runs or values"
        };
        Advice::warning(format!("{text}, and no nearer one was found {cause}"))
    };
    sampler.correlations.iter().zip(&made.correlations).map(told).collect()
}

/// Warns, when a study is extended, of factors that are correlated in the existing runs though
/// the user did not ask for that. Factors that are correlated by more than chance were probably
/// meant to be.
pub(crate) fn unasked_correlations(
    runs: &Runs,
    sampler: &Sampler,
    made: &Extension,
) -> Vec<Advice> {
    let is_searched = sampler.criterion != Criterion::None;
    let mut unasked = made.kept_correlations.clone();
    if !is_searched {
        let stride = runs.design.runs().div_ceil(MAX_SURVEYED).max(1);
        let surveyed: Vec<usize> = (0..runs.design.runs()).step_by(stride).collect();
        unasked = runs.design.part(&surveyed).design().evident_correlations(&sampler.correlations);
    }
    let told = |&(factors, value): &([usize; 2], f64)| {
        let [a, b] = names_of_pair(runs, factors);
        let (fate, other) = if is_searched {
            ("keep it; to cancel it", 0.0)
        } else {
            ("will have none; to keep it", value)
        };
        let text = format!(
            "in the old rows {a} and {b} have a rank correlation of {value:.2}, and the new runs {fate}"
        );
        Advice::warning(text).with(Remedy::Correlation([a.clone(), b.clone()], other))
    };
    let notable = unasked.iter().filter(|(_, value)| value.abs() >= NOTABLE);
    notable.take(MAX_NAMED).map(told).collect()
}

/// Returns the lines of a text table that compares the design's measures of quality, such as
/// discrepancy and least distance, with those of a random Latin design.
pub(crate) fn comparison(runs: &Runs, quality: &Quality, random: &Quality) -> Vec<String> {
    let of_pair = quality.most_correlated.map(|factors| names_of_pair(runs, factors));
    let of_pair = of_pair.map(|[a, b]| format!("lower; the pair is {a} and {b}"));
    let measures = |of: &Quality| {
        let [wrapped, distance, maxpro, centred] =
            [of.wraparound, of.least_distance, of.maxpro, of.discrepancy]
                .map(|measure| measure.map(figure));
        [wrapped, distance, of.largest_correlation.map(fixed), maxpro, centred]
    };
    let rows = [
        ("wrap-around", "lower"),
        ("least distance", "higher"),
        ("largest correlation", of_pair.as_deref().unwrap_or_default()),
        ("MaxPro", "lower; it does not affect an estimate"),
        ("discrepancy", "lower"),
    ];
    let line = |name: &str, measure: &str, random: &str, better: &str| {
        format!("{name:21} {measure:12} {random:13} {better}")
    };
    let title = match runs.design.measured_runs() {
        last if last < runs.design.runs() => &format!("spread, last {last} runs"),
        _ => "spread",
    };
    let mut lines = vec![line(title, "this design", "random Latin", "better is")];
    for (((name, better), measure), random) in
        rows.into_iter().zip(measures(quality)).zip(measures(random))
    {
        let random = random.unwrap_or_default();
        lines.extend(measure.map(|measure| line(&format!("  {name}"), &measure, &random, better)));
    }
    if lines.len() > 1 { lines } else { Vec::new() }
}

pub(crate) fn uneven_stages(made: &Extension) -> Option<Advice> {
    let points = number(significant(100.0 * made.stage_bias, 2));
    (made.stage_bias >= NOTABLE_BIAS).then(|| Advice::warning(format!(
        "these sizes are too close for every stage to be a fair sample, so an estimated probability may be off by {points} percentage points; choose sizes that are farther apart"
    )))
}

pub(crate) fn figure(measure: f64) -> String {
    match measure {
        f64::INFINITY => "infinite".to_owned(),
        _ => number(significant(measure, 4)).to_string(),
    }
}

/// Formats a correlation with three decimals, and never as `-0.000`.
fn fixed(correlation: f64) -> String {
    format!("{:.3}", (correlation * 1000.0).round() / 1000.0 + 0.0)
}
