//! The distributions that a user can give as text, such as `normal:50:5`, truncated or not.

use std::fmt;

use statrs::distribution::{Beta, Gamma, LogNormal, Normal, Triangular, Weibull};

use super::law::{Law, Truncated, boxed, invertible};
use crate::common::wording::number;
use crate::designs::latin::{Distribution, Domain};

#[derive(Clone, Copy)]
pub(super) struct DistributionFamily {
    pub name: &'static str,
    pub example: &'static str,
    /// The name of each of the distribution's parameters. Tools differ in what the parameters mean,
    /// so nrooks shows these names to the user.
    parameters: &'static [&'static str],
    /// Whether the distribution's parameters may be followed by a shift: a number that is added to
    /// every value.
    may_shift: bool,
    need: &'static str,
    law: fn(&[f64]) -> Option<Law>,
}

/// The largest shape parameter allowed for a beta or gamma distribution. Above it, the functions
/// that compute these distributions lose precision.
const MAX_SHAPE: f64 = 1e4;

pub(super) const FAMILIES: [DistributionFamily; 7] = [
    DistributionFamily {
        name: "normal",
        example: "normal:50:5, or normal:50:5:40:60 to truncate it",
        parameters: &["mean", "standard deviation"],
        may_shift: false,
        need: "the standard deviation must be above 0",
        law: |given| invertible(Normal::new(given[0], given[1])),
    },
    DistributionFamily {
        name: "lognormal",
        example: "lognormal:7.71:1.0056",
        parameters: &["mean of its natural log", "standard deviation of that log"],
        may_shift: false,
        need: "the standard deviation must be above 0",
        law: |given| invertible(LogNormal::new(given[0], given[1])),
    },
    DistributionFamily {
        name: "triangular",
        example: "triangular:10:12:15",
        parameters: &["lower end", "mode", "upper end"],
        may_shift: false,
        need: "the mode must lie between the two ends",
        law: |given| invertible(Triangular::new(given[0], given[2], given[1])),
    },
    DistributionFamily {
        name: "pert",
        example: "pert:10:12:15",
        parameters: &["lower end", "mode", "upper end"],
        may_shift: false,
        need: "the mode must lie between the two ends",
        law: |given| {
            let width = given[2] - given[0];
            let mode =
                Some((given[1] - given[0]) / width).filter(|share| (0.0..=1.0).contains(share))?;
            boxed(Beta::new(1.0 + 4.0 * mode, 5.0 - 4.0 * mode))?.stretched(given[0], width)
        },
    },
    DistributionFamily {
        name: "beta",
        example: "beta:2:5, which lies between 0 and 1",
        parameters: &["alpha", "beta"],
        may_shift: false,
        need: "alpha and beta must be above 0, and at most 10000",
        law: |given| {
            boxed(Beta::new(given[0], given[1])).filter(|_| given[0].max(given[1]) <= MAX_SHAPE)
        },
    },
    DistributionFamily {
        name: "gamma",
        example: "gamma:2:1.5",
        parameters: &["shape", "scale"],
        may_shift: false,
        need: "the shape and the scale must be above 0, and the shape at most 10000",
        law: |given| {
            boxed(Gamma::new(given[0], 1.0 / given[1]))
                .filter(|_| given[0] <= MAX_SHAPE && given[1] > 0.0)
        },
    },
    DistributionFamily {
        name: "weibull",
        example: "weibull:1.5:2000, or weibull:1.5:2000:100 to start at 100",
        parameters: &["shape", "scale"],
        may_shift: true,
        need: "the shape and the scale must be above 0",
        // `statrs` raises the scale to the power of the shape, which can overflow. So it gets a
        // scale of 1, and the distribution is stretched afterwards.
        law: |given| {
            let shift = given.get(2).copied().unwrap_or(0.0);
            invertible(Weibull::new(given[0], 1.0))?.stretched(shift, given[1])
        },
    },
];

impl DistributionFamily {
    pub(super) fn named(name: &str) -> Option<Self> {
        FAMILIES.into_iter().find(|family| family.name == name)
    }

    /// Counts how many of the `given` numbers after a distribution's name are its parameters. The
    /// rest are truncation bounds, which come as a pair. If the distribution accepts a shift (a
    /// number added to every value), an odd number of extras means that one is the shift. The shift
    /// counts as a parameter.
    fn parameter_count(self, given: usize) -> usize {
        let usual = self.parameters.len();
        usual + usize::from(self.may_shift && given > usual && (given - usual) % 2 == 1)
    }

    /// Makes a factor with this distribution. `given` holds the parameters, optionally followed by
    /// the two bounds at which to truncate it.
    pub(super) fn domain(self, given: &[f64]) -> Result<Domain, String> {
        let (parameters, cut) = match given.split_at_checked(self.parameter_count(given.len())) {
            Some((parameters, [])) => (parameters, [f64::NEG_INFINITY, f64::INFINITY]),
            Some((parameters, &[low, high])) if low < high => (parameters, [low, high]),
            Some((_, [_, _])) => return Err("the lower bound must come first".into()),
            _ => {
                let parameters = self.parameters.join(", ");
                let name = self.name;
                return Err(format!("{name} takes its {parameters}, and then two bounds or none"));
            }
        };
        if !parameters.iter().all(|parameter| parameter.is_finite()) {
            return Err("the parameters must be finite".into());
        }
        let law = (self.law)(parameters).ok_or(self.need)?;
        let [least, most] = law.bounds();
        let bounds = [cut[0].max(least), cut[1].min(most)];
        let law = Truncated::new(law, bounds)
            .ok_or("there is next to no probability between those bounds, which only truncate")?;
        let spelled = Spelled { family: self, given: given.into(), law };
        Domain::distribution(spelled).map_err(|error| error.to_string())
    }
}

struct Spelled {
    family: DistributionFamily,
    given: Vec<f64>,
    law: Truncated,
}

impl Distribution for Spelled {
    fn cdf(&self, values: &mut [f64]) {
        for value in values {
            *value = self.law.share(*value);
        }
    }

    fn quantile(&self, shares: &mut [f64]) {
        for share in shares {
            *share = self.law.value_at(*share);
        }
    }
}

/// Writes the distribution as the user types it, such as `normal:50:5`. With `{:#}`, writes it in
/// words, with the name of each parameter.
impl fmt::Display for Spelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.family.name)?;
        if !f.alternate() {
            return self.given.iter().try_for_each(|&value| write!(f, ":{}", number(value)));
        }
        let (parameters, bounds) =
            self.given.split_at(self.family.parameter_count(self.given.len()));
        let names = self.family.parameters.iter().chain(&["shift"]);
        for (index, (name, &value)) in names.zip(parameters).enumerate() {
            write!(f, "{} {name} {}", if index == 0 { " with" } else { "," }, number(value))?;
        }
        match *bounds {
            [low, high] => write!(f, ", truncated to {} to {}", number(low), number(high)),
            _ => Ok(()),
        }
    }
}
