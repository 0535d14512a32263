//! Chooses a model's terms one at a time, each time the one that lowers the squared error the most.
//!
//! This is forward selection, with each chosen term made orthogonal to the earlier ones. The
//! candidates start as the simplest terms, and each choice adds its neighbours, much as in Blatman
//! and Sudret (2010), "An adaptive algorithm to build up sparse polynomial chaos expansions for
//! stochastic finite element analysis".

use std::collections::HashSet;

use super::basis::Basis;

/// A product of parts of different factors, as their indices in the basis, in rising order.
pub(super) type Product = Vec<usize>;

/// The first candidates are single parts up to `FIRST_DEGREE`, and the products of two among the
/// first `MAX_PAIRED` parts of degree 1. Two factors may matter together although neither does
/// alone.
const FIRST_DEGREE: usize = 4;
const MAX_PAIRED: usize = 24;

/// A neighbour of a term has one more part, or one part of a higher degree, by at most this much. A
/// step of two finds terms that symmetry hides from a step of one.
const DEGREE_STEP: usize = 2;

/// The most factors in one term, and the most neighbours that are added to the candidates.
const MAX_FACTORS: usize = 4;
const MAX_NEIGHBOURS: usize = 700;

/// With more factors than this, a term gains a part only of a factor that is in the model already.
const MANY_FACTORS: usize = 12;

/// A candidate is passed over once the chosen terms account for all but this fraction of it. Its
/// weight would be huge, and wild between the runs.
const LEAST_NOVELTY: f64 = 1e-3;

/// For each degree past the first, a term must gain this fraction more. Among many candidates and
/// few runs, some intricate term would otherwise win by chance.
const INTRICACY: f64 = 0.1;

/// How many partial sums a dot product keeps.
const LANES: usize = 8;

struct Candidate {
    product: Product,
    /// Its value in each run.
    column: Vec<f64>,
    /// Its dot product with each direction, and with the residuals.
    overlaps: Vec<f64>,
    pull: f64,
    /// Its squared length, and the part of that which is orthogonal to all directions.
    length: f64,
    novelty: f64,
    handicap: f64,
}

/// A fit in progress. Only the first runs are fitted, and the others are predicted.
pub(super) struct Greedy<'a> {
    basis: &'a Basis<'a>,
    /// The value of each part of the basis in each run.
    parts: &'a [Vec<f64>],
    fitted: usize,
    residuals: Vec<f64>,
    /// Orthonormal columns that span the constant and the chosen terms, and the results' weight in
    /// each.
    directions: Vec<Vec<f64>>,
    weights: Vec<f64>,
    chosen: Vec<Candidate>,
    candidates: Vec<Candidate>,
    seen: HashSet<Product>,
    neighbours: usize,
}

impl<'a> Greedy<'a> {
    /// Starts with the mean of the first `fitted` of `results`.
    pub(super) fn new(
        basis: &'a Basis,
        parts: &'a [Vec<f64>],
        results: &[f64],
        fitted: usize,
    ) -> Self {
        let mut greedy = Self {
            basis,
            parts,
            fitted,
            residuals: results.to_vec(),
            directions: Vec::new(),
            weights: Vec::new(),
            chosen: Vec::new(),
            candidates: Vec::new(),
            seen: HashSet::new(),
            neighbours: 0,
        };
        greedy.add_direction(vec![1.0; results.len()]);
        for index in
            (0..basis.parts.len()).filter(|&index| basis.parts[index].degree <= FIRST_DEGREE)
        {
            greedy.consider(vec![index]);
        }
        let is_linear = |index: &usize| basis.parts[*index].degree == 1;
        let linear: Vec<usize> = (0..basis.parts.len()).filter(is_linear).collect();
        for (at, &later) in linear.iter().enumerate().take(MAX_PAIRED) {
            for &earlier in &linear[..at] {
                if basis.parts[earlier].factor != basis.parts[later].factor {
                    greedy.consider(vec![earlier, later]);
                }
            }
        }
        greedy
    }

    /// By how much each result that is not fitted exceeds its prediction.
    pub(super) fn prediction_errors(&self) -> &[f64] {
        &self.residuals[self.fitted..]
    }

    /// Adds the best term, if any is left.
    pub(super) fn step(&mut self) {
        self.candidates.retain(|each| each.novelty > LEAST_NOVELTY * each.length);
        let gains = self
            .candidates
            .iter()
            .map(|each| each.pull * each.pull / (each.novelty * each.handicap));
        let Some((best, _)) = gains.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        let best = self.candidates.swap_remove(best);

        let mut direction = best.column.clone();
        for (earlier, overlap) in self.directions.iter().zip(&best.overlaps) {
            subtract(&mut direction, *overlap, earlier);
        }
        self.add_direction(direction);
        let product = best.product.clone();
        self.chosen.push(best);
        for neighbour in self.neighbours_of(&product) {
            if self.neighbours < MAX_NEIGHBOURS && self.consider(neighbour) {
                self.neighbours += 1;
            }
        }
    }

