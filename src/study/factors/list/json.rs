//! A list as JSON: SALib's problem, an object by name, or an array of objects.

use serde_json::{Map, Value};

use super::columns::Role;
use super::numbers::Numbers;
use super::record::{Record, salib, shapes};
use super::table::roles;
use crate::latin::Domain;
use crate::study::Mark;
use crate::text::error::{Advice, ReadError, Result};

pub(super) fn read(text: &str, notes: &mut Vec<Advice>) -> Result<Vec<(String, Domain)>> {
    let refusal = |cause: String| ReadError::new(cause).advise([shapes()]);
    let json = serde_json::from_str(text)
        .map_err(|error| refusal(format!("this is not JSON: {error}")))?;
    let mut told = Vec::new();
    let factors = match &json {
        Value::Object(problem) if problem.get("names").is_some_and(Value::is_array) => {
            of_salib(problem)
        }
        Value::Object(by_name) => {
            // The parser sorts the keys, but the design's columns should keep the file's order.
            let mut entries: Vec<_> = by_name.iter().collect();
            entries
                .sort_by_cached_key(|(name, _)| text.find(&Value::from(name.as_str()).to_string()));
            entries
                .into_iter()
                .map(|(name, value)| of_entry(Some(name), value, &mut told))
                .collect()
        }
        Value::Array(entries) => {
            entries.iter().map(|entry| of_entry(None, entry, &mut told)).collect()
        }
        _ => Ok(Vec::new()),
    };
    told.dedup();
    notes.extend(told);
    factors.map_err(refusal)
}

type Factor = std::result::Result<(String, Domain), String>;

fn cell(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(cell).collect::<Vec<_>>().join(";"))
        }
        other => other.to_string(),
    }
}

fn factor(roles: &[Option<Role>], cells: &[String]) -> Factor {
    Record::new(roles, cells, Numbers(Some(Mark::Point))).factor().map_err(|(_, cause)| cause)
}

fn of_entry(name: Option<&String>, value: &Value, notes: &mut Vec<Advice>) -> Factor {
    let mut fields: Vec<(String, String)> =
        name.map(|name| ("name".into(), name.clone())).into_iter().collect();
    match value {
        Value::Object(object) => {
            fields.extend(object.iter().map(|(key, value)| (key.clone(), cell(value))));
        }
        Value::Array(items) if items.iter().all(Value::is_string) => {
            fields.push(("choices".into(), cell(value)));
        }
        _ => fields.push(("range".into(), cell(value))),
    }
    let (headings, cells): (Vec<String>, Vec<String>) = fields.into_iter().unzip();
    factor(&roles(&headings, notes).map_err(|(_, cause)| cause)?, &cells)
}

fn of_salib(problem: &Map<String, Value>) -> std::result::Result<Vec<(String, Domain)>, String> {
    let list =
        |key: &str| problem.get(key).and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
    let (names, bounds, distributions) = (list("names"), list("bounds"), list("dists"));
    if bounds.len() != names.len() || ![0, names.len()].contains(&distributions.len()) {
        return Err("`names`, `bounds` and any `dists` must be as long as each other".into());
    }
    let one = |(index, name): (usize, &Value)| {
        let distribution = distributions.get(index).map(cell).unwrap_or_default();
        let [low, high] = salib(&distribution)?.map(Some);
        let Some([first, second]) = bounds[index].as_array().map(Vec::as_slice) else {
            return Err(format!("the bounds of {name} are not two numbers"));
        };
        factor(
            &[Some(Role::Name), low, high, Some(Role::Type)],
            &[cell(name), cell(first), cell(second), distribution],
        )
    };
    names.iter().enumerate().map(one).collect()
}
