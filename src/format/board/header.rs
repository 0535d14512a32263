//! Finds the header of a table of rooks.

use super::names;
use crate::sheet::row::{Row, SAMPLE_ROWS, Separator, rows};
use crate::text::lines::{comment_text, lines, trim};

pub(super) struct Header<'a> {
    pub row: Row<'a>,
    pub separator: Separator,
    /// Where `row` starts in the sample.
    pub offset: usize,
    /// The columns that it names as the row, and as the column.
    pub named: Option<[Vec<usize>; 2]>,
    pub in_comment: bool,
}

/// The last line above the numbers that names a row and a column. `savetxt` puts it in a comment.
pub(super) fn named(sample: &str) -> Option<Header<'_>> {
    let is_data = |text| {
        let row = Row::split(text, Separator::best_for(text));
        row.numbers().count() == row.cells().filter(|cell| !cell.is_empty()).count().max(2)
    };
    let above = lines(sample).filter(|(_, line)| !trim(line).is_empty()).take(SAMPLE_ROWS);
    let candidates = above.take_while(|&(_, line)| !is_data(line)).filter_map(|(offset, line)| {
        let comment = comment_text(line).filter(|rest| !rest.starts_with([',', ';', '\t', '|']));
        // A comment may introduce the names, as in `# columns: col, row`.
        let names = comment.map_or(line, |comment| comment.rsplit(':').next().unwrap_or(comment));
        let offset = offset + line.len() - names.len();
        Separator::ALL.into_iter().find_map(|separator| {
            let row = Row::split(&sample[offset..], separator);
            let named = Some(names::candidates(&row.cells().collect::<Vec<_>>())?);
            Some(Header { row, separator, offset, named, in_comment: comment.is_some() })
        })
    });
    candidates.max_by_key(|header| !header.in_comment)
}

/// A header whose names say nothing: pandas' `,0,1`, or whatever heads the data if the user says so.
pub(super) fn unnamed(sample: &str, separator: Separator, demanded: bool) -> Option<Header<'_>> {
    let header =
        |offset, row, in_comment| Header { row, separator, offset, named: None, in_comment };
    let rows: Vec<(usize, Row)> = rows(sample, separator).collect();
    let first_data =
        rows.iter().position(|(_, row)| row.numbers().count() > 1).unwrap_or(rows.len());
    let Some((offset, row)) = rows.get(first_data).filter(|_| first_data == 0 || demanded) else {
        return rows
            .into_iter()
            .next_back()
            .filter(|_| demanded)
            .map(|(offset, row)| header(offset, row, false));
    };
    let over_index = rows.get(first_data + 1).is_some_and(|(_, next)| {
        row.cell(0).is_empty() && row.counts_columns_from(1) && !next.cell(0).is_empty()
            || row.counts_columns_from(0) && row.lacks_first_name(next)
    });
    if !demanded {
        return over_index.then(|| header(*offset, row.clone(), false));
    }
    // The line above the numbers is the header if it has a name for each column.
    let above = lines(&sample[..*offset])
        .filter(|(_, line)| !Row::split(line, separator).is_filler())
        .last();
    let above = above.map(|(offset, line)| {
        let names = comment_text(line).unwrap_or(line);
        let offset = offset + line.len() - names.len();
        header(offset, Row::split(&sample[offset..], separator), names.len() < line.len())
    });
    let lines_up =
        |above: &Header| above.row.width() == row.width() || above.row.lacks_first_name(row);
    Some(
        above
            .filter(|above| !over_index && lines_up(above))
            .unwrap_or_else(|| header(*offset, row.clone(), false)),
    )
}
