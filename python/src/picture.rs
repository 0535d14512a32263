//! What is needed to draw a report or an extension, should anyone ask.

use nrooks::latin::Extension;
use nrooks::render::{Change, MOST_FACTORS, Plot};
use nrooks::study::{Checked, Study};
use nrooks::text;

/// What was done to a design.
pub enum Done {
    Checked(Judging),
    Extended(Extension),
}

/// How a design is checked.
pub enum Judging {
    /// In this many strata.
    Whole(usize),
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
            Self::Whole(strata) => study.check(Some(*strata), notes),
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
            Self::Extended(made) => {
                plot(study, Change::Extended(made), &study.stages_with(Some(made)))
            }
        })
    }
}
