//! Messages on the shortcomings of a design that was extended with new runs, such as not being
//! Latin, and on what the user could try instead.

use super::misplaced_rows;
use super::strata::extent;
use crate::common::text::{Advice, Remedy};
use crate::common::wording::{agreeing, counted, named};
use crate::designs::latin::{Criterion, Extension, Report, Sampler};
use crate::designs::study::columns::cells::labels;
use crate::designs::study::runs::Runs;

/// How many consecutive larger sizes (numbers of runs) are tried in search of a Latin extension,
/// when the size that the user asked for does not give one.
const NEARBY_SIZES: usize = 64;

/// A message may suggest extending a design to more runs than the user asked for, but to at most
/// this many times as many.
const MAX_GROWTH: usize = 2;

/// Limits the advice to drop existing runs so that an extended design is Latin. A value of 4 means
/// that at most a quarter of them may be dropped. A single run is always within the limit.
const MAX_GIVEN_UP: usize = 4;

/// How many larger sizes (numbers of runs) are tried when new runs land on or near failed runs, in
/// search of a size that avoids them. Only sizes at which the design can be Latin count.
const OTHER_SIZES: usize = 4;

/// Limits the steps of the search for the fewest existing runs to drop so that an extended design
/// is Latin, when the answer is needed only for a message.
const ESTIMATING_STEPS: usize = 20_000_000;

/// The fewest existing runs, and the fewest new runs, needed for a warning that a factor's new
/// values lie above or below all its old ones. With fewer, that may happen by chance.
const MIN_SIDED: usize = 4;

/// The multiples of the design's number of runs that are greater than `size`: 30, 40 and so on
/// for 10 runs and a `size` of 25. Failed or deleted runs that are still to be replaced count
/// as runs.
fn multiples_after(runs: &Runs, size: usize) -> impl Iterator<Item = usize> + Clone + use<> {
    let whole = runs.whole_size().max(1);
    ((size + 1).next_multiple_of(whole)..).step_by(whole)
}

/// The numbers of runs above `to` that are worth trying as other sizes to extend the design to:
/// the nearest ones, and then multiples of its present size.
fn later_sizes(runs: &Runs, to: usize) -> impl Iterator<Item = usize> + Clone + use<> {
    let last = to + NEARBY_SIZES;
    // An added factor has fewer strata than the design has runs, so the first multiple of the
    // design's size may not be exact for that factor.
    let tries = if runs.design.added_factors().next().is_some() { NEARBY_SIZES } else { 1 };
    let multiples = multiples_after(runs, to).take(tries);
    let sizes = (to + 1..=last).chain(multiples.filter(move |&size| size > last));
    sizes.filter(move |&size| size <= MAX_GROWTH * to)
}

/// Says how a design grew from `old` runs to `size`, when no run was given up.
pub(crate) fn kept_and_added(old: usize, size: usize) -> String {
    format!("kept {} and added {}", counted(old, "run"), size - old)
}

/// Warns that the extended design is not Latin, and suggests ways to get one that is: a larger
/// size, or dropping a few old runs.
///
/// `is_explained` means that another message already gives a likely cause, such as failed runs
/// that the user has not declared. The user should fix that cause first, so the only advice then
/// is the next size that is Latin.
pub(crate) fn not_latin(runs: &Runs, made: &Extension, is_explained: bool) -> Vec<Advice> {
    let old_runs = &made.old_runs;
    let old = runs.design.runs();
    let to = old_runs.strata;
    let clashes = old_runs.factors.iter().flat_map(|each| &each.clashes);
    let mut is_clashing = vec![false; old];
    clashes.flat_map(|clash| &clash.runs).for_each(|&run| is_clashing[run] = true);
    let rows = is_clashing.iter().filter(|&&clashes| clashes).count();
    let mut notes = vec![
        Advice::plain(kept_and_added(old, to)),
        Advice::warning(format!(
            "the design is not Latin: at {to} runs, {rows} of the {old} old runs share a stratum with another run"
        )),
    ];
    let exact = runs.design.first_exact_size(later_sizes(runs, to));
    let growing = exact.map(|size| {
        let cost = counted(size - old, "new run");
        let text = format!("the next size that is Latin is {size}, with {cost}; to get it");
        Advice::plain(text).with(Remedy::To(vec![size]))
    });
    if is_explained {
        notes.extend(growing);
        return notes;
    }

    notes.extend(added_factors_alone(runs, old_runs));
    let was_latin = runs.design.first_exact_size([old]).is_some();
    notes.extend(misplaced_rows::hints(runs, was_latin).into_iter().map(Advice::plain));
    notes.push(growing.unwrap_or_else(|| {
        Advice::plain(format!("no size up to {} was found to be Latin", MAX_GROWTH * to))
    }));
    let is_cheaper = |dropped: &usize| {
        dropped * MAX_GIVEN_UP <= old.max(MAX_GIVEN_UP)
            && exact.is_none_or(|size| to + dropped < size)
    };
    let at_least = old_runs.factors.iter().map(|each| each.empty().count() - (to - old)).max();
    let dropped = at_least.filter(is_cheaper).and_then(|_| {
        Some(runs.design.fewest_to_drop(to, ESTIMATING_STEPS).ok()?.0.len()).filter(is_cheaper)
    });
    notes.extend(dropped.map(|dropped| {
        let rows = counted(dropped, "old run");
        let cost = counted(to - old + dropped, "new run");
        Advice::plain(format!("to be Latin at {to} by giving up {rows} and making {cost}"))
            .with(Remedy::Strict)
    }));
    notes
}