    /// The least-squares fit: its constant, and each chosen term with its weight.
    pub(super) fn into_fit(mut self) -> (f64, Vec<(f64, Product)>) {
        let mut terms = Vec::new();
        while let Some(Candidate { product, overlaps, novelty, .. }) = self.chosen.pop() {
            let weight = self.weights[overlaps.len()] / novelty.sqrt();
            subtract(&mut self.weights, weight, &overlaps);
            terms.push((weight, product));
        }
        (self.weights[0] / (self.fitted as f64).sqrt(), terms)
    }

    /// Fits `direction` too, which is orthogonal to the earlier ones.
    fn add_direction(&mut self, mut direction: Vec<f64>) {
        let fitted = self.fitted;
        let length = dot(&direction[..fitted], &direction[..fitted]).sqrt();
        for value in &mut direction {
            *value /= length;
        }
        let weight = dot(&direction[..fitted], &self.residuals[..fitted]);
        subtract(&mut self.residuals, weight, &direction);
        for candidate in &mut self.candidates {
            let overlap = dot(&direction[..fitted], &candidate.column[..fitted]);
            candidate.overlaps.push(overlap);
            candidate.novelty -= overlap * overlap;
            candidate.pull -= weight * overlap;
        }
        self.directions.push(direction);
        self.weights.push(weight);
    }

    /// Makes `product` a candidate, and returns whether it is a new one.
    fn consider(&mut self, product: Product) -> bool {
        if !self.seen.insert(product.clone()) {
            return false;
        }
        let column = column_of(&product, self.parts);
        let fitted = &column[..self.fitted];
        let overlaps: Vec<f64> =
            self.directions.iter().map(|each| dot(&each[..self.fitted], fitted)).collect();
        let length = dot(fitted, fitted);
        let degree: usize = product.iter().map(|&part| self.basis.parts[part].degree).sum();
        self.candidates.push(Candidate {
            pull: dot(&self.residuals[..self.fitted], fitted),
            novelty: length - dot(&overlaps, &overlaps),
            handicap: 1.0 + INTRICACY * (degree - 1) as f64,
            product,
            column,
            overlaps,
            length,
        });
        true
    }

    fn neighbours_of(&self, product: &Product) -> Vec<Product> {
        let parts = &self.basis.parts;
        let mut neighbours = Vec::new();
        for (at, &part) in product.iter().enumerate() {
            let is_in_family = |&next: &usize| parts.get(next).is_some_and(|next| next.degree > 1);
            for higher in (part + 1..=part + DEGREE_STEP).take_while(is_in_family) {
                neighbours.push([&product[..at], &[higher], &product[at + 1..]].concat());
            }
        }

        let factors_of =
            |product: &Product| product.iter().map(|&part| parts[part].factor).collect::<Vec<_>>();
        let own = factors_of(product);
        let used: HashSet<usize> =
            self.chosen.iter().flat_map(|each| factors_of(&each.product)).collect();
        for (index, part) in parts.iter().enumerate().filter(|_| product.len() < MAX_FACTORS) {
            let may_join = self.basis.width() <= MANY_FACTORS || used.contains(&part.factor);
            if may_join && part.degree <= DEGREE_STEP && !own.contains(&part.factor) {
                let mut longer = product.clone();
                longer.insert(product.partition_point(|&other| other < index), index);
                neighbours.push(longer);
            }
        }
        neighbours
    }
}

/// The value of `product` in each run, given that of each of the `parts`.
pub(super) fn column_of(product: &Product, parts: &[Vec<f64>]) -> Vec<f64> {
    let mut column = parts[product[0]].clone();
    for &part in &product[1..] {
        column.iter_mut().zip(&parts[part]).for_each(|(value, other)| *value *= other);
    }
    column
}

fn subtract(from: &mut [f64], times: f64, other: &[f64]) {
    from.iter_mut().zip(other).for_each(|(value, other)| *value -= times * other);
}

/// A dot product with several partial sums, which the compiler turns into vector instructions.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<LANES>(), b.as_chunks::<LANES>());
    let mut sums = [0.0; LANES];
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|lane| sums[lane] + a[lane] * b[lane]);
    }
    sums.iter().sum::<f64>() + a_rest.iter().zip(b_rest).map(|(a, b)| a * b).sum::<f64>()
}
