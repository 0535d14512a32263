//! Reads a list of factors that is a table. The headings may be in a row above the factors or in a
//! column beside them. Without headings, each row holds a name and then two numbers or a definition
//! such as `10:15`.

use super::bare;
use super::item::{Listed, read_items};
use super::node::{ListField, Node, Result};
use super::numbers::Numbers;
use super::words::{Role, is_aside, role_of, types_in};
use crate::common::sheet::summary::{Summaries, Summary};
use crate::common::sheet::{Row, Separator, separator_of};
use crate::common::text::Mark;
use crate::common::text::error::{self, Advice, Place};
use crate::common::text::limits::MAX_WHOLE_ROW_BYTES;
use crate::common::text::lines::comment_text;
use crate::common::text::number::is_number;
use crate::common::text::quoted;
use crate::designs::factors::spelling::parse_factor;

/// One row of cells in a table that lists factors: either a factor or the header.
type ListLine = Vec<Node>;

fn cells_of(row: &Row) -> ListLine {
    let cell = |(column, text)| Node::plain(row.start + row.range(column).start, text);
    row.texts().take(row.width()).enumerate().map(cell).collect()
}

fn has(line: &[Node], role: Role) -> bool {
    line.iter().any(|cell| role_of(cell.text()) == Some(role))
}

fn has_bounds(line: &[Node]) -> bool {
    has(line, Role::Low) && has(line, Role::High)
}

fn is_header(line: &[Node]) -> bool {
    let is_value = |text: &str| is_number(text) || text.contains(':') && parse_factor(text).is_ok();
    line.iter().filter_map(|cell| role_of(cell.text())).count() > 1
        && !line.iter().any(|cell| is_value(cell.text()))
}

pub(super) struct ListTable<'a> {
    text: &'a str,
    lines: Vec<ListLine>,
    /// The table's header, if it is written in the last comment line above the rows.
    commented: Option<ListLine>,
    numbers: Numbers,
}

impl<'a> ListTable<'a> {
    pub(super) fn new(text: &'a str, decimal: Option<Mark>) -> error::Result<Self> {
        let separator = separator(text);
        let rows: Vec<Row> = separator.rows(text, 0).collect();
        for row in &rows {
            row.check(MAX_WHOLE_ROW_BYTES, 0, || Place::START.after(&text[..row.start]))?;
        }
        let lines: Vec<ListLine> =
            rows.iter().filter(|row| row.is_content()).map(cells_of).collect();
        // Where commas or spaces separate cells, nobody writes thousands with points.
        let has_commas =
            rows.iter().flat_map(Row::cells).any(|cell| is_number(cell) && cell.contains(','));
        let usual =
            decimal.or((separator != Separator::Char(';') && !has_commas).then_some(Mark::Point));
        let numbers = Numbers::among(lines.iter().flatten().map(Node::text), usual);
        let comments = rows.iter().take_while(|row| !row.is_content()).filter_map(|row| {
            let start = row.start + row.text.len() - comment_text(row.text)?.len();
            Some(cells_of(&separator.row(text, start)))
        });
        let commented = comments.last().filter(|header| {
            is_header(header)
                && !is_salibs(header)
                && lines.iter().all(|line| line.len() <= header.len())
        });
        Ok(Self { text, lines, commented, numbers })
    }

    pub(super) fn names_bounds(&self) -> bool {
        self.lines
            .iter()
            .any(|line| is_header(line) && has_bounds(line) && !line[0].text().contains([':', '=']))
    }

