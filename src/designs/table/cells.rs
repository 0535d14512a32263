//! Formats the new and changed cells of a table as text. A factor's value gets as many digits as it
//! needs to stay in its stratum.

use std::io;

use super::decimal::Decimal;
use super::text::{Dialect, Table};
use crate::common::sheet::Separator;
use crate::common::text::limits::MAX_WHOLE_ROW_BYTES;
use crate::common::text::number::Numeral;
use crate::common::text::quoted;
use crate::common::wording::number;
use crate::designs::latin::Domain;
use crate::designs::latin::space::line::Line;
use crate::designs::latin::space::scale::{NEW_SLACK, Scale};
use crate::designs::study::{NewCells, labels};

/// How far rounding for print may move an existing run's adjusted value, as a fraction of a
/// stratum's width. It is tight, because that value should stay as near to the original as it can.
pub(super) const MOVED_SLACK: f64 = 1e-10;

/// Formats the cells that an edit adds or changes, using the table's decimal mark and encoding.
#[derive(Clone, Copy)]
pub(super) struct Printer<'a> {
    pub dialect: &'a Dialect,
    pub domains: &'a [Domain],
    /// The table of candidate runs that new rows are copied from, and the indices of the chosen
    /// rows.
    pub pool: Option<(&'a Table, &'a [usize])>,
}

impl Printer<'_> {
    /// The text of the cell at `index` in `cells`, without quotes.
    pub(super) fn cell(&self, cells: &NewCells, index: usize, slack: f64) -> io::Result<String> {
        match cells {
            NewCells::Values { factor, values, sizes } => {
                self.value(&self.domains[*factor], values[index], sizes, slack)
            }
            NewCells::Earlier { factor, text } if labels(&self.domains[*factor]).is_some() => {
                self.held(text)
            }
            NewCells::Earlier { text, .. } => Ok(self.dialect.mark.put_in(text)),
            NewCells::Texts(texts) if Numeral::parse(&texts[index]).is_some() => {
                Ok(self.dialect.mark.put_in(&texts[index]))
            }
            NewCells::Texts(texts) => self.held(&texts[index]),
            NewCells::Ids(ids) => Ok(ids.new_id(index)),
            NewCells::Stages(stages) => Ok(stages[index].to_string()),
            NewCells::Pool(column) => {
                let (pool, rows) =
                    self.pool.ok_or_else(|| io::Error::other("the edit needs its pool"))?;
                let row = pool.row(rows[index]);
                let text = row.text_of(*column);
                if row.numeral(*column).is_some() {
                    Ok(self.dialect.mark.put_in(&text))
                } else {
                    self.held(&text)
                }
            }
        }
    }

    /// The fast path for printing a run's id, or a value of a factor with a continuous range. If
    /// [`Printer::cell`] would give a new row a plain number that needs no quotes, this appends
    /// that number to `text` and returns true. Otherwise it appends nothing and returns false.
    #[inline]
    pub(super) fn push_plain(&self, cells: &NewCells, index: usize, text: &mut String) -> bool {
        let mark = self.dialect.mark.symbol();
        let decimal = match cells {
            NewCells::Ids(ids) => {
                ids.plain_numbers(index + 1).map(|numbers| Decimal::whole(numbers.end - 1))
            }
            NewCells::Values { .. } if self.dialect.separator == Separator::Char(mark) => None,
            NewCells::Values { factor, values, sizes } => {
                plain_decimal(values[index], self.domains[*factor].scale(), sizes)
            }
            _ => None,
        };
        decimal.map(|decimal| decimal.push(mark, text)).is_some()
    }

    /// Returns a copy of `text`, or an error if the table's encoding cannot represent it.
    pub(super) fn held(&self, text: &str) -> io::Result<String> {
        if self.dialect.encoding.can_hold(text) {
            return Ok(text.to_owned());
        }
        let cause = format!("the table's encoding cannot hold {}; save it as UTF-8", quoted(text));
        Err(io::Error::other(cause))
    }

    fn value(&self, of: &Domain, value: f64, sizes: &[usize], slack: f64) -> io::Result<String> {
        let scale = of.scale();
        if let Some(label) = of.label(value) {
            return self.held(label);
        }
        let Some(&strata) = sizes.last() else {
            return Ok(self.dialect.mark.put_in(&scale.text(value + 0.0)));
        };
        let short = match scale {
            Scale::Line(line) => {
                rounded(value, line, strata, slack).map_or(value, Decimal::value) + 0.0
            }
            Scale::Curve(_) => scale.rounded(value, strata, slack),
            Scale::Levels(_) => return Ok(self.dialect.mark.put_in(&scale.text(value + 0.0))),
        };
        let shown = if scale.may_stand_for(short, value, sizes) { short } else { value };
        let text = padded(shown, value, scale, strata);
        Ok(self.dialect.mark.put_in(&text))
    }
}

