"""Plans experiments as Latin hypercubes, collects their results, and estimates from them.

>>> from nrooks import latin
>>> factors = {"speed": (10, 15), "load": (40, 60)}
>>> study = latin.new([20, 40], factors=factors, columns=["stress"], rng=0)
>>> batch = latin.next(study)                                 # the first 20 runs
>>> batch["stress"] = 0.3 * batch["speed"] * batch["load"]    # your model goes here
>>> study = latin.fill(study, batch)
>>> round(latin.estimate(study)["stress"].mean)
187

Functions
---------
`new`       plans a study.
`next`      gives the runs that you should make now.
`fill`      puts the results of those runs into the study.
`estimate`  gives the mean of each result, how well it is known, and which factors matter.
`extend`    adds runs to a study, or replaces runs that failed.
`check`     tells whether a design is Latin, and how evenly it fills the space.
`select`    chooses well-spread runs from a table of candidates.
`repair`    moves the values of a design as little as possible to make it Latin.

Terms
-----
A *factor* is an input that you vary. A *run* gives each factor a value, and is one row of a
table. Its *id* is its name, which is usually a number in the column `run`.

For a design of n runs, each factor's range is cut into n equally likely *strata*. The design is
*Latin* when each stratum of each factor holds one run. Runs that share a stratum *clash*.

A study may be planned to be Latin at several sizes, such as 20 and 40 runs. The runs that bring
it to one of these sizes are a *stage*. A study's *record* holds its factors, its settings and
its history. When you save the study as `study.csv`, the record goes into `study.csv.toml`.

Giving a study
--------------
Most functions take the study as their first argument, which may have four forms:

- A `Result` of an earlier call. It carries its record, so give only what changes.
- The path of a saved table. Its record is read too.
- A pandas or Polars frame, or a dict of columns, together with `factors`. The table comes back
  as the same kind, with all its other columns.
- An (n, d) array with a run in each row, as in `scipy.stats.qmc`. Give its ranges as `l_bounds`
  and `u_bounds`.

No function changes its inputs, except that `fill` changes a file whose path you give it.

Giving factors
--------------
The argument `factors` is usually a dict from each factor's name to one of these:

    (10, 15)                  any value between two bounds, given as a tuple
    ["Pd", "Pt", "Ni"]        one of a list of choices
    scipy.stats.norm(50, 5)   a distribution of SciPy's
    "1:6:int"                 a short text for other kinds, here the whole numbers 1 to 6

It may also be an earlier `Result`, the path of a record, or the path of a list of factors as
for the command's `--factors`.

Classes
-------
Each class has its own help, such as `help(nrooks.latin.Result)`.

`Result`           is a study with its record. Its `sample` is the table, and `save` writes it.
                   `Design`, `Extension` and `Selection` are kinds of `Result`.
`Answers`          comes from `estimate`. It holds a `Mean` for each column of results and a
                   `Chance` for each condition. Both are kinds of `Estimate`.
`Report`           comes from `check`.
`StudyWarning`     warns that a result may not be what you want.
`NotLatinWarning`  is the `StudyWarning` for an extension that is not exactly Latin.
"""

from __future__ import annotations

import functools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from nrooks import (
    _answers,
    _bounds,
    _calls,
    _convert,
    _factors,
    _frames,
    _native,
    _sources,
    _study,
    _words,
)
from nrooks._answers import Answers, Chance, Estimate, Mean
from nrooks._changes import Changes, Failed, Outside, Was, Where
from nrooks._factors import Factor, Factors, Listed
from nrooks._help import short_signature
from nrooks._reading import Reading
from nrooks._request import Correlations, Criterion, Request
from nrooks._results import Design, Extension, Report, Result, Selection, StudyWarning
from nrooks._waiting import interruptibly

__all__ = [
    "Answers",
    "Chance",
    "Design",
    "Estimate",
    "Extension",
    "Mean",
    "NotLatinWarning",
    "Report",
    "Result",
    "Selection",
    "StudyWarning",
    "check",
    "estimate",
    "extend",
    "fill",
    "new",
    "next",
    "repair",
    "select",
]


