//! Reads a cell in a list of factors that holds several values, such as a factor's choices or their
//! weights.

use super::node::{Node, Result};
use super::numbers::Numbers;
use crate::common::text::number::Numeral;
use crate::common::text::quoted;
use crate::designs::factors::choices::{self, weight_in};
use crate::designs::latin::Domain;

/// Reads a factor's choices, and their weights if there are any. If no `weights` are given,
/// `labels` may also be a map from each label to its weight.
pub(super) fn labels_and_weights(
    labels: &Node,
    weights: Option<&Node>,
    numbers: Numbers,
) -> Result<(Vec<String>, Option<Vec<f64>>)> {
    let weight = |cell: &Node, text: &str| {
        weight_in(text).ok_or_else(|| cell.fault(format!("{} is no weight", quoted(text))))
    };
    if let ([_, ..], None) = (labels.entries(), weights) {
        let pairs = labels
            .fields()
            .map(|field| Ok((field.heading.to_owned(), weight(field.cell, field.cell.single()?)?)));
        let (labels, weights) = pairs.collect::<Result<_>>()?;
        return Ok((labels, Some(weights)));
    }
    let all = |cell| values(cell, numbers)?.iter().map(|text| weight(cell, text)).collect();
    Ok((values(labels, numbers)?, weights.map(all).transpose()?))
}

/// Makes a factor from the choices listed in one cell. They may carry weights, as `a=0.2` and
/// `b=0.8` do. But `T=20` and `P=30` may be plain labels that contain `=`, so weights are refused
/// unless they add up to about 1.
pub(super) fn of_words(words: &[String]) -> std::result::Result<Domain, String> {
    let domain = choices::spelled(&words.iter().map(String::as_str).collect::<Vec<_>>())?;
    let is_as_typed = domain.label(0.0) == Some(&words[0]);
    let total: f64 =
        words.iter().filter_map(|word| weight_in(word.rsplit_once('=')?.1.trim())).sum();
    if is_as_typed || total == 0.0 || (total - 1.0).abs() < 0.02 {
        return Ok(domain);
    }
    Err("cannot tell labels from weights; have the weights add up to 1, or put them under `weights`".into())
}

fn values(cell: &Node, numbers: Numbers) -> Result<Vec<String>> {
    let Some(text) = cell.scalar() else {
        return cell.items().iter().map(|item| Ok(item.single()?.to_owned())).collect();
    };
    let text = text.trim_start_matches(['[', '(', '{']).trim_end_matches([']', '}']);
    let text = text.strip_suffix(')').filter(|rest| !rest.contains('(')).unwrap_or(text);
    let words: Vec<&str> = text.split_whitespace().collect();
    let are_numbers = words.len() > 1
        && words.iter().all(|word| !word.ends_with(',') && Numeral::parse(word).is_some());
    let sign = [";", "|", ", ", ",", ":", "/", " "].into_iter().find(|sign| text.contains(sign));
    let sign = if are_numbers { Some(" ") } else { sign };
    if sign == Some(" ") && words.len() == 2 && !are_numbers {
        return Err(cell.fault(format!(
            "{} may be one label or two; put a comma between choices",
            quoted(text)
        )));
    }
    let items = text.split(sign.unwrap_or(",")).map(|item| item.trim().trim_matches(['"', '\'']));
    // If commas do not separate the items, a comma within an item may be a decimal mark.
    let items = items.map(|item| match Numeral::parse(item) {
        Some(_) if item.contains(',') => numbers.plain(item),
        _ if item.contains(',') && sign == Some(", ") => {
            Err("put a space after every comma, or after none".into())
        }
        _ => Ok(item.to_owned()),
    });
    items.map(|item| item.map_err(|cause| cell.fault(cause))).collect()
}
