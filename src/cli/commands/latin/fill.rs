use clap::Args;

use super::destination::OutputOptions;
use super::table_options::TableOptions;
use crate::cli::input::Input;
use crate::common::save;
use crate::common::terminal::report::{self, Answer, Failure, Result};
use crate::designs::study::Changes;
use crate::designs::table::Edited;

const EXAMPLES: &str = "\
Examples:
  nrooks latin fill study.csv results.csv
  nrooks latin fill study.csv jobs/*.csv
  echo \"$run,$stress\" | nrooks latin fill study.csv

The results need the study's column of ids. If they have a factor's column too, its values must be the study's.
With no header, each row is an id and then the study's results. Many jobs may call this at the same time.";

/// Put results into a study, by the runs' ids
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("file", |arg| arg.index(1).value_name("STUDY").help("The study, which is changed in place. Its record, FILE.toml, is read too")))]
pub struct FillArgs {
    #[command(flatten)]
    table: TableOptions,

    /// Tables or workbooks with a row for each run, in any order
    #[arg(index = 2, default_value = "-")]
    results: Vec<Input>,
}

impl FillArgs {
    pub fn run(self) -> Result<Answer> {
        let Some(path) = self.table.file.path().filter(|_| !self.table.file.is_stream()) else {
            return Err(Failure::new("the study must be a file, since it is changed in place"));
        };
        if save::is_workbook(path) {
            let cause =
                "a workbook is never changed, since its formulas and other sheets would be lost";
            return Err(
                Failure::new(cause).help("keep the study as CSV; its results may be in a workbook")
            );
        }
        // A job that feeds a pipe may run for hours, so the results are read before the study is locked.
        let results = self.results.iter().map(Input::bytes).collect::<Result<Vec<_>>>()?;
        let output = OutputOptions::in_place(path);
        let destination = self.table.destination(&output, None)?;
        let study = self.table.read(Some(Changes::default()), &destination)?;

        let mut filling = self.table.file.noting(|_| study.filling())?;
        for (input, bytes) in self.results.iter().zip(&results) {
            input.noting(|_| filling.read(&bytes[..]))?;
        }
        let mut notes = Vec::new();
        let edit = filling.finish(&mut notes);
        if !edit.changed.is_empty() {
            destination.write_table(&Edited::new(&study, &edit, None).map_err(Failure::new)?)?;
        }
        report::advise(&notes);
        Ok(Answer::Yes)
    }
}
