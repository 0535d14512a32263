//! The arithmetic of an expression: a number that is computed from a run's values.

use crate::designs::latin::space::region::constraint::SUM_NOISE;

/// A function that an expression can call.
#[derive(Clone, Copy)]
pub(super) enum Builtin {
    /// It takes one argument.
    Unary(fn(f64) -> f64),
    /// It takes two or more, and combines them from left to right.
    Folding(fn(f64, f64) -> f64),
}

/// The functions by name. There is no `log`, since tools disagree on its base.
pub(super) const FUNCTIONS: [(&str, Builtin); 15] = [
    ("abs", Builtin::Unary(f64::abs)),
    ("sqrt", Builtin::Unary(f64::sqrt)),
    ("exp", Builtin::Unary(f64::exp)),
    ("ln", Builtin::Unary(f64::ln)),
    ("log10", Builtin::Unary(f64::log10)),
    ("log2", Builtin::Unary(f64::log2)),
    ("sin", Builtin::Unary(f64::sin)),
    ("cos", Builtin::Unary(f64::cos)),
    ("tan", Builtin::Unary(f64::tan)),
    ("atan", Builtin::Unary(f64::atan)),
    // 0.3 / 0.1 is just below 3 in floating point, but 3 to whoever wrote it.
    ("floor", Builtin::Unary(|x| (x + SUM_NOISE * x.abs()).floor())),
    ("ceil", Builtin::Unary(|x| (x - SUM_NOISE * x.abs()).ceil())),
    ("round", Builtin::Unary(|x| (x + SUM_NOISE * x).round())),
    // `f64::min` and `f64::max` would hide an argument that has no value.
    ("min", Builtin::Folding(|a, b| if a.is_nan() || a < b { a } else { b })),
    ("max", Builtin::Folding(|a, b| if a.is_nan() || a > b { a } else { b })),
];

/// A constant plus weighted terms. Sums and constant multiples are multiplied out as they are
/// built, which shows whether an equality is linear.
#[derive(Clone)]
pub(super) struct Amount {
    pub constant: f64,
    terms: Vec<(f64, Summand)>,
}

#[derive(Clone)]
enum Summand {
    Factor(usize),
    /// The product of the first list, divided by that of the second.
    Ratio([Vec<Amount>; 2]),
    Call(Builtin, Vec<Amount>),
}

impl Amount {
    pub(super) fn constant(constant: f64) -> Self {
        Self { constant, terms: Vec::new() }
    }

    pub(super) fn factor(factor: usize) -> Self {
        Self::of(Summand::Factor(factor))
    }

    fn of(term: Summand) -> Self {
        Self { constant: 0.0, terms: vec![(1.0, term)] }
    }

    pub(super) fn is_constant(&self) -> bool {
        self.terms.is_empty()
    }

    pub(super) fn call(function: Builtin, arguments: Vec<Self>) -> Self {
        let is_constant = arguments.iter().all(Self::is_constant);
        let call = Self::of(Summand::Call(function, arguments));
        if is_constant { Self::constant(call.at(&[])) } else { call }
    }

    pub(super) fn power(self, exponent: Self) -> Self {
        // A square is common, and `powf` is slow.
        let power = |base: f64, exponent: f64| match exponent {
            2.0 => base * base,
            _ => base.powf(exponent),
        };
        Self::call(Builtin::Folding(power), vec![self, exponent])
    }

    pub(super) fn plus(mut self, other: Self) -> Self {
        self.constant += other.constant;
        self.terms.extend(other.terms);
        self
    }

    pub(super) fn minus(self, other: Self) -> Self {
        self.plus(other.scaled(|weight| -weight))
    }

    pub(super) fn times(self, other: Self) -> Self {
        match (self.is_constant(), other.is_constant()) {
            (true, _) => other.scaled(|weight| weight * self.constant),
            (_, true) => self.scaled(|weight| weight * other.constant),
            _ => self.with_in_ratio(0, other),
        }
    }

    pub(super) fn over(self, other: Self) -> Self {
        if other.is_constant() {
            self.scaled(|weight| weight / other.constant)
        } else {
            self.with_in_ratio(1, other)
        }
    }

    fn scaled(mut self, scale: impl Fn(f64) -> f64) -> Self {
        self.constant = scale(self.constant);
        self.terms.iter_mut().for_each(|(weight, _)| *weight = scale(*weight));
        self
    }

    /// Multiplies (`side` 0) or divides (`side` 1) by `other`. A ratio is extended and not nested,
    /// so that a long product does not make a deep tree.
    fn with_in_ratio(mut self, side: usize, other: Self) -> Self {
        if let (0.0, [(_, Summand::Ratio(sides))]) = (self.constant, &mut self.terms[..]) {
            sides[side].push(other);
            return self;
        }
        let mut sides = [vec![self], Vec::new()];
        sides[side].push(other);
        Self::of(Summand::Ratio(sides))
    }

    /// Each factor with its weight, if the amount is linear in the factors.
    pub(super) fn linear_terms(&self) -> Option<Vec<(usize, f64)>> {
        let linear = |(weight, term): &(f64, Summand)| match *term {
            Summand::Factor(factor) => Some((factor, *weight)),
            _ => None,
        };
        self.terms.iter().map(linear).collect()
    }

    /// Adds the factors that the amount reads to `factors`.
    pub(super) fn list_factors(&self, factors: &mut Vec<usize>) {
        for (_, term) in &self.terms {
            match term {
                Summand::Factor(factor) => factors.push(*factor),
                Summand::Ratio(sides) => {
                    sides.iter().flatten().for_each(|each| each.list_factors(factors));
                }
                Summand::Call(_, arguments) => {
                    for each in arguments {
                        each.list_factors(factors);
                    }
                }
            }
        }
    }

    fn at(&self, run: &[f64]) -> f64 {
        self.with_noise(run).0
    }

    /// The amount's value in `run`, and how far floating-point error may have taken it from the
    /// exact one.
    #[inline]
    pub(super) fn with_noise(&self, run: &[f64]) -> (f64, f64) {
        let mut sum = self.constant;
        let mut size = self.constant.abs();
        for (weight, term) in &self.terms {
            let value = weight
                * if let Summand::Factor(factor) = *term { run[factor] } else { term.at(run) };
            sum += value;
            size += value.abs();
        }
        (sum, if size.is_finite() { SUM_NOISE * size } else { 0.0 })
    }
}

impl Summand {
    fn at(&self, run: &[f64]) -> f64 {
        let product = |amounts: &[Amount]| amounts.iter().map(|each| each.at(run)).product::<f64>();
        match self {
            Self::Factor(factor) => run[*factor],
            Self::Ratio([above, below]) => product(above) / product(below),
            Self::Call(Builtin::Unary(function), arguments) => function(arguments[0].at(run)),
            Self::Call(Builtin::Folding(function), arguments) => {
                arguments.iter().map(|each| each.at(run)).reduce(function).unwrap_or(f64::NAN)
            }
        }
    }
}
