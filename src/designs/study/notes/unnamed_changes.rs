//! Signs in a table of a change that nobody has named, each with the option that names it.

use std::cell::LazyCell;
use std::cmp::Ordering;
use std::collections::{BTreeSet, HashMap};

use crate::common::text::{Advice, Remedy, quoted};
use crate::common::wording::{counted, listed, number, significant};
use crate::designs::latin::space::scale::Scale;
use crate::designs::latin::{Domain, FactorReport, Reliance, Report};
use crate::designs::study::columns::access::{Columns, cells_under};
use crate::designs::study::columns::cells::{Meaning, lacks_value};
use crate::designs::study::columns::roles::Roles;
use crate::designs::study::progress::states::Progress;
use crate::designs::study::runs::Runs;

/// How the words start that say a run gave no result.
const MISHAPS: &str = "fail crash error abort timeout timedout diverge killed";

/// Beside one of these, `fail` is a result.
const VERDICTS: [&str; 2] = ["pass", "surviv"];

/// Fewer first rows may have one value by chance.
const MIN_ALIKE: usize = 3;

/// So many first rows have one value by chance only if the table is sorted by it.
const MANY_ALIKE: usize = 8;

/// Finer steps than a range has this many of are within the rounding that is allowed for anyway.
const MAX_STEPS: f64 = 1000.0;

fn says(cell: &str, word: &str) -> bool {
    cell.to_lowercase().replace(['_', '-', ' '], "").starts_with(word)
}

/// Whether a cell says that its run gave no result.
pub(crate) fn is_mishap(cell: &str) -> bool {
    MISHAPS.split(' ').any(|word| says(cell, word))
}

