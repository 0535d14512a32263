//! Completes a correlation matrix of which only some entries are given, and finds its square root.

use crate::designs::latin::cube::dot;

pub(super) type Matrix = Vec<Vec<f64>>;

/// How much the diagonal of a correlation matrix may exceed 1 once its missing entries are filled
/// in. This slack admits a correlation of exactly 1, and a valid set of correlations that was
/// rounded to three digits.
const RIDGE: f64 = 1e-3;

const MAX_ROUNDS: usize = 300;

/// The lower triangular Cholesky factor of `matrix` with `ridge` subtracted from its diagonal, or
/// `None` if that matrix is not positive definite.
pub(super) fn cholesky(matrix: &Matrix, ridge: f64) -> Option<Matrix> {
    let mut root = Matrix::new();
    for (index, entries) in matrix.iter().enumerate() {
        let mut row = solve(&root, &entries[..index]);
        let rest = entries[index] - ridge - dot(&row, &row);
        row.push((rest > 0.0).then(|| rest.sqrt())?);
        root.push(row);
    }
    Some(root)
}

/// Solves `root` · *x* = `image` for *x*, where `root` is lower triangular.
pub(super) fn solve(root: &Matrix, image: &[f64]) -> Vec<f64> {
    let mut solved = Vec::with_capacity(image.len() + 1);
    for (row, value) in root.iter().zip(image) {
        solved.push((value - dot(row, &solved)) / row[solved.len()]);
    }
    solved
}

/// Fills in the entries of a correlation matrix that are not `given` so that the determinant is
/// greatest. If no correlation matrix has the given entries, returns `Err` with a number below 1.
/// Multiplying the given entries by that number would make them possible.
///
/// This completion is from Dempster (1972), "Covariance selection". The inverse of the completed
/// matrix is 0 at every free entry, so the completion adds no dependence beyond what the given
/// entries imply. It is found by regressing each row on the rows for which its entries are given,
/// over and over, until no entry moves.
///
/// Any entries fit if the diagonal is large enough. So the diagonal starts large, and is lowered
/// towards 1 as fast as the matrix can stay positive definite.
pub(super) fn complete(given: &[Vec<Option<f64>>]) -> Result<Matrix, f64> {
    let size = given.len();
    let mut matrix: Matrix =
        given.iter().map(|row| row.iter().map(|entry| entry.unwrap_or(0.0)).collect()).collect();
    let mut ridge = size as f64;
    let mut step = size as f64;
    for _ in 0..MAX_ROUNDS {
        (0..size).for_each(|index| matrix[index][index] = 1.0 + ridge);
        let moved = (0..size).map(|index| regress(&mut matrix, given, index)).fold(0.0, f64::max);
        if ridge <= RIDGE && moved < 1e-6 || step < 1e-9 {
            break;
        }
        // It is safe to lower the diagonal by half of what would make the matrix singular.
        step = (2.0 * step).min(ridge - RIDGE / 2.0);
        while ridge > RIDGE && step >= 1e-9 && cholesky(&matrix, 2.0 * step).is_none() {
            step /= 2.0;
        }
        ridge -= if ridge > RIDGE { step } else { 0.0 };
    }
    if ridge <= RIDGE { Ok(matrix) } else { Err(1.0 / (1.0 + ridge)) }
}

/// One step in completing a correlation matrix: sets the entries of `row` that are not `given` to
/// the values that a regression on its given entries predicts. Returns the largest change to any
/// entry.
fn regress(matrix: &mut Matrix, given: &[Vec<Option<f64>>], row: usize) -> f64 {
    let others = (0..matrix.len()).filter(|&other| other != row);
    let (known, free): (Vec<usize>, Vec<usize>) =
        others.partition(|&other| given[row][other].is_some());
    let with_known = |matrix: &Matrix, of: usize| -> Vec<f64> {
        known.iter().map(|&other| matrix[of][other]).collect()
    };
    let among_known = || known.iter().map(|&other| with_known(matrix, other)).collect();
    let Some(root) = (!free.is_empty()).then(|| cholesky(&among_known(), 0.0)).flatten() else {
        return 0.0;
    };
    let solved_row = solve(&root, &with_known(matrix, row));
    let mut moved = 0.0_f64;
    for other in free {
        let predicted = dot(&solved_row, &solve(&root, &with_known(matrix, other)));
        moved = moved.max((predicted - matrix[row][other]).abs());
        (matrix[row][other], matrix[other][row]) = (predicted, predicted);
    }
    moved
}
