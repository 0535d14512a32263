//! A factor that takes one of a list of choices. Each choice keeps the text that the user typed.

use std::collections::HashSet;

use crate::common::text::quoted;
use crate::common::wording::number;
use crate::designs::latin::{Domain, Error};

/// Makes a factor from the words that follow `choice:` in its definition. They list its values,
/// such as `Pd` and `Pt`, perhaps with weights, as in `Pd=0.75` and `Pt=0.25`.
pub(super) fn spelled(words: &[&str]) -> Result<Domain, String> {
    // The `=` in a label such as `>=5` does not start a weight.
    let is_label = |text: &str| !text.is_empty() && !text.ends_with(['<', '>', '!', '=']);
    let weighed = |word: &&'_ str| {
        let (label, weight) = word.rsplit_once('=').filter(|(label, _)| is_label(label.trim()))?;
        Some((label.trim().to_owned(), weight_in(weight.trim())?))
    };
    let (labels, weights): (Vec<_>, Vec<_>) = words.iter().filter_map(weighed).unzip();
    // If a label repeats, as in `k=3` and `k=5`, the numbers are not weights: they are what tells
    // the choices apart.
    if labels.is_empty() || labels.iter().collect::<HashSet<_>>().len() < labels.len() {
        return choices(words, None);
    }
    match words.iter().find(|word| weighed(word).is_none()) {
        Some(word) => Err(format!("{} needs a weight, as the others have", quoted(word))),
        None => choices(&labels, Some(&weights)),
    }
}

pub(super) fn weight_in(text: &str) -> Option<f64> {
    let (digits, unit) = text.strip_suffix('%').map_or((text, 1.0), |rest| (rest.trim_end(), 0.01));
    digits.parse::<f64>().ok().filter(|weight| weight.is_finite()).map(|weight| weight * unit)
}

/// Makes a factor whose values are numbers if all of `words` are distinct numbers, and categories
/// otherwise.
pub(super) fn choices(
    words: &[impl AsRef<str>],
    weights: Option<&[f64]>,
) -> Result<Domain, String> {
    if let Some(weights) = weights.filter(|weights| weights.len() != words.len()) {
        return Err(format!("there are {} weights for {} choices", weights.len(), words.len()));
    }
    let is_uneven =
        |all: &&[f64]| all.iter().any(|&weight| weight <= 0.0 || weight.total_cmp(&all[0]).is_ne());
    let words = words.iter().map(AsRef::as_ref);
    let weights = weights.filter(is_uneven);
    let numbers = words.clone().map(number_in).collect::<Option<Vec<f64>>>().filter(|all| {
        all.iter().map(|value| (value + 0.0).to_bits()).collect::<HashSet<_>>().len() == all.len()
    });
    let typed = |domain: Result<Domain, Error>, numbers: &[f64]| {
        Ok(domain?.typed(numbers.iter().copied().zip(words.clone().map(str::to_owned)).collect()))
    };
    let domain = match (&numbers, weights.map(|weights| weights.iter().copied())) {
        (Some(all), None) => typed(Domain::numbers(all.clone()), all),
        (Some(all), Some(weights)) => {
            typed(Domain::weighted(all.iter().copied().zip(weights)), all)
        }
        (None, None) => Domain::categories(words),
        (None, Some(weights)) => Domain::weighted_categories(words.zip(weights)),
    };
    domain.map_err(|error| error.to_string())
}

/// Reads `word` as a finite number. A code such as `007` does not count as a number, and neither
/// does an integer with more digits than floating point keeps.
fn number_in(word: &str) -> Option<f64> {
    let value = word.parse().ok().filter(|value: &f64| value.is_finite())?;
    let is_code = matches!(word.as_bytes(), [b'0', b'0'..=b'9', ..] | [b'+', ..]);
    let is_long =
        !word.contains(['.', 'e', 'E']) && number(value).to_string() != word && value != 0.0;
    (!is_code && !is_long).then_some(value)
}
