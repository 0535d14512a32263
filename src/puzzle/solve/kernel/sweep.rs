//! How a pass goes over the rooks: a piece for each thread, and memory asked for early.

use crate::common::memory::prefetch;
use crate::common::parallel;

/// With fewer rooks for each thread, starting it costs about as much as it saves.
const LEAST_PIECE: usize = 1 << 18;

/// A piece may have tables of its own, so this bounds the memory.
const MOST_PIECES: usize = 16;

/// The items in one round of a loop: a cache line of rooks.
const GROUP: usize = 8;

const CACHE_LINE_BYTES: usize = 64;

/// How many items early a table's entry is asked for. It must cover a trip to main memory.
const TABLE_AHEAD: usize = 256;

/// The same for the input, which must have arrived by then.
const INPUT_AHEAD: usize = 3 * TABLE_AHEAD;

/// A table up to this size stays in the cache, and asking for its entries only costs time.
const CACHED_BYTES: usize = 1 << 19;

/// How many threads share a pass over so many rooks.
#[inline]
pub(super) fn pieces(rooks: usize) -> usize {
    match rooks / LEAST_PIECE {
        0 | 1 => 1,
        most => most.min(parallel::threads()).min(MOST_PIECES),
    }
}

/// Gives each thread a piece of `rooks`, and merges their results.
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

/// Merges what two pieces gathered.
pub(super) fn concat<T>(mut first: Vec<T>, second: Vec<T>) -> Vec<T> {
    first.extend(second);
    first
}

/// Calls `work` for each item, in a loop that is unrolled and asks for its input early.
#[inline(always)]
pub(super) fn for_each<T>(items: &[T], work: impl FnMut(&T)) {
    for_each_ahead(items, |_| (), work);
}

/// The same, and `ask` sees each item well before `work` does, to ask for what that will need.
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

/// Asks for the entry of `table` at an index, if the table is too large to stay in the cache.
#[inline(always)]
pub(super) fn asker<E>(table: &[E]) -> impl Fn(usize) + use<E> {
    let (start, is_large) = (table.as_ptr(), size_of_val(table) > CACHED_BYTES);
    move |index| {
        if is_large {
            prefetch(start, index);
        }
    }
}

/// A push that stays out of the loop around it, which leaves the registers to the usual case.
#[cold]
#[inline(never)]
pub(super) fn push_seldom<T>(items: &mut Vec<T>, item: T) {
    items.push(item);
}