/// Explains why only factors that were added partway through the study are not Latin. Such a factor
/// has a stratum for each run since it was added, so a size that suits the others may not suit it.
fn added_factors_alone(runs: &Runs, old_runs: &Report) -> Option<Advice> {
    let factors = old_runs.factors.iter().enumerate();
    let clashing: Vec<usize> =
        factors.filter(|(_, factor)| !factor.clashes.is_empty()).map(|(at, _)| at).collect();
    let first = *clashing.first()?;
    clashing.iter().all(|&factor| runs.design.before(factor) > 0).then_some(())?;

    let names: Vec<&String> = clashing.iter().map(|&factor| &runs.space.names()[factor]).collect();
    let varied = runs.design.runs() - runs.design.before(first);
    Some(Advice::plain(format!(
        "runs share a stratum only in the added {}: the runs that vary {} would grow from {varied} to {}",
        named("factor", &names),
        names[0],
        old_runs.factors[first].strata
    )))
}

pub(crate) fn dropped_runs(runs: &Runs, extension: &Extension) -> [Advice; 2] {
    let Extension { dropped, proved_fewest, old_runs, .. } = extension;
    let old = runs.design.runs();
    let to = old_runs.strata;
    let count = counted(dropped.len(), "old run");
    let proof = if *proved_fewest {
        "the fewest possible"
    } else {
        "the fewest that were found, though fewer may do"
    };
    let rows: Vec<String> = dropped.iter().map(|&run| runs.row(runs.index(run))).collect();
    let gave_up = Advice::plain(format!("gave up {count}, {proof}: {}", rows.join(", ")));

    let cost = counted(to - old + dropped.len(), "new run");
    let multiple = (to + 1).next_multiple_of(runs.whole_size());
    let is_exact = runs.design.first_exact_size([multiple]).is_some();
    let other = if is_exact { "and keeps every run" } else { "but is not Latin" };
    let comparison = Advice::plain(format!(
        "this Latin design of {to} costs {cost}; the next multiple, {multiple}, costs {} {other}",
        multiple - old
    ));
    [gave_up, comparison]
}

/// Warns that new runs land on or near failed runs, and suggests a size that avoids them. A
/// size is suggested only after an extension to it has been tried.
pub(crate) fn near_failed_runs(runs: &Runs, made: &Extension, sampler: &Sampler) -> [Advice; 4] {
    let count = counted(made.retries, "new run");
    let verb = agreeing(made.retries, "lies", "lie");
    let warning =
        Advice::warning(format!("{count} {verb} close to a failed run, and may fail too"));
    let again = Advice::plain(
        "a run that failed only by accident needs no replacement, and can simply be made again",
    );
    let fence = Advice::plain(
        "if you know a condition under which runs succeed, and want every new run to meet it",
    )
    .with(Remedy::Where("CONDITION".into()));
    let quick = sampler.clone().criterion(Criterion::None).strict(false);
    let is_clear = |&size: &usize| {
        let grown = runs.grow(&[size], &quick, Remedy::To, &mut Vec::new());
        grown.is_ok_and(|(made, _)| made.retries == 0)
    };
    let to = made.old_runs.strata;
    let exact = later_sizes(runs, to).filter_map(|size| runs.design.first_exact_size([size]));
    let offer = exact.take(OTHER_SIZES).find(is_clear).map_or_else(
        || Advice::plain("a somewhat larger study would not keep away from the failed runs either"),
        |size| {
            let text =
                format!("growing the study to {size} runs would keep all new runs away from the failed ones; to do that");
            Advice::plain(text).with(Remedy::To(vec![size]))
        },
    );
    [warning, again, offer, fence]
}

/// Warns, after a study is extended, of the factors in which at least nine in ten new runs lie
/// above all the old runs, below them all, or in categories that no old run has. Widening a
/// factor's bounds has that effect, though a few new runs may still fill gaps among the old
/// ones.
pub(crate) fn apart_from_old_runs(runs: &Runs, made: &Extension) -> Option<Advice> {
    let new = runs.design.with_values(&made.new_values);
    let of_factor = |(factor, domain)| {
        let old = runs.design.column(factor).skip(runs.design.before(factor));
        let count = |is_apart: &dyn Fn(f64) -> bool| {
            new.column(factor).filter(|&value| is_apart(value)).count()
        };
        let fewest = labels(domain).map_or(0, <[_]>::len).max(MIN_SIDED);
        (old.len() >= fewest && new.runs() >= MIN_SIDED).then_some(())?;
        let (apart, how) = if labels(domain).is_some() {
            let counts = runs.design.counts(factor, made.old_runs.strata)?.0;
            let levels = domain.scale().levels()?;
            let is_unused =
                |value| usize::try_from(levels.level(value)).is_ok_and(|at| counts[at] == 0);
            (count(&is_unused), "have a value that no old run has")
        } else {
            let [low, high] = extent(old);
            let above = (count(&|value| value > high), "lie above all the old ones");
            above.max((count(&|value| value < low), "lie below all the old ones"))
        };
        let name = &runs.space.names()[factor];
        let all = new.runs();
        let which = if apart == all { "all".to_owned() } else { format!("{apart} of the") };
        (10 * apart >= 9 * all).then(|| (name, format!("{which} {all} new runs {how}")))
    };
    let is_replacement = new.runs() <= runs.counted.failed.len();
    let domains = runs.space.domains.iter().enumerate();
    let (names, findings): (Vec<_>, Vec<_>) =
        domains.filter(|_| !is_replacement).filter_map(of_factor).unzip();
    let (finding, effect) = match &findings[..] {
        [] => return None,
        [only] => (only.as_str(), "its effect"),
        _ => ("nearly all new runs lie where no old run does", "their effects"),
    };
    Some(Advice::warning(format!(
        "in {}, {finding}, so anything else that changes between the batches will look like {effect}",
        named("factor", &names)
    )))
}
