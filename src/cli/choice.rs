//! Parses an option that takes one of a few named values.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::common::text::option_names::{self, Names};

/// Returns a parser for a command-line option whose value must be one of `names`.
pub fn one_of<T: Copy + Send + Sync>(names: Names<T>) -> impl TypedValueParser<Value = T> {
    let values = names.iter().map(|&(known, _, help)| {
        let (name, aliases) = known.split_once(' ').unwrap_or((known, ""));
        let value = PossibleValue::new(name).aliases(aliases.split_whitespace());
        if help.is_empty() { value } else { value.help(help) }
    });
    PossibleValuesParser::new(values).try_map(move |name| option_names::value(names, &name))
}
