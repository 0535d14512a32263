//! Decides which of a study's runs an estimate rests on, and whether they are a fair sample of its
//! space.
//!
//! `docs/performance.md` has the measured coverage of each kind of study that gets an interval.

use crate::common::text::{Advice, ReadError, Result, quoted};
use crate::common::wording::counted;
use crate::designs::latin::MAX_STAGES;
use crate::designs::latin::space::scale::Scale;
use crate::designs::study::columns::ids::id_number;
use crate::designs::study::record::Record;
use crate::designs::study::runs::Runs;

/// A study that nrooks grew to a size at which it is not Latin is still a fair sample, if no factor
/// is more lopsided than this divided by the root of the number of runs. Random runs are usually
/// more so.
const MOST_LOPSIDED: f64 = 0.6;

/// How far some runs can be trusted to be a fair sample. Each text says why not fully.
#[derive(Clone)]
pub(super) enum Trust {
    Full,
    /// The runs are a fair sample, but of a distribution that is not known exactly. So a model
    /// cannot narrow the interval.
    AsRandom(String),
    None(String),
}

/// The runs that one estimate rests on.
pub(super) struct Sample {
    pub stage: Option<u32>,
    /// The index of each run in the design, and its value of what is estimated.
    pub runs: Vec<usize>,
    pub values: Vec<f64>,
    /// How many runs of these stages failed.
    pub failed: usize,
    /// How many runs, failed ones included, were added to replace failed ones. They lie in the
    /// failed runs' strata, so a fair sample is what is left without them. Which runs they are is
    /// not known.
    pub replacements: usize,
    pub trust: Trust,
    pub remarks: Vec<String>,
}

/// A study's runs up to the end of one stage.
struct Milestone {
    stage: Option<u32>,
    runs: Vec<usize>,
    /// How many runs the design has there if none is missing, if the record says so.
    planned: Option<usize>,
}

pub(super) struct Footing<'a> {
    runs: Runs<'a>,
    milestones: Vec<Milestone>,
    /// How many of the first runs were made before every factor varied. No estimate uses them.
    earlier: usize,
    /// The rows of the failed runs that are within the bounds and the region.
    failed: Vec<usize>,
    /// What the way in which the study was made allows.
    trust: Trust,
}

impl<'a> Footing<'a> {
    pub(super) fn of(runs: Runs<'a>, notes: &mut Vec<Advice>) -> Self {
        let design = runs.design;
        let earlier = design.added_factors().map(|factor| design.before(factor)).max().unwrap_or(0);
        if earlier > 0 {
            let count = counted(earlier, "run");
            notes.push(Advice::plain(format!(
                "the estimates leave out the {count} from before the last factor was added"
            )));
        }
        Self {
            milestones: milestones(&runs),
            earlier,
            failed: runs.failed_inside(),
            trust: trust_by_making(&runs),
            runs,
        }
    }

    /// The sample at each finished stage, for something that has these `values` in the design's
    /// runs. If no stage is finished, there is one sample, of all the runs that have a value.
    pub(super) fn samples(&self, values: &[Option<f64>], name: &str) -> Result<Vec<Sample>> {
        let is_used = |run: &usize| *run >= self.earlier;
        let has_value = |run: &usize| !is_used(run) || values[*run].is_some();
        let is_finished = |each: &&Milestone| each.runs.iter().all(has_value);
        let finished = self
            .milestones
            .iter()
            .take_while(is_finished)
            .filter(|each| each.runs.iter().any(is_used));
        let mut samples: Vec<Sample> = finished.map(|each| self.sample(each, values)).collect();

        let made: Vec<usize> = (0..values.len()).filter(has_value).collect();
        let count = made.iter().filter(|run| is_used(run)).count();
        match samples.last_mut() {
            Some(last) if last.runs.len() < count => {
                let unused = counted(count - last.runs.len(), "run");
                last.remarks
                    .push(format!("this leaves out {unused} whose stage is not finished yet"));
            }
            Some(_) => {}
            None if count == 0 => {
                return Err(ReadError::new(format!(
                    "{} needs results that no run has yet",
                    quoted(name)
                )));
            }
            None => samples.push(self.unfinished(made, values)),
        }
        Ok(samples)
    }

    /// The sample of the runs that were `made`, although they are not a whole stage. They may still
    /// be a Latin design of their own, as the first batch of a study with no column of stages is.
    fn unfinished(&self, made: Vec<usize>, values: &[Option<f64>]) -> Sample {
        let size = made.len();
        // Only continuous factors have strata enough to rule out chance.
        let is_telling =
            size > 4 && self.runs.design.scales().any(|scale| scale.levels().is_none());
        let is_latin =
            is_telling && self.runs.design.part(&made).design().first_exact_size([size]).is_some();
        let sample = self.sample(&Milestone { stage: None, runs: made, planned: None }, values);
        if is_latin {
            return sample;
        }
        let missing = self.milestones.first().into_iter().flat_map(|first| &first.runs);
        let missing = counted(missing.filter(|&&run| values[run].is_none()).count(), "run");
        let why = format!(
            "the first stage still lacks {missing}, and a part of a stage is not a fair sample"
        );
        Sample { trust: Trust::None(why), ..sample }
    }