    pub(super) fn factors(&self, notes: &mut Vec<Advice>) -> Result<Vec<Listed>> {
        let lines = &self.lines;
        let mut turned = turned(&self.lines);
        let above = lines.iter().position(|line| is_header(line));
        // A row or a column can look like a header by chance, because factors may have names such
        // as `alpha` and `beta`. If the headings are in a column, `name,alpha,beta` is a row of
        // names.
        let says_kind = |line: &ListLine| {
            let has_names = turned
                .iter()
                .all(|column| !is_number(column[0].text()) && !column[0].text().contains(':'));
            has_names
                && is_header(line)
                && [Role::Type, Role::Range, Role::Choices].iter().any(|&role| has(line, role))
        };
        let beside = turned.iter().position(|column| has_bounds(column));
        let beside =
            beside.or((above.is_none() && turned.first().is_some_and(says_kind)).then_some(0));
        if let Some(at) = above.filter(|&at| beside.is_none() || has_bounds(&lines[at])) {
            self.under(&lines[at], &lines[at + 1..], notes)
        } else if let Some(at) = beside {
            let header = turned.remove(at);
            let has_number = |column: &ListLine| column.iter().any(|cell| is_number(cell.text()));
            turned.retain(|column| has_number(column) || !is_aside(column[0].text()));
            self.under(&header, &turned, notes)
        } else if let Some(header) = &self.commented {
            self.under(header, lines, notes)
        } else {
            self.without_header(notes)
        }
    }

    fn under(
        &self,
        header: &[Node],
        lines: &[ListLine],
        notes: &mut Vec<Advice>,
    ) -> Result<Vec<Listed>> {
        let mut headings: Vec<&str> = header.iter().map(Node::text).collect();
        // R writes no heading over its row names, and a person may also leave the column of names
        // without a heading.
        let is_longer =
            |line: &ListLine| line.len() == header.len() + 1 && !is_number(line[0].text());
        if !has(header, Role::Name) && lines.iter().all(is_longer) {
            headings.insert(0, "name");
        } else if !has(header, Role::Name) && role_of(headings[0]).is_none() {
            headings[0] = "index";
            headings[name_column(header, lines)?] = "name";
        }
        let has_index = headings[0] == "index" || !headings[0].contains(char::is_alphabetic);
        let mut rows = Vec::new();
        for line in lines {
            if let Some(extra) = line.get(headings.len()) {
                let cells = line.len();
                let width = headings.len();
                return Err(
                    extra.fault(format!("this has {cells} cells, but the header has {width}"))
                );
            }
            let fields =
                headings.iter().zip(line).map(|(heading, cell)| ListField { heading, cell });
            let row: Vec<ListField> = fields.skip(has_index.into()).collect();
            // Skip a row of units, which has no factor's name, no number and no list of values.
            let is_said = |field: &ListField| {
                let text = field.cell.text();
                is_number(text)
                    || text.contains([',', ';', '|'])
                    || !text.is_empty() && role_of(field.heading) == Some(Role::Name)
            };
            rows.extend(row.iter().any(is_said).then_some(row));
        }
        self.check_no_total(&rows)?;
        read_items(&rows, self.numbers, notes)
    }

    /// Refuses a last row that summarises the others, such as a row named `Total` whose upper bound
    /// is the sum of the upper bounds above it.
    fn check_no_total(&self, rows: &[Vec<ListField>]) -> Result<()> {
        let high = |row: &Vec<ListField>| {
            let field = row.iter().find(|field| role_of(field.heading) == Some(Role::High))?;
            self.numbers.of(field.cell).ok()?.parse::<f64>().ok()
        };
        if let Some((last, others @ [_, _, ..])) = rows.split_last()
            && let Some(kind) = last.iter().find_map(|field| Summary::labelled(field.cell.text()))
            && let Some(value) = high(last)
            && Summaries::of(others.iter().filter_map(high)).agree(kind, value, 1e-3 * value.abs())
        {
            return Err(last[0].cell.fault("this row sums up the others, and is no factor"));
        }
        Ok(())
    }

