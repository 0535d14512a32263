//! Classifies a cell that is not a number as a missing value, a name or a unit.

use crate::common::text::number::is_number;

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// Whether `cell` is empty, or is a word that programs write for a missing or infinite value, such
/// as `NA`.
pub(crate) fn is_missing(cell: &str) -> bool {
    is_among(cell.trim_start_matches(['+', '-', '#']), " nan na n/a null none inf infinity")
}

/// Whether a table's `cell` could be the name of a column or a row. A name is anything but a
/// number, a missing value, a spreadsheet's error code, or a number in a form that `nrooks` does
/// not read, such as `<0.5`.
pub(crate) fn is_name(cell: &str) -> bool {
    let is_mistyped = cell.contains('.')
        && cell.chars().all(|c| c.is_ascii_digit() || ".,+-eEdDOolI[]".contains(c));
    let is_error = cell.starts_with('#') && cell.ends_with(['!', '?']);
    let amount = cell.trim_matches(|c| "<>=≤≥~≈±$€£%*? ".contains(c));
    !(is_mistyped || is_error || is_missing(cell) || is_number(amount))
}

/// Whether a column's `name`, such as `id`, `run` or `sample_no`, says that the column identifies
/// the table's rows.
#[must_use]
pub fn is_id_name(name: &str) -> bool {
    const THINGS: &str = " run row case trial sample experiment exp eval point test job std batch name unnamed0 essai versuch lauf probe";
    let ends_in_id =
        ["_id", "_ID", " id", " ID", ".id", "-id"].iter().any(|end| name.ends_with(end));
    let name = name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
    let mut rests = THINGS.split(' ').filter_map(|thing| name.strip_prefix(thing));
    ends_in_id || rests.any(|rest| is_among(rest, " id no nr num number index idx order name"))
}

/// Whether a table's `cell` could be a unit of measure. An amount such as `5 mm` or `ca. 0.1` is
/// not a unit, and neither is a word that stands in for a value, such as `failed`.
pub(crate) fn may_be_unit(cell: &str) -> bool {
    let has_amount = |word: &str| {
        let rest = word.trim_start_matches(|c: char| c.is_ascii_digit() || "<>≤≥~≈.,-".contains(c));
        let digits = &word[..word.len() - rest.len()];
        // `1/s`, `10^3 Pa` and `1000 rpm` are units.
        digits.contains(|c: char| c.is_ascii_digit())
            && !matches!(digits.trim_end_matches('0'), "1" | "-1")
    };
    let is_amount = cell.split(' ').next().is_some_and(has_amount)
        || cell.split(' ').any(|word| word.contains('.') && has_amount(word));
    let is_absent = is_among(
        cell,
        "failed fail error err crashed aborted pending running missing skipped unknown todo tbd nd n.d. n.a. ? ?? ???",
    );
    cell == "-" || is_name(cell) && !is_amount && !is_absent
}

/// Whether a table's `cell` is recognisably a unit of measure: it has a bracket or a symbol that
/// only units have, or it is a common unit such as `kg`.
pub(crate) fn is_unit(cell: &str) -> bool {
    const UNITS: &str =
        "m g s h min d k c f n pa bar psi atm j w v a hz l mol rpm rad deg in ft lb t ppm db ohm";
    let unprefixed = cell.strip_prefix(['G', 'M', 'k', 'c', 'm', 'u', 'µ', 'μ', 'n']);
    cell.contains(['[', '(', '/', '%', '°', '^', '²', '³', '·'])
        || is_among(cell, UNITS)
        || unprefixed.is_some_and(|unit| is_among(unit, UNITS))
}

/// Whether `cell` could be the label that starts a table's row of units of measure, such as the
/// word `units`, a text in brackets, or a name such as `id`.
pub(crate) fn is_label_of_units(cell: &str) -> bool {
    is_id_name(cell)
        || cell.starts_with(['[', '('])
        || is_among(cell, "unit units einheit unité unités unidad text string label")
}
