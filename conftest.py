"""Gives the examples in docstrings and pages their `nrooks`, and a folder to write in."""

import pytest

import nrooks


@pytest.fixture(autouse=True)
def _example_setting(doctest_namespace, tmp_path, monkeypatch):
    doctest_namespace["nrooks"] = nrooks
    monkeypatch.chdir(tmp_path)
