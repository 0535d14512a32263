//! The Rust examples of the README and of rustdoc, each under the name of the item that showed it.
//!
//! Where an example showed a message's wording or one of several minimal plans, less is asserted.

use std::fmt;

use nrooks::latin::{
    self, Criterion, Design, Distribution, Domain, Factor, History, Placement, Precision, Report,
    Sampler, Space,
};
use nrooks::{
    Base, Board, BoardError, Cell, Direction, Method, Shape, Size, Slide, Step, Verdict, Verifier,
};

#[test]
fn readme_and_crate() -> Result<(), BoardError> {
    assert_eq!(nrooks::min_moves(&[[0, 0], [1, 0], [1, 1]])?, 3);

    let board = Board::new([[0, 0], [0, 1], [0, 2], [0, 3]])?;
    assert_eq!(board.verify(board.plan().slides()), Verdict::Minimal { moves: 6 });

    let board = Board::new([[0, 0], [1, 0], [1, 1]])?;
    let plan = board.plan();
    assert_eq!(board.verify(plan.steps()), Verdict::Minimal { moves: 3 });
    Ok(())
}

#[test]
fn min_moves() -> Result<(), BoardError> {
    assert_eq!(nrooks::min_moves(&[[0, 0], [0, 1], [0, 2], [0, 3]]), Ok(6));

    let board = Board::new([[0, 0], [1, 0], [1, 1]])?;
    assert_eq!(board.min_moves_by(Method::Sorting), Ok(3));
    assert_eq!(board.min_moves_by(Method::Counting), Ok(3));
    Ok(())
}

#[test]
fn set_threads() {
    nrooks::set_threads(1);
    assert_eq!(nrooks::min_moves(&[[0, 0], [1, 0], [1, 1]]), Ok(3));
}

#[test]
fn board() -> Result<(), BoardError> {
    let board = Board::new([[0, 0], [1, 0], [1, 1]])?;
    assert_eq!(board.size(), Size::square(3));

    let board = Board::with_size([[5, 4], [5, 5], [5, 6]], Size::square(1_000_000_000))?;
    assert_eq!(board.min_moves(), 2);
    Ok(())
}

#[test]
fn base() {
    let error = Board::new([[0, 0], [0, 0]]).unwrap_err();
    assert!(error.to_string().contains("(0, 0)"));
    assert!(error.display(Base::One).to_string().contains("(1, 1)"));
}

#[test]
fn generate() -> Result<(), BoardError> {
    assert_eq!(Board::generate(1000, Shape::Peaceful, 7)?.min_moves(), 0);
    assert_eq!(Board::generate(4, Shape::Corner, 7)?.min_moves(), 8);
    Ok(())
}

#[test]
fn plan() -> Result<(), BoardError> {
    let plan = Board::new([[0, 0], [0, 1]])?.plan();
    let left = Slide { rook: 0, from: Cell::new(0, 0), to: Cell::new(1, 0) };
    let right = Slide { rook: 1, from: Cell::new(0, 1), to: Cell::new(1, 1) };
    let slides = plan.slides().collect::<Vec<_>>();
    assert!(slides == [left] || slides == [right], "{slides:?}");

    let plan = Board::generate(10_000, Shape::Corner, 0)?.plan();
    assert_eq!(plan.moves(), 99_000_000);
    assert_eq!(plan.steps().take(10).count(), 10);
    Ok(())
}

#[test]
fn verify() -> Result<(), BoardError> {
    let board = Board::new([[0, 0], [0, 1]])?;
    let step = |direction| [Step { rook: 0, direction }];
    assert_eq!(board.verify(step(Direction::Down)), Verdict::Minimal { moves: 1 });
    assert!(board.verify(step(Direction::Right)).to_string().starts_with("illegal move 1"));
    Ok(())
}

#[test]
fn verifier() -> Result<(), Box<dyn std::error::Error>> {
    let board = Board::new([[0, 0], [0, 1]])?;
    let mut game = Verifier::new(&board);
    assert!(game.play(Step { rook: 1, direction: Direction::Up }).is_err());
    game.play(Step { rook: 1, direction: Direction::Down })?;
    assert_eq!(game.rooks()[1], Cell::new(1, 1));
    assert!(game.verdict().is_minimal());
    Ok(())
}

