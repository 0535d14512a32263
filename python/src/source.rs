//! What a study reads: a frame, or the text of the file that the frame came from.

use std::path::PathBuf;

use nrooks::study::{Columns, Setup};
use nrooks::table::{self, Layout, Table};
use nrooks::text::{Advice, ReadError, Result};
use pyo3::prelude::*;

use crate::frame::{Frame, FrameParts};

pub type AnyColumns = Box<dyn Columns + Send + Sync>;

/// What `_study.py` makes of a table.
#[derive(FromPyObject)]
pub struct SourceParts {
    frame: FrameParts,
    /// The file's text, and the rows of it that the frame no longer has.
    text: Option<Vec<u8>>,
    dropped: Vec<usize>,
    /// The file, if it has just been read.
    pub path: Option<PathBuf>,
}

fn opened(text: &[u8], setup: &Setup, notes: &mut Vec<Advice>) -> Result<Table> {
    table::open(text, setup, &Layout::default(), notes, |table, _| Ok(table))
}

impl SourceParts {
    /// A file is read as its text, which it gives too, since only that shows how its values were rounded.
    pub fn columns(
        self,
        setup: &Setup,
        notes: &mut Vec<Advice>,
    ) -> Result<(AnyColumns, Option<Vec<u8>>)> {
        if self.text.is_none() {
            return Ok((Box::new(Frame::new(self.frame)), None));
        }
        let text = match self.text {
            // Nobody can have changed a frame that was just read from its file.
            Some(text) if self.path.is_some() => text,
            _ => self.text(setup, ',')?.0,
        };
        Ok((Box::new(opened(&text, setup, notes)?), Some(text)))
    }

    /// The frame as a text, and whether that has a header. If it has none yet, it gets this `separator`.
    pub fn text(self, setup: &Setup, separator: char) -> Result<(Vec<u8>, bool)> {
        let table = self.text.map(|text| opened(&text, setup, &mut Vec::new())).transpose()?;
        let source = table.as_ref().map(|table| (table, &self.dropped[..]));
        Table::text_of(&Frame::new(self.frame), source, setup.records.first(), separator)
            .map_err(ReadError::new)
    }
}
