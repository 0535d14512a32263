//! Reads the top of a table: its separator, its header, and what its first rows show about the
//! rest.
//!
//! If the user or the study's record (its saved metadata) names the factors, the row that holds
//! those names is the header, even if the names do not look like headings.

use super::read::Layout;
use super::text::Table;
use crate::common::sheet::{self, Expected, Row, RowNames, SAMPLE_ROWS, Separator, Top};
use crate::common::text::lines::lines;
use crate::common::text::words::is_id_name;
use crate::common::text::{Advice, Mark, Place, Remedy, Result, quoted};
use crate::common::wording::listed;
use crate::designs::study::{Bounds, NameIndex, Naming, Setup, label_index};

/// How many rows at the top of a table are searched for the factors' names, with each possible
/// separator.
const TITLE_ROWS: usize = 10;

/// What is known of a table's header before it is read.
struct KnownHeader {
    /// Alternative lists of the factors' names. There is one from each record (the study's saved
    /// metadata), and one of the names that the user gave. The header should hold every name of at
    /// least one list.
    lists: Vec<Vec<String>>,
    factors: Vec<(String, Bounds)>,
    /// Whether the table had a header when its record (the study's metadata file) was written.
    recorded: Option<bool>,
}

impl KnownHeader {
    fn new(setup: &Setup) -> Self {
        let recorded = setup.records.iter().map(|record| record.first_factors().cloned().collect());
        let given = setup.old_factors().into_iter().map(|(name, _)| name).collect();
        Self {
            lists: recorded.chain([given]).collect(),
            factors: setup.known_factors(),
            recorded: setup.records.iter().find_map(|record| record.table.header),
        }
    }

    /// Tests whether a row's `cells` are the header, by looking for the factors' known names in
    /// them. Returns the factors' column indices if so, and an empty list otherwise.
    fn pick(&self, cells: &[String]) -> Vec<usize> {
        let index = NameIndex::new([cells]);
        // A name such as `2` is usually a column's number, and a row of data may hold it too.
        let are_numbers_names = self.recorded == Some(true)
            || cells.first().is_some_and(|first| !first.is_empty() && is_id_name(first));
        let columns = |list: &Vec<String>| -> Option<Vec<usize>> {
            let names = list.iter().filter(|name| are_numbers_names || !is_whole_number(name));
            names.map(|name| index.find(name).first().copied()).collect()
        };
        self.lists.iter().filter_map(columns).find(|found| !found.is_empty()).unwrap_or_default()
    }

    fn pick_in(&self, row: &Row) -> Vec<usize> {
        self.pick(&row.texts().collect::<Vec<_>>())
    }

    /// Finds a separator that splits one of the first rows into at least two expected headings
    /// (factors' names or an id column's), and that also splits the row after it.
    fn separator(&self, text: &str) -> Option<Separator> {
        let parts_names = |separator: &Separator| {
            let rows = separator.rows(text, 0).filter(Row::is_content).take(TITLE_ROWS);
            let has_names = |row: &Row| {
                let picked = self.pick_in(row);
                let has_ids = !picked.contains(&0) && starts_with_id_name(row);
                picked.len() + usize::from(has_ids) > 1
            };
            let mut from_header = rows.skip_while(|row| !has_names(row));
            from_header.next().is_some() && from_header.next().is_none_or(|row| row.len() > 1)
        };
        [',', ';', '\t'].map(Separator::Char).into_iter().find(parts_names)
    }

    /// Whether the table has just one column, although its lines contain spaces. The evidence is a
    /// line that is exactly a factor's known name or category, such as `flow rate`. The spaces then
    /// do not separate cells.
    fn is_one_column(&self, text: &str) -> bool {
        let is_one_cell = |line: &str| {
            line.contains(' ')
                && (self.is_label(line) || self.factors.iter().any(|(name, _)| name == line))
        };
        let mut first_lines = lines(text).take(SAMPLE_ROWS).map(|(_, line)| line);
        first_lines.clone().any(is_one_cell)
            && first_lines.all(|line| !line.contains([';', '\t', '|']))
    }

    fn is_label(&self, cell: &str) -> bool {
        self.factors.iter().any(|(_, bounds)| {
            matches!(bounds, Bounds::Given(domain) if label_index(domain, cell).is_some())
        })
    }

    /// Whether `row` may hold a category of a factor, such as `Pd`. That is so if a cell matches a
    /// known category.
    ///
    /// `are_words` says that the table has no column of numbers. In that case, a factor known only
    /// by name must be categorical. Its categories are unknown, so every row may hold one.
    fn has_label(&self, row: &Row, are_words: bool) -> bool {
        row.texts().any(|cell| self.is_label(&cell))
            || are_words
                && self.factors.iter().any(|(_, bounds)| matches!(bounds, Bounds::Observed))
    }