/// Refuses to write a row of `row` bytes if nrooks would find the row too long to read back.
pub(super) fn check_length(row: usize) -> io::Result<()> {
    let limit = MAX_WHOLE_ROW_BYTES >> 10;
    let refusal = || io::Error::other(format!("a row would be past the limit of {limit} KiB"));
    if row > MAX_WHOLE_ROW_BYTES { Err(refusal()) } else { Ok(()) }
}

/// The digits to print for a new value of a factor with a continuous range. Returns `None` if the
/// value needs an exponent, padding with zeros, or its full precision.
#[inline]
fn plain_decimal(value: f64, scale: Scale, sizes: &[usize]) -> Option<Decimal> {
    let Scale::Line(line) = scale else { return None };
    let decimal = rounded(value, line, *sizes.last()?, NEW_SLACK)?;
    (decimal.is_as_displayed() && scale.may_stand_for(decimal.value(), value, sizes))
        .then_some(decimal)
}

/// Rounds `value` to as few decimals as it can, while moving it by at most `slack` times the width
/// of a stratum.
#[inline]
#[expect(clippy::cast_precision_loss, reason = "strata are small whole numbers")]
fn rounded(value: f64, line: &Line, strata: usize, slack: f64) -> Option<Decimal> {
    let stratum_width = line.value_at(line.share(value) + 1.0 / strata as f64) - value;
    Decimal::near(value, slack * if line.is_log { stratum_width.min(value) } else { stratum_width })
}

/// Prints `short`, the rounded form of `value`, with trailing zeros if it has too few digits.
/// nrooks takes a number that it reads to be rounded, so `0.5` could be anything from 0.45 to 0.55.
/// A very short number, such as a stratum's centre, gets zeros until that range is a negligible
/// part of a stratum.
#[expect(clippy::cast_precision_loss, reason = "strata are small whole numbers")]
fn padded(short: f64, value: f64, scale: Scale, strata: usize) -> String {
    /// A printed number stands for a range of values, as `0.5` does for 0.45 to 0.55. This is the
    /// width to which padding narrows that range, as a fraction of a stratum's width. It is
    /// slightly more than the width for a random value printed with the usual digits.
    const USUAL_DOUBT: f64 = 1.1 * NEW_SLACK;

    let text = number(short).to_string();
    let rounding = Numeral::parse(&text).map_or(0.0, Numeral::rounding);
    let apart = |low: f64, high: f64| (scale.share(high) - scale.share(low)).abs();
    let doubt = |rounding: f64| apart(short - rounding, short + rounding) * strata as f64;
    // A value that really was rounded may be a few digits short, because its last digits happened
    // to be zeros. Such a value is not padded.
    let is_too_short = match doubt(rounding) / USUAL_DOUBT {
        ..1e2 => false,
        ..1e4 => apart(short, value) <= scale.noise(),
        _ => true,
    };
    if !is_too_short {
        return text;
    }
    let finer = std::iter::successors(Some(rounding), |rounding| Some(rounding / 10.0));
    let zeros = finer.take_while(|&rounding| doubt(rounding) > USUAL_DOUBT).count();
    let (digits, exponent) = text.split_at(text.find('e').unwrap_or(text.len()));
    let point = if digits.contains('.') { "" } else { "." };
    format!("{digits}{point}{}{exponent}", "0".repeat(zeros))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::common::text::Mark;
    use crate::common::text::decode::Encoding;

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(50_000))]

        #[test]
        fn the_fast_path_prints_what_the_general_one_does(
            (low, width, shrink) in (-99.0..99.0_f64, 0.01..99.0_f64, -9..12),
            (is_log, has_comma, is_round) in any::<(bool, bool, bool)>(),
            (share, strata) in (0.0..1.0_f64, (0..7_u32, 1..9_usize)),
        ) {
            let [low, high] = [low, low + width].map(|bound| bound.round() * 10_f64.powi(shrink));
            let domain = if is_log { Domain::log(low, high) } else { Domain::linear(low, high) };
            let domains = [domain.unwrap_or(Domain::UNIT)];
            let Scale::Line(line) = domains[0].scale() else { unreachable!() };
            let value = line.value_at(if is_round { (share * 64.0).floor() / 64.0 } else { share });
            let sizes = vec![10_usize.pow(strata.0) * strata.1];
            let cells = NewCells::Values { factor: 0, values: vec![value], sizes };
            let mark = if has_comma { Mark::Comma } else { Mark::Point };
            let dialect = Dialect { mark, ..Dialect::new(Encoding::PLAIN, Separator::Char(';')) };
            let printer = Printer { dialect: &dialect, domains: &domains, pool: None };
            let mut text = String::new();
            if printer.push_plain(&cells, 0, &mut text) {
                prop_assert_eq!(text, printer.cell(&cells, 0, NEW_SLACK)?);
            }
        }
    }
}
