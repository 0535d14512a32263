//! Tells rows that start with a name of their own from rows with a cell too many.

use super::words::{is_id_name, is_missing, is_name};
use super::{Pick, Row, RowNames};

/// What the rows `below` show of `header`.
pub(super) fn under(header: &Row, below: &[Row], pick: Pick) -> RowNames {
    let names = if header.is_comment { header.width() } else { header.len() };
    let rows = || below.iter().filter(|row| row.has_number());
    let fits = |first: &&Row| first.has_number() && first.width() <= names + 1;
    let are_longer = names > 0 && rows().all(|row| row.len() > names);
    let Some(first) = below.first().filter(fits).filter(|_| are_longer) else {
        return RowNames::None;
    };
    let picked = pick(&header.texts().collect::<Vec<_>>());
    let counts = |column| count_rows(rows().map(|row| row.cell(column)));
    let is_whole = |row: &Row| row.cell(0).parse::<u64>().is_ok();
    let are_whole = rows().all(is_whole);
    // Rows that are added to named ones get numbers.
    let are_words = !are_whole && rows().all(|row| is_name(row.cell(0)) || is_whole(row));
    let are_quoted = header.is_quoted(0) && first.is_quoted(0);
    // Under `id`, the first cells are what the header says, unless the next ones are ids too.
    let is_named = is_id_name(header.cell(0)) && !picked.contains(&0) && !counts(1);
    let is_last_empty = rows().all(|row| row.width() <= names);
    // A copy of a printed table often loses the header's indentation, but not the index's gap.
    let is_printed =
        header.range(0).start > first.range(0).start + 1 || first.text.starts_with("0   ");

    // R quotes its row names, and never a number.
    let is_from_r = are_quoted && first.numbers().any(|column| !first.is_quoted(column));
    // Under one name, `1,250` is more likely one number.
    let is_split_number = names == 1 && rows().all(|row| row.cell(1).parse::<u64>().is_ok());

    match (is_last_empty, header.is_comment) {
        (false, _) if are_quoted || is_printed => RowNames::Marked,
        (false, true) if are_whole || are_words => RowNames::Likely,
        (false, false) if !is_named && (are_words || counts(0) && !is_split_number) => {
            RowNames::Likely
        }
        (true, false) if is_from_r && are_whole => RowNames::Marked,
        (true, false) if are_words && picked.contains(&0) => RowNames::Likely,
        _ if is_named || picked.contains(&(names - 1)) || header.width() < names => RowNames::None,
        (true, false) if counts(0) || is_from_r && are_words => RowNames::Unsure,
        _ => RowNames::None,
    }
}

/// Whether `cells` count up from 1, though some rows may have been left out.
fn count_rows<'a>(cells: impl Iterator<Item = &'a str>) -> bool {
    let numbers: Option<Vec<usize>> =
        cells.filter(|cell| !is_missing(cell)).map(|cell| cell.parse().ok()).collect();
    numbers.is_some_and(|numbers| {
        let is_near = |number: &usize| (1..=8 * numbers.len()).contains(number);
        !numbers.is_empty() && numbers.iter().all(is_near) && numbers.is_sorted_by(|a, b| a < b)
    })
}
