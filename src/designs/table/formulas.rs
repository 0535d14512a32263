//! Cells that a spreadsheet would run, if it opened them in a text.

use std::io;

use super::text::{Table, TextSource};
use super::write::Edited;
use crate::common::text::{quoted, whole};
use crate::designs::study::{Columns, NewCells, labels};

/// It starts with `=` or `@`, or with a sign and then holds a call or a link. `-O2` is no formula.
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
    /// Refuses a formula in any cell, but for one that the `old` file has.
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
    /// Refuses a formula in any cell that was not in a text before.
    pub(super) fn check_no_new_formula(&self) -> io::Result<()> {
        let (table, edit) = (&*self.table, self.edit);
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
                        .any(|own| matches!(own.1, NewCells::Pool(own) if own == at))
            };
            for column in (0..pool.outline.width).filter(|&at| is_copied(at)) {
                refuse_any(rows.iter().map(|&row| pool.text(row, column)))?;
            }
        }
        let mut new =
            edit.changed.iter().map(|own| &own.cells).chain(edit.added.iter().map(|own| &own.1));
        new.try_for_each(|cells| match cells {
            NewCells::Values { factor, values, .. } => {
                let domain = &self.printer.domains[*factor];
                let may_have =
                    labels(domain).is_some_and(|all| all.iter().any(|own| is_formula(own)));
                refuse_any(
                    values.iter().take_while(|_| may_have).filter_map(|&own| domain.label(own)),
                )
            }
            NewCells::Earlier { text, .. } => refuse_any([text]),
            NewCells::Ids(ids) => refuse_any((edit.new_rows > 0).then(|| ids.new_id(0))),
            NewCells::Texts(texts) => refuse_any(texts),
            NewCells::Stages(_) | NewCells::Pool(_) => Ok(()),
        })
    }
}
