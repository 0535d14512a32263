//! Runs jobs on several threads when that saves time. No result depends on the number of threads.

use std::cell::Cell;
use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::thread;

/// The least work that is worth a thread of its own, counted in items such as the elements of an
/// array. For less work, starting the thread costs more time than it saves.
const THREAD_THRESHOLD: usize = 100_000;

/// The limit on the number of threads that [`set_threads`] was last given. 0 means one thread for
/// each core.
static LIMIT: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    /// The number of threads that the current job may use, or `None` outside any job. Each job gets
    /// a share of its parent's threads, so that nested jobs together keep to the limit.
    static ALLOWANCE: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Limits each later call into this library to `threads` threads, counting the calling thread.
///
/// The default is 0, which means one for each core. No result depends on the number.
///
/// ```
/// // This program keeps the cores busy itself.
/// nrooks::set_threads(1);
/// assert_eq!(nrooks::min_moves(&[[0, 0], [1, 0], [1, 1]]), Ok(3));
/// ```
pub fn set_threads(threads: usize) {
    LIMIT.store(threads, Ordering::Relaxed);
}

/// Returns how many threads the caller, and all the jobs that it starts, may use at once.
pub(crate) fn threads() -> usize {
    static CORES: OnceLock<usize> = OnceLock::new();
    ALLOWANCE.get().unwrap_or_else(|| match LIMIT.load(Ordering::Relaxed) {
        0 => *CORES.get_or_init(|| thread::available_parallelism().map_or(1, NonZero::get)),
        limit => limit,
    })
}

/// Runs `job` on this thread, and allows the job to use up to `threads` threads.
pub(crate) fn allowing<T>(threads: usize, job: impl FnOnce() -> T) -> T {
    struct Restore(Option<usize>);
    impl Drop for Restore {
        fn drop(&mut self) {
            ALLOWANCE.set(self.0);
        }
    }
    let _also_after_a_panic = Restore(ALLOWANCE.replace(Some(threads)));
    job()
}

/// Runs two jobs that each work through `items` items. The jobs run side by side if there are
/// enough items and a second thread is allowed.
pub(crate) fn join<A: Send, B>(
    items: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B,
) -> (A, B) {
    let threads = if items < THREAD_THRESHOLD { 1 } else { threads() };
    if threads == 1 {
        return (first(), second());
    }
    // A sandbox may forbid threads, and a failed spawn drops its closure. So the new thread only
    // borrows the first job, which can still run here if the spawn fails.
    let mut job = Some(|| allowing(threads / 2, first));
    let mut result = None;
    let second = thread::scope(|scope| {
        _ = thread::Builder::new().spawn_scoped(scope, || result = job.take().map(|job| job()));
        allowing(threads.div_ceil(2), second)
    });
    match (result, job) {
        (Some(first), _) => (first, second),
        (None, Some(job)) => (job(), second),
        (None, None) => unreachable!("the scope passes on a panic of the job"),
    }
}

/// Returns the results of `job(0)` to `job(jobs − 1)`, in order. `items` is the number of items
/// that each job works through, and decides how many threads are worth starting.
pub(crate) fn map<T: Send>(jobs: usize, items: usize, job: impl Fn(usize) -> T + Sync) -> Vec<T> {
    let worthwhile = jobs.min(jobs.saturating_mul(items) / THREAD_THRESHOLD);
    if worthwhile < 2 {
        return (0..jobs).map(job).collect();
    }
    let threads = threads();
    let workers = worthwhile.min(threads);
    let next = AtomicUsize::new(0);
    let done = Mutex::new(Vec::with_capacity(jobs));
    let work = || {
        while let Some(index) = Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < jobs) {
            let result = allowing(threads / workers, || job(index));
            done.lock().unwrap_or_else(PoisonError::into_inner).push((index, result));
        }
    };
    thread::scope(|scope| {
        // If a thread cannot be started, the other threads take its jobs.
        for _ in 1..workers {
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    done.sort_unstable_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Runs `job` on each of `parts`, such as the chunks of a slice, and returns the results in order.
/// Each part has about `items` items.
pub(crate) fn each<P: Send, T: Send>(
    parts: impl Iterator<Item = P>,
    items: usize,
    job: impl Fn(P) -> T + Sync,
) -> Vec<T> {
    let parts: Vec<_> = parts.map(|part| Mutex::new(Some(part))).collect();
    let taken = |index: usize| parts[index].lock().ok()?.take();
    map(parts.len(), items, |index| taken(index).map(&job)).into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::time::Duration;

    use super::*;

    /// Runs test jobs through nested calls of `map` inside a `join`, with at most `threads` threads
    /// allowed. Returns the most jobs that ran at once, and the number of different threads that
    /// ran jobs.
    fn crowd(threads: usize) -> (usize, usize) {
        let at_work = AtomicUsize::new(0);
        let most = AtomicUsize::new(0);
        let job = |_| {
            most.fetch_max(at_work.fetch_add(1, Ordering::SeqCst) + 1, Ordering::SeqCst);
            thread::sleep(Duration::from_millis(2));
            at_work.fetch_sub(1, Ordering::SeqCst);
            thread::current().id()
        };
        let many = || map(2, THREAD_THRESHOLD, |_| map(8, THREAD_THRESHOLD, job)).concat();
        let (first, second) = allowing(threads, || join(THREAD_THRESHOLD, many, many));
        (most.into_inner(), first.into_iter().chain(second).collect::<HashSet<_>>().len())
    }

    #[test]
    fn jobs_within_jobs_keep_to_the_limit() {
        for threads in 1..=5 {
            let (at_once, used) = crowd(threads);
            assert!(at_once <= threads && (used > 1) == (threads > 1), "{threads}");
        }
    }

    #[test]
    fn results_come_in_order_with_any_number_of_threads() {
        for threads in 1..=5 {
            let squares = allowing(threads, || map(7, THREAD_THRESHOLD, |job| job * job));
            assert_eq!(squares, [0, 1, 4, 9, 16, 25, 36]);
        }
    }
}