    fn without_header(&self, notes: &mut Vec<Advice>) -> Result<Vec<Listed>> {
        let is_title = |line: &&ListLine| {
            line.len() < 3
                && !line.iter().any(|cell| {
                    cell.text().contains(char::is_numeric) || cell.text().contains("choice:")
                })
        };
        let mut lines = self.lines.iter().skip_while(is_title).peekable();
        let has_default_header = lines.next_if(|line| is_default_header(line)).is_some();
        let bare = lines.map(|line| {
            let is_numbered = has_default_header && is_number(line[0].text()) && line.len() > 1;
            bare::fields(self.text, &line[is_numbered.into()..])
        });
        let bare: Vec<_> = bare.collect::<Result<_>>()?;
        let rows = bare
            .iter()
            .map(|row| row.iter().map(|(heading, cell)| ListField { heading, cell }).collect());
        read_items(&rows.collect::<Vec<_>>(), self.numbers, notes)
    }
}

/// Finds the column of factor names when no heading identifies it. This is usually the first
/// column. But if that column holds only numbers or blanks, a column of words whose heading has no
/// known role is used instead, if there is one.
fn name_column(header: &[Node], lines: &[ListLine]) -> Result<usize> {
    let cells = |column| lines.iter().filter_map(move |line| line.get(column)).map(Node::text);
    if !cells(0).all(|cell| cell.is_empty() || is_number(cell)) {
        return Ok(0);
    }
    let may_be_names = |&column: &usize| {
        let heading = header[column].text();
        let is_name = |cell: &str| cell.contains(char::is_alphabetic) && types_in(cell).is_none();
        role_of(heading).is_none()
            && !heading.to_lowercase().contains("unit")
            && cells(column).any(is_name)
    };
    let (asides, others): (Vec<_>, Vec<_>) =
        (1..header.len()).filter(may_be_names).partition(|&column| is_aside(header[column].text()));
    match if others.is_empty() { &asides[..] } else { &others[..] } {
        [] => Ok(0),
        [only] => Ok(*only),
        [first, second, ..] => Err(header[*first].fault(format!(
            "cannot tell whether {} or {} has the factors' names; call that column `name`",
            quoted(header[*first].text()),
            quoted(header[*second].text())
        ))),
    }
}

/// Whether `line` is the header that R or pandas writes over unnamed columns, such as
/// `"","V1","V2"` or `,0,1`.
fn is_default_header(line: &[Node]) -> bool {
    let named = || line.iter().map(Node::text).skip_while(|text| text.is_empty());
    let counts = |prefix, first| {
        named()
            .zip(first..)
            .all(|(text, at): (_, usize)| text.eq_ignore_ascii_case(&format!("{prefix}{at}")))
    };
    counts("V", 1) || counts("X", 1) || counts("", 0)
}

/// Whether `header` is the comment that often starts a parameter file of the SALib library. That
/// comment calls each row's two numbers bounds even when they are a distribution's parameters, so
/// it cannot serve as a header.
fn is_salibs(header: &[Node]) -> bool {
    header.len() == 5 && header[3].text().to_lowercase().starts_with("group")
}

/// Finds the cell separator of a list of factors. It first looks for a separator that splits one of
/// the first rows into known headings. Only then does it look for one that splits rows into
/// numbers, because a list may have few numbers.
fn separator(text: &str) -> Separator {
    let is_headed =
        |by: &Separator| by.rows(text, 0).take(20).any(|row| is_header(&cells_of(&row)));
    let usual = [';', '\t', ',', '|'].map(Separator::Char);
    usual.into_iter().find(is_headed).unwrap_or_else(|| separator_of(text, 2))
}

/// Transposes `lines` into columns, leaving out any titles at the top.
fn turned(lines: &[ListLine]) -> Vec<ListLine> {
    // A list with a heading on each line has few lines. Anything longer is not transposed, because
    // padding every line to the width of a wide design could take quadratic space.
    let first = lines.iter().position(|line| line.len() > 1).filter(|_| lines.len() <= 50);
    let lines = &lines[first.unwrap_or(lines.len())..];
    let cell = |line: &ListLine, at: usize| {
        line.get(at)
            .cloned()
            .unwrap_or_else(|| Node::plain(line.last().map_or(0, |last| last.at), ""))
    };
    let width = lines.iter().map(Vec::len).max().unwrap_or(0);
    (0..width).map(|at| lines.iter().map(|line| cell(line, at)).collect()).collect()
}
