//! Words the library's messages and errors for Python, so that each suggested fix names a keyword
//! argument and not a command-line flag.

use std::path::Path;

use nrooks::text::{Advice, ReadError, Remedy};
use pyo3::{PyErr, PyResult, Python};

use crate::error::error;

pub fn in_python(Advice { text, remedy, .. }: &Advice) -> String {
    // An array's columns are named by their indices, which Python writes without quotes.
    let key = |name: &str| name.parse::<usize>().map_or(format!("{name:?}"), |at| at.to_string());
    let argument = match remedy {
        Some(Remedy::Base(base)) => format!("base={base}"),
        Some(Remedy::Form(name)) => format!("form='{name}'"),
        Some(Remedy::Size([rows, cols])) if rows == cols => format!("size={rows}"),
        Some(Remedy::Size(sides)) => format!("size=({}, {})", sides[0], sides[1]),
        Some(Remedy::Header) => "header=True".into(),
        Some(Remedy::RowNames(has)) => format!("row_names={}", if *has { "True" } else { "False" }),
        Some(Remedy::Sheet(name) | Remedy::ListSheet(name)) => format!("sheet={name:?}"),
        Some(Remedy::Factor(name)) => {
            format!("factors={{{}: (LO, HI)}}", name.as_deref().map_or("NAME".into(), key))
        }
        Some(Remedy::Bounds) => "l_bounds=LO, u_bounds=HI".into(),
        Some(Remedy::UnitBounds) => "l_bounds=0".into(),
        Some(Remedy::Failed(column, cells)) => {
            let all = cells.iter().map(|cell| key(cell)).collect::<Vec<_>>().join(", ");
            let all = if cells.len() > 1 { format!("[{all}]") } else { all };
            format!("failed={{{}: {all}}}", key(column))
        }
        Some(Remedy::Kinds(factors)) => {
            let items = factors.iter().map(|(name, kind)| format!("{}: {kind:?}", key(name)));
            format!("factors={{{}}}", items.collect::<Vec<_>>().join(", "))
        }
        Some(Remedy::Was(factors)) => {
            let typed =
                |cell: &str| if cell.parse::<f64>().is_ok() { cell.into() } else { key(cell) };
            let items = factors.iter().map(|(name, value)| {
                format!("{}: {}", key(name), value.as_deref().map_or("VALUE".into(), typed))
            });
            format!("was={{{}}}", items.collect::<Vec<_>>().join(", "))
        }
        Some(Remedy::Done(runs)) => format!("done={runs}"),
        Some(Remedy::KeepOutside) => r#"outside="keep""#.into(),
        Some(Remedy::Where(constraint)) => format!("where=[{constraint:?}]"),
        Some(Remedy::To(sizes)) if sizes.len() == 1 => format!("n_total={}", sizes[0]),
        Some(Remedy::To(sizes) | Remedy::Runs(sizes)) => format!("the sizes {sizes:?}"),
        Some(Remedy::Stages(sizes)) => format!("stages={sizes:?}"),
        Some(Remedy::Strict) => "strict=True".into(),
        Some(Remedy::Correlation([a, b], value)) => {
            format!("correlation={{({}, {}): {value:.2}}}", key(a), key(b))
        }
        Some(Remedy::NewOnly) => "the pool's rows at the result's `rows`".into(),
        Some(Remedy::Force) => "force=True".into(),
        Some(Remedy::Decimal(_)) => "no separators of thousands".into(),
        _ => return text.clone(),
    };
    format!("{text}, use {argument}")
}

/// Builds the Python exception for an error that is not in a main input. Its message is
/// the error, followed by any suggested fixes.
pub fn advised(cause: &ReadError) -> PyErr {
    if let Some(name) = cause.file() {
        return error_in(name, cause, &[]);
    }
    let advice = cause.advice().iter().map(in_python);
    error([cause.to_string()].into_iter().chain(advice).collect::<Vec<_>>().join("\n"))
}

pub fn read_error(cause: &ReadError, notes: &[Advice]) -> PyErr {
    error_in("the text", cause, notes)
}

/// Builds the Python exception for an error in the input called `name`. Its message describes the
/// error, then gives the `notes` (remarks made while reading the input), then any suggested fixes.
pub fn error_in(name: &str, cause: &ReadError, notes: &[Advice]) -> PyErr {
    let advice = notes.iter().chain(cause.advice()).map(in_python);
    error([cause.report(name)].into_iter().chain(advice).collect::<Vec<_>>().join("\n"))
}

/// The messages that a call has for the user: the text of each, and whether it is a warning.
pub type Notes = Vec<(String, bool)>;

/// Runs `work` with the GIL released, and returns its result and the messages that it left for the
/// user. An error becomes a Python exception.
pub fn noting<T: Send>(
    py: Python,
    work: impl FnOnce(&mut Vec<Advice>) -> Result<T, ReadError> + Send,
) -> PyResult<(T, Notes)> {
    noting_with(py, advised, work)
}

/// Runs `work` with the GIL released, and returns its result and the messages that it left for the
/// user. An error becomes a Python exception that names the file at `path`.
pub fn noting_in<T: Send>(
    py: Python,
    path: &Path,
    work: impl FnOnce(&mut Vec<Advice>) -> Result<T, ReadError> + Send,
) -> PyResult<(T, Notes)> {
    noting_with(py, |cause| error_in(&path.display().to_string(), cause, &[]), work)
}

fn noting_with<T: Send>(
    py: Python,
    raised: impl FnOnce(&ReadError) -> PyErr,
    work: impl FnOnce(&mut Vec<Advice>) -> Result<T, ReadError> + Send,
) -> PyResult<(T, Notes)> {
    let mut notes = Vec::new();
    let result = py.detach(|| work(&mut notes)).map_err(|cause| raised(&cause))?;
    Ok((result, worded(&notes)))
}

pub fn worded(notes: &[Advice]) -> Notes {
    notes.iter().map(|note| (in_python(note), note.is_warning)).collect()
}
