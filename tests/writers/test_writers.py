"""Tables from the programs that people use are read as their clean twin, or refused with a cause.

`scripts/test` names the command in `$NROOKS`.
"""

import csv
import itertools
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.stats import qmc

ROOKS = {"row": [0, 0, 2, 3], "col": [1, 2, 2, 0]}
RUNS = {"a": [0.125, 0.625, 0.375, 0.875], "rpm": [1250.5, 250.0, 1750.0, 750.25]}
FACTORS = ["--factor", "a=0:1", "--factor", "rpm=0:2000"]
NOTHING = [np.nan] * 4
OTHER_COLUMNS = {
    "none": ({}, {}),
    "results to come": ({}, {"stress": NOTHING}),
    "some results": ({"run": [1, 2, 3, 4]}, {"stress": [np.nan, 3.5, 1.25, np.nan]}),
    "a gap between": ({"cost": NOTHING}, {"stress": [2, 3, 1, 0]}),
    "remarks": ({"label": ["lot 5 #b", 'pipe 2" dia', "upper", "x; y, 2"]}, {}),
}
# Each of these names what is wrong or unclear.
CAUSES = [
    "cannot tell",
    "but the table has",
    "but this row",
    "not a number",
    "is not closed",
    "the columns are",
]


def nrooks(*arguments):
    command = [os.environ["NROOKS"], *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def program(name):
    if not (shutil.which(name) or os.environ.get("NROOKS_SKIP_NOTHING")):
        pytest.skip(f"{name} is not on the path")
    return name


def write_with_r(table):
    subprocess.run([program("Rscript"), Path(__file__).with_name("write.R")], check=True)


def write_with_pandas(table):
    quotings = [csv.QUOTE_MINIMAL, csv.QUOTE_NONNUMERIC, csv.QUOTE_ALL]
    for sep, decimal, index, quoting in itertools.product(" \t,;|", ".,", [True, False], quotings):
        name = f"out/sep={ord(sep)},decimal={decimal},index={index},quoting={quoting}"
        table.to_csv(name, sep=sep, decimal=decimal, index=index, quoting=quoting)
    for sep in " \t,":
        table.to_csv(f"out/unlabelled-sep={ord(sep)}", sep=sep, index_label=False)
    for encoding in ["utf-8-sig", "utf-16", "cp1252"]:
        table.to_csv(f"out/default-{encoding}", encoding=encoding, lineterminator="\r\n")
    table.to_csv("out/default.gz", float_format="%.4e", na_rep="NA", index_label="id")
    Path("out/printed").write_text(table.to_string(show_dimensions=True))


def write_with_polars(table):
    frame = pl.read_csv("clean.csv")
    styles = ["necessary", "always", "non_numeric"]
    for sep, style, comma in itertools.product(" \t,;", styles, [False, True]):
        name = f"out/sep={ord(sep)},style={style},comma={comma}"
        frame.write_csv(name, separator=sep, quote_style=style, decimal_comma=comma)
    frame.with_row_index().write_csv("out/default", include_bom=True, float_scientific=True)


def write_with_numpy(table):
    numbers = table.select_dtypes("number")
    for sep, mark, form in itertools.product(
        " \t,;", ["# ", "#", "% ", ""], ["%.18e", "%g", "%10.4f"]
    ):
        name = f"out/default-sep={ord(sep)},mark={mark},form={form}"
        np.savetxt(name, numbers, form, sep, header=sep.join(numbers), comments=mark)


def write_with_libreoffice(table):
    convert = [
        program("soffice"),
        f"-env:UserInstallation={Path('profile').resolve().as_uri()}",
        "--convert-to",
    ]
    # The separator, the quote, the encoding, three that we leave alone, and whether to quote text.
    for index, options in enumerate(["44,34,76,,,,false", "59,34,1,,,,true", "9,34,65535,,,,true"]):
        saved = f"default{index}:Text - txt - csv (StarCalc):{options}"
        subprocess.run(
            [*convert, saved, "--infilter=CSV:44,34,76", "--outdir", "out", "clean.csv"],
            check=True,
            capture_output=True,
        )


def read_board(path):
    ran = nrooks("plan", path, "--format", "json")
    if ran.returncode == 0:
        assert json.loads(ran.stdout)["rooks"] == pd.DataFrame(ROOKS).to_numpy().tolist(), path
    return ran


def read_design(path):
    ran = nrooks("latin", "check", path, *FACTORS, "--json")
    if ran.returncode != 2:
        expected = qmc.discrepancy(pd.DataFrame(RUNS) / [1, 2000])
        assert json.loads(ran.stdout)["discrepancy"] == pytest.approx(expected), path
        Path("grown").unlink(missing_ok=True)
        # The second time it replaces its own file, whose results the input has too.
        for _ in range(2):
            grown = nrooks("latin", "extend", path, *FACTORS, "--to", 8, "-o", "grown")
            assert grown.returncode == 0, (path, grown.stderr)
        again = nrooks("latin", "check", "grown", *FACTORS)
        assert again.stdout.startswith("Latin: 8 runs"), (path, again.stderr)
    return ran


@pytest.mark.parametrize(("columns", "read"), [(ROOKS, read_board), (RUNS, read_design)])
@pytest.mark.parametrize("others", OTHER_COLUMNS)
@pytest.mark.parametrize(
    "write",
    [write_with_r, write_with_pandas, write_with_polars, write_with_numpy, write_with_libreoffice],
)
def test_each_way_to_save(write, others, columns, read):
    before, after = OTHER_COLUMNS[others]
    table = pd.DataFrame(before | columns | after)
    table.to_csv("clean.csv", index=False)
    Path("out").mkdir()
    write(table)

    results = {path.name: read(path) for path in sorted(Path("out").iterdir())}
    assert len(results) >= 3
    for name, ran in results.items():
        if ran.returncode != 0:
            # Only a table with no quotes can lose its shape.
            assert re.search("quote=FALSE|printed|unlabelled", name), (name, ran.stderr)
            assert any(cause in ran.stderr for cause in CAUSES), (name, ran.stderr)
