//! Works out from a study's result columns whether each run is waiting, partly done, done or
//! possibly failed.

use std::collections::BTreeSet;

use crate::common::text::number::is_number;
use crate::common::text::{Advice, ReadError, Remedy, Result, quoted};
use crate::common::wording::{counted, listed, named};
use crate::designs::study::columns::access::Columns;
use crate::designs::study::columns::cells::is_blank;
use crate::designs::study::columns::roles::Roles;
use crate::designs::study::record::AppliedRecord;

/// The most distinct cell values, such as `crash`, that are listed in a suggested option for
/// marking runs as failed.
const MAX_NAMED_CELLS: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RunState {
    /// The run has no result.
    Waiting,
    /// The run has some result, but at least one numeric result column is still blank for it.
    PartlyDone,
    Done,
    /// The run has a word such as `crash` where a number belongs, so it may have failed.
    InDoubt,
}

impl RunState {
    pub(crate) fn is_done(self) -> bool {
        matches!(self, Self::PartlyDone | Self::Done)
    }
}

/// The progress of each run in a study, such as waiting or done. It is read from the columns that
/// the study's saved record lists as results or, if it lists none, from every column that may hold
/// results.
pub(crate) struct Progress<'a> {
    pub columns: &'a dyn Columns,
    pub roles: &'a Roles,
    tallies: Vec<Tally>,
    /// How far the run in each row has progressed. A failed row is `Waiting`, since its cells are
    /// not results.
    pub states: Vec<RunState>,
}

/// A summary of the kinds of cell (numbers, words and blanks) in one result column, over the rows
/// that did not fail.
struct Tally {
    column: usize,
    /// Whether the study's saved record lists this column as one that holds results.
    is_recorded: bool,
    /// How many of the column's cells are plain numbers, with no unit or qualifier.
    numbers: usize,
    /// How many cells are numbers with something added, such as `<0.01` or `007`.
    amounts: usize,
    blank_rows: Vec<usize>,
    word_rows: Vec<usize>,
}

impl Tally {
    fn new(column: usize, is_recorded: bool) -> Self {
        Self {
            column,
            is_recorded,
            numbers: 0,
            amounts: 0,
            blank_rows: Vec::new(),
            word_rows: Vec::new(),
        }
    }

    fn add(&mut self, row: usize, cell: &str) {
        if is_blank(cell) {
            self.blank_rows.push(row);
        } else if is_number(cell) && !is_code(cell) {
            self.numbers += 1;
        } else if is_amount(cell) {
            self.amounts += 1;
        } else {
            self.word_rows.push(row);
        }
    }

    /// Whether this result column is numeric. One number is enough if the study's saved record
    /// lists the column as results. Any other column may hold remarks, so at least half of its
    /// filled cells must be plain numbers.
    fn is_numeric(&self) -> bool {
        self.numbers > 0
            && (self.is_recorded || self.numbers >= self.amounts + self.word_rows.len())
    }

    fn is_unused(&self) -> bool {
        self.numbers + self.amounts == 0 && self.word_rows.is_empty()
    }
}

fn is_code(cell: &str) -> bool {
    matches!(cell.as_bytes(), [b'0', b'0'..=b'9', ..])
}

/// Whether a result is a number, perhaps with a sign or a unit as in `<0.01` and `5.2 mm`.
pub(crate) fn is_amount(cell: &str) -> bool {
    let bare = cell.trim_start_matches(|c| "<>=≤≥~≈±$€£+-−. ".contains(c));
    bare.starts_with(|c: char| c.is_ascii_digit()) || cell.parse().is_ok_and(f64::is_infinite)
}

impl<'a> Progress<'a> {
    /// Works out from the result cells how far each run has progressed. Returns `None` if the table
    /// has no column for results. `failed` must be in ascending order.
    pub(crate) fn of(
        columns: &'a dyn Columns,
        roles: &'a Roles,
        applied: &AppliedRecord,
        failed: &[usize],
    ) -> Option<Self> {
        let outline = columns.outline();
        let is_recorded = |column: &usize| applied.columns.results.contains(column);
        let has_recorded = roles.results.iter().any(is_recorded);
        let counting = roles.results.iter().filter(|column| is_recorded(column) || !has_recorded);
        let mut tallies: Vec<_> =
            counting.map(|&column| Tally::new(column, has_recorded)).collect();
        if tallies.is_empty() {
            return None;
        }
        let mut states = vec![RunState::Waiting; outline.rows];
        for row in (0..outline.rows).filter(|row| failed.binary_search(row).is_err()) {
            let cells = columns.row_texts(row);
            for tally in &mut tallies {
                tally.add(row, &cells[tally.column]);
            }
            if tallies.iter().any(|tally| !is_blank(&cells[tally.column])) {
                states[row] = RunState::Done;
            }
        }
        for tally in tallies.iter().filter(|tally| tally.is_numeric()) {
            for &row in &tally.word_rows {
                states[row] = RunState::InDoubt;
            }
            for &row in &tally.blank_rows {
                if states[row] == RunState::Done {
                    states[row] = RunState::PartlyDone;
                }
            }
        }
        // A separator at the end of each row makes a column that nobody meant.
        let is_unnamed = |column: usize| outline.names().get(column).is_none_or(String::is_empty);
        tallies.retain(|tally| !(tally.is_unused() && is_unnamed(tally.column)));
        (!tallies.is_empty()).then_some(Self { columns, roles, tallies, states })
    }