def __dir__() -> list[str]:
    # `help` prints every class that `dir` lists, with all that it inherits, before any function.
    return [name for name in __all__ if name.islower()]


_Each: TypeAlias = ArrayLike | Mapping[Any, float]
_Sizes: TypeAlias = int | Sequence[int]
_Table: TypeAlias = ArrayLike | Mapping[Any, ArrayLike] | str | PathLike[str] | Result

# A design with fewer values than this is made or repaired in a few hundredths of a second.
_MANY_VALUES = 10**5


class NotLatinWarning(StudyWarning):
    """Warns that `extend` kept old runs that clash, so its result is not an exact Latin hypercube.

    Runs clash when they share one of the equal intervals into which a factor's range is divided.

    >>> import warnings
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     result = nrooks.latin.extend([[0.45], [0.55]], 3)
    >>> caught[0].category is nrooks.latin.NotLatinWarning, result.is_latin
    (True, False)
    """


@short_signature
def new(
    n: _Sizes,
    *,
    factors: Factors,
    where: Where = (),
    sheet: str | None = None,
    columns: Sequence[str] = (),
    rng: int | np.random.Generator | None = None,
    centered: bool = False,
    optimize: bool = True,
    criterion: Criterion = None,
    effort: float | None = None,
    correlation: Correlations | None = None,
) -> Design:
    """Plans a study of `n` runs that form a Latin hypercube.

    >>> design = nrooks.latin.new(6, factors={"passes": "1:3:int", "metal": ["Pd", "Pt"]})
    >>> list(design), sorted(design["passes"].tolist())
    (['run', 'passes', 'metal'], [1, 1, 2, 2, 3, 3])

    Args:
        n: The number of runs, or a rising list of sizes to plan the runs in stages. With
            `[10, 20]`, the first 10 runs are Latin, and so are all 20.
        factors: A dict from each factor's name to its bounds `(10, 15)`, a list of choices, a
            distribution of SciPy's, or a text such as `"1:6:int"`. It may also be an
            earlier result, or the path of a record or of a list of factors.
        where: Constraints that every run must obey, such as `["bore + 4 <= outer"]`, or
            `["a + b + c == 1"]` for a mixture. The strata are then equally likely within the
            region that the constraints allow.
        sheet: The sheet to read, if `factors` is the path of a workbook.
        columns: The names of empty columns to add for the results.
        rng: A seed or a NumPy generator. Without it, each call gives different runs.
        centered: Whether to put each value at the centre of its stratum.
        optimize: Whether to search for runs that fill the whole space well. False means the
            criterion "none", unless you name a criterion.
        criterion: What the search aims for. To estimate a mean or a probability, use
            "wraparound", which is the default, or "none". To fit a model, you may use
            "discrepancy", "maximin", "maxpro" or "correlation", which would bias an estimate.
        effort: Multiplies the number of steps in the search. With 2, it takes twice as many.
        correlation: Rank correlations to aim for, such as `{("speed", "load"): 0.8}`.

    Returns:
        A `Design`, which is a dict of columns that any data frame accepts. Its column `run`
        numbers the runs from 1. If `n` is a list, its column `stage` gives each run's stage.
    """
    listed = _factors.read(factors, sheet)
    known = listed.factors
    others = [columns] if isinstance(columns, str) else list(columns)
    sizes = _calls.as_sizes(n, "n")
    setup = _calls.setup_of(listed, where, is_pool=True)
    native = interruptibly(
        lambda: _native.Study.fresh(setup, list(map(str, others)), len(sizes) > 1),
        is_long=bool(where or listed.record),
    )
    given = {str(name): name for name in [*(factor.name for factor in known), *others]}
    request = Request(rng, False, centered, optimize, criterion, effort, correlation)
    study = _study.Study(_frames.of({}, None), known, native)
    _, edit, record, picture, notes = request.run(
        lambda asked: native.extend(sizes, asked),
        is_large=bool(where)
        or len(sizes) > 1
        or max(sizes) * len(known) > _MANY_VALUES
        or study.calls_python(),
    )
    made = {
        column: known[index].decode(cells) if kind == "values" else cells
        for column, (kind, index, cells) in edit["added"]
    }
    design = Design(
        (given.get(name, name), made[at] if at in made else np.full(edit["new_rows"], np.nan))
        for at, name in enumerate(native.names())
    )
    _calls.complete(
        design, study, study.memory(record, []), picture, _calls.issue_notes([study], notes)
    )
    return design


