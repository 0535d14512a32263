//! From a table's text to its factors' values.

use std::io::Read;

use super::Table;
use super::ids::{Ids, is_id_name};
use super::layout::{Layout, is_missing};
use crate::latin::{self, Design, Factor, MAX_RUNS, MAX_VALUES, Precision};
use crate::sheet::row::{Row, Separator, row_too_long};
use crate::text::decode::Text;
use crate::text::error::{Advice, Place, ReadError, Result};
use crate::text::limits::MAX_ROW_BYTES;
use crate::text::lines::lines;
use crate::text::number::Flaw;
use crate::text::quote::{quoted, shortened};
use crate::wording::{counted, number};

/// Which columns are factors, and their bounds. Bounds are never taken from the data.
#[derive(Clone, Debug)]
pub enum Selection {
    /// Every column of numbers but an id.
    Numeric(Factor),
    /// Those with these headers, or these numbers from 1.
    Named(Vec<(String, Factor)>),
}

/// What the user says about a table.
#[derive(Clone, Debug)]
pub struct Options {
    /// The factors.
    pub selection: Selection,
    /// Whether there is a header, if that should not be detected.
    pub header: Option<bool>,
}

impl Table {
    /// Reads a whole table. What was assumed goes into `notes`, even if reading fails.
    pub fn read(input: impl Read, options: &Options, notes: &mut Vec<Advice>) -> Result<Self> {
        let text = Text::read(input)?;
        let mut table = Self {
            layout: Layout::of(&text.content, options.header),
            text,
            rows: Vec::new(),
            ids: None,
            columns: Vec::new(),
            factors: Vec::new(),
            values: Vec::new(),
            roundings: Vec::new(),
        };
        match table.fill(options, notes) {
            Ok(()) => Ok(table),
            Err(error) => Err(error.quoting(&table.text.content, Place::START)),
        }
    }

    fn fill(&mut self, options: &Options, notes: &mut Vec<Advice>) -> Result<()> {
        let suspects = self.find_rows()?;
        if self.rows.is_empty() && !self.has_header() {
            return Err(ReadError::new("there is no table: no header and no rows"));
        }
        if options.header.is_none()
            && !self.has_header()
            && self.row(0).len() > 1
            && self.row(0).counts_columns_from(0)
        {
            let text = "the first row, `0,1,…`, was read as a run; if it is pandas' default header";
            notes.push(Advice::option(text, "header", "yes"));
        }
        self.select(&options.selection, notes)?;
        let listed: Vec<String> =
            self.factors().iter().map(|(name, factor)| format!("{name}={factor}")).collect();
        let how = if matches!(options.selection, Selection::Numeric(_)) {
            "assumed factors"
        } else {
            "factors"
        };
        let ids = self
            .ids
            .as_ref()
            .map_or(String::new(), |_| format!("; ids: column {}", self.layout.name(0)));
        notes.push(Advice::plain(format_args!("{how}: {}{ids}", listed.join(", "))));

        for offset in suspects {
            self.row_at(offset).check_is_comment(&self.columns, || self.place(offset))?;
        }
        self.read_values()?;
        self.check_bounds()?;
        for (index, (name, _)) in self.factors().iter().enumerate() {
            if self.rows.len() > 1 && self.design().column(index).all(|value| value.fract() == 0.0)
            {
                notes.push(Advice::plain(format_args!(
                    "factor {name} holds only integers, but factors are continuous: new and moved values will not be whole"
                )));
            }
        }
        Ok(())
    }

    /// Takes time in step with `offset`, so it is only for errors.
    fn place(&self, offset: usize) -> Place {
        Place::START.after(&self.text.content[..offset])
    }

