//! Finds how far each new value may move without leaving any of its strata.

use crate::designs::latin::floors::floor;
use crate::designs::latin::space::levels::Levels;
use crate::designs::latin::space::room::Room;
use crate::designs::latin::space::scale::Scale;

/// A value that moves stays this fraction of its room away from the borders. That also gives the
/// outer strata of a distribution a finite end.
const MARGIN: f64 = 1e-3;

/// For each of a factor's `values`, the least and the greatest value that fills the same strata,
/// with the factor cut into each of `sizes`.
pub(super) fn ends(scale: Scale, values: &[f64], sizes: &[usize]) -> Vec<[f64; 2]> {
    if let Some(levels) = scale.levels() {
        return values.iter().map(|&value| of_level(levels, levels.level(value), sizes)).collect();
    }
    let mut shares = values.to_vec();
    scale.to_shares(&mut shares);
    let rooms: Vec<Room> = shares.into_iter().map(|share| room_around(share, sizes)).collect();
    let [lows, highs] = [MARGIN, 1.0 - MARGIN].map(|depth| {
        let mut ends: Vec<f64> =
            rooms.iter().map(|room| room.share(depth, scale.noise())).collect();
        scale.to_values(&mut ends);
        ends
    });
    let with_value = |((low, high), &value): ((f64, f64), &f64)| [low.min(value), high.max(value)];
    lows.into_iter().zip(highs).zip(values).map(with_value).collect()
}

/// The overlap of the strata that hold `share`, one for each of `sizes`.
fn room_around(share: f64, sizes: &[usize]) -> Room {
    let [mut low, mut high] = [0.0_f64, 1.0];
    for &size in sizes {
        let stratum = f64::from(floor(share, size));
        low = low.max(stratum / size as f64);
        high = high.min((stratum + 1.0) / size as f64);
    }
    Room::between(low, high)
}

/// The ends of the stretch of levels that can fill every stratum that `level` can.
fn of_level(levels: &Levels, level: u64, sizes: &[usize]) -> [f64; 2] {
    let [mut low, mut high] = [0, levels.count() - 1];
    for &size in sizes {
        let [first, _, last] = levels.strata_of(level, size);
        low = low.max(*levels.within(last as usize, size).start());
        high = high.min(*levels.within(first as usize, size).end());
    }
    [low.min(level), high.max(level)].map(|level| levels.value(level))
}
