//! Two jobs at once, when that pays.

use std::ops::Range;
use std::{panic, thread};

/// Whether a second thread saves more than it costs to start, on work through this many items.
pub(crate) fn pays(items: usize) -> bool {
    items >= 100_000
}

/// Runs two jobs that each work through `items` items, on two threads if there are enough.
pub(crate) fn join<A: Send, B>(
    items: usize,
    first: impl Fn() -> A + Sync,
    second: impl FnOnce() -> B,
) -> (A, B) {
    if !pays(items) {
        return (first(), second());
    }
    thread::scope(|scope| {
        let spawned = thread::Builder::new().spawn_scoped(scope, &first);
        let second = second();
        let first = match spawned {
            Ok(thread) => thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)),
            // A sandbox may forbid threads.
            Err(_) => first(),
        };
        (first, second)
    })
}

/// `job(0)` to `job(jobs − 1)`, each of which works through `items` items.
pub(crate) fn map<T: Send>(jobs: usize, items: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let half = jobs / 2;
    let run = |range: Range<usize>| range.map(&job).collect::<Vec<T>>();
    let (mut first, second) = join(half.saturating_mul(items), || run(0..half), || run(half..jobs));
    first.extend(second);
    first
}
