//! Parses JSON, TOML and YAML into the same kind of tree, with the same limits on size and depth.

use std::collections::{HashMap, HashSet};
use std::fmt;

use saphyr_parser::{Event, Parser, ScalarStyle, Tag};
use serde::Deserializer;
use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{Content, ListFault, Node, Result};
use crate::common::text::quoted;

/// The size limit for a list of factors in JSON, TOML or YAML. Like the limits on its values and
/// depth, it applies with every YAML alias expanded, because a few lines of aliases can stand for
/// gigabytes.
const MAX_BYTES: usize = 4 << 20;
const MAX_VALUES: usize = 250_000;
const MAX_DEPTH: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Syntax {
    Json,
    Toml,
    Yaml,
}

impl Syntax {
    /// Guesses whether `text` is JSON, TOML or YAML from `first`, its first line that is not a
    /// comment.
    pub(super) fn of(text: &str, first: &str) -> Option<Self> {
        let is_key = |key: &str| !key.contains([',', ';', '\t', '=', ':']) || key.starts_with('"');
        let is_section = first.ends_with(']') && !first.contains([',', ':', '{']);
        let opened = text.trim_start_matches(|c: char| c.is_whitespace() || "[{".contains(c));
        let colon = first.split_once(": ").map(|(key, _)| key).or(first.strip_suffix(':'));
        if first.starts_with('[') && is_section {
            Some(Self::Toml)
        } else if first.starts_with(['{', '[']) {
            Some(if opened.starts_with('"') { Self::Json } else { Self::Yaml })
        } else if first.split_once('=').is_some_and(|(key, _)| is_key(key)) {
            Some(Self::Toml)
        } else {
            let is_marked = ["- ", "---", "%YAML"].iter().any(|mark| first.starts_with(mark));
            (is_marked || first == "-" || colon.is_some_and(is_key)).then_some(Self::Yaml)
        }
    }

    pub(super) fn parse(self, text: &str) -> Result<Node> {
        let mut builder = TreeBuilder { text, bytes: 0, values: 0 };
        if text.len() > MAX_BYTES {
            return Err(too_large(0));
        }
        match self {
            Self::Json => {
                let whole = serde_json::from_str(text).map_err(|error| not_json(text, &error))?;
                builder.json(whole, 0)
            }
            Self::Toml => {
                let table = DeTable::parse(text).map_err(|error| {
                    invalid("TOML", error.span().map_or(0, |span| span.start), error.message())
                })?;
                builder.toml(&Spanned::new(0..0, DeValue::Table(table.into_inner())), 0)
            }
            Self::Yaml => builder.yaml(&YamlEvents::parse(text)?, &mut 0, 0),
        }
    }
}

fn invalid(syntax: &str, at: usize, cause: &str) -> ListFault {
    ListFault { at, cause: format!("this is not {syntax}: {cause}") }
}

fn too_large(at: usize) -> ListFault {
    let size = format!("{} MiB and {MAX_VALUES} values", MAX_BYTES >> 20);
    ListFault {
        at,
        cause: format!("this is past the limit of {size}, with any aliases written out"),
    }
}

fn not_json(text: &str, error: &serde_json::Error) -> ListFault {
    let before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let at = before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let cause = error.to_string();
    let cause = cause.rsplit_once(" at line").map_or(&*cause, |(cause, _)| cause);
    invalid("JSON", text.floor_char_boundary(at), cause)
}

struct TreeBuilder<'a> {
    text: &'a str,
    bytes: usize,
    values: usize,
}

