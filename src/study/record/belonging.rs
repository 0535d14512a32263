//! Whether a record is of a table. A few runs tell, and one of them must be among those added last.

use super::data::Record;
use super::run::RunFinder;
use crate::study::columns::{Columns, cells_under};
use crate::study::ids::Ids;
use crate::text::{Advice, Remedy, quoted};

/// Why a record is of another table, and what to do to it if it is not.
pub(super) struct Mismatch {
    pub why: String,
    /// Whether the table is the same study, as it was earlier.
    pub is_earlier: bool,
    mending: &'static str,
}

impl Mismatch {
    pub(super) fn advice(&self) -> [Advice; 2] {
        [
            Advice::plain("to go on without that record, delete it, or to name each factor")
                .with(Remedy::Factor(None)),
            Advice::plain(format!("if it is this table's after all, {}", self.mending)),
        ]
    }
}

/// A way to find the record's runs, and the column of ids. Or else why this is another table.
/// `may_lack_one` says that a last batch of one run may have been deleted.
pub(super) fn finder_for<'a>(
    columns: &'a dyn Columns,
    record: &Record,
    may_lack_one: bool,
) -> Result<(RunFinder<'a>, Option<usize>), Mismatch> {
    let (marks, by_values) = (&record.table, RunFinder::by_values(columns));
    let mut old = record.factors.keys().filter(|&name| !record.added.contains_key(name));
    if let Some(name) = old.find(|name| by_values.column(name).is_none()) {
        let why = format!("this one has no column {}", quoted(name));
        return Err(Mismatch {
            why,
            is_earlier: false,
            mending: "give each factor in it the name that its column has",
        });
    }
    // A record that a person wrote may not name the column.
    let first = columns.outline().label_column.filter(|_| marks.rows.is_none());
    let id_column = marks.id_column.as_ref().and_then(|name| by_values.column(name)).or(first);
    let id_column = id_column.filter(|&column| Ids::of(cells_under(columns, column)).is_some());
    let runs = || marks.batches.iter().chain(&marks.last);
    let by_ids = RunFinder::by_ids(columns, id_column, runs().chain(&record.failed));
    if runs().next().is_none() {
        return Ok((by_ids, id_column));
    }
    // The runs that are there, and whether one of those is of the last batch.
    let found = |finder: &RunFinder| {
        let (old, last) = (finder.rows(&marks.batches), finder.rows(&marks.last));
        let is_corrected = |run| finder.corrected_row(run).is_some();
        let has_last = last.len() <= may_lack_one.into()
            || last.iter().any(Option::is_some)
            || marks.last.iter().any(is_corrected);
        let rows = old.into_iter().chain(last);
        (runs().zip(rows).filter_map(|(run, row)| row.and(Some(run))).collect::<Vec<_>>(), has_last)
    };

    // Centred and discrete runs agree by chance, so most of them must.
    let (agreeing, has_last) = found(&by_ids);
    let has_id = |run: &&_| id_column.is_none() || by_ids.row_with_id(run).is_some();
    let compared = runs().filter(has_id).count();
    let is_same_study = !record.centered && agreeing.iter().any(|run| run.is_unique())
        || !agreeing.is_empty() && 4 * agreeing.len() >= 3 * compared;
    let is_ours = is_same_study && has_last;
    if id_column.is_some() && !(is_ours && agreeing.len() == compared) {
        // The rows may have been numbered anew. Every design of one centred factor has the same values.
        let (alike, has_last) = found(&by_values);
        let telling = alike.iter().filter(|run| run.reals() > usize::from(record.centered)).count();
        if has_last && telling > agreeing.len() && 2 * telling > runs().count() {
            return Ok((by_values, id_column));
        }
    }
    if is_ours {
        return Ok((by_ids, id_column));
    }
    let lack = if is_same_study { "lacks the runs that were added last" } else { "has other runs" };
    Err(Mismatch {
        why: format!("this one {lack}"),
        is_earlier: is_same_study,
        mending: "delete its lists `batches` and `last`",
    })
}
