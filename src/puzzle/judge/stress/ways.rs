//! The right way and the common wrong ways to count the moves along one axis, used to diagnose a
//! wrong solution.
//!
//! The right way sorts the rooks by row (or column). The first rook's *target* is then row 0, the
//! second's is row 1, and so on. The number of moves is the sum of the distances to the targets.

use std::collections::BTreeSet;

use crate::{Axis, Board, Cell};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    Right,
    Skipped,
    /// The mistake of reading the rooks' columns when counting the moves between rows, or the
    /// reverse.
    Mistaken,
    Unsorted,
    Descending,
    /// The mistake of sorting the rooks by column when counting the moves between rows, or the
    /// reverse. Ties stay in the order of the input.
    ByOtherAxis,
    /// The mistake of sorting the rooks by column and then by row when counting the moves between
    /// rows, or the reverse.
    ByBothAxes,
    /// The mistake of sorting row or column numbers as text, so that 10 comes before 2. The value
    /// says whether the numbers start at 0 or 1.
    ByText(u32),
    /// The mistake of dropping repeats from the rooks' row or column numbers, as a set does.
    Distinct,
    /// An off-by-one mistake, which adds this number to the row or column that each rook should end
    /// in.
    Shifted(i128),
    /// The mistake of leaving out `abs` when adding up the distances from the rooks to their target
    /// rows (or columns). The value is 1 for a sum of `row - target`, and -1 for `target - row`.
    Signed(i128),
    AbsOfSum,
    /// The mistake of counting moves in one direction only. The value is 1 if only moves up (or
    /// left) are counted, and -1 if only moves down (or right) are.
    OneDirection(i128),
    /// The mistake of adding up `abs(rooks - 1)` for each row (or column) on its own, without
    /// carrying extra rooks on to the next row. Empty rows count only if `counts_empty_lines` is
    /// set.
    NoRunningSum {
        counts_empty_lines: bool,
    },
    /// The mistake of resetting the running sum to zero whenever it goes negative. If the value is
    /// 1, each row (or column) adds `rooks - 1` to that sum. If it is -1, each adds `1 - rooks`.
    Clamped(i128),
    /// The mistake of keeping a running sum of the rooks in each row (or column), but forgetting
    /// that one rook stays in each.
    NoneLeftBehind,
    /// The mistake of greedily sending each extra rook in a row (or column) to the nearest empty
    /// one. Of two that are equally near, the lower-numbered is taken if `tie` is 1, and the higher
    /// if it is -1.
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
        let gaps = || gaps(&lines);
        let surpluses = || surpluses(&lines);
        match self {
            Self::Skipped => 0,
            Self::Shifted(by) => gaps().map(|gap| (gap - by).abs()).sum(),
            Self::Signed(sign) => sign * gaps().sum::<i128>(),
            Self::AbsOfSum => gaps().sum::<i128>().abs(),
            Self::OneDirection(sign) => gaps().map(|gap| (sign * gap).max(0)).sum(),
            Self::NoRunningSum { counts_empty_lines } => surpluses()
                .filter(|&surplus| surplus > 0 || counts_empty_lines)
                .map(i128::abs)
                .sum(),
            Self::Clamped(sign) => {
                running(surpluses(), |sum, surplus| (sum + sign * surplus).max(0)).sum()
            }
            Self::NoneLeftBehind => running(surpluses(), |sum, surplus| sum + surplus + 1).sum(),
            Self::NearestEmpty { tie, .. } => to_nearest_empty(&lines, tie),
            _ => gaps().map(i128::abs).sum(),
        }
    }

    /// Lists the row (or column) of each rook, in the order in which this way of counting visits
    /// them. For the right way that is ascending order.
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

    /// Completes the sentence "your answers match a solution that …".
    pub fn describe(self, axes: &str) -> String {
        match self {
            Self::Right => String::new(),
            Self::Skipped => format!("leaves out the {axes}"),
            Self::Mistaken => format!("reads the other axis in place of the {axes}"),
            Self::Unsorted => format!("forgets to sort the {axes}"),
            Self::Descending => format!("sorts the {axes} from the largest down"),
            Self::ByOtherAxis | Self::ByBothAxes => {
                format!("sorts only once, so that the {axes} stay in the other axis's order")
            }
            Self::ByText(_) => format!(
                "sorts the {axes} as text, so that 10 comes before 2, as JavaScript's `sort()` does"
            ),
            Self::Distinct => format!("drops repeats among the {axes}, as a set does"),
            Self::Shifted(1) => {
                format!("counts the target {axes} from 1, though the board counts from 0")
            }
            Self::Shifted(_) => format!("counts the {axes} from 1, but their targets from 0"),
            Self::Signed(_) => {
                format!("forgets `abs` for the {axes}, so that moves in opposite directions cancel")
            }
            Self::AbsOfSum => {
                format!("takes `abs` of the whole sum for the {axes}, and not of each term")
            }
            Self::OneDirection(_) => {
                format!("counts the moves between {axes} in only one direction")
            }
            Self::NoRunningSum { .. } => format!(
                "counts the extra or missing rooks in the {axes}, but not how far they must move"
            ),
            Self::Clamped(_) => format!(
                "stops its running sum over the {axes} at zero, though rooks move in both directions"
            ),
            Self::NoneLeftBehind => {
                format!("forgets the one rook that stays in each of the {axes}")
            }
            Self::NearestEmpty { .. } => format!(
                "sends each extra rook to the nearest of the empty {axes}, which another rook may need more"
            ),
        }
    }
}

/// Each rook's signed distance from its target. `lines` holds the rooks' row or column numbers, and
/// a rook's target is its index in `lines`.
pub fn gaps(lines: &[u32]) -> impl Iterator<Item = i128> {
    lines.iter().zip(0..).map(|(&line, rank)| i128::from(line) - rank)
}

/// The surplus of each row or column: the number of rooks in it, minus one. `lines` holds the
/// rooks' row or column numbers.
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
