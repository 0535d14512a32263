//! Designs in stages, against a search that goes size by size where the library sweeps.

#![expect(clippy::cast_precision_loss, reason = "small counts")]

use nrooks::latin::{
    Criterion, Design, Domain, Error, Factor, Precision, Quality, Report, Sampler, Space,
};

/// Old values and their tolerance are in these parts of the range.
const PARTS: usize = 120;

/// The open interval that a new run is confined to, by two fractions.
type Interval = [[usize; 2]; 2];

fn is_below([a, of_a]: [usize; 2], [b, of_b]: [usize; 2]) -> bool {
    a * of_b < b * of_a
}

struct Problem<'a> {
    old: &'a [usize],
    tolerance: usize,
}

impl Problem<'_> {
    fn exists(&self, sizes: &[usize], earlier: &[Interval]) -> bool {
        sizes.is_empty() || self.seat(sizes, earlier, &mut Vec::new(), &mut Vec::new())
    }

    /// Tries each stratum of `sizes[0]` for the next run, the old ones first.
    fn seat(
        &self,
        sizes: &[usize],
        earlier: &[Interval],
        taken: &mut Vec<usize>,
        narrowed: &mut Vec<Interval>,
    ) -> bool {
        let size = sizes[0];
        let free: Vec<usize> = (0..size).filter(|stratum| !taken.contains(stratum)).collect();
        if taken.len() == self.old.len() + earlier.len() {
            let new = free.iter().map(|&stratum| [[stratum, size], [stratum + 1, size]]);
            return self
                .exists(&sizes[1..], &narrowed.iter().copied().chain(new).collect::<Vec<_>>());
        }
        free.into_iter().any(|stratum| {
            let (start, end, depth) = ([stratum, size], [stratum + 1, size], narrowed.len());
            let may = if let Some(value) = self.old.get(taken.len()) {
                !is_below([value + self.tolerance, PARTS], start)
                    && !is_below(end, [value.saturating_sub(self.tolerance), PARTS])
            } else {
                let [low, high] = earlier[depth];
                let low = if is_below(low, start) { start } else { low };
                let high = if is_below(end, high) { end } else { high };
                narrowed.push([low, high]);
                is_below(low, high)
            };
            taken.push(stratum);
            let found = may && self.seat(sizes, earlier, taken, narrowed);
            taken.pop();
            narrowed.truncate(depth);
            found
        })
    }

    /// What the library says, once any design that it gives has been checked.
    fn plan(&self, sizes: &[usize]) -> Result<(), Error> {
        let mut values: Vec<f64> = self.old.iter().map(|&old| old as f64 / PARTS as f64).collect();
        let absolute = self.tolerance as f64 / PARTS as f64;
        let design = Design::with_precision(
            &[Factor::UNIT],
            &values,
            Precision::Within { absolute, relative: 0.0 },
        )?;
        let new = design.extend_in_stages(sizes, &Sampler::default())?.new_values;
        values.extend(&new);
        for &size in sizes {
            let mut taken = strata(&new[..size - self.old.len()], size);
            taken.dedup();
            assert_eq!(taken.len(), size - self.old.len());
            let places = new[..taken.len()].iter().map(|value| value * size as f64);
            assert!(places.into_iter().all(|place| place.fract() > 0.0));
            assert!(self.seats_old(size, 0, &mut taken), "{values:?} at {size}");
        }
        Ok(())
    }

    fn seats_old(&self, size: usize, next: usize, taken: &mut Vec<usize>) -> bool {
        let Some(value) = self.old.get(next) else { return true };
        (0..size).any(|stratum| {
            let may = !taken.contains(&stratum)
                && stratum * PARTS <= (value + self.tolerance) * size
                && value.saturating_sub(self.tolerance) * size <= (stratum + 1) * PARTS;
            taken.push(stratum);
            let found = may && self.seats_old(size, next + 1, taken);
            taken.pop();
            found
        })
    }

    /// Says whether there is a design.
    fn assert_agrees(&self, sizes: &[usize]) -> bool {
        let context = format!("{:?} ± {} to {sizes:?}", self.old, self.tolerance);
        let Err(error) = self.plan(sizes) else {
            assert!(self.exists(sizes, &[]), "{context}");
            return true;
        };
        let Error::NoStagedDesign { size, is_proved: true, nearest, .. } = error else {
            panic!("{context}: {error}");
        };
        let first = sizes.iter().position(|&listed| listed == size).unwrap();
        assert!(
            self.exists(&sizes[..first], &[]) && !self.exists(&sizes[..=first], &[]),
            "{context}"
        );
        assert!(nearest.starts_with(&sizes[..first]), "{context}: {nearest:?}");
        assert!(nearest.is_empty() || self.plan(&nearest).is_ok(), "{context}: {nearest:?}");
        false
    }
}

