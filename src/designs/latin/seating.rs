//! Matches as many runs as possible to separate strata of one factor. Such a matching is called a
//! *seating*, and a run's stratum is its *seat*.
//!
//! Because of borders and rounding, a run may count for an interval of strata, its *span*. So this
//! is maximum matching in a convex bipartite graph, which Glover (1967), "Maximum matching in a
//! convex bipartite graph", solved by a greedy rule that serves first the interval that ends first.
//! The form used here takes the runs in order of their spans' upper ends, and gives each the lowest
//! free stratum in its span. A union-find structure finds that stratum.
//!
//! A run that finds no seat is one of *k* + 1 runs whose spans all lie within *k* strata, which
//! proves that no seating holds them all. This is the condition of Hall (1935), "On representatives
//! of subsets".

use std::ops::Range;

const NOBODY: u32 = u32::MAX;

/// A reason why a factor is not Latin: a group of runs that all lie in a range of strata, and
/// outnumber those strata. With exact values, the range is a single stratum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The range of strata that too many runs compete for.
    pub strata: Range<usize>,
    /// The indices of the runs that compete for too few strata, in rising order.
    pub runs: Vec<usize>,
}

/// The strata `first..=last` that one value may be counted in, as when it is on a border or was
/// rounded. `floor` is the stratum among them that holds the value itself, with no allowance for
/// rounding.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub first: u32,
    pub floor: u32,
    pub last: u32,
}

/// A maximum matching of runs to the strata of one factor, which gives as many runs as possible a
/// stratum each. A run is identified by its index in `spans`.
pub(super) struct Seating<'a> {
    spans: &'a [Span],
    /// The index of the run that is matched to each stratum, or `NOBODY` if the stratum is empty.
    occupants: Vec<u32>,
    /// The runs that got no stratum in the matching, sorted by the last stratum that each could
    /// have taken.
    pub unseated: Vec<u32>,
    /// Whether the matching of runs to strata fills more strata than simply putting each run in the
    /// stratum that holds its value.
    pub beats_floor: bool,
}

impl<'a> Seating<'a> {
    /// Matches as many runs as possible to separate strata, each within the run's range in `spans`.
    /// For n runs this takes O(n log n + strata).
    pub(super) fn new(spans: &'a [Span], strata: usize) -> Self {
        let by_floor = by_floor(spans, strata);
        let filled_by_floor = by_floor.iter().filter(|&&run| run != NOBODY).count();
        if filled_by_floor == spans.len() {
            return Self { spans, occupants: by_floor, unseated: Vec::new(), beats_floor: false };
        }

        // The run whose span ends first has the least choice, and takes the lowest seat it can.
        let mut order: Vec<u64> =
            spans.iter().zip(0..).map(|(span, run)| u64::from(span.last) << 32 | run).collect();
        order.sort_unstable();
        let mut occupants = vec![NOBODY; strata];
        let mut unseated = Vec::new();
        let mut next_free: Vec<u32> = (0..=strata as u32).collect();
        for run in order.into_iter().map(|entry| entry as u32) {
            let span = spans[run as usize];
            let mut seat = span.first as usize;
            while next_free[seat] as usize != seat {
                next_free[seat] = next_free[next_free[seat] as usize];
                seat = next_free[seat] as usize;
            }
            if seat <= span.last as usize {
                occupants[seat] = run;
                next_free[seat] += 1;
            } else {
                unseated.push(run);
            }
        }
        let beats_floor = spans.len() - unseated.len() > filled_by_floor;
        Self { spans, occupants, unseated, beats_floor }
    }

    pub(super) fn filled(&self) -> usize {
        self.spans.len() - self.unseated.len()
    }

    /// The strata that stay empty when the runs are matched to strata. None of them holds the value
    /// of any run, so new runs can go there.
    pub(super) fn empty(&self) -> Vec<u32> {
        let mut seats = vec![NOBODY; self.spans.len()];
        let mut is_empty = vec![true; self.occupants.len()];
        for (stratum, &run) in (0..).zip(&self.occupants).filter(|&(_, &run)| run != NOBODY) {
            seats[run as usize] = stratum;
            is_empty[stratum as usize] = false;
        }
        // Move a run back to its `floor` stratum if that stratum is empty. The seat that it leaves
        // may be the `floor` stratum of another run, which then moves back too.
        let natives = by_floor(self.spans, self.occupants.len());
        for start in 0..natives.len() {
            let mut home = start;
            while is_empty[home] && natives[home] != NOBODY {
                let left =
                    std::mem::replace(&mut seats[natives[home] as usize], home as u32) as usize;
                is_empty[home] = false;
                is_empty[left] = true;
                home = left;
            }
        }
        (0..).zip(is_empty).filter_map(|(stratum, is_empty)| is_empty.then_some(stratum)).collect()
    }