impl Runs<'_> {
    /// What the table shows, given that its runs sit in their strata as in `report`.
    pub(crate) fn evidence(&self, report: &Report) -> Vec<Advice> {
        // In a larger design, the surplus of one value may fit.
        let now = LazyCell::new(|| {
            let size = Some(self.whole_size()).filter(|&size| size != report.strata)?;
            self.design.check_part(size).ok()
        });
        let of_factor = |(factor, own): (usize, &FactorReport)| {
            let is_upset = !own.clashes.is_empty() || own.reliance == Reliance::CoarseRounding;
            let is_upset_now =
                || now.as_ref().is_some_and(|now| !now.factors[factor].clashes.is_empty());
            let may_be_added = self.starts_alike(factor)
                && (is_upset || !self.counted.outside().is_empty() || is_upset_now());
            let added = may_be_added.then(|| self.added(factor)).flatten();
            added.or_else(|| is_upset.then(|| self.coarse_steps(factor))?)
        };
        let of_factors = report.factors.iter().enumerate().filter_map(of_factor);
        self.mishaps().chain(of_factors).collect()
    }

    /// Runs that count, though a column of words says that they failed.
    pub(crate) fn mishaps(&self) -> impl Iterator<Item = Advice> {
        let mut columns = self.roles.results.clone();
        columns.retain(|column| self.columns.outline().wordless.binary_search(column).is_err());
        // A word in a column of numbers puts its run in doubt, which is said elsewhere.
        let progress = LazyCell::new(|| {
            Progress::of(self.columns, self.roles, self.recall, &self.counted.failed)
        });
        columns.into_iter().filter_map(move |column| {
            let advice = self.mishaps_under(column)?;
            (!progress.as_ref().is_some_and(|progress| progress.is_numeric(column)))
                .then_some(advice)
        })
    }

    fn mishaps_under(&self, column: usize) -> Option<Advice> {
        let mut held = HashMap::<_, usize>::new();
        let cells = (0..self.design.runs()).map(|run| self.columns.text(self.index(run), column));
        for word in cells.filter(|cell| cell.contains(char::is_alphabetic)) {
            *held.entry(word).or_default() += 1;
        }
        let is_verdict = held.keys().any(|cell| VERDICTS.iter().any(|word| says(cell, word)));
        let words = || MISHAPS.split(' ').filter(|&word| !(is_verdict && word == "fail"));
        held.retain(|cell, _| words().any(|word| says(cell, word)));
        let cells: BTreeSet<&str> = held.keys().map(|cell| &**cell).collect();
        let (name, count) = (self.columns.outline().name(column), held.values().sum::<usize>());
        let shown = listed(cells.iter().map(|cell| quoted(cell))).join(", ");
        let text = format!(
            "column {name} says {shown} in {}; for such runs not to count",
            counted(count, "row")
        );
        let cells = cells.into_iter().take(10).map(str::to_owned).collect();
        (count > 0).then(|| Advice::warning(text).with(Remedy::Failed(name, cells)))
    }

    /// Whether the first two rows may hold one value. That is quicker to ask than for their cells.
    fn starts_alike(&self, factor: usize) -> bool {
        let whole = self.counted.whole();
        whole.runs() > 1
            && whole
                .value(0, factor)
                .partial_cmp(&whole.value(1, factor))
                .is_none_or(Ordering::is_eq)
    }

    fn added(&self, factor: usize) -> Option<Advice> {
        let own = &self.roles.factors[factor];
        let is_varied = own.was.is_none() && !own.domain.scale().is_constant();
        let rows = is_varied.then(|| one_value_at_first(self.columns, own.column))??;
        Some(Advice { is_warning: true, ..was_advice(self.columns, self.roles, factor, rows) })
    }

    /// A range whose values all lie on coarse steps, and would be Latin if they had not been rounded to those.
    #[expect(clippy::cast_precision_loss, reason = "strata are small whole numbers")]
    fn coarse_steps(&self, factor: usize) -> Option<Advice> {
        let scale @ Scale::Line(_) = self.design.scale(factor) else { return None };
        let mut values: Vec<f64> =
            self.design.column(factor).skip(self.design.before(factor)).collect();
        values.sort_by(f64::total_cmp);
        let ([low, high], strata) = (scale.bounds(), values.len());
        let power = 10_f64.powf((high - low).log10().floor());
        let steps = [1.0, 0.1, 0.01, 0.001].into_iter();
        let steps = steps
            .flat_map(|part| [5.0, 2.5, 2.0, 1.0].map(|own| significant(own * part * power, 2)));
        let is_on =
            |step: f64| values.iter().all(|own| (own / step - (own / step).round()).abs() < 1e-6);
        let step = steps
            .filter(|step| (2.0..MAX_STEPS).contains(&((high - low) / step)))
            .find(|&own| is_on(own))?;
        let is_seated = |(stratum, &value): (usize, &f64)| {
            let [least, most] =
                [-0.5, 0.5].map(|way| scale.share(value + way * step) * strata as f64);
            least <= (stratum + 1) as f64 + 1e-9 && stratum as f64 <= most + 1e-9
        };
        // A few round values are on some step by chance.
        (strata >= MANY_ALIKE && values.iter().enumerate().all(is_seated)).then_some(())?;
        let [low, high] = [low, high].map(|end| significant((end / step).round() * step, 15));
        let stepped = if scale.is_log() { Domain::log_steps } else { Domain::steps };
        let (name, step_text) = (self.roles.typed_name(factor), number(step));
        let log =
            stepped(low, high, step).ok().map(|own| if own.is_log() { ":log" } else { "" })?;
        let spelled = format!("{}:{}{log}:step={step_text}", number(low), number(high));
        let text = format!(
            "factor {name} is Latin but for its rounding to steps of {step_text}; if it can only be set so"
        );
        Some(Advice::plain(text).with(Remedy::Kind(name, spelled)))
    }
}

/// How many of the first rows have one value or none, if that is more than chance or sorting would give.
pub(crate) fn one_value_at_first(columns: &dyn Columns, column: usize) -> Option<usize> {
    let mut cells = cells_under(columns, column).map(|cell| Meaning::of(&cell)).peekable();
    let (first, mut rows) = (cells.next()?, 1);
    while cells.next_if_eq(&first).is_some() {
        rows += 1;
    }
    (rows >= MIN_ALIKE).then_some(())?;
    let mut counts = HashMap::<_, usize>::new();
    cells.for_each(|cell| *counts.entry(cell).or_default() += 1);
    let comes_again = counts.remove(&first).is_some();
    let stands_out = counts.values().all(|&count| MIN_ALIKE * count <= rows);
    (stands_out || comes_again && rows >= MANY_ALIKE).then_some(rows)
}

/// For a factor that has one value, or none, in the first `rows`.
pub(crate) fn was_advice(
    columns: &dyn Columns,
    roles: &Roles,
    factor: usize,
    rows: usize,
) -> Advice {
    let (name, cell) = (roles.typed_name(factor), columns.text(0, roles.factors[factor].column));
    let value = Some(cell.into_owned()).filter(|cell| !lacks_value(cell));
    let state = value.as_deref().map_or("empty".into(), quoted);
    let text =
        format!("factor {name} is {state} in the first {rows} rows; if it was added after those");
    Advice::plain(text).with(Remedy::Was(name, value))
}
