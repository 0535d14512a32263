//! Writes the rows that were chosen from a pool, alone or under those that are kept.

use std::io::{self, Write};

use super::Table;
use super::write::Cells;
use crate::study::cells::is_any_taken;
use crate::study::select::Chosen;
use crate::text::error::Advice;
use crate::text::lines::is_line_end;
use crate::text::quote::quoted;
use crate::wording::listed;

impl Table {
    /// The first cell of each row.
    #[must_use]
    pub fn first_cells(&self) -> Vec<String> {
        (0..self.rows.len()).map(|at| self.label(at).to_owned()).collect()
    }

    /// This pool's header and the chosen rows, byte for byte.
    pub fn write_chosen(&self, out: &mut dyn Write, chosen: &Chosen) -> io::Result<()> {
        out.write_all(&self.encoding.bom)?;
        out.write_all(&self.encoding.encode(&self.text[..self.head.end]))?;
        self.copy_rows(out, self, &chosen.rows)
    }

    /// This table, and then the rows chosen from `pool`. Unless the two are laid out alike, each
    /// cell goes under the column of its name.
    pub fn write_with_chosen(
        &self,
        out: &mut dyn Write,
        pool: &Self,
        chosen: &Chosen,
    ) -> io::Result<()> {
        out.write_all(&self.encoding.bom)?;
        out.write_all(&self.encoding.encode(&self.text))?;
        if !(self.text.ends_with(is_line_end) || chosen.rows.is_empty()) {
            out.write_all(&self.encoding.encode(self.template().1))?;
        }
        let sources = self.sources(pool, chosen);
        let layout = |table: &Self| (table.width, table.separator, table.mark);
        if layout(self) == layout(pool) && sources.iter().copied().eq((0..self.width).map(Some)) {
            return self.copy_rows(out, pool, &chosen.rows);
        }
        let cells = |index: usize| {
            let (mut cells, row): (Cells, _) =
                (self.own_cells(index, chosen.stage), pool.row(chosen.rows[index]));
            for (cell, source) in cells.iter_mut().zip(&sources) {
                let Some(source) = *source else { continue };
                let text = row.text_of(source);
                *cell = match row.numeral(source) {
                    _ if text.is_empty() => None,
                    Some(_) => Some(self.mark.put_in(&text)),
                    None => Some(self.held(&text)?),
                };
            }
            Ok(cells)
        };
        self.write_rows(out, (0..chosen.rows.len()).map(cells))
    }

    /// What [`Table::write_with_chosen`] does not carry over from the pool.
    #[must_use]
    pub fn left_behind(&self, pool: &Self, chosen: &Chosen) -> Option<Advice> {
        let sources = self.sources(pool, chosen);
        let lost = (0..pool.width).filter(|&column| !sources.contains(&Some(column)));
        let names: Vec<String> = lost.map(|column| quoted(&pool.name(column))).collect();
        let names = Some(listed(names.into_iter()).join(", ")).filter(|names| !names.is_empty())?;
        let text =
            format!("the new rows lose the pool's cells under {names}; for them as they stand");
        Some(Advice::option(text, "new-only", ""))
    }

    /// For each column, the pool's that fills it. Ids that are taken are not copied.
    fn sources(&self, pool: &Self, chosen: &Chosen) -> Vec<Option<usize>> {
        let source = |column: usize| match self.columns.iter().position(|&own| own == column) {
            Some(factor) => Some(pool.columns[factor]),
            None => (0..pool.width).find(|&other| pool.name(other) == self.name(column)),
        };
        let mut sources: Vec<_> = (0..self.width).map(source).collect();
        if let (Some(_), Some(source)) = (&self.ids, sources[self.label_column]) {
            let new: Vec<_> = chosen.rows.iter().map(|&row| pool.row(row).cell(source)).collect();
            sources[self.label_column].take_if(|_| is_any_taken(&new, &self.first_cells()));
        }
        sources
    }

    fn copy_rows(&self, out: &mut dyn Write, from: &Self, rows: &[usize]) -> io::Result<()> {
        let usual = self.template().1;
        rows.iter().map(|&at| from.row(at)).try_for_each(|row| {
            let keeps_ending = std::ptr::eq(self, from) && !row.ending.is_empty();
            let line = self.held(row.text)? + if keeps_ending { row.ending } else { usual };
            out.write_all(&self.encoding.encode(&line))
        })
    }
}
