//! Checks whether overwriting a file would lose results of runs that are stored nowhere else.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::io::Read;

use super::read::Layout;
use super::text::Table;
use crate::common::sheet::Row;
use crate::common::text::number::is_number;
use crate::common::text::{Result, quoted};
use crate::designs::study::{
    Factors, Meaning, Record, ReplacedColumns, Setup, Study, is_blank, label_index,
};

/// A study that will still exist after an output file is overwritten. A result in that file is not
/// lost if this study has it too. The study is either an input, or part of the file's new contents.
#[derive(Clone, Copy)]
pub enum Survivor<'a> {
    /// A study whose rows will all survive the overwriting of a file, except those whose indices
    /// are listed, in ascending order.
    Runs(&'a Study<Table>, &'a [usize]),
    /// A table of candidate runs that was read from a pipe. The pipe may have been fed from the
    /// very file that is being overwritten. So this table counts as a separate copy of the results
    /// only if it has more rows than that file.
    Piped(&'a Study<Table>),
}

impl<'a> Survivor<'a> {
    /// Returns the study's table, and the indices of its rows that will not survive. `rows` is the
    /// number of rows in the file that is being replaced. Returns `None` for a piped table that may
    /// have come from that very file.
    fn kept(self, rows: usize) -> Option<(&'a Table, &'a [usize])> {
        match self {
            Self::Runs(study, without) => Some((study.columns(), without)),
            Self::Piped(pool) => {
                (pool.columns().outline.rows > rows).then(|| (pool.columns(), &[][..]))
            }
        }
    }
}

/// A file that is about to be replaced. It may belong to another study, or not be a table at all.
#[doc(hidden)]
pub struct Replaced {
    table: Table,
    columns: ReplacedColumns,
}

#[doc(hidden)]
impl Replaced {
    /// Reads the file that is about to be replaced. `records` are the study's metadata found beside
    /// the file, and `successor` has the factors of the table that replaces it.
    pub fn read(file: impl Read, records: &[Record], successor: &Study<Table>) -> Result<Self> {
        let space = successor.space();
        let named = space.names().iter().cloned().zip(space.domains().iter().cloned());
        let setup = Setup { records: records.to_vec(), ..named.collect::<Factors>().into() };
        // If rows have one more cell than the header, the extra cell may be a result in the last
        // column rather than a row name in the first.
        let row_names = (!successor.columns().dialect.has_row_names).then_some(false);
        let layout = Layout { row_names, ..Layout::default() };
        let table = Table::of_any_text(file, &setup, &layout)?;
        let columns = ReplacedColumns::find(&table, records, successor);
        Ok(Self { table, columns })
    }

    pub(super) fn into_record(self) -> Option<Record> {
        self.columns.record
    }

    /// Finds the first result that overwriting the file would lose, because none of the
    /// `survivors` has it. Says where it is, as in `under y` or `on line 3`.
    #[must_use]
    pub fn first_lost_result(&self, survivors: &[Survivor]) -> Option<String> {
        let rows = self.table.outline.rows;
        let kept: Vec<_> = survivors.iter().filter_map(|survivor| survivor.kept(rows)).collect();
        let Some(column) = self.first_lost_column(&kept) else {
            return self.first_lost_line(&kept).map(|line| format!("on line {line}"));
        };
        let name = self.table.outline.names().get(column).filter(|name| !name.is_empty());
        Some(
            name.map_or(format!("in column {}", column + 1), |name| {
                format!("under {}", quoted(name))
            }),
        )
    }

