//! The runs that a plot shows, each with the symbol that it is drawn with.

use std::ops::Range;

use super::marks::{Mark, SERIES};
use crate::designs::latin::space::warp::Warp;
use crate::designs::latin::{Clash, Design, Extension, Repair, Report};

/// The most runs that one scatter plot shows before they are thinned out. Failed runs, and the
/// rings around runs that share a stratum, are limited separately.
const MAX_POINTS: usize = 1500;

/// With more strata than this, a plot does not shade a factor's empty strata, because their bands
/// would blur together.
const MAX_DRAWN_STRATA: usize = 100;

/// What was done to the design that is plotted.
#[derive(Clone, Copy)]
pub enum Change<'a> {
    /// The design was checked for being a Latin hypercube, and this is the check's report.
    Checked(&'a Report),
    /// New runs were added to the design, as this `Extension` describes.
    Extended(&'a Extension),
    /// Runs with these values were chosen from a table of candidate runs and added to the design.
    Selected(&'a [f64]),
    /// Values of the design's runs were moved to make it Latin, as this `Repair` describes.
    Repaired(&'a Repair),
}

/// The data that a plot needs about one factor: the runs' positions on its axis, and the faults to
/// highlight.
pub(super) struct Column {
    /// Each run's position on the axis, from 0 to 1. A failed run, or a run made before the factor
    /// was added, may have a value that the factor does not allow. Its position is then NaN.
    pub shares: Vec<f64>,
    pub is_discrete: bool,
    /// How many runs came before the factor was added, and so do not count for the factor.
    pub uncounted: usize,
    /// Each run's position on this factor's axis, from 0 to 1, before a repair moved values to make
    /// the design Latin. The list is empty if no repair moved this factor.
    pub before: Vec<f64>,
    /// For each existing run, whether it still shares a stratum of this factor with another run
    /// after the plotted operation.
    pub clashes: Vec<bool>,
    /// The stretches of this factor's strata that hold no run, as ranges of positions from 0 to 1
    /// along the axis.
    pub gaps: Vec<Range<f64>>,
    /// How the design's region reshapes the factor's strata, if it does.
    pub warp: Option<Warp>,
}

pub(super) struct Shown<'a> {
    design: Design<'a>,
    /// The runs' values after the plotted operation, such as an extension or a repair, without the
    /// runs that failed or were given up.
    values: Vec<f64>,
    pub columns: Vec<Column>,
    /// The symbol that each run is drawn with: first the existing runs, then the new runs, then
    /// those outside the region, and last the failed runs.
    pub marks: Vec<Mark>,
    names: Vec<String>,
    /// The numbers of runs at which the design should be a Latin hypercube, one for each stage in
    /// which it grows.
    pub sizes: Vec<usize>,
    /// Thins out a crowded scatter plot: only one run in this many is drawn.
    pub stride: usize,
}

impl<'a> Shown<'a> {
    pub(super) fn of(
        design: Design<'a>,
        change: Change,
        stages: &[Option<u32>],
        outside: &[f64],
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
        marks.extend(outside.chunks(design.factors.len()).map(|_| Mark::Outside));
        let all = [&all, outside, design.past.failed].concat();
        let whole = design.with_values(&all);
        marks.resize(whole.runs(), Mark::Failed);
        for &run in dropped {
            marks[run] = Mark::Dropped;
        }
        let columns = factors.iter().map(|&at| column(&design, &whole, change, at)).collect();
        let rows = all.chunks(design.factors.len()).zip(&marks);
        let values =
            rows.filter(|(_, mark)| matches!(mark, Mark::Series(_))).flat_map(|(row, _)| row);
        let values = values.copied().collect();
        let stride = marks.len().div_ceil(MAX_POINTS).max(1);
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
            (Mark::Outside, "outside the constraints", self.marks.contains(&Mark::Outside)),
            (Mark::Origin, "moved from", any(|each| !each.before.is_empty())),
            (Mark::Clash, "clashing", any(|each| each.clashes.contains(&true))),
            (Mark::Gap, "empty stratum", any(|each| !each.gaps.is_empty())),
        ];
        let others = others.into_iter().filter(|key| key.2).map(|(mark, name, _)| (mark, name));
        (0..).map(Mark::Series).zip(self.names.iter().map(String::as_str)).chain(others).collect()
    }
}

/// The group that decides a run's colour and shape in a plot: its stage (batch of runs) if it has
/// one, and otherwise old or new. Old runs with no stage sort first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Old,
    Stage(u32),
    New,
}

/// Divides the runs into a plot's series, by stage or as old and new. Returns each run's symbol,
/// and each series' name for the legend. If there are more groups of runs than symbols,
/// neighbouring groups share a series.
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
    let mark = |run| Mark::Series(groups.partition_point(|&listed| listed < group(run)) / each);
    ((0..all).map(mark).collect(), groups.chunks(each).map(name).collect())
}

fn column(old: &Design, whole: &Design, change: Change, factor: usize) -> Column {
    let warp = old.region.and_then(|region| region.warp(factor)).cloned();
    let follows = old.region.is_some_and(|region| region.rules.follows(factor));
    let mut before = Vec::new();
    let mut gaps = Vec::new();
    let mut clashes = vec![false; old.runs()];
    let remaining: &[Clash] = match change {
        Change::Checked(Report { factors, .. }) => {
            let strata = factors[factor].strata;
            let share = |stratum: usize| position(warp.as_ref(), stratum as f64 / strata as f64);
            let drawn =
                factors[factor].gaps.iter().filter(|_| strata <= MAX_DRAWN_STRATA && !follows);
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
    let mut shares = whole.shares(factor);
    let uncounted = old.before(factor);
    let failed = whole.runs() - old.with_values(old.past.failed).runs()..whole.runs();
    for run in (0..uncounted).chain(failed).filter(|&run| !whole.is_allowed(run, factor)) {
        shares[run] = f64::NAN;
    }
    let is_discrete = old.scale(factor).levels().is_some();
    Column { shares, is_discrete, uncounted, before, clashes, gaps, warp }
}

/// Where a factor's axis has the border between strata that `share` of the runs are due to lie
/// below.
pub(super) fn position(warp: Option<&Warp>, share: f64) -> f64 {
    warp.map_or(share, |warp| warp.plain_share(share))
}
