//! The answers that a study was made for: the means of its results, and the chances of events.
//!
//! - `outcomes` reads the results as numbers, and tells in which runs an event happened.
//! - `footing` decides which runs an estimate rests on, and how far they can be trusted.
//! - `report` words the answers.

mod footing;
mod outcomes;
mod report;

use indexmap::IndexMap;
use serde::Serialize;

use crate::common::text::{Advice, Result};
use crate::common::wording::counted;
use crate::designs::latin::estimate::{MIN_RUNS, interval, moments};
use crate::designs::latin::{Estimate, Shares};
use crate::designs::study::notes::{failures, uncounted};
use crate::designs::study::runs::Runs;
use crate::designs::study::{Columns, Study};
use footing::{Footing, Sample, Trust};
use outcomes::Outcomes;

/// Shares of the variance are given only if the model behind them leaves at most `MAX_UNEXPLAINED`
/// of it unexplained, and at most `UNEXPLAINED_PER_RUN` for each run. With few runs, what a model
/// misses is too easily put down to the wrong factor.
const MAX_UNEXPLAINED: f64 = 0.2;
const UNEXPLAINED_PER_RUN: f64 = 0.0025;

/// What [`Study::estimate`] finds. It displays as the `estimate` command prints it, and serialises
/// to what `--json` prints.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answers {
    /// The answers about each column of results that holds numbers.
    pub results: Vec<ResultAnswer>,
    /// The probability of each event that was asked about.
    pub chances: Vec<ChanceAnswer>,
}

impl Answers {
    /// The answers as `estimate --json` prints them.
    #[must_use]
    pub fn json(&self) -> String {
        // Numbers and texts under keys that are texts always serialise.
        serde_json::to_string(self).unwrap_or_default()
    }
}

/// A mean or a probability, as some of a study's runs estimate it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimated {
    /// The last of the stages whose runs these are, if the study has stages.
    pub stage: Option<u32>,
    /// The number of runs.
    pub runs: usize,
    /// The mean of the results or, for an event, the fraction of the runs in which it happened.
    pub mean: f64,
    /// The lower end of a 95% confidence interval, unless none can be trusted.
    pub low: Option<f64>,
    /// The upper end of that interval.
    pub high: Option<f64>,
}

/// What a study says about one column of results.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ResultAnswer {
    /// The column's name.
    pub name: String,
    /// The estimate from the last finished stage.
    #[serde(flatten)]
    pub latest: Estimated,
    /// The estimate at each finished stage, so that the user can see it settle.
    pub stages: Vec<Estimated>,
    /// The standard deviation of the results, unless there is only one.
    pub sd: Option<f64>,
    /// The 5%, 50% and 95% points of the results, as NumPy and R give them.
    pub quantiles: [f64; 3],
    /// The share of the variance that each factor causes alone, unless that cannot be told.
    pub shares: Option<IndexMap<String, f64>>,
    /// The share that each factor causes alone or together with others.
    pub total_shares: Option<IndexMap<String, f64>>,
    /// The share that the model behind these figures does not explain, if one was fitted.
    pub unexplained: Option<f64>,
    /// Why an interval or the shares are missing, and anything else that qualifies the answer.
    pub remarks: Vec<String>,
    /// The index in the design and the result of each run that has one, for a plot.
    #[serde(skip)]
    pub(crate) points: Vec<(usize, f64)>,
}

/// What a study says about the probability of an event.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ChanceAnswer {
    /// The event as the user wrote it.
    pub event: String,
    /// The estimate from the last finished stage. Its interval allows for the event in none or in
    /// all of the failed runs.
    #[serde(flatten)]
    pub latest: Estimated,
    /// The estimate at each finished stage.
    pub stages: Vec<Estimated>,
    /// In how many of the runs the event happened.
    pub events: usize,
    /// If runs have failed, the fraction of all runs with the event, if no failed run had it and if
    /// all had.
    pub range: Option<[f64; 2]>,
    /// Why the interval is missing, and anything else that qualifies the answer.
    pub remarks: Vec<String>,
}

