//! Tells a file's format from its extension, and checks that a table can be written to a given
//! path.

use std::io;
use std::path::Path;

use super::writers::check_no_writer;

/// Whether `path` is given and has this `extension`, in upper or lower case.
#[must_use]
pub fn has_extension(path: Option<&Path>, extension: &str) -> bool {
    path.and_then(Path::extension).is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// If `path` ends in `.gz`, returns the file's name without that ending, so that the remaining
/// extension tells what the file holds. Any other path is returned unchanged.
#[must_use]
pub fn unpacked(path: &Path) -> &Path {
    path.file_stem().filter(|_| has_extension(Some(path), "gz")).map_or(path, Path::new)
}

/// Returns the cell separator for a new table at `path`: a tab for a `.tsv` file, and otherwise a
/// comma.
#[must_use]
pub fn separator_for(path: Option<&Path>) -> char {
    if has_extension(path.map(unpacked), "tsv") { '\t' } else { ',' }
}

/// Refuses an output path to which a table must not be written: an existing workbook, a workbook
/// format other than `.xlsx`, or a file that another process is writing.
pub fn check_takes_table(path: &Path) -> io::Result<()> {
    check_no_workbook(path)?;
    if is_workbook(path) && !has_extension(Some(path), "xlsx") {
        return Err(io::Error::other("of workbooks, only .xlsx can be written"));
    }
    check_no_writer(path)
}

/// Whether `path` has the extension of a spreadsheet workbook, such as `.xlsx` or `.ods`.
#[must_use]
pub fn is_workbook(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["xlsx", "xlsm", "xlsb", "xls", "ods"].iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// Refuses to write to `path` if a spreadsheet workbook exists there, since its formulas and other
/// sheets would be lost.
pub(super) fn check_no_workbook(path: &Path) -> io::Result<()> {
    if is_workbook(path) && path.is_file() {
        let why = "a workbook is never replaced, since its formulas and other sheets would be lost";
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, why));
    }
    Ok(())
}
