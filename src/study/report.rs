//! Checks a study, and reports in words and in JSON.

use serde_json::{Value, json};

use super::Study;
use super::describe::{share, stretch};
use super::runs::blame;
use crate::latin::{Clash, FactorReport, Reliance, Report};
use crate::text::error::{Advice, Result};
use crate::text::escape;
use crate::wording::{counted, listed, number, significant};

/// What [`Study::check`] found.
#[derive(Debug)]
pub struct Checked<'a> {
    study: Study<'a>,
    /// How the runs sit.
    pub report: Report,
    /// The squared discrepancy, unless that would take too long.
    pub discrepancy: Option<f64>,
}

impl<'a> Study<'a> {
    /// Judges the runs as a whole design, or as a part of one of `strata` runs.
    pub fn check(self, strata: Option<usize>, notes: &mut Vec<Advice>) -> Result<Checked<'a>> {
        let report = self.design.check_part(strata.unwrap_or(self.design.runs()));
        let report = report.map_err(blame(self.space))?;
        self.warn_if_coarse(&report, notes);
        Ok(Checked { study: self, report, discrepancy: self.design.discrepancy() })
    }
}

impl Checked<'_> {
    /// The report in words, with long lists cut.
    #[must_use]
    pub fn text(&self) -> String {
        let Self { study, report, discrepancy } = self;
        let (runs, strata) = (study.design.runs(), report.strata);
        let not = if report.is_latin() { "" } else { "not " };
        let what =
            if runs == strata { "Latin" } else { &format!("part of a Latin design of {strata}") };
        let (runs, factors) = (counted(runs, "run"), counted(report.factors.len(), "factor"));
        let mut lines = vec![format!("{not}{what}: {runs}, {factors}")];
        for (index, (name, seated)) in study.space.names().iter().zip(&report.factors).enumerate() {
            lines.push(format!("factor {name}: {}", share(seated.filled, strata)));
            let gaps: Vec<&[usize]> = seated.empty.chunk_by(|&a, &b| a + 1 == b).collect();
            let factor = &study.space.factors[index];
            let gaps = listed(
                gaps.iter().map(|gap| stretch(factor, [gap[0], gap[0] + gap.len()], strata)),
            );
            lines.extend((!gaps.is_empty()).then(|| format!("  empty: {}", gaps.join(", "))));
            lines
                .extend(study.clashes(index, report).iter().map(|each| format!("  clash: {each}")));
            if seated.reliance != Reliance::None {
                lines.push("  this rests on the file's rounding: a value counts for a stratum that it is just outside".to_owned());
            }
        }
        let squared = discrepancy.map(|squared| number(significant(squared, 6)));
        lines.extend(squared.map(|squared| format!("centred L2 discrepancy, squared: {squared}")));
        lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("\n")
    }

    /// The whole report, with rows counted from 1.
    #[must_use]
    pub fn json(&self) -> Value {
        let Self { study: Study { space, design, .. }, report, discrepancy } = self;
        let factor = |(index, seated): (usize, &FactorReport)| {
            let factor = space.factors[index];
            let ends = |start, end| [start, end].map(|border| factor.border(border, report.strata));
            let clash = |Clash { strata, runs }: &Clash| {
                let rows: Vec<usize> = runs.iter().map(|run| run + 1).collect();
                json!({ "range": ends(strata.start, strata.end), "rows": rows })
            };
            #[expect(clippy::cast_precision_loss, reason = "at most `MAX_RUNS`")]
            let share = seated.filled as f64 / report.strata as f64;
            json!({
                "name": space.names()[index],
                "bounds": factor.bounds(),
                "log": factor.is_log(),
                "filled": seated.filled,
                "share_filled": share,
                "empty": seated.empty.iter().map(|&stratum| ends(stratum, stratum + 1)).collect::<Vec<_>>(),
                "clashes": seated.clashes.iter().map(clash).collect::<Vec<_>>(),
                "rests_on_rounding": seated.reliance != Reliance::None,
            })
        };
        json!({
            "is_latin": report.is_latin(),
            "runs": design.runs(),
            "strata": report.strata,
            "discrepancy": discrepancy,
            "factors": report.factors.iter().enumerate().map(factor).collect::<Vec<_>>(),
        })
    }
}