/// The changelog's step for `design.extend(n, ExtendOptions::default())` is `extend_with` this.
fn no_search() -> Sampler {
    Sampler::default().criterion(Criterion::None)
}

#[test]
fn latin_module() -> Result<(), latin::Error> {
    let factors = [Factor::linear(10.0, 20.0)?, Factor::log(0.01, 1.0)?];
    let mut values = vec![12.0, 0.30, 17.5, 0.02];
    let design = Design::new(&factors, &values)?;
    assert!(design.check()?.is_latin());

    let extension = design.extend_with(4, &no_search())?;
    values.extend(extension.new_values);
    assert!(Design::new(&factors, &values)?.check()?.is_latin());
    Ok(())
}

#[test]
#[expect(clippy::float_cmp, reason = "these borders are exact")]
fn border() -> Result<(), latin::Error> {
    let speed = Factor::linear(10.0, 20.0)?;
    assert_eq!([speed.border(1, 4), speed.border(2, 4)], [12.5, 15.0]);
    Ok(())
}

#[test]
fn precision() -> Result<(), latin::Error> {
    let (factors, values) = ([Factor::UNIT], [0.121, 0.333, 0.815]);
    assert!(!Design::new(&factors, &values)?.check()?.is_latin());
    let printed = Precision::Printed(&[0.0005; 3]);
    assert!(Design::with_precision(&factors, &values, printed)?.check()?.is_latin());
    Ok(())
}

#[test]
fn check_part() -> Result<(), latin::Error> {
    let design = Design::new(&[Factor::UNIT], &[0.1, 0.2, 0.9])?;
    assert_eq!(design.check_part(4)?.factors[0].clashes[0].runs, [0, 1]);
    assert!(design.check_part(6)?.is_latin());
    Ok(())
}

#[test]
fn first_exact_size() -> Result<(), latin::Error> {
    let design = Design::new(&[Factor::UNIT], &[0.45, 0.55])?;
    assert_eq!(design.first_exact_size(3..10), Some(4));
    Ok(())
}

#[test]
fn extend() -> Result<(), latin::Error> {
    let design = Design::new(&[Factor::UNIT], &[0.45, 0.55])?;
    assert!(!design.extend_with(3, &no_search())?.is_latin());

    let extension = design.extend_with(3, &no_search().strict(true))?;
    assert_eq!((extension.dropped.len(), extension.new_values.len()), (1, 2));
    Ok(())
}

#[test]
fn extend_in_stages() -> Result<(), latin::Error> {
    let (factors, sampler) = ([Factor::UNIT; 2], Sampler::default().effort(0.01));
    let nothing = Design::new(&factors, &[])?;
    let values = nothing.extend_in_stages(&[20, 30, 50], &sampler)?.new_values;
    let reports = Design::new(&factors, &values)?.check_stages(&[20, 30, 50])?;
    assert!(reports.iter().all(Report::is_latin));

    let sizes: Vec<_> = (1..=18).collect();
    let error = nothing.extend_in_stages(&sizes, &sampler).unwrap_err();
    assert!(matches!(error, latin::Error::NoStagedDesign { size: 18, .. }));
    Ok(())
}

#[test]
fn refill_stages() -> Result<(), latin::Error> {
    let left = Design::new(&[Factor::UNIT], &[0.1, 0.3, 0.6])?;
    let made = left.refill_stages(&[0, 1, 1], &[2, 4], &Sampler::default())?;
    assert!(made.batches == [1, 0] && made.new_values[0] > 0.75);
    Ok(())
}

#[test]
#[expect(clippy::float_cmp, reason = "a value that stays keeps every bit")]
fn repair() -> Result<(), latin::Error> {
    let repair = Design::new(&[Factor::UNIT], &[0.3, 0.1])?.repair(Placement::Nearest)?;
    assert!((repair.values[0] - 0.5).abs() < 1e-6 && repair.values[1] == 0.1);
    Ok(())
}

#[test]
fn quality() -> Result<(), latin::Error> {
    let values = [0.1, 0.1, 0.4, 0.5, 0.9, 0.9];
    let quality = Design::new(&[Factor::UNIT; 2], &values)?.quality();
    assert!((quality.least_distance.unwrap() - 0.5).abs() < 1e-12);
    assert!(quality.largest_correlation > Some(0.999));
    Ok(())
}

