//! Writes the report of a check as JSON, with rows counted from 1.

use std::ops::Range;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::designs::latin::{FactorReport, Quality, Reliance, Space};
use crate::designs::study::stages::StageVerdict;
use crate::designs::study::{Columns, Study, StudyReport};

/// Serialises an iterator as a JSON list without collecting it first, since a report may list
/// millions of empty strata.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

/// The JSON object for the report of a check: the list `factors`, which is generated as it is
/// written, followed by the keys of `rest`.
#[derive(Serialize)]
struct WithFactors<I: Serialize> {
    factors: I,
    #[serde(flatten)]
    rest: Value,
}

#[derive(Serialize)]
struct WithStrata<C: Serialize, E: Serialize> {
    clashes: C,
    empty: E,
    #[serde(flatten)]
    rest: Value,
}

impl<C: Columns> Study<C> {
    /// Returns the full `report` of a check of this study in a form that serialises to the JSON
    /// that `check --json` prints.
    pub fn json<'a>(&'a self, report: &'a StudyReport) -> impl Serialize + 'a {
        let names = self.space().names();
        let rows = self.rows();
        let mut rest = measures(&report.quality);
        rest["is_latin"] = json!(report.is_latin);
        rest["most_correlated"] =
            json!(report.quality.most_correlated.map(|pair| pair.map(|at| &names[at])));
        rest["random"] = measures(&report.random);
        rest["runs"] = json!(report.runs);
        rest["strata"] = json!(report.strata.strata);
        if !report.stages.is_empty() {
            rest["stages"] = report.stages.iter().map(|each| stage(each, names)).collect();
        }
        if let Some(done) = report.done {
            rest["done"] = json!(done);
            rest["next_stage"] = json!(report.next_stage);
        }
        let StudyReport { failed, outside, in_doubt, .. } = report;
        for (key, rows) in [("failed", failed), ("outside", outside), ("in_doubt", in_doubt)] {
            if !rows.is_empty() {
                rest[key] = rows.iter().map(|row| row + 1).collect();
            }
        }
        if !self.roles.constraints.texts.is_empty() {
            rest["where"] = json!(self.roles.constraints.texts);
        }
        let factors = report.strata.factors.iter().enumerate();
        let factor = move |(index, seating)| {
            factor(self.space(), index, seating, report.strata.strata, &rows)
        };
        WithFactors { factors: Streamed(factors.map(factor)), rest }
    }
}

fn factor<'a>(
    space: &'a Space,
    index: usize,
    report: &'a FactorReport,
    size: usize,
    rows: &[usize],
) -> impl Serialize + use<'a> {
    let (name, domain) = (&space.names()[index], &space.domains()[index]);
    let follows = space.follows(index);
    let stratified = space.region.as_ref().map_or(domain, |region| &region.marginals[index]);
    let value = |value| domain.label(value).map_or(json!(value), |label| json!(label));
    let ends = move |strata: Range<usize>| {
        stratified.scale().ends([strata.start, strata.end], report.strata).map(value)
    };
    let numbers = |runs: &[usize]| runs.iter().map(|&run| rows[run] + 1).collect::<Vec<_>>();
    let clashes: Vec<_> =
        report.clashes.iter().map(|clash| (clash.strata.clone(), numbers(&clash.runs))).collect();
    let mut rest = json!({
        "bounds": domain.bounds().map(value),
        "filled": report.filled,
        "log": domain.is_log(),
        "name": name,
        "rests_on_rounding": report.reliance != Reliance::None,
        "share_filled": report.share_filled(),
        "spelling": domain.to_string(),
    });
    if follows {
        rest["follows"] = json!(true);
    }
    if report.strata < size {
        rest["strata"] = json!(report.strata);
    }
    let clash = move |(strata, rows)| json!({ "range": ends(strata), "rows": rows });
    let clashes = Streamed(clashes.into_iter().map(clash));
    let empty = report.empty().filter(move |_| !follows);
    WithStrata { clashes, empty: Streamed(empty.map(move |at| ends(at..at + 1))), rest }
}

fn stage(verdict: &StageVerdict, names: &[String]) -> Value {
    let mut object = measures(&verdict.quality);
    object["clashing_factors"] = verdict.faults.iter().map(|&(at, _)| &*names[at]).collect();
    object["is_latin"] = json!(verdict.is_latin());
    object["stage"] = json!(verdict.stage);
    object["runs"] = json!(verdict.runs);
    object["strata"] = json!(verdict.strata);
    object
}

fn measures(quality: &Quality) -> Value {
    json!({
        "discrepancy": quality.discrepancy,
        "largest_correlation": quality.largest_correlation,
        "least_distance": quality.least_distance,
        "maxpro": quality.maxpro,
        "wraparound": quality.wraparound,
    })
}
