//! Keeps track of the rows that stay in a study's table but are left out when checking that it is
//! Latin, either in all factors or in one.

use std::cmp::Reverse;

use super::design::Past;
use super::part::Part;
use super::{Design, Error, Precision, Space};

/// What has happened to a study: runs have failed, bounds have changed, or a factor was added.
///
/// ```
/// use nrooks::latin::{Factor, History, Precision, Sampler, Space};
///
/// // Heat was 20 in all five runs so far. Run 1 failed, and run 4 is too fast for the new bounds.
/// let space = Space::from_iter([("speed", Factor::UNIT), ("heat", Factor::linear(25.0, 80.0)?)]);
/// let mut values = vec![0.1, 20.0, 0.3, 20.0, 0.6, 20.0, 0.9, 20.0, 1.1, 20.0];
/// let history = History::default().failed([1]).keep_outside(true).was(1, 20.0);
///
/// let counted = history.count(&space, &values, Precision::Exact)?;
/// assert_eq!((counted.design().runs(), counted.outside()), (3, &[4][..]));
/// let made = counted.design().extend_with(8, &Sampler::default())?;
///
/// values.extend(made.new_values);
/// let report = history.count(&space, &values, Precision::Exact)?.design().check()?;
/// assert!(report.is_latin());
/// assert_eq!([report.factors[0].strata, report.factors[1].strata], [8, 5]);
/// # Ok::<(), nrooks::latin::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct History {
    failed: Vec<usize>,
    keeps_outside: bool,
    keeps_outside_region: bool,
    withdrawn: Vec<usize>,
    added: Vec<(usize, EarlierRows)>,
}

/// Identifies the rows of a study that were run before a factor was added to it.
#[derive(Clone, Debug, PartialEq)]
enum EarlierRows {
    /// Identifies the rows from before a factor was added by the fixed value that it had then: they
    /// are the unbroken stretch of rows at the start of the study that have this value.
    Leading(f64),
    Listed(Vec<usize>),
}

impl History {
    /// Marks rows as failed runs. Their strata are free again, and new runs keep away from the
    /// points where they failed.
    pub fn failed(mut self, rows: impl IntoIterator<Item = usize>) -> Self {
        self.failed.extend(rows);
        self.failed.sort_unstable();
        self.failed.dedup();
        self
    }

    /// Sets what happens to a row that is outside the space's region, or has a finite value that
    /// its factor does not allow. If `true`, the row stays in the study but does not count. If
    /// `false`, the default, the row is an error.
    pub fn keep_outside(self, keeps_outside: bool) -> Self {
        Self { keeps_outside, ..self }
    }

    /// As [`History::keep_outside`], but only for the rows that are within the bounds and outside
    /// the region.
    #[cfg(feature = "tables")]
    pub(crate) fn keep_outside_region(self, keeps_outside_region: bool) -> Self {
        Self { keeps_outside_region, ..self }
    }

    /// Says that a factor was held at `value` before it was varied. That value need not be within
    /// the factor's bounds.
    ///
    /// The unbroken stretch of rows at the start that have this value do not count for this factor.
    /// The factor has one stratum for each later run.
    pub fn was(self, factor: usize, value: f64) -> Self {
        self.with_added(factor, EarlierRows::Leading(value))
    }

    /// Says that a factor was added after the given rows were run, so they do not count for it.
    /// Unlike with `was`, the rows may stand anywhere in the study.
    pub fn added_after(self, factor: usize, rows: impl IntoIterator<Item = usize>) -> Self {
        self.with_added(factor, EarlierRows::Listed(rows.into_iter().collect()))
    }

    fn with_added(mut self, factor: usize, rows: EarlierRows) -> Self {
        self.added.retain(|&(added, _)| added != factor);
        self.added.push((factor, rows));
        self
    }

    /// Marks rows that were planned but will not be run. They fill no strata, and new runs do not
    /// avoid them.
    pub fn withdrawn(mut self, rows: impl IntoIterator<Item = usize>) -> Self {
        self.withdrawn.extend(rows);
        self.withdrawn.sort_unstable();
        self
    }

