"""One table of cases, in which the command, pandas and Polars do and say the same."""

import io
import os
import re
import subprocess
import warnings
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
import polars as pl
import pytest

import nrooks
from nrooks import latin

X = {"x": "0:1"}
FOUR = "run,x,y\n1,0.9,5\n2,0.1,6\n3,0.6,\n4,0.4,8\n"
STATUS = "run,x,z,status\n1,0.9,0.1,ok\n2,0.1,0.4,FAILED\n3,0.6,0.9,ok\n4,0.4,0.6,crash\n"
STAGED = "id,stage,x\nE1,1,0.1\nE2,1,0.9\nE3,2,0.3\nE4,2,0.6\n"
POOL = "site,x,soil,note\n" + "".join(
    f"{n + 1},{n * 7 % 20 / 20 + 0.01:.2f},{['clay', 'sand'][n % 2]},n{n}\n" for n in range(20)
)


@dataclass
class Case:
    """`says` is a part of some note, or of the error if it `is_refused`."""

    call: str
    table: str
    says: str
    size: int | list[int] | None = None
    factors: dict | list | None = field(default_factory=lambda: X)
    options: dict = field(default_factory=dict)
    is_refused: bool = False


CASES = {
    "doubled": Case("extend", FOUR, "kept 4 runs and added 4; Latin at 8 runs", 8),
    "clashing": Case("extend", FOUR, "the next size that is Latin", 7, {"x": "0:4"}),
    "strict": Case("extend", FOUR, "gave up", 5, {"x": "0:2"}, {"strict": True}),
    "a name in another case": Case("extend", FOUR, "Latin at 8 runs", 8, {"X": "0:1"}),
    "failed by id": Case("extend", FOUR, "1 row failed", 4, X, {"failed": [3]}),
    "failed by an empty cell": Case("extend", FOUR, "1 row failed", 4, X, {"failed": {"y": None}}),
    "failed by either of two cells": Case(
        "extend",
        STATUS,
        "2 rows failed",
        4,
        X | {"z": "0:1"},
        {"failed": {"status": ["failed", "crash"]}},
    ),
    "failed by a cell that no row has": Case(
        "check", STATUS, "no row has `FAIL` under status", None, X, {"failed": {"status": "FAIL"}}
    ),
    "a crash among the results": Case(
        "check", "x,y,z\n0.2,5,ok\n0.7,,crash\n", "column z says `crash` in 1 row"
    ),
    "an id that no row has": Case("check", FOUR, "no row is `9`", None, X, {"failed": [9]}, True),
    "an index before the ids": Case(
        "extend",
        "Unnamed: 0,run,x\n0,1,0.9\n1,2,0.1\n2,3,0.6\n3,4,0.4\n",
        "cannot tell which row `3` is",
        4,
        X,
        {"failed": [3]},
        True,
    ),
    "a first column that may hold results": Case(
        "extend", "y,x\n9,0.2\n3,0.7\n", "kept 2 runs and added", 4
    ),
    "stages go on": Case("extend", STAGED, "stages 3 to 4", [8, 16]),
    "a stage gets its run back": Case("extend", STAGED, "stage 1", 4, X, {"failed": ["E2"]}),
    "stages are judged": Case("check", STAGED, "", None, X, {"stages": True}),
    "outside": Case("check", FOUR, "outside the bounds", None, {"x": "0:0.5"}, {}, True),
    "outside and kept": Case(
        "extend", FOUR, "2 rows are outside", 4, {"x": "0:0.5"}, {"outside": "keep"}
    ),
    "two factors are added": Case(
        "extend",
        FOUR,
        "had one value",
        8,
        X | {"h": "25:80", "g": "choice:Ar:He"},
        {"was": {"h": 20, "g": "air"}},
    ),
    "an added factor has gaps": Case(
        "extend",
        "x,h\n0.1,\n0.6,\n0.3,30\n0.9,70\n",
        "first 2 runs",
        8,
        X | {"h": "25:80"},
        {"was": {"h": 20}},
    ),
    "an empty cell": Case(
        "check", FOUR, "column y: the cell is empty", None, {"y": "0:9"}, {}, True
    ),
    "an unknown label": Case(
        "check", STATUS, "`FAILED` is not a value", None, {"status": "choice:ok:crash"}, {}, True
    ),
    "integers in a range": Case("extend", "x\n2\n7\n", "holds only integers", 4, {"x": "0:10"}),
    "a distribution": Case("extend", FOUR, "is normal with mean", 8, {"x": "normal:0.5:0.5"}),
    "results on the default bounds": Case(
        "extend",
        "x,y\n0.1,0.61\n0.9,0.62\n",
        "`y` is not Latin on the default bounds",
        4,
        None,
        {},
        True,
    ),
    "repair with results": Case("repair", FOUR, "result under `y`", None, {"x": "0:2"}, {}, True),
    "repair by force": Case(
        "repair", FOUR, "keep their cells under `y`", None, {"x": "0:2"}, {"force": True}
    ),
    "a failed run with a result": Case(
        "extend", FOUR, "marked as failed has a result", 8, X, {"failed": [2]}
    ),
    "a word among numbers": Case(
        "extend", "x,y\n0.2,5\n0.7,diverged\n", "where a number belongs", 4, X, {}, True
    ),
    "repair with none": Case("repair", "run,x,y\n1,0.1,\n2,0.2,\n", "moved 1 of 2"),
    "a pool": Case("select", POOL, "chose 4 of 20", 4, None),
    "a pool with categories": Case("select", POOL, "soil=choice:clay:sand", 4, ["x", "soil"]),
    "a pool and kept runs": Case(
        "select",
        POOL,
        "leave out the pool's cells under `soil`, `note`",
        5,
        ["x"],
        {"keep": "site,x,y\n3,0.71,5\n4,0.06,6\n"},
    ),
}


