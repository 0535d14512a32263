//! Reads the factors of a Weights & Biases sweep. In a sweep, integer bounds make an integer
//! factor, and the bounds of `log_uniform` are exponents.

use std::iter;

use super::item::Listed;
use super::node::{ListFault, Node, Result};
use super::numbers::Numbers;
use super::several::labels_and_weights;
use crate::common::text::quoted;
use crate::common::wording::significant;
use crate::designs::factors::choices::choices;
use crate::designs::factors::spelling::parse_factor;
use crate::designs::factors::stored::MAX_WEIGHTED;
use crate::designs::latin::Domain;
use crate::designs::latin::space::scale::Scale;

/// If a sweep rounds a linear range to at least this many steps, all the values are treated as
/// equally likely. Rounding can make the first and last values less likely than the others. With
/// this many steps, ignoring that misstates the probability of each by less than 0.01%.
const MAX_UNEVEN_STEPS: f64 = 10_000.0;

/// The value under the key `parameters`, if `node` is the configuration of a Weights & Biases
/// sweep.
pub(super) fn parameters(node: &Node) -> Option<&Node> {
    let is_marked = match node.get("method") {
        Some(method) => ["random", "grid", "bayes"].contains(&method.text()),
        None => node
            .get("program")
            .or(node.get("metric").and_then(|metric| metric.get("goal")))
            .is_some(),
    };
    let has_maps = |all: &&Node| all.fields().any(|field| !field.cell.entries().is_empty());
    node.get("parameters").filter(has_maps).filter(|_| is_marked)
}

pub(super) fn read(parameters: &Node, prefix: &str) -> Result<Vec<Listed>> {
    let mut factors = Vec::new();
    for (key, parameter) in parameters.entries() {
        let name = format!("{prefix}{}", key.text());
        if let Some(inner) = parameter.get("parameters") {
            factors.extend(read(inner, &format!("{name}."))?);
            continue;
        }
        let named = |fault: ListFault| fault.of_factor(&name);
        factors.push((name.clone(), domain(parameter).map_err(named)?));
    }
    Ok(factors)
}

fn domain(parameter: &Node) -> Result<Domain> {
    let is_whole =
        |key| parameter.get(key).is_some_and(|bound| bound.text().parse::<i64>().is_ok());
    let kind = match parameter.get("distribution") {
        Some(kind) => kind.single()?,
        None if parameter.get("values").is_some() => "categorical",
        None if parameter.get("value").is_some() => "constant",
        None if is_whole("min") && is_whole("max") => "int_uniform",
        None => "uniform",
    };
    let (family, rounding) = kind.strip_prefix("q_").map_or((kind, None), |rest| (rest, Some("q")));
    let keys = match family {
        "constant" => ["value"; 2],
        "categorical" | "categorical_w_probabilities" => ["values", "probabilities"],
        "uniform" | "int_uniform" | "log_uniform" | "log_uniform_values" => ["min", "max"],
        "normal" | "log_normal" => ["mu", "sigma"],
        "beta" => ["a", "b"],
        _ => {
            return Err(
                parameter.fault(format!("a sweep's {} cannot be sampled here", quoted(kind)))
            );
        }
    };
    let is_known =
        |key: &str| keys.contains(&key) || [Some("distribution"), rounding].contains(&Some(key));
    if let Some((key, _)) = parameter.entries().iter().find(|(key, _)| !is_known(key.text())) {
        return Err(key.fault(format!("a sweep's {kind} has no {}", quoted(key.text()))));
    }
    let needed =
        |key| parameter.get(key).ok_or_else(|| parameter.fault(format!("it needs `{key}`")));
    let number = |key| match (parameter.get(key), key) {
        (None, "mu") => Ok(0.0),
        (None, "sigma" | "q" | "a" | "b") => Ok(1.0),
        _ => Ok(Numbers::WITH_POINT.of(needed(key)?)?.parse().unwrap_or(f64::NAN)),
    };
    let domain = match keys[0] {
        "value" => choices(&[needed("value")?.single()?], None),
        "values" => {
            let (labels, weights) = labels_and_weights(
                needed("values")?,
                parameter.get("probabilities"),
                Numbers::WITH_POINT,
            )?;
            choices(&labels, weights.as_deref())
        }
        _ => {
            let step = rounding.map(number).transpose()?;
            of_family(family, [number(keys[0])?, number(keys[1])?], step)
        }
    };
    domain.map_err(|cause| parameter.fault(cause))
}

