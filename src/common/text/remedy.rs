//! The options that an error or another message can suggest to the user. The command and the Python
//! package each spell a suggested option in their own way.

use std::fmt;

use super::Mark;
use super::quote::for_shell;
use crate::common::wording::sizes;

/// An option that an error or another message suggests to the user. `Display` writes the option as
/// a flag of the command.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Remedy {
    /// Suggests numbering a board's rows and columns from this number, 0 or 1.
    Base(u8),
    /// Suggests reading a board in the input format with this name.
    Form(&'static str),
    /// Suggests stating that the board has these numbers of rows and columns.
    Size([usize; 2]),
    /// Suggests stating that the table has a header row.
    Header,
    /// Suggests stating that a table's rows do, or do not, start with a row name that the header
    /// has no cell for.
    RowNames(bool),
    /// Suggests stating that the table's numbers use this decimal mark, a point or a comma.
    Decimal(Mark),
    /// Suggests reading the table from the workbook's sheet with this name.
    Sheet(String),
    /// Suggests reading the list of a study's factors from the workbook's sheet with this name.
    ListSheet(String),
    /// Suggests giving the lower and upper bounds of the factor with this name, or of each factor
    /// if there is no name.
    Factor(Option<String>),
    /// Suggests giving one lower and one upper bound that apply to all of a study's factors.
    Bounds,
    /// Suggests confirming that all of a study's factors range from 0 to 1, which was only assumed.
    UnitBounds,
    /// Suggests marking as failed the runs that have, in the named column, one of the listed
    /// values.
    Failed(String, Vec<String>),
    /// Suggests declaring which values some factors take. Each pair is a factor's name and its
    /// declaration, written as for `--factor`, such as `1:6:int`.
    Kinds(Vec<(String, String)>),
    /// Suggests `--was NAME=VALUE` for factors that are new to a study. The option states the value
    /// at which a factor was held in the earlier runs. Each pair is a factor's name and a value to
    /// suggest, if one is known.
    Was(Vec<(String, Option<String>)>),
    /// Suggests stating that only this many of a study's runs, counted from the first, were carried
    /// out, so that the rest can be planned anew.
    Done(usize),
    /// Suggests keeping the table's rows whose values lie outside the factors' bounds, without
    /// counting them as part of the design.
    KeepOutside,
    /// Suggests requiring that every run of a study obeys this constraint.
    Where(String),
    /// Suggests making a new study that is a Latin hypercube at each of these numbers of runs.
    Runs(Vec<usize>),
    /// Suggests extending the study so that it reaches each of these numbers of runs in turn.
    To(Vec<usize>),
    /// Suggests checking, for each number n in this list, whether the study's first n rows form a
    /// Latin hypercube.
    Stages(Vec<usize>),
    /// Suggests dropping the fewest old runs that must go for an extended design to be exactly a
    /// Latin hypercube.
    Strict,
    /// Suggests asking for this rank correlation between the two factors with these names.
    Correlation([String; 2], f64),
    /// Suggests writing only the runs that the command adds to a study, without the old rows.
    NewOnly,
    /// Suggests overriding a refusal, although runs or measured results in a study's table may be
    /// lost.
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
            Self::Kinds(factors) => {
                let flag =
                    |(name, kind): &(String, _)| format!("--factor {}={kind}", for_shell(name));
                f.write_str(&factors.iter().map(flag).collect::<Vec<_>>().join(" "))
            }
            Self::Was(factors) => {
                let flag = |(name, value): &(String, Option<String>)| {
                    let value = for_shell(value.as_deref().unwrap_or("VALUE"));
                    format!("--was {}={value}", for_shell(name))
                };
                f.write_str(&factors.iter().map(flag).collect::<Vec<_>>().join(" "))
            }
            Self::Done(runs) => write!(f, "--done {runs}"),
            Self::KeepOutside => f.write_str("--outside keep"),
            Self::Where(constraint) => write!(f, "--where {}", for_shell(constraint)),
            Self::Runs(list) => write!(f, "--runs {}", sizes(list)),
            Self::To(list) => write!(f, "--to {}", sizes(list)),
            Self::Stages(list) => write!(f, "--stages {}", sizes(list)),
            Self::Strict => f.write_str("--strict"),
            Self::Correlation([a, b], value) => {
                write!(f, "--correlation {}", for_shell(&format!("{a},{b}={value:.2}")))
            }
            Self::NewOnly => f.write_str("--new-only"),
            Self::Force => f.write_str("--force"),
        }
    }
}
