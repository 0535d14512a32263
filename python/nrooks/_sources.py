"""Gets a study's table from a file or an earlier result, with the settings that go with it."""

import os
import pickle
import tomllib
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nrooks import _native


@dataclass(frozen=True)
class Ancestry:
    """A study's history: which earlier versions it grew from, and which files held them.

    `save` uses this to avoid overwriting a file that holds a later version of the same study, such
    as one to which more runs have since been added.
    """

    fingerprints: frozenset[int] = frozenset()
    """A hash of the record (the saved settings) of each earlier state of the study."""
    files: frozenset[str] = frozenset()
    """The paths of the files that any earlier state of the study was read from or saved to."""

    def __or__(self, other: "Ancestry") -> "Ancestry":
        return Ancestry(self.fingerprints | other.fingerprints, self.files | other.files)

    @staticmethod
    def of_file(path: str | PathLike[str]) -> "Ancestry":
        return Ancestry(files=frozenset([os.path.realpath(path)]))

    def has_file(self, path: str | PathLike[str]) -> bool:
        return os.path.realpath(path) in self.files


@dataclass(frozen=True)
class Memory:
    """What a returned study carries besides its table, so that a later call can continue it.

    That is its saved settings, its factors' categories, the text of its file and its earlier
    states. It must be picklable, since the returned object is.
    """

    records: list[_native.Record] = field(default_factory=list)
    choices: dict[str, list[Any]] = field(default_factory=dict)
    """Each factor's categories as the user's own objects. Saved settings hold only strings."""
    text: bytes | None = None
    """The text of the table's file, if the table came from a file."""
    dropped: list[int] = field(default_factory=list)
    """The rows of the original file that have since been dropped from the table."""
    ancestry: Ancestry = Ancestry()
    distributions: dict[str, Any] = field(default_factory=dict)
    """The frozen distributions that the user gave, by the names of their factors."""
    detached: tuple[str, ...] = ()
    """The factors whose distributions are in `distributions`, but no longer in the record.

    A record is pickled as its text, which has only the name of a distribution that it cannot spell.
    """

    def __getstate__(self) -> dict[str, Any]:
        spelled = self.records and tomllib.loads(*self.records[0].__getnewargs__()).get("factors")
        kept = {
            name: frozen
            for name, frozen in self.distributions.items()
            if _is_external((spelled or {}).get(name)) and _can_be_pickled(frozen)
        }
        return vars(self) | {"distributions": kept, "detached": tuple(kept)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # The pickle of an earlier version lacks some of the fields.
        vars(self).update(vars(Memory()) | state)


def _is_external(spelling: object) -> bool:
    return isinstance(spelling, dict) and "external" in spelling


def _can_be_pickled(frozen: object) -> bool:
    """Whether `frozen` can go into a pickle. If not, the runs and results must still get there."""
    try:
        pickle.dumps(frozen)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


class Remembering:
    """The base class of results that a later call can take to continue the same study."""

    _memory = Memory()

    def _table(self) -> Any:
        raise NotImplementedError


@dataclass(frozen=True)
class Source:
    table: Any
    memory: Memory = field(default_factory=Memory)
    path: str | PathLike[str] | None = None
    notes: list[tuple[str, bool]] = field(default_factory=list)

    def factor_names(self) -> list[str]:
        return self.memory.records[0].names() if self.memory.records else []

    def index(self) -> Any:
        return self.table.index if hasattr(self.table, "iloc") else None

    def with_named_index_as_columns(self) -> "Source":
        """Moves a pandas index that has a name, such as `run`, into the table's columns."""
        index = self.index()
        levels = [] if index is None else [name for name in index.names if name is not None]
        if levels and not any(name in self.table for name in levels):
            return replace(self, table=self.table.reset_index(levels))
        return self


def of(sample: Any, sheet: str | None, named: list[tuple[str, _native.Domain | None]]) -> Source:
    """Returns the table that `sample` stands for, with any saved settings that go with it.

    `sample` is the result of an earlier call, a file's path or a table. The names of the factors in
    `named` help to find the header row of a file.
    """
    if isinstance(sample, Remembering):
        table = sample._table()
        records = [record.certain() for record in sample._memory.records]
        memory = replace(sample._memory, records=records)
        return Source(dict(table) if isinstance(sample, dict) else table, memory)
    if not isinstance(sample, str | PathLike):
        return Source(sample)
    setup = _native.Setup(named, False, None, [])
    columns, text, records, notes = _native.load_table(sample, sheet, setup)
    table = {name: _typed(name, cells) for name, cells in columns}
    if len(table) < len(columns):
        raise _native.Error("several columns have the same name")
    return Source(
        table, Memory(records, text=text, ancestry=Ancestry.of_file(sample)), sample, notes
    )


def _typed(name: str, cells: NDArray[np.float64] | list[str]) -> NDArray[Any]:
    """Converts a column of a file to an array.

    Only the columns of run ids and stage numbers become integers. A column of results stays floats
    even if all are whole so far, because the user may enter a fraction later.
    """
    if isinstance(cells, list):
        return np.array([cell or None for cell in cells], object)
    is_whole = name.lower() in ("run", "id", "stage") and np.array_equal(cells, cells.round())
    return cells.astype(np.int64) if is_whole else cells
