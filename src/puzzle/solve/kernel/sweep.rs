//! Runs a pass over the rooks, giving each thread one piece of them and prefetching memory.

use crate::common::memory::prefetch;
use crate::common::parallel;

/// The fewest rooks that are worth a thread. With fewer, starting the thread costs about as much as
/// it saves.
const LEAST_PIECE: usize = 1 << 18;

/// The most threads that one pass over the rooks is split between. Each may have tables of its own,
/// so this bounds the memory.
const MOST_PIECES: usize = 16;

/// How many items one iteration of the unrolled loop handles: as many rooks as fill a cache line.
const GROUP: usize = 8;

const CACHE_LINE_BYTES: usize = 64;

/// How far ahead, in items, a loop prefetches the lookup-table entry that an item will need.
/// Working through that many items must take at least as long as a load from main memory.
const TABLE_AHEAD: usize = 256;

/// How far ahead, in items, a loop prefetches its input. An item must be in the cache before the
/// lookup-table entry that it needs can be prefetched.
const INPUT_AHEAD: usize = 3 * TABLE_AHEAD;

/// The size in bytes up to which a lookup table stays in the cache, so that prefetching its entries
/// only costs time.
const CACHED_BYTES: usize = 1 << 19;

/// How many threads share a pass over this number of rooks.
#[inline]
pub(super) fn pieces(rooks: usize) -> usize {
    match rooks / LEAST_PIECE {
        0 | 1 => 1,
        most => most.min(parallel::threads()).min(MOST_PIECES),
    }
}

/// Splits `rooks` into one slice for each thread, runs `job` on each slice, and combines the
/// results with `merge`.
#[inline]
pub(super) fn in_pieces<R: Sync, T: Send>(
    rooks: &[R],
    job: impl Fn(&[R]) -> T + Sync,
    merge: impl FnMut(T, T) -> T,
) -> T {
    let pieces = pieces(rooks.len());
    if pieces == 1 {
        return job(rooks);
    }
    let border = |piece: usize| piece * rooks.len() / pieces;
    let piece = |piece| job(&rooks[border(piece)..border(piece + 1)]);
    let results = parallel::map(pieces, LEAST_PIECE, piece);
    results.into_iter().reduce(merge).expect("there are several pieces")
}

/// Appends `second` to `first`, to merge the lists that two threads gathered.
pub(super) fn concat<T>(mut first: Vec<T>, second: Vec<T>) -> Vec<T> {
    first.extend(second);
    first
}

/// Calls `work` for each item, in a loop that is unrolled and prefetches its input.
#[inline(always)]
pub(super) fn for_each<T>(items: &[T], work: impl FnMut(&T)) {
    for_each_ahead(items, |_| (), work);
}

/// Calls `work` for each item, as `for_each` does. It also calls `ask` on items well before `work`
/// reaches them, so that `ask` can prefetch what `work` will need.
#[inline(always)]
pub(super) fn for_each_ahead<T>(items: &[T], ask: impl Fn(&T), mut work: impl FnMut(&T)) {
    let (groups, rest) = items.as_chunks::<GROUP>();
    for (index, group) in groups.iter().enumerate() {
        for item in (0..GROUP).step_by(CACHE_LINE_BYTES / size_of::<T>()) {
            prefetch(group.as_ptr(), INPUT_AHEAD + item);
        }
        if let Some(upcoming) = groups.get(index + TABLE_AHEAD / GROUP) {
            for item in upcoming {
                ask(item);
            }
        }
        for item in group {
            work(item);
        }
    }
    for item in rest {
        work(item);
    }
}

/// Returns a function that prefetches the entry of `table` at an index. The function does nothing
/// if the table is small enough to stay in the cache.
#[inline(always)]
pub(super) fn asker<E>(table: &[E]) -> impl Fn(usize) + use<E> {
    let start = table.as_ptr();
    let is_large = size_of_val(table) > CACHED_BYTES;
    move |index| {
        if is_large {
            prefetch(start, index);
        }
    }
}

/// Pushes `item`, for a loop that seldom does so. The push is never inlined, which leaves the
/// loop's registers to the usual case.
#[cold]
#[inline(never)]
pub(super) fn push_seldom<T>(items: &mut Vec<T>, item: T) {
    items.push(item);
}
