//! Words a study's answers as text, with only the digits that their intervals warrant.

use std::fmt;

use unicode_width::UnicodeWidthStr;

use super::{Answers, ChanceAnswer, Estimated, ResultAnswer};
use crate::common::text::escape;
use crate::common::wording::{counted, number, significant};

/// The most factors whose shares are listed. They are those that matter most.
const MAX_FACTORS: usize = 12;

impl fmt::Display for Answers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let answers = self
            .results
            .iter()
            .map(ResultAnswer::lines)
            .chain(self.chances.iter().map(ChanceAnswer::lines));
        let paragraph = |lines: Vec<String>| {
            lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("\n")
        };
        f.write_str(&answers.map(paragraph).collect::<Vec<_>>().join("\n\n"))
    }
}

impl ResultAnswer {
    /// The answer in one line.
    pub(crate) fn headline(&self) -> String {
        let [mean, reach] = self.figures(self.latest);
        let runs = counted(self.latest.runs, "run");
        match (self.latest.low, self.latest.high) {
            (Some(_), Some(_)) => {
                format!("{}: mean {mean}, 95% interval {reach}, from {runs}", self.name)
            }
            _ => format!("{}: mean {mean}, from {runs}", self.name),
        }
    }

    /// The mean and the interval of `estimated`, to the second digit of the interval's half width.
    fn figures(&self, estimated: Estimated) -> [String; 2] {
        let Some((low, high)) = estimated.low.zip(estimated.high) else {
            return [self.like_results(estimated.mean), "none".to_owned()];
        };
        // The ends are rounded outwards, so that the printed interval holds all of the exact one.
        let reach = (high - low) / 2.0;
        let unit = 10_f64.powf(reach.log10().floor() - 1.0);
        let [low, high] = [(low / unit).floor(), (high / unit).ceil()].map(|units| units * unit);
        let [mean, low, high] = [estimated.mean, low, high].map(|value| to_digit(value, reach, 2));
        [mean, format!("{low} to {high}")]
    }

    /// `value` to the third digit of the results' standard deviation.
    fn like_results(&self, value: f64) -> String {
        to_digit(value, self.sd.unwrap_or(0.0), 3)
    }

    fn lines(&self) -> Vec<String> {
        let mut lines = Vec::new();
        if let Some(sd) = self.sd {
            let [sd, low, median, high] =
                [sd, self.quantiles[0], self.quantiles[1], self.quantiles[2]]
                    .map(|value| self.like_results(value));
            lines.push(format!("standard deviation {sd}; 5% of the results are below {low}, half below {median}, and 95% below {high}"));
        }
        lines.extend(by_stage(&self.stages, "mean", |each| self.figures(each)));
        lines.extend(self.share_lines().unwrap_or_default());
        paragraph(self.headline(), lines, &self.remarks)
    }

    fn share_lines(&self) -> Option<Vec<String>> {
        let percent = |share: f64| format!("{:.0}%", 100.0 * share);
        let mut factors: Vec<_> =
            self.shares.as_ref()?.iter().zip(self.total_shares.as_ref()?.values()).collect();
        factors.sort_by(|a, b| b.1.total_cmp(a.1));
        let others = factors.split_off(factors.len().min(MAX_FACTORS));

        let mut rows =
            vec![["share of the variance", "alone", "with interactions"].map(str::to_owned)];
        rows.extend(
            factors
                .iter()
                .map(|&((name, &alone), &total)| [name.clone(), percent(alone), percent(total)]),
        );
        if !others.is_empty() {
            let alone = others.iter().map(|((_, alone), _)| **alone).sum();
            rows.push([
                counted(others.len(), "other factor").to_string(),
                percent(alone),
                String::new(),
            ]);
        }
        rows.push(["unexplained".to_owned(), percent(self.unexplained?), String::new()]);
        Some(aligned(&rows))
    }
}

impl ChanceAnswer {
    /// The answer in one line.
    pub(crate) fn headline(&self) -> String {
        let [chance, reach] = chance_figures(self.latest);
        let runs = counted(self.latest.runs, "run");
        let found = match (self.events, self.latest.high) {
            (0, Some(high)) => {
                format!("at most {}, since it happened in none of {runs}", two_digits(high))
            }
            (events, Some(_)) => format!("{chance}, 95% interval {reach}, from {events} of {runs}"),
            (events, None) => format!("{chance}, from {events} of {runs}"),
        };
        format!("chance of {}: {found}", self.event)
    }

    fn lines(&self) -> Vec<String> {
        let of_failures = self.range.map(|range| {
            let [low, high] = range.map(two_digits);
            format!("the chance is {low} if no failed run would have had this event, and {high} if all would; the interval allows for both")
        });
        let lines = of_failures.into_iter().chain(by_stage(&self.stages, "chance", chance_figures));
        paragraph(self.headline(), lines.collect(), &self.remarks)
    }
}

fn chance_figures(estimated: Estimated) -> [String; 2] {
    let interval = estimated.low.zip(estimated.high);
    let reach = interval.map(|(low, high)| format!("{} to {}", two_digits(low), two_digits(high)));
    [two_digits(estimated.mean), reach.unwrap_or_else(|| "none".to_owned())]
}

/// A probability to two digits of its distance from 0 or 1, whichever is nearer.
fn two_digits(chance: f64) -> String {
    to_digit(chance, chance.min(1.0 - chance), 2)
}

/// Writes `value` up to the place at which `scale` has its significant digit number `digit`.
#[expect(clippy::cast_possible_truncation, reason = "these are exponents")]
fn to_digit(value: f64, scale: f64, digit: i32) -> String {
    if !scale.is_normal() {
        return number(significant(value, 15)).to_string();
    }
    let decade = |value: f64| value.abs().log10().floor() as i32;
    let decimals = digit - 1 - decade(scale);
    match usize::try_from(decimals) {
        Ok(decimals @ ..=9) if value.abs() < 1e15 => {
            let text = format!("{value:.decimals$}");
            if text.contains(|c| ('1'..='9').contains(&c)) { text } else { text.replace('-', "") }
        }
        _ => {
            let digits = decade(value).saturating_add(1 + decimals).clamp(1, 15);
            number(significant(value, digits.unsigned_abs() as usize)).to_string()
        }
    }
}

fn paragraph(headline: String, lines: Vec<String>, remarks: &[String]) -> Vec<String> {
    let lines = lines.into_iter().chain(remarks.iter().map(|remark| format!("note: {remark}")));
    [headline].into_iter().chain(lines.map(|line| format!("  {line}"))).collect()
}

/// A table of the estimate at each stage, if there are several.
fn by_stage(
    stages: &[Estimated],
    what: &str,
    figures: impl Fn(Estimated) -> [String; 2],
) -> Vec<String> {
    let row = |&each: &Estimated| {
        let [mean, reach] = figures(each);
        [each.stage.unwrap_or(1).to_string(), each.runs.to_string(), mean, reach]
    };
    let header = ["stage", "runs", what, "95% interval"].map(str::to_owned);
    let rows: Vec<_> = [header].into_iter().chain(stages.iter().map(row)).collect();
    if stages.len() > 1 { aligned(&rows) } else { Vec::new() }
}

fn aligned<const N: usize>(rows: &[[String; N]]) -> Vec<String> {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let line = |row: &[String; N]| {
        let padded = |(column, cell): (usize, &String)| {
            cell.clone() + &" ".repeat(width(column) + 2 - cell.width())
        };
        row.iter().enumerate().map(padded).collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}