    /// Lists, for a message, the names of the result columns that were used to tell which runs are
    /// done.
    pub(crate) fn names(&self) -> String {
        self.names_of(self.tallies.iter())
    }

    /// Names all the columns of results after their noun, as in ``the column `stress` ``.
    pub(crate) fn named_columns(&self) -> String {
        format!("the {}", named("column", self.tallies.iter().map(|tally| self.name_of(tally))))
    }

    /// Lists, for a message, the columns of results that are blank in one of `rows`. If there are
    /// columns of numbers, only those are listed.
    pub(crate) fn names_lacking(&self, rows: &[usize]) -> String {
        let is_lacking = |tally: &&Tally| {
            tally.blank_rows.iter().any(|row| rows.binary_search(row).is_ok())
                && (tally.is_numeric() || !self.tallies.iter().any(Tally::is_numeric))
        };
        self.names_of(self.tallies.iter().filter(is_lacking))
    }

    fn names_of<'t>(&self, tallies: impl Iterator<Item = &'t Tally>) -> String {
        let names: Vec<String> = tallies.map(|tally| self.name_of(tally)).collect();
        listed(names.into_iter()).join(", ")
    }

    fn name_of(&self, tally: &Tally) -> String {
        quoted(&self.columns.outline().name(tally.column))
    }

    /// Whether the study's saved record lists the columns for results, and all of them are still
    /// blank.
    pub(crate) fn awaits_first_result(&self) -> bool {
        self.tallies.iter().all(|tally| tally.is_recorded && tally.is_unused())
    }

    pub(crate) fn is_numeric(&self, column: usize) -> bool {
        self.tallies.iter().any(|tally| tally.column == column && tally.is_numeric())
    }

    /// The columns that hold the main results: the columns of numbers or, if there are none, all
    /// the columns of results.
    pub(crate) fn main_columns(&self) -> impl Iterator<Item = usize> {
        let has_numbers = self.tallies.iter().any(Tally::is_numeric);
        let main = self.tallies.iter().filter(move |tally| tally.is_numeric() || !has_numbers);
        main.map(|tally| tally.column)
    }

    pub(crate) fn rows_in_doubt(&self) -> Vec<usize> {
        (0..self.states.len()).filter(|&row| self.states[row] == RunState::InDoubt).collect()
    }

    /// For each numeric result column that also holds words such as `crash`, returns a sentence
    /// that lists the words, and the option that would mark those runs as failed.
    fn doubts(&self) -> impl Iterator<Item = (String, Remedy)> {
        let doubted =
            self.tallies.iter().filter(|tally| tally.is_numeric() && !tally.word_rows.is_empty());
        doubted.map(|Tally { column, word_rows, .. }| {
            let name = self.columns.outline().name(*column);
            let words: BTreeSet<_> =
                word_rows.iter().map(|&row| self.columns.text(row, *column)).collect();
            let shown = listed(words.iter().map(|word| quoted(word))).join(", ");
            let count = counted(word_rows.len(), "row");
            let rows = self.roles.listed_rows(self.columns, word_rows);
            let fact =
                format!("column {name} says {shown} in {count}, where a number belongs: {rows}");
            let words = words.into_iter().take(MAX_NAMED_CELLS).map(Into::into).collect();
            (fact, Remedy::Failed(name, words))
        })
    }

    /// A warning for each numeric result column that also holds words such as `crash`.
    pub(crate) fn doubt_warnings(&self) -> impl Iterator<Item = Advice> {
        self.doubts().map(|(fact, remedy)| {
            Advice::warning(format!("{fact}; such a run is not done, and if it failed"))
                .with(remedy)
        })
    }

    /// Returns an error if some run has a word such as `crash` in a numeric result column. No more
    /// runs are planned until the user has said whether that run failed.
    pub(crate) fn check_none_in_doubt(&self) -> Result<()> {
        let (facts, remedies): (Vec<_>, Vec<_>) = self.doubts().unzip();
        if facts.is_empty() {
            return Ok(());
        }
        let if_failed = |remedy| Advice::plain("if such a run failed").with(remedy);
        let otherwise =
            Advice::plain("if not, put its number there, or clear the cell until it has one");
        let unlisting = self.tallies.iter().any(|tally| tally.is_recorded).then(|| {
            Advice::plain("if that column is for remarks, take it out of `results` in the record")
        });
        Err(ReadError::new(facts.join("; "))
            .advise(remedies.into_iter().map(if_failed))
            .advise([otherwise])
            .advise(unlisting))
    }
}