@short_signature
def next(sample: _Table, *, factors: Factors | None = None, sheet: str | None = None) -> Any:
    """Gives the runs that you should make now.

    These are the runs that have no result yet, in the earliest stage that has any such runs. A
    run that you marked as failed is never among them.

    >>> study = nrooks.latin.new([2, 4], factors={"speed": (10, 15)}, columns=["stress"])
    >>> nrooks.latin.next(study)["run"].tolist()
    [1, 2]

    Args:
        sample: The study, as an earlier result, the path of a saved table, or a table.
        factors: The factors, as for `new`. A result or a saved table already knows its own.
        sheet: The sheet to read, if a path names a workbook.

    Returns:
        Those rows, as the same kind of table as the study's. For a path, that is a dict of
        columns. The table has no rows once no run is left.
    """
    study = _calls.read_by_names(sample, factors, sheet)
    rows, notes = study.native.next_rows()
    _calls.issue_notes([study], notes)
    if len(rows) and isinstance(sample, str | PathLike):
        _native.note_given_out(sample)
    batch = study.frame.taken(np.array(rows, np.intp))
    _words.admit_words(batch, study.factor_columns())
    return batch


@short_signature
def fill(sample: _Table, *results: Any, factors: Factors | None = None) -> Result:
    """Puts results into a study, and finds the run of each by its id.

    An id that the study lacks is an error. So is a result that differs from one that the run
    already has.

    >>> study = nrooks.latin.new(2, factors={"speed": (10, 15)}, columns=["stress"])
    >>> nrooks.latin.fill(study, {"run": [2, 1], "stress": [295, 310]}).sample["stress"].tolist()
    [310.0, 295.0]

    Args:
        sample: The study, as an earlier result, the path of a saved table, or a table. If it is
            a path, the file is changed in place, and many processes may fill it at once.
        *results: Data frames, dicts of columns or paths of tables, with their rows in any
            order. Each needs the study's column of ids, or a pandas index with that column's
            name. If it has a factor's column too, the values must be the study's.
        factors: The factors, as for `new`. A result or a saved table already knows its own.

    Returns:
        A new `Result` that has the results. Assign it, as in `study = fill(study, batch)`.
    """
    given = list(map(_calls.given_results, results))
    of_file = None
    if isinstance(sample, str | PathLike):
        listed = Listed() if factors is None else _factors.read(factors, None)
        with _calls.explaining_unnamed_index(results):
            of_file = _native.fill_file(sample, _calls.setup_of(listed), given)
        given = []
    study = _calls.read_by_names(sample, factors, None)
    with _calls.explaining_unnamed_index(results):
        edit, record, notes = study.native.fill(given)
    table = study.edited(edit)
    filled = Design(table) if isinstance(table, dict) else Result()
    filled.sample = table
    all_notes = _calls.issue_notes([study] if of_file is None else [], of_file or notes)
    _calls.complete(filled, study, study.memory(record, []), None, all_notes)
    return filled


