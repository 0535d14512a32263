//! The command-line options that ask for an SVG plot of a Latin hypercube design.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::common::terminal::output;
use crate::common::terminal::report::{self, Failure, Result};
use crate::designs::plot::USUAL_FACTORS;
use crate::designs::study::Study;
use crate::designs::table::Table;

#[derive(Args)]
pub struct PlotOptions {
    /// Draw each pair of factors, each one's histogram, and the measures
    #[arg(long = "plot", value_name = "FILE.svg", value_parser = parse_plot)]
    pub path: Option<PathBuf>,

    /// The factors to draw, up to 10 [default: the first 6]
    #[arg(long, value_name = "A,B,…", requires = "path")]
    plot_factors: Vec<String>,
}

fn parse_plot(text: &str) -> std::result::Result<PathBuf, &'static str> {
    let is_svg = Path::new(text).extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"));
    is_svg.then(|| text.into()).ok_or("the name must end in .svg")
}

impl PlotOptions {
    /// Returns the indices of the study's factors that the plot is to show. Call this before any
    /// long work, so that a wrong name is reported at once.
    pub fn factors(&self, study: &Study<Table>) -> Result<Vec<usize>> {
        let names = study.space().names();
        if self.path.is_some() && self.plot_factors.is_empty() && names.len() > USUAL_FACTORS {
            report::note(format!(
                "the plot shows the first {USUAL_FACTORS} of {} factors; to choose, use --plot-factors A,B,C",
                names.len()
            ));
        }
        self.chosen_factors(study)
    }

    /// Returns the indices of the factors that `--plot-factors` names, if any.
    pub fn chosen_factors(&self, study: &Study<Table>) -> Result<Vec<usize>> {
        let names = study.space().names();
        // A factor's name may itself hold a comma, so a value that is exactly a factor's name is
        // not split.
        let lists = self.plot_factors.iter();
        let chosen = lists.flat_map(|list| list.split(|c| c == ',' && !names.contains(list)));
        study.plotted_factors(chosen).map_err(Failure::new)
    }

    pub fn draw(&self, svg: impl FnOnce() -> String) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        output::write(Some(path), |out| out.write_all(svg().as_bytes()))
    }
}
