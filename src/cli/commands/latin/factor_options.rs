//! The command-line options that name a study's factors and give the values that each can take.

use clap::Args;

use crate::cli::input::Input;
use crate::common::terminal::report::Result;
use crate::designs::factors::{ListOptions, parse_named};
use crate::designs::study::{Bounds, FactorFile};

pub const KINDS: &str = "\
Kinds of factor, after --factor NAME=
  10:15  0.01:1:log                        A range, on a linear or a log scale
  1:6:int  8:512:log:int  60:100:step=0.5  Whole numbers, or steps
  choice:Pd:Pt:Ni  const:9.81              Categories or listed numbers, or one value
  choice:Pd=0.75:Pt=0.25                   The same with weights
  normal:MEAN:SD  lognormal:MU:SIGMA       A distribution. Two more numbers truncate it, and step=S rounds it.
  triangular:LO:MODE:HI  pert:LO:MODE:HI  beta:A:B  gamma:SHAPE:SCALE  weibull:SHAPE:SCALE";

#[derive(Args)]
pub struct WhereOption {
    /// A rule that every run must obey, such as 'bore + 4 <= outer' or 'a + b + c == 1'; may be repeated, and the record keeps it
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true, help_heading = None)]
    pub constraints: Vec<String>,
}

#[derive(Args)]
pub struct FactorOptions {
    /// A factor and its values, as listed below; NAME is a header, or a column's number from 1
    #[arg(long, value_name = "NAME=KIND", value_parser = parse_given, allow_hyphen_values = true)]
    factor: Vec<(String, Bounds)>,

    /// A list of factors, such as a table with the columns name, min and max, or a study's record; --factor adds to it or overrides it
    #[arg(long, value_name = "FILE")]
    pub factors: Option<Input>,

    /// The sheet of a workbook that holds the list
    #[arg(long, value_name = "NAME", requires = "factors")]
    factors_sheet: Option<String>,
}

pub fn parse_given(text: &str) -> std::result::Result<(String, Bounds), String> {
    parse_named(text).map(|(name, domain)| (name, Bounds::Given(domain)))
}

impl FactorOptions {
    /// Reads a study's factors from the file that `--factors` names and from the `--factor`
    /// options. If that file is a workbook and `--factors-sheet` is not given, `options.sheet`
    /// names its sheet.
    pub fn read(&self, options: ListOptions, usual: &Bounds) -> Result<FactorFile> {
        let Some(list) = &self.factors else {
            return Ok(FactorFile { factors: self.factor.clone(), record: None });
        };
        let options =
            ListOptions { sheet: self.factors_sheet.as_deref().or(options.sheet), ..options };
        list.read("reading", |bytes| {
            list.noting(|notes| {
                FactorFile::read(bytes, &list.name(), options, notes)?.with(&self.factor, usual)
            })
        })
    }
}