impl<C: Columns> Study<C> {
    /// Estimates the mean of each column of results, and the probability of each of `events`. An
    /// event is a condition on a run's factors and results, such as `stress > 280`.
    ///
    /// An answer has an interval only if the runs behind it are a fair sample, and otherwise says
    /// why not.
    ///
    /// # Errors
    ///
    /// If no run has a result yet, if a result or an event cannot be read, or if it is unclear
    /// whether a run has failed.
    pub fn estimate(&self, events: &[String], notes: &mut Vec<Advice>) -> Result<Answers> {
        self.check_outcomes_are_known()?;
        self.with_runs(|runs| {
            notes.extend(uncounted::news(&runs));
            notes.extend(failures::pattern(&runs));
            let outcomes = Outcomes::read(&runs, !events.is_empty(), notes)?;
            let footing = Footing::of(runs, notes);
            let chance = |event: &String| {
                let happened = outcomes.of_event(&runs, event)?;
                Ok(chance_answer(event, &footing.samples(&happened, event)?))
            };
            let chances = events.iter().map(chance).collect::<Result<_>>()?;
            let result = |(name, values): (&String, &[Option<f64>])| {
                Ok(result_answer(&runs, name, values, &footing.samples(values, name)?))
            };
            Ok(Answers { results: outcomes.numbers().map(result).collect::<Result<_>>()?, chances })
        })
    }
}

/// `samples` has at least one sample, and the last is the largest.
fn result_answer(
    runs: &Runs,
    name: &str,
    values: &[Option<f64>],
    samples: &[Sample],
) -> ResultAnswer {
    let estimate = |sample: &Sample| match sample.trust {
        Trust::Full => runs.design.part(&sample.runs).design().estimate(&sample.values),
        Trust::AsRandom(_) => sample.as_random_runs(),
        Trust::None(_) => Estimate { interval: None, ..Estimate::of_random_runs(&sample.values) },
    };
    let estimates: Vec<Estimate> = samples.iter().map(estimate).collect();
    let stages: Vec<Estimated> = samples
        .iter()
        .zip(&estimates)
        .map(|(sample, each)| sample.estimated(each.interval))
        .collect();
    let last = samples.len() - 1;
    let (sample, Estimate { interval, shares, .. }) = (&samples[last], &estimates[last]);

    #[expect(clippy::cast_precision_loss, reason = "it is a number of runs")]
    let most_unexplained = MAX_UNEXPLAINED.min(UNEXPLAINED_PER_RUN * sample.runs.len() as f64);
    let sound_shares = shares.as_ref().filter(|shares| shares.unexplained <= most_unexplained);

    let mut remarks = sample.remarks.clone();
    if sample.failed > 0 {
        let failed = counted(sample.failed, "run");
        remarks.push(format!("{failed} failed, so there is a zone of values in which runs fail; this is the mean outside that zone"));
    }
    remarks.extend(match &sample.trust {
        Trust::None(why) => Some(format!("there is no interval, since {why}")),
        _ if interval.is_none() => Some(
            "there is no interval, since there are too few runs or all gave the same result".into(),
        ),
        Trust::AsRandom(why) => Some(format!(
            "{why}, so the interval is wide, and `estimate` does not say which factors matter"
        )),
        Trust::Full => {
            sound_shares.is_none().then(|| missing_shares(runs, sample, shares.as_ref()))
        }
    });
    let by_factor = |of: fn(&Shares) -> &Vec<f64>| {
        Some(runs.space.names().iter().cloned().zip(of(sound_shares?).iter().copied()).collect())
    };
    ResultAnswer {
        name: name.to_owned(),
        latest: stages[last],
        stages,
        sd: (sample.values.len() > 1).then(|| moments::standard_deviation(&sample.values)),
        quantiles: quantiles(sample.values.clone()),
        shares: by_factor(|shares| &shares.alone),
        total_shares: by_factor(|shares| &shares.total),
        unexplained: shares.as_ref().map(|shares| shares.unexplained),
        remarks,
        points: values.iter().enumerate().filter_map(|(run, &value)| Some((run, value?))).collect(),
    }
}

