//! Python bindings for the n-rooks puzzle: boards, shortest plans of moves, and checks of a plan.

use std::io;
use std::path::PathBuf;

use nrooks::explain::explain;
use nrooks::format::board::{Form, Options, Reader};
use nrooks::format::plan::Judged;
use nrooks::format::{self, names};
use nrooks::page::{self, Medium};
use nrooks::replay::{Recording, Replay, UNTITLED};
use nrooks::text::option_names;
use nrooks::{Base, Cell, Direction, Method, Move, Size, Slide, Step, Verdict, Verifier};
use numpy::{IntoPyArray, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use pyo3::types::PyIterator;

use crate::advice::{in_python, read_error};
use crate::error::error;
use crate::rooks::{Rooks, cell_array};

type Sides = Option<(u32, u32)>;

fn size(sides: Sides) -> Option<Size> {
    sides.map(|(rows, cols)| Size::new(rows, cols))
}

fn method_named(name: &str) -> PyResult<Method> {
    option_names::value(names::METHODS, name)
        .map_err(|wanted| error(format!("the method must be {wanted}")))
}

fn form_named(name: &str) -> PyResult<Form> {
    option_names::value(names::FORMS, name)
        .map_err(|wanted| error(format!("the form must be {wanted}")))
}

fn build(rooks: Rooks, sides: Sides) -> PyResult<nrooks::Board> {
    let cells = rooks.cells()?;
    match size(sides) {
        Some(size) => nrooks::Board::with_size(cells, size),
        None => nrooks::Board::new(cells),
    }
    .map_err(error)
}

#[pyfunction]
pub fn min_moves(
    py: Python<'_>,
    rooks: &Bound<'_, PyAny>,
    sides: Sides,
    method: &str,
) -> PyResult<u64> {
    let rooks = Rooks::of(rooks)?;
    let method = method_named(method)?;
    py.detach(|| build(rooks, sides)?.min_moves_by(method).map_err(error))
}

/// Counts the fewest moves that solve a board, without copying its NumPy array of rooks. Returns
/// `None` unless the array holds contiguous (row, column) pairs that form a valid board. The caller
/// then falls back on `min_moves`, which says what is wrong, if anything is.
#[pyfunction]
pub fn min_moves_in_place(py: Python<'_>, rooks: &Bound<'_, PyAny>) -> Option<u64> {
    let rooks = Rooks::if_fit(rooks)?;
    py.detach(|| rooks.min_moves_in_place())
}

/// Writes `text` to the file at `path`, replacing any old file in one atomic step.
#[pyfunction]
pub fn save(py: Python<'_>, path: PathBuf, text: &str) -> PyResult<()> {
    let saved = py.detach(|| nrooks::save::replace(&path, |out| out.write_all(text.as_bytes())));
    saved.map_err(|cause| {
        io::Error::new(cause.kind(), format!("{}: {cause}", path.display())).into()
    })
}

/// Finds which of a data frame's columns hold the rooks' rows and columns, if the `names` show it.
#[pyfunction]
pub fn columns_named(names: Vec<String>) -> PyResult<Option<(usize, usize)>> {
    let columns = format::board::columns_named(&names).map_err(error)?;
    Ok(columns.map(Into::into))
}

/// A sequence of rook moves from Python, as text or as an iterator of arrays. Each row of an array
/// is either a straight slide over any distance (rook, from row, from column, to row, to column) or
/// a step to an adjacent cell (rook, direction).
#[derive(FromPyObject)]
enum Moves<'py> {
    Text(Bound<'py, pyo3::types::PyBytes>),
    Batches(Bound<'py, PyIterator>),
}

#[pyclass(frozen, eq, hash, module = "nrooks._native")]
#[derive(PartialEq, Hash)]
pub struct Board(nrooks::Board);

#[pymethods]
impl Board {
    #[new]
    fn new(py: Python<'_>, rooks: &Bound<'_, PyAny>, sides: Sides) -> PyResult<Self> {
        let rooks = Rooks::of(rooks)?;
        py.detach(|| build(rooks, sides).map(Self))
    }

    #[staticmethod]
    fn parse(
        py: Python<'_>,
        text: &[u8],
        sides: Sides,
        from_one: Option<bool>,
        header: Option<bool>,
        row_names: Option<bool>,
        form_and_sheet: (Option<String>, Option<String>),
    ) -> PyResult<(Self, Vec<String>)> {
        let (form, sheet) = form_and_sheet;
        let base = from_one.map(|from_one| if from_one { Base::One } else { Base::Zero });
        let options = Options {
            form: form.as_deref().map(form_named).transpose()?,
            base,
            size: size(sides),
            header,
            row_names,
        };
        py.detach(|| {
            let mut notes = Vec::new();
            let parsed = Reader::open_sheet(text, sheet.as_deref(), options)
                .and_then(|mut text| text.only_board(&mut notes));
            let parsed = parsed.map_err(|cause| read_error(&cause, &notes))?;
            Ok((Self(parsed.board), notes.iter().map(in_python).collect()))
        })
    }

    fn __len__(&self) -> usize {
        self.0.rooks().len()
    }

    fn rooks<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        cell_array(py, self.0.rooks())
    }

    fn size(&self) -> (u32, u32) {
        (self.0.size().rows, self.0.size().cols)
    }

    fn min_moves(&self, py: Python<'_>, method: &str) -> PyResult<u64> {
        let method = method_named(method)?;
        py.detach(|| self.0.min_moves_by(method).map_err(error))
    }

    fn plan(&self, py: Python<'_>) -> Plan {
        py.detach(|| Plan(self.0.plan()))
    }

    fn explain(&self, py: Python<'_>) -> String {
        let next = "`board.plan()` has the moves, and `board.replay('page.html')` writes a page \
            that shows each step, and lets you try it.";
        py.detach(|| explain(&self.0, Base::Zero, false, next))
    }

    /// Plays the `moves` on this board and judges them as a solution. Returns the kind of verdict
    /// (such as "minimal" or "illegal"), its message, the number of legal one-cell moves that were
    /// made, and the index of the illegal move in `moves` if there was one.
    fn verify(
        &self,
        py: Python<'_>,
        moves: Moves<'_>,
    ) -> PyResult<(&'static str, String, u64, Option<u64>)> {
        let mut made = 0;
        let Judged { verdict, base, .. } =
            self.play(py, moves, &mut |slide| made += slide.moves())?;
        let (kind, index) = match &verdict {
            Verdict::Minimal { .. } => ("minimal", None),
            Verdict::Longer { .. } => ("longer", None),
            Verdict::Illegal(illegal) => ("illegal", Some(illegal.index)),
            _ => ("not peaceful", None),
        };
        Ok((kind, verdict.display(base).to_string(), made, index))
    }

    /// Returns an animation of the `moves`, or of a shortest solution if none are given, as HTML or
    /// SVG text according to the extension of `path`.
    fn replay(&self, py: Python<'_>, path: PathBuf, moves: Option<Moves<'_>>) -> PyResult<String> {
        let medium = Medium::of(&path).map_err(error)?;
        medium.check(&self.0).map_err(error)?;
        let mut recording = Recording::default();
        let played = moves
            .map(|moves| self.play(py, moves, &mut |slide| recording.push(slide)))
            .transpose()?;
        py.detach(|| {
            let replay = match played {
                Some(Judged { verdict, base, place }) => Replay::recorded(
                    &self.0,
                    base,
                    recording,
                    verdict,
                    place.map(|place| place.line),
                ),
                None => Replay::ours(&self.0, Base::Zero),
            };
            medium.draw(&replay, UNTITLED).map_err(error)
        })
    }

    fn still(&self) -> PyResult<String> {
        page::still(&self.0).map_err(error)
    }
}

impl Board {
    fn play(
        &self,
        py: Python<'_>,
        moves: Moves<'_>,
        on_move: &mut (dyn FnMut(Slide) + Send),
    ) -> PyResult<Judged> {
        let judged = |verdict| Judged { verdict, base: Base::Zero, place: None };
        let batches = match moves {
            Moves::Batches(batches) => batches,
            Moves::Text(text) => {
                let text = text.as_bytes();
                let judge = || {
                    format::plan::verify(text, &self.0, Base::Zero, on_move, &mut Vec::new())
                        .map_err(|cause| read_error(&cause, &[]))
                };
                return py.detach(judge);
            }
        };
        let mut game = py.detach(|| Verifier::new(&self.0));
        for batch in batches {
            let batch: PyReadonlyArray2<i64> = batch?.extract()?;
            let numbers = batch.to_vec()?;
            let width = batch.as_array().ncols();
            let illegal = py.detach(|| -> PyResult<_> {
                for row in numbers.chunks(width) {
                    match game.play(move_in(row)?) {
                        Ok(slide) => on_move(slide),
                        Err(illegal) => return Ok(Some(illegal)),
                    }
                }
                Ok(None)
            })?;
            if let Some(illegal) = illegal {
                return Ok(judged(Verdict::Illegal(illegal)));
            }
        }
        py.detach(|| Ok(judged(game.verdict())))
    }
}

fn move_in(row: &[i64]) -> PyResult<Move> {
    const DIRECTIONS: [Direction; 4] =
        [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
    let number = |index: usize| {
        u32::try_from(row[index])
            .map_err(|_| error(format_args!("{} is no rook, row or column", row[index])))
    };
    let rook = number(0)? as usize;
    if row.len() == 2 {
        return Ok(Step { rook, direction: DIRECTIONS[number(1)? as usize] }.into());
    }
    let from = Cell::new(number(1)?, number(2)?);
    let to = Cell::new(number(3)?, number(4)?);
    Ok(Slide { rook, from, to }.into())
}

#[pyclass(frozen, module = "nrooks._native")]
pub struct Plan(nrooks::Plan);

#[pymethods]
impl Plan {
    fn moves(&self) -> u64 {
        self.0.moves()
    }

    fn slides<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        let row = |Slide { rook, from, to }| {
            [u32::try_from(rook).unwrap_or(u32::MAX), from.row, from.col, to.row, to.col]
                .map(i64::from)
        };
        let flat: Vec<i64> = py.detach(|| self.0.slides().flat_map(row).collect());
        let shape = [flat.len() / 5, 5];
        flat.into_pyarray(py).reshape(shape)
    }

    fn targets<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i64>>> {
        cell_array(py, &py.detach(|| self.0.targets()))
    }
}