@short_signature
def estimate(
    sample: _Table,
    *,
    chance: str | Sequence[str] = (),
    factors: Factors | None = None,
    where: Where = (),
    sheet: str | None = None,
    failed: Failed | None = None,
    outside: Outside = None,
    was: Was | None = None,
) -> Answers:
    """Estimates the mean of each result with a 95% interval, and tells which factors matter.

    If the runs are not a fair sample of the factors, an answer has no interval, and its
    `remarks` say why.

    >>> study = nrooks.latin.new(40, factors={"a": (0, 1), "b": (0, 1)}, columns=["y"], rng=0)
    >>> study["y"][:] = np.exp(study["a"]) + study["b"] ** 2
    >>> y = nrooks.latin.estimate(study)["y"]
    >>> y.low < np.e - 1 + 1 / 3 < y.high, round(y.shares["a"], 2)
    (True, 0.73)

    Args:
        sample: The study, as an earlier result, the path of a saved table, or a table.
        chance: A condition on the results and the factors, such as `"stress > 280"`, or a list
            of conditions. The probability of each is estimated too.
        factors: The factors, as for `new`. A result or a saved table already knows its own.
        where: Constraints that every run must obey, such as `["a + b <= 1"]`. They are added to
            those that the study already has.
        sheet: The sheet to read, if a path names a workbook.
        failed: The runs that failed and so do not count, by their ids or as for `extend`.
        outside: With "keep", rows outside the bounds or the constraints stay in the table but
            do not count. With "refuse", such a row is an error. The default is what the study
            last used, or else "refuse".
        was: The value that a new factor had in the finished runs, as in `{"heat": 20}`. Only
            the later runs need to be Latin in that factor.

    Returns:
        The `Answers`. Print them for a report, or index them for the numbers, as in
        `answers["stress"].mean`.
    """
    events = _convert.texts(chance, "chance", "stress > 280")
    study = _calls.read_by_names(sample, factors, sheet, where, failed, outside, was, None)
    text, words, picture, notes = interruptibly(lambda: study.native.estimate(events), is_long=True)
    answers = _answers.from_json(text)
    vars(answers).update(_words=words, _picture=picture, notes=_calls.issue_notes([study], notes))
    return answers


@short_signature
def check(
    sample: _Table,
    *,
    factors: Factors | None = None,
    where: Where = (),
    sheet: str | None = None,
    l_bounds: _Each | None = None,
    u_bounds: _Each | None = None,
    log: _Each = False,
    strata: int | None = None,
    stages: bool | Sequence[int] = False,
    atol: float = 0.0,
    failed: Failed | None = None,
    outside: Outside = None,
    was: Was | None = None,
    done: int | None = None,
) -> Report:
    """Tells whether a design is a Latin hypercube, and how evenly it fills the space.

    >>> sample = [[12.0, 0.30], [17.5, 0.02]]
    >>> bounds = {"l_bounds": [10, 0.01], "u_bounds": [20, 1], "log": [False, True]}
    >>> nrooks.latin.check(sample, **bounds).is_latin
    True

    Args:
        sample: The design, as an earlier result, the path of a saved table, a table, or an
            (n, d) array.
        factors: The factors, as for `new`. A result or a saved table already knows its own.
        where: Constraints that every run must obey, such as `["a + b <= 1"]`. They are added to
            those that the study already has.
        sheet: The sheet to read, if a path names a workbook.
        l_bounds, u_bounds: The least and the greatest value of each column, if you give no
            `factors`. The defaults are 0 and 1. Each is one number for all columns, a list, or
            for a data frame a dict or a Series by column name.
        log: Whether each column is on a log scale, in the same forms as `l_bounds`.
        strata: The size of a larger design. With 100, the verdict is on whether `sample` could
            be part of a Latin hypercube of 100 runs.
        stages: The sizes to judge separately. With `[10, 20]`, there is one verdict on the
            first 10 runs and another on the first 20. With True, there is a verdict on each
            stage in the table's column `stage`.
        atol: How far rounding may have moved a value, in its factor's units. A value this near
            to the border between two strata counts for either.
        failed: The runs that failed and so do not count, by their ids or as for `extend`.
        outside: With "keep", rows outside the bounds or the constraints stay in the table but
            do not count. With "refuse", such a row is an error. The default is what the study
            last used, or else "refuse".
        was: The value that a new factor had in the finished runs, as in `{"heat": 20}`. Only
            the later runs need to be Latin in that factor.
        done: How many runs, from the top of the table, have been made. Give it if you change
            the factors before every planned run has been made.

    Returns:
        A `Report`. Print it for the findings in words, or read fields such as `is_latin`.
    """
    change_arguments = (where, failed, outside, was, done)
    study = _calls.read(sample, factors, sheet, (l_bounds, u_bounds, log), atol, change_arguments)
    count = None if strata is None else _convert.whole(strata, "strata", 1, _calls.MAX_SIZE)
    sizes = None if stages is False else [] if stages is True else _calls.as_sizes(stages, "stages")
    if sizes is not None and strata is not None:
        raise TypeError("stages says what strata would: give one or the other")
    fields, words, picture, notes = interruptibly(
        lambda: study.native.check(count, sizes), is_long=study.is_large(count or 0)
    )
    fields["uncounted"] = fields["uncounted"] and study.named_rows(fields["uncounted"])
    report = Report(**fields)
    vars(report).update(_words=words, _picture=picture, notes=_calls.issue_notes([study], notes))
    return report


