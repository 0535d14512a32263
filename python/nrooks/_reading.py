"""Converts the user's table of runs to the form in which the Rust extension reads a study."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nrooks import _convert, _native
from nrooks._changes import Changes
from nrooks._factors import Listed, remembered, restored
from nrooks._frames import Array, UserTable, is_null, largest, length
from nrooks._sources import Ancestry, Source
from nrooks._study import MANY_TERMS, Study
from nrooks._waiting import interruptibly


@dataclass(frozen=True)
class Reading:
    """The user's table of runs, with the factors and options needed to read it as a study.

    `changes` holds what the user says has happened since the runs were planned, such as which runs
    failed or were done. It is None for a call that takes no such arguments.
    """

    source: Source
    frame: UserTable
    listed: Listed
    changes: Changes | None
    atol: float = 0.0

    def study(self, pool: Study | None = None) -> Study:
        """Reads the table as a study.

        Only `select` gives a `pool`, the candidates that it chooses new runs from. This table then
        holds the runs that the user already has.
        """
        parts = self.parts()
        setup = self._setup(is_pool=pool is not None)
        return self._read(lambda: _native.Study(parts, setup, pool.native if pool else None))

    def pool(self, kept: "Reading | None") -> Study:
        parts = self.parts()
        setup = (kept or self)._setup(is_pool=True)
        records = self.source.memory.records
        of_kept = kept.parts() if kept and kept._records() else None
        return self._read(lambda: _native.Study.pool(parts, records, setup, of_kept))

    def parts(self) -> "_SourceParts":
        frame = self.frame
        changes = self.changes
        memory = self.source.memory
        rows = self._rows()
        index = self.source.index()
        if changes and changes.mask is not None and len(changes.mask) != rows:
            raise _native.Error(f"failed has {len(changes.mask)} flags for {rows} rows")
        _native.check_memory(rows, len(frame.names))
        choices = memory.choices | {
            str(factor.name): factor.choices or [] for factor in self.listed.factors
        }
        nullable = {name.lower() for name, categories in choices.items() if None in categories}
        added = {name.lower() for name, _ in changes.was} if changes else set()
        columns = [
            _column(name, frame.column(name), key in nullable, key in added)
            for name in frame.names
            for key in [str(name).lower()]
        ]
        has_names = any(isinstance(name, str) for name in frame.names)
        is_keyed = index is not None and changes and changes.failed_ids
        keys = list(map(str, index)) if is_keyed else None
        has_labels = has_names and not isinstance(frame, Array)
        parts = _Parts(columns, has_names, has_labels, keys, _convert.real(self.atol, "atol"))
        return _SourceParts(parts, memory.text, memory.dropped, self.source.path)

    def _rows(self) -> int:
        return length(self.frame)

    def _records(self) -> list[_native.Record]:
        return self.source.memory.records + ([self.listed.record] if self.listed.record else [])

    def _setup(self, *, is_pool: bool) -> _native.Setup:
        named = self.listed.named()
        given = {name.strip().lower() for name, domain in named if domain}
        lost = {
            factor.name: factor.domain
            for factor in restored(self.source.memory)
            if factor.name.strip().lower() not in given
        }
        named = [(name, domain or lost.pop(name, None)) for name, domain in named]
        return _native.Setup([*named, *lost.items()], is_pool, self.changes, self._records())

    def _ancestry(self, applied: int | None) -> Ancestry:
        """Returns the study's history of earlier states, including the state that was just read.

        `applied` is the hash of the record (the study's saved settings) that was used to read the
        table, or None if no record belonged to the table.
        """
        ancestry = self.source.memory.ancestry
        if applied is None:
            return ancestry
        if self.listed.record and self.listed.record.fingerprint() == applied:
            ancestry |= self.listed.ancestry
        return ancestry | Ancestry(frozenset([applied]))

    def _read(self, read: Callable[[], _native.Study]) -> Study:
        rows = self._rows()
        # Measuring a region takes a moment, however few the rows are.
        has_region = bool(self.changes and self.changes.constraints)
        is_large = rows * len(self.frame.names) >= MANY_TERMS
        native = interruptibly(read, is_long=is_large or has_region)
        # The native study also has the factors that only the record names, and it spells every
        # factor's name as the table does.
        given = [factor for factor in self.listed.factors if factor.domain]
        known = {str(factor.name).strip().lower(): factor for factor in given}
        known |= {str(factor.name): factor for factor in given}
        factors = [
            known.get(name)
            or known.get(name.strip().lower())
            or remembered(name, domain, self.source.memory)
            for name, domain in native.factors()
        ]
        memory = replace(self.source.memory, ancestry=self._ancestry(native.fingerprint))
        source = replace(self.source, memory=memory, notes=self.listed.notes + self.source.notes)
        return Study(self.frame, factors, native, rows, self.changes, source)


@dataclass(frozen=True)
class _SourceParts:
    frame: "_Parts"
    text: bytes | None
    dropped: list[int]
    path: str | PathLike[str] | None


@dataclass(frozen=True)
class _Column:
    name: str
    numbers: NDArray[np.float64] | None
    texts: list[str] | None
    is_float32: bool


@dataclass(frozen=True)
class _Parts:
    columns: list[_Column]
    has_names: bool
    has_labels: bool
    index: list[str] | None
    atol: float


def _column(name: Any, cells: NDArray[Any], has_none: bool, is_added: bool) -> _Column:
    # If None is one of the factor's choices, a null cell means that choice. But if the factor is
    # new, nulls at the top of the column may be gaps that `was` fills.
    gaps = len(list(itertools.takewhile(is_null, cells))) if has_none else 0

    def text(row: int, cell: Any) -> str:
        if not is_null(cell):
            return str(cell)
        return "None" if has_none and (cell is None or not is_added or row >= gaps) else ""

    kind = cells.dtype.kind
    values = cells.astype(np.float64, copy=False) if kind in "iufb" else None
    numbers_suffice = kind == "f" or (kind in "iu" and largest(cells) < 1e15)
    texts = (
        None
        if numbers_suffice and not has_none
        else list(itertools.starmap(text, enumerate(cells)))
    )
    return _Column(str(name), values, texts, cells.dtype == np.float32)
