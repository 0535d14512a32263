//! The loops that are tuned for the cache. `docs/performance.md` has what each choice gains.

pub(crate) mod counting;
mod prefetch;
pub(super) mod shared_cell;
