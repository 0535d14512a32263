//! Ways to add up the moves along one axis, all but one of them wrong.

use std::collections::BTreeSet;

use crate::{Axis, Board, Cell};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Right,
    Skipped,
    /// With the other axis's lines.
    Mistaken,
    Unsorted,
    Descending,
    /// In the order of the other axis, with ties as they were given.
    ByOtherAxis,
    /// In the order of the other axis, with ties sorted.
    ByBothAxes,
    /// In the order of the numbers' text, when the first line is this.
    ByText(u32),
    /// Each line once, however many rooks it has.
    Distinct,
    /// Each target is off by this much.
    Shifted(i128),
    /// With no `abs`, and times this sign.
    Signed(i128),
    AbsOfSum,
    /// Only the moves whose gap has this sign.
    OneDirection(i128),
    /// Each line's surplus alone, or only those above zero.
    NoRunningSum {
        counts_empty_lines: bool,
    },
    /// The running surplus, times this sign, is never let below zero.
    Clamped(i128),
    /// The running sum of the counts, with nothing left behind in each line.
    NoneLeftBehind,
    /// Each rook too many goes to the nearest empty line. A tie goes by this sign.
    NearestEmpty {
        is_sorted: bool,
        tie: i128,
    },
}

pub const WRONG_WAYS: [Way; 25] = [
    Way::Skipped,
    Way::Mistaken,
    Way::Unsorted,
    Way::Descending,
    Way::ByOtherAxis,
    Way::ByBothAxes,
    Way::ByText(0),
    Way::ByText(1),
    Way::Distinct,
    Way::Shifted(1),
    Way::Shifted(-1),
    Way::Signed(1),
    Way::Signed(-1),
    Way::AbsOfSum,
    Way::OneDirection(1),
    Way::OneDirection(-1),
    Way::NoRunningSum { counts_empty_lines: true },
    Way::NoRunningSum { counts_empty_lines: false },
    Way::Clamped(1),
    Way::Clamped(-1),
    Way::NoneLeftBehind,
    Way::NearestEmpty { is_sorted: true, tie: 1 },
    Way::NearestEmpty { is_sorted: true, tie: -1 },
    Way::NearestEmpty { is_sorted: false, tie: 1 },
    Way::NearestEmpty { is_sorted: false, tie: -1 },
];

impl Way {
    pub fn moves(self, board: &Board, axis: Axis) -> i128 {
        let lines = self.lines(board, axis);
        let (gaps, surpluses) = (|| gaps(&lines), || surpluses(&lines));
        match self {
            Self::Skipped => 0,
            Self::Shifted(by) => gaps().map(|gap| (gap - by).abs()).sum(),
            Self::Signed(sign) => sign * gaps().sum::<i128>(),
            Self::AbsOfSum => gaps().sum::<i128>().abs(),
            Self::OneDirection(sign) => gaps().map(|gap| (sign * gap).max(0)).sum(),
            Self::NoRunningSum { counts_empty_lines } => {
                surpluses().filter(|&own| own > 0 || counts_empty_lines).map(i128::abs).sum()
            }
            Self::Clamped(sign) => running(surpluses(), |sum, own| (sum + sign * own).max(0)).sum(),
            Self::NoneLeftBehind => running(surpluses(), |sum, own| sum + own + 1).sum(),
            Self::NearestEmpty { tie, .. } => to_nearest_empty(&lines, tie),
            _ => gaps().map(i128::abs).sum(),
        }
    }

