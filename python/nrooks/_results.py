"""The classes of the objects that the functions of `nrooks.latin` return."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nrooks import _frames, _native, _notebook, _sources
from nrooks._batch import Batch
from nrooks._factors import Listed
from nrooks._reading import Reading


class StudyWarning(UserWarning):
    """Warns that the result of a `nrooks.latin` call may not be what you want.

    The `nrooks` command prints the same warnings.

    >>> import warnings
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     report = nrooks.latin.check([[0.1], [0.1]], atol=0.5)
    >>> print(caught[0].message)  # doctest: +ELLIPSIS
    factor 0 is rounded by more than a stratum's width, ...
    """

    __module__ = "nrooks.latin"


class _Svg(str):
    """The text of a picture, which is not echoed in full when it ends a cell or a prompt."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<SVG text of {len(self):,} characters>"


class Drawn:
    """The base of the objects that `nrooks.latin` returns, which gives them a plot and messages.

    Neither is a dataclass field, so `dataclasses.astuple` gives only data.
    """

    _picture: _native.Picture | None = None
    _caption = "The runs in each pair of factors"
    _words = ""
    notes: Sequence[str] = ()
    """The remarks and warnings that the `nrooks` command would print for the same operation."""

    def plot(self, path: str | PathLike[str] | None = None, *, factors: Sequence[Any] = ()) -> str:
        """Returns the picture that Jupyter shows, as SVG text.

        If `path` is given, the picture is also written there. `factors` names up to ten factors to
        draw, in place of the first six.

        >>> nrooks.latin.check([[0.2, 0.6], [0.7, 0.1]]).plot(factors=[1, 0])[:4]
        '<svg'
        """
        if self._picture is None:
            raise _native.Error("a copy or a pickle holds no runs to draw")
        svg = self._picture.svg([factors] if isinstance(factors, str) else list(map(str, factors)))
        if path is not None:
            _native.save(path, svg)
        return _Svg(svg)

    def _repr_html_(self) -> str | None:
        if self._picture is None:
            return None
        return _notebook.image(self.plot(), self._caption) + _notebook.text(self._words)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_picture"}


class _Field:
    """A descriptor like `property`, but one that a dataclass can also declare as a field."""

    def __init__(
        self,
        get: Callable[[Result], Any],
        put: Callable[[Result, Any], None],
        doc: str | None,
    ) -> None:
        self._get = get
        self._put = put
        self.__doc__ = doc

    def __get__(self, result: Result | None, owner: type | None = None) -> Any:
        if result is None:
            # A dataclass would take any value returned here for the field's default.
            raise AttributeError("only a result has this field")
        return self._get(result)

    def __set__(self, result: Result, table: Any) -> None:
        self._put(result, table)


