//! Reads and writes a record (a study's saved settings and history) as TOML, laid out for a person
//! to read and edit.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use toml::{Spanned, Value};
use toml_writer::ToTomlKey;

use super::data::{Record, StoredCriterion};
use crate::common::text::{Advice, Place, ReadError, Result, whole};
use crate::designs::latin::Criterion;

/// The TOML key that gives the format version of a study's record file. Its presence also tells a
/// record from any other file of the same name.
const FORMAT_KEY: &str = "nrooks_format";
const FORMAT: u32 = 1;

pub(crate) const MAX_RECORD_BYTES: usize = 16 << 20;

/// Returns a file's text if it has the key `nrooks_format`, and so is a study's saved record,
/// however broken the rest may be. `bytes` may have been cut off past `MAX_RECORD_BYTES`.
fn record_text(bytes: &[u8]) -> Option<String> {
    let text = whole::decoded(bytes).unwrap_or_else(|_| String::from_utf8_lossy(bytes).into());
    let has_key = text.split(['\n', '\r']).any(|line| {
        let rest = line.trim_start().trim_start_matches(['"', '\'']).strip_prefix(FORMAT_KEY);
        rest.is_some_and(|rest| rest.trim_start_matches(['"', '\'', ' ', '\t']).starts_with('='))
    });
    has_key.then_some(text)
}

pub(crate) fn is_record(bytes: &[u8]) -> bool {
    record_text(bytes).is_some()
}

fn error_at(text: &str, offset: usize, cause: impl fmt::Display) -> ReadError {
    let before = text.get(..offset).unwrap_or(text);
    Place::START.after(before).error(cause).quoting(text, Place::START)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        error_at(text, error.span().map_or(0, |span| span.start), error.message().trim_end())
    })
}

impl Record {
    /// Parses a study's saved record from the bytes of a file, which messages will call `name`.
    /// Returns `None` if the file is not a record.
    ///
    /// # Errors
    ///
    /// If the file is a record that has a mistake in it, has a later format, or is larger than 16
    /// MiB.
    pub fn read(bytes: &[u8], name: &str) -> Result<Option<Self>> {
        #[derive(Deserialize)]
        struct Head {
            nrooks_format: Spanned<u32>,
        }
        let read = |text: String| {
            if bytes.len().max(text.len()) > MAX_RECORD_BYTES {
                let limit = MAX_RECORD_BYTES >> 20;
                return Err(ReadError::new(format!("the record is past the limit of {limit} MiB")));
            }
            let format = parse::<Head>(&text)?.nrooks_format;
            if *format.get_ref() != FORMAT {
                let cause = format!("this nrooks reads records of format {FORMAT} only");
                let advice = Advice::plain("if a later nrooks wrote it, upgrade");
                return Err(error_at(&text, format.span().start, cause).advise([advice]));
            }
            let record = Self { name: name.to_owned(), ..parse(&text)? };
            if record.factors.is_empty() {
                let offset = text.find("[factors]").unwrap_or(0);
                return Err(error_at(&text, offset, "the record has no factor"));
            }
            Ok(record)
        };
        record_text(bytes).map(read).transpose().map_err(|error| error.in_file(name))
    }
}

/// Writes a TOML key and its value on one line. In a list of tables, each table gets a line to
/// itself.
fn entry(f: &mut fmt::Formatter, key: &str, value: impl Serialize) -> fmt::Result {
    let key = key.to_toml_key();
    match Value::try_from(value).map_err(|_| fmt::Error)? {
        Value::Array(items) if items.first().is_some_and(Value::is_table) => {
            writeln!(f, "{key} = [")?;
            items.iter().try_for_each(|item| writeln!(f, "  {item},"))?;
            writeln!(f, "]")
        }
        value => writeln!(f, "{key} = {value}"),
    }
}

/// Writes a TOML section with the comment `about` above it, or nothing if the section has no keys.
fn section(f: &mut fmt::Formatter, name: &str, about: &str, keys: impl Serialize) -> fmt::Result {
    let keys = toml::Table::try_from(keys).map_err(|_| fmt::Error)?;
    if !keys.is_empty() {
        writeln!(f, "\n# {about}\n[{name}]")?;
    }
    keys.iter().try_for_each(|(key, value)| entry(f, key, value))
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "# What nrooks remembers of the table beside this file. You may edit it.")?;
        entry(f, FORMAT_KEY, FORMAT)?;
        entry(f, "results", &self.results)?;
        entry(f, "criterion", self.criterion.unwrap_or(StoredCriterion(Criterion::default())))?;
        entry(f, "centered", self.centered)?;
        entry(f, "correlations", &self.correlations)?;
        if !self.constraints.is_empty() {
            entry(f, "where", &self.constraints)?;
        }
        entry(f, "keep_outside", self.keep_outside)?;
        entry(f, "failed", &self.failed)?;
        section(f, "failed_where", "A run with such a cell has failed too.", &self.failed_where)?;
        section(f, "factors", "Each is spelled as for --factor.", &self.factors)?;
        section(f, "added", "The one value that a factor had in the earlier runs.", &self.added)?;
        section(f, "table", "What tells this table from any other.", &self.table)?;
        let about =
            "Each pair is a value's cumulative probability as given, and within the region.";
        section(f, "strata", about, &self.strata)
    }
}
