//! Processors differ in the last bit of `exp` and `ln`. That must change no design.
//!
//! `scripts/test-platforms` runs these on Arm too, and as on an x86-64 that has no FMA.

use std::fmt;

use nrooks::latin::{Criterion, Distribution, Domain, History, Precision, Sampler, Space};

/// A study that grows, loses three runs, and goes on in stages and then to an awkward size.
///
/// A centred one that is doubled has each old value on a border, and many distances that tie.
fn study(space: &Space, seed: u64) -> Vec<f64> {
    let criteria = [Criterion::None, Criterion::Wraparound, Criterion::Maximin, Criterion::MaxPro];
    let criterion = criteria[usize::try_from(seed / 2 % 4).unwrap()];
    let sampler =
        Sampler::default().seed(seed).centered(seed % 2 == 1).criterion(criterion).effort(0.001);
    let mut values = space.sample(9, &sampler).unwrap();
    let lost = [1, 4, 12];
    for (sizes, failed) in
        [(&[18][..], &[][..]), (&[18], &lost), (&[36, 72], &lost), (&[83], &lost)]
    {
        let history = History::default().failed(failed.iter().copied());
        let counted = history.count(space, &values, Precision::Exact).unwrap();
        let extension = match sizes {
            [size] => counted.design().extend_with(*size, &sampler),
            _ => counted.design().extend_in_stages(sizes, &sampler),
        };
        values.extend(extension.unwrap().new_values);
    }
    values
}

/// The exponential distribution, as a machine that is off by so many last bits has it.
struct Exponential(i64);

fn off(value: f64, bits: i64) -> f64 {
    if value.is_normal() {
        f64::from_bits(value.to_bits().wrapping_add_signed(bits))
    } else {
        value
    }
}

impl Distribution for Exponential {
    fn cdf(&self, values: &mut [f64]) {
        for value in values {
            *value = off(-(-*value).exp_m1(), self.0).min(1.0);
        }
    }

    fn quantile(&self, shares: &mut [f64]) {
        for share in shares {
            *share = off(-(-*share).ln_1p(), self.0);
        }
    }
}

impl fmt::Display for Exponential {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("exponential")
    }
}

#[test]
fn a_last_bit_moves_no_run() {
    let space = |bits| {
        let wait = Domain::distribution(Exponential(bits)).unwrap();
        // The first step ends at the median, which is the centre of a stratum or a border.
        let rounded = wait.rounded(1.386_294_361_119_89).unwrap();
        let rate = Domain::log(off(0.5, bits), off(3.0, 2 * bits)).unwrap();
        Space::from_iter([("a", wait), ("b", rounded), ("c", rate), ("d", Domain::UNIT)])
    };
    for seed in 0..40 {
        let usual = study(&space(0), seed);
        for bits in [-1, 1] {
            for (at, (values, usual)) in study(&space(bits), seed).iter().zip(&usual).enumerate() {
                let place = format!("seed {seed}, {bits} bits, run {}", at / 4);
                assert!((values - usual).abs() < 1e-12, "{values} is not {usual}: {place}");
            }
        }
    }
}

#[test]
fn a_last_bit_moves_no_run_of_a_lattice_that_grows() {
    let grown = |bits, seed| {
        let wait = Domain::distribution(Exponential(bits)).unwrap();
        let rate = Domain::log(off(0.5, bits), off(3.0, 2 * bits)).unwrap();
        let space = Space::from_iter([("a", wait), ("b", rate)]);
        let sampler = Sampler::default().seed(seed);
        let old = space.sample(100, &sampler).unwrap();
        space.design(&old, Precision::Exact).unwrap().extend_with(300, &sampler).unwrap().new_values
    };
    for seed in 0..20 {
        let differences = grown(0, seed).into_iter().zip(grown(1, seed)).map(|(a, b)| a - b);
        assert!(differences.map(f64::abs).fold(0.0, f64::max) < 1e-9, "seed {seed}");
    }
}

#[test]
fn noise_around_zero_moves_no_run() {
    let space = Space::from_iter([("a", Domain::linear(-1.0, 1.0).unwrap()), ("b", Domain::UNIT)]);
    let [below, above] = [-1e-16, 1e-16].map(|zero| {
        let values = [zero, 0.1, -0.9, 0.5, 0.9, 0.9];
        let sampler = Sampler::default().criterion(Criterion::None);
        space
            .design(&values, Precision::Exact)
            .unwrap()
            .extend_with(9, &sampler)
            .unwrap()
            .new_values
    });
    assert_eq!(below, above);
}

/// Each machine is held against the one that wrote the snapshot.
#[cfg(feature = "tables")]
#[test]
fn every_machine_makes_the_same_studies() {
    use std::fmt::Write;

    let kinds = "10:15 1e-4:0.1:log 1:4:log:int 1:40:log:int 1:6:int choice:a=0.2:b=0.8 normal:50:5 \
        normal:50:5:40:60 normal:50.5:5:step=1 lognormal:7:1 triangular:1:2:5 beta:2:5 gamma:2:1.5 \
        weibull:1.5:2000 pert:10:12:15";
    let space: Space =
        kinds.split(' ').map(|kind| (kind, kind.parse::<Domain>().unwrap())).collect();
    let mut digests = String::new();
    for seed in 0..40 {
        let digits =
            study(&space, seed).into_iter().flat_map(|value| format!("{value:.6e}").into_bytes());
        let digest =
            digits.fold(0_u64, |sum, digit| sum.wrapping_mul(31).wrapping_add(digit.into()));
        writeln!(digests, "seed {seed}: {digest:016x}").unwrap();
    }
    snapbox::assert_data_eq!(digests, snapbox::file!["../snapshots/studies.txt"].raw());
}
