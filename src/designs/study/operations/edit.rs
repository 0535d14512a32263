//! A change to a table, as a value. A study makes the edit, and the table's owner applies it.

use crate::designs::study::columns::ids::Ids;
use crate::designs::study::record::Record;

/// What came of extending, selecting or repairing.
#[derive(Clone, Debug)]
pub struct Outcome<T> {
    /// The result as [`latin`](crate::latin) gives it, in terms of the runs that count.
    pub result: T,
    /// The same result as a change to the table's rows and columns.
    pub edit: Edit,
    /// The record of the table as it will be after the edit.
    pub record: Record,
}

/// A change to a table. Rows and columns count from 0, as they stood before the change.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    /// The rows that are given up, in order.
    pub dropped: Vec<usize>,
    /// The names of the columns that are added at the end.
    pub new_columns: Vec<String>,
    /// How many rows are added at the end.
    pub new_rows: usize,
    /// If the new rows were selected from a pool, their rows in the pool.
    pub pool_rows: Vec<usize>,
    /// The cells that change in old rows.
    #[doc(hidden)]
    pub changed: Vec<ChangedCells>,
    /// The cells of the new rows, by column. A column that is not listed is empty in the new rows.
    #[doc(hidden)]
    pub added: Vec<(usize, NewCells)>,
}

impl Edit {
    /// The stage of each new row, if they have any.
    pub(crate) fn new_stages(&self) -> Option<&[u32]> {
        self.added.iter().find_map(|(_, cells)| match cells {
            NewCells::Stages(stages) => Some(&stages[..]),
            _ => None,
        })
    }
}

/// New cells for some old rows.
#[derive(Clone, Debug)]
pub struct ChangedCells {
    /// The column that the cells are in.
    pub column: usize,
    /// The rows that the cells are in, in ascending order.
    pub rows: Vec<usize>,
    /// One new cell for each of `rows`.
    pub cells: NewCells,
}

/// Cells of one column.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant names its fields")]
pub enum NewCells {
    /// A factor's values. If they are rounded, each must stay in its stratum at each of `sizes`.
    Values { factor: usize, values: Vec<f64>, sizes: Vec<usize> },
    /// The same text in every cell: the value that a factor had before it was added.
    Earlier { factor: usize, text: String },
    /// New ids, which continue this numbering.
    Ids(Ids),
    /// The numbers of stages.
    Stages(Vec<u32>),
    /// The cells that the selected rows have in this column of the pool.
    Pool(usize),
    /// These texts. Any numbers among them use a point as their decimal mark.
    Texts(Vec<String>),
}
