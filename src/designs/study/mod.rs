//! A design as its owner keeps it: a table with names, ids, stages, results and failed runs.
//!
//! A [`Study`] reads [`Columns`], whoever holds them. It checks them, or works out an [`Edit`] that
//! extends or repairs them, and the holder applies that edit and keeps its [`Record`]. What a user should know goes into
//! `notes`, even if the call then fails. [`table`](crate::table) has an example.

pub(crate) mod columns;
pub(crate) mod notes;
pub(crate) mod operations;
mod progress;
mod read;
mod record;
pub(crate) mod runs;
mod setup;
mod stages;

pub use operations::check::StudyReport;
pub use operations::edit::{Edit, Outcome};
pub use read::Study;
pub use record::Record;
pub use setup::given::{Bounds, Changes, Factors, Failed};
pub use setup::sources::Setup;

pub use crate::common::text::{Advice, ReadError, Remedy};

// What a holder of columns needs. Only this project's own front ends are such.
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
