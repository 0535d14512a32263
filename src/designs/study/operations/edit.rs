//! A change to a table, as a value. A study makes it, and whoever holds the table applies it.

use crate::designs::study::columns::ids::Ids;
use crate::designs::study::record::Record;

/// What came of extending, selecting or repairing.
#[derive(Clone, Debug)]
pub struct Outcome<T> {
    /// What [`latin`](crate::latin) made of the runs that count.
    pub result: T,
    /// The same, for the table's rows and columns.
    pub edit: Edit,
    /// What to remember of the table that the edit makes.
    pub record: Record,
}

/// A change to a table. Rows and columns count from 0, as they stood before it.
#[derive(Clone, Debug, Default)]
pub struct Edit {
    /// The rows that are given up, in order.
    pub dropped: Vec<usize>,
    /// The names of the columns that are added at the end.
    pub new_columns: Vec<String>,
    /// How many rows are added at the end.
    pub new_rows: usize,
    /// The rows of a pool that those are, if they were selected.
    pub pool_rows: Vec<usize>,
    /// What old rows get.
    #[doc(hidden)]
    pub changed: Vec<ChangedCells>,
    /// What the new rows have in each column. The others are empty.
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
    /// Their column.
    pub column: usize,
    /// Their rows, in order.
    pub rows: Vec<usize>,
    /// One for each of those.
    pub cells: NewCells,
}

/// Cells of one column.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "each variant names its fields")]
pub enum NewCells {
    /// A factor's values. If they are rounded, each must stay in its stratum at each of the sizes.
    Values { factor: usize, values: Vec<f64>, sizes: Vec<usize> },
    /// In each, the text of what a factor was before it was added.
    Earlier { factor: usize, text: String },
    /// The ids that follow these.
    Ids(Ids),
    /// The numbers of stages.
    Stages(Vec<u32>),
    /// Those of the pool's rows, in this column of the pool.
    Pool(usize),
    /// These, whose numbers have a decimal point.
    Texts(Vec<String>),
}