impl TreeBuilder<'_> {
    fn enter(at: usize, depth: usize) -> Result<usize> {
        let cause = || format!("this is nested past the limit of {MAX_DEPTH} levels");
        if depth > MAX_DEPTH { Err(ListFault { at, cause: cause() }) } else { Ok(depth + 1) }
    }

    fn node(&mut self, at: usize, content: Content) -> Result<Node> {
        let node = Node { at, content };
        self.bytes += node.text().len();
        self.values += 1;
        if self.bytes > MAX_BYTES || self.values > MAX_VALUES {
            return Err(too_large(at));
        }
        let mut seen = HashSet::new();
        for (key, _) in node.entries() {
            if !seen.insert(key.single()?) {
                return Err(key.fault(format!("the key {} is given twice", quoted(key.text()))));
            }
        }
        Ok(node)
    }

    fn json(&mut self, raw: &RawValue, depth: usize) -> Result<Node> {
        let raw = raw.get();
        let at = raw.as_ptr().addr() - self.text.as_ptr().addr();
        let depth = Self::enter(at, depth)?;
        let flaw = |error| ListFault { at, ..not_json(raw, &error) };
        let mut inner = |raw| self.json(raw, depth);
        let content = match raw.as_bytes() {
            [b'"', ..] => Content::Quoted(serde_json::from_str(raw).map_err(flaw)?),
            [b'[', ..] => {
                let items: Vec<&RawValue> = serde_json::from_str(raw).map_err(flaw)?;
                Content::List(items.into_iter().map(inner).collect::<Result<_>>()?)
            }
            [b'{', ..] => {
                let entries = serde_json::Deserializer::from_str(raw).deserialize_map(JsonEntries);
                let entries = entries.map_err(flaw)?.into_iter();
                let entries = entries.map(|(key, value)| Ok((inner(key)?, inner(value)?)));
                Content::Map(entries.collect::<Result<_>>()?)
            }
            _ => Content::Plain(raw.to_owned()),
        };
        self.node(at, content)
    }

    fn toml(&mut self, value: &Spanned<DeValue>, depth: usize) -> Result<Node> {
        let at = value.span().start;
        let depth = Self::enter(at, depth)?;
        let content = match value.get_ref() {
            DeValue::String(text) => Content::Quoted(text.to_string()),
            DeValue::Array(items) => Content::List(
                items.iter().map(|item| self.toml(item, depth)).collect::<Result<_>>()?,
            ),
            DeValue::Table(table) => {
                let entries = table.iter().map(|(key, value)| {
                    let key = self.node(key.span().start, Content::Quoted(key.to_string()))?;
                    Ok((key, self.toml(value, depth)?))
                });
                Content::Map(entries.collect::<Result<_>>()?)
            }
            // Keep the value as it was typed, because TOML would read `10:15` as a time of day.
            _ => Content::Plain(self.text[value.span()].replace('_', "")),
        };
        self.node(at, content)
    }

    /// Builds the YAML value that starts at the parser event with index `next`, and advances `next`
    /// past the value.
    fn yaml(&mut self, yaml: &YamlEvents, next: &mut usize, depth: usize) -> Result<Node> {
        let Some(&(ref event, at)) = yaml.events.get(*next) else { return Ok(Node::plain(0, "")) };
        let depth = Self::enter(at, depth)?;
        *next += 1;
        let content = match event {
            Event::Alias(anchor) => {
                let mut start = yaml.anchors.get(anchor).copied().unwrap_or(usize::MAX);
                return self
                    .yaml(yaml, &mut start, depth - 1)
                    .map_err(|fault| ListFault { at, ..fault });
            }
            Event::Scalar(text, ScalarStyle::Plain, _, tag)
                if tag.as_ref().is_none_or(|tag| tag.suffix != "str") =>
            {
                Content::Plain(text.to_string())
            }
            Event::Scalar(text, ..) => Content::Quoted(text.to_string()),
            _ => {
                let mut items = Vec::new();
                while !yaml.ends_at(*next) {
                    items.push(self.yaml(yaml, next, depth)?);
                }
                *next += 1;
                if matches!(event, Event::SequenceStart(..)) {
                    Content::List(items)
                } else {
                    merged(items)
                }
            }
        };
        self.node(at, content)
    }
}

/// Builds a map from `items`, in which keys and values alternate. The entries under YAML's merge
/// key `<<` are added, unless the map already has their keys.
fn merged(items: Vec<Node>) -> Content {
    let mut items = items.into_iter();
    let pairs = std::iter::from_fn(|| items.next().zip(items.next()));
    let (merges, mut entries): (Vec<_>, Vec<_>) =
        pairs.partition(|(key, value)| key.text() == "<<" && value.scalar().is_none());
    let mut keys: HashSet<String> = entries.iter().map(|(key, _)| key.text().into()).collect();
    let maps = merges.iter().flat_map(|(_, value)| value.items().iter().chain([value]));
    entries.extend(
        maps.flat_map(Node::entries).filter(|(key, _)| keys.insert(key.text().into())).cloned(),
    );
    Content::Map(entries)
}

/// The parser's events for one YAML document, each with its offset in the text. An alias is read by
/// going back to the event that has its anchor.
struct YamlEvents<'a> {
    events: Vec<(Event<'a>, usize)>,
    anchors: HashMap<usize, usize>,
}

impl<'a> YamlEvents<'a> {
    fn parse(text: &'a str) -> Result<Self> {
        let offsets: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
        let offset = |character: usize| offsets.get(character).copied().unwrap_or(text.len());
        let mut this = Self { events: Vec::new(), anchors: HashMap::new() };
        for parsed in Parser::new_from_str(text) {
            let (event, span) = parsed
                .map_err(|error| invalid("YAML", offset(error.marker().index()), error.info()))?;
            let at = offset(span.start.index());
            match &event {
                Event::DocumentStart(_) if !this.events.is_empty() => {
                    return Err(ListFault { at, cause: "a list is one YAML document".into() });
                }
                Event::Scalar(_, _, anchor, tag)
                | Event::SequenceStart(anchor, tag)
                | Event::MappingStart(anchor, tag) => {
                    check_tag(tag.as_deref(), at)?;
                    this.anchors.insert(*anchor, this.events.len());
                }
                Event::Alias(_) | Event::SequenceEnd | Event::MappingEnd => {}
                _ => continue,
            }
            this.events.push((event, at));
            if this.events.len() > 2 * MAX_VALUES {
                return Err(too_large(at));
            }
        }
        Ok(this)
    }

    fn ends_at(&self, index: usize) -> bool {
        matches!(self.events.get(index), None | Some((Event::SequenceEnd | Event::MappingEnd, _)))
    }
}

/// Refuses a YAML tag unless it names a basic type, as `!!str` and `!!int` do. Any other tag, such
/// as `!loguniform`, may change which values a factor takes, so it cannot be ignored.
fn check_tag(tag: Option<&Tag>, at: usize) -> Result<()> {
    let known = ["str", "int", "float", "bool", "null", "seq", "map", "python/tuple"];
    tag.filter(|tag| !known.contains(&&*tag.suffix)).map_or(Ok(()), |tag| {
        let cause = format!("the tag {} is another tool's", quoted(&format!("!{}", tag.suffix)));
        Err(ListFault { at, cause })
    })
}

/// Collects the entries of a JSON object. Unlike a map, it keeps every occurrence of a repeated
/// key.
struct JsonEntries;

impl<'de> Visitor<'de> for JsonEntries {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(
        self,
        mut map: A,
    ) -> std::result::Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
