//! Hickernell's centred L2 discrepancy, and how a swap changes it.
//!
//! With z = share − ½, its square is (13/12)ᵈ − (2/n) Σᵢ Πₖ single(zᵢₖ) + (1/n²) Σᵢⱼ Πₖ pair(zᵢₖ, zⱼₖ).

use crate::latin::Design;

/// The most runs² × factors for which the discrepancy is worked out.
const MAX_TERMS: f64 = 1e9;

fn single(z: f64) -> f64 {
    1.0 + 0.5 * z.abs() - 0.5 * z * z
}

fn pair(a: f64, b: f64) -> f64 {
    1.0 + 0.5 * (a.abs() + b.abs() - (a - b).abs())
}

impl Design<'_> {
    /// The squared centred L2 discrepancy, as SciPy's `qmc.discrepancy` gives it. Lower is more even.
    ///
    /// It takes O(*d* · *n*²), so it is `None` past 10⁹ of that, and also for no runs.
    /// A discrete value counts as the middle of its interval, and a constant is left out.
    #[must_use]
    pub fn discrepancy(&self) -> Option<f64> {
        let (runs, factors) = (self.runs() as f64, self.varying().count());
        if factors == 0 || runs * runs * factors as f64 > MAX_TERMS {
            return None;
        }
        let columns = Columns::of(self, &[]);
        let mut products = Vec::new();
        let (mut singles, mut pairs) = (0.0, 0.0);
        for run in 0..self.runs() {
            columns.pair_products(run, run + 1, &mut products);
            singles += columns.product(run, single);
            pairs += 2.0 * products.iter().sum::<f64>() - products[run];
        }
        let squared =
            (13.0_f64 / 12.0).powf(factors as f64) - 2.0 * singles / runs + pairs / (runs * runs);
        squared.is_finite().then_some(squared)
    }

    /// The factors that are no constants.
    pub(super) fn varying(&self) -> impl Iterator<Item = usize> {
        (0..self.factors.len()).filter(|&factor| !self.scale(factor).is_constant())
    }
}

/// The values of z, for each factor that varies.
struct Columns(Vec<Vec<f64>>);

impl Columns {
    fn of(design: &Design, new_values: &[f64]) -> Self {
        let new = Design { values: new_values, ..*design };
        let column = |factor| {
            let shares = design.shares(factor).into_iter().chain(new.shares(factor));
            shares.map(|share| share - 0.5).collect()
        };
        Self(design.varying().map(column).collect())
    }

    fn product(&self, run: usize, term: impl Fn(f64) -> f64) -> f64 {
        self.0.iter().map(|column| term(column[run])).product()
    }

    /// Πₖ pair(`run`, other), for each other run below `end`.
    fn pair_products(&self, run: usize, end: usize, products: &mut Vec<f64>) {
        products.clear();
        products.resize(end, 1.0);
        for column in &self.0 {
            for (product, &other) in products.iter_mut().zip(column) {
                *product *= pair(column[run], other);
            }
        }
    }
}

/// The terms of two runs, from which the effect of swapping their values follows in O(n).
pub(super) struct Swaps {
    columns: Columns,
    runs: [usize; 2],
    singles: [f64; 2],
    pairs: [Vec<f64>; 2],
    ratios: Vec<f64>,
}

impl Swaps {
    pub(super) fn new(old: &Design, new_values: &[f64]) -> Self {
        let columns = Columns::of(old, new_values);
        let ratios = vec![1.0; columns.0[0].len()];
        Self { columns, runs: [0; 2], singles: [0.0; 2], pairs: [Vec::new(), Vec::new()], ratios }
    }

    pub(super) fn select(&mut self, runs: [usize; 2]) {
        for (run, pairs) in runs.into_iter().zip(&mut self.pairs) {
            self.columns.pair_products(run, self.ratios.len(), pairs);
        }
        (self.runs, self.singles) = (runs, runs.map(|run| self.columns.product(run, single)));
    }

    /// Swaps the selected runs' values in `factor`, if `accept` takes the change in n² × the square.
    pub(super) fn swap_if(&mut self, factor: usize, accept: impl FnOnce(f64) -> bool) -> bool {
        let Self { runs: [a, b], singles, .. } = *self;
        let (column, [with_a, with_b]) = (&mut self.columns.0[factor], &mut self.pairs);
        // A swap multiplies each product of a's by a ratio, and divides b's by the same.
        let (z_a, z_b, ratios) = (column[a], column[b], &mut self.ratios);
        for (ratio, &z) in ratios.iter_mut().zip(&*column) {
            *ratio = pair(z_b, z) / pair(z_a, z);
        }
        (ratios[a], ratios[b]) = (1.0, 1.0);
        let change = |[of_a, of_b]: [f64; 2], ratio: f64| (ratio - 1.0) * (of_a - of_b / ratio);
        let others = (0..ratios.len()).map(|run| change([with_a[run], with_b[run]], ratios[run]));
        let (own_ratio, single_ratio) =
            (pair(z_b, z_b) / pair(z_a, z_a), single(z_b) / single(z_a));
        let pairs = 2.0 * others.sum::<f64>() + change([with_a[a], with_b[b]], own_ratio);
        if !accept(pairs - 2.0 * ratios.len() as f64 * change(singles, single_ratio)) {
            return false;
        }
        column.swap(a, b);
        for ((of_a, of_b), ratio) in with_a.iter_mut().zip(&mut *with_b).zip(&*ratios) {
            (*of_a, *of_b) = (*of_a * ratio, *of_b / ratio);
        }
        (with_a[a], with_b[b]) = (with_a[a] * own_ratio, with_b[b] / own_ratio);
        self.singles = [singles[0] * single_ratio, singles[1] / single_ratio];
        true
    }
}
