//! The library's notes and errors, with each option spelled as a keyword argument.

use nrooks::study::parse_sizes;
use nrooks::text::{Advice, ReadError};
use pyo3::PyErr;

use crate::error::error;

pub fn in_python(Advice { text, option, .. }: &Advice) -> String {
    let Some((name, value)) = option else { return text.clone() };
    let argument = match *name {
        "correlation" => correlation(value),
        "header" | "optimize" | "strict" => format!("{name}=True"),
        "row-names" => format!("row_names={}", if value == "yes" { "True" } else { "False" }),
        "from" => format!("form='{value}'"),
        "outside" => format!("outside={value:?}"),
        "sheet" => format!("sheet={:?}", value.trim_matches('\'')),
        "to" | "stages" if value.contains([',', '.']) => {
            let sizes = parse_sizes(value).unwrap_or_default();
            if *name == "to" { format!("the sizes {sizes:?}") } else { format!("stages={sizes:?}") }
        }
        "to" => format!("n_total={value}"),
        "size" if value.contains('x') => format!("size=({})", value.replace('x', ", ")),
        _ => format!("{name}={value}"),
    };
    format!("{text}, use {argument}")
}

/// The command's `a,b=0.8` as a dict.
fn correlation(value: &str) -> String {
    let (pair, size) = value.trim_matches(['\'', '"']).rsplit_once('=').unwrap_or_default();
    let (a, b) = pair.split_once(',').unwrap_or_default();
    let [a, b] =
        [a, b].map(|name| name.parse::<usize>().map_or(format!("{name:?}"), |at| at.to_string()));
    format!("correlation={{({a}, {b}): {size}}}")
}

/// For an error that is about no text.
pub fn advised(cause: &ReadError) -> PyErr {
    let advice = cause.advice().iter().map(in_python);
    error([cause.to_string()].into_iter().chain(advice).collect::<Vec<_>>().join("\n"))
}

pub fn read_error(cause: &ReadError, notes: &[Advice]) -> PyErr {
    error_in("the text", cause, notes)
}

/// The same, for the input called `name`.
pub fn error_in(name: &str, cause: &ReadError, notes: &[Advice]) -> PyErr {
    let advice = notes.iter().chain(cause.advice()).map(in_python);
    error([cause.report(name)].into_iter().chain(advice).collect::<Vec<_>>().join("\n"))
}

/// The notes as lines, if any of them is a warning.
pub fn warning(notes: &[Advice]) -> Option<String> {
    let lines = || notes.iter().map(in_python).collect::<Vec<_>>().join("\n");
    notes.iter().any(|note| note.is_warning).then(lines)
}
