//! A design as its owner keeps it: a table with names, ids, stages, results and failed runs.
//!
//! A [`Study`] reads [`Columns`], whoever holds them. It checks them, or works out an [`Edit`] that
//! extends or repairs them, and the holder applies that edit and keeps its [`Record`]. What a user should know goes into
//! `notes`, even if the call then fails. [`table`](crate::table) has an example.

mod advice;
mod cells;
mod changed;
mod columns;
mod criteria;
mod describe;
mod edit;
mod evidence;
mod extend;
mod failed;
mod given;
mod hints;
mod ids;
mod json;
mod names;
mod numbering;
mod planned;
mod plot;
mod progress;
mod read;
mod record;
mod repair;
mod replaced;
mod report;
mod request;
mod roles;
mod runs;
mod select;
mod setup;
mod spread;
mod stages;
mod strata;
mod strays;

pub use crate::text::{Advice, ReadError, Remedy};
pub use edit::{Edit, Outcome};
pub use given::{Bounds, Changes, Factors, Failed};
pub use read::Study;
pub use record::Record;
pub use report::StudyReport;
pub use setup::Setup;

// What a holder of columns needs. Only this project's own front ends are such.
#[doc(hidden)]
pub use {
    crate::sheet::words::is_id_name,
    cells::{exact_texts, is_discrete, is_whole, labels},
    columns::{Columns, FactorColumn, FactorValues, Naming, Outline},
    criteria::CRITERIA,
    edit::{ChangedCells, NewCells},
    ids::Ids,
    request::Request,
    setup::FactorFile,
};

pub(crate) use cells::{MAX_DIGITS, Meaning, is_blank, label_index};
pub(crate) use names::NameIndex;
pub(crate) use record::{Lag, MAX_RECORD_BYTES, is_record};
pub(crate) use replaced::ReplacedColumns;
pub(crate) use stages::StageColumn;