@short_signature
def extend(
    sample: _Table,
    n_total: _Sizes | None = None,
    *,
    factors: Factors | None = None,
    where: Where = (),
    sheet: str | None = None,
    l_bounds: _Each | None = None,
    u_bounds: _Each | None = None,
    log: _Each = False,
    atol: float = 0.0,
    rng: int | np.random.Generator | None = None,
    strict: bool = False,
    optimize: bool | None = None,
    centered: bool | None = None,
    criterion: Criterion = None,
    effort: float | None = None,
    correlation: Correlations | None = None,
    failed: Failed | None = None,
    outside: Outside = None,
    was: Was | None = None,
    done: int | None = None,
) -> Extension:
    """Adds runs to a design, or replaces the runs that failed.

    Each factor's range is cut into `n_total` strata, and the new runs go into the empty ones. A
    Latin design extends exactly to any multiple of its size. At other sizes, some old runs
    usually clash. They are then kept, and you get a `NotLatinWarning`.

    >>> result = nrooks.latin.extend([[12.0], [17.0]], 4, l_bounds=10, u_bounds=20, rng=0)
    >>> sorted((result.sample[:, 0] // 2.5 * 2.5).tolist())
    [10.0, 12.5, 15.0, 17.5]

    Args:
        sample: The design, as an earlier result, the path of a saved table, a table, or an
            (n, d) array. It may have no rows. A file is not changed until you `save` the
            result.
        n_total: The number of runs to end with, not counting rows such as failed runs. Without
            it, the runs that failed or were deleted are replaced, and no others are added. A
            rising list such as `[40, 60, 100]` adds stages, and the design is Latin at each of
            those sizes. If that cannot be done, the error names the nearest list that would
            work.
        factors: The factors, as for `new`. A result or a saved table already knows its own.
            Give only a factor that you add or change.
        where: Constraints that every run must obey, such as `["a + b <= 1"]`. They are added to
            those that the study already has. The factors of an array are named by their
            indices, in backticks.
        sheet: The sheet to read, if a path names a workbook.
        l_bounds, u_bounds: The least and the greatest value of each column, if you give no
            `factors`. The defaults are 0 and 1. Each is one number for all columns, a list, or
            for a data frame a dict or a Series by column name.
        log: Whether each column is on a log scale, in the same forms as `l_bounds`.
        atol: How far rounding may have moved a value, in its factor's units. A value this near
            to the border between two strata counts for either.
        rng: A seed or a NumPy generator. Without it, each call gives different runs.
        strict: Whether to drop old runs that clash, as few as possible, so that the result is
            Latin.
        optimize: Whether to search for runs that fill the whole space well, if you name no
            criterion. True searches even in a study that was made with the criterion "none".
        centered: Whether to put each new value at the centre of its stratum.
        criterion: What the search aims for, as for `new`. The default is the study's own
            criterion, or else "wraparound".
        effort: Multiplies the number of steps in the search. With 2, it takes twice as many.
        correlation: Rank correlations to aim for, such as `{("speed", "load"): 0.8}`. The
            factors of an array are named by their indices.
        failed: The runs that failed, which stay in the table but do not count. Give their ids,
            a mask, a pandas index, a report's `uncounted`, or a column with the value that
            marks a failure, as in `{"status": "FAILED"}` or `{"y": None}`. In a table with no
            ids, a run's id is its label in pandas' index, or else its position from 0.
        outside: With "keep", rows outside the bounds or the constraints stay in the table but
            do not count. With "refuse", such a row is an error. The default is what the study
            last used, or else "refuse".
        was: The value that a new factor had in the finished runs, as in `{"heat": 20}`. Only
            the later runs need to be Latin in that factor.
        done: How many runs, from the top of the table, have been made. Give it if you change
            the factors before every planned run has been made.

    Returns:
        An `Extension`. Its `sample` is the whole table, and its `new` has the added runs. An
        array of float32 keeps that type if every new stratum holds a float32 number. Any other
        array comes back as float64.
    """
    change_arguments = (where, failed, outside, was, done)
    study = _calls.read(sample, factors, sheet, (l_bounds, u_bounds, log), atol, change_arguments)
    request = Request(rng, strict, centered, optimize, criterion, effort, correlation)
    return _extend(study, [] if n_total is None else _calls.as_sizes(n_total, "n_total"), request)