    /// Finds a table's cell separator and reads its first rows. The study's record (its saved
    /// metadata) says whether the table had a header. A header may have been added or removed
    /// since, so the record is believed only if the first row agrees.
    fn open<'a>(&self, text: &'a str, layout: &Layout, is_sheet: bool) -> (Separator, Top<'a>) {
        let by_commas = is_sheet || self.is_one_column(text);
        let separator = by_commas.then_some(Separator::Char(',')).or_else(|| self.separator(text));
        let separator = separator.unwrap_or_else(|| sheet::separator_of(text, 1));
        let pick = |cells: &[String]| self.pick(cells);
        let expected =
            |header| Expected { header, row_names: layout.row_names, numbers: 1, pick: &pick };
        let open = |header| sheet::open_by(text, separator, expected(header)).1;
        // Columns are numbered from 1, so a factor named `0` must come from pandas' default header.
        let has_zero = self.factors.iter().any(|(name, _)| name == "0");
        let is_header = |row: &Row| {
            let is_ours = self.recorded == Some(true) || starts_with_id_name(row);
            has_zero && row.counts_columns() || is_ours && !self.pick_in(row).is_empty()
        };
        let is_run = |row: &Row| {
            self.pick_in(row).is_empty() && (row.has_number() || self.has_label(row, false))
        };
        let as_known = match (layout.header, self.recorded) {
            (Some(false), _) => None,
            (None, Some(false)) => {
                Some(open(Some(false))).filter(|top| top.rows.first().is_some_and(is_run))
            }
            _ => sheet::open_known(text, separator, expected(layout.header), is_header),
        };
        let mut top = as_known.unwrap_or_else(|| open(layout.header));
        // A label such as `K` may look like a unit.
        if let Some(header) = &mut top.header {
            header.units.retain(|row| !self.has_label(row, top.numeric.is_empty()));
        }
        (separator, top)
    }
}

fn starts_with_id_name(row: &Row) -> bool {
    !row.cell(0).is_empty() && is_id_name(row.cell(0))
}

fn is_whole_number(name: &str) -> bool {
    name.parse::<usize>().is_ok()
}

impl Table {
    /// Reads the header, and infers from the first rows how the rest of the table is written.
    pub(super) fn read_top(
        &mut self,
        setup: &Setup,
        layout: &Layout,
        notes: &mut Vec<Advice>,
    ) -> Result<()> {
        let Self { text, outline, head, dialect, doubts, .. } = self;
        let place = |offset| Place::START.after(&text[..offset]);
        let (separator, top) = KnownHeader::new(setup).open(text, layout, dialect.is_sheet());
        outline.width = top.first_run().or(top.rows.last()).map_or(0, Row::len);
        let content = top.rows.iter().filter(|row| row.is_content() && row.len() > 1);
        outline.label_column = Some(content.map(Row::label_column).min().unwrap_or(0));
        if text[..top.rows.first().map_or(0, |row| row.start)].contains(char::is_alphabetic) {
            outline.naming = Naming::Unsure;
        }
        if let Some(header) = &top.header {
            header.check(|| place(header.row.start), notes)?;
            let [above, _] = top.around(&header.row);
            if let Some(row) = above.iter().find(|row| !row.is_mostly_words()) {
                let cause = "this looks like a run, but it is above the header";
                return Err(place(row.start).error(cause));
            }
            notes.extend(header.units.iter().map(|row| {
                let line = place(row.start).line;
                let note = format!(
                    "line {line}, {}, was taken for units; if it is the header",
                    quoted(row.text)
                );
                Advice::plain(note).with(Remedy::Factor(None))
            }));
            let is_guess = header.row.is_comment && header.row_names == RowNames::Likely;
            outline.naming = if is_guess { Naming::Unsure } else { Naming::Named };
            outline.headers = vec![header.names()];
            outline.width = outline.headers[0].len();
            outline.headers.extend(header.units.iter().map(|row| row.texts().collect()));
            *head = header.row.start..header.end();
            dialect.has_row_names = header.shift() > 0;
        }
        for row in top.rows.iter().filter(|row| row.start >= head.end) {
            for (cell, numeral) in
                (0..row.len()).filter_map(|at| Some((row.cell(at), row.numeral(at)?)))
            {
                doubts.marks.see(numeral);
                if Mark::of(cell) == Mark::Comma {
                    dialect.mark = Mark::Comma;
                }
            }
        }
        // Where commas separate cells, nobody writes thousands with points.
        doubts.marks.is_proved[Mark::Point as usize] |=
            separator == Separator::Char(',') || dialect.is_sheet();
        outline.numeric =
            top.numeric.into_iter().filter(|&column| column < outline.width).collect();
        dialect.separator = separator;
        dialect.mark = layout.decimal.unwrap_or(dialect.mark);
        dialect.is_mark_given = layout.decimal.is_some();
        Ok(())
    }

    /// Names the columns of a table that has no header. The names normally come from its record
    /// (the study's saved metadata). The user's factor names are used instead, in order, if there
    /// is exactly one for each column and the record lacks at least one of them.
    pub(super) fn name_columns(&mut self, setup: &Setup, notes: &mut Vec<Advice>) {
        self.take_recorded_names(setup);
        let given: Vec<String> = setup.old_factors().into_iter().map(|(name, _)| name).collect();
        let index = NameIndex::new([&self.outline.given_names[..]]);
        let has_other_names = given.iter().any(|name| index.find(name).is_empty());
        let fits =
            given.len() == self.outline.width && !given.iter().any(|name| is_whole_number(name));
        if self.outline.headers.is_empty() && has_other_names && fits {
            let pairs =
                given.iter().enumerate().map(|(at, name)| format!("{name} is column {}", at + 1));
            let pairs = listed(pairs).join(", ");
            notes.push(Advice::plain(format!(
                "the table has no header, so factors go by position: {pairs}"
            )));
            self.outline.given_names = given;
        }
    }

    pub(super) fn take_recorded_names(&mut self, setup: &Setup) {
        let mut recorded = setup.records.iter().map(|record| &record.table.column_names);
        if let Some(names) =
            recorded.find(|names| !names.is_empty() && self.outline.headers.is_empty())
        {
            self.outline.given_names = names.iter().take(self.outline.width).cloned().collect();
        }
    }
}
