//! Finds the factors in a tree of JSON, TOML or YAML. The tree may key each factor by its name,
//! list the factors one after another, or hold a column for each heading.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::columns::passed_over;
use super::item::{Listed, read_items};
use super::node::{ListField, Node, Result};
use super::numbers::Numbers;
use super::sweep;
use super::words::{
    Role, is_aside, is_output, is_wrapper, role_of, salibs_problem, types_in, words_in,
};
use crate::common::text::number::is_number;
use crate::common::text::{Advice, quoted};

type FactorRows<'a> = Vec<Vec<ListField<'a>>>;

pub(super) fn read(node: &Node, notes: &mut Vec<Advice>) -> Result<Vec<Listed>> {
    if let Some(parameters) = sweep::parameters(node) {
        return sweep::read(parameters, "");
    }
    let is_among_settings = holds_settings(node);
    let holds_list = |field: &ListField| {
        wraps(*field) || is_among_settings && is_group(field.cell) && is_list(*field)
    };
    let (inner, beside): (Vec<_>, Vec<_>) = node.fields().partition(holds_list);
    match inner[..] {
        [] => {
            let mut rows = Vec::new();
            let passed = collect(node, &mut rows)?;
            notes.extend(passed_over(passed));
            read_items(&rows, Numbers::WITH_POINT, notes)
        }
        [wrapper] => {
            // A known key such as `parameters` is trusted to hold all the factors. If the factors
            // are under any other key, an entry beside that key may be one more factor.
            let rival = node
                .entries()
                .iter()
                .find(|(key, value)| !is_group(value) && reads_as_factor(key, value));
            if let Some((key, cell)) = rival.filter(|_| !wraps(wrapper)) {
                return Err(
                    cell.fault(both_hold_factors(wrapper, ListField { heading: key.text(), cell }))
                );
            }
            let factors = read(wrapper.cell, notes)?;
            let names = factors.iter().map(|(name, _)| name.as_str()).collect();
            beside.iter().try_for_each(|&field| check_is_apart(field, wrapper, &names))?;
            notes.extend(passed_over(beside.iter().map(|field| field.heading)));
            Ok(factors)
        }
        [first, second, ..] => Err(second.cell.fault(both_hold_factors(first, second))),
    }
}

/// Whether an entry of a JSON, TOML or YAML map holds factors under a customary key such as
/// `parameters`. The key may be nested at any depth, so both `parameters: {...}` and
/// `model: {parameters: {...}}` count.
fn wraps(ListField { heading, cell }: ListField) -> bool {
    let has_maps = cell.items().iter().any(|item| !item.entries().is_empty());
    is_wrapper(heading) && (has_maps || !cell.entries().is_empty() && !is_factor(cell))
        || cell.fields().any(wraps)
}

/// Whether `map` has a setting, such as `seed: 3`, among its entries. Such a map is not itself the
/// list of factors. The list is then nested under one of the map's keys, which may have any name.
fn holds_settings(map: &Node) -> bool {
    let is_setting = |(key, value): &(Node, Node)| {
        value.scalar().is_some() && !is_aside(key.text()) && !reads_as_factor(key, value)
    };
    !has_columns(map) && map.entries().iter().any(is_setting)
}

fn reads_as_factor(key: &Node, value: &Node) -> bool {
    read_items(&[named(key, value)], Numbers::WITH_POINT, &mut Vec::new()).is_ok()
}

/// Whether `node` may be a group of several factors: a list that holds maps, or a map that does not
/// describe a single factor.
fn is_group(node: &Node) -> bool {
    !node.entries().is_empty() && !is_factor(node)
        || node.items().iter().any(|item| !item.entries().is_empty())
}

/// Whether a nested map or list looks like a list of factors rather than settings or outputs, even
/// if one of the factors has a mistake in it.
fn is_list(ListField { heading, cell }: ListField) -> bool {
    let is_more_than_a_value =
        |field: ListField| field.cell.scalar().is_none_or(|text| text.contains(':'));
    !is_output(heading) && (!cell.items().is_empty() || cell.fields().any(is_more_than_a_value))
}

fn both_hold_factors(first: ListField, second: ListField) -> String {
    let [first, second] = [first, second].map(|field| quoted(field.heading));
    format!("both {first} and {second} seem to hold factors; put them all under one")
}

