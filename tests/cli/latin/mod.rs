//! `nrooks latin`, through real files.

mod answers;
mod changes;
mod evidence;
mod foreign_lists;
mod hints;
mod ids;
mod kinds;
mod lists;
mod making;
mod nested_lists;
mod notes;
mod optimizing;
mod own_tables;
mod planned;
mod plots;
mod properties;
mod races;
mod record;
mod record_file;
mod regions;
mod replacing;
mod reports;
mod results;
mod selecting;
mod stages;
mod tables;
mod text_stays_text;

use crate::shell::{Ran, Shell};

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

const NEW: &str = "nrooks latin new --factor a=0:1 --factor b=10:20 --column y --criterion none";

/// A folder with `s.csv` and its record, made with these flags.
fn study(flags: &str) -> Shell {
    let shell = Shell::new();
    shell.run(&format!("{NEW} {flags} -o s.csv")).exits(0);
    shell
}

impl Shell {
    fn latin(&self, arguments: &str) -> Ran {
        self.run(&format!("nrooks latin {arguments}"))
    }

    /// Passes `s.csv` through an `awk` program, in which `$y` is the cell under `y`.
    fn edit(&self, program: &str) {
        let header = r#"NR == 1 { for (at = 1; at <= NF; at++) if ($at == "y") y = at }"#;
        self.run(&format!("awk -F, -v OFS=, '{header} {program}' s.csv > new && mv new s.csv"))
            .exits(0);
    }

    /// Gives a result to each row of `s.csv` that meets a condition.
    fn fill(&self, condition: &str) {
        self.edit(&format!("NR > 1 && ({condition}) {{ $y = NR }} 1"));
    }

    fn sort(&self, column: usize) {
        let rows = format!("tail -n +2 s.csv | sort -t , -k {column},{column}");
        self.run(&format!("(head -n 1 s.csv; {rows}) > new && mv new s.csv")).exits(0);
    }
}