@short_signature
def select(
    pool: _Table,
    n: int,
    *,
    factors: Factors | list[Any] | None = None,
    where: Where = (),
    sheet: str | None = None,
    keep: _Table | None = None,
    failed: Failed | None = None,
    outside: Outside = None,
    was: Was | None = None,
    done: int | None = None,
    rng: int | np.random.Generator | None = None,
    effort: float | None = None,
) -> Selection:
    """Chooses `n` well-spread runs from a table of candidates, close to a Latin hypercube.

    The strata come from the candidates: each factor's range is cut into `n` parts that hold
    equally many of them. The aim is one run in each part.

    >>> points = np.random.default_rng(0).random((2000, 2))
    >>> result = nrooks.latin.select(points[points.sum(axis=1) <= 1], 20, rng=0)
    >>> result.sample.shape, result.share_filled
    ((20, 2), [1.0, 1.0])

    Args:
        pool: The candidates, as a table, an array, an earlier result or a path.
        n: The number of runs to end with, including those of `keep`.
        factors: The factors as for `new`, or a list of the names of the columns that matter. By
            default, every column of numbers matters, except for ids.
        where: Constraints such as `["a + b <= 1"]`. A candidate that breaks one is not chosen.
        sheet: The sheet to read, if a path names a workbook.
        keep: The runs that you already have, in the same forms as `pool`.
        failed, was, done: What has happened to the runs of `keep`, as for `extend`.
        outside: With "keep", rows outside the bounds or the constraints stay in the table but
            do not count. With "refuse", such a row is an error. The default is what the study
            last used, or else "refuse".
        rng: A seed or a NumPy generator. Without it, each call gives different runs.
        effort: Multiplies the number of steps in the search. With 2, it takes twice as many.

    Returns:
        A `Selection`. Its `sample` has the kept runs and then the chosen ones, and its `new`
        has the chosen ones alone.
    """
    if keep is None and (failed is not None or was is not None or done is not None):
        raise TypeError("failed, was and done are about the runs of keep, which is missing")
    size = _convert.whole(n, "n", 1, _calls.MAX_SIZE)
    if factors is None or isinstance(factors, list):
        listed = Listed(list(map(Factor, factors or [])))
    else:
        listed = _factors.read(factors, sheet)
    offer, held = (_sources.of(each, sheet, listed.named()) for each in (pool, keep))
    names = _calls.array_names(held if held.factor_names() else offer, listed)
    changes = Changes(held.table, where, failed, outside, was, done)
    reading = None
    if keep is not None:
        reading = Reading(held, _frames.of(held.table, names, len(changes.was)), listed, changes)
    of_pool = Changes(offer.table, where, outside=outside)
    offered = Reading(offer, _frames.of(offer.table, names), listed, of_pool).pool(reading)
    kept = reading.study(offered) if reading else None
    request = Request(rng, False, False, False, None, effort, None)
    shares, edit, record, picture, notes = request.run(
        lambda asked: offered.native.select(kept.native if kept else None, size, asked),
        is_large=True,
    )
    rows = np.array(edit["pool_rows"], np.intp)
    chosen = offered.frame.taken(rows)
    result = Selection(kept.edited(edit, offered.frame) if kept else chosen, chosen, rows, shares)
    all_notes = _calls.issue_notes([offered, kept], notes)
    if kept is None:
        others = np.delete(np.arange(offered.rows), rows).tolist() if offered.native.text else []
        # The selection starts a new study, so it does not descend from its pool.
        memory = replace(offered.memory(record, others), ancestry=_sources.Ancestry())
        _calls.complete(result, offered, memory, picture, all_notes)
    else:
        _calls.complete(
            result, kept, kept.memory(record, edit["dropped"]), picture, all_notes, len(rows)
        )
        if result._batch is not None and not isinstance(chosen, np.ndarray):
            _frames.number_as(chosen, result.sample, kept.id_name())
            result._batch.watch(chosen, np.arange(len(rows)))
    return result


