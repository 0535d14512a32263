//! Reads and writes studies in text files and workbooks. A table keeps the text that it was read
//! from, so that writing it back changes only what was edited.
//!
//! ```
//! use nrooks::latin::Sampler;
//! use nrooks::study::Factors;
//! use nrooks::table::{self, Edited, Layout};
//!
//! let csv = "run,speed,load,stress\n1,11.2,47,310\n2,14.0,55,295\n";
//! let factors = Factors::from_iter([("speed", "10:15".parse()?), ("load", "normal:50:5".parse()?)]);
//! let (mut notes, mut longer) = (Vec::new(), Vec::new());
//! let study = table::read(csv.as_bytes(), &factors.into(), &Layout::default(), &mut notes)?;
//! let outcome = study.extend(&[4], &Sampler::default(), &mut notes)?;
//! Edited::new(&study, &outcome.edit, None)?.write(&mut longer)?;
//!
//! assert!(outcome.result.is_latin() && longer.starts_with(csv.as_bytes()));
//! assert_eq!(notes.last().unwrap().to_string(), "kept 2 runs and added 2; Latin at 4 runs");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod changes;
mod copy;
mod decimal;
mod formulas;
mod header;
mod lost;
mod marks;
mod numbers;
mod packed;
mod read;
mod record_file;
mod results;
mod table_file;
mod text;
mod values;
mod workbook;
mod write;

pub use crate::common::text::Mark;
#[doc(hidden)]
pub use copy::TypedCells;
pub use read::{Layout, read};
#[doc(hidden)]
pub use read::{fresh, open};
pub use record_file::RecordFile;
pub use text::Table;
pub use write::Edited;
#[doc(hidden)]
pub use {
    lost::{Replaced, Survivor},
    table_file::{Ancestry, TableFile},
};
