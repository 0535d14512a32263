//! Plots a study after a check, an extension, a repair or a selection.

use crate::common::text::{ReadError, Result};
use crate::designs::latin::{Design, Domain, Extension, Repair, Selection};
use crate::designs::plot::{Change, MOST_FACTORS, Plot};
use crate::designs::study::columns::names::factor_named;
use crate::designs::study::notes::strata::extent;
use crate::designs::study::operations::edit::Outcome;
use crate::designs::study::runs::Runs;
use crate::designs::study::{Columns, FactorColumn, Study, StudyReport};

/// Methods that plot a study's runs. Each plot is the text of an SVG file. It shows the given
/// `factors`, or the first few factors if none are given.
#[doc(hidden)]
impl<C: Columns> Study<C> {
    /// Turns the names of the factors to draw into indices, without repeats.
    pub fn plotted_factors<'a>(
        &self,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<usize>> {
        let mut factors = Vec::new();
        for name in names {
            let factor = factor_named(self.space().names(), name)?;
            factors.extend(Some(factor).filter(|factor| !factors.contains(factor)));
        }
        let too_many = || ReadError::new(format!("at most {MOST_FACTORS} factors can be chosen"));
        Some(factors).filter(|factors| factors.len() <= MOST_FACTORS).ok_or_else(too_many)
    }

    pub fn plot_report(&self, report: &StudyReport, factors: &[usize]) -> String {
        self.with_runs(|runs @ Runs { space, design, .. }| {
            let outside = &outside_region(&runs);
            let design = design.slice(0..report.runs);
            let change = Change::Checked(&report.strata);
            Plot { space, design, change, stages: &report.stages_of_runs, outside, factors }.svg()
        })
    }

    pub fn plot_extension(&self, outcome: &Outcome<Extension>, factors: &[usize]) -> String {
        self.with_runs(|runs @ Runs { space, design, .. }| {
            let made = &outcome.result;
            let in_column = outcome.edit.new_stages().map(<[_]>::to_vec);
            let with_old =
                |new: Vec<u32>| runs.stages_of_runs().into_iter().chain(new.into_iter().map(Some));
            let new = in_column.or_else(|| runs.new_stages(&[], made));
            let stages: Vec<_> = new.into_iter().flat_map(with_old).collect();
            let outside = &outside_region(&runs);
            Plot {
                space,
                design,
                change: Change::Extended(made),
                stages: &stages,
                outside,
                factors,
            }
            .svg()
        })
    }

    pub fn plot_repair(&self, repair: &Repair, factors: &[usize]) -> String {
        self.with_runs(|runs @ Runs { space, design, .. }| {
            let change = Change::Repaired(repair);
            let stages = &runs.stages_of_runs();
            Plot { space, design, change, stages, outside: &[], factors }.svg()
        })
    }

    /// Plots the rows that were chosen from this pool of candidate runs, together with `kept`, the
    /// runs that the study already had. A factor with no bounds is drawn over the range that the
    /// kept runs and the pool cover.
    pub fn plot_selection(
        &self,
        kept: Option<&Self>,
        selection: &Selection,
        factors: &[usize],
    ) -> String {
        let draw = |pool: Design, design: Design| {
            let named = self.space().names().iter().zip(&self.roles.factors).enumerate();
            let covered = |(factor, (name, column)): (usize, (_, &FactorColumn))| {
                let [low, high] = extent(design.column(factor).chain(pool.column(factor)));
                let range = Domain::linear(low, high).or(Domain::linear(low - 1.0, low + 1.0)).ok();
                (name, range.filter(|_| column.is_unbounded).unwrap_or(column.domain.clone()))
            };
            let space = &named.map(covered).collect();
            let chosen = pool.part(&selection.rows);
            let change = Change::Selected(chosen.design().values);
            Plot { space, design, change, stages: &[], outside: &[], factors }.svg()
        };
        self.with_runs(|pool| match kept {
            Some(kept) => kept.with_runs(|kept| draw(pool.design, kept.design)),
            None => draw(pool.design, pool.design.with_values(&[])),
        })
    }
}

/// The values of the rows that break a constraint.
fn outside_region(runs: &Runs) -> Vec<f64> {
    runs.counted.whole().part(&runs.counted.outside_region).design().values.to_vec()
}
