#![no_main]

use nrooks::factors::parse_constraints;
use nrooks::latin::{Criterion, Precision, Sampler, Space};

const FACTORS: [(&str, &str); 6] = [
    ("a", "0:1"),
    ("b", "-5:5"),
    ("n", "0:9:int"),
    ("bore (mm)", "0.1:10:log"),
    ("m", "choice:Pd:Pt:7"),
    ("g", "const:2"),
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let space = Space::from_iter(FACTORS.map(|(name, kind)| (name, kind.parse().unwrap())));
    let constraints = match parse_constraints(&String::from_utf8_lossy(bytes), &space) {
        Ok(constraints) => constraints,
        Err(error) => return nrooks_fuzz::check_report(&error),
    };
    // Measuring a region is slow, so only some short expressions get that far.
    let checksum = bytes.iter().fold(0_u8, |sum, &byte| sum.wrapping_add(byte));
    if bytes.len() < 80
        && checksum % 32 == 0
        && let Ok(region) = space.within(constraints)
    {
        let sampler = Sampler::default().criterion(Criterion::None);
        let values = region.sample(1 + bytes.len() % 9, &sampler).unwrap();
        region.design(&values, Precision::Exact).unwrap();
    }
});
