//! A list as a table: under a header, beside one, or as bare rows of a name and two numbers.

use super::columns::{Role, is_aside, role_of, types_in};
use super::item::{ListFault, ListItem, Listed, salib, shapes};
use super::numbers::Numbers;
use crate::sheet::summary::{Summaries, Summary};
use crate::sheet::{Row, Separator, separator_of};
use crate::text::Mark;
use crate::text::error::{Advice, Place, ReadError, Result};
use crate::text::limits::MAX_WHOLE_ROW_BYTES;
use crate::text::lines::comment_text;
use crate::text::number::is_number;
use crate::text::quote::quoted;
use crate::wording::listed;

/// The cells of a factor or of the header, and where each starts in the text.
#[derive(Clone, Default)]
struct Entry {
    cells: Vec<String>,
    starts: Vec<usize>,
}

impl Entry {
    fn of(row: &Row) -> Self {
        let starts = (0..row.len()).map(|column| row.start + row.range(column).start).collect();
        Self { cells: row.texts().take(row.width()).collect(), starts }
    }

    fn has(&self, role: Role) -> bool {
        self.cells.iter().any(|cell| role_of(cell) == Some(role))
    }

    fn is_header(&self) -> bool {
        let roles = self.cells.iter().filter_map(|cell| role_of(cell));
        roles.count() > 1 && !self.cells.iter().any(|cell| is_number(cell))
    }
}

struct List<'a> {
    text: &'a str,
    numbers: Numbers,
}

pub(super) fn read(
    text: &str,
    decimal: Option<Mark>,
    notes: &mut Vec<Advice>,
) -> Result<Vec<Listed>> {
    let separator = separator(text);
    let rows: Vec<Row> = separator.rows(text, 0).collect();
    for row in &rows {
        row.check(MAX_WHOLE_ROW_BYTES, 0, || Place::START.after(&text[..row.start]))?;
    }
    let entries: Vec<Entry> = rows.iter().filter(|row| row.is_content()).map(Entry::of).collect();
    // Where commas or spaces separate cells, nobody writes thousands with points.
    let has_commas =
        rows.iter().flat_map(Row::cells).any(|cell| is_number(cell) && cell.contains(','));
    let usual =
        decimal.or((separator != Separator::Char(';') && !has_commas).then_some(Mark::Point));
    let cells = entries.iter().flat_map(|entry| entry.cells.iter().map(String::as_str));
    let list = List { text, numbers: Numbers::among(cells, usual) };

    let comments = rows.iter().take_while(|row| !row.is_content()).filter_map(|row| {
        let start = row.start + row.text.len() - comment_text(row.text)?.len();
        Some(Entry::of(&separator.row(text, start)))
    });
    let commented = comments.last().filter(|header| {
        header.is_header() && entries.iter().all(|entry| entry.cells.len() <= header.cells.len())
    });
    let mut turned = turned(&entries);
    // Beside a header, rows such as `name,alpha,beta` and `scale,linear,log` look like headers too.
    let beside = turned.iter().position(|column| column.has(Role::Low) && column.has(Role::High));
    if let Some(at) = entries.iter().position(Entry::is_header).filter(|_| beside.is_none()) {
        list.under(&entries[at], &entries[at + 1..], notes)
    } else if let Some(at) = beside.or(turned.first().is_some_and(Entry::is_header).then_some(0)) {
        let header = turned.remove(at);
        turned.retain(|column| !column.cells.first().is_some_and(|heading| is_aside(heading)));
        list.under(&header, &turned, notes)
    } else if let Some(header) = commented.filter(|header| !is_salibs(header)) {
        list.under(&header, &entries, notes)
    } else {
        let is_title = |entry: &&Entry| {
            entry.cells.len() < 3 && !entry.cells.iter().any(|cell| cell.contains(char::is_numeric))
        };
        entries.iter().skip_while(is_title).map(|entry| list.bare(entry)).collect()
    }
}