@dataclass
class Said:
    notes: list[str]
    is_refused: bool = False
    warns: bool = False
    verdict: bool | None = None
    table: pd.DataFrame | None = None


def typed(value):
    return (
        ",".join(map(typed, value))
        if isinstance(value, list)
        else ""
        if value is None
        else str(value)
    )


def flags(case):
    named = case.factors or []
    yield from (
        f"--factor={n}={named[n]}" if isinstance(named, dict) else f"--factor={n}" for n in named
    )
    if case.size:
        yield f"--{'to' if case.call == 'extend' else 'runs'}={typed(case.size)}"
    for name, value in case.options.items():
        if name == "keep":
            Path("kept.csv").write_text(value)
            yield "--keep=kept.csv"
        elif isinstance(value, dict):
            yield from (f"--{name}={key}={typed(each)}" for key, each in value.items())
        else:
            yield f"--{name}" if value is True else f"--{name}={typed(value)}"


def by_command(case):
    command = [os.environ["NROOKS"], "latin", case.call, "-", *flags(case)]
    ran = subprocess.run(command, input=case.table, capture_output=True, text=True, check=False)
    lines = [line.split(": ", 1) for line in ran.stderr.splitlines() if not line.startswith(" ")]
    if ran.returncode == 2:
        told = [
            text.removeprefix("standard input: ")
            for kind, text in lines
            if kind in ("error", "help")
        ]
        return Said(told, is_refused=True)
    said = Said([text for _, text in lines], warns=any(kind == "warning" for kind, _ in lines))
    if case.call == "check":
        said.verdict = ran.returncode == 0
    else:
        said.table = pd.read_csv(io.StringIO(ran.stdout))
    return said


def by_python(case, read):
    options = {"factors": case.factors, **case.options}
    if "keep" in options:
        options["keep"] = read(io.StringIO(options["keep"]))
    sizes, seed = ([case.size], {"rng": 0}) if case.size else ([], {})
    with warnings.catch_warnings(record=True, action="always") as caught:
        try:
            result = getattr(latin, case.call)(
                read(io.StringIO(case.table)), *sizes, **options, **seed
            )
        except nrooks.Error as error:
            return Said(str(error).splitlines(), is_refused=True)
    if case.call == "check":
        return Said(result.notes, warns=bool(caught), verdict=result.is_latin)
    # A repaired table has no notes but those of its warning.
    notes = getattr(
        result, "notes", [line for each in caught for line in str(each.message).splitlines()]
    )
    table = getattr(result, "sample", None) if case.call != "repair" else result
    text = table.write_csv() if isinstance(table, pl.DataFrame) else table.to_csv(index=False)
    return Said(notes, warns=bool(caught), table=pd.read_csv(io.StringIO(text)))


def plain(note):
    """Without what differs by design: how an option is spelled, and whether rows count from 0."""
    note = re.sub(r", use (--|\w+=|the ).*", ", use …", note)
    return (
        re.sub(r"(?<=: )\d[\w (),]*$|(?<=^row )\d+", "…", note)
        if re.search("row|move|gave up", note.split(":")[0])
        else note
    )


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv], ids=["pandas", "polars"])
@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_frame_gets_what_a_file_does(case, read):
    file, frame = by_command(case), by_python(case, read)
    assert any(case.says in note for note in file.notes) if case.says else not file.notes
    assert (file.is_refused, frame.is_refused) == (case.is_refused, case.is_refused), frame.notes
    assert (frame.verdict, frame.warns) == (file.verdict, file.warns)
    expected = (
        file.notes[len(file.notes) - len(frame.notes) :] if case.call == "repair" else file.notes
    )
    assert list(map(plain, frame.notes)) == list(map(plain, expected))
    if file.table is not None:
        pd.testing.assert_frame_equal(frame.table, file.table, check_dtype=False, atol=1e-5)
