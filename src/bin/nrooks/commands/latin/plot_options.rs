//! The options that ask for a plot.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use nrooks::latin::Space;
use nrooks::render::{Change, MOST_FACTORS, Medium, Plot, USUAL_FACTORS};
use nrooks::study::Study;

use crate::output;
use crate::report::{self, Failure, Result};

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
    let is_svg = Medium::of(Path::new(text)) == Ok(Medium::Picture);
    is_svg.then(|| text.into()).ok_or("the name must end in .svg")
}

impl PlotOptions {
    /// Fails before any long work, if the names are wrong.
    pub fn chosen(&self, study: &Study) -> Result<Vec<usize>> {
        // A name may hold a comma too.
        let names = self.plot_factors.iter().flat_map(|list| {
            let is_name = study.space.names().contains(list);
            list.split(move |c| c == ',' && !is_name)
        });
        study.factors_named(names, MOST_FACTORS).map_err(Failure::new)
    }

    pub fn draw(&self, study: &Study, change: Change, stages: &[Option<u32>]) -> Result<()> {
        self.draw_in(study.space, study, change, stages)
    }

    /// The same, on the axes of `space`.
    pub fn draw_in(
        &self,
        space: &Space,
        study: &Study,
        change: Change,
        stages: &[Option<u32>],
    ) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let (design, factors) = (study.design, &self.chosen(study)?);
        let all = space.names().len();
        if factors.is_empty() && all > USUAL_FACTORS {
            report::note(format!(
                "the plot shows the first {USUAL_FACTORS} of {all} factors; to choose, use --plot-factors A,B,C"
            ));
        }
        let svg = Plot { space, design, change, stages, factors }.svg();
        output::write(Some(path), |out| out.write_all(svg.as_bytes()))
    }
}
