//! A copy of a data frame's columns, which no other thread can change while a study reads them.

use std::borrow::Cow;

use nrooks::latin::Precision;
use nrooks::study::{Columns, FactorColumn, FactorValues, Naming, Outline, labels};
use nrooks::text::{Advice, Result};
use nrooks::wording::number;
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;

/// One column of a user's data frame, as numbers or as strings. It has both if the numbers alone
/// would lose something, as with bools or very large integers.
#[derive(FromPyObject)]
pub struct FrameColumn {
    name: String,
    #[pyo3(from_py_with = copied)]
    numbers: Option<Vec<f64>>,
    texts: Option<Vec<String>>,
    is_float32: bool,
}

fn copied(array: &Bound<PyAny>) -> PyResult<Option<Vec<f64>>> {
    Ok(array.extract::<Option<PyReadonlyArray1<f64>>>()?.map(|array| array.as_array().to_vec()))
}

impl FrameColumn {
    fn len(&self) -> usize {
        self.numbers.as_ref().map(Vec::len).or(self.texts.as_ref().map(Vec::len)).unwrap_or(0)
    }

    #[expect(clippy::cast_possible_truncation, reason = "the number was an `f32`")]
    fn text(&self, row: usize) -> Cow<'_, str> {
        match (&self.texts, self.number(row)) {
            (Some(texts), _) => texts[row].trim().into(),
            (None, value) if value.is_nan() => "".into(),
            (None, value) if self.is_float32 => (value as f32).to_string().into(),
            (None, value) => number(value).to_string().into(),
        }
    }

    fn number(&self, row: usize) -> f64 {
        let parsed = || self.texts.as_ref()?[row].trim().parse().ok();
        self.numbers.as_ref().map(|numbers| numbers[row]).or_else(parsed).unwrap_or(f64::NAN)
    }

    fn values(&self, factor: &FactorColumn) -> Cow<'_, [f64]> {
        let value = |row| factor.label_value(|| self.text(row)).unwrap_or_else(|| self.number(row));
        match &self.numbers {
            Some(numbers) if labels(&factor.domain).is_none() => numbers.into(),
            _ => (0..self.len()).map(value).collect(),
        }
    }

    fn is_numeric(&self) -> bool {
        let is_number = |text: &String| text.is_empty() || text.trim().parse::<f64>().is_ok();
        self.texts.iter().flatten().all(is_number)
            && (0..self.len()).any(|row| !self.number(row).is_nan())
    }
}

#[derive(FromPyObject)]
pub struct FrameParts {
    columns: Vec<FrameColumn>,
    /// Whether the data frame's columns have real names (strings), and not just numbers.
    has_names: bool,
    /// Whether the data frame's first column may be taken for the runs' ids.
    has_labels: bool,
    index: Option<Vec<String>>,
    atol: f64,
}

pub struct Frame {
    outline: Outline,
    columns: Vec<FrameColumn>,
    atol: f64,
}

impl Frame {
    pub fn new(FrameParts { columns, has_names, has_labels, index, atol }: FrameParts) -> Self {
        let outline = Outline {
            rows: columns.iter().map(FrameColumn::len).min().unwrap_or(0),
            width: columns.len(),
            headers: vec![columns.iter().map(|column| column.name.clone()).collect()],
            given_names: Vec::new(),
            naming: if has_names { Naming::Named } else { Naming::None },
            numeric: (0..columns.len()).filter(|&at| columns[at].is_numeric()).collect(),
            wordless: (0..columns.len()).filter(|&at| columns[at].texts.is_none()).collect(),
            label_column: (has_labels && !columns.is_empty()).then_some(0),
            counts_from_one: false,
            index,
        };
        Self { outline, columns, atol }
    }

    pub fn empty(names: Vec<String>) -> Self {
        let column = |name| FrameColumn { name, numbers: None, texts: None, is_float32: false };
        let columns = names.into_iter().map(column).collect();
        Self::new(FrameParts { columns, has_names: true, has_labels: true, index: None, atol: 0.0 })
    }
}

impl Columns for Frame {
    fn outline(&self) -> &Outline {
        &self.outline
    }

    fn text(&self, row: usize, column: usize) -> Cow<'_, str> {
        self.columns.get(column).map_or("".into(), |column| column.text(row))
    }

    fn values(&mut self, factors: &[FactorColumn], _: &mut Vec<Advice>) -> Result<FactorValues> {
        let columns: Vec<_> =
            factors.iter().map(|factor| (factor, self.columns.get(factor.column))).collect();
        let rows = self.outline.rows;
        let cells: Vec<_> = columns
            .iter()
            .map(|&(factor, column)| match column {
                Some(column) => column.values(factor),
                None => vec![f64::NAN; rows].into(),
            })
            .collect();
        let mut values = Vec::with_capacity(rows * factors.len());
        for row in 0..rows {
            values.extend(cells.iter().map(|column| column[row]));
        }
        let has_float32 =
            columns.iter().any(|(_, column)| column.is_some_and(|column| column.is_float32));
        let precision = match self.atol {
            absolute if has_float32 => Precision::Single { absolute },
            0.0 => Precision::Exact,
            absolute => Precision::Within { absolute, relative: 0.0 },
        };
        Ok(FactorValues { values, roundings: None, precision })
    }
}
