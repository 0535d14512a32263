//! Finds signs in a study's table of something that the user has not declared: failed runs, a
//! factor that was added partway through, or values rounded to coarse steps. Each message suggests
//! the option that declares it.

use std::cell::LazyCell;
use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::common::text::{Advice, Remedy, quoted};
use crate::common::wording::{agreeing, counted, listed, named, number, significant};
use crate::designs::latin::space::scale::Scale;
use crate::designs::latin::{Domain, Reliance, Report};
use crate::designs::study::columns::access::{Columns, FactorColumn, cells_under};
use crate::designs::study::columns::cells::{Meaning, lacks_value};
use crate::designs::study::columns::roles::Roles;
use crate::designs::study::progress::states::Progress;
use crate::designs::study::runs::Runs;

/// Prefixes, separated by spaces, of the words in a result cell that mean that the run failed.
const MISHAPS: &str = "fail crash error abort timeout timedout diverge killed";

/// Prefixes of words that show a column to hold the outcomes of a pass-or-fail test. In such a
/// column `fail` is a valid result, and does not mean that the run failed.
const VERDICTS: [&str; 2] = ["pass", "surviv"];

/// The fewest equal cells at the top of a factor's column that suggest that the factor was held
/// fixed at first and varied only later. Fewer may be equal by chance.
const MIN_ALIKE: usize = 3;

/// The fewest equal cells at the top of a factor's column that suggest that the factor was held
/// fixed at first, if that value also occurs further down.
const MIN_ALIKE_IF_REPEATED: usize = 8;

/// The fewest values that must all be multiples of one step before the factor is thought to be
/// rounded to that step. Fewer may be so by chance.
const MIN_ON_STEP: usize = 8;

/// Limits the test for whether a factor's values were rounded to multiples of a step, such as 0.5.
/// A step is tried only if it cuts the factor's range into fewer parts than this. Finer steps need
/// no test, since the Latin check already allows for that much rounding.
const MAX_STEPS: f64 = 1000.0;

fn says(cell: &str, word: &str) -> bool {
    cell.to_lowercase().replace(['_', '-', ' '], "").starts_with(word)
}

/// Whether a cell starts with a word such as `fail`, `crash` or `timeout`, which means that its run
/// gave no result.
pub(crate) fn is_mishap(cell: &str) -> bool {
    MISHAPS.split(' ').any(|word| says(cell, word))
}

/// Returns a message for each sign of something that the user has not declared: failed runs, a
/// factor that was added partway through the study, or values rounded to coarse steps. `report`
/// says which strata the runs occupy.
pub(crate) fn signs(runs: &Runs, report: &Report) -> Vec<Advice> {
    // `report` may be for a larger design, which may have room for many runs with one value. So
    // the runs are also checked at their present size.
    let now = LazyCell::new(|| {
        let size = Some(runs.whole_size()).filter(|&size| size != report.strata)?;
        runs.design.check_part(size).ok()
    });
    let mut added_by_rows = BTreeMap::<usize, Vec<usize>>::new();
    let mut stepped = Vec::new();
    for (factor, seating) in report.factors.iter().enumerate() {
        let is_upset = !seating.clashes.is_empty() || seating.reliance == Reliance::CoarseRounding;
        let is_upset_now =
            || now.as_ref().is_some_and(|now| !now.factors[factor].clashes.is_empty());
        let may_be_added = starts_alike(runs, factor)
            && (is_upset || !runs.counted.outside().is_empty() || is_upset_now());
        if may_be_added && let Some(rows) = rows_held_fixed(runs, factor) {
            added_by_rows.entry(rows).or_default().push(factor);
        } else if is_upset {
            stepped.extend(coarse_steps(runs, factor));
        }
    }
    let added = added_by_rows.into_iter().map(|(rows, factors)| Advice {
        is_warning: true,
        ..was_advice(runs.columns, runs.roles, &factors, rows)
    });
    mishaps(runs).chain(added).chain(steps_advice(stepped)).collect()
}

/// Warns of runs that are still treated as part of the design, though a text column has a word
/// such as `failed` or `crash` for them.
pub(crate) fn mishaps(runs: &Runs) -> impl Iterator<Item = Advice> {
    let mut columns = runs.roles.results.clone();
    columns.retain(|column| runs.columns.outline().wordless.binary_search(column).is_err());
    // A word in a column of numbers puts its run in doubt, which `Progress::doubts` reports.
    let progress = LazyCell::new(|| {
        Progress::of(runs.columns, runs.roles, runs.applied, &runs.counted.failed)
    });
    columns.into_iter().filter_map(move |column| {
        let advice = mishaps_under(runs, column)?;
        (!progress.as_ref().is_some_and(|progress| progress.is_numeric(column))).then_some(advice)
    })
}

fn mishaps_under(runs: &Runs, column: usize) -> Option<Advice> {
    let mut held = HashMap::<_, usize>::new();
    let cells = (0..runs.design.runs()).map(|run| runs.columns.text(runs.index(run), column));
    for word in cells.filter(|cell| cell.contains(char::is_alphabetic)) {
        *held.entry(word).or_default() += 1;
    }
    let is_verdict = held.keys().any(|cell| VERDICTS.iter().any(|word| says(cell, word)));
    let words = || MISHAPS.split(' ').filter(|&word| !(is_verdict && word == "fail"));
    held.retain(|cell, _| words().any(|word| says(cell, word)));
    let cells: BTreeSet<&str> = held.keys().map(|cell| &**cell).collect();
    let name = runs.columns.outline().name(column);
    let count = held.values().sum::<usize>();
    let shown = listed(cells.iter().map(|cell| quoted(cell))).join(", ");
    let text =
        format!("column {name} says {shown} in {}; if those runs failed", counted(count, "row"));
    let cells = cells.into_iter().take(10).map(str::to_owned).collect();
    (count > 0).then(|| Advice::warning(text).with(Remedy::Failed(name, cells)))
}