/// By a plain `floor`, in order.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "that is `floor`")]
fn strata(shares: &[f64], size: usize) -> Vec<usize> {
    let mut strata: Vec<usize> =
        shares.iter().map(|share| (share * size as f64) as usize).collect();
    strata.sort_unstable();
    strata
}

fn cube(factors: usize) -> Space {
    (0..factors).map(|_| ("x", Factor::UNIT)).collect()
}

fn staged(space: &Space, old: &[f64], sizes: &[usize], sampler: &Sampler) -> Vec<f64> {
    let design = space.design(old, Precision::Exact).unwrap();
    let values = [old, &design.extend_in_stages(sizes, sampler).unwrap().new_values].concat();
    let reports = space.design(&values, Precision::Exact).unwrap().check_stages(sizes).unwrap();
    assert!(reports.iter().all(Report::is_latin), "{sizes:?}: {values:?}");
    values
}

fn quality(space: &Space, values: &[f64], runs: usize) -> Quality {
    space.design(&values[..runs * space.names().len()], Precision::Exact).unwrap().quality()
}

#[test]
fn runs_can_come_one_at_a_time_up_to_17() {
    let problem = Problem { old: &[], tolerance: 0 };
    assert!(problem.assert_agrees(&(1..=17).collect::<Vec<_>>()));
    assert!(!problem.assert_agrees(&(1..=18).collect::<Vec<_>>()));
    let tens = |last: usize| (10..=last).step_by(10).collect::<Vec<_>>();
    assert_eq!(problem.plan(&tens(170)), Ok(()));
    assert!(matches!(problem.plan(&tens(200)), Err(Error::NoStagedDesign { size: 180, .. })));
}

#[test]
fn every_small_list_agrees_with_the_search_by_size() {
    let olds: [&[usize]; 9] = [
        &[],
        &[60],
        &[41],
        &[30, 90],
        &[55, 67],
        &[20, 60, 100],
        &[37, 43, 119],
        &[15, 45, 75, 105],
        &[0, 40, 40],
    ];
    let mut outcomes = [0; 2];
    for (old, tolerance) in olds.into_iter().flat_map(|old| [(old, 0), (old, 3), (old, 11)]) {
        for chosen in 1..1_u32 << 8 {
            let sizes =
                (0..8).filter(|bit| chosen >> bit & 1 == 1).map(|bit| old.len().max(1) + bit);
            let exists = Problem { old, tolerance }.assert_agrees(&sizes.collect::<Vec<_>>());
            outcomes[usize::from(exists)] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 500), "{outcomes:?}");
}

#[test]
fn sizes_that_old_runs_have_settled_get_no_nearest_list() {
    // The second and the third run clash at 3, and the fourth came after them.
    let old = Design::new(&[Factor::UNIT], &[0.1, 0.55, 0.6, 0.9]).unwrap();
    let error = old.refill_stages(&[0, 0, 1, 2], &[2, 3, 4, 12], &Sampler::default()).unwrap_err();
    let Error::NoStagedDesign { size, nearest, .. } = error else { panic!("{error}") };
    assert_eq!((size, nearest), (3, vec![]));
}

#[test]
fn old_values_keep_their_floor_where_they_can() {
    let sampler = Sampler::default().criterion(Criterion::None);
    let centres = (0..8).map(|at| (f64::from(at) + 0.5) / 8.0).collect::<Vec<_>>();
    for seed in 0..20 {
        let values = staged(&cube(1), &centres, &[16, 32], &sampler.clone().seed(seed));
        assert!(
            [16, 32].into_iter().all(|size| strata(&values[..size], size).into_iter().eq(0..size))
        );
    }
}

