//! Checks whether a study is Latin, and builds the text of the report.

use std::fmt;

use crate::common::text::{Advice, Result, escape};
use crate::common::wording::counted;
use crate::designs::latin::{Quality, Report};
use crate::designs::study::notes::strata::share;
use crate::designs::study::notes::{
    clashes, factors, failures, misplaced_rows, quality, region, uncounted, unnamed_changes,
};
use crate::designs::study::progress::states::{Progress, RunState};
use crate::designs::study::runs::Runs;
use crate::designs::study::stages::{self, StageVerdict};
use crate::designs::study::{Columns, Study};

/// The report of [`Study::check`] on whether a study is Latin and how evenly its runs are spread.
/// It displays as the `check` command prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StudyReport {
    /// Whether the study passed the check: no runs share a stratum, no lost run is still to be
    /// replaced, no run breaks a constraint, and no run has a word such as `crash` where its result
    /// should be a number.
    pub is_latin: bool,
    /// How many runs were checked. Failed runs and rows outside the bounds are not included.
    pub runs: usize,
    /// For each factor, which strata are filled, empty or shared by several runs. [`Study::rows`]
    /// maps the runs named here to rows of the table.
    pub strata: Report,
    /// Measures of how evenly the runs fill the space of the factors, such as their discrepancy.
    pub quality: Quality,
    /// Measures of how evenly a random Latin design with as many runs fills the space, for
    /// comparison with the study's own.
    pub random: Quality,
    /// The table rows, from 0, of the runs that failed.
    pub failed: Vec<usize>,
    /// The table rows, from 0, that did not fail but are left out of the design because a value is
    /// outside its factor's bounds, or because they break a constraint.
    pub outside: Vec<usize>,
    /// The rows that have a word such as `crash` in a column of numbers, and are not known to have
    /// failed.
    pub in_doubt: Vec<usize>,
    /// Messages that qualify the result of the check: rows left out of the design, values that fit
    /// their strata only if rounding is allowed for, and signs of extra rows or a transposed table.
    pub remarks: Vec<String>,
    /// How many of the runs have a result, if the table has a column for results.
    pub done: Option<usize>,
    /// The first stage in which some run has no result, if the table has a column for results.
    pub next_stage: Option<u32>,
    pub(crate) stages: Vec<StageVerdict>,
    pub(crate) stages_of_runs: Vec<Option<u32>>,
    lines: Vec<String>,
}

impl StudyReport {
    /// The size of each stage and whether it is Latin, if the stages were checked. The rest of the
    /// report is then about the last stage.
    pub fn stages(&self) -> impl Iterator<Item = (usize, bool)> {
        self.stages.iter().map(|stage| (stage.strata, stage.is_latin()))
    }
}

impl fmt::Display for StudyReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("\n"))
    }
}

impl<C: Columns> Study<C> {
    /// Checks whether the study's runs form a Latin design or, if `strata` is given, whether they
    /// are part of a Latin design with that many runs.
    ///
    /// # Errors
    ///
    /// As for [`Design::check_part`](crate::latin::Design::check_part).
    pub fn check(&self, strata: Option<usize>, notes: &mut Vec<Advice>) -> Result<StudyReport> {
        self.with_runs(|runs| {
            notes.extend(factors::description(&runs));
            runs.report(strata, Vec::new(), self.keeps_outside, notes)
        })
    }

    /// Checks whether the study is Latin at each stage. Each of `sizes` defines a stage as that
    /// many runs from the top of the table. If `sizes` is empty, the `stage` column defines the
    /// stages.
    ///
    /// # Errors
    ///
    /// As for [`Study::check`], and if `sizes` is empty and the table has no `stage` column.
    pub fn check_stages(&self, sizes: &[usize], notes: &mut Vec<Advice>) -> Result<StudyReport> {
        self.with_runs(|all| {
            notes.extend(factors::description(&all));
            let stages = all.verdicts(sizes)?;
            let [runs, strata] = stages.last().map_or([0; 2], |last| [last.runs, last.strata]);
            if runs < all.design.runs() {
                let later = counted(all.design.runs() - runs, "row");
                notes.push(Advice::warning(format!(
                    "the stages leave out the last {later} of the table"
                )));
            }
            let judged = Runs { design: all.design.slice(0..runs), ..all };
            let mut report = judged.report(Some(strata), stages, self.keeps_outside, notes)?;
            if !sizes.is_empty() && all.plan(sizes, None).is_none_or(|plan| plan.sizes != sizes) {
                report.stages_of_runs.clear();
                for each in &report.stages {
                    report.stages_of_runs.resize(each.runs, Some(each.stage));
                }
            }
            Ok(report)
        })
    }
}

