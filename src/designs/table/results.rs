//! Reads a text or a workbook of results that are to be put into a study.

use std::io::Read;

use super::read::{Layout, open};
use super::text::Table;
use crate::common::text::{Mark, Place, Result, whole};
use crate::designs::study::{Bounds, Columns, Factors, Filling, Setup};

impl Filling<'_, Table> {
    /// Gathers the results in a text, which may be gzipped, or in a workbook. Its rows may come in
    /// any order.
    ///
    /// Its columns are matched to the study's by name, and any that the study lacks become new
    /// columns of results. If it has no header, each row is an id and then the study's results, or
    /// a whole row of the study.
    ///
    /// # Errors
    ///
    /// If the table cannot be read, if an id is not the study's, if a factor has another value than
    /// in the study, or if a run has another result already.
    pub fn read(&mut self, input: impl Read) -> Result<()> {
        let mark = self.study().columns().decimal_mark();
        self.read_with(input, mark)
    }
}

impl<C: Columns> Filling<'_, C> {
    /// As [`Filling::read`], for a study in any kind of table. `mark` is the decimal mark to assume
    /// where the numbers do not prove one.
    #[doc(hidden)]
    pub fn read_with(&mut self, input: impl Read, mark: Mark) -> Result<()> {
        let mut bytes = whole::bytes(input)?;
        // A job that crashed may have printed nothing.
        if bytes.trim_ascii().is_empty() {
            return Ok(());
        }
        // The name of the ids finds the header, even above a row such as `7,crash`.
        let setup: Setup = Factors::Named(vec![(self.id_name(), Bounds::Observed)]).into();
        let first =
            open(&bytes[..], &setup, &Layout::default(), &mut Vec::new(), |table, _| Ok(table))?;
        let starts_with_a_run = first.outline.names().first().is_some_and(|cell| self.has_id(cell));
        // In `7,1,25` under `run,y`, a decimal comma must not make 7 a row's name and 1 its id. R
        // quotes its row names.
        let is_quoted = first.outline.rows > 0 && first.row(0).is_quoted(0);
        let layout = Layout {
            header: starts_with_a_run.then_some(false),
            row_names: (!is_quoted).then_some(false),
            ..Layout::default()
        };
        // Results have at least two columns, so a row such as `0,5` is not one number.
        if first.outline.width == 1 {
            bytes.iter_mut().filter(|byte| **byte == b',').for_each(|byte| *byte = b'\t');
        }
        open(&bytes[..], &setup, &layout, &mut Vec::new(), |mut table, _| {
            table.settle_results(mark).map_err(|error| error.quoting(&table.text, Place::START))?;
            self.take(&table)
        })
    }
}

impl Table {
    /// The mark that stands before the decimals of this table's numbers.
    #[doc(hidden)]
    #[must_use]
    pub fn decimal_mark(&self) -> Mark {
        self.dialect.mark
    }

    /// Refuses a row whose cells would go under the wrong headings, and settles the decimal mark.
    fn settle_results(&mut self, usual: Mark) -> Result<()> {
        let mut marks = self.doubts.marks.clone();
        for run in 0..self.outline.rows {
            let row = self.row(run);
            self.check_width(run, &row, &[])?;
            (0..row.len())
                .filter_map(|column| row.numeral(column))
                .for_each(|numeral| marks.see(numeral));
        }
        let mut proved =
            [Mark::Comma, Mark::Point].into_iter().filter(|&mark| marks.is_proved[mark as usize]);
        self.dialect.mark = proved.next().unwrap_or(usual);
        Ok(())
    }
}
