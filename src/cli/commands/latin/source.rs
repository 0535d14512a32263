//! Opens a study's input table, and finds the records that may belong to it. A record is the
//! study's metadata, such as its factors, saved in a `.toml` file beside the table.

use std::fs::File;
use std::io::Read;

use super::destination::Destination;
use crate::cli::input::{Input, read_file};
use crate::common::terminal::report::Result;
use crate::designs::study::{Record, Setup, Study};
use crate::designs::table::{self, Layout, RecordFile, Table, TableFile};

pub struct OpenedTable<'a> {
    input: &'a Input,
    /// The open table and the metadata file beside it, if the input is a regular file. They are
    /// opened together so that they match: otherwise another command could replace one in between.
    opened: Option<(File, RecordFile)>,
    /// The command's output file, if it is the same file as this input table and so will replace
    /// it.
    replaced: Option<&'a TableFile>,
    pub records: Vec<Record>,
}

impl<'a> OpenedTable<'a> {
    /// Opens the table that `input` names, and reads the study's saved metadata. Pass the command's
    /// output as `result` only if it will be an updated version of this table, as in
    /// `latin extend`.
    pub fn open(input: &'a Input, result: Option<&'a Destination>) -> Result<Self> {
        let replaced = result.and_then(|result| result.file_at(input));
        if let Some(beside) = input.path().and_then(RecordFile::beside) {
            let (file, records) = input.noting(|notes| {
                let (file, records) = beside.open_table(notes)?;
                Ok((file, records?))
            })?;
            return Ok(Self { input, opened: Some((file, beside)), replaced, records });
        }
        // A table that comes through a pipe may be the table in the output file, so the output
        // file's records are tried.
        let beside = result.and_then(Destination::file).map(TableFile::record_file);
        let records =
            beside.and_then(|beside| beside.read(&mut Vec::new()).ok()).unwrap_or_default();
        let records = records.into_iter().map(Record::optional).collect();
        Ok(Self { input, opened: None, replaced, records })
    }

    pub fn read(self, setup: &Setup, layout: &Layout) -> Result<Study<Table>> {
        let Self { input, opened, replaced, .. } = self;
        let Some((file, beside)) = opened else {
            let read = |bytes: &mut dyn Read| {
                input.noting(|notes| table::read(bytes, setup, layout, notes))
            };
            return input.read("reading", read);
        };
        read_file(file, "reading", |bytes| {
            input.noting(|notes| {
                let study = table::read(bytes, setup, layout, notes);
                let study = study.map_err(|error| beside.blame_absence(error, setup))?;
                match replaced {
                    Some(replaced) => replaced.settle(study.record(), notes),
                    None => beside.settle(study.record(), notes),
                }
                Ok(study)
            })
        })
    }
}
