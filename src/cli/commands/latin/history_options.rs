//! The command-line options that say which rows of a study do not count towards its Latin
//! hypercube, such as runs that failed, were never made or lie outside the bounds.

use clap::Args;

use super::factor_options::WhereOption;
use crate::cli::choice::one_of;
use crate::common::text::option_names::Names;
use crate::designs::study::{Changes, Failed};

const OUTSIDE: Names<bool> = &[("keep", true, ""), ("refuse", false, "")];

#[derive(Args)]
#[command(next_help_heading = "Rows that do not count")]
pub struct HistoryOptions {
    #[command(flatten)]
    region: WhereOption,

    /// Runs that cannot be made, by their ids such as 7,23 or by a cell such as status=FAILED; may be repeated. If a run failed by accident, just run it again
    #[arg(long, value_name = "IDS|COLUMN=VALUE")]
    failed: Vec<String>,

    /// What to do with rows outside the bounds or the constraints [default: as recorded, or else refuse]
    #[arg(long, value_name = "keep|refuse", hide_possible_values = true, value_parser = one_of(OUTSIDE))]
    outside: Option<bool>,

    /// The one value that a new factor had in the finished runs; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_was)]
    was: Vec<(String, String)>,

    /// Only the first N runs were made, so plan the rest anew; a row with a result stays
    #[arg(long, value_name = "N")]
    done: Option<usize>,
}

impl HistoryOptions {
    pub fn changes(&self) -> Changes {
        let failed = self.failed.iter().cloned().map(Failed::Typed).collect();
        let constraints = self.region.constraints.clone();
        Changes {
            constraints,
            failed,
            keeps_outside: self.outside,
            was: self.was.clone(),
            done: self.done,
        }
    }
}

fn parse_was(text: &str) -> Result<(String, String), &'static str> {
    let parts = text.split_once('=').map(|(name, value)| (name.trim().into(), value.trim().into()));
    parts.ok_or("expected a factor and a value, as in heat=20")
}
