//! Parses a factor's "spelling": the short text that defines its values, such as `10:15`, whose
//! syntax needs no quoting in a shell.

use std::str::FromStr;

use super::choices;
use super::distribution::{DistributionFamily, FAMILIES};
use crate::common::text::ReadError;
use crate::common::text::quote::quoted;
use crate::designs::latin::Domain;

const NOT_WHOLE: &str = "the bounds of whole numbers must be whole";
const RANGES: &str = "10:15, 0.01:1:log, 1:6:int or 60:100:step=0.5";

/// Parses a factor's definition as it is typed on the command line, such as `10:15`, `choice:Pd:Pt`
/// or `normal:50:5`.
impl FromStr for Domain {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        parse_factor(text).map_err(ReadError::new)
    }
}

/// Reads a factor with its name, such as `speed=10:15`.
///
/// # Errors
///
/// If the text does not define a factor. The message ends with an example of a correct definition.
pub fn parse_named(text: &str) -> Result<(String, Domain), String> {
    // Find the `=` that ends the name. There may be others: in the name, in a label, and in
    // `step=`.
    let lower = text.to_ascii_lowercase();
    let listed = ["=choice:", "=const:"].iter().filter_map(|start| lower.find(start)).min();
    let mut signs = lower.rmatch_indices('=').map(|(at, _)| at);
    let at = listed.or_else(|| signs.find(|&at| !lower[..at].ends_with(":step")));
    let at = at.filter(|&at| !text[..at].trim().is_empty());
    let at = at.ok_or("expected a name and its values, as in speed=10:15 or metal=choice:Pd:Pt")?;
    Ok((text[..at].trim().to_owned(), parse_factor(&text[at + 1..])?))
}

/// Parses the text that defines a factor's values, such as `10:15`, with no name before it. An
/// error message ends with an example of a correct definition.
pub(super) fn parse_factor(text: &str) -> Result<Domain, String> {
    let words: Vec<&str> = text.split(':').map(str::trim).collect();
    let kind = words[0].to_ascii_lowercase();
    let rest = &words[1..];
    let (domain, example) = match (&*kind, DistributionFamily::named(&kind)) {
        ("choice", _) if rest.len() < 2 => {
            (Err("a choice needs two values or more".into()), "choice:Pd:Pt:Ni")
        }
        ("choice", _) => (choices::spelled(rest), "choice:Pd:Pt:Ni, or choice:Pd=0.75:Pt=0.25"),
        ("const", _) if rest.len() != 1 => (Err("a constant has one value".into()), "const:9.81"),
        ("const", _) => (choices::choices(rest, None), "const:9.81"),
        (_, Some(family)) => (distribution(family, rest), family.example),
        _ if kind.starts_with(char::is_alphabetic) && kind.parse::<f64>().is_err() => {
            let known = FAMILIES.map(|family| family.name).join(", ");
            let cause = format!("{} is none of choice, const, {known}", quoted(words[0]));
            (Err(cause), "normal:50:5 or 10:15")
        }
        _ => (range(&words), RANGES),
    };
    domain.map_err(|cause| format!("{cause}; write, for example, {example}"))
}

fn numbers(words: &[&str]) -> Result<Vec<f64>, String> {
    let number =
        |word: &&str| word.parse().map_err(|_| format!("{} is not a number", quoted(word)));
    words.iter().map(number).collect()
}

/// The spacing between a factor's values that an `option` in its definition asks for: 0.5 for
/// `step=0.5`, or 1 for `int`. Any other option gives `None`.
fn step_in(option: &str) -> Result<Option<f64>, String> {
    match &*option.to_ascii_lowercase() {
        "int" => Ok(Some(1.0)),
        word => word.strip_prefix("step=").map(|step| Ok(numbers(&[step])?[0])).transpose(),
    }
}

fn distribution(family: DistributionFamily, words: &[&str]) -> Result<Domain, String> {
    let Some(step) = words.last().map(|last| step_in(last)).transpose()?.flatten() else {
        return family.domain(&numbers(words)?);
    };
    let option = words[words.len() - 1];
    let domain = family.domain(&numbers(&words[..words.len() - 1])?)?;
    if option.eq_ignore_ascii_case("int") && domain.bounds()[0].fract().abs() > 0.0 {
        return Err(NOT_WHOLE.into());
    }
    domain.rounded(step).map_err(|error| error.to_string())
}

fn range(words: &[&str]) -> Result<Domain, String> {
    let (bounds, options) = words.split_at_checked(2).ok_or("expected the bounds as LO:HI")?;
    let bounds = numbers(bounds)?;
    let mut is_log = false;
    let mut step = None;
    let [low, high] = [bounds[0], bounds[1]];
    for option in options {
        match (&*option.to_ascii_lowercase(), step) {
            ("log", _) if !is_log => is_log = true,
            ("int", None) if low.fract() != 0.0 || high.fract() != 0.0 => {
                return Err(NOT_WHOLE.into());
            }
            (_, None) if step_in(option)?.is_some() => step = step_in(option)?,
            _ => return Err(format!("{} cannot follow the bounds here", quoted(option))),
        }
    }
    let domain = match (step, is_log) {
        (None, false) => Domain::linear(low, high),
        (None, true) => Domain::log(low, high),
        (Some(step), false) => Domain::steps(low, high, step),
        (Some(step), true) => Domain::log_steps(low, high, step),
    };
    domain.map_err(|error| error.to_string())
}
