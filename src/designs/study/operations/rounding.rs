//! Rounds the values of new runs to what their table will hold, so that they keep their strata and
//! stay in the region as they are written.

use crate::common::wording::significant;
use crate::designs::latin::space::region::Region;
use crate::designs::latin::space::region::constraint::SUM_NOISE;
use crate::designs::latin::space::scale::{NEW_SLACK, Scale};
use crate::designs::latin::{Design, Extension};

/// Rounds the new runs' values to `f32`, for a table with single-precision columns, and returns
/// true. If the stratum of some value contains no `f32`, or a run would leave the region, it
/// changes nothing and returns false.
#[expect(clippy::cast_possible_truncation, reason = "that is the purpose, and it is checked")]
pub(super) fn round_to_single(design: &Design, made: &mut Extension) -> bool {
    let rounded = |(&value, factor): (&f64, usize)| {
        let near = value as f32;
        let scale = design.scale(factor);
        let sizes = made.sizes_of(factor);
        let mut choices = [near, near.next_up(), near.next_down()].into_iter().map(f64::from);
        match design.plain().scale(factor) {
            Scale::Levels(_) => Some(value),
            // A factor that follows from the others has no strata to keep.
            _ if scale.is_constant() => choices.next(),
            _ => choices.find(|&choice| scale.may_stand_for(choice, value, sizes)),
        }
    };
    let values: Option<Vec<f64>> =
        made.new_values.iter().zip((0..design.factors.len()).cycle()).map(rounded).collect();
    let values = values.filter(|values| design.with_values(values).check_region().is_ok());
    values.map(|values| made.new_values = values).is_some()
}

/// Rounds the values that the constraints of `region` read, to as few digits as a table gives any
/// new value. A run that this would take outside keeps all its digits.
pub(super) fn round_within(region: &Region, made: &mut Extension) {
    let rules = &region.rules;
    let is_continuous = |&factor: &usize| rules.domains[factor].scale().levels().is_none();
    let factors = (0..rules.domains.len()).filter(is_continuous);
    let (followers, others): (Vec<_>, Vec<_>) =
        factors.filter(|&factor| rules.reads(factor)).partition(|&factor| rules.follows(factor));

    let mut values = std::mem::take(&mut made.new_values);
    for run in values.chunks_mut(rules.domains.len()) {
        let mut short = run.to_vec();
        for &factor in &others {
            let scale = region.marginals[factor].scale();
            let sizes = made.sizes_of(factor);
            let near = scale.rounded(run[factor], sizes[sizes.len() - 1], NEW_SLACK);
            if scale.may_stand_for(near, run[factor], sizes) {
                short[factor] = near;
            }
        }
        let is_solved = rules.solve(&mut short) <= 0.0;
        for &factor in &followers {
            let [low, high] = rules.domains[factor].bounds();
            short[factor] = without_noise(short[factor], SUM_NOISE * low.abs().max(high.abs()));
        }
        let design = Design::bare(&rules.domains, &short);
        if is_solved && (Design { region: Some(region), ..design }).check_region().is_ok() {
            run.copy_from_slice(&short);
        }
    }
    made.new_values = values;
}

/// The number with the fewest digits that is within `noise` of `value`.
fn without_noise(value: f64, noise: f64) -> f64 {
    let mut shorts = (1..17).map(|digits| significant(value, digits));
    shorts.find(|short| (short - value).abs() <= noise).unwrap_or(value)
}
