"""Random studies go through every change, each said once, by the command and by Python in turn.

Between the steps the table is sorted and saved anew, with its results in any column and in any
words. The count to compare with knows each run by a tag of its own, and shares nothing with the
product.
"""

import csv
import json
import math
import os
import random
import subprocess
import warnings
from collections import Counter

import pytest

from nrooks import latin

# Each with its earlier value. The second has that among its own.
ADDED = {"heat": ((25.0, 80.0), "20"), "gas": (["air", "argon"], "air")}

# Each may pass for a gap, a placeholder, an id or a comment.
WORDS = ["none", "null", "n/a", "?", "pending", "-", "NAN", "total", "E7", "#3", "% low", "a, b"]


def nrooks(*arguments):
    command = [os.environ["NROOKS"], "latin", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def spelled(values):
    return ":".join(map(str, ["choice", *values] if isinstance(values, list) else values))


class Lab:
    def __init__(self, folder, seed):
        self.dice, self.path = random.Random(seed), folder / "study.csv"
        self.factors = {"speed": (10.0, 18.0), "load": (40.0, 60.0), "metal": ["Pd", "Pt", "Ni"]}
        self.failed, self.earlier, self.tags, self.separator = set(), {}, 0, ","
        self.has_rule = self.keeps_outside = False
        self.has_ids = seed % 3 > 0
        self.steps, self.results, self.points = [], {}, {}
        self.in_words = seed % 2 > 0
        flags = [f"--factor={name}={spelled(bounds)}" for name, bounds in self.factors.items()]
        sizes = self.dice.choice(["12", "6,12"])
        if self.has_ids:
            made = nrooks(
                "new", "--runs", sizes, *flags, "--column=y", *self.quick, "-o", self.path
            )
        else:
            self.path.write_text("speed,load,metal,y\n")
            made = nrooks("extend", self.path, "--to=12", *flags, "-o", self.path)
        assert made.returncode == 0, made.stderr

    quick = ("--effort", "0.001")

    def rows(self):
        with self.path.open(newline="", encoding="utf-8-sig") as file:
            return list(csv.DictReader(file, delimiter=self.separator))

    def resave(self, rows):
        """As a spreadsheet may, with another order, separator, decimal mark and digits."""
        names = list(dict.fromkeys(name for row in rows for name in row))
        names.insert(self.dice.randrange(len(names)), names.pop(names.index("y")))
        key = self.dice.choice(names)
        rows = sorted(rows, key=lambda row: row.get(key, ""), reverse=self.dice.random() < 0.5)
        self.separator, digits = self.dice.choice(",;"), self.dice.choice([7, 15])
        for row in rows:
            for name, bounds in self.factors.items():
                if isinstance(bounds, tuple):
                    cell = f"{number(row[name]):.{digits}g}"
                    row[name] = cell.replace(".", "," if self.separator == ";" else ".")
        encoding = self.dice.choice(["utf-8", "utf-8-sig"])
        with self.path.open("w", newline="", encoding=encoding) as file:
            # A row that starts with a comment mark needs its quotes.
            quoting = csv.QUOTE_ALL if names[0] == "y" and self.in_words else csv.QUOTE_MINIMAL
            writer = csv.DictWriter(
                file, names, restval="", delimiter=self.separator, quoting=quoting
            )
            writer.writeheader()
            writer.writerows(rows)

    def run_all(self, failing=0, mark="ok"):
        """Gives each new row a tag, and all but some a result. It returns the tags of those."""
        rows = self.rows()
        new = [row for row in rows if not row.get("tag")]
        failed = self.dice.sample(new, min(failing, len(new) - 1)) if new else []
        for row in new:
            self.tags += 1
            has_failed = any(row is failure for failure in failed)
            row["tag"], row["status"] = f"t{self.tags}", mark if has_failed else "ok"
            result = self.dice.choice(WORDS) if self.in_words else str(self.dice.randrange(100))
            row["y"] = self.results[row["tag"]] = "" if has_failed else result
        self.resave(rows)
        return {row["tag"] for row in failed}

    def counts_for(self, row, name):
        return row.get("tag") not in self.earlier.get(name, ())

    def counted(self):
        def is_inside(row, name, bounds):
            is_range = isinstance(bounds, tuple)
            return bounds[0] <= number(row[name]) <= bounds[1] if is_range else row[name] in bounds

        return [
            row
            for row in self.rows()
            if row.get("tag") not in self.failed
            and all(
                is_inside(row, name, bounds)
                for name, bounds in self.factors.items()
                if self.counts_for(row, name)
            )
        ]

    def call(
        self, verb, size, *, factors=None, failed=None, was=None, outside=None, pool=None, done=None
    ):
        by_python = self.dice.random() < 0.5
        self.steps.append((verb, size, factors, failed, was, outside, done, by_python))
        if by_python:
            said = {"factors": factors, "failed": failed, "was": was, "outside": outside}
            said |= {"rng": self.dice.randrange(100), "effort": 0.001, "done": done}
            with warnings.catch_warnings(action="ignore"):
                if pool:
                    latin.select(pool, size, keep=self.path, **said).save(self.path)
                else:
                    latin.extend(self.path, size, **said).save(self.path)
            return
        flags = [f"--factor={name}={spelled(bounds)}" for name, bounds in (factors or {}).items()]
        flags += [f"--was={name}={value}" for name, value in (was or {}).items()]
        flags += [f"--outside={outside}"] if outside else []
        flags += [] if done is None else [f"--done={done}"]
        if isinstance(failed, dict):
            flags += [f"--failed={name}={cell or ''}" for name, cell in failed.items()]
        elif failed:
            flags += ["--failed=" + ",".join(map(str, failed))]
        start = [pool, "--keep", self.path, "--runs"] if pool else [self.path, "--to"]
        ran = nrooks(verb, *start, size, *flags, *self.quick, "-o", self.path)
        assert ran.returncode == 0, (ran.stderr, self.steps)

    def fail(self):
        size, way = len(self.counted()), self.dice.choice(["id", "empty", "status"])
        tags = self.run_all(self.dice.randint(1, 3), "crash" if way == "status" else "ok")
        self.failed |= tags
        rows = enumerate(self.rows(), 1)
        failed = [int(row.get("run", place)) for place, row in rows if row["tag"] in tags]
        if way == "status":
            failed, self.has_rule = None if self.has_rule else {"status": "crash"}, True
        elif way == "empty" and tags:
            failed = {"y": None}
        self.call("extend", size, failed=failed)

    def grow(self):
        self.run_all()
        self.call("extend", len(self.counted()) + self.dice.choice([len(self.counted()), 5]))

    def change_range(self):
        self.run_all()
        low, high = self.factors["speed"]
        self.factors["speed"] = (low, low + (high - low) * self.dice.choice([0.5, 2]))
        outside, self.keeps_outside = None if self.keeps_outside else "keep", True
        size = 2 * len(self.counted())
        self.call("extend", size, factors={"speed": self.factors["speed"]}, outside=outside)

    def add_factor(self):
        name = self.dice.choice(list(ADDED))
        if name not in self.factors:
            self.run_all()
            size, (values, was) = 2 * len(self.counted()), ADDED[name]
            self.earlier[name], self.factors[name] = {row["tag"] for row in self.rows()}, values
            self.call("extend", size, factors={name: values}, was={name: was})

    def select(self):
        self.run_all()
        pool = self.path.with_name("pool.csv")
        flags = [f"--factor={name}={spelled(bounds)}" for name, bounds in self.factors.items()]
        seed = f"--seed={self.dice.randrange(10**6)}"
        pool.write_text(nrooks("new", "--runs=60", *flags, "--criterion=none", seed).stdout)
        self.call("select", len(self.counted()) + 4, pool=pool)
        assert "`select` chose" in nrooks("extend", self.path, "--add=1").stderr, self.steps
        # This pool has no constraint, so the later steps may add any runs.
        record = self.path.with_name("study.csv.toml")
        record.write_text(record.read_text().replace("from_pool = true", "from_pool = false"))

    def plan_anew(self):
        """Adds runs and gives them up again. No row that was run may go with them."""
        self.run_all()
        size = len(self.counted())
        self.call("extend", 2 * size)
        self.assert_nothing_is_lost()
        self.call("extend", size + 3, done=0)

    def start_over(self):
        self.run_all()
        flags = ["--runs=4", "--factor=speed=0:1", "--factor=y=0:1", "-o", self.path]
        assert "holds results" in nrooks("new", *flags).stderr, self.steps

    def assert_nothing_is_lost(self):
        """Each result is beside its tag, and each id at the point that it first had."""
        rows = self.rows()
        found = {row["tag"]: row["y"] for row in rows if row.get("tag") and row["y"]}
        assert found == {tag: cell for tag, cell in self.results.items() if cell}, self.steps
        for row in rows if self.has_ids else []:
            first = self.points.setdefault(row["run"], number(row["load"]))
            assert number(row["load"]) == pytest.approx(first, rel=1e-6), self.steps

    def delete_failed_run(self):
        rows = self.rows()
        gone = self.dice.choice(sorted(self.failed) or [""])
        self.resave([row for row in rows if row.get("tag", "-") != gone or not gone])

    def assert_check_agrees(self):
        ran, rows, counted = nrooks("check", self.path, "--json"), self.rows(), self.counted()
        assert ran.stdout, (ran.stderr, self.steps)
        report, is_latin = json.loads(ran.stdout), True
        failed = [place for place, row in enumerate(rows, 1) if row.get("tag") in self.failed]
        assert (report["runs"], report.get("failed", [])) == (len(counted), failed), self.steps
        self.assert_nothing_is_lost()
        assert report["done"] == sum(bool(row["y"]) for row in counted), self.steps
        assert [factor["name"] for factor in report["factors"]] == list(self.factors)
        for found, (name, bounds) in zip(report["factors"], self.factors.items(), strict=True):
            cells = [row[name] for row in counted if self.counts_for(row, name)]
            lacking = report["strata"] - len(counted)
            assert found.get("strata", report["strata"]) - lacking == len(cells), self.steps
            if isinstance(bounds, tuple):
                shares = [(number(cell) - bounds[0]) / (bounds[1] - bounds[0]) for cell in cells]
                filled = len({math.floor(share * len(cells)) for share in shares})
                unsure = sum(may_be_on_a_border(cell, bounds, len(cells)) for cell in cells)
                assert lacking or 0 <= found["filled"] - filled <= unsure, (name, self.steps)
                is_latin &= filled == len(cells)
            else:
                is_latin &= is_seated(Counter(cells), bounds)
        assert (report["is_latin"], ran.returncode) == (is_latin, int(not is_latin)), self.steps
        with warnings.catch_warnings(action="ignore"):
            assert latin.check(self.path).is_latin == is_latin
        return is_latin


def number(cell):
    return float(cell.replace(",", "."))


def may_be_on_a_border(cell, bounds, strata):
    """Whether a border is within half a unit of the cell's last digit, so either side counts."""
    width = (bounds[1] - bounds[0]) / strata
    place = (number(cell) - bounds[0]) / width
    decimals = len(cell.replace(",", ".").partition(".")[2])
    return abs(place - round(place)) * width <= 0.5 * 10**-decimals


def is_seated(counts, labels):
    """Whether counts are even, or each run can have a stratum that its label overlaps."""
    runs, each = counts.total(), [counts[label] for label in labels]
    owners = [at for at, count in enumerate(each) for _ in range(count)]
    overlaps = all(
        at * runs < (stratum + 1) * len(labels) and stratum * len(labels) < (at + 1) * runs
        for stratum, at in enumerate(owners)
    )
    return max(each) - min(each) <= 1 or overlaps


@pytest.mark.parametrize("seed", range(int(os.environ.get("NROOKS_STUDIES", "24"))))
def test_check_with_no_flag_agrees_with_a_count_at_every_step(tmp_path, seed):
    lab = Lab(tmp_path, seed)
    assert lab.assert_check_agrees()
    steps = [lab.fail] * 3 + [lab.add_factor] * 2 + [lab.change_range, lab.delete_failed_run]
    for step in lab.dice.sample([*steps, lab.grow, lab.select, lab.plan_anew, lab.start_over], 8):
        step()
        lab.assert_check_agrees()
        lab.resave(lab.rows())
        lab.assert_check_agrees()
