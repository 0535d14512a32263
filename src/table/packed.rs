//! Writes a table in the form that its file's name asks for.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::write::Edited;
use crate::save::has_extension;

impl Edited<'_> {
    /// Writes a workbook, or a gzipped text, if that is what a file at `path` would be named for.
    #[doc(hidden)]
    pub fn write_as(&self, path: Option<&Path>, out: &mut dyn Write) -> io::Result<()> {
        if has_extension(path, "xlsx") {
            let mut text = Vec::new();
            self.write(&mut text)?;
            self.write_workbook(out, &text)
        } else if has_extension(path, "gz") {
            let mut gzip = GzEncoder::new(out, Compression::default());
            self.write(&mut gzip)?;
            gzip.try_finish()
        } else {
            self.write(out)
        }
    }
}