/// SALib's files often start with a comment that calls any two numbers the bounds.
fn is_salibs(header: &Entry) -> bool {
    header.cells.len() == 5 && header.cells[3].to_lowercase().starts_with("group")
}

/// A header shows the separator more surely than numbers do, since a list may have few.
fn separator(text: &str) -> Separator {
    let is_headed =
        |by: &Separator| by.rows(text, 0).take(20).any(|row| Entry::of(&row).is_header());
    let usual = [';', '\t', ',', '|'].map(Separator::Char);
    usual.into_iter().find(is_headed).unwrap_or_else(|| separator_of(text, 2))
}

/// The columns of the rows that are no titles.
fn turned(entries: &[Entry]) -> Vec<Entry> {
    let first = entries.iter().position(|entry| entry.cells.len() > 1).unwrap_or(0);
    let width = entries.iter().map(|entry| entry.cells.len()).max().unwrap_or(0);
    // Only a few rows can each have a heading, and a wide design must not be squared.
    let rows = if entries.len() <= 50 { &entries[first..] } else { &[] };
    let column = |at: usize| Entry {
        cells: rows.iter().map(|row| row.cells.get(at).cloned().unwrap_or_default()).collect(),
        starts: rows.iter().map(|row| row.starts[at.min(row.starts.len() - 1)]).collect(),
    };
    (0..width).map(column).collect()
}

/// The role of each heading. With none for names, the first column has them.
pub(super) fn roles(
    headings: &[String],
    notes: &mut Vec<Advice>,
) -> std::result::Result<Vec<Option<Role>>, ListFault> {
    let mut roles: Vec<Option<Role>> = headings.iter().map(|heading| role_of(heading)).collect();
    if !roles.contains(&Some(Role::Name)) && roles.first() == Some(&None) {
        roles[0] = Some(Role::Name);
    }
    for (column, &role) in roles.iter().enumerate() {
        let Some(first) = roles[..column].iter().position(|&earlier| earlier == role) else {
            continue;
        };
        if !matches!(role, None | Some(Role::Type | Role::Value)) {
            let [first, second] = [first, column].map(|at| quoted(&headings[at]));
            let cause = format!("{first} and {second} both seem to mean the same; rename one");
            return Err((Some(column), cause));
        }
    }
    let unused =
        headings.iter().zip(&roles).filter(|(heading, role)| role.is_none() && !heading.is_empty());
    let unused = listed(unused.map(|(heading, _)| quoted(heading)).collect::<Vec<_>>().into_iter());
    notes.extend((!unused.is_empty()).then(|| {
        Advice::plain(format!("passed over in the list of factors: {}", unused.join(", ")))
    }));
    Ok(roles)
}

