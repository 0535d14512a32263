"""Workbooks from openpyxl and LibreOffice read as their CSV does, and ours open in both."""

import csv
import datetime
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter

import nrooks

FACTORS = ["--factor=speed=10:15", "--factor=metal=choice:Pd:-O2", "--factor=n=1:2:int"]
ROWS = [
    ["Trial 4"],
    [],
    ["run", "speed", "metal", "n", "batch", "note", "day", "y"],
    [1, 11.251, "Pd", 1, "007", 'a "long",\nnote', datetime.date(2020, 1, 2), 1e-7],
    [2, 14, "-O2", 2, "12", "é", None, 591],
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, status=0):
    ran = subprocess.run([os.environ["NROOKS"], *arguments], capture_output=True, text=True)
    assert ran.returncode == status, ran.stdout + ran.stderr
    return ran.stderr if status == 2 else ran.stdout


def save(name, corner=(1, 1), **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row, values in enumerate(rows, corner[0]):
            for column, value in enumerate(values, corner[1]):
                cell = sheet.cell(row, column, value)
                cell.data_type = "s" if isinstance(value, str) else cell.data_type
    book.save(name)


def convert(name, kind):
    if not shutil.which("soffice"):
        assert "NROOKS_SKIP_NOTHING" not in os.environ
        pytest.skip("LibreOffice is missing")
    profile = f"-env:UserInstallation=file://{os.getcwd()}/profile"
    options = ":Text - txt - csv (StarCalc):44,34,76" if kind == "csv" else ""
    subprocess.run(
        ["soffice", profile, "--convert-to", kind + options, "--outdir", "office", name],
        check=True,
        capture_output=True,
    )
    return f"office/{name.split('.')[0]}.{kind}"


def grown(name):
    table = run("latin", "extend", name, *FACTORS, "--to=4")
    return [row for row in csv.reader(table.splitlines(keepends=True)) if any(row)]


def test_a_workbook_reads_as_its_csv():
    with open("a.csv", "w", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(
            [*row, *[None] * (8 - len(row))] for row in ROWS
        )
    expected = [[cell.replace("1e-07", "1e-7") for cell in row] for row in grown("a.csv")]
    save("a.xlsx", corner=(2, 3), Runs=ROWS)
    assert grown("a.xlsx") == expected
    for kind in ["xlsx", "xls", "ods"]:
        assert grown(convert("a.xlsx", kind)) == expected, kind


def test_ours_has_real_numbers_and_text_stays_text():
    last = [2, 14, "=1+1", *ROWS[4][3:]]
    save("a.xlsx", Runs=[*ROWS[:4], last])
    extend = ["latin", "extend", "a.xlsx", *FACTORS[::2], "--factor=metal=choice:Pd:=1+1", "--to=4"]
    assert "as a formula" in run(*extend, "-o", "b.csv", status=2)
    run(*extend, "-o", "b.xlsx")
    sheet = openpyxl.load_workbook("b.xlsx").active
    rows = [list(row) for row in sheet.values]
    assert rows[1:4] == [ROWS[2], [*ROWS[3][:6], "2020-01-02", 1e-7], last]
    assert [type(cell) for cell in rows[4]] == [int, float, str, int, *[type(None)] * 4]
    assert {cell.data_type for cell in sheet["C"][2:]} == {"s"}
    with open(convert("b.xlsx", "csv"), newline="") as file:
        assert sorted(row[2] for row in list(csv.reader(file))[2:]) == ["=1+1", "=1+1", "Pd", "Pd"]


def by_openpyxl(name, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    book.save(name)


def by_xlsxwriter(name, rows):
    with xlsxwriter.Workbook(name) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row)


@pytest.mark.parametrize("write", [by_openpyxl, by_xlsxwriter])
def test_a_formula_that_was_never_calculated_is_refused(write):
    write("a.xlsx", [["row", "col"], [0, 0], [1, 0], ["=A3", "=B3+1"]])
    write("b.xlsx", [["name", "min", "max"], ["x", "=C2/2", 4]])
    write("c.xlsx", [["x", "y"], [0.2, "=A2*2"], [0.7, "=A3*2"]])
    for command, cell in [
        (["solve", "a.xlsx"], "A4"),
        (["latin", "new", "--runs=2", "--factors=b.xlsx"], "B2"),
        (["latin", "extend", "c.xlsx", "--to=4", "--factor=x=0:1"], "B2"),
    ]:
        refusal = run(*command, status=2)
        assert f"cell {cell}" in refusal
        assert "never calculated" in refusal
    with pytest.raises(nrooks.Error, match="never calculated"):
        nrooks.latin.check("c.xlsx", factors={"x": (0, 1)})


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_calculated_formula_reads_even_as_zero_or_nothing(kind):
    by_openpyxl("a.xlsx", [["row", "col"], [0, 0], [1, "=B2*5"], ["=A3", "=B3+1"]])
    assert run("solve", convert("a.xlsx", kind)) == "3\n"
    by_openpyxl("c.xlsx", [["x", "y"], [0.2, "=A2-A2"], [0.7, '=IF(A3>1,1,"")']])
    table = run("latin", "extend", convert("c.xlsx", kind), "--add=0", "--factor=x=0:1")
    assert table == "x,y\n0.2,0\n0.7,\n"


@pytest.mark.parametrize("kind", ["", "xlsx", "ods"])
def test_durations_and_truths_are_written_back_as_they_were(kind):
    rows = [
        ("x", "time", "word", "truth", "clock"),
        (0.2, datetime.timedelta(hours=30), "TRUE", True, "30:00:00"),
        (0.7, datetime.timedelta(minutes=1, seconds=1.5), "FALSE", False, "soon"),
    ]
    by_openpyxl("a.xlsx", rows)
    source = convert("a.xlsx", kind) if kind else "a.xlsx"
    run("latin", "extend", source, "--add=0", "--factor=x=0:1", "-o", "b.xlsx")
    assert list(openpyxl.load_workbook("b.xlsx").active.values) == rows


@pytest.mark.parametrize("kind", ["", "xlsx", "ods"])
def test_a_time_keeps_its_fraction_of_a_second(kind):
    book = openpyxl.Workbook()
    book.active.append(["x", "lap"])
    book.active.append([0.2, 62.25 / 86400])
    book.active["B2"].number_format = "mm:ss.000"
    book.save("a.xlsx")
    source = convert("a.xlsx", kind) if kind else "a.xlsx"
    for name in ["b.xlsx", "b.csv"]:
        run("latin", "extend", source, "--add=0", "--factor=x=0:1", "-o", name)
    assert openpyxl.load_workbook("b.xlsx").active["B2"].value.total_seconds() == 62.25
    assert Path("b.csv").read_text() == "x,lap\n0.2,00:01:02.250\n"


def test_a_csv_with_decimal_commas_and_row_names_lines_up():
    with open("a.csv", "w") as file:
        file.write('"x";"y"\n"1";0,25;1,5\n"2";0,75;007\n')
    run("latin", "repair", "a.csv", "--factor=x=0:1", "-o", "b.xlsx")
    rows = list(openpyxl.load_workbook("b.xlsx").active.values)
    assert rows == [(None, "x", "y"), (1, 0.25, 1.5), (2, 0.75, "007")]


def test_a_workbook_is_never_replaced():
    save("a.xlsx", Runs=ROWS)
    before = Path("a.xlsx").read_bytes()
    for command in [["latin", "extend", "a.xlsx", *FACTORS, "--to=4"], ["plan", "[[0,0]]"]]:
        assert "never replaced" in run(*command, "-o", "a.xlsx", status=2)
    assert Path("a.xlsx").read_bytes() == before
    assert "only .xlsx" in run("latin", "new", "--runs=2", *FACTORS, "-o", "a.ods", status=2)


def test_several_sheets_are_a_question_and_errors_name_the_cell():
    factors = [["name", "min", "max"], ["speed", 12, 15]]
    save(
        "a.xlsx", corner=(2, 2), Runs=ROWS, Factors=factors, Board=[["row", "col"], [0, 0], [0, 1]]
    )
    check = ["latin", "check", "a.xlsx"]
    assert "`Runs`, `Factors`, `Board`; which" in run(*check, status=2)
    assert "the sheets are" in run(*check, "--sheet=Run", status=2)
    check += ["--sheet=runs", "--factors=a.xlsx"]
    assert "use --factors-sheet" in run(*check, status=2)
    assert "a.xlsx, sheet Runs, cell C5" in run(*check, "--factors-sheet=Factors", status=2)
    assert "sheet Runs, cell I6" in run(*check[:4], "--factor=y=0:1", status=2)
    assert (
        run("latin", "new", "--runs=1", "--centered", "--factors=a.xlsx", "--sheet=Factors")
        == "run,speed\n1,13.500000\n"
    )
    assert run("solve", "a.xlsx", "--sheet=Board") == "1\n"
    with open("a.xlsx", "rb") as file:
        assert nrooks.Board.parse(file.read(), sheet="Board").min_moves() == 1
    save("b.xlsx", Board=[["row", "col"], [0, 0], [0, "x"]])
    assert "sheet Board, cell B3" in run("solve", "b.xlsx", status=2)


def test_what_swells_or_is_broken_is_refused():
    save("a.xlsx", Runs=ROWS)
    shutil.copy("a.xlsx", "b.xlsx")
    with (
        zipfile.ZipFile("b.xlsx", "a", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open("xl/big.xml", "w", force_zip64=True) as part,
    ):
        for _ in range(129):
            part.write(bytes(1 << 24))
    assert "past the limit of 2 GiB" in run("latin", "check", "b.xlsx", status=2)

    book = openpyxl.load_workbook("a.xlsx")
    book["Runs"]["XFD1048576"] = 1
    book.save("c.xlsx")
    assert "stray" in run("latin", "check", "c.xlsx", status=2)
    os.truncate("a.xlsx", 2000)
    assert "cannot be read as a workbook" in run("solve", "a.xlsx", status=2)


def test_a_record_outlasts_a_save_through_libreoffice():
    factors = [
        "--factor=speed=10:15",
        "--factor=rate=1e-9:1e-6:log",
        "--factor=on=choice:true:false",
    ]
    run("latin", "new", "--runs=20", *factors, "--criterion=none", "-o", "s.csv")
    run("latin", "extend", "s.csv", "--failed=7,12", "--to=20", "-o", "s.csv")
    before = Path("s.csv").read_text()
    shutil.copy(convert("s.csv", "xlsx"), "s.xlsx")
    shutil.copy(convert("s.xlsx", "csv"), "s.csv")
    assert Path("s.csv").read_text() != before
    assert "2 rows failed, and stay in the table but do not count: 7, 12" in run(
        "latin", "check", "s.csv"
    )
