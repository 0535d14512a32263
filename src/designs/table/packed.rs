//! Writes a table as plain text, or in the format that its file's extension asks for.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::text::Dialect;
use super::write::Edited;
use crate::common::save::{has_extension, unpacked};
use crate::common::sheet::Separator;
use crate::common::text::Mark;

impl Edited<'_> {
    /// Writes the edited table: the old rows that the edit did not drop, and then the new rows,
    /// formatted like the last old row.
    ///
    /// # Errors
    ///
    /// As for [`Edited::new`], if `out` fails, and if a spreadsheet would run a new cell as a formula.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_as(None, None, out)
    }

    /// Writes the edited table in the format that the extension of `path` asks for: a workbook,
    /// gzipped text, or text with another separator than the file at `source` has.
    #[doc(hidden)]
    pub fn write_as(
        &self,
        path: Option<&Path>,
        source: Option<&Path>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if has_extension(path, "xlsx") {
            return self.write_workbook(out, &self.text()?);
        }
        self.check_no_new_formula()?;
        let separator = self.other_separator(path, source)?;
        let write = |out: &mut dyn Write| match separator {
            Some(separator) => self.write_separated(separator, out),
            None => self.write_text(out),
        };
        if !has_extension(path, "gz") {
            return write(out);
        }
        let mut gzip = GzEncoder::new(out, Compression::default());
        write(&mut gzip)?;
        gzip.try_finish()
    }

    fn text(&self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.write_text(&mut bytes)?;
        Ok(self.table.dialect.encoding.decode_whole(&bytes).into())
    }

    /// The cell separator to write, if the output file's extension calls for a change. A table that
    /// becomes a `.tsv` file gets tabs, and a `.tsv` file that becomes a `.csv` file gets commas,
    /// or semicolons if it has decimal commas.
    fn other_separator(
        &self,
        path: Option<&Path>,
        source: Option<&Path>,
    ) -> io::Result<Option<char>> {
        let is_named = |path: Option<&Path>, kind| has_extension(path.map(unpacked), kind);
        let Dialect { separator, mark, .. } = self.table.dialect;
        match (is_named(source, "tsv"), is_named(path, "tsv"), separator) {
            (false, true, Separator::Char(',' | ';')) => Ok(Some('\t')),
            (false, true, _)
                if separator != Separator::Char('\t') && self.table.outline.width > 1 =>
            {
                Err(io::Error::other(
                    "only commas and semicolons can be turned into tabs; give it another name",
                ))
            }
            (true, false, Separator::Char('\t')) if is_named(path, "csv") => {
                Ok(Some(if mark == Mark::Comma { ';' } else { ',' }))
            }
            _ => Ok(None),
        }
    }

    fn write_separated(&self, separator: char, out: &mut dyn Write) -> io::Result<()> {
        let text = self.text()?;
        let old = &self.table.dialect;
        let new = Dialect { separator: Separator::Char(separator), ..old.clone() };
        out.write_all(&old.encoding.bom)?;
        for row in old.separator.rows(&text, 0).filter(|row| !row.names_separator()) {
            let is_header =
                self.table.head.start.checked_sub(row.start).is_some_and(|at| at < row.text.len());
            let line = if row.is_comment && !is_header {
                row.text.to_owned()
            } else {
                let cell = |at| match row.text_of(at) {
                    mark if row.is_comment && at == 0 => mark.into(),
                    cell => new.protect(&cell, row.quote(at)),
                };
                (0..row.len()).map(cell).collect::<Vec<_>>().join(&separator.to_string())
            };
            out.write_all(&old.encoding.encode(&(line + row.ending)))?;
        }
        Ok(())
    }
}