    /// The runs that, in order to fill more strata, are matched to a stratum other than the one
    /// that holds their value. Each comes with the stratum that it was matched to.
    pub(super) fn displaced(&self) -> Vec<(usize, u32)> {
        let natives = by_floor(self.spans, self.occupants.len());
        let mut displaced = Vec::new();
        let mut is_seen = vec![false; natives.len()];
        // If a stratum is filled though it is no run's `floor`, a chain of moves leads to it.
        // Follow the chain back, and keep it only if it starts in a stratum that is still occupied.
        for mut seat in (0..natives.len()).filter(|&seat| natives[seat] == NOBODY) {
            let before = displaced.len();
            while let Some(span) = self.spans.get(self.occupants[seat] as usize)
                && span.floor as usize != seat
                && !std::mem::replace(&mut is_seen[seat], true)
            {
                displaced.push((self.occupants[seat] as usize, seat as u32));
                seat = span.floor as usize;
            }
            if self.occupants[seat] == NOBODY {
                displaced.truncate(before);
            }
        }
        displaced
    }

    /// Finds the ranges of strata to which more runs are confined than the range has strata. Takes
    /// O(strata).
    pub(super) fn clashes(&self) -> Vec<Clash> {
        let mut stretches: Vec<(Range<u32>, usize)> = Vec::new();
        for (index, &run) in self.unseated.iter().enumerate() {
            let mut first_unseated = index;
            let stretch = self.confinement(run, |stratum| {
                let (earlier, from) =
                    stretches.pop_if(|(earlier, _)| earlier.contains(&stratum))?;
                first_unseated = from;
                Some(earlier.start)
            });
            stretches.push((stretch, first_unseated));
        }
        let ends = stretches.iter().skip(1).map(|&(_, from)| from).chain([self.unseated.len()]);
        let clash = |((stretch, from), to): (&(Range<u32>, usize), usize)| {
            let strata = stretch.start as usize..stretch.end as usize;
            let runs = self.occupants[strata.clone()].iter().chain(&self.unseated[*from..to]);
            let mut runs: Vec<usize> = runs.map(|&run| run as usize).collect();
            runs.sort_unstable();
            Clash { strata, runs }
        };
        stretches.iter().zip(ends).map(clash).collect()
    }

    /// Returns k + 1 runs that are all confined to the same k strata: the run `unseated`, which got
    /// no stratum in the matching, and the k runs that got those strata. At least one of these runs
    /// must be dropped.
    pub(super) fn conflict(&self, unseated: u32) -> Vec<u32> {
        let Range { start, end } = self.confinement(unseated, |_| None);
        [&self.occupants[start as usize..end as usize], &[unseated]].concat()
    }

    /// Finds the range of strata that shows why the run `unseated` got no stratum in the matching.
    /// It starts from the strata that this run could take, and widens until no run that is matched
    /// within the range could move out of it.
    ///
    /// Only the lower end of the range moves. The runs in the range were matched before `unseated`,
    /// so none of them can take a stratum above the last that `unseated` can take.
    ///
    /// Given a stratum in a range that was found earlier, `known` may return the start of that
    /// range. This saves scanning the range again.
    fn confinement(&self, unseated: u32, mut known: impl FnMut(u32) -> Option<u32>) -> Range<u32> {
        let span = self.spans[unseated as usize];
        let mut start = span.first;
        let mut seen = span.last + 1;
        while seen > start {
            seen = known(seen - 1).unwrap_or(seen - 1);
            start = start.min(self.spans[self.occupants[seen as usize] as usize].first).min(seen);
        }
        start..span.last + 1
    }
}

/// For each stratum, one of the runs whose value lies in it with no allowance for rounding, or
/// `NOBODY` if there is none.
fn by_floor(spans: &[Span], strata: usize) -> Vec<u32> {
    let mut runs = vec![NOBODY; strata];
    for (span, run) in spans.iter().zip(0..) {
        runs[span.floor as usize] = run;
    }
    runs
}
