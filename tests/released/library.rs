//! Every public item, with its signature and its traits. Most of this test is that it compiles.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};

use nrooks::latin::{
    self, Clash, Design, ExtendOptions, Extension, Factor, FactorReport, Movement, Placement,
    Precision, Reliance, Repair, Report,
};
use nrooks::{
    Axis, Base, Board, BoardError, Cell, Direction, Fault, IllegalMove, Method, MethodError, Move,
    Plan, Shape, Size, Slide, Step, Verdict, Verifier,
};

/// Each type has these traits, and those that every released type has.
macro_rules! implement {
    ([$($bounds:tt)*]: $($kind:ty),+) => {{
        fn has<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bounds)*>() {}
        $(has::<$kind>();)+
    }};
}

const _TRAITS: fn() = || {
    implement!([Copy + Eq + Hash]: Axis, Base, Cell, Direction, Method, Move, Shape, Size, Slide, Step);
    implement!([Copy + Eq]: Fault, ExtendOptions, Placement, Reliance);
    implement!([Copy + PartialEq]: Factor, Movement, Precision);
    implement!([Copy]: Design);
    implement!([Eq + Hash]: Board);
    implement!([Eq]: BoardError, IllegalMove, MethodError, Plan, Verdict, Clash, FactorReport, Report);
    implement!([PartialEq]: latin::Error, Extension, Repair);
    implement!([Ord]: Cell, Reliance);
    implement!([Default]: Base, Cell, Method, Shape, ExtendOptions, Movement, Placement, Precision);
    implement!([Display]: Axis, Cell, Direction, Size, Verdict, Factor);
    implement!([std::error::Error + 'static]: BoardError, IllegalMove, MethodError, latin::Error);
    implement!([From<[u32; 2]> + for<'a> From<&'a [u32; 2]> + Into<[u32; 2]>]: Cell);
    implement!([From<Slide> + From<Step>]: Move);
    implement!([]: Verifier);
};

type Built = Result<Board, BoardError>;
type Latin<T> = Result<T, latin::Error>;

const _: fn(&[[u32; 2]]) -> Result<u64, BoardError> = nrooks::min_moves;
const _: fn(Vec<[u32; 2]>) -> Built = Board::new;
const _: fn(std::iter::Once<Cell>, Size) -> Built = Board::with_size;
const _: fn(usize, Shape, u64) -> Built = Board::generate;
const _: fn(&Board) -> &[Cell] = Board::rooks;
const _: fn(&Board) -> Size = Board::size;
const _: fn(&Board) -> bool = Board::has_spare_lines;
const _: fn(&Board) -> u64 = Board::min_moves;
const _: fn(&Board, Method) -> Result<u64, MethodError> = Board::min_moves_by;
const _: fn(&Board) -> Plan = Board::plan;
const _: fn(&Board, Vec<Move>) -> Verdict = Board::verify;
const _: fn(&Plan) -> u64 = Plan::moves;
const _: fn(&Plan) -> Vec<Cell> = Plan::targets;
const _: fn(&Slide) -> u64 = Slide::moves;
const _: fn(&Verdict) -> bool = Verdict::is_minimal;
const _: fn(&'static Board) -> Verifier<'static> = Verifier::new;
const _: fn(&mut Verifier<'static>, Step) -> Result<Slide, IllegalMove> = Verifier::play;
const _: for<'a> fn(&'a Verifier<'static>) -> &'a [Cell] = Verifier::rooks;
const _: fn(&Verifier<'static>) -> u64 = Verifier::moves;
const _: fn(&Verifier<'static>) -> Verdict = Verifier::verdict;
const _: () = assert!(Size::new(2, 3).contains(Cell::new(1, 2)) && Size::square(2).cols == 2);
const _: [usize; 3] = [nrooks::MAX_ROOKS, latin::MAX_RUNS, latin::MAX_VALUES];
const _: () = assert!(nrooks::MAX_ROOKS >= 100_000_000);
const _: () = assert!(latin::MAX_RUNS >= 10_000_000 && latin::MAX_VALUES >= 100_000_000);

const _: Factor = Factor::UNIT;
const _: [fn(f64, f64) -> Latin<Factor>; 2] = [Factor::linear, Factor::log];
const _: fn(&Factor) -> [f64; 2] = Factor::bounds;
const _: fn(&Factor) -> bool = Factor::is_log;
const _: fn(&Factor, usize, usize) -> f64 = Factor::border;
const _: fn(&'static [Factor], &'static [f64]) -> Latin<Design<'static>> = Design::new;
const _: fn(&'static [Factor], &'static [f64], Precision<'static>) -> Latin<Design<'static>> =
    Design::with_precision;
const _: fn(&Design<'static>) -> usize = Design::runs;
const _: fn(&Design<'static>) -> Latin<Report> = Design::check;
const _: fn(&Design<'static>, usize) -> Latin<Report> = Design::check_part;
const _: fn(&Design<'static>, Range<usize>) -> Option<usize> = Design::first_exact_size;
const _: fn(&Design<'static>) -> Option<f64> = Design::discrepancy;
const _: fn(&Design<'static>, usize, ExtendOptions) -> Latin<Extension> = Design::extend;
const _: fn(&Design<'static>, Placement) -> Latin<Repair> = Design::repair;
const _: fn(&Report) -> bool = Report::is_latin;
const _: fn(&Extension) -> bool = Extension::is_latin;

/// These enums can be matched with no wildcard, so they may never grow.
const _EXHAUSTIVE: fn(Axis, Base, Direction) = |axis, base, direction| {
    let (Axis::Row | Axis::Column, Base::Zero | Base::One) = (axis, base);
    let (Direction::Up | Direction::Down | Direction::Left | Direction::Right) = direction;
};

const ORIGIN: Cell = Cell { row: 0, col: 0 };
const TWO: Size = Size { rows: 2, cols: 2 };

fn pair() -> Board {
    Board::new([[0, 0], [0, 1]]).unwrap()
}

fn step(rook: usize, direction: Direction) -> Move {
    Move::Step(Step { rook, direction })
}

#[test]
fn counts_and_plans() {
    fn twice<T>(moves: impl Iterator<Item = T> + Clone + Send + Sync) -> usize {
        moves.clone().chain(moves).count()
    }
    for method in [Method::Auto, Method::Counting, Method::Sorting] {
        assert_eq!(pair().min_moves_by(method), Ok(1));
    }
    let plan = pair().plan();
    assert_eq!([twice::<Slide>(plan.slides()), twice::<Step>(plan.steps())], [2, 2]);
    assert_eq!(pair().verify(plan.steps()), pair().verify(plan.slides()));

    let shapes =
        [Shape::Uniform, Shape::Row, Shape::Column, Shape::Corner, Shape::Cluster, Shape::Peaceful];
    let counts = shapes.map(|shape| Board::generate(100, shape, 7).unwrap().min_moves());
    assert_eq!(counts, [841, 2512, 2512, 9000, 4282, 0]);
    assert_eq!(
        (Base::default(), Method::default(), Shape::default(), Cell::default()),
        (Base::Zero, Method::Auto, Shape::Uniform, ORIGIN)
    );
    let shown = format!("{ORIGIN} {TWO} {} {}", Axis::Column, Direction::Left);
    assert_eq!(shown, "(0, 0) 2x2 column left");
}

#[test]
fn errors_of_boards() {
    let off = Cell::new(0, 2);
    for (built, error) in [
        (Board::new([ORIGIN; 0]), BoardError::NoRooks),
        (Board::new([ORIGIN, off]), BoardError::OffBoard { rook: 1, cell: off, size: TWO }),
        (Board::new([ORIGIN; 2]), BoardError::SharedCell { rooks: [0, 1], cell: ORIGIN }),
        (Board::with_size([ORIGIN; 3], TWO), BoardError::TooSmall { rooks: 3, size: TWO }),
        (
            Board::new(std::iter::repeat(ORIGIN)),
            BoardError::TooManyRooks { limit: nrooks::MAX_ROOKS },
        ),
    ] {
        assert_eq!(error.display(Base::Zero).to_string(), error.to_string());
        assert_eq!(built, Err(error));
    }
    assert_eq!(
        Board::with_size([ORIGIN], TWO).unwrap().min_moves_by(Method::Counting),
        Err(MethodError::SpareLines { rooks: 1, size: TWO })
    );
}

#[test]
fn verdicts() {
    let (down, up) = (step(0, Direction::Down), step(0, Direction::Up));
    for (moves, verdict) in [
        (vec![down], Verdict::Minimal { moves: 1 }),
        (vec![down, up, down], Verdict::Longer { moves: 3, minimum: 1 }),
        (vec![], Verdict::NotPeaceful { moves: 0, axis: Axis::Row, line: 0, rooks: [0, 1] }),
    ] {
        assert_eq!(verdict.display(Base::Zero).to_string(), verdict.to_string());
        assert_eq!(pair().verify(moves), verdict);
    }
    let slide = |from, to| Move::Slide(Slide { rook: 0, from, to });
    let (far, beside, right) = (Cell::new(1, 1), Cell::new(0, 1), Direction::Right);
    for (next, rook, fault) in [
        (step(2, right), 2, Fault::NoSuchRook { rooks: 2 }),
        (slide(far, far), 0, Fault::WrongStart { stated: far, actual: ORIGIN }),
        (slide(ORIGIN, far), 0, Fault::NotStraight { from: ORIGIN }),
        (up, 0, Fault::OffBoard { from: ORIGIN, direction: Direction::Up }),
        (step(0, right), 0, Fault::Blocked { from: ORIGIN, direction: right, by: 1, at: beside }),
    ] {
        let Verdict::Illegal(illegal) = pair().verify([next]) else { panic!("{next:?} is legal") };
        assert_eq!((illegal.index, illegal.rook, illegal.fault), (0_u64, rook, fault));
        assert_eq!(illegal.display(Base::Zero).to_string(), illegal.to_string());
    }
}

#[test]
fn designs() {
    let design = Design::new(&[Factor::UNIT], &[0.125, 0.25]).unwrap();
    let Report { strata, factors, .. } = design.check().unwrap();
    let FactorReport { filled, empty, clashes, reliance, .. } = factors[0].clone();
    assert_eq!(
        (strata, filled, empty, reliance),
        (2_usize, 1_usize, vec![1_usize], Reliance::None)
    );
    let Clash { strata, runs, .. } = clashes[0].clone();
    assert_eq!((strata, runs), (0..1_usize, vec![0_usize, 1]));
    assert!(Reliance::None < Reliance::Rounding && Reliance::Rounding < Reliance::CoarseRounding);

    let mut options = ExtendOptions::default();
    assert_eq!((options.seed, options.strict, options.optimize), (0_u64, false, false));
    (options.seed, options.strict, options.optimize) = (u64::MAX, true, true);
    let Extension { new_values, dropped, proved_fewest, old_runs, .. } =
        design.extend(3, options).unwrap();
    let (new_values, dropped, old_runs): (Vec<f64>, Vec<usize>, Report) =
        (new_values, dropped, old_runs);
    assert_eq!((new_values.len(), dropped.len(), proved_fewest, old_runs.strata), (2, 1, true, 3));

    let Repair { values, factors, .. } = design.repair(Placement::Centered).unwrap();
    let Movement { moved, total, farthest, .. } = factors[0];
    assert_eq!((values, moved, total, farthest), (vec![0.25_f64, 0.75], 2_usize, 0.625, 0.5));
    assert_eq!(
        (Placement::default(), Precision::default()),
        (Placement::Nearest, Precision::Exact)
    );
    assert_eq!(Factor::log(0.01, 1.0).unwrap().to_string(), "0.01:1:log");
}

#[test]
fn errors_of_designs() {
    use latin::Error;

    let (unit, narrow) = ([Factor::UNIT], [Factor::linear(1e15, 1e15 + 1.0).unwrap()]);
    let (empty, huge) = (Design::new(&unit, &[]).unwrap(), latin::MAX_RUNS + 1);
    let negative = Precision::Within { absolute: -1.0, relative: 0.0 };
    for (found, error) in [
        (Factor::linear(1.0, 0.0).err(), Error::BadBounds { low: 1.0, high: 0.0 }),
        (Factor::log(0.0, 1.0).err(), Error::LogNotPositive { low: 0.0 }),
        (Design::new(&[], &[]).err(), Error::BadShape { values: 0, factors: 0 }),
        (Design::with_precision(&unit, &[], negative).err(), Error::BadPrecision),
        (Design::with_precision(&unit, &[], Precision::Printed(&[0.1])).err(), Error::BadPrecision),
        (
            Design::new(&unit, &[2.0]).err(),
            Error::OutOfBounds { run: 0, factor: 0, value: 2.0, bounds: Factor::UNIT },
        ),
        (empty.check().err(), Error::NoRuns),
        (empty.check_part(huge).err(), Error::TooLarge { runs: huge, factors: 1 }),
        (
            Design::new(&unit, &[0.5; 2]).unwrap().check_part(1).err(),
            Error::TooFewStrata { strata: 1, runs: 2 },
        ),
        (
            Design::new(&narrow, &[]).unwrap().check_part(100).err(),
            Error::TooNarrow { factor: 0, strata: 100 },
        ),
    ] {
        assert_eq!(found, Some(error));
    }
}
