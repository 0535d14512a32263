//! Reads a table, such as a CSV file or a spreadsheet, as rows of cells. The code that reads rook
//! boards and the code that reads Latin hypercube designs both use this module.
//!
//! - `workbook` turns a sheet of a workbook into CSV text, so that the same rules read both.
//! - `separator` detects what separates the cells, and `split` splits text into the rows that `row`
//!   defines. `plain` is a faster way to split simple rows.
//! - `top` holds the first rows of a table. `header` finds the header among those rows, and
//!   `row_names` detects a first column that the header does not name.
//! - `summary` recognises rows such as `Total` and `mean`, which are not data.

mod header;
mod plain;
mod row;
mod row_names;
mod separator;
mod split;
pub(crate) mod summary;
mod top;
pub(crate) mod workbook;

pub(crate) use plain::PlainRow;
pub(crate) use row::{Row, commented_out, row_too_long};
pub(crate) use separator::of as separator_of;
pub(crate) use split::{SAMPLE_ROWS, Separator};
pub(crate) use top::{Expected, Header, RowNames, Top};

use crate::common::text::limits::MAX_ROW_BYTES;
use crate::common::text::lines::{comment_text, lines};
use header::Aside;

/// Detects the separator of the table at the start of `text`. Returns the separator and the table's
/// first rows, with the header if one is found.
pub(crate) fn open<'a>(text: &'a str, expected: Expected) -> (Separator, Top<'a>) {
    open_by(text, separator::of(text, expected.numbers), expected)
}

/// Returns the first rows of the table in `text`, with the header if one is found, when the cell
/// separator is already known. Like `open`, it returns the separator too.
pub(crate) fn open_by<'a>(
    text: &'a str,
    separator: Separator,
    expected: Expected,
) -> (Separator, Top<'a>) {
    let mut top = Top::new(separator.sample(text));
    if expected.header != Some(false) {
        let end = top.first_run().or(top.rows.last()).map_or(text.len(), |row| row.start);
        let above = lines(&text[..end]).skip_while(|(start, _)| end - start > 2 * MAX_ROW_BYTES);
        let nearest = above.clone().skip(above.count().saturating_sub(2 * SAMPLE_ROWS));
        let asides = nearest.flat_map(|line| asides(text, line, separator)).collect::<Vec<_>>();
        top.header = header::find(&top, &asides, expected);
    }
    (separator, top)
}

/// Reads the first rows of a table whose header the caller can recognise with `is_header`.
///
/// The header is the first row that passes that test and is not a title. A row counts as a title if
/// the next row has at least two more cells. Returns `None` if no row qualifies.
pub(crate) fn open_known<'a>(
    text: &'a str,
    separator: Separator,
    expected: Expected,
    is_header: impl Fn(&Row) -> bool,
) -> Option<Top<'a>> {
    let rows = separator.sample(text);
    let fits =
        |index: usize| rows.get(index + 1).is_none_or(|next| next.width() <= rows[index].len() + 1);
    let index = (0..rows.len()).find(|&index| is_header(&rows[index]) && fits(index))?;
    // The names in the header may look like numbers, so only the rows below the header decide which
    // columns are numeric.
    let numeric = Top::new(rows[index + 1..].to_vec()).numeric;
    let mut top = Top { rows, numeric, header: None };
    top.header = Some(header::at(&top, &top.rows[index], expected));
    Some(top)
}

/// Splits a line above a table's data in several ways, each of which is a candidate for the header.
/// The column names may be inside a comment, or may have a different separator from the data.
fn asides<'a>(
    text: &'a str,
    (start, line): (usize, &str),
    separator: Separator,
) -> impl Iterator<Item = Aside<'a>> {
    let comment = comment_text(line);
    // A comment mark may be part of the first name, as in `%fat`. In a table that is separated by
    // spaces, the mark counts as part of the name only if a letter follows, as in Dakota's
    // `%eval_id`.
    let is_spaced = separator == Separator::Spaces;
    let whole = comment.is_none_or(|rest| !is_spaced || rest.starts_with(char::is_alphabetic));
    let is_name = !is_spaced && line.starts_with('%') && line[1..].starts_with(char::is_alphabetic);
    // A comment may introduce the names, as in `# columns: col, row`.
    let introduced = comment.and_then(|rest| Some(rest.rsplit_once(':')?.1));
    let parts = [
        (is_name.then_some(line), true),
        (comment, true),
        (introduced, false),
        (whole.then_some(line), false),
    ];
    let starts = parts.map(|(part, is_likely)| Some((start + line.len() - part?.len(), is_likely)));
    let is_comment = comment.is_some();
    starts.into_iter().flatten().flat_map(move |(start, is_likely)| {
        // NumPy's `savetxt(header="a, b")` keeps the commas in the header, whatever separates the
        // data.
        let separators = [Separator::Char(','), separator].into_iter().chain(Separator::ALL);
        separators.enumerate().map(move |(rank, by)| Aside {
            row: Row { is_comment, ..by.row(text, start) },
            is_likely: is_likely && rank < 2,
        })
    })
}
