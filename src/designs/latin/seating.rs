//! Seats runs in the strata of one factor, as many as can be: a matching of points to intervals.

use std::ops::Range;

const NOBODY: u32 = u32::MAX;

/// More runs than the strata that they are confined to. With exact values, that is one stratum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The strata.
    pub strata: Range<usize>,
    /// The runs, in order.
    pub runs: Vec<usize>,
}

/// The strata that one value may count for, and among them the one that a plain `floor` gives.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub first: u32,
    pub floor: u32,
    pub last: u32,
}

/// A largest seating. Runs are known by their index in `spans`.
pub(super) struct Seating<'a> {
    spans: &'a [Span],
    /// The run in each stratum.
    occupants: Vec<u32>,
    /// The runs that found no seat, in order of their spans' upper ends.
    pub unseated: Vec<u32>,
    /// Whether `floor` alone seats fewer.
    pub beats_floor: bool,
}

impl<'a> Seating<'a> {
    /// O(n log n + strata).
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
        let (mut occupants, mut unseated) = (vec![NOBODY; strata], Vec::new());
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

    /// The strata left empty. None of them holds a run by `floor`, so new runs can go there.
    pub(super) fn empty(&self) -> Vec<u32> {
        let mut seats = vec![NOBODY; self.spans.len()];
        let mut is_empty = vec![true; self.occupants.len()];
        for (stratum, &run) in (0..).zip(&self.occupants).filter(|&(_, &run)| run != NOBODY) {
            seats[run as usize] = stratum;
            is_empty[stratum as usize] = false;
        }
        // A run goes home to its `floor` if that is empty, which may free another's home in turn.
        let natives = by_floor(self.spans, self.occupants.len());
        for start in 0..natives.len() {
            let mut home = start;
            while is_empty[home] && natives[home] != NOBODY {
                let left =
                    std::mem::replace(&mut seats[natives[home] as usize], home as u32) as usize;
                (is_empty[home], is_empty[left]) = (false, true);
                home = left;
            }
        }
        (0..).zip(is_empty).filter_map(|(stratum, is_empty)| is_empty.then_some(stratum)).collect()
    }

    /// The runs that fill more strata by sitting beside their `floor`, each with its seat.
    pub(super) fn displaced(&self) -> Vec<(usize, u32)> {
        let natives = by_floor(self.spans, self.occupants.len());
        let (mut displaced, mut is_seen) = (Vec::new(), vec![false; natives.len()]);
        // A stratum that is no run's floor is filled by a chain of moves from a crowded one.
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

    /// The stretches of strata that more runs are confined to than they can seat. O(strata).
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

    /// An unseated run and the k others that it is confined to k strata with. One of them must go.
    pub(super) fn conflict(&self, unseated: u32) -> Vec<u32> {
        let Range { start, end } = self.confinement(unseated, |_| None);
        [&self.occupants[start as usize..end as usize], &[unseated]].concat()
    }

    /// Widens an unseated run's span until no occupant could move out of it.
    ///
    /// Only its lower end moves, since occupants were seated earlier, so their spans end no later.
    /// `known` may say where a stretch that holds a stratum starts, to save going through it again.
    fn confinement(&self, unseated: u32, mut known: impl FnMut(u32) -> Option<u32>) -> Range<u32> {
        let span = self.spans[unseated as usize];
        let (mut start, mut seen) = (span.first, span.last + 1);
        while seen > start {
            seen = known(seen - 1).unwrap_or(seen - 1);
            start = start.min(self.spans[self.occupants[seen as usize] as usize].first).min(seen);
        }
        start..span.last + 1
    }
}

/// For each stratum, some run that `floor` puts there.
fn by_floor(spans: &[Span], strata: usize) -> Vec<u32> {
    let mut runs = vec![NOBODY; strata];
    for (span, run) in spans.iter().zip(0..) {
        runs[span.floor as usize] = run;
    }
    runs
}
