//! Describes a change to a study's table without making it. An operation on the study returns the
//! `Edit`, and the code that owns the table applies it.

use crate::designs::study::columns::ids::Ids;
use crate::designs::study::record::Record;

/// The result of extending a study, selecting runs for it or repairing it, with the change to make
/// to its table and the record to save beside it.
#[derive(Clone, Debug)]
pub struct Outcome<T> {
    /// The operation's result as the module [`latin`](crate::latin) gives it. Its run indices skip
    /// the rows that are left out of the design, such as failed runs.
    pub result: T,
    /// The change to the table's rows and columns that carries out the operation.
    pub edit: Edit,
    /// The study's settings and history, to be saved with the table once the edit is applied.
    pub record: Record,
}

/// A change to a table. Rows and columns count from 0, as they stood before the change.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    /// The rows to delete from the table, in ascending order.
    pub dropped: Vec<usize>,
    /// The names of the columns that are added at the end.
    pub new_columns: Vec<String>,
    /// How many rows are added at the end.
    pub new_rows: usize,
    /// If the new rows were chosen from a table of candidate runs, their row indices in that table.
    pub pool_rows: Vec<usize>,
    /// The cells to overwrite in the table's existing rows.
    #[doc(hidden)]
    pub changed: Vec<ChangedCells>,
    /// The cells of the new rows, by column. A column that is not listed is empty in the new rows.
    #[doc(hidden)]
    pub added: Vec<(usize, NewCells)>,
}

impl Edit {
    /// The stage number of each row that the edit adds, or `None` if the edit fills in no stage
    /// numbers.
    pub(crate) fn new_stages(&self) -> Option<&[u32]> {
        self.added.iter().find_map(|(_, cells)| match cells {
            NewCells::Stages(stages) => Some(&stages[..]),
            _ => None,
        })
    }
}

/// The part of an edit that overwrites one column's cells in some of a table's existing rows.
#[derive(Clone, Debug)]
pub struct ChangedCells {
    /// The index of the column whose cells are overwritten.
    pub column: usize,
    /// The rows whose cells are overwritten, in ascending order.
    pub rows: Vec<usize>,
    /// The contents to write into the column, one cell for each of `rows`.
    pub cells: NewCells,
}

/// The contents that an edit writes into one column of a table, for new rows or changed ones.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant names its fields")]
pub enum NewCells {
    /// The cells are values of a factor. `sizes` lists the numbers of strata that the factor's
    /// range is cut into, such as 10 and 20 for two stages. If a value is rounded for writing, it
    /// must stay in its stratum under each of those cuts. With no sizes, the values are written
    /// exactly.
    Values { factor: usize, values: Vec<f64>, sizes: Vec<usize> },
    /// Every cell gets the same text: the fixed value that a factor had before it was added to the
    /// study.
    Earlier { factor: usize, text: String },
    /// The cells are new run ids, which continue the numbering of the existing ones.
    Ids(Ids),
    /// The cells are stage numbers, one for each row.
    Stages(Vec<u32>),
    /// The cells are copied from this column of the table of candidate runs, at the rows that
    /// `select` chose.
    Pool(usize),
    /// The cells are these texts, one for each row. Any numbers among them use a point as their
    /// decimal mark.
    Texts(Vec<String>),
}
