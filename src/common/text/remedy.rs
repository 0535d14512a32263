//! What a user can do about a note or an error. The command and the Python package each word a
//! remedy in their own way.

use std::fmt;

use super::Mark;
use super::quote::for_shell;
use crate::common::wording::sizes;

/// An option that the user can give in answer to a note or an error. `Display` writes the option as
/// a flag of the command.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Remedy {
    /// Count rows and columns from this number.
    Base(u8),
    /// Read a board as the form with this name.
    Form(&'static str),
    /// Give the board this number of rows and columns.
    Size([usize; 2]),
    /// Take the first row for a header.
    Header,
    /// Say whether rows start with a name that the header has no cell for.
    RowNames(bool),
    /// Give this decimal mark.
    Decimal(Mark),
    /// Read the table from this sheet.
    Sheet(String),
    /// Read the list of factors from this sheet.
    ListSheet(String),
    /// Give the bounds of the factor with this name, or of each factor if there is no name.
    Factor(Option<String>),
    /// Give one pair of bounds for all factors.
    Bounds,
    /// Confirm that all factors range from 0 to 1.
    UnitBounds,
    /// Mark as failed the runs that have one of these values in this column.
    Failed(String, Vec<String>),
    /// Declare the factor with this name to be of this kind, written as for `--factor`.
    Kind(String, String),
    /// Say which value the factor with this name had before it was added to the study. The second
    /// field suggests a value, if one is known.
    Was(String, Option<String>),
    /// Say that only this number of runs were made.
    Done(usize),
    /// Keep the rows that are outside the bounds.
    KeepOutside,
    /// Start a study with these sizes.
    Runs(Vec<usize>),
    /// Extend the study to these sizes.
    To(Vec<usize>),
    /// Check the study's first rows at each of these sizes.
    Stages(Vec<usize>),
    /// Give up the rows that clash.
    Strict,
    /// Search by the default criterion.
    Optimize,
    /// Ask for this correlation between the factors with these names.
    Correlation([String; 2], f64),
    /// Write only the new rows.
    NewOnly,
    /// Go ahead, although a result may be lost.
    Force,
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Base(base) => write!(f, "--base {base}"),
            Self::Form(name) => write!(f, "--from {name}"),
            Self::Size([rows, cols]) if rows == cols => write!(f, "--size {rows}"),
            Self::Size([rows, cols]) => write!(f, "--size {rows}x{cols}"),
            Self::Header => f.write_str("--header yes"),
            Self::RowNames(has) => write!(f, "--row-names {}", if *has { "yes" } else { "no" }),
            Self::Decimal(mark) => write!(f, "--decimal {}", mark.name()),
            Self::Sheet(name) => write!(f, "--sheet {}", for_shell(name)),
            Self::ListSheet(name) => write!(f, "--factors-sheet {}", for_shell(name)),
            Self::Factor(name) => {
                write!(f, "--factor {}=LO:HI", for_shell(name.as_deref().unwrap_or("NAME")))
            }
            Self::Bounds => f.write_str("--bounds LO:HI"),
            Self::UnitBounds => f.write_str("--bounds 0:1"),
            Self::Failed(column, cells) => {
                write!(f, "--failed {}={}", for_shell(column), for_shell(&cells.join(",")))
            }
            Self::Kind(name, kind) => write!(f, "--factor {}={kind}", for_shell(name)),
            Self::Was(name, value) => {
                let value = for_shell(value.as_deref().unwrap_or("VALUE"));
                write!(f, "--was {}={value}", for_shell(name))
            }
            Self::Done(runs) => write!(f, "--done {runs}"),
            Self::KeepOutside => f.write_str("--outside keep"),
            Self::Runs(list) => write!(f, "--runs {}", sizes(list)),
            Self::To(list) => write!(f, "--to {}", sizes(list)),
            Self::Stages(list) => write!(f, "--stages {}", sizes(list)),
            Self::Strict => f.write_str("--strict"),
            Self::Optimize => f.write_str("--optimize"),
            Self::Correlation([a, b], value) => {
                write!(f, "--correlation {}", for_shell(&format!("{a},{b}={value:.2}")))
            }
            Self::NewOnly => f.write_str("--new-only"),
            Self::Force => f.write_str("--force"),
        }
    }
}