#[test]
fn sampler() -> Result<(), latin::Error> {
    let space = Space::from_iter([("a", Factor::UNIT), ("b", Factor::UNIT)]);
    let sampler = Sampler::default().criterion(Criterion::Maximin).centered(true);
    let values = space.sample(10, &sampler)?;
    let quality = space.design(&values, Precision::Exact)?.quality();
    assert!(quality.least_distance >= Some(0.316));
    Ok(())
}

#[test]
fn correlation() -> Result<(), latin::Error> {
    let sampler = Sampler::default().correlation([0, 1], 0.8);
    let made = Design::new(&[Factor::UNIT; 2], &[])?.extend_with(20, &sampler)?;
    assert!((made.correlations[0] - 0.8).abs() < 0.005);
    Ok(())
}

#[test]
fn history() -> Result<(), latin::Error> {
    let space = Space::from_iter([("speed", Factor::UNIT), ("heat", Factor::linear(25.0, 80.0)?)]);
    let mut values = vec![0.1, 20.0, 0.3, 20.0, 0.6, 20.0, 0.9, 20.0, 1.1, 20.0];
    let history = History::default().failed([1]).keep_outside(true).was(1, 20.0);

    let counted = history.count(&space, &values, Precision::Exact)?;
    assert_eq!((counted.design().runs(), counted.outside()), (3, &[4][..]));
    let made = counted.design().extend_with(8, &Sampler::default())?;

    values.extend(made.new_values);
    let report = history.count(&space, &values, Precision::Exact)?.design().check()?;
    assert!(report.is_latin());
    assert_eq!([report.factors[0].strata, report.factors[1].strata], [8, 5]);
    Ok(())
}

#[test]
fn select() -> Result<(), latin::Error> {
    let space = Space::from_iter([("a", Factor::UNIT), ("b", Factor::UNIT)]);
    let all = space.sample(2000, &Sampler::default().criterion(Criterion::None))?;
    let allowed = all.chunks(2).filter(|run| run[0] + run[1] <= 1.0);
    let allowed: Vec<f64> = allowed.flatten().copied().collect();

    let factors = [Factor::UNIT; 2];
    let (nothing, pool) = (Design::new(&factors, &[])?, Design::new(&factors, &allowed)?);
    let chosen = nothing.select(&pool, 20, &Sampler::default())?;
    assert_eq!((chosen.rows.len(), chosen.filled), (20, vec![20, 20]));
    Ok(())
}

#[test]
fn space() -> Result<(), latin::Error> {
    let space = Space::from_iter([("speed", Factor::linear(10.0, 15.0)?)]);
    let error = space.design(&[12.0, 16.0], Precision::Exact).unwrap_err();
    assert!(space.explain(&error).contains("speed"));
    Ok(())
}

#[test]
#[expect(clippy::float_cmp, reason = "whole numbers are exact")]
#[allow(clippy::useless_conversion, reason = "it must compile even where a `Factor` is a `Domain`")]
fn domain() -> Result<(), latin::Error> {
    let catalyst = Domain::categories(["Pd", "Pt", "Ni"])?;
    let space = Space::from_iter([
        ("catalyst", catalyst.clone()),
        ("passes", Domain::steps(1.0, 6.0, 1.0)?),
        ("heat", Factor::linear(60.0, 100.0)?.into()),
    ]);
    let values = space.sample(12, &Sampler::default())?;
    let runs = values.chunks(3);
    assert_eq!(runs.clone().filter(|run| catalyst.label(run[0]) == Some("Pt")).count(), 4);
    assert_eq!(runs.filter(|run| run[1] == 6.0).count(), 2);
    Ok(())
}

#[test]
fn distribution() -> Result<(), latin::Error> {
    struct Exponential;

    impl Distribution for Exponential {
        fn cdf(&self, values: &mut [f64]) {
            for x in values {
                *x = -(-*x).exp_m1();
            }
        }

        fn quantile(&self, shares: &mut [f64]) {
            for p in shares {
                *p = -(-*p).ln_1p();
            }
        }
    }

    impl fmt::Display for Exponential {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("exponential")
        }
    }

    let space = Space::from_iter([("wait", Domain::distribution(Exponential)?)]);
    let waits = space.sample(10, &Sampler::default())?;
    assert_eq!(waits.iter().filter(|&&wait| wait < 2_f64.ln()).count(), 5);
    Ok(())
}
