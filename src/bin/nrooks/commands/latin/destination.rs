//! Where a table and its plot go.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use nrooks::save::{self, Stamp};
use nrooks::study::Table;

use crate::input::Input;
use crate::output;
use crate::report::{Failure, Result};

pub fn has_extension(path: Option<&Path>, extension: &str) -> bool {
    path.and_then(Path::extension).is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

#[derive(Clone, Copy)]
pub struct Destination<'a> {
    /// `None` for standard output.
    path: Option<&'a Path>,
    /// How the file stood before the table was read, if it may be the input.
    stamp: Option<Stamp>,
}

impl<'a> Destination<'a> {
    /// Must come before `table` is read. Neither file may replace the `list` of factors.
    pub fn new(
        path: Option<&'a Path>,
        plot: Option<&'a Path>,
        table: Option<&Input>,
        list: Option<&Input>,
    ) -> Result<Self> {
        table.into_iter().chain(list).try_for_each(|input| output::check_keeps(plot, input))?;
        list.into_iter().try_for_each(|list| output::check_keeps(path, list))?;
        let result = path.filter(|path| *path != "-").unwrap_or(Path::new("/dev/stdout"));
        if plot.is_some_and(|plot| save::is_same_file([plot, result])) {
            return Err(Failure::new("the result and --plot would go to the same file"));
        }
        save::check_no_workbook(result)
            .map_err(|error| Failure::writing(result.display(), &error).help("name a new file"))?;
        if save::is_workbook(result) && !has_extension(path, "xlsx") {
            return Err(Failure::new("of workbooks, only .xlsx can be written"));
        }
        // Through a pipe, any file may be the input.
        let may_be_input = |path: &&Path| {
            table.is_some_and(|table| {
                table.path().is_none_or(|input| save::is_same_file([path, input]))
            })
        };
        Ok(Self { path, stamp: path.filter(may_be_input).and_then(Stamp::of) })
    }

    /// Comes after the plot, so that a failure leaves an input that can be run again.
    pub fn write(
        self,
        table: &Table,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        output::write_if_unchanged(self.path, self.stamp, |out| {
            if has_extension(self.path, "xlsx") {
                let mut text = Vec::new();
                write(&mut text)?;
                table.write_workbook(out, &text)
            } else if has_extension(self.path, "gz") {
                let mut gzip = GzEncoder::new(out, Compression::default());
                write(&mut gzip)?;
                gzip.try_finish()
            } else {
                write(out)
            }
        })
    }
}
