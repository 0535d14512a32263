//! The table of runs that Python passes in: a data frame and, if the frame was loaded from a file,
//! that file's text.

use std::path::PathBuf;

use nrooks::study::{Columns, Setup};
use nrooks::table::{self, Layout, Table};
use nrooks::text::{Advice, ReadError, Result};
use pyo3::prelude::*;

use crate::frame::{Frame, FrameParts};

pub type AnyColumns = Box<dyn Columns + Send + Sync>;

/// A table of runs as `_reading.py` passes it to Rust: the data frame's columns, and details of the
/// file that they were loaded from, if any.
#[derive(FromPyObject)]
pub struct SourceParts {
    frame: FrameParts,
    /// The text of the file that the data frame was loaded from, or `None` if there was no file.
    text: Option<Vec<u8>>,
    /// The rows of the original file that have since been dropped from the data frame.
    dropped: Vec<usize>,
    /// The path of the file that the data frame was loaded from, if it has only just been loaded
    /// and so cannot have been edited.
    pub path: Option<PathBuf>,
}

fn opened(text: &[u8], setup: &Setup, notes: &mut Vec<Advice>) -> Result<Table> {
    table::open(text, setup, &Layout::default(), notes, |table, _| Ok(table))
}

impl SourceParts {
    pub fn into_frame(self) -> Frame {
        Frame::new(self.frame)
    }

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

    /// Writes the data frame as the text of a table file, and says whether that text has a header.
    /// A frame that came from a file keeps that file's format, and `separator` is used only if
    /// there is no such format to follow.
    pub fn text(self, setup: &Setup, separator: char) -> Result<(Vec<u8>, bool)> {
        let table = self.text.map(|text| opened(&text, setup, &mut Vec::new())).transpose()?;
        let source = table.as_ref().map(|table| (table, &self.dropped[..]));
        Table::text_of(&Frame::new(self.frame), source, setup.records.first(), separator)
            .map_err(ReadError::new)
    }
}