@short_signature
def repair(
    sample: _Table,
    *,
    factors: Factors | None = None,
    sheet: str | None = None,
    l_bounds: _Each | None = None,
    u_bounds: _Each | None = None,
    log: _Each = False,
    centered: bool = False,
    force: bool = False,
) -> Any:
    """Moves the values of a design as little as possible to make it a Latin hypercube.

    The distance that it minimises is the Manhattan distance, which is the sum of all the moves.

    >>> nrooks.latin.repair([[0.1], [0.3]]).round(6).tolist()
    [[0.1], [0.5]]
    >>> nrooks.latin.repair([[0.1], [0.3]], centered=True).tolist()
    [[0.25], [0.75]]

    Args:
        sample: The design, as an earlier result, the path of a saved table, a table, or an
            (n, d) array.
        factors: The factors, as for `new`. A result or a saved table already knows its own.
        sheet: The sheet to read, if a path names a workbook.
        l_bounds, u_bounds: The least and the greatest value of each column, if you give no
            `factors`. The defaults are 0 and 1. Each is one number for all columns, a list, or
            for a data frame a dict or a Series by column name.
        log: Whether each column is on a log scale, in the same forms as `l_bounds`.
        centered: Whether to move each value to the centre of its stratum.
        force: Whether to move even a run that has a result. That is refused by default, because
            the result was measured at the old values.

    Returns:
        An array of float64 or, with `factors`, the kind of table that you gave. A file, or a
        result of `new`, comes back as a `Design`.
    """
    bounds = (l_bounds, u_bounds, log)
    is_centered = _convert.flag(centered, "centered")
    if factors is None and type(sample) is np.ndarray and sample.dtype == np.float64:
        domains = [factor.domain for factor in _bounds.read(sample, bounds, [], as_float64=True)[1]]
        _native.check_memory(*sample.shape)
        work = functools.partial(_native.repaired, sample.ravel(), domains, is_centered)
        if (values := interruptibly(work, is_long=sample.size > _MANY_VALUES)) is not None:
            return values.reshape(sample.shape)
    study = _calls.read(sample, factors, sheet, bounds, 0.0, None)
    is_forced = _convert.flag(force, "force")
    _, edit, record, picture, notes = interruptibly(
        lambda: study.native.repair(is_centered, is_forced), is_long=study.is_large()
    )
    repaired = study.edited(edit)
    all_notes = _calls.issue_notes([study], notes)
    if isinstance(repaired, dict) and type(sample) is not dict:
        repaired = Design(repaired)
        _calls.complete(repaired, study, study.memory(record, []), picture, all_notes)
    return repaired


def _extend(study: _study.Study, sizes: list[int], request: Request) -> Extension:
    may_search = study.native.fingerprint is not None
    (is_latin, proved_fewest, reached), edit, record, picture, notes = request.run(
        lambda asked: study.native.extend(sizes, asked),
        is_large=may_search or len(sizes) != 1 or study.is_large(sizes[0]),
    )
    # `reached` lists the correlations that the record asks for before those of this call.
    asked = list(request.correlation or ())
    correlations = dict(zip(asked, reached[len(reached) - len(asked) :], strict=True)) or None
    dropped = np.array(edit["dropped"], np.intp)
    result = Extension(study.edited(edit), dropped, is_latin, proved_fewest, correlations)
    all_notes = _calls.issue_notes(
        [study], notes, StudyWarning if is_latin else NotLatinWarning, depth=4
    )
    memory = study.memory(record, edit["dropped"])
    _calls.complete(result, study, memory, picture, all_notes, edit["new_rows"])
    return result