    /// Returns the offsets of the comments that have as many cells as a row.
    fn find_rows(&mut self) -> Result<Vec<usize>> {
        let (mut offset, mut suspects) = (self.layout.preamble, Vec::new());
        if let Some((start, _)) =
            lines(&self.text.content[..offset]).find(|(_, line)| line.len() > MAX_ROW_BYTES)
        {
            return Err(row_too_long(self.place(start)));
        }
        while offset < self.text.content.len() {
            let row = Row::split(&self.text.content[offset..], self.layout.separator);
            if !row.is_comment() || row.is_too_long() {
                row.check(|| self.place(offset))?;
            } else if row.len() >= self.layout.width {
                suspects.push(offset);
            }
            if ["min", "max", "minimum", "maximum", "lower", "upper"]
                .iter()
                .any(|word| row.cell(0).eq_ignore_ascii_case(word))
            {
                let advice = Advice::plain("delete it, or put `# ` before it");
                return Err(self
                    .place(offset)
                    .error("this row holds bounds, so it is not a run")
                    .advise([advice]));
            } else if row.is_content() {
                self.rows.push(offset);
            }
            if self.rows.len() > MAX_RUNS {
                return Err(self
                    .place(offset)
                    .error(format_args!("the table is past the limit of {MAX_RUNS} rows")));
            }
            offset += row.bytes();
        }
        Ok(suspects)
    }

    fn select(&mut self, selection: &Selection, notes: &mut Vec<Advice>) -> Result<()> {
        let is_fresh = self.rows.is_empty();
        let may_be_id =
            !is_fresh || self.layout.headers[0].first().is_some_and(|name| is_id_name(name));
        self.ids =
            Ids::of((0..self.rows.len()).map(|run| self.row(run).cell(0))).filter(|_| may_be_id);
        match selection {
            Selection::Named(named) => {
                for (name, factor) in named {
                    let column = self.column_named(name)?;
                    if name.parse().is_ok_and(|number: usize| number != column + 1) {
                        notes.push(Advice::plain(format_args!(
                            "factor {name} is the column with that header, which is number {}",
                            column + 1
                        )));
                    }
                    if self.columns.contains(&column) {
                        return Err(ReadError::new(format_args!(
                            "column {} is named as a factor twice",
                            quoted(name)
                        )));
                    }
                    self.columns.push(column);
                    self.factors.push(*factor);
                }
            }
            Selection::Numeric(factor) => {
                let Layout { headers, numeric, width, .. } = &self.layout;
                // With no numbers to go by, every column with a name is taken for a factor.
                let is_named =
                    |&column: &usize| headers.first().is_none_or(|names| !names[column].is_empty());
                self.columns = if numeric.is_empty() {
                    (0..*width).filter(is_named).collect()
                } else {
                    numeric.clone()
                };
                self.columns.retain(|&column| column > 0 || self.ids.is_none());
                self.factors = vec![*factor; self.columns.len()];
            }
        }
        self.ids.take_if(|_| self.columns.contains(&0));
        if self.columns.is_empty() {
            return Err(ReadError::new("the table has no column of numbers besides its ids")
                .advise([name_the_factors()]));
        } else if self.rows.len().saturating_mul(self.columns.len()) > MAX_VALUES {
            return Err(ReadError::new(latin::Error::TooLarge {
                runs: self.rows.len(),
                factors: self.columns.len(),
            }));
        }
        Ok(())
    }

    fn column_named(&self, name: &str) -> Result<usize> {
        let Layout { headers, width, .. } = &self.layout;
        let matching = |is_same: &dyn Fn(&str) -> bool| -> Vec<usize> {
            (0..*width)
                .filter(|&column| headers.iter().any(|names| is_same(&names[column])))
                .collect()
        };
        let by_number = name
            .parse::<usize>()
            .ok()
            .filter(|number| (1..=*width).contains(number))
            .map(|number| number - 1);
        let readings = [
            matching(&|header| header == name),
            matching(&|header| header.to_lowercase() == name.to_lowercase()),
            by_number.into_iter().collect(),
        ];
        match readings.iter().find(|columns| !columns.is_empty()).map(Vec::as_slice) {
            Some(&[column]) => Ok(column),
            Some(_) => {
                Err(ReadError::new(format_args!("several columns are named {}", quoted(name)))
                    .advise([Advice::plain(
                        "a factor can also be given by its column's number, from 1",
                    )]))
            }
            None => {
                let names: Vec<String> =
                    (0..*width).take(20).map(|column| self.layout.name(column)).collect();
                let advice = Advice::plain(format_args!("the columns are {}", names.join(", ")));
                Err(ReadError::new(format_args!("no column is named {}", quoted(name)))
                    .advise([advice]))
            }
        }
    }

