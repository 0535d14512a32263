//! What is needed to draw a report or a result, should anyone ask.

use nrooks::latin::Space;
use nrooks::render::{Change, MOST_FACTORS, Plot};
use nrooks::study::{Checked, Grown, Study};
use nrooks::text;

/// What was done to a design.
pub enum Done {
    Checked(Judging),
    Extended(Grown),
    /// Runs with these values were chosen, to be drawn in that space.
    Selected(Vec<f64>, Space),
    /// The same, where the design is their pool and no run was kept.
    Offered(Vec<f64>, Space),
}

/// How a design is checked.
pub enum Judging {
    /// In this many strata, or in as many as it should have.
    Whole(Option<usize>),
    /// At these sizes or, if there are none, by its column.
    Stages(Vec<usize>),
}

impl Judging {
    pub fn check<'a>(
        &self,
        study: Study<'a>,
        notes: &mut Vec<text::Advice>,
    ) -> text::Result<Checked<'a>> {
        match self {
            Self::Whole(strata) => study.check(*strata, notes),
            Self::Stages(sizes) => study.check_stages(sizes, notes),
        }
    }
}

impl Done {
    pub fn svg(&self, study: Study, names: &[String]) -> text::Result<String> {
        let factors = &study.factors_named(names.iter().map(String::as_str), MOST_FACTORS)?;
        let plot = |Study { space, design, .. }, change, stages| {
            Plot { space, design, change, stages, factors }.svg()
        };
        Ok(match self {
            Self::Checked(judging) => {
                let checked = judging.check(study, &mut Vec::new())?;
                let change = Change::Checked(checked.strata, &checked.factors);
                plot(checked.study, change, &checked.stages_of_runs)
            }
            Self::Extended(grown) => {
                plot(study, Change::Extended(&grown.made), &study.stages_with(grown))
            }
            Self::Selected(values, space) | Self::Offered(values, space) => {
                let none = study.none_run();
                let design =
                    if let Self::Offered(..) = self { none.design() } else { study.design };
                Plot { space, design, change: Change::Selected(values), stages: &[], factors }.svg()
            }
        })
    }
}
