"""Where a table comes from (a file or an earlier result), and what is remembered of it."""

import os
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nrooks import _native


@dataclass(frozen=True)
class Ancestry:
    """The earlier states of a study, from which a result descends.

    `save` uses them to tell whether a file holds a later state than the result knows of.
    """

    fingerprints: frozenset[int] = frozenset()
    """The fingerprints of those states' records."""
    files: frozenset[str] = frozenset()
    """The paths of the tables that any of those states was read from or saved to."""

    def __or__(self, other: "Ancestry") -> "Ancestry":
        return Ancestry(self.fingerprints | other.fingerprints, self.files | other.files)

    @staticmethod
    def of_file(path: str | PathLike[str]) -> "Ancestry":
        return Ancestry(files=frozenset([os.path.realpath(path)]))

    def has_file(self, path: str | PathLike[str]) -> bool:
        return os.path.realpath(path) in self.files


@dataclass(frozen=True)
class Memory:
    """What a result remembers about its table. It must be picklable, since a result is."""

    records: list[_native.Record] = field(default_factory=list)
    choices: dict[str, list[Any]] = field(default_factory=dict)
    """Each factor's categories as the user gave them. A record has only their texts."""
    text: bytes | None = None
    """The text of the table's file, if the table came from a file."""
    dropped: list[int] = field(default_factory=list)
    """The rows of that text which the table no longer has."""
    ancestry: Ancestry = Ancestry()


class Remembering:
    """A result that can be passed to the next call, which then continues the same study."""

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


def of(sample: Any, sheet: str | None, named: list[tuple[str, _native.Domain | None]]) -> Source:
    """Returns the source of `sample`, which is an earlier result, a file's path or a table.

    The `named` factors help to find the header of a file.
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

    Only ids and stages become integers. A column of results stays floats even if all are whole so
    far, because the user may enter a fraction later.
    """
    if isinstance(cells, list):
        return np.array([cell or None for cell in cells], object)
    is_whole = name.lower() in ("run", "id", "stage") and np.array_equal(cells, cells.round())
    return cells.astype(np.int64) if is_whole else cells
