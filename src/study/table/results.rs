//! The results in a file that is about to be replaced, and whether they are safe elsewhere.
//!
//! A *result* is any filled cell outside the factors, the ids and the stages. The file may be of
//! another study, or be no table at all, so it is only split into cells.

use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Read;

use super::Table;
use super::ids::Ids;
use crate::sheet::words::{is_id_name, is_missing};
use crate::sheet::{self, Expected, Row, Separator};
use crate::study::StageColumn;
use crate::study::cells::Meaning;
use crate::text::error::{Place, Result};
use crate::text::lines::lines;
use crate::text::quote::quoted;
use crate::text::whole;

/// A table that outlasts the file, as an input or in what replaces it.
#[derive(Clone, Copy)]
pub enum Holder<'a> {
    /// All its rows but these, in order. A run is known by its factors' values.
    Runs(&'a Table, &'a [usize]),
    /// Its runs have moved, so they are known by their order.
    Moved(&'a Table),
    /// A pool that came through a pipe.
    Piped(&'a Table),
}

/// A file that may hold results.
pub struct Results {
    text: String,
    separator: Separator,
    names: Vec<String>,
    /// Where the header starts, and where the data does.
    head: [usize; 2],
    /// The study's factors that tell its runs apart, each with its column here.
    factors: Vec<(usize, usize)>,
    /// The columns of factors, ids and stages.
    planned: HashSet<usize>,
}

impl Results {
    /// `study` is the table whose factors the new file has.
    pub fn read(input: impl Read, study: &Table) -> Result<Self> {
        let (text, _) = whole::read(input)?;
        let columns_in = |names: &[String]| -> Vec<Option<usize>> {
            study.space.names().iter().map(|name| column_named(names, name)).collect()
        };
        let pick = |names: &[String]| -> Vec<usize> {
            let columns: Option<_> = columns_in(names).into_iter().collect();
            columns.filter(|_| study.has_header()).unwrap_or_default()
        };
        let open = |header| {
            sheet::open(&text, Expected { header, row_names: None, numbers: 1, pick: &pick })
        };
        // A header of numbers is one only because the study's is.
        let (separator, top) = Some(open(Some(true)))
            .filter(|(_, top)| {
                top.header.as_ref().is_some_and(|own| !pick(&own.names()).is_empty())
            })
            .unwrap_or_else(|| open(None));
        let (names, head) =
            top.header.map(|own| (own.names(), [own.row.start, own.row.end()])).unwrap_or_default();

        let columns = columns_in(&names);
        let added: Vec<usize> = study.count().design().added_factors().collect();
        let telling = (0..columns.len()).filter(|factor| !added.contains(factor));
        let factors = telling.filter_map(|factor| Some((factor, columns[factor]?))).collect();
        let planned = columns.into_iter().flatten().collect();
        let mut file = Self { text, separator, names, head, factors, planned };
        let numbering = (0..file.names.len().max(1)).filter(|&at| file.numbers_runs(at, study));
        file.planned.extend(numbering.collect::<Vec<_>>());
        Ok(file)
    }

    /// Where the first result is that none of the `holders` has: `under y`, or `on line 3`.
    #[must_use]
    pub fn first_lost(&self, holders: &[Holder]) -> Option<String> {
        let by_order = holders.iter().any(|holder| matches!(holder, Holder::Moved(_)));
        let (mut missing, mut runs) = (HashMap::<u64, (usize, usize)>::new(), 0);
        for (index, row) in self.runs().enumerate() {
            runs += 1;
            let values = self.factors.iter().map(|&(_, column)| column);
            let run = LazyCell::new(|| run_key(&row, values, by_order.then_some(index)));
            for column in self.results_in(&row) {
                missing
                    .entry(cell_key(*run, column, &row.text_of(column)))
                    .or_insert((column, 0))
                    .1 += 1;
            }
        }
        let columns: HashSet<usize> = missing.values().map(|&(column, _)| column).collect();
        // A pool that is no larger may be this very file, by way of a pipe.
        let is_other =
            |holder: &&Holder| !matches!(holder, Holder::Piped(pool) if pool.rows.len() <= runs);
        for holder in holders.iter().filter(is_other).filter(|_| !columns.is_empty()) {
            let (table, without) = holder.parts();
            let theirs = |&own: &usize| {
                let name = self.name(own);
                Some((own, (0..table.width).find(|&at| table.name(at) == name)?))
            };
            let shared: Vec<(usize, usize)> = columns.iter().filter_map(theirs).collect();
            for index in (0..table.rows.len()).filter(|row| without.binary_search(row).is_err()) {
                let row = table.row(index);
                let values = self.factors.iter().map(|&(factor, _)| table.columns[factor]);
                let run = run_key(&row, values, by_order.then_some(index));
                for &(own, theirs) in &shared {
                    let found = missing.entry(cell_key(run, own, &row.text_of(theirs)));
                    found.and_modify(|(_, count)| *count = count.saturating_sub(1));
                }
            }
        }
        let lost = missing.into_values().filter(|&(_, count)| count > 0).min();
        let under = |(column, _): (usize, _)| match self
            .names
            .get(column)
            .filter(|name| !name.is_empty())
        {
            Some(name) => format!("under {}", quoted(name)),
            None => format!("in column {}", column + 1),
        };
        lost.map(under).or_else(|| self.first_lost_line(holders))
    }

    /// A row above the header, or one that was commented out, may hold results too.
    fn first_lost_line(&self, holders: &[Holder]) -> Option<String> {
        let rows = self.separator.rows(&self.text, 0);
        let is_aside =
            |row: &Row| row.end() <= self.head[0] || row.start >= self.head[1] && row.is_comment;
        let asides: Vec<Row> = rows.filter(|row| is_aside(row) && row.has_number()).collect();
        let texts = holders.iter().filter(|_| !asides.is_empty()).map(|each| &each.parts().0.text);
        let held: HashSet<&str> =
            texts.flat_map(|text| lines(text)).map(|(_, line)| line).collect();
        let lost = asides.iter().find(|row| !held.contains(row.text))?;
        Some(format!("on line {}", Place::START.after(&self.text[..lost.start]).line))
    }

    fn runs(&self) -> impl Iterator<Item = Row<'_>> {
        self.separator.rows(&self.text, self.head[1]).filter(Row::is_content)
    }

    fn results_in(&self, row: &Row) -> impl Iterator<Item = usize> {
        // An infinite result is one.
        let is_filled = |cell: &str| !is_missing(cell) || cell.parse().is_ok_and(f64::is_infinite);
        (0..row.len()).filter(move |&at| !self.planned.contains(&at) && is_filled(row.cell(at)))
    }

    /// Whether a column holds ids or stages. Results may count up too, so its name must say so.
    fn numbers_runs(&self, column: usize, study: &Table) -> bool {
        let (name, cells) = (self.name(column), self.runs().map(|row| row.cell(column)));
        if StageColumn::is_named(&name) {
            let is_result =
                (0..study.width).any(|at| study.name(at) == name && !study.holds_stages(at));
            return !is_result && StageColumn::of(cells).is_some();
        }
        let is_named = column == 0 && self.names.first().is_some_and(|own| is_id_name(own))
            || study.ids.is_some() && study.name(study.label_column) == name;
        is_named && Ids::of(cells.filter(|cell| !is_missing(cell))).is_some()
    }

    fn name(&self, column: usize) -> String {
        let name = self.names.get(column).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| (column + 1).to_string())
    }
}

impl<'a> Holder<'a> {
    fn parts(self) -> (&'a Table, &'a [usize]) {
        match self {
            Self::Runs(table, without) => (table, without),
            Self::Moved(table) | Self::Piped(table) => (table, &[]),
        }
    }
}

/// A column with no name goes by its number from 1.
fn column_named(names: &[String], name: &str) -> Option<usize> {
    let numbered = || name.parse::<usize>().ok()?.checked_sub(1);
    let is_unnamed = |&column: &usize| names.get(column).is_none_or(String::is_empty);
    names.iter().position(|own| own == name).or_else(|| numbered().filter(is_unnamed))
}

/// Stands for a run: by its `order` if that is given, and else by its cells in some columns.
fn run_key(row: &Row, columns: impl Iterator<Item = usize>, order: Option<usize>) -> u64 {
    let mut hasher = DefaultHasher::new();
    match order {
        Some(order) => order.hash(&mut hasher),
        None => columns.for_each(|column| Meaning::of(&row.text_of(column)).hash(&mut hasher)),
    }
    hasher.finish()
}

fn cell_key(run: u64, column: usize, cell: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    (run, column, Meaning::of(cell)).hash(&mut hasher);
    hasher.finish()
}
