//! Which row of a table is its header, and which rows under it hold units.

use std::cmp::Reverse;

use super::top::Top;
use super::words::{is_label_of_units, is_name, is_unit, may_be_unit};
use super::{Expected, Header, Row, row_names};

/// Another reading of a line above the data, which may be a comment.
pub(super) struct Aside<'a> {
    pub row: Row<'a>,
    /// Whether it may be the header even if nobody looks for its names.
    pub is_likely: bool,
}

/// The row with the names that are looked for, or else the first that looks like names.
pub(super) fn find<'a>(
    top: &Top<'a>,
    asides: &[Aside<'a>],
    expected: Expected,
) -> Option<Header<'a>> {
    let (is_demanded, pick) = (expected.header.is_some(), expected.pick);
    let first_run = top.first_run();
    let lines_up = |row: &Row| {
        let matches =
            |run: &Row| (run.width()..=run.len()).contains(&row.width()) || run.len() == row.len();
        top.model().map_or(row.width() > 1, matches) || first_run.is_some_and(matches)
    };
    let as_header = |row: &Row<'a>| {
        let [_, below] = top.around(row);
        let units = below.iter().take_while(|row| is_units(top, row)).cloned().collect();
        let row_names = row_names::under(row, below, expected);
        Header { row: row.clone(), row_names, units, lines_up: lines_up(row) }
    };
    let fits = |row: &&Row<'a>| !row.has_number() && (lines_up(row) || as_header(row).shift() > 0);
    let first_run = first_run.map_or(usize::MAX, |row| row.start);

    let picked = || {
        let picks = |row: &Row| pick(&row.texts().collect::<Vec<_>>()).len();
        let rows = top.rows.iter().take_while(|row| row.start < first_run);
        // Prose may mention the names, but it neither lines up with the data nor is all names.
        let asides = asides
            .iter()
            .map(|aside| &aside.row)
            .filter(|row| fits(row) || row.width() == 2 && picks(row) == 2);
        let found = rows.chain(asides).filter(|row| picks(row) > 0);
        found.min_by_key(|row| (row.is_comment, !fits(row), Reverse(row.end())))
    };
    let looking_like_names = || {
        if top.model().is_none() {
            // With no numbers, there is a header and perhaps rows that cannot be read.
            let width = top.rows.last()?.width();
            let are_names = |row: &&Row| row.cells().all(|cell| cell.is_empty() || is_name(cell));
            return top
                .rows
                .iter()
                .find(|row| row.width() == width)
                .filter(|row| is_demanded || are_names(row));
        }
        let names = |row: &Row<'a>| names_the_numbers(top, &as_header(row).names());
        let is_header = |row: &&Row<'a>| {
            let next = top.around(row)[1].first();
            names(row)
                && !next
                    .is_some_and(|next| next.len() > row.len() && !next.has_number() && names(next))
        };
        // A row of data with a gap in it must not pass for a title above some later row of words.
        let is_title = |row: &Row| row.is_mostly_words() && row.start < first_run;
        top.rows.iter().find(|row| is_header(row) || !is_title(row)).filter(is_header)
    };
    let commented = || {
        let likely = asides.iter().filter(|aside| aside.is_likely).map(|aside| &aside.row);
        let first = top.rows.first();
        let last = likely.clone().rfind(|row| first.is_none_or(|first| row.start < first.start))?;
        // A label makes it prose, and pandas' `0,1` may be the header itself.
        let may_lack_one = !(last.text.contains(':') || first.is_some_and(Row::counts_columns));
        let readings = likely.filter(|row| row.end() == last.end() && row.width() > 0).filter(fits);
        readings.filter(|row| may_lack_one || lines_up(row)).min_by_key(|row| !lines_up(row))
    };
    let demanded = || {
        let width = top.model().filter(|_| is_demanded)?.width();
        top.rows.iter().find(|row| row.width() >= width)
    };
    picked().or_else(looking_like_names).or_else(commented).or_else(demanded).map(as_header)
}

/// Whether the columns of numbers have names, or the numbers that pandas gives in their place.
fn names_the_numbers(top: &Top, names: &[String]) -> bool {
    let name = |column: usize| names.get(column).map_or("", String::as_str);
    let over_index = name(0).is_empty() && top.model().is_some_and(|run| !run.cell(0).is_empty());
    let first = usize::from(over_index);
    let numbered =
        (0..names.len()).take_while(|index| name(first + index) == index.to_string()).count();
    let others = top.numeric.iter().filter(|&&column| column >= first + numbered);
    let (named, others) =
        (others.clone().filter(|&&column| is_name(name(column))).count(), others.count());
    // A few names may be odd, as `Na` and `100` are.
    let is_mostly_names = named > 1
        && 2 * named >= others
        && (0..named).all(|column| name(column).parse::<f64>().is_err());
    named == others && (over_index || named > 0 && numbered != 1) || is_mostly_names
}

/// A row of units may have gaps. One with a label of its own is a run, unless its units are known.
fn is_units(top: &Top, row: &Row) -> bool {
    let filled = (0..row.len()).filter(|&column| !row.cell(column).is_empty());
    let (units, labels): (Vec<usize>, Vec<usize>) = filled
        .partition(|column| top.numeric.is_empty() || top.numeric.binary_search(column).is_ok());
    let units = units.iter().map(|&column| row.cell(column));
    let is_unlabelled =
        !top.numeric.is_empty() && (labels.first() != Some(&0) || is_label_of_units(row.cell(0)));
    let is_id = labels.first() == Some(&0) && row.cell(0).contains(|c: char| c.is_ascii_digit());
    !is_id
        && units.clone().all(may_be_unit)
        && units.clone().any(|unit| is_unlabelled || is_unit(unit))
}
