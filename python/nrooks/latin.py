"""Latin hypercubes: plan a study, check it, extend it, and estimate from its results.

A `sample` is an (n, d) array with a run in each row, as in `scipy.stats.qmc`. Factor k ranges from
`l_bounds[k]` to `u_bounds[k]`, by default 0 to 1, on a log scale if `log[k]`. Each of the three may
also be one value for all factors or, for a data frame, a dict or a Series with its columns' names.
A sample is *Latin* when each of n equal strata of each factor holds one run.

With `factors`, a sample is a table with named columns: a pandas or Polars frame, or a dict of
columns. The table comes back as the same kind, with its other columns. `factors` may be the path of
a list of factors, as for the command's `--factors`, and `sheet` then names the sheet of a workbook.
Or `factors` is a dict from each factor's name to

- bounds, as a tuple: `(10, 15)`;
- the command's spelling: `"1:6:int"`, `"normal:50:5"`;
- a list of choices: `["Pd", "Pt", "Ni"]`; or
- a frozen distribution of `scipy.stats`.

`where` lists constraints that every run must obey, such as `["bore + 4 <= outer"]`, or
`["a + b + c == 1"]` for a mixture. The strata are then equally likely within that region. An
array's factors are named by their indices in backticks.

Some rows may stay in the table without counting as runs. `failed` names the runs that failed, by
their ids. Without a column of ids, a run's id is its label in pandas' index, or else its position
from 0. `failed` may also be a mask, a pandas index, a report's `uncounted`, or a column and the
value that marks a failure in it, as in `{"status": "FAILED"}` and `{"y": None}`. `outside="keep"`
keeps rows that are outside the bounds or the region, and does not count them.

`was={"heat": 20}` adds a factor to a study under way, and says that heat was 20 in the finished
runs. That value is filled in for those runs. Only the later runs need to be Latin in the new
factor.

A sample may also be an earlier result, or the path of a table with its record (the file of settings
that nrooks saves) beside it. Both remember the factors, the rows that do not count, and the options
for making new runs, so give only what changes. If you change the factors before every planned run
has been carried out, give `done`: `done=12` says that the first 12 runs were carried out.

A value on the border between two strata counts for either stratum. For values that were rounded,
`atol` says how far from a border, in the factor's units, a value may be and still count for either.
Inputs are never changed.

>>> doubled = nrooks.latin.extend([[0.2, 0.6], [0.7, 0.1]], 4, rng=1).sample
>>> nrooks.latin.check(doubled).is_latin
True
"""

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
    """Makes a Latin hypercube of `n` runs, as a dict of columns that any data frame accepts.

    The first column is `run`, which numbers the runs from 1. `columns` names empty columns to add
    for results. The other arguments are as for `extend`.

    `n` may be a list, to plan the runs in batches. With `[10, 20]`, the first 10 runs are a Latin
    hypercube, and so are all 20. The column `stage` then says which batch each run is in.

    >>> design = nrooks.latin.new(6, factors={"passes": "1:3:int", "metal": ["Pd", "Pt"]})
    >>> list(design), sorted(design["passes"].tolist())
    (['run', 'passes', 'metal'], [1, 1, 2, 2, 3, 3])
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


def next(sample: _Table, *, factors: Factors | None = None, sheet: str | None = None) -> Any:
    """Returns the rows of the earliest stage that are still to be run, as the same kind of table.

    The table has no rows once no run is left. A failed run is never among them.

    >>> study = nrooks.latin.new([2, 4], factors={"speed": (10, 15)}, columns=["stress"])
    >>> nrooks.latin.next(study)["run"].tolist()
    [1, 2]
    """
    study = _calls.read_by_names(sample, factors, sheet)
    rows, notes = study.native.next_rows()
    _calls.issue_notes([study], notes)
    batch = study.frame.taken(np.array(rows, np.intp))
    _words.admit_words(batch, study.factor_columns())
    return batch


def fill(sample: _Table, *results: Any, factors: Factors | None = None) -> Result:
    """Returns the study with `results` put in, by the runs' ids.

    Each of `results` is a table or the path of one, with the study's column of ids. Its rows may
    come in any order. If it has a factor's column too, its values must be the study's. An unknown
    id, or a second and different result for a run, is an error.

    If `sample` is a path, the file is changed in place, and many processes may fill it at once.

    >>> study = nrooks.latin.new(2, factors={"speed": (10, 15)}, columns=["stress"])
    >>> nrooks.latin.fill(study, {"run": [2, 1], "stress": [295, 310]}).sample["stress"].tolist()
    [310.0, 295.0]
    """
    given = list(map(_calls.given_results, results))
    of_file = None
    if isinstance(sample, str | PathLike):
        listed = Listed() if factors is None else _factors.read(factors, None)
        of_file = _native.fill_file(sample, _calls.setup_of(listed), given)
        given = []
    study = _calls.read_by_names(sample, factors, None)
    edit, record, notes = study.native.fill(given)
    table = study.edited(edit)
    filled = Design(table) if isinstance(table, dict) else Result()
    filled.sample = table
    all_notes = _calls.issue_notes([study] if of_file is None else [], of_file or notes)
    _calls.complete(filled, study, study.memory(record, []), None, all_notes)
    return filled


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
    """Estimates the mean of each column of results, with a 95% interval, and which factors matter.

    `chance` is a condition on the results and the factors, such as `"stress > 280"`, or a list of
    them. Each gets its probability. Where the runs are no fair sample, an answer has no interval,
    and its `remarks` say why.

    >>> study = nrooks.latin.new(40, factors={"a": (0, 1), "b": (0, 1)}, columns=["y"], rng=0)
    >>> study["y"][:] = np.exp(study["a"]) + study["b"] ** 2
    >>> y = nrooks.latin.estimate(study)["y"]
    >>> y.low < np.e - 1 + 1 / 3 < y.high, round(y.shares["a"], 2)
    (True, 0.73)
    """
    events = _convert.texts(chance, "chance", "stress > 280")
    study = _calls.read_by_names(sample, factors, sheet, where, failed, outside, was, None)
    text, words, picture, notes = interruptibly(lambda: study.native.estimate(events), is_long=True)
    answers = _answers.from_json(text)
    vars(answers).update(_words=words, _picture=picture, notes=_calls.issue_notes([study], notes))
    return answers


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
    """Reports whether `sample` is a Latin hypercube.

    With `strata=100`, it reports whether `sample` could be part of a Latin hypercube of 100 runs.

    `stages` checks a design that grows in batches. With `stages=[10, 20]`, the report gives one
    verdict on the first 10 rows and another on the first 20. With `stages=True`, it gives a verdict
    on each stage in the table's column `stage`.

    >>> sample = [[12.0, 0.30], [17.5, 0.02]]
    >>> bounds = {"l_bounds": [10, 0.01], "u_bounds": [20, 1], "log": [False, True]}
    >>> nrooks.latin.check(sample, **bounds).is_latin
    True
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
    """Adds runs to a Latin hypercube until it has `n_total`, not counting rows such as failed runs.

    Each factor's range is divided into `n_total` equal intervals, its strata, and the new runs go
    in the empty ones. Two runs in one stratum are said to clash. `sample` may have no rows.
    Without `n_total`, the runs that failed or were deleted are replaced, and no others are added.

    A Latin sample extends exactly to any multiple of its size. At other sizes, old runs usually
    clash. Runs that clash are kept, with a `NotLatinWarning`, unless `strict` is set, which drops
    the fewest old runs that it can. `centered` puts each new value at the centre of its stratum.
    `rng` is a seed or a generator, and without it each call gives a different result. The result is
    float32 if `sample` is float32 and every new stratum holds a float32 number. Otherwise it is
    float64.

    `n_total` may be a rising list, such as `[40, 60, 100]`, to add the runs in batches. The first
    40 runs are then an exact Latin hypercube, and so are the first 60 and all 100. If that cannot
    be done, an error names the nearest list that would work.

    A search spreads the new runs through the whole space, and `criterion` says what it aims for.
    The default is the study's own criterion, or else "wraparound". Use "wraparound" or "none" to
    estimate a mean or a probability. "discrepancy", "maximin", "maxpro" and "correlation" are for
    fitting models, and would bias such an estimate. If you name no criterion, `optimize=False`
    means "none", and `optimize=True` searches even in a study that was made with "none".

    `effort` multiplies the number of steps in the search. `correlation`, such as
    `{("speed", "load"): 0.8}`, asks for rank correlations between factors. The factors of an array
    are named by their indices.

    >>> result = nrooks.latin.extend([[12.0], [17.0]], 4, l_bounds=10, u_bounds=20, rng=0)
    >>> sorted((result.sample[:, 0] // 2.5 * 2.5).tolist())
    [10.0, 12.5, 15.0, 17.5]
    """
    change_arguments = (where, failed, outside, was, done)
    study = _calls.read(sample, factors, sheet, (l_bounds, u_bounds, log), atol, change_arguments)
    request = Request(rng, strict, centered, optimize, criterion, effort, correlation)
    return _extend(study, [] if n_total is None else _calls.as_sizes(n_total, "n_total"), request)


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
    """Chooses `n` well-spread runs from the candidates in `pool`, close to a Latin hypercube.

    The pool's quantiles set the strata, so the aim is one run in each of n equally populated
    intervals of each factor.

    Rows that break a constraint in `where` are passed over. `factors` may be a list
    of the columns that matter. By default, every column of numbers matters, except for ids. `keep`
    holds the runs that are done, which count towards `n`. `failed` and `was` describe the runs of
    `keep`.

    >>> points = np.random.default_rng(0).random((2000, 2))
    >>> result = nrooks.latin.select(points[points.sum(axis=1) <= 1], 20, rng=0)
    >>> result.sample.shape, result.share_filled
    ((20, 2), [1.0, 1.0])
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
    """Returns the Latin hypercube that is nearest to `sample` in Manhattan distance.

    With `centered`, each value goes to the centre of its stratum, one of the n equal intervals of
    its factor's range.

    The result is an array of float64 or, with `factors`, the kind of table that was given. A file,
    or a result of `new`, comes back as a `Design`. A run that has a result is moved only if `force`
    is set.

    >>> nrooks.latin.repair([[0.1], [0.3]]).round(6).tolist()
    [[0.1], [0.5]]
    >>> nrooks.latin.repair([[0.1], [0.3]], centered=True).tolist()
    [[0.25], [0.75]]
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