    /// Finds the first column with a result that overwriting the file would lose. A result is safe
    /// if one of the surviving (`kept`) tables has it under the same column name, in a run with the
    /// same factor values.
    fn first_lost_column(&self, kept: &[(&Table, &[usize])]) -> Option<usize> {
        let hasher = RandomState::new();
        let run_key = |row: &Row, factors: &[usize]| {
            let values = factors.iter().map(|&column| Meaning::of(&row.text_of(column)));
            hasher.hash_one(values.collect::<Vec<_>>())
        };
        let key =
            |run: u64, column: usize, cell: &str| hasher.hash_one((run, column, Meaning::of(cell)));

        let factors: Vec<usize> = self.columns.factors.iter().map(|&(column, _)| column).collect();
        let is_result = self.result_test();
        // For each result's hash: its column, and how many copies of the result are still to be
        // found.
        let mut sought = HashMap::<u64, (usize, usize)>::new();
        for row in (0..self.table.outline.rows).map(|index| self.table.row(index)) {
            let run = LazyCell::new(|| run_key(&row, &factors));
            for column in (0..row.len()).filter(|&column| is_result(column, row.cell(column))) {
                sought.entry(key(*run, column, &row.text_of(column))).or_insert((column, 0)).1 += 1;
            }
        }
        let sought_columns: HashSet<usize> = sought.values().map(|&(column, _)| column).collect();
        for &(table, given_up) in kept.iter().filter(|_| !sought_columns.is_empty()) {
            let by_name: HashMap<_, _> = (0..table.outline.width)
                .rev()
                .map(|column| (table.outline.name(column), column))
                .collect();
            let theirs = |column: usize| by_name.get(&self.table.outline.name(column)).copied();
            let their_factors =
                factors.iter().map(|&column| theirs(column)).collect::<Option<Vec<_>>>();
            let Some(their_factors) = their_factors else { continue };
            let shared: BTreeMap<usize, usize> = sought_columns
                .iter()
                .filter_map(|&column| Some((column, theirs(column)?)))
                .collect();
            for index in (0..table.outline.rows).filter(|row| given_up.binary_search(row).is_err())
            {
                let row = table.row(index);
                let run = run_key(&row, &their_factors);
                for (&column, &their_column) in &shared {
                    let found = sought.entry(key(run, column, &row.text_of(their_column)));
                    found.and_modify(|(_, count)| *count = count.saturating_sub(1));
                }
            }
        }
        sought.into_values().filter(|&(_, count)| count > 0).map(|(column, _)| column).min()
    }

    /// Returns a function that takes a column index and a cell, and says whether the cell holds a
    /// run's result. A non-blank cell counts if it is in a column of results or past the last
    /// column. A factor's cell counts if a number was pasted after its value.
    fn result_test(&self) -> impl Fn(usize, &str) -> bool {
        let results: HashSet<usize> = self.columns.results.iter().copied().collect();
        let domains: HashMap<_, _> = self
            .columns
            .factors
            .iter()
            .filter_map(|(column, domain)| Some((*column, domain.as_ref()?)))
            .collect();
        move |column, cell| match domains.get(&column) {
            Some(domain) => has_pasted_number(cell) && label_index(domain, cell).is_none(),
            None => {
                !is_blank(cell) && (results.contains(&column) || column >= self.table.outline.width)
            }
        }
    }

    /// Finds the first line at which overwriting the file would lose a possible result that is
    /// outside the runs' cells: in a comment, above the header, or in a row that was taken for
    /// units.
    fn first_lost_line(&self, kept: &[(&Table, &[usize])]) -> Option<u64> {
        let Table { head, outline, .. } = &self.table;
        let kept_lines = LazyCell::new(|| -> HashSet<_> {
            let rows = kept.iter().flat_map(|(table, _)| table.every_row());
            rows.flat_map(|row| [filled_part(row.text), row.remark()]).collect()
        });
        let is_table = outline.rows > 0 || !self.columns.factors.is_empty();
        let is_lost = |row: &Row| {
            let is_header = row.start == head.start && !head.is_empty() && is_table;
            let is_units = head.contains(&row.start) && row.start > head.start && row.is_content();
            let is_aside = !is_header && (row.start < head.end || row.is_comment);
            let said = if is_aside { filled_part(row.text) } else { row.remark() };
            (is_units || said.contains(char::is_numeric)) && !kept_lines.contains(said)
        };
        self.table.every_row().find(is_lost).map(|row| self.table.place(row.start).line)
    }
}

/// Whether a number follows a cell's first word, as when the `paste` command appends a result after
/// a tab.
fn has_pasted_number(cell: &str) -> bool {
    let rest = cell.split_once(char::is_whitespace).map_or("", |(_, rest)| rest);
    rest.contains(char::is_numeric) && !is_number(cell)
}

/// Trims trailing separators and empty cells from a line, so that it compares equal before and
/// after the table gains a column.
fn filled_part(line: &str) -> &str {
    line.trim_end_matches([',', ';', '\t', ' ', '-', '|'])
}
