//! Hickernell's centred L2 discrepancy, and swaps that lower it.
//!
//! With z = share − ½, its square is (13/12)ᵈ − (2/n) Σᵢ Πₖ single(zᵢₖ) + (1/n²) Σᵢⱼ Πₖ pair(zᵢₖ, zⱼₖ).

use crate::latin::{Design, Factor};
use crate::random::Random;

/// The most runs² × factors for which the discrepancy is worked out.
const MAX_TERMS: f64 = 1e9;

/// The most evaluations of `pair` that one optimization makes, give or take a small factor.
const MAX_SWAP_TERMS: usize = 200_000_000;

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
    #[must_use]
    pub fn discrepancy(&self) -> Option<f64> {
        let (runs, factors) = (self.runs() as f64, self.factors.len());
        if runs * runs * factors as f64 > MAX_TERMS {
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
}

/// Each factor's values of z.
struct Columns(Vec<Vec<f64>>);

impl Columns {
    fn of(design: &Design, new_values: &[f64]) -> Self {
        let new = Design { values: new_values, ..*design };
        let column = |(index, factor): (usize, &Factor)| {
            let values = design.column(index).chain(new.column(index));
            values.map(|value| factor.share_within(value) - 0.5).collect()
        };
        Self(design.factors.iter().enumerate().map(column).collect())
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

/// Tries random pairs of new runs, and swaps their values in each factor where that helps.
pub(in crate::latin) fn lower(old: &Design, new_values: &mut [f64], random: &mut Random) {
    let width = old.factors.len();
    let (first_new, new_runs) = (old.runs(), new_values.len() / width);
    let runs = first_new + new_runs;
    if new_runs < 2 || width < 2 {
        return;
    }
    let mut columns = Columns::of(old, new_values);
    let (mut with_a, mut with_b, mut ratios) = (Vec::new(), Vec::new(), vec![1.0; runs]);
    let tries = (MAX_SWAP_TERMS / (runs * width)).min(new_runs.saturating_mul(30 * new_runs));
    for _ in 0..tries {
        let first = random.below(new_runs as u32) as usize;
        let second = (first + 1 + random.below(new_runs as u32 - 1) as usize) % new_runs;
        let (a, b) = (first_new + first, first_new + second);
        columns.pair_products(a, runs, &mut with_a);
        columns.pair_products(b, runs, &mut with_b);
        let mut singles = [a, b].map(|run| columns.product(run, single));
        for (factor, column) in columns.0.iter_mut().enumerate() {
            // A swap multiplies each product of a's by a ratio, and divides b's by the same.
            let (z_a, z_b) = (column[a], column[b]);
            for (ratio, &z) in ratios.iter_mut().zip(&*column) {
                *ratio = pair(z_b, z) / pair(z_a, z);
            }
            (ratios[a], ratios[b]) = (1.0, 1.0);
            let change = |[of_a, of_b]: [f64; 2], ratio: f64| (ratio - 1.0) * (of_a - of_b / ratio);
            let others: f64 =
                (0..runs).map(|run| change([with_a[run], with_b[run]], ratios[run])).sum();
            let (own_ratio, single_ratio) =
                (pair(z_b, z_b) / pair(z_a, z_a), single(z_b) / single(z_a));
            let pairs = 2.0 * others + change([with_a[a], with_b[b]], own_ratio);
            if pairs < 2.0 * runs as f64 * change(singles, single_ratio) {
                column.swap(a, b);
                new_values.swap(first * width + factor, second * width + factor);
                for ((of_a, of_b), ratio) in with_a.iter_mut().zip(&mut with_b).zip(&ratios) {
                    (*of_a, *of_b) = (*of_a * ratio, *of_b / ratio);
                }
                (with_a[a], with_b[b]) = (with_a[a] * own_ratio, with_b[b] / own_ratio);
                singles = [singles[0] * single_ratio, singles[1] / single_ratio];
            }
        }
    }
}
