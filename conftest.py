"""Gives the examples in docstrings and pages their `nrooks`, and a folder to write in."""

import warnings
from collections.abc import Iterator

import pytest

import nrooks


@pytest.fixture(autouse=True)
def _example_setting(doctest_namespace, tmp_path, monkeypatch):
    doctest_namespace["nrooks"] = nrooks
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _printed_warnings(request: pytest.FixtureRequest) -> Iterator[None]:
    """Prints a study's warnings in the notebook guide, so that the page must show each one."""
    if request.path.name != "notebook.md":
        yield
        return
    with warnings.catch_warnings(action="always", category=nrooks.latin.StudyWarning):
        warnings.showwarning = lambda message, kind, *_: print(f"{kind.__name__}: {message}")
        yield