impl List<'_> {
    fn error_at(&self, entry: &Entry, (column, cause): ListFault) -> ReadError {
        let start = entry.starts.get(column.unwrap_or(0)).copied().unwrap_or(0);
        Place::START.after(&self.text[..start]).error(cause)
    }

    fn factor(&self, entry: &Entry, roles: &[Option<Role>], cells: &[String]) -> Result<Listed> {
        ListItem::new(roles, cells, self.numbers)
            .factor()
            .map_err(|fault| self.error_at(entry, fault))
    }

    fn under(
        &self,
        header: &Entry,
        entries: &[Entry],
        notes: &mut Vec<Advice>,
    ) -> Result<Vec<Listed>> {
        // R leaves out the heading of its row names, and so may anyone over a column of names.
        let is_longer = |own: &Entry| own.cells.len() == header.cells.len() + 1;
        let is_short = !header.has(Role::Name)
            && entries.iter().all(|entry| is_longer(entry) && !is_number(&entry.cells[0]));
        let headings = [vec![String::new(); is_short.into()], header.cells.clone()].concat();
        let roles = roles(&headings, notes).map_err(|fault| self.error_at(header, fault))?;
        let factor = |entry: &Entry| {
            let (cells, width) = (entry.cells.len(), roles.len());
            if cells > width {
                let cause = format!("this has {cells} cells, but the header has {width}");
                return Err(self.error_at(entry, (Some(width), cause)));
            }
            self.factor(entry, &roles, &entry.cells)
        };
        self.check_no_total(&roles, entries)?;
        // A row of units has neither a name nor a digit.
        let name = roles.iter().position(|&role| role == Some(Role::Name));
        let is_factor = |entry: &&Entry| {
            name.and_then(|name| entry.cells.get(name)).is_some_and(|name| !name.is_empty())
                || entry.cells.iter().any(|cell| cell.contains([',', ';', '|']) || is_number(cell))
        };
        entries.iter().filter(is_factor).map(factor).collect()
    }

    /// Refuses a last row such as `Total`, whose upper bound is what its name says.
    fn check_no_total(&self, roles: &[Option<Role>], entries: &[Entry]) -> Result<()> {
        let column = roles.iter().position(|&role| role == Some(Role::High));
        let high =
            |entry: &Entry| self.numbers.plain(entry.cells.get(column?)?).ok()?.parse::<f64>().ok();
        if let Some((last, others @ [_, _, ..])) = entries.split_last()
            && let Some(kind) = last.cells.iter().find_map(|cell| Summary::labelled(cell))
            && let Some(value) = high(last)
            && Summaries::of(others.iter().filter_map(high)).agree(kind, value, 1e-3 * value.abs())
        {
            let cause = "this row sums up the others, and is no factor";
            return Err(self.error_at(last, (None, cause.into())));
        }
        Ok(())
    }

    /// A name, and then a spelling or two numbers. After those may come a type, or SALib's group and distribution.
    fn bare(&self, entry: &Entry) -> Result<Listed> {
        let refuse = |column, cause: &str| {
            Err(self.error_at(entry, (Some(column), cause.into())).advise([shapes()]))
        };
        let cells = &entry.cells;
        let first = cells.iter().position(|cell| is_number(cell) || cell.contains(':'));
        let Some(first @ 1..) = first else {
            return refuse(0, "expected a factor's name, and then its bounds");
        };
        let (numbers, rest) = cells[first..]
            .split_at(cells[first..].iter().take_while(|cell| is_number(cell)).count());
        let mut roles = vec![None; cells.len()];
        match (numbers.len(), rest) {
            (0, [_]) => roles[first] = Some(Role::Range),
            (2, [] | [_] | [_, _]) => {
                // A lone word is a type if it can be, and else a unit or a group.
                let typed = rest.iter().enumerate().filter(|&(at, word)| {
                    at == 1
                        || types_in(word).is_some() && rest.len() == 1
                        || ["log", "int"].contains(&&**word)
                });
                let mut pair = [Role::Low, Role::High];
                for (at, word) in typed {
                    pair = salib(word)
                        .map_err(|cause| self.error_at(entry, (Some(first + 2 + at), cause)))?;
                    roles[first + 2 + at] = Some(Role::Type);
                }
                if rest.len() == 1 && pair[0] != Role::Low {
                    return refuse(
                        first + 2,
                        "cannot tell whether the two numbers are bounds or this distribution's parameters",
                    );
                }
                roles[first..first + 2].copy_from_slice(&pair.map(Some));
            }
            (3.., _) => {
                return refuse(first, "nothing says which two of these numbers are the bounds");
            }
            _ => return refuse(first, "expected a lower and an upper bound"),
        }
        // Where spaces separate, a name may have several words.
        let is_spaced =
            |at: usize| self.text[entry.starts[at - 1]..entry.starts[at]].trim() == cells[at - 1];
        let is_word = |&at: &usize| {
            let is_untyped = types_in(&cells[at]).is_none_or(|types| types == [""]);
            is_spaced(at) && is_untyped && !self.text[..entry.starts[at]].ends_with('\t')
        };
        let words = 1 + (1..first).take_while(is_word).count();
        if words < first {
            return refuse(words, "cannot tell what this column is, with no header above it");
        }
        let mut cells = cells.clone();
        (cells[0], roles[0]) = (entry.cells[..first].join(" "), Some(Role::Name));
        self.factor(entry, &roles, &cells)
    }
}
