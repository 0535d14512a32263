//! A Weights & Biases sweep, where integer bounds mean integers and `log_uniform` takes exponents.

use super::item::Listed;
use super::node::{ListFault, Node, Result};
use super::numbers::Numbers;
use super::several::labels_and_weights;
use crate::factors::choices::choices;
use crate::factors::spelling::parse_factor;
use crate::latin::Domain;
use crate::text::quoted;
use crate::wording::significant;

/// Its `parameters`, if `node` is a sweep.
pub(super) fn parameters(node: &Node) -> Option<&Node> {
    let is_marked = match node.get("method") {
        Some(method) => ["random", "grid", "bayes"].contains(&method.text()),
        None => {
            node.get("program").or(node.get("metric").and_then(|own| own.get("goal"))).is_some()
        }
    };
    let has_maps = |all: &&Node| all.fields().any(|own| !own.cell.entries().is_empty());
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
    let is_whole = |key| parameter.get(key).is_some_and(|own| own.text().parse::<i64>().is_ok());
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
        (None, "sigma" | "q") => Ok(1.0),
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
            parse_factor(&spelling(family, [number(keys[0])?, number(keys[1])?], step))
        }
    };
    domain.map_err(|cause| parameter.fault(cause))
}

fn spelling(family: &str, mut numbers: [f64; 2], step: Option<f64>) -> String {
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
    // Steps start at the lower bound, and a sweep's are multiples of `q`.
    if let Some(step) = step.filter(|&step| before.is_empty() && step > 0.0) {
        let multiples = [(numbers[0] / step - 1e-9).ceil(), (numbers[1] / step + 1e-9).floor()];
        numbers = multiples.map(|multiple| significant(multiple * step, 14));
    }
    if before.is_empty() && numbers[0].total_cmp(&numbers[1]).is_eq() {
        return format!("const:{}", numbers[0]);
    }
    let step = step.map(|step| format!(":step={step}")).unwrap_or_default();
    format!("{before}{}:{}{after}{step}", numbers[0], numbers[1])
}
