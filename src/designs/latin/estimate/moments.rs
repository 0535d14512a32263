//! The mean, the standard deviation and the skewness of a sample, for numbers of any size.

pub(crate) fn mean(values: &[f64]) -> f64 {
    // Sums of differences keep their digits if the values share a large offset. Halves cannot
    // overflow.
    let first = values.first().copied().unwrap_or(f64::NAN);
    let halves = values.iter().map(|value| (value / 2.0 - first / 2.0) / values.len() as f64);
    2.0 * (first / 2.0 + halves.sum::<f64>())
}

/// The sample standard deviation, which divides by one less than the number of values.
pub(crate) fn standard_deviation(values: &[f64]) -> f64 {
    let mean = mean(values);
    // Scaling first keeps the squares of huge or tiny values in range.
    let largest = values.iter().map(|value| (value - mean).abs()).fold(f64::MIN_POSITIVE, f64::max);
    let squares: f64 = values.iter().map(|value| ((value - mean) / largest).powi(2)).sum();
    largest * (squares / (values.len() as f64 - 1.0)).sqrt()
}

/// The mean cube of the values' distances from their mean, in standard deviations.
pub(super) fn skewness(values: &[f64]) -> f64 {
    let [mean, scatter] = [mean(values), standard_deviation(values)];
    let [squares, cubes] = [2, 3].map(|power| {
        values.iter().map(|value| ((value - mean) / scatter).powi(power)).sum::<f64>()
    });
    cubes / squares.powf(1.5) * (values.len() as f64).sqrt()
}