/// Says why a result has no shares of the variance.
fn missing_shares(runs: &Runs, sample: &Sample, shares: Option<&Shares>) -> String {
    let why = match shares {
        Some(shares) if shares.unexplained <= MAX_UNEXPLAINED => {
            return "more runs are needed to tell which factors matter".into();
        }
        Some(shares) => format!(
            "a curve that is fitted to the results misses {:.0}% of their variation",
            100.0 * shares.unexplained.min(1.0)
        ),
        None if runs.design.region.is_some() => {
            return "in a study with constraints, `estimate` does not say which factors matter"
                .into();
        }
        None if sample.runs.len() < MIN_RUNS => format!("that takes at least {MIN_RUNS} runs"),
        None => "the result has too few different values".to_owned(),
    };
    format!("these runs cannot show which factors matter, since {why}")
}

#[expect(clippy::cast_precision_loss, reason = "these are numbers of runs")]
fn chance_answer(event: &str, samples: &[Sample]) -> ChanceAnswer {
    let events_in = |sample: &Sample| sample.values.iter().filter(|&&value| value > 0.0).count();
    let estimated = |sample: &Sample| {
        let fair = sample.runs.len() + sample.failed - sample.replacements;
        let [low, _] =
            interval::of_chance(events_in(sample).saturating_sub(sample.replacements), fair);
        let [_, high] = interval::of_chance(fair.min(events_in(sample) + sample.failed), fair);
        sample.estimated(Some([low, high]).filter(|_| !matches!(sample.trust, Trust::None(_))))
    };
    let sample = &samples[samples.len() - 1];
    let events = events_in(sample);
    let all = (sample.runs.len() + sample.failed) as f64;
    let mut remarks = sample.remarks.clone();
    if let Trust::None(why) = &sample.trust {
        remarks.push(format!("there is no interval, since {why}"));
    }
    ChanceAnswer {
        event: event.trim().to_owned(),
        latest: estimated(sample),
        stages: samples.iter().map(estimated).collect(),
        events,
        range: (sample.failed > 0)
            .then(|| [events, events + sample.failed].map(|count| count as f64 / all)),
        remarks,
    }
}

impl Sample {
    /// The estimate that takes the runs to be random, with an interval that holds whichever of them
    /// are replacements.
    fn as_random_runs(&self) -> Estimate {
        let all = Estimate::of_random_runs(&self.values);
        let mut sorted = self.values.clone();
        sorted.sort_unstable_by(f64::total_cmp);
        let fair = sorted.len().saturating_sub(self.replacements);
        let [least, most] = [&sorted[..fair], &sorted[sorted.len() - fair..]].map(moments::mean);
        let widened = |[low, high]: [f64; 2]| [low - (all.mean - least), high + (most - all.mean)];
        Estimate { interval: all.interval.filter(|_| fair > 2).map(widened), ..all }
    }

    fn estimated(&self, interval: Option<[f64; 2]>) -> Estimated {
        let (low, high) = interval.map(|[low, high]| (low, high)).unzip();
        Estimated {
            stage: self.stage,
            runs: self.runs.len(),
            mean: moments::mean(&self.values),
            low,
            high,
        }
    }
}

/// The 5%, 50% and 95% points, interpolated between neighbouring values.
#[expect(clippy::cast_precision_loss, reason = "it is below 20")]
fn quantiles(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_unstable_by(f64::total_cmp);
    [1, 10, 19].map(|twentieths| {
        let position = twentieths * (values.len() - 1);
        let [below, above] = [position / 20, position.div_ceil(20)].map(|rank| values[rank]);
        below + (position % 20) as f64 / 20.0 * (above - below)
    })
}
