use clap::Args;
use nrooks::latin::{Clash, Factor, FactorReport, Reliance, Report};
use nrooks::render::Change;
use nrooks::study::Table;
use nrooks::text::escape;
use nrooks::wording::{counted, number, significant};
use serde_json::{Value, json};

use super::describe;
use super::table_options::TableOptions;
use crate::report::{Answer, Failure, Result};
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  nrooks latin check unit.csv
  nrooks latin check runs.csv --factor speed=10:15 --factor rate=1e-4:0.1:log --strata 20

Exit status: 0 if the design is Latin, 1 if it is not, 2 if it cannot be read.";

/// Say whether each stratum of each factor holds one run
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Check {
    #[command(flatten)]
    table: TableOptions,

    /// Judge the rows as a part of a design of N runs: no two may clash
    #[arg(long, value_name = "N")]
    strata: Option<usize>,

    /// Print the whole report as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self) -> Result<Answer> {
        let table = self.table.read()?;
        let design = table.design();
        let (report, discrepancy) = progress::during("checking", || {
            (design.check_part(self.strata.unwrap_or(design.runs())), design.discrepancy())
        });
        let report = report.map_err(Failure::new)?;
        describe::warn_if_coarse(&table, &report);
        self.table.plot(&table, Change::Checked(&report))?;
        if self.json {
            output::verdict(as_json(&table, &report, discrepancy))?;
        } else {
            let lines: Vec<String> =
                as_text(&table, &report, discrepancy).iter().map(|line| escape(line)).collect();
            output::verdict(lines.join("\n"))?;
        }
        Ok(report.is_latin().into())
    }
}

fn as_text(table: &Table, report: &Report, discrepancy: Option<f64>) -> Vec<String> {
    let (runs, strata) = (table.design().runs(), report.strata);
    let verdict = match (report.is_latin(), runs == strata) {
        (true, true) => "Latin".to_owned(),
        (false, true) => "not Latin".to_owned(),
        (true, false) => format!("part of a Latin design of {strata}"),
        (false, false) => format!("not part of a Latin design of {strata}"),
    };
    let mut lines = vec![format!(
        "{verdict}: {}, {}",
        counted(runs, "run"),
        counted(report.factors.len(), "factor")
    )];
    for ((name, factor), seated) in table.factors().iter().zip(&report.factors) {
        lines.push(format!("factor {name}: {}", describe::share(seated.filled, strata)));
        let gaps: Vec<&[usize]> = seated.empty.chunk_by(|&a, &b| a + 1 == b).collect();
        if !gaps.is_empty() {
            let gap =
                |gap: &&[usize]| describe::stretch(factor, [gap[0], gap[0] + gap.len()], strata);
            lines.push(format!("  empty: {}", describe::list(gaps.iter().map(gap))));
        }
        lines.extend(
            describe::clashes(table, factor, &seated.clashes, strata)
                .iter()
                .map(|clash| format!("  clash: {clash}")),
        );
        if seated.reliance != Reliance::None {
            lines.push("  this rests on the file's rounding: a value counts for a stratum that it is just outside".to_owned());
        }
    }
    lines.extend(discrepancy.map(|squared| {
        format!("centred L2 discrepancy, squared: {}", number(significant(squared, 6)))
    }));
    lines
}

fn as_json(table: &Table, report: &Report, discrepancy: Option<f64>) -> Value {
    let strata = report.strata;
    let factor = |((name, factor), seated): ((String, Factor), &FactorReport)| {
        let ends = |start, end| [start, end].map(|border| factor.border(border, strata));
        let clash = |clash: &Clash| {
            let rows: Vec<usize> = clash.runs.iter().map(|run| run + 1).collect();
            json!({ "range": ends(clash.strata.start, clash.strata.end), "rows": rows })
        };
        #[expect(clippy::cast_precision_loss, reason = "at most `MAX_RUNS`")]
        let share = seated.filled as f64 / strata as f64;
        json!({
            "name": name,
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
        "runs": table.design().runs(),
        "strata": strata,
        "discrepancy": discrepancy,
        "factors": table.factors().into_iter().zip(&report.factors).map(factor).collect::<Vec<_>>(),
    })
}