impl Runs<'_> {
    fn report(
        &self,
        size: Option<usize>,
        stages: Vec<StageVerdict>,
        keeps_outside: bool,
        notes: &mut Vec<Advice>,
    ) -> Result<StudyReport> {
        if self.design.runs() == 0 && !keeps_outside {
            // With every row outside the region, there is no design to report on.
            region::check_none_outside(self)?;
        }
        // `lacking` counts the runs that failed or were deleted and have not been replaced,
        // provided that the remaining runs are part of a Latin design.
        let runs = self.design.runs();
        let lacking = if size.is_none() { self.whole_size() - runs } else { 0 };
        let size = size.unwrap_or(runs + lacking);
        let strata = self.design.check_part(size).map_err(|error| self.explain(&error))?;
        notes.extend(clashes::coarse_rounding(self, &strata));
        let is_latin =
            lacking == 0 && strata.is_latin() && stages.iter().all(StageVerdict::is_latin);
        let quality = self.design.quality();
        // A random Latin design fills the whole space, so it is no yardstick for one within a
        // region.
        let random = match self.design.region {
            None => self.design.random_quality(),
            Some(_) => Quality::default(),
        };
        let breaches = if keeps_outside { Vec::new() } else { region::breaches(self) };
        notes.extend((!breaches.is_empty()).then(|| region::keeping_outside(self)));
        notes.extend(failures::pattern(self));
        let unnamed_changes = unnamed_changes::signs(self, &strata);
        let is_whole = unnamed_changes.is_empty() && strata.strata == runs;
        let hints = if is_whole { misplaced_rows::hints(self, is_latin) } else { Vec::new() };
        let rounding = Vec::from_iter(clashes::rounding_note(self, &strata));
        let remarks = [uncounted::all(self), rounding, hints].concat();
        let progress = Progress::of(self.columns, self.roles, self.applied, &self.counted.failed);
        let in_doubt = progress.as_ref().map(Progress::rows_in_doubt).unwrap_or_default();
        notes.extend(progress.iter().flat_map(Progress::doubt_warnings));
        notes.extend(unnamed_changes);

        let not = if is_latin { "" } else { "not " };
        let verdict = match lacking {
            _ if !breaches.is_empty() => "not within the constraints".to_owned(),
            1.. => format!("{} short of a Latin design of {size}", counted(lacking, "run")),
            0 if !stages.is_empty() => format!("{not}Latin at every stage"),
            0 if runs < size => format!("{not}part of a Latin design of {size}"),
            0 => format!("{not}Latin"),
        };
        let verdict = match (in_doubt.len(), is_latin) {
            (0, _) => verdict,
            (count, true) => format!("{verdict}, but with {} in doubt", counted(count, "result")),
            (count, false) => format!("{verdict}, and with {} in doubt", counted(count, "result")),
        };
        let factors = counted(strata.factors.len(), "factor");
        let mut lines = vec![format!("{verdict}: {}, {factors}", counted(runs, "run"))];
        lines.extend(breaches.iter().cloned());
        let (done, next_stage, progress) = self.sum_up(progress.as_ref());
        let progress = progress.map(|line| format!("note: {line}"));
        if stages.is_empty() {
            lines.extend(self.factor_lines(&strata));
            lines.extend(remarks.iter().map(|remark| format!("note: {remark}")));
            lines.extend(progress);
            if self.design.region.is_none() {
                lines.extend(quality::comparison(self, &quality, &random));
            }
        } else {
            lines.extend(stages::lines(&stages));
            lines.extend(uncounted::all(self).iter().map(|line| format!("note: {line}")));
            lines.extend(progress);
        }
        let failed = self.counted.failed.clone();
        let outside = self.counted.outside().to_vec();
        let stages_of_runs = self.stages_of_runs();
        Ok(StudyReport {
            is_latin: is_latin && in_doubt.is_empty() && breaches.is_empty(),
            runs,
            strata,
            quality,
            random,
            failed,
            outside,
            in_doubt,
            remarks,
            done,
            next_stage,
            stages,
            stages_of_runs,
            lines,
        })
    }

    fn factor_lines(&self, report: &Report) -> Vec<String> {
        let mut lines = Vec::new();
        for (factor, (name, seating)) in self.space.names().iter().zip(&report.factors).enumerate()
        {
            if self.space.follows(factor) {
                lines.push(format!(
                    "factor {name}: computed from the others, so it need not be Latin"
                ));
                continue;
            }
            lines.push(format!("factor {name}: {}", share(seating.filled, seating.strata)));
            lines.extend(
                clashes::empty_strata(self, factor, seating, report.strata)
                    .map(|lack| format!("  {lack}")),
            );
            let clashes = clashes::lines(self, factor, &seating.clashes, seating.strata);
            lines.extend(clashes.iter().map(|clash| format!("  {clash}")));
        }
        lines
    }

    /// Returns how many runs are done, the next stage to run, and a line of text that says both.
    fn sum_up(&self, progress: Option<&Progress>) -> (Option<usize>, Option<u32>, Option<String>) {
        let Some(progress) = progress else { return (None, None, None) };
        let stages = self.stages_of_runs().into_iter().enumerate();
        let open = stages.filter(|&(run, _)| !progress.states[self.index(run)].is_done());
        let open: Vec<Option<u32>> = open.map(|(_, stage)| stage).collect();
        let runs = self.design.runs();
        let next = open.iter().flatten().copied().min();
        let done = runs - open.len();
        let columns = progress.named_columns();
        let of_stage = next.map(|stage| {
            let left = open.iter().filter(|&&other| other == next).count();
            format!("; stage {stage} is next, with {} to make", counted(left, "run"))
        });
        let rows = (0..runs).map(|run| self.index(run));
        let mut partly: Vec<_> =
            rows.filter(|&row| progress.states[row] == RunState::PartlyDone).collect();
        partly.sort_unstable();
        let of_gaps = (!partly.is_empty()).then(|| {
            format!(
                "; {} of them with a blank under {}",
                partly.len(),
                progress.names_lacking(&partly)
            )
        });
        let all = counted(runs, "run");
        let line = format!(
            "{done} of {all} done, judging by {columns}{}{}",
            of_gaps.unwrap_or_default(),
            of_stage.unwrap_or_default()
        );
        (Some(done), next, Some(line))
    }
}
