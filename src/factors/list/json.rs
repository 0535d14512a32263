//! A list as JSON: SALib's problem, an object by name, or an array of objects.

use std::collections::HashSet;
use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::columns::Role;
use super::item::{ListItem, Listed, salib, shapes};
use super::numbers::Numbers;
use super::table::roles;
use crate::text::Mark;
use crate::text::error::{self, Advice, ReadError};
use crate::text::quoted;

/// Unlike `serde_json::Value`, it keeps an object's keys in their order, and each time they come.
#[derive(Deserialize)]
#[serde(untagged)]
enum Json {
    Text(String),
    Array(Vec<Self>),
    Object(#[serde(deserialize_with = "entries")] Vec<(String, Self)>),
    Other(serde_json::Value),
}

fn entries<'de, D: Deserializer<'de>>(object: D) -> Result<Vec<(String, Json)>, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<(String, Json)>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
    object.deserialize_map(Entries)
}

impl Json {
    fn repeated_key(&self) -> Option<&str> {
        let Self::Object(entries) = self else {
            return self.items().iter().find_map(Self::repeated_key);
        };
        let mut seen = HashSet::new();
        entries.iter().find_map(
            |(key, value)| if seen.insert(key) { value.repeated_key() } else { Some(key) },
        )
    }

    fn items(&self) -> &[Self] {
        if let Self::Array(items) = self { items } else { &[] }
    }
}

fn list_under<'a>(entries: &'a [(String, Json)], key: &str) -> &'a [Json] {
    entries.iter().find(|entry| entry.0 == key).map_or(&[], |(_, value)| value.items())
}

pub(super) fn read(text: &str, notes: &mut Vec<Advice>) -> error::Result<Vec<Listed>> {
    let refusal = |cause: String| ReadError::new(cause).advise([shapes()]);
    let json: Json = serde_json::from_str(text)
        .map_err(|error| refusal(format!("this is not JSON: {error}")))?;
    if let Some(key) = json.repeated_key() {
        return Err(ReadError::new(format!("the key {} is given twice", quoted(key))));
    }
    let mut told = Vec::new();
    let factors = match &json {
        Json::Object(problem) if !list_under(problem, "names").is_empty() => of_salib(problem),
        Json::Object(by_name) => {
            by_name.iter().map(|(name, value)| of_entry(Some(name), value, &mut told)).collect()
        }
        _ => json.items().iter().map(|entry| of_entry(None, entry, &mut told)).collect(),
    };
    told.dedup();
    notes.extend(told);
    factors.map_err(refusal)
}

fn cell(value: &Json) -> String {
    match value {
        Json::Text(text) => text.clone(),
        Json::Array(items) => format!("[{}]", items.iter().map(cell).collect::<Vec<_>>().join(";")),
        Json::Object(_) => "{…}".to_owned(),
        Json::Other(other) => other.to_string(),
    }
}

fn factor(roles: &[Option<Role>], cells: &[String]) -> Result<Listed, String> {
    ListItem::new(roles, cells, Numbers(Some(Mark::Point))).factor().map_err(|(_, cause)| cause)
}

fn of_entry(
    name: Option<&String>,
    value: &Json,
    notes: &mut Vec<Advice>,
) -> Result<Listed, String> {
    let mut fields: Vec<(String, String)> =
        name.map(|name| ("name".into(), name.clone())).into_iter().collect();
    match value {
        Json::Object(object) => {
            fields.extend(object.iter().map(|(key, value)| (key.clone(), cell(value))));
        }
        Json::Array(items) if items.iter().all(|item| matches!(item, Json::Text(_))) => {
            fields.push(("choices".into(), cell(value)));
        }
        _ => fields.push(("range".into(), cell(value))),
    }
    let (headings, cells): (Vec<String>, Vec<String>) = fields.into_iter().unzip();
    factor(&roles(&headings, notes).map_err(|(_, cause)| cause)?, &cells)
}

fn of_salib(problem: &[(String, Json)]) -> Result<Vec<Listed>, String> {
    let [names, bounds, distributions] =
        ["names", "bounds", "dists"].map(|key| list_under(problem, key));
    if bounds.len() != names.len() || ![0, names.len()].contains(&distributions.len()) {
        return Err("`names`, `bounds` and any `dists` must be as long as each other".into());
    }
    let one = |(index, name): (usize, &Json)| {
        let distribution = distributions.get(index).map(cell).unwrap_or_default();
        let [low, high] = salib(&distribution)?.map(Some);
        let [first, second] = bounds[index].items() else {
            return Err(format!("the bounds of {} are not two numbers", quoted(&cell(name))));
        };
        let cells = [cell(name), cell(first), cell(second), distribution];
        factor(&[Some(Role::Name), low, high, Some(Role::Type)], &cells)
    };
    names.iter().enumerate().map(one).collect()
}