#[test]
fn a_centred_value_is_in_the_middle_of_its_room() {
    let sizes = [5, 7, 12];
    let values = staged(&cube(1), &[], &sizes, &Sampler::default().centered(true));
    for (run, value) in values.into_iter().enumerate() {
        let containing = sizes.into_iter().filter(|&size| run < size).map(|size| size as f64);
        let low = containing.clone().map(|size| (value * size).floor() / size).fold(0.0, f64::max);
        let high = containing.map(|size| (value * size).ceil() / size).fold(1.0, f64::min);
        assert!((value - low.midpoint(high)).abs() < 1e-12);
    }
}

#[test]
fn discrete_values_are_balanced_at_every_size() {
    let sizes = [7, 10, 16, 33];
    for (count, seed) in (2..60).flat_map(|count| (0..4).map(move |seed| (count, seed))) {
        let space = Space::from_iter([("x", Domain::steps(1.0, f64::from(count), 1.0).unwrap())]);
        let values = staged(&space, &[], &sizes, &Sampler::default().seed(seed));
        for size in sizes {
            let uses = |level| {
                values[..size].iter().filter(|&&own| (own - f64::from(level)).abs() < 0.5).count()
            };
            let uses: Vec<usize> = (1..=count).map(uses).collect();
            assert!(uses.iter().max().unwrap() - uses.iter().min().unwrap() <= 1, "{uses:?}");
        }
    }
}

#[test]
fn each_criterion_improves_every_stage() {
    let (space, sizes) = (cube(4), [12, 20, 31, 60]);
    let made = |criterion| {
        staged(&space, &[], &sizes, &Sampler::default().criterion(criterion).effort(0.05))
    };
    let designs =
        [Criterion::Discrepancy, Criterion::Maximin, Criterion::MaxPro, Criterion::Correlation]
            .map(made);
    for size in sizes {
        let [even, apart, projected, free] =
            designs.each_ref().map(|each| quality(&space, each, size));
        let random =
            space.design(&designs[0][..4 * size], Precision::Exact).unwrap().random_quality();
        let ratio = |ours: Option<f64>, random: Option<f64>| ours.unwrap() / random.unwrap();
        let alone = |criterion| {
            let sampler = Sampler::default().criterion(criterion).effort(0.05);
            quality(&space, &space.sample(size, &sampler).unwrap(), size)
        };
        let discrepancy = alone(Criterion::Discrepancy).discrepancy;
        assert!(ratio(even.discrepancy, discrepancy) < 1.35, "{size}: {even:?}");
        let distance = alone(Criterion::Maximin).least_distance;
        assert!(ratio(distance, apart.least_distance) < 1.35, "{size}: {apart:?}");
        assert!(ratio(projected.maxpro, random.maxpro) < 0.6, "{size}: {projected:?}");
        let correlation = ratio(free.largest_correlation, random.largest_correlation);
        assert!(correlation < 0.1, "{size}: {free:?}");
    }
    let tied =
        staged(&cube(2), &[], &sizes, &Sampler::default().effort(0.01).correlation([0, 1], 0.7));
    for size in sizes {
        assert!((quality(&cube(2), &tied, size).largest_correlation.unwrap() - 0.7).abs() < 0.02);
    }
}

#[test]
fn bad_lists_are_refused_and_long_ones_are_not_called_impossible() {
    let plan = |sizes: &[usize]| Problem { old: &[], tolerance: 0 }.plan(sizes).unwrap_err();
    for sizes in [&[][..], &[0, 5], &[5, 5], &[5, 4]] {
        assert!(matches!(plan(sizes), Error::BadStages { .. }));
    }
    assert!(matches!(plan(&(1..=65).collect::<Vec<_>>()), Error::TooManyStages { .. }));
    let old = Design::new(&[Factor::UNIT], &[0.1, 0.6]).unwrap();
    let error = old.extend_in_stages(&[1, 4], &Sampler::default());
    assert!(matches!(error, Err(Error::TooFewStrata { .. })));
    let error = old.extend_in_stages(&[4, 8], &Sampler::default().strict(true));
    assert!(matches!(error, Err(Error::BadStages { .. })));
}
