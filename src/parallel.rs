//! Two jobs at once, when that pays.

use std::ops::Range;
use std::thread;

/// Below this many items, starting a thread costs more than it saves.
const THREAD_THRESHOLD: usize = 100_000;

/// Runs two jobs that each work through `items` items, on two threads if there are enough.
pub(crate) fn join<A: Send, B>(
    items: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    if items < THREAD_THRESHOLD {
        return (first(), second());
    }
    // A sandbox may forbid threads, and a failed spawn would drop the job, so it gets only a loan.
    let (mut job, mut result) = (Some(first), None);
    let second = thread::scope(|scope| {
        _ = thread::Builder::new().spawn_scoped(scope, || result = job.take().map(|job| job()));
        second()
    });
    match (result, job) {
        (Some(first), _) => (first, second),
        (None, Some(job)) => (job(), second),
        (None, None) => unreachable!("the scope passes on a panic of the job"),
    }
}

/// `job(0)` to `job(jobs − 1)`, each of which works through `items` items.
pub(crate) fn map<T: Send>(jobs: usize, items: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let half = jobs / 2;
    let run = |range: Range<usize>| range.map(&job).collect::<Vec<T>>();
    let (mut first, second) = join(half.saturating_mul(items), || run(0..half), || run(half..jobs));
    first.extend(second);
    first
}