/// Makes a range or a distribution from the two `numbers` that define it. A `step` is given for the
/// quantised distributions of a Weights & Biases sweep, whose names start with `q_`.
fn of_family(
    family: &str,
    mut numbers: [f64; 2],
    step: Option<f64>,
) -> std::result::Result<Domain, String> {
    let (before, after) = match family {
        "uniform" => ("", ""),
        "int_uniform" => ("", ":int"),
        "normal" => ("normal:", ""),
        "log_normal" => ("lognormal:", ""),
        "beta" => ("beta:", ""),
        _ => ("", ":log"),
    };
    if family == "log_uniform" {
        numbers = numbers.map(|exponent| significant(exponent.exp(), 14));
    }
    let [first, second] = numbers;
    let is_range = before.is_empty();
    if is_range && first.total_cmp(&second).is_eq() {
        let value = step.map_or(first, |step| multiple((first / step).round_ties_even(), step));
        return parse_factor(&format!("const:{value}"));
    }
    let spelling = format!("{before}{first}:{second}{after}");
    match step {
        None => parse_factor(&spelling),
        // The `step=` option of these distributions already rounds to multiples of the step, and
        // its steps cover every value that is likely.
        Some(step) if !is_range && family != "beta" => {
            parse_factor(&format!("{spelling}:step={step}"))
        }
        Some(step) => rounded(&parse_factor(&spelling)?, step),
    }
}

/// `count` times `step`, without the floating-point noise that the product leaves in the last
/// digits.
fn multiple(count: f64, step: f64) -> f64 {
    significant(count * step, 14) + 0.0
}

/// Makes a factor that is distributed as in a Weights & Biases sweep, which draws from `range` and
/// rounds to a multiple of `step`. The first and last values may therefore be less likely than the
/// others, and may lie outside the range.
fn rounded(range: &Domain, step: f64) -> std::result::Result<Domain, String> {
    if !(step.is_normal() && step > 0.0) {
        return Err("`q` must be finite and above 0".into());
    }
    let [low, high] = range.bounds();
    // A multiple whose interval only touches the range is never drawn.
    let first = (low / step + 0.5 + 1e-9).floor();
    let last = (high / step - 0.5 - 1e-9).ceil();
    if first >= last {
        return parse_factor(&format!("const:{}", multiple(first, step)));
    }
    let is_linear = matches!(range.scale(), Scale::Line(_)) && !range.is_log();
    let has_whole_ends = (high - low) / step > last - first + 1.0 - 1e-9;
    if is_linear && (has_whole_ends || last - first >= MAX_UNEVEN_STEPS) {
        return parse_factor(&format!(
            "{}:{}:step={step}",
            multiple(first, step),
            multiple(last, step)
        ));
    }
    let counts = iter::successors(Some(first), |count| Some(count + 1.0));
    let counts: Vec<f64> =
        counts.take_while(|&count| count <= last).take(MAX_WEIGHTED + 1).collect();
    if counts.len() > MAX_WEIGHTED {
        return Err(format!(
            "`q` leaves over {MAX_WEIGHTED} values; make it larger, or leave it out"
        ));
    }
    let share_below = |count: f64| range.scale().share((count * step).clamp(low, high));
    let weighed =
        |&count: &f64| (multiple(count, step), share_below(count + 0.5) - share_below(count - 0.5));
    let pairs = counts.iter().map(weighed).filter(|&(_, weight)| weight > 0.0);
    Domain::weighted(pairs).map_err(|error| error.to_string())
}
