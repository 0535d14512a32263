//! Checks a study, and reports in words and in JSON.

use std::fmt::{self, Display, Formatter};
use std::ops::Range;

use serde_json::json;

use super::Study;
use super::describe::share;
use super::runs::blame;
use super::spread::quality_json;
use super::stages::{self, Verdict};
use crate::latin::{Quality, Reliance, Seated};
use crate::text::error::{Advice, Result};
use crate::text::escape;
use crate::wording::{counted, number, significant};

/// What [`Study::check`] found.
#[derive(Debug)]
pub struct Checked<'a> {
    /// The runs that were judged.
    pub study: Study<'a>,
    /// The number of strata in each factor.
    pub strata: usize,
    /// How many runs have failed and were not replaced, if the rest are Latin without them.
    lacking: usize,
    /// How the runs sit in each factor.
    pub factors: Vec<Seated>,
    /// How well the runs fill the space.
    pub quality: Quality,
    /// How well a random Latin design of as many runs does.
    pub random: Quality,
    /// A verdict for each stage, if they were asked for. The rest is then about the last one.
    pub stages: Vec<Verdict>,
    /// The stage of each run, as far as they have one.
    pub stages_of_runs: Vec<Option<u32>>,
}

impl<'a> Study<'a> {
    /// Judges the runs as a whole design, or as a part of one of `strata` runs.
    pub fn check(self, strata: Option<usize>, notes: &mut Vec<Advice>) -> Result<Checked<'a>> {
        let lacking = strata.map_or_else(|| self.whole_size() - self.design.runs(), |_| 0);
        let strata = strata.unwrap_or(self.design.runs() + lacking);
        let factors = self.design.seat(strata).map_err(blame(self.space))?;
        self.warn_if_coarse(factors.iter().map(|seated| seated.reliance), notes);
        let (quality, random) = (self.design.quality(), self.design.random_quality());
        let (stages, stages_of_runs) = (Vec::new(), self.stages_of_runs());
        Ok(Checked {
            study: self,
            strata,
            lacking,
            factors,
            quality,
            random,
            stages,
            stages_of_runs,
        })
    }

    /// Judges the first rows at each of `sizes` or, if there are none, the stages of their column.
    pub fn check_stages(self, sizes: &[usize], notes: &mut Vec<Advice>) -> Result<Checked<'a>> {
        let (stages, all) = (self.verdicts(sizes)?, self.design.runs());
        let [runs, strata] = stages.last().map_or([0; 2], |last| [last.runs, last.strata]);
        if runs < all {
            let later = counted(all - runs, "row");
            notes.push(Advice::warning(format!("no stage has the last {later} in it")));
        }
        let judged = Self { design: self.design.slice(0..runs), ..self };
        let mut checked = Checked { stages, ..judged.check(Some(strata), notes)? };
        if !sizes.is_empty() && self.plan(sizes, None).is_none_or(|plan| plan.sizes != sizes) {
            let Checked { stages, stages_of_runs, .. } = &mut checked;
            stages_of_runs.clear();
            for each in stages {
                stages_of_runs.resize(each.runs, Some(each.stage));
            }
        }
        Ok(checked)
    }
}

