//! A study: a design kept as a table, with names, ids, stages, results and failed runs.
//!
//! A [`Study`] reads a table through [`Columns`], whether the table is a text, a sheet or a data
//! frame. The study checks the runs, or works out an [`Edit`] that extends or repairs them. The
//! caller applies that edit to the table, and keeps the [`Record`] (the study's saved settings and
//! history) that comes with it. What a user should know goes into the argument `notes`, even if the
//! call then fails. [`table`](crate::table) has an example.

// Where things are:
//
// - `setup`: what the user says about a study, before its table is read.
// - `record`: what nrooks remembers about a study, in a file beside the table.
// - `columns`: how the table's cells are read, and which role each column has.
// - `read`: builds a `Study` from a table and a setup.
// - `runs`: the runs that count, which are what the operations work on.
// - `progress`: which runs are planned, done, in doubt or failed.
// - `stages`: which stage each run belongs to, and whether each stage is Latin.
// - `operations`: check, extend, next, fill, repair and select.
// - `answers`: the estimates that the results give.
// - `notes`: the wording of findings, warnings and advice.

mod answers;
pub(crate) mod columns;
pub(crate) mod notes;
pub(crate) mod operations;
mod progress;
mod read;
mod record;
pub(crate) mod runs;
mod setup;
mod stages;

pub use answers::{Answers, ChanceAnswer, Estimated, ResultAnswer};
pub use operations::check::StudyReport;
pub use operations::edit::{Edit, Outcome};
pub use operations::fill::Filling;
pub use read::Study;
pub use record::Record;
pub use setup::given::{Bounds, Changes, Factors, Failed};
pub use setup::sources::Setup;

pub use crate::common::text::{Advice, ReadError, Remedy};

// These are needed to implement `Columns` and to apply an `Edit`. Only this project's front ends do
// that, so they are hidden from the documentation.
#[doc(hidden)]
pub use {
    crate::common::text::words::is_id_name,
    columns::access::{Columns, FactorColumn, FactorValues, Naming, Outline},
    columns::cells::{exact_texts, is_discrete, is_whole, labels},
    columns::ids::Ids,
    operations::edit::{ChangedCells, NewCells},
    setup::criteria::CRITERIA,
    setup::request::Request,
    setup::sources::FactorFile,
};

pub(crate) use columns::cells::{MAX_DIGITS, Meaning, is_blank, label_index};
pub(crate) use columns::names::NameIndex;
pub(crate) use operations::replace::ReplacedColumns;
pub(crate) use record::{Lag, MAX_RECORD_BYTES, is_record};
pub(crate) use stages::StageColumn;
