//! Refuses to write a text file with cells that a spreadsheet would run as formulas on opening it.

use std::io;

use super::text::{Table, TextSource};
use super::write::Edited;
use crate::common::text::{quoted, whole};
use crate::designs::study::{Columns, NewCells, labels};

/// Whether a spreadsheet would run `cell` as a formula. A formula starts with `=` or `@`, or starts
/// with a sign and holds a function call or a link. So `-O2` is not a formula.
fn is_formula(cell: &str) -> bool {
    let cell = cell.trim_start();
    let has_call = || {
        let ends_in_name = |text: &str| text.trim_end().ends_with(|c: char| c.is_alphanumeric());
        cell.match_indices('(')
            .any(|(at, _)| cell[..at].contains(char::is_alphabetic) && ends_in_name(&cell[..at]))
    };
    let has_link = || cell.contains(['|', '!']) || cell.contains("://");
    cell.starts_with(['=', '@']) || cell.starts_with(['+', '-']) && (has_call() || has_link())
}

fn refuse_any(cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
    let Some(cell) = cells.into_iter().find(|cell| is_formula(cell.as_ref())) else {
        return Ok(());
    };
    let cell = quoted(cell.as_ref());
    Err(io::Error::other(format!(
        "a spreadsheet would run {cell} as a formula; rename it, or write to a file whose name ends in .xlsx"
    )))
}

impl Table {
    /// Refuses a formula in any cell of the table, unless the `old` file already holds that
    /// formula.
    #[doc(hidden)]
    pub fn check_no_formula(&self, old: impl io::Read) -> io::Result<()> {
        let old = whole::decoded(old).unwrap_or_default();
        let rows = self.every_row();
        let cells =
            rows.flat_map(|row| row.texts().collect::<Vec<_>>()).filter(|cell| is_formula(cell));
        refuse_any(
            cells.filter(|cell| !old.contains(cell) && !old.contains(&cell.replace('"', "\"\""))),
        )
    }
}

impl Edited<'_> {
    /// Refuses a formula in any cell that did not come from a text file, such as a new cell or a
    /// cell from a workbook.
    pub(super) fn check_no_new_formula(&self) -> io::Result<()> {
        let table = &*self.table;
        let edit = self.edit;
        let is_pool = self.printer.pool.is_some_and(|(pool, _)| std::ptr::eq(table, pool));
        if table.dialect.is_sheet() && self.has_old_rows {
            table.check_no_formula(io::empty())?;
        } else if table.dialect.source != TextSource::File {
            refuse_any(table.outline.headers.iter().flatten())?;
        }
        refuse_any(&edit.new_columns)?;
        if let Some((pool, rows)) = self.printer.pool.filter(|(pool, _)| pool.dialect.is_sheet()) {
            let is_copied = |at| {
                is_pool
                    || edit
                        .added
                        .iter()
                        .any(|(_, cells)| matches!(*cells, NewCells::Pool(source) if source == at))
            };
            for column in (0..pool.outline.width).filter(|&at| is_copied(at)) {
                refuse_any(rows.iter().map(|&row| pool.text(row, column)))?;
            }
        }
        let mut new = edit
            .changed
            .iter()
            .map(|change| &change.cells)
            .chain(edit.added.iter().map(|(_, cells)| cells));
        new.try_for_each(|cells| match cells {
            NewCells::Values { factor, values, .. } => {
                let domain = &self.printer.domains[*factor];
                let may_have =
                    labels(domain).is_some_and(|all| all.iter().any(|label| is_formula(label)));
                refuse_any(
                    values.iter().take_while(|_| may_have).filter_map(|&value| domain.label(value)),
                )
            }
            NewCells::Earlier { text, .. } => refuse_any([text]),
            NewCells::Ids(ids) => refuse_any((edit.new_rows > 0).then(|| ids.new_id(0))),
            NewCells::Texts(texts) => refuse_any(texts),
            NewCells::Stages(_) | NewCells::Pool(_) => Ok(()),
        })
    }
}