impl Checked<'_> {
    /// Whether no runs clash, and none is still to be replaced.
    #[must_use]
    pub fn is_latin(&self) -> bool {
        self.lacking == 0
            && self.factors.iter().all(|seated| seated.clashes.is_empty())
            && self.stages.iter().all(Verdict::is_latin)
    }

    /// What the verdict alone would hide: rows that do not count, rounding, and likely mishaps.
    #[must_use]
    pub fn remarks(&self) -> Vec<String> {
        let named = self.study.space.names().iter().zip(&self.factors);
        let leaning = named.filter(|(_, seated)| seated.reliance != Reliance::None).map(|(name, seated)| {
            let rows = self.study.rows(&seated.leaning);
            format!("factor {name} rests on the rounding of {rows}: such a value counts for a stratum that it is just outside")
        });
        let is_whole = self.strata == self.study.design.runs();
        (self.study.uncounted().into_iter().chain(leaning))
            .chain(is_whole.then(|| self.study.hints(self.is_latin())).into_iter().flatten())
            .collect()
    }

    /// The report in words, with long lists cut.
    #[must_use]
    pub fn text(&self) -> String {
        let Self { study, strata, .. } = *self;
        let not = if self.is_latin() { "" } else { "not " };
        let is_whole = study.design.runs() == strata;
        let what = if is_whole { "Latin" } else { &format!("part of a Latin design of {strata}") };
        let (runs, factors) =
            (counted(study.design.runs(), "run"), counted(self.factors.len(), "factor"));
        let lines = if self.lacking > 0 {
            let verdict = format!("{} short of a Latin design of {strata}", self.lacking);
            [vec![format!("{verdict}: {runs}, {factors}")], self.details()]
        } else if self.stages.is_empty() {
            [vec![format!("{not}{what}: {runs}, {factors}")], self.details()]
        } else {
            let verdict = format!("{not}Latin at every stage: {runs}, {factors}");
            let uncounted = study.uncounted().into_iter().map(|line| format!("note: {line}"));
            [vec![verdict], stages::lines(&self.stages).into_iter().chain(uncounted).collect()]
        };
        lines.iter().flatten().map(|line| escape(line)).collect::<Vec<_>>().join("\n")
    }

    fn details(&self) -> Vec<String> {
        let (study, strata, mut lines) = (self.study, self.strata, Vec::new());
        for (index, (name, seated)) in study.space.names().iter().zip(&self.factors).enumerate() {
            lines.push(format!("factor {name}: {}", share(seated.filled, seated.strata)));
            lines.extend(study.lacks(index, &seated.gaps, strata).map(|lack| format!("  {lack}")));
            let clashes = study.clashes(index, &seated.clashes, seated.strata);
            lines.extend(clashes.iter().map(|clash| format!("  clash: {clash}")));
        }
        lines.extend(self.remarks().iter().map(|remark| format!("note: {remark}")));
        lines.extend(study.quality_lines(&self.quality, &self.random));
        let squared = self.quality.discrepancy.map(|squared| number(significant(squared, 6)));
        lines.extend(squared.map(|squared| format!("centred L2 discrepancy, squared: {squared}")));
        lines
    }

    /// The whole report, with rows counted from 1. It is streamed, since it lists every empty stratum.
    #[must_use]
    pub fn json(&self) -> impl Display {
        let factors = (0..self.factors.len())
            .map(move |index| fmt::from_fn(move |f| self.factor_json(f, index)));
        fmt::from_fn(move |f| {
            let mut rest = quality_json(&self.quality);
            rest["is_latin"] = json!(self.is_latin());
            rest["most_correlated"] =
                json!(self.quality.most_correlated.map(|pair| self.study.pair(pair)));
            if !self.stages.is_empty() {
                rest["stages"] = stages::json(&self.stages, self.study.space.names());
            }
            let counted = self.study.counted;
            for (key, rows) in [("failed", &counted.failed[..]), ("outside", counted.outside())] {
                if !rows.is_empty() {
                    rest[key] = rows.iter().map(|row| row + 1).collect();
                }
            }
            rest["random"] = quality_json(&self.random);
            (rest["runs"], rest["strata"]) = (json!(self.study.design.runs()), json!(self.strata));
            let discrepancy = rest.as_object_mut().and_then(|rest| rest.remove("discrepancy"));
            let (discrepancy, factors) = (json!(discrepancy), array(factors.clone()));
            let rest = &rest.to_string()["{".len()..];
            write!(f, r#"{{"discrepancy":{discrepancy},"factors":{factors},{rest}"#)
        })
    }

    fn factor_json(&self, f: &mut Formatter, index: usize) -> fmt::Result {
        let (space, seated) = (self.study.space, &self.factors[index]);
        let factor = self.study.design.scale(index);
        let value = move |value| {
            space.domains[index].label(value).map_or(json!(value), |label| json!(label))
        };
        let ends = move |strata: Range<usize>| {
            factor.ends([strata.start, strata.end], seated.strata).map(value)
        };
        let clashes = array(seated.clashes.iter().map(|clash| {
            let rows: Vec<usize> =
                clash.runs.iter().map(|&run| self.study.index(run) + 1).collect();
            json!({ "range": ends(clash.strata.clone()), "rows": rows })
        }));
        let empty = array(seated.gaps.iter().cloned().flatten().map(|at| json!(ends(at..at + 1))));
        let mut rest = json!({
            "filled": seated.filled,
            "log": factor.is_log(),
            "name": space.names()[index],
            "rests_on_rounding": seated.reliance != Reliance::None,
            "share_filled": seated.share_filled(),
            "spelling": factor.to_string(),
        });
        if seated.strata < self.strata {
            rest["strata"] = json!(seated.strata);
        }
        let (bounds, rest) = (json!(factor.bounds().map(value)), &rest.to_string()["{".len()..]);
        write!(f, r#"{{"bounds":{bounds},"clashes":{clashes},"empty":{empty},{rest}"#)
    }
}

fn array(items: impl Iterator<Item = impl Display> + Clone) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str("[")?;
        for (index, item) in items.clone().enumerate() {
            write!(f, "{}{item}", if index > 0 { "," } else { "" })?;
        }
        f.write_str("]")
    })
}
