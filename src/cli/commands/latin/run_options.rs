//! The command-line options that control how `latin new` and `latin extend` generate a study's
//! runs, such as the seed and the criterion to optimise.

use clap::Args;

use crate::cli::choice::one_of;
use crate::designs::latin::{Criterion, Space};
use crate::designs::study::{CRITERIA, Request};

#[derive(Args)]
pub struct RunOptions {
    /// The same seed gives the same file
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// Put each new value at the centre of its stratum
    #[arg(long)]
    centered: bool,

    /// What to search for, by swapping values among the new rows [default: as recorded, or else wraparound]
    #[arg(long, value_name = "NAME", value_parser = one_of(CRITERIA))]
    criterion: Option<Criterion>,

    /// Search even if the study's record has the criterion none
    #[arg(long)]
    optimize: bool,

    /// Search X times as long [default: 1]
    #[arg(long, value_name = "X", value_parser = parse_effort, allow_negative_numbers = true)]
    effort: Option<f64>,

    /// Give factors A and B the rank correlation R, from -1 to 1; may be repeated
    #[arg(long, value_name = "A,B=R", value_parser = parse_correlation)]
    correlation: Vec<(String, f64)>,
}

impl RunOptions {
    pub fn request(&self, space: &Space) -> Request {
        let Self { seed, centered, criterion, optimize, effort, .. } = *self;
        let named = |(pair, value): &(String, f64)| (two_names(pair, space.names()), *value);
        let correlations = self.correlation.iter().map(named).collect();
        let centered = centered.then_some(true);
        let optimize = optimize.then_some(true);
        Request { seed, centered, optimize, criterion, effort, correlations, ..Request::default() }
    }
}

pub fn parse_effort(text: &str) -> Result<f64, &'static str> {
    let effort = text.parse().ok().filter(|&effort| effort > 0.0);
    effort.ok_or("expected a number above 0, such as 0.1 or 30")
}

fn parse_correlation(text: &str) -> Result<(String, f64), &'static str> {
    let (pair, value) = text.rsplit_once('=').filter(|(pair, _)| pair.contains(',')).unzip();
    let value = value.and_then(|value| value.trim().replace(',', ".").parse().ok());
    let both = pair.map(str::to_owned).zip(value);
    both.ok_or("expected two factors and a number, as in speed,load=0.8")
}

/// Splits `pair`, the `A,B` of `--correlation A,B=R`, into two factor names.
///
/// A name may itself hold a comma, so every comma is tried. The split that yields the most known
/// `names` wins. For example, `x,y,z` splits into `x,y` and `z` if those are factors.
fn two_names(pair: &str, names: &[String]) -> [String; 2] {
    let cuts = || pair.match_indices(',').map(|(at, _)| [pair[..at].trim(), pair[at + 1..].trim()]);
    let known =
        |cut: &[&str; 2]| cut.iter().filter(|&half| names.iter().any(|name| name == half)).count();
    cuts().max_by_key(known).unwrap_or_default().map(str::to_owned)
}