/// Whether the first two rows may hold the same value of `factor`. Comparing these two values
/// is quicker than reading the column's cells.
fn starts_alike(runs: &Runs, factor: usize) -> bool {
    let whole = runs.counted.whole();
    whole.runs() > 1
        && whole.value(0, factor).partial_cmp(&whole.value(1, factor)).is_none_or(Ordering::is_eq)
}

/// The number of rows at the top in which `factor` seems to have been held at one value, unless the
/// user has said so.
fn rows_held_fixed(runs: &Runs, factor: usize) -> Option<usize> {
    let FactorColumn { column, domain, was, .. } = &runs.roles.factors[factor];
    let is_varied = was.is_none() && !domain.scale().is_constant();
    is_varied.then(|| one_value_at_first(runs.columns, *column))?
}

/// Suggests declaring the steps of the factors that `coarse_steps` found.
fn steps_advice(factors: Vec<(String, String)>) -> Option<Advice> {
    let names: Vec<&String> = factors.iter().map(|(name, _)| name).collect();
    let [its, it] = agreeing(names.len(), ["its", "it"], ["their", "they"]);
    let text = format!(
        "{} would be Latin if {its} values were not rounded; if {it} can only be set in steps",
        named("factor", &names)
    );
    (!factors.is_empty()).then(|| Advice::plain(text).with(Remedy::Kinds(factors)))
}

/// If a continuous factor's values are all multiples of a coarse step, and it would be Latin
/// without that rounding, returns its name and its spelling with that step.
#[expect(clippy::cast_precision_loss, reason = "strata are small whole numbers")]
fn coarse_steps(runs: &Runs, factor: usize) -> Option<(String, String)> {
    let scale @ Scale::Line(_) = runs.design.scale(factor) else { return None };
    let mut values: Vec<f64> =
        runs.design.column(factor).skip(runs.design.before(factor)).collect();
    values.sort_by(f64::total_cmp);
    let [low, high] = scale.bounds();
    let strata = values.len();
    let power = 10_f64.powf((high - low).log10().floor());
    let steps = [1.0, 0.1, 0.01, 0.001].into_iter();
    let steps = steps.flat_map(|part| {
        [5.0, 2.5, 2.0, 1.0].map(|multiple| significant(multiple * part * power, 2))
    });
    let is_on =
        |step: f64| values.iter().all(|value| (value / step - (value / step).round()).abs() < 1e-6);
    let step = steps
        .filter(|step| (2.0..MAX_STEPS).contains(&((high - low) / step)))
        .find(|&step| is_on(step))?;
    let is_seated = |(stratum, &value): (usize, &f64)| {
        let [least, most] = [-0.5, 0.5].map(|way| scale.share(value + way * step) * strata as f64);
        least <= (stratum + 1) as f64 + 1e-9 && stratum as f64 <= most + 1e-9
    };
    // A few round values are on some step by chance.
    (strata >= MIN_ON_STEP && values.iter().enumerate().all(is_seated)).then_some(())?;
    let [low, high] = [low, high].map(|end| significant((end / step).round() * step, 15));
    let stepped = if scale.is_log() { Domain::log_steps } else { Domain::steps };
    let name = runs.roles.typed_name(factor);
    let step_text = number(step);
    let log =
        stepped(low, high, step).ok().map(|domain| if domain.is_log() { ":log" } else { "" })?;
    let spelled = format!("{}:{}{log}:step={step_text}", number(low), number(high));
    Some((name, spelled))
}

/// Counts the equal (or empty) cells at the top of a column. Returns `None` unless there are more
/// of them than chance or sorting would give.
pub(crate) fn one_value_at_first(columns: &dyn Columns, column: usize) -> Option<usize> {
    let mut cells = cells_under(columns, column).map(|cell| Meaning::of(&cell)).peekable();
    let first = cells.next()?;
    let mut rows = 1;
    while cells.next_if_eq(&first).is_some() {
        rows += 1;
    }
    (rows >= MIN_ALIKE).then_some(())?;
    let mut counts = HashMap::<_, usize>::new();
    cells.for_each(|cell| *counts.entry(cell).or_default() += 1);
    let comes_again = counts.remove(&first).is_some();
    let stands_out = counts.values().all(|&count| MIN_ALIKE * count <= rows);
    (stands_out || comes_again && rows >= MIN_ALIKE_IF_REPEATED).then_some(rows)
}

/// Advises the user to declare that some `factors` were added partway through the study, because in
/// each the first `rows` cells are equal or empty.
pub(crate) fn was_advice(
    columns: &dyn Columns,
    roles: &Roles,
    factors: &[usize],
    rows: usize,
) -> Advice {
    let with_value = |&factor: &usize| {
        let cell = columns.text(0, roles.factors[factor].column).into_owned();
        (roles.typed_name(factor), Some(cell).filter(|cell| !lacks_value(cell)))
    };
    let earlier: Vec<(String, Option<String>)> = factors.iter().map(with_value).collect();
    let names: Vec<&String> = earlier.iter().map(|(name, _)| name).collect();
    let state = match &earlier[..] {
        [(_, value)] => format!("is {}", value.as_deref().map_or("empty".into(), quoted)),
        _ => "do not vary".to_owned(),
    };
    let text = format!(
        "{} {state} in the first {rows} rows; if {} added after those",
        named("factor", &names),
        agreeing(names.len(), "it was", "they were")
    );
    Advice::plain(text).with(Remedy::Was(earlier))
}
