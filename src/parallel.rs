//! Jobs on several threads, when that pays. No result depends on how many there are.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

/// Below this many items, starting a thread costs more than it saves.
const THREAD_THRESHOLD: usize = 100_000;

/// How many threads may work at once.
fn threads() -> usize {
    static THREADS: OnceLock<usize> = OnceLock::new();
    *THREADS.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get))
}

/// Runs two jobs that each work through `items` items, on two threads if there are enough.
pub(crate) fn join<A: Send, B>(
    items: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    if items < THREAD_THRESHOLD || threads() == 1 {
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
    let worthwhile = jobs.min(jobs.saturating_mul(items) / THREAD_THRESHOLD);
    if worthwhile < 2 {
        return (0..jobs).map(job).collect();
    }
    let (next, done) = (AtomicUsize::new(0), Mutex::new(Vec::with_capacity(jobs)));
    let work = || {
        while let Some(index) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < jobs) {
            let result = job(index);
            done.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
        }
    };
    thread::scope(|scope| {
        // Where a thread cannot start, the others take its jobs.
        for _ in 1..worthwhile.min(threads()) {
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    done.sort_unstable_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}
