//! Whether a study is Latin at each of its stages.

use super::StageColumn;
use crate::common::text::{Advice, ReadError, Remedy, Result};
use crate::common::wording::listed;
use crate::designs::latin::stages::check_sizes;
use crate::designs::latin::{MAX_STAGES, Quality};
use crate::designs::study::notes::clashes;
use crate::designs::study::notes::quality::figure;
use crate::designs::study::runs::Runs;

/// The result of checking whether a study is Latin at one stage, whose runs include those of all
/// earlier stages.
#[derive(Clone, Debug)]
pub(crate) struct StageVerdict {
    pub stage: u32,
    pub runs: usize,
    /// The number of strata in each factor.
    pub strata: usize,
    /// How many runs this stage is short of, because they failed or were deleted and have not been
    /// replaced.
    lacking: usize,
    /// For each factor that is not Latin, its index and what is wrong with it.
    pub faults: Vec<(usize, String)>,
    pub quality: Quality,
}

impl StageVerdict {
    /// Whether the stage is a complete Latin design: no runs share a stratum, and no lost run is
    /// still to be replaced.
    pub(crate) fn is_latin(&self) -> bool {
        self.faults.is_empty() && self.lacking == 0
    }
}

impl Runs<'_> {
    /// Checks whether the study is Latin at each stage. Each of `sizes` defines a stage as that
    /// many runs from the top of the table. If `sizes` is empty, the `stage` column defines the
    /// stages.
    pub(crate) fn verdicts(&self, sizes: &[usize]) -> Result<Vec<StageVerdict>> {
        // The replacements of failed runs are at the end of the table, so only the `stage` column
        // can tell which stages they belong to.
        if let Some(plan) =
            self.plan(sizes, None).filter(|plan| sizes.is_empty() || plan.sizes == sizes)
        {
            let verdict = |(&stage, &size)| {
                let verdict = self.verdict(stage, &self.runs_up_to(stage), size)?;
                Ok(StageVerdict { lacking: size - verdict.runs, ..verdict })
            };
            return plan.numbers.iter().zip(&plan.sizes).map(verdict).collect();
        } else if !sizes.is_empty() {
            check_sizes(sizes).map_err(|error| self.explain(&error))?;
            let first = |size: usize| (0..size.min(self.design.runs())).collect::<Vec<_>>();
            let verdict = |(&size, stage)| self.verdict(stage, &first(size), size);
            return sizes.iter().zip(1..).map(verdict).collect();
        }
        let list = Advice::plain("to judge the first rows at some sizes")
            .with(Remedy::Stages(vec![20, 30, 50]));
        let refusal = |cause: String| Err(ReadError::new(cause).advise([list]));
        if self.stages.is_none() {
            return refusal("there is no column `stage` of whole numbers".into());
        }
        let column = StageColumn(self.stages_of_runs());
        let numbers = column.numbers();
        if let Some(run) = column.0.iter().position(Option::is_none) {
            return refusal(format!("row {} has no stage", self.row(self.index(run))));
        }
        if numbers.len() > MAX_STAGES {
            return refusal(format!("the column `stage` has over {MAX_STAGES} stages"));
        }
        let verdict = |stage| {
            let runs = self.runs_up_to(stage);
            self.verdict(stage, &runs, runs.len())
        };
        numbers.into_iter().map(verdict).collect()
    }

    fn verdict(&self, stage: u32, runs: &[usize], strata: usize) -> Result<StageVerdict> {
        let part = self.design.part(runs);
        let study = Runs { design: part.design(), subset: Some(runs), ..*self };
        let report = study.design.check_part(strata).map_err(|error| self.explain(&error))?;
        let clashing =
            report.factors.iter().enumerate().filter(|(_, factor)| !factor.clashes.is_empty());
        let faults = clashing.map(|(at, factor)| (at, clashes::summary(&study, at, factor)));
        let faults = faults.collect();
        let quality = study.design.quality();
        Ok(StageVerdict { stage, runs: runs.len(), strata, lacking: 0, faults, quality })
    }
}

/// Formats the results of checking a study's stages as lines of text: a table with a row for each
/// stage, followed by the factors that are not Latin in each.
pub(crate) fn lines(verdicts: &[StageVerdict]) -> Vec<String> {
    let line = |[stage, runs, verdict, discrepancy, distance]: [&str; 5]| {
        let line = format!("{stage:6} {runs:11} {verdict:10} {discrepancy:12} {distance}");
        line.trim_end().to_owned()
    };
    let row = |each: &StageVerdict| {
        let StageVerdict { stage, runs, strata, quality, .. } = each;
        let runs = if runs == strata { runs.to_string() } else { format!("{runs} of {strata}") };
        let [discrepancy, distance] = [quality.wraparound, quality.least_distance]
            .map(|measure| measure.map(figure).unwrap_or_default());
        let verdict = match each.lacking {
            _ if !each.faults.is_empty() => "not Latin",
            0 => "Latin",
            lacking => &format!("{lacking} short"),
        };
        line([&stage.to_string(), &runs, verdict, &discrepancy, &distance])
    };
    let faults = |StageVerdict { stage, faults, .. }: &StageVerdict| {
        listed(faults.iter().map(|(_, fault)| format!("stage {stage}, {fault}")))
    };
    let header = line(["stage", "runs", "verdict", "wrap-around", "least distance"]);
    let table = [header].into_iter().chain(verdicts.iter().map(row));
    table.chain(verdicts.iter().flat_map(faults)).collect()
}
