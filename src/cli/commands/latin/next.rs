use clap::Args;

use super::destination::{OutputOptions, waiting_for};
use super::table_options::TableOptions;
use crate::common::terminal::output;
use crate::common::terminal::report::{Answer, Failure, Result};
use crate::designs::study::Changes;
use crate::designs::table::{Edited, RecordFile};

const EXAMPLES: &str = "\
Examples:
  nrooks latin next study.csv > batch.csv";

/// Print the header and the rows of the earliest stage that are still to be run
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct NextArgs {
    #[command(flatten)]
    table: TableOptions,
}

impl NextArgs {
    pub fn run(self) -> Result<Answer> {
        let nowhere = OutputOptions::default();
        let study =
            self.table.read(Some(Changes::default()), &self.table.destination(&nowhere, None)?)?;
        let rows = self.table.file.noting(|notes| study.next_rows(notes))?;
        let edit = study.keeping_only(&rows);
        let edited = Edited::new(&study, &edit, None).map_err(Failure::new)?;
        let path = self.table.file.path();
        if let Some(path) = path.filter(|_| !rows.is_empty())
            && let Some(record_file) = RecordFile::beside(path)
        {
            record_file.note_given_out(waiting_for(path));
        }
        output::write(None, |out| edited.write_as(None, path, out))?;
        Ok(Answer::Yes)
    }
}