/// Refuses a map entry (`field`) that would be ignored although it may add factors or change them.
/// The factors are read only from `wrapper`, another entry of the same map. For example,
/// `log: [speed]` is refused beside a `parameters` entry that defines `speed`. `names` holds the
/// factors' names.
fn check_is_apart(field: ListField, wrapper: ListField, names: &HashSet<&str>) -> Result<()> {
    let ListField { heading, cell } = field;
    if is_aside(heading)
        || is_output(heading)
        || role_of(heading) == Some(Role::Name)
        || cell.is_blank()
    {
        return Ok(());
    }
    let names_one = |text: &str| {
        let mut words = text.split(|c: char| c.is_whitespace() || "+*()<>=,".contains(c));
        names.contains(text) || words.any(|word| names.contains(word))
    };
    let is_kind = matches!(role_of(heading), Some(Role::Flag(_)))
        || types_in(cell.text()).is_some_and(|types| types.iter().any(|word| !word.is_empty()));
    if is_kind || names.contains(heading) || cell.find(&names_one).is_some() {
        let [heading, wrapper] = [heading, wrapper.heading].map(quoted);
        let cause = format!("{heading} may change the factors, but only {wrapper} can be read");
        return Err(cell.fault(cause));
    }
    let has_factors = cell.scalar().is_none()
        && !is_factor(cell)
        && read(cell, &mut Vec::new()).is_ok_and(|found| !found.is_empty());
    if has_factors { Err(cell.fault(both_hold_factors(wrapper, field))) } else { Ok(()) }
}

/// Whether a map describes one factor, as `{min: 1, max: 2}` does. A map of several factors does
/// not count, even if a factor is named like a property: in `{alpha: [1, 2], scale: [3, 4]}`, both
/// keys are factors.
fn is_factor(map: &Node) -> bool {
    map.fields().any(|ListField { heading, cell }| match role_of(heading) {
        Some(Role::Range | Role::Choices) => cell.entries().is_empty() || !is_factor(cell),
        Some(Role::Type) => cell.scalar().is_some(),
        role => role.is_some() && cell.scalar().is_some_and(|text| !text.contains(':')),
    })
}

/// Adds a row to `rows` for each factor in `node`, and returns the keys that were ignored.
fn collect<'a>(node: &'a Node, rows: &mut FactorRows<'a>) -> Result<Vec<&'a str>> {
    let mut passed = Vec::new();
    if has_columns(node) {
        rows.extend(rows_from_columns(node)?);
        return Ok(passed);
    }
    for item in node.items() {
        if item.entries().is_empty() {
            return Err(item.fault("expected a factor here, with keys such as name, min and max"));
        } else if is_factor(item) {
            rows.push(item.fields().collect());
        } else {
            passed.extend(collect(item, rows)?);
        }
    }
    for (key, value) in node.entries() {
        let is_group = is_group(value);
        if is_aside(key.text()) && value.scalar().is_some_and(|text| !text.contains(':'))
            || is_group && is_output(key.text())
        {
            passed.push(key.text());
        } else if is_group {
            passed.extend(collect_group(key, value, rows)?);
        } else {
            rows.push(named(key, value));
        }
    }
    Ok(passed)
}

/// Adds a row for each factor in a `group`, and returns the keys that were ignored. If the group's
/// `key` is a type, such as `log`, every factor in the group gets that type. A key that only hints
/// at a type, such as `log_params`, is refused.
fn collect_group<'a>(
    key: &'a Node,
    group: &'a Node,
    rows: &mut FactorRows<'a>,
) -> Result<Vec<&'a str>> {
    let said: Vec<_> = group
        .fields()
        .filter(|field| !is_aside(field.heading) || field.cell.scalar().is_none())
        .collect();
    let is_form = |field: &&ListField| {
        let is_wrapped =
            role_of(field.heading) == Some(Role::Type) && !field.cell.entries().is_empty();
        is_wrapped || said.len() == 1 && types_in(field.heading).is_some()
    };
    if let Some(ListField { heading, cell }) = said.iter().find(is_form) {
        let cause = format!(
            "{} as a key is another tool's form; give `type`, `min` and `max`",
            quoted(heading)
        );
        return Err(cell.fault(cause).of_factor(key.text()));
    }
    let start = rows.len();
    let is_type = types_in(key.text()).is_some();
    let says_kind = |word: &String| types_in(word).is_some_and(|types| types != [""]);
    if !is_type && words_in(key.text()).iter().any(says_kind) {
        let cause = format!(
            "{} may say what kind its factors are; give each its `type`",
            quoted(key.text())
        );
        return Err(key.fault(cause));
    }
    let passed = collect(group, rows)?;
    for row in rows[start..].iter_mut().filter(|_| is_type) {
        row.push(ListField { heading: "kind", cell: key });
    }
    Ok(passed)
}

