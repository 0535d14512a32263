"""The steps that the functions of `nrooks.latin` share: reading a study, and finishing a result."""

import contextlib
import itertools
import re
import warnings
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, cast

import numpy as np

from nrooks import _bounds, _convert, _factors, _frames, _native, _sources, _study, _words
from nrooks._batch import Batch
from nrooks._changes import Changes, Failed, Outside, Was, Where
from nrooks._factors import Factors, Listed
from nrooks._reading import Reading
from nrooks._results import Result, StudyWarning

MAX_SIZE = 2**32 - 1


def read(
    sample: Any,
    factors: Factors | None,
    sheet: str | None,
    bounds: tuple[Any, Any, Any],
    atol: float,
    change_arguments: tuple[Where, Failed | None, Outside, Was | None, int | None] | None,
) -> _study.Study:
    has_bounds = not (bounds[0] is None and bounds[1] is None and bounds[2] is False)
    if factors is not None and has_bounds:
        raise TypeError(
            "factors says all that l_bounds, u_bounds and log would: give one or the other"
        )
    listed = Listed() if factors is None else _factors.read(factors, sheet)
    source = _sources.of(sample, sheet, listed.named())
    changes = change_arguments and Changes(source.table, *change_arguments)
    added = list(changes.earlier if changes else [])
    frame: _frames.UserTable
    is_remembered = isinstance(sample, Result | str | PathLike)
    if (factors is None and not is_remembered) or (has_bounds and not source.path):
        frame, known = _bounds.read(source.table, bounds, added, as_float64=changes is None)
        listed = Listed(known)
    elif has_bounds:
        raise TypeError("a file's factors go by their names, so give them as factors")
    else:
        frame = _frames.of(source.table, array_names(source, listed), len(added))
    return Reading(source, frame, listed, changes, atol).study()


def read_by_names(
    sample: Any, factors: Factors | None, sheet: str | None, *changes: Any
) -> _study.Study:
    """Reads a study whose table has results, so that its factors must be known by their names."""
    if factors is None and not isinstance(sample, Result | str | PathLike):
        raise TypeError("give factors, to tell the factors' columns from those of results")
    return read(sample, factors, sheet, (None, None, False), 0.0, changes or ((), *[None] * 4))


def setup_of(listed: Listed, where: Where = (), *, is_pool: bool = False) -> _native.Setup:
    """What the Rust extension needs to know of a study that Python holds no table of."""
    records = [listed.record] if listed.record else []
    return _native.Setup(listed.named(), is_pool, Changes(None, where), records)


def given_results(results: Any) -> object:
    """Converts a file's path or a table of results to the form that the Rust extension takes."""
    if isinstance(results, str | PathLike):
        return (results, Path(results).read_bytes())
    table = _sources.of(results, None, []).table
    if isinstance(table, Mapping):
        table = {name: np.atleast_1d(cells) for name, cells in table.items()}
    elif not hasattr(table, "columns"):
        raise TypeError("results must be a data frame, a dict of columns or a file's path")
    source = _sources.Source(table).with_named_index_as_columns()
    return Reading(source, _frames.of(source.table, None), Listed(), None).parts()


@contextlib.contextmanager
def explaining_unnamed_index(results: Sequence[Any]) -> Iterator[None]:
    """Adds advice on pandas' index to the error for `results` that lack the column of ids.

    An index with no name is never taken for ids. It usually holds positions from 0, while ids count
    from 1, so each result would go to the wrong run.
    """
    try:
        yield
    except _native.Error as error:
        missing = re.search("the results have no column `(.+?)`", str(error))
        frames = [each for each in results if hasattr(each, "iloc")]
        if missing and any(not any(each.index.names) and missing[1] not in each for each in frames):
            raise _native.Error(
                f"{error}\nif the ids are in the index of your frame of results, give that index "
                f"a name, as in results.rename_axis({missing[1]!r})"
            ) from None
        raise


def array_names(source: _sources.Source, listed: Listed) -> list[Any]:
    """Returns the column names to use if the table of runs is a plain array, which has none.

    The factors in the study's saved settings come first, and then those that this call adds.
    """
    old = source.factor_names()
    given = [factor.name for factor in listed.factors if factor.domain]
    return [*old, *(name for name in given if str(name) not in old)]


def complete(
    result: Result,
    study: _study.Study,
    memory: _sources.Memory,
    picture: _native.Picture | None,
    notes: list[str],
    added: int | None = None,
) -> None:
    """Finishes a `Result` by attaching its saved settings, plot, messages and tracker of new rows.

    `added` is the number of new rows at the end of the table, or None if every row is new.
    """
    factors = study.factor_columns()
    _words.admit_words(result.sample, factors)
    batch = None if added is None else Batch(result.sample, added, study.id_name(), factors)
    vars(result).update(_memory=memory, _picture=picture, notes=notes, _batch=batch)


def as_sizes(sizes: int | Sequence[int], name: str) -> list[int]:
    is_list = isinstance(sizes, list | tuple | range) or np.ndim(sizes) == 1
    # Take at most one size more than the library allows, which is enough for it to refuse the list.
    each: list[Any] = list(itertools.islice(cast("Any", sizes), 65)) if is_list else [sizes]
    if not each:
        raise _native.Error(f"{name} must hold at least one size")
    return [_convert.whole(size, name, 1, MAX_SIZE) for size in each]


def issue_notes(
    studies: list[_study.Study | None],
    notes: list[tuple[str, bool]],
    category: type[Warning] = StudyWarning,
    depth: int = 3,
) -> list[str]:
    """Issues a call's warnings, and returns the text of all its messages, warnings or not.

    Each warning that arose while the `studies` were read is issued separately. `notes` are the
    messages from the rest of the call. If one of them is a warning, it is joined with those that
    follow it, since they tell the user what to do about it.
    """
    of_reading = [note for study in studies if study for note in study.notes()]
    for text, is_warning in of_reading:
        if is_warning:
            warnings.warn(text, StudyWarning, stacklevel=depth)
    if trouble := list(itertools.dropwhile(lambda note: not note[1], notes)):
        warnings.warn("\n".join(text for text, _ in trouble), category, stacklevel=depth)
    return [text for text, _ in of_reading + notes]
