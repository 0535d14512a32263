//! The options of the commands that make runs.

use clap::Args;
use nrooks::latin::ExtendOptions;

#[derive(Args)]
pub struct RunOptions {
    /// The same seed gives the same file
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Put each new value at the centre of its stratum
    #[arg(long)]
    centered: bool,

    /// Swap values among the new rows to lower the discrepancy
    #[arg(long)]
    optimize: bool,
}

impl RunOptions {
    pub fn options(&self) -> ExtendOptions {
        let mut options = ExtendOptions::default();
        (options.seed, options.centered, options.optimize) =
            (self.seed, self.centered, self.optimize);
        options
    }
}
