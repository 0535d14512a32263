//! The runs that a plot shows, each with its mark.

use std::ops::Range;

use super::marks::{Mark, SERIES};
use crate::designs::latin::{Clash, Design, Extension, Repair, Report};

/// The most runs that a panel shows, besides those that clash.
const MAX_POINTS: usize = 1500;

/// Past this many strata, the empty ones would only make a wash.
const MAX_DRAWN_STRATA: usize = 100;

/// What was done to the design that is plotted.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    /// It was checked.
    Checked(&'a Report),
    /// It was extended.
    Extended(&'a Extension),
    /// Shown with these values were chosen for it.
    Selected(&'a [f64]),
    /// It was repaired.
    Repaired(&'a Repair),
}

/// One of the factors that are shown.
pub(super) struct Column {
    /// Where each run is, from 0 to 1, or NaN if it came before the factor and is not on its axis.
    pub shares: Vec<f64>,
    pub is_discrete: bool,
    /// How many of the first runs do not count for it.
    pub uncounted: usize,
    /// Where each run was before a repair, or nothing.
    pub before: Vec<f64>,
    /// For each old run, whether it still clashes.
    pub clashes: Vec<bool>,
    /// The stretches of empty strata.
    pub gaps: Vec<Range<f64>>,
}

pub(super) struct Shown<'a> {
    design: Design<'a>,
    /// The values after the change, of the runs that count.
    values: Vec<f64>,
    pub columns: Vec<Column>,
    /// That of each run, the old ones first.
    pub marks: Vec<Mark>,
    names: Vec<String>,
    /// The sizes at which the runs are to be Latin.
    pub sizes: Vec<usize>,
    /// One run in this many is drawn.
    pub stride: usize,
}

impl<'a> Shown<'a> {
    pub(super) fn of(
        design: Design<'a>,
        change: Change,
        stages: &[Option<u32>],
        factors: &[usize],
    ) -> Self {
        let (all, sizes, dropped) = match change {
            Change::Checked(report) => (design.values.to_vec(), vec![report.strata], &[][..]),
            Change::Repaired(repair) => (repair.values.clone(), vec![design.runs()], &[][..]),
            Change::Selected(new) => {
                let all = [design.values, new].concat();
                let sizes = vec![all.len() / design.factors.len()];
                (all, sizes, &[][..])
            }
            Change::Extended(made) => {
                ([design.values, &made.new_values].concat(), made.sizes.clone(), &made.dropped[..])
            }
        };
        let (mut marks, names) = series(design.runs(), all.len() / design.factors.len(), stages);
        let all = [&all, design.past.failed].concat();
        let whole = design.with_values(&all);
        marks.resize(whole.runs(), Mark::Failed);
        for &run in dropped {
            marks[run] = Mark::Dropped;
        }
        let columns = factors.iter().map(|&at| column(&design, &whole, change, at)).collect();
        let rows = all.chunks(design.factors.len()).zip(&marks);
        let values =
            rows.filter(|(_, mark)| matches!(mark, Mark::Series(_))).flat_map(|(row, _)| row);
        let (values, stride) = (values.copied().collect(), marks.len().div_ceil(MAX_POINTS).max(1));
        Self { design, values, columns, marks, names, sizes, stride }
    }

    pub(super) fn result(&self) -> Design<'_> {
        self.design.with_values(&self.values)
    }

    pub(super) fn legend(&self) -> Vec<(Mark, &str)> {
        let any = |has: fn(&Column) -> bool| self.columns.iter().any(has);
        let others = [
            (Mark::Dropped, "given up", self.marks.contains(&Mark::Dropped)),
            (Mark::Failed, "failed", self.marks.contains(&Mark::Failed)),
            (Mark::Origin, "moved from", any(|each| !each.before.is_empty())),
            (Mark::Clash, "clashing", any(|each| each.clashes.contains(&true))),
            (Mark::Gap, "empty stratum", any(|each| !each.gaps.is_empty())),
        ];
        let others = others.into_iter().filter(|key| key.2).map(|(mark, name, _)| (mark, name));
        (0..).map(Mark::Series).zip(self.names.iter().map(String::as_str)).chain(others).collect()
    }
}

/// A run's stage, or else whether it is new. Old runs with no stage come first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Old,
    Stage(u32),
    New,
}

/// The mark of each run, and the name of each series. Many stages share the marks between them.
fn series(old: usize, all: usize, stages: &[Option<u32>]) -> (Vec<Mark>, Vec<String>) {
    let group = |run: usize| match stages.get(run) {
        Some(&Some(stage)) => Group::Stage(stage),
        _ if run < old => Group::Old,
        _ => Group::New,
    };
    let mut groups: Vec<Group> = (0..all).map(group).collect();
    groups.sort_unstable();
    groups.dedup();
    let each = groups.len().div_ceil(SERIES).max(1);
    let name = |shared: &[Group]| match (shared[0], shared[shared.len() - 1]) {
        (Group::Old | Group::New, _) if groups.len() == 1 => "run".to_owned(),
        (Group::Old, Group::Stage(last)) => format!("up to stage {last}"),
        (Group::Old, _) => "old run".to_owned(),
        (Group::New, _) => "new run".to_owned(),
        (Group::Stage(first), Group::Stage(last)) if first == last => format!("stage {first}"),
        (Group::Stage(first), Group::Stage(last)) => format!("stages {first} to {last}"),
        (Group::Stage(first), _) => format!("from stage {first}"),
    };
    let mark = |run| Mark::Series(groups.partition_point(|&own| own < group(run)) / each);
    ((0..all).map(mark).collect(), groups.chunks(each).map(name).collect())
}

fn column(old: &Design, whole: &Design, change: Change, factor: usize) -> Column {
    let (mut before, mut gaps, mut clashes) = (Vec::new(), Vec::new(), vec![false; old.runs()]);
    let remaining: &[Clash] = match change {
        Change::Checked(Report { factors, .. }) => {
            let strata = factors[factor].strata;
            let share = |stratum: usize| stratum as f64 / strata as f64;
            let drawn = factors[factor].gaps.iter().filter(|_| strata <= MAX_DRAWN_STRATA);
            gaps.extend(drawn.map(|gap| share(gap.start)..share(gap.end)));
            &factors[factor].clashes
        }
        Change::Extended(made) if !made.is_latin() => &made.old_runs.factors[factor].clashes,
        Change::Repaired(repair) if repair.factors[factor].moved > 0 => {
            before = old.shares(factor);
            &[]
        }
        _ => &[],
    };
    remaining.iter().flat_map(|clash| &clash.runs).for_each(|&run| clashes[run] = true);
    let (mut shares, uncounted) = (whole.shares(factor), old.before(factor));
    let failed = whole.runs() - old.with_values(old.past.failed).runs()..whole.runs();
    for run in (0..uncounted).chain(failed).filter(|&run| !whole.is_allowed(run, factor)) {
        shares[run] = f64::NAN;
    }
    let is_discrete = old.scale(factor).levels().is_some();
    Column { shares, is_discrete, uncounted, before, clashes, gaps }
}
