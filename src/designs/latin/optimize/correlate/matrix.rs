//! Correlation matrices: whether one can have some given entries, and its square root.

use crate::designs::latin::cube::dot;

pub(super) type Matrix = Vec<Vec<f64>>;

/// What is left on the diagonal, so that a correlation of 1, or a set rounded to three digits, fits.
const RIDGE: f64 = 1e-3;

const MAX_ROUNDS: usize = 300;

/// The lower triangular root of `matrix` less `ridge` on its diagonal, if that is positive definite.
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

/// The vector that a lower triangular `root` turns into `image`.
pub(super) fn solve(root: &Matrix, image: &[f64]) -> Vec<f64> {
    let mut solved = Vec::with_capacity(image.len() + 1);
    for (row, value) in root.iter().zip(image) {
        solved.push((value - dot(row, &solved)) / row[solved.len()]);
    }
    solved
}

/// Fills in the other entries so that the determinant is greatest, which adds no dependence that
/// does not follow from the `given` ones. If no matrix has those, gives the share of them that fits.
///
/// A heavy diagonal makes any entries fit. It is lightened as fast as the matrix allows.
pub(super) fn complete(given: &[Vec<Option<f64>>]) -> Result<Matrix, f64> {
    let size = given.len();
    let mut matrix: Matrix =
        given.iter().map(|row| row.iter().map(|entry| entry.unwrap_or(0.0)).collect()).collect();
    let (mut ridge, mut step) = (size as f64, size as f64);
    for _ in 0..MAX_ROUNDS {
        (0..size).for_each(|index| matrix[index][index] = 1.0 + ridge);
        let moved = (0..size).map(|index| regress(&mut matrix, given, index)).fold(0.0, f64::max);
        if ridge <= RIDGE && moved < 1e-6 || step < 1e-9 {
            break;
        }
        // Half of the way to a singular matrix is safe.
        step = (2.0 * step).min(ridge - RIDGE / 2.0);
        while ridge > RIDGE && step >= 1e-9 && cholesky(&matrix, 2.0 * step).is_none() {
            step /= 2.0;
        }
        ridge -= if ridge > RIDGE { step } else { 0.0 };
    }
    if ridge <= RIDGE { Ok(matrix) } else { Err(1.0 / (1.0 + ridge)) }
}

/// Sets a row's free entries to what its given ones predict, and says how far any moved.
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
    let (own, mut moved) = (solve(&root, &with_known(matrix, row)), 0.0_f64);
    for other in free {
        let predicted = dot(&own, &solve(&root, &with_known(matrix, other)));
        moved = moved.max((predicted - matrix[row][other]).abs());
        (matrix[row][other], matrix[other][row]) = (predicted, predicted);
    }
    moved
}