    /// Sorts the rows of a study into the runs that count towards its Latin design, and the rows
    /// that failed, were withdrawn or lie outside the bounds.
    ///
    /// # Errors
    ///
    /// As for [`Space::design`], and if the history names a row or a factor that is not there.
    pub fn count<'a>(
        &self,
        space: &'a Space,
        values: &'a [f64],
        precision: Precision<'a>,
    ) -> Result<Counted<'a>, Error> {
        let whole = Design::shaped(&space.domains, values, precision)?;
        let within = whole.within(space.region.as_deref());
        let mut counted = Counted::new(within);
        if *self == Self::default() {
            whole.check_bounds()?;
            return within.check_region().map(|()| counted);
        } else if self.failed.last().is_some_and(|&row| row >= whole.runs()) {
            return Err(Error::BadHistory { need: "a failed run must be one of the rows" });
        }
        let earlier = self.earlier_rows(&whole)?;
        let is_before = |row: usize, factor: usize| earlier[factor].get(row) == Some(&true);
        let mut rows = Vec::new();
        let mut repelling = Vec::new();
        for row in (0..whole.runs()).filter(|row| self.withdrawn.binary_search(row).is_err()) {
            let factors = (0..earlier.len()).filter(|&factor| !is_before(row, factor));
            let mut strays = factors.filter(|&factor| !whole.is_allowed(row, factor)).peekable();
            if self.failed.binary_search(&row).is_ok() {
                let is_inside = strays.peek().is_none() && within.broken_by(row).is_none();
                repelling.extend(is_inside.then_some(row));
            } else if strays.peek().is_none() {
                match within.broken_by(row) {
                    None => rows.push(row),
                    Some(_) if self.keeps_outside || self.keeps_outside_region => {
                        counted.outside.push(row);
                        counted.outside_region.push(row);
                    }
                    Some(constraint) => return Err(Error::OutsideRegion { run: row, constraint }),
                }
            } else if let Some(factor) =
                strays.find(|&factor| !(self.keeps_outside && whole.value(row, factor).is_finite()))
            {
                return Err(whole.refusal(row, factor));
            } else {
                counted.outside.push(row);
            }
        }
        // `Design` needs the runs from before each added factor to come first.
        let added = || self.added.iter().map(|&(factor, _)| factor);
        rows.sort_by_key(|&row| Reverse(added().filter(|&factor| is_before(row, factor)).count()));
        counted.before = vec![0; earlier.len()];
        for factor in added() {
            counted.before[factor] = rows.iter().take_while(|&&row| is_before(row, factor)).count();
            if rows[counted.before[factor]..].iter().any(|&row| is_before(row, factor)) {
                let need = "a run from before one factor must be from before each later one too";
                return Err(Error::BadHistory { need });
            }
        }
        counted.repelling = whole.part(&repelling).design().values.to_vec();
        counted.failed.clone_from(&self.failed);
        let is_whole = rows.len() == whole.runs() && rows.is_sorted();
        counted.part = (!is_whole).then(|| (within.part(&rows), rows));
        Ok(counted)
    }

    /// For each factor, a flag for each row that says whether the row was run before the factor was
    /// added. A missing flag means `false`, so the list is empty for a factor that was there from
    /// the start.
    fn earlier_rows(&self, whole: &Design) -> Result<Vec<Vec<bool>>, Error> {
        let mut earlier = vec![Vec::new(); whole.factors.len()];
        for &(factor, ref rows) in &self.added {
            let refusal = Error::BadHistory {
                need: "an earlier value must be finite, and be that of one of the factors",
            };
            let flags = earlier.get_mut(factor).ok_or(refusal.clone())?;
            match *rows {
                EarlierRows::Leading(was) if was.is_finite() => {
                    let is_earlier = |value: &f64| (value - was).abs() <= 0.0;
                    flags.resize(whole.column(factor).take_while(is_earlier).count(), true);
                }
                EarlierRows::Leading(_) => return Err(refusal),
                EarlierRows::Listed(ref rows) => {
                    flags.resize(whole.runs(), false);
                    for &row in rows {
                        let need = "an earlier run must be one of the rows";
                        *flags.get_mut(row).ok_or(Error::BadHistory { need })? = true;
                    }
                }
            }
        }
        Ok(earlier)
    }
}

/// The rows of a study, sorted into the runs that count towards its Latin design, and the rows that
/// failed, were withdrawn or lie outside the bounds.
#[derive(Debug)]
pub struct Counted<'a> {
    whole: Design<'a>,
    /// A copy of the runs that count towards the Latin design, and the study's row number for each.
    /// It is `None` if all the rows count, in their order.
    part: Option<(Part<'a>, Vec<usize>)>,
    pub(crate) failed: Vec<usize>,
    outside: Vec<usize>,
    /// Those of the `outside` rows that are within the bounds, but break a constraint.
    pub(crate) outside_region: Vec<usize>,
    /// For each factor, how many of the first runs were made before it was added. [`Past`] borrows
    /// this field and the next, which holds the values of the failed runs.
    before: Vec<usize>,
    repelling: Vec<f64>,
}

impl<'a> Counted<'a> {
    /// Treats every row of a study as a run of its design, with none failed or left out.
    pub(crate) fn new(whole: Design<'a>) -> Self {
        let (failed, outside, outside_region, before, repelling) = Default::default();
        Self { whole, part: None, failed, outside, outside_region, before, repelling }
    }

    /// The design made of the study's rows that did not fail, were not withdrawn and are within
    /// bounds, to be checked or extended. Any size that you give its methods is a number of such
    /// runs, and not a number of all rows.
    #[must_use]
    pub fn design(&self) -> Design<'_> {
        let design = self.part.as_ref().map_or(self.whole, |(part, _)| part.design());
        Design { past: Past { before: &self.before, failed: &self.repelling }, ..design }
    }

    /// Converts a run's index in the design, which leaves out rows such as failed ones, to its row
    /// in the whole study. Returns `None` if the design has no such run.
    #[must_use]
    pub fn row(&self, run: usize) -> Option<usize> {
        match &self.part {
            Some((_, rows)) => rows.get(run).copied(),
            None => (run < self.whole.runs()).then_some(run),
        }
    }

    /// The rows that did not fail, but lie outside the bounds or the region.
    #[must_use]
    pub fn outside(&self) -> &[usize] {
        &self.outside
    }

    /// All the rows as one design, in which some values may be outside the bounds.
    #[cfg(feature = "tables")]
    pub(crate) fn whole(&self) -> Design<'a> {
        self.whole
    }
}