    fn sample(&self, milestone: &Milestone, values: &[Option<f64>]) -> Sample {
        let is_in_stages = |&&row: &&usize| {
            let stage = self.runs.stages.and_then(|stages| stages.0[row]);
            milestone.stage.is_none() || stage <= milestone.stage
        };
        let failed = self.failed.iter().filter(is_in_stages).count();
        let size = self.whole_size(milestone);
        let lacking = size.as_ref().map_or(0, |size| size - milestone.runs.len());
        let trust = match (&self.trust, size) {
            (Trust::None(why), _) => Trust::None(why.clone()),
            (_, Err(why)) => Trust::None(why),
            _ if failed > 0 => {
                // This follows the remark that there is a zone in which runs fail.
                Trust::AsRandom("the edges of that zone are not known".to_owned())
            }
            (trust, Ok(_)) => trust.clone(),
        };
        let runs: Vec<usize> =
            milestone.runs.iter().copied().filter(|&run| run >= self.earlier).collect();
        let values = runs.iter().filter_map(|&run| values[run]).collect();
        Sample {
            stage: milestone.stage,
            runs,
            values,
            failed,
            replacements: failed.saturating_sub(lacking),
            trust,
            remarks: Vec::new(),
        }
    }

    /// The size of the design that the runs up to `milestone` make, counting failed ones that are
    /// not replaced yet. The error says what keeps the runs from covering their space.
    #[expect(clippy::cast_precision_loss, reason = "it is a number of runs")]
    fn whole_size(&self, milestone: &Milestone) -> std::result::Result<usize, String> {
        let part = self.runs.design.part(&milestone.runs);
        let design = part.design();
        let runs = design.runs();
        let most = runs + self.runs.counted.failed.len();
        if let Some(planned) = milestone.planned.filter(|&planned| planned > most) {
            return Err(format!("the table lacks {} of its plan", counted(planned - most, "run")));
        }
        let is_ours = self.runs.applied.record.is_some();
        let is_even = || is_ours && design.lopsidedness() <= MOST_LOPSIDED / (runs as f64).sqrt();
        let size = design.first_exact_size(runs..=most).or_else(|| is_even().then_some(runs));
        size.ok_or_else(|| "the runs are not Latin, so they may not be a fair sample".to_owned())
    }
}

/// The runs up to the end of each stage.
fn milestones(runs: &Runs) -> Vec<Milestone> {
    let sizes = &runs.applied.sizes;
    let stages: Option<Vec<u32>> = runs.stages_of_runs().into_iter().collect();
    let mut numbers = stages.filter(|_| runs.next_stage().is_some()).unwrap_or_default();
    numbers.sort_unstable();
    numbers.dedup();
    if numbers.is_empty() || numbers.len() > MAX_STAGES {
        return batches(runs);
    }
    let milestone = |(index, &stage): (usize, &u32)| Milestone {
        stage: Some(stage),
        runs: runs.runs_up_to(stage),
        planned: sizes.get(index).copied(),
    };
    numbers.iter().enumerate().map(milestone).collect()
}

/// The stages of a study that has no column for them. A stage ends wherever the study was Latin
/// before it was extended.
fn batches(runs: &Runs) -> Vec<Milestone> {
    let all: Vec<usize> = (0..runs.design.runs()).collect();
    let is_latin = |some: &Vec<usize>| {
        runs.design.part(some).design().first_exact_size([some.len()]).is_some()
    };
    let turn = |row: usize| {
        runs.roles
            .id_column
            .and_then(|column| id_number(&runs.columns.text(row, column)))
            .unwrap_or(row as u64)
    };
    let before = |&first: &usize| {
        all.iter().copied().filter(|&run| turn(runs.index(run)) < turn(first)).collect()
    };
    let mut stages: Vec<Vec<usize>> =
        runs.applied.batches.iter().take(MAX_STAGES).map(before).filter(is_latin).collect();
    // The record's last size may be that of a batch which was deleted whole, and then nothing is
    // missing.
    let planned = runs.applied.sizes.last().copied().filter(|_| !is_latin(&all));
    stages.push(all);
    stages.sort_by_key(Vec::len);
    stages.dedup();

    let count = stages.len();
    let milestone = |(runs, stage): (Vec<usize>, u32)| Milestone {
        stage: (count > 1).then_some(stage),
        runs,
        planned: planned.filter(|_| stage as usize == count),
    };
    stages.into_iter().zip(1..).map(milestone).collect()
}

/// How far a study can be trusted by how it was made, as far as its record or its runs tell.
fn trust_by_making(runs: &Runs) -> Trust {
    let record = runs.applied.record.as_ref();
    let has_tails = runs.design.plain().scales().any(|scale| matches!(scale, Scale::Curve(_)));
    let is_correlated = || {
        let is_asked = record.is_some_and(|record| !record.correlations.is_empty());
        is_asked || runs.design.region.is_none() && runs.design.are_clearly_correlated()
    };
    if record.is_some_and(Record::has_pool_runs) {
        Trust::None("`select` chose runs from a pool, which may not be a fair sample".to_owned())
    } else if record.is_some_and(Record::is_for_models) {
        Trust::None("the runs were placed by a criterion meant for fitting models, which biases an estimate".to_owned())
    } else if has_tails && record.is_some_and(|record| record.centered) {
        Trust::None("centred values never reach far into a distribution's tails".to_owned())
    } else if is_correlated() {
        Trust::AsRandom("the factors are correlated".to_owned())
    } else {
        Trust::Full
    }
}
