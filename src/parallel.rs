//! Two jobs at once, when that pays.

use std::{panic, thread};

/// Below this many items, starting a thread costs more than it saves.
pub(crate) const THREAD_THRESHOLD: usize = 200_000;

/// Runs two jobs that each work through `items` items, on two threads if there are enough.
pub(crate) fn join<A: Send, B>(
    items: usize,
    first: impl Fn() -> A + Sync,
    second: impl FnOnce() -> B,
) -> (A, B) {
    if items < THREAD_THRESHOLD {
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
