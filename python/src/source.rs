//! What a study reads: a frame, or the text of the file that the frame came from.

use std::path::PathBuf;

use nrooks::study::{Columns, Setup};
use nrooks::table::{self, Layout, Table};
use nrooks::text::{Advice, ReadError, Result};
use pyo3::prelude::*;

use crate::frame::{Frame, FrameParts};

pub type AnyColumns = Box<dyn Columns + Send + Sync>;

/// A table as `_reading.py` hands it over.
#[derive(FromPyObject)]
pub struct SourceParts {
    frame: FrameParts,
    /// The text of the file that the frame came from, if it came from a file.
    text: Option<Vec<u8>>,
    /// The rows of that text which the frame no longer has.
    dropped: Vec<usize>,
    /// The path of the file, if the frame has just been read from it.
    pub path: Option<PathBuf>,
}

fn opened(text: &[u8], setup: &Setup, notes: &mut Vec<Advice>) -> Result<Table> {
    table::open(text, setup, &Layout::default(), notes, |table, _| Ok(table))
}

impl SourceParts {
    /// Returns the table's columns and, if the table came from a file, its text. Such a table is
    /// read from the text, since only the text shows how its values were rounded.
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

    /// Writes the frame as text, and says whether that text has a header. The `separator` is used
    /// only if the frame has no file's text to follow.
    pub fn text(self, setup: &Setup, separator: char) -> Result<(Vec<u8>, bool)> {
        let table = self.text.map(|text| opened(&text, setup, &mut Vec::new())).transpose()?;
        let source = table.as_ref().map(|table| (table, &self.dropped[..]));
        Table::text_of(&Frame::new(self.frame), source, setup.records.first(), separator)
            .map_err(ReadError::new)
    }
}