    /// The rooks' lines, in the order in which it takes them.
    pub fn lines(self, board: &Board, axis: Axis) -> Vec<u32> {
        let pair = |rook: &Cell| {
            if (axis == Axis::Row) == (self == Self::Mistaken) {
                (rook.col, rook.row)
            } else {
                (rook.row, rook.col)
            }
        };
        let mut rooks: Vec<(u32, u32)> = board.rooks().iter().map(pair).collect();
        match self {
            Self::Unsorted | Self::NearestEmpty { is_sorted: false, .. } => {}
            Self::Descending => rooks.sort_unstable_by(|a, b| b.cmp(a)),
            Self::ByOtherAxis => rooks.sort_by_key(|&(_, other)| other),
            Self::ByBothAxes => rooks.sort_by_key(|&(line, other)| (other, line)),
            Self::ByText(first) => rooks.sort_by_cached_key(|(line, _)| (line + first).to_string()),
            _ => rooks.sort_unstable(),
        }
        rooks.dedup_by(|a, b| self == Self::Distinct && a.0 == b.0);
        rooks.into_iter().map(|(line, _)| line).collect()
    }

    pub fn describe(self, axes: &str) -> String {
        match self {
            Self::Right => String::new(),
            Self::Skipped => format!("leaving out the {axes}"),
            Self::Mistaken => format!("taking the other axis in place of the {axes}"),
            Self::Unsorted => format!("not sorting the {axes}"),
            Self::Descending => format!("sorting the {axes} from the largest down"),
            Self::ByOtherAxis | Self::ByBothAxes => {
                format!("sorting only once, so that the {axes} stay in the other axis's order")
            }
            Self::ByText(_) => format!(
                "sorting the {axes} as text, so that 10 comes before 2, as JavaScript's `sort()` does"
            ),
            Self::Distinct => format!("dropping repeats among the {axes}, as a set does"),
            Self::Shifted(1) => {
                format!("counting the target {axes} from 1, where the board counts from 0")
            }
            Self::Shifted(_) => format!("counting the {axes} from 1, but their targets from 0"),
            Self::Signed(_) => format!(
                "adding up the {axes}' distances or surpluses with their signs, with no `abs`"
            ),
            Self::AbsOfSum => {
                format!("taking `abs` of the whole sum for the {axes}, and not of each term")
            }
            Self::OneDirection(_) => {
                format!("counting the moves between {axes} in only one direction")
            }
            Self::NoRunningSum { .. } => format!(
                "counting the {axes} with too many or too few rooks, with no running sum to carry a surplus on"
            ),
            Self::Clamped(_) => format!(
                "clamping the running surplus of the {axes} at zero, though rooks cross in both directions"
            ),
            Self::NoneLeftBehind => format!(
                "a running sum over the {axes} that forgets the one rook that stays in each"
            ),
            Self::NearestEmpty { .. } => format!(
                "sending each rook too many to the nearest of the empty {axes}, which may be another's better choice"
            ),
        }
    }
}

/// How far each line is past its rank.
pub fn gaps(lines: &[u32]) -> impl Iterator<Item = i128> {
    lines.iter().zip(0..).map(|(&line, rank)| i128::from(line) - rank)
}

/// Each line's rooks, less one.
pub fn surpluses(lines: &[u32]) -> impl Iterator<Item = i128> + use<> {
    let mut surpluses = vec![-1; lines.len()];
    for &line in lines {
        surpluses[line as usize] += 1;
    }
    surpluses.into_iter()
}

pub fn running(
    terms: impl Iterator<Item = i128>,
    add: impl Fn(i128, i128) -> i128,
) -> impl Iterator<Item = i128> {
    terms.scan(0, move |sum, term| {
        *sum = add(*sum, term);
        Some(*sum)
    })
}

fn to_nearest_empty(lines: &[u32], tie: i128) -> i128 {
    let is_empty = |(surplus, line)| (surplus < 0).then_some(line);
    let mut empty: BTreeSet<i128> = surpluses(lines).zip(0..).filter_map(is_empty).collect();
    let mut kept = BTreeSet::new();
    let extra = lines.iter().map(|&line| i128::from(line)).filter(|&line| !kept.insert(line));
    let distances = extra.filter_map(|line| {
        let near = empty.range(..line).next_back().into_iter().chain(empty.range(line..).next());
        let target = *near.min_by_key(|&&target| ((target - line).abs(), tie * target))?;
        empty.remove(&target);
        Some((target - line).abs())
    });
    distances.sum()
}