/// Turns a map entry whose key is a factor's name, such as `speed: [10, 15]`, into a row of headed
/// cells, as if it came from a table of factors.
fn named<'a>(key: &'a Node, value: &'a Node) -> Vec<ListField<'a>> {
    let is_name = |field: &ListField| role_of(field.heading) == Some(Role::Name);
    let items = value.items();
    let name = ListField { heading: "name", cell: key };
    let heading = if !value.entries().is_empty() {
        // pandas keys each row by its number, so the factor's name is then a field of the row.
        let is_numbered = is_number(key.text()) && value.fields().any(|field| is_name(&field));
        let others = value.fields().filter(|field| is_numbered || !is_name(field));
        return others.chain((!is_numbered).then_some(name)).collect();
    } else if value.scalar().is_some() || items.iter().any(Node::is_plain_number) {
        "range"
    } else {
        "choices"
    };
    vec![name, ListField { heading, cell: value }]
}

/// Whether `map` is laid out by columns: each key is a heading, and its value is a list or a map
/// with one cell for each factor.
fn has_columns(map: &Node) -> bool {
    let has = |role| {
        let is_column = |cell: &Node| cell.scalar().is_none() && !cell.is_blank();
        let has_bounds =
            |cell: &Node| cell.fields().any(|field| role_of(field.heading) == Some(Role::Low));
        map.fields().any(|field| {
            role_of(field.heading) == Some(role) && is_column(field.cell) && !has_bounds(field.cell)
        })
    };
    let has_pairs = || {
        let is_range = |field: &ListField| role_of(field.heading) == Some(Role::Range);
        map.fields()
            .filter(is_range)
            .any(|field| field.cell.items().iter().any(|item| item.scalar().is_none()))
    };
    has(Role::Low) && has(Role::High) || has(Role::Name) && has_pairs()
}

/// Turns a map that is laid out by columns into one row for each factor.
fn rows_from_columns(map: &Node) -> Result<FactorRows<'_>> {
    let has_names = map.fields().any(|field| role_of(field.heading) == Some(Role::Name));
    let said = map.fields().filter(|field| {
        !field.cell.is_blank()
            && (role_of(field.heading).is_some()
                || !(is_aside(field.heading) || is_output(field.heading)))
    });
    let mut by_place = FactorRows::new();
    let mut by_key = IndexMap::<&str, Vec<ListField>>::new();
    let mut lengths = HashSet::new();
    for ListField { heading, cell: column } in said {
        lengths.insert(column.items().len());
        if column.scalar().is_some() || lengths.len() > 1 {
            let cause =
                format!("{} needs one value for each factor, as the others have", quoted(heading));
            return Err(column.fault(cause));
        }
        by_place.resize(column.items().len(), Vec::new());
        by_place
            .iter_mut()
            .zip(column.items())
            .for_each(|(row, cell)| row.push(ListField { heading, cell }));
        for (key, cell) in column.entries() {
            let name = (!has_names).then_some(ListField { heading: "name", cell: key });
            by_key
                .entry(key.text())
                .or_insert_with(|| Vec::from_iter(name))
                .push(ListField { heading, cell });
        }
    }
    by_place.into_iter().chain(by_key.into_values()).map(with_salibs_numbers).collect()
}

/// Splits a factor's `bounds` field into one field for each number, if the factor also has a
/// `dists` field. This is the SALib library's format, in which `bounds` holds the distribution's
/// parameters. For example, with `dists: norm`, `bounds: [50, 5]` becomes `mean: 50` and `sd: 5`.
fn with_salibs_numbers(mut row: Vec<ListField>) -> Result<Vec<ListField>> {
    let position = |heading| row.iter().position(|field| field.heading == heading);
    let (Some(bounds), Some(kind)) = (position("bounds"), position("dists")) else {
        return Ok(row);
    };
    let kind = row[kind].cell;
    let bounds = row.remove(bounds).cell;
    let headings = salibs_problem(kind.text(), bounds.items().len());
    let headings = headings.map_err(|cause| bounds.fault(cause))?;
    let fields = headings.iter().zip(bounds.items());
    row.extend(fields.map(|(heading, cell)| ListField { heading, cell }));
    Ok(row)
}
