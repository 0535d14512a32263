//! `nrooks latin`, through real files.

mod changes;
mod hints;
mod kinds;
mod lists;
mod making;
mod optimizing;
mod plots;
mod properties;
mod replacing;
mod reports;
mod selecting;
mod stages;
mod tables;

/// The numbers of a table with commas and no header.
fn parse(text: &str) -> Vec<Vec<f64>> {
    text.lines().map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect()).collect()
}

/// The stratum of each value of a column, by a plain `floor`. `share` maps it to 0..1.
fn strata(rows: &[Vec<f64>], column: usize, share: impl Fn(f64) -> f64) -> Vec<f64> {
    let runs = f64::from(u32::try_from(rows.len()).unwrap());
    rows.iter().map(|row| (share(row[column]) * runs).floor()).collect()
}

fn is_latin_by_floor(rows: &[Vec<f64>], share: impl Fn(f64) -> f64) -> bool {
    (0..rows[0].len()).all(|column| {
        let mut strata = strata(rows, column, &share);
        strata.sort_by(f64::total_cmp);
        strata.into_iter().eq((0..).map(f64::from).take(rows.len()))
    })
}