class Result(Drawn, _sources.Remembering):
    """A study as `new`, `fill`, `extend` and `select` return it: its table and its record.

    Give a result to the next call, or `save` it. You may enter results in either of its two
    tables, and the other then has them too.

    >>> design = nrooks.latin.new(2, factors={"speed": (10, 15)}, columns=["stress"])
    >>> design.new["stress"][:] = [310, 295]
    >>> grown = nrooks.latin.extend(design, 4)
    >>> grown.new["stress"] = [301, 288]
    >>> grown.sample["stress"].tolist()
    [310.0, 295.0, 301.0, 288.0]

    Attributes:
        sample: The whole table.
        new: The runs that the call added.
        notes: All that the `nrooks` command would say about the same operation.
    """

    __module__ = "nrooks.latin"

    _batch: Batch | None = None
    """Tracks which rows of the table the call added. It is None if every row is new."""

    def _table(self) -> Any:
        """The study's whole table, with the old runs and the new ones.

        >>> design = nrooks.latin.new(2, factors={"speed": (10, 15)})
        >>> nrooks.latin.extend(design, 4).sample["run"].tolist()
        [1, 2, 3, 4]
        """
        table = vars(self)["sample"]
        if self._batch is not None:
            self._batch.reconcile(table)
            self._batch.admit_words(table)
        return table

    def _set_table(self, table: Any) -> None:
        vars(self)["sample"] = table

    def _new_rows(self) -> Any:
        """The runs that the call added. Results that you enter here also go into `sample`.

        >>> design = nrooks.latin.new(2, factors={"speed": (10, 15)})
        >>> nrooks.latin.extend(design, 4).new["run"].tolist()
        [3, 4]
        """
        table = self._table()
        return table if self._batch is None else self._batch.rows_of(table)

    def _set_new_rows(self, rows: Any) -> None:
        if self._batch is not None:
            self._batch.replace(self._table(), rows)
        elif self._memory.records:
            self._set_table(rows)

    sample: Any = _Field(
        lambda result: result._table(),
        lambda result, table: result._set_table(table),
        _table.__doc__,
    )
    new: Any = _Field(_new_rows, _set_new_rows, _new_rows.__doc__)

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Restores a pickled result.

        It also loads pickles of version 0.2.0, which hold the new rows or only their number.
        """
        vars(self).update(state)
        if "_batch" not in state and "sample" in state:
            count = state["_added"] if "_added" in state else len(state.get("rows", ()))
            self._batch = Batch(state["sample"], count, None, set())

    def save(self, path: str | PathLike[str], *, force: bool = False) -> None:
        """Writes the study's table as it is now to `path`, as the command's `-o` does.

        The study's record, a file of its factors and settings, is written beside the table.

        Unless `force` is set, this refuses to replace a file in three cases: it holds results that
        the table lacks, it holds a later state of the same study, or it holds another plan whose
        runs `next` has given out.

        >>> import pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "study.csv")
        ...     nrooks.latin.new(4, factors={"speed": (10, 15)}).save(path)
        ...     nrooks.latin.extend(path, 8).is_latin
        True
        """
        source = _sources.of(self, None, []).with_named_index_as_columns()
        frame = _frames.of(source.table, source.factor_names())
        parts = Reading(source, frame, Listed(), None).parts()
        record = self._memory.records[0]
        ancestry = self._memory.ancestry
        known = [record.fingerprint(), *ancestry.fingerprints]
        was_here = ancestry.has_file(path)
        written, notes = _native.save_table(path, parts, record, (known, was_here), force)
        ancestry |= _sources.Ancestry.of_file(path) | _sources.Ancestry(frozenset([written]))
        vars(self)["_memory"] = replace(self._memory, ancestry=ancestry)
        for text, _ in notes:
            warnings.warn(text, StudyWarning, stacklevel=2)


class Design(dict[Any, NDArray[Any]], Result):
    """A new design, as `nrooks.latin.new` returns it: a `Result` that is also a dict of columns.

    >>> design = nrooks.latin.new(4, factors={"speed": (10, 15)}, columns=["stress"])
    >>> design["stress"][:] = 20 * design["speed"]
    >>> nrooks.latin.check(design).done
    4
    """

    def _table(self) -> Any:
        return self

    def _set_table(self, table: Any) -> None:
        columns = dict(table)
        self.clear()
        self.update(columns)


@dataclass(frozen=True)
class Report(Drawn):
    """The findings of `nrooks.latin.check`. Print it to read them in words.

    A report is true only if no runs clash, no run is still to be replaced, and no run has a
    word such as "crash" in a column of numbers. Rows and strata count from 0.

    >>> report = nrooks.latin.check([[0.1], [0.2], [0.6], [0.9]])
    >>> report.share_filled, report.empty_strata, report.clashes
    ([0.75], [[1]], [[[0, 1]]])

    Attributes:
        is_latin: The verdict.
        strata: The number of strata into which each factor's range was cut.
        share_filled: For each factor, the share of its strata that hold a run.
        empty_strata: For each factor, the strata that hold no run.
        clashes: For each factor, the groups of rows that compete for the same strata.
        rests_on_rounding: Whether more strata would be empty if the values were taken as exact.
        wraparound, discrepancy, maxpro, largest_correlation: Measures of how unevenly the runs
            fill the space. Lower is better.
        least_distance: The distance between the two closest runs. Higher is better.
        random: The same measures for a random Latin hypercube, for comparison.
        stages: The verdict at each size, if `check` was given `stages`.
        uncounted: The rows that do not count, such as failed runs.
        done: How many runs have a result.
        next_stage: The first stage in which a run has no result.
    """

    is_latin: bool
    strata: int
    share_filled: list[float]
    empty_strata: list[list[int]]
    """For each factor, the strata (equal intervals of its range) that hold no run, from 0."""
    clashes: list[list[list[int]]]
    """For each factor, the groups of rows that crowd into fewer strata than there are rows.

    The strata are the equal intervals of the factor's range, and each should hold one run.
    """
    rests_on_rounding: bool
    """Whether the check depends on allowing for rounding in the values.

    If so, taking the values as exact would leave more strata (intervals of a factor's range)
    without a run.
    """
    discrepancy: float | None
    """How unevenly the runs fill the unit cube, as SciPy's `qmc.discrepancy` measures it.

    It is None if n² · d is over 10⁹, for n runs of d factors.
    """
    least_distance: float | None = field(default=None, compare=False)
    """The distance between the two closest runs on the unit cube. Higher is better.

    It is None if n² · d is over 10⁹, for n runs of d factors.
    """
    largest_correlation: float | None = field(default=None, compare=False)
    """The largest absolute Spearman rank correlation between two factors that have an order."""
    maxpro: float | None = field(default=None, compare=False)
    """The MaxPro criterion, which is low if runs are apart in every subset of the factors."""
    random: dict[str, float | None] | None = field(default=None, compare=False)
    """The quality measures of a random Latin hypercube of the same size, for comparison.

    The keys are `discrepancy`, `least_distance`, `largest_correlation`, `maxpro` and `wraparound`.
    """
    stages: dict[int, bool] | None = None
    """For a design built up in stages, whether it is a Latin hypercube at each stage's size.

    It is None unless `check` was given `stages`. If it was, the report's other fields describe the
    last stage.
    """
    uncounted: list[int] | None = None
    """The rows left out of the check because the run failed or is out of bounds, or None.

    You can pass them to a later call as `failed`.
    """
    wraparound: float | None = field(default=None, compare=False)
    """The design's wrap-around discrepancy, which is low if the runs are evenly spread.

    It is SciPy's `qmc.discrepancy` by the method "WD".
    """
    done: int | None = field(default=None, compare=False)
    """How many of the runs have a result, if the table has a column for results."""
    next_stage: int | None = field(default=None, compare=False)
    """The first stage (planned batch of runs) in which some run has no result yet.

    It is None if there is no such stage, or if the table has no column for results.
    """

    def explain(self) -> str:
        """Returns the report's text as `nrooks check` prints it, but with rows counted from 0.

        >>> print(nrooks.latin.check([[0.1], [0.2]]).explain())  # doctest: +ELLIPSIS
        not Latin: 2 runs, 1 factor
        factor 0: 1 of 2 strata filled (50%)
          empty: 0.5 to 1
          rows 0, 1 share the stratum 0 to 0.5
        ...
        """
        return self._words

    def __bool__(self) -> bool:
        return self.is_latin

    def __str__(self) -> str:
        return self._words or repr(self)


@dataclass(eq=False)
class Extension(Result):
    """A `Result` to which `extend` has added runs.

    >>> nrooks.latin.extend([[0.25]], 2, centered=True).new.tolist()
    [[0.75]]
    >>> result = nrooks.latin.extend([[0.45], [0.55]], 3, strict=True)
    >>> result.sample.shape, len(result.dropped), result.is_latin, result.proved_fewest
    ((3, 1), 1, True, True)

    Attributes:
        sample: The old rows that were kept, and then the new ones.
        new: The new rows alone.
        is_latin: Whether the extended design is exactly Latin.
        dropped: The positions that the dropped rows had in the old table.
        proved_fewest: Whether it is proved that dropping fewer rows would not do.
        correlations: The rank correlation reached for each pair that you asked for.
    """

    sample: Any
    """The extended table: the old rows that were kept, in their order, and then the new ones.

    It is an array of floats, or with `factors` the kind of table that was given.
    """
    dropped: NDArray[np.intp]
    """The positions, in the table given to `extend`, of the rows that were dropped."""
    is_latin: bool
    proved_fewest: bool
    """Whether the number of old runs dropped to make the design Latin is proved to be the fewest.

    It is False if the search reached its limit on steps, so dropping fewer rows might suffice.
    """
    correlations: dict[tuple[Any, Any], float] | None = None
    """The rank correlation reached for each pair of factors that was given a target.

    It is None if no correlation was asked for.
    """


@dataclass(eq=False)
class Selection(Result):
    """A `Result` with the runs that `select` chose from a table of candidates.

    >>> result = nrooks.latin.select([[1.0], [2.0], [3.0], [4.0]], 2, keep=[[1.5]], rng=0)
    >>> result.sample.tolist(), result.new.tolist(), result.rows.tolist()
    ([[1.5], [4.0]], [[4.0]], [3])

    Attributes:
        sample: The runs given as `keep`, and then the chosen ones.
        new: The chosen rows alone.
        rows: The positions of the chosen rows among the candidates, from 0.
        share_filled: For each factor, the share of its strata that hold a run.
    """

    sample: Any
    """The runs given as `keep` and then the chosen ones, as the type of table that was given."""
    new: Any
    """The chosen rows, with the candidate table's columns and their ids in `sample`."""
    rows: NDArray[np.intp]
    """The chosen rows' positions in the table of candidates, from 0."""
    share_filled: list[float]
    """For each factor, the share of its strata that hold a run.

    The strata are the intervals between the quantiles of the candidates' values.
    """