    fn read_values(&mut self) -> Result<()> {
        let count = self.rows.len() * self.columns.len();
        let (mut values, mut roundings) = (Vec::with_capacity(count), Vec::with_capacity(count));
        // The first value with a decimal point, and the first with a decimal comma.
        let (mut marked, mut may_be_thousands) = ([None; 2], false);
        for run in 0..self.rows.len() {
            let row = self.row(run);
            for (factor, &column) in self.columns.iter().enumerate() {
                let (cell, numeral) = (row.cell(column), row.numeral(column));
                let numeral = numeral.ok_or_else(|| self.not_a_value(run, factor))?;
                values.push(numeral.value(cell));
                roundings.push((0.5 * 10_f64.powi(numeral.last_digit())).min(f64::MAX));
                if !numeral.fraction.is_empty() {
                    marked[usize::from(cell.contains(','))].get_or_insert((run, factor));
                    may_be_thousands |= numeral.fraction.len() == 3
                        && numeral.exponent == 0
                        && !matches!(numeral.integer, "" | "0");
                }
            }
            self.check_width(run, &row)?;
        }
        if let ([Some(point), Some(comma)], true) = (marked, may_be_thousands) {
            let (run, factor) = point.max(comma);
            return Err(self.blame(
                run,
                factor,
                "the table has both decimal points and decimal commas, so one may separate thousands",
            ));
        }
        self.layout.decimal_comma =
            marked[1].is_some() || marked[0].is_none() && self.layout.decimal_comma;
        (self.values, self.roundings) = (values, roundings);
        Ok(())
    }

    /// Where spaces separate, a missing cell cannot be seen, and shifts those after it.
    fn check_width(&self, run: usize, row: &Row) -> Result<()> {
        let width = self.layout.width;
        if row.width() > width || self.layout.separator == Separator::Spaces && row.len() < width {
            let cause = format!(
                "row {} has {}, but the table has {width} columns",
                run + 1,
                counted(row.len(), "cell")
            );
            return Err(row.place_of(width, self.place(self.rows[run])).error(cause));
        }
        Ok(())
    }

    fn check_bounds(&self) -> Result<()> {
        match Design::with_precision(
            &self.factors,
            &self.values,
            Precision::Printed(&self.roundings),
        ) {
            Err(latin::Error::OutOfBounds { run, factor, value, .. }) if !value.is_finite() => {
                Err(self.not_a_value(run, factor))
            }
            Err(latin::Error::OutOfBounds { run, factor, bounds, value }) => {
                let column = self.columns[factor];
                let cell = self.row(run).cell(column);
                let reading = if cell.contains(',') {
                    format!(", read as {},", number(value))
                } else {
                    String::new()
                };
                let cause = format!("{}{reading} is outside the bounds {bounds}", quoted(cell));
                let name = self.layout.name(column);
                let advice = [
                    Advice::option(
                        "to give each factor its own bounds",
                        "factor",
                        format_args!("{name}=LO:HI"),
                    ),
                    Advice::option("if all have the same", "bounds", "LO:HI"),
                ];
                Err(self.blame(run, factor, &cause).advise(advice))
            }
            checked => checked.map(drop).map_err(ReadError::new),
        }
    }

    fn not_a_value(&self, run: usize, factor: usize) -> ReadError {
        let cell = self.row(run).cell(self.columns[factor]);
        let cause = if cell.is_empty() {
            "the cell is empty".to_owned()
        } else if is_missing(cell) || cell.parse::<f64>().is_ok() {
            format!("{} is not a finite number", quoted(cell))
        } else {
            Flaw::NotANumber.describe(cell)
        };
        let header = (run == 0 && !self.has_header())
            .then(|| Advice::option("if this row is a header", "header", "yes"));
        self.blame(run, factor, &cause).advise([name_the_factors()]).advise(header)
    }

    fn blame(&self, run: usize, factor: usize, cause: &str) -> ReadError {
        let column = self.columns[factor];
        let place = self.row(run).place_of(column, self.place(self.rows[run]));
        place.error(format_args!(
            "row {}, column {}: {cause}",
            run + 1,
            shortened(&self.layout.name(column), 60)
        ))
    }
}

fn name_the_factors() -> Advice {
    Advice::option("to say which columns are factors", "factor", "NAME=LO:HI")
}
