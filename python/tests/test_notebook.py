"""What a user in a notebook reads and keeps: help, printed results, warnings and pickles."""

import copy
import html
import pickle
import pydoc
import typing
from collections.abc import Callable
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import nrooks
from nrooks import latin

PUBLIC = [getattr(module, name) for module in (nrooks, latin) for name in module.__all__]
FUNCTIONS = [getattr(latin, name) for name in latin.__all__ if name.islower()]
FACTORS = {"a": (0, 1), "b": stats.gumbel_r(1, 2), "m": [True, False]}


def rendered(thing: object) -> str:
    return pydoc.plain(pydoc.render_doc(thing))


def name_of(thing: Any) -> str:
    return str(thing.__name__)


@pytest.mark.parametrize("thing", [nrooks, *PUBLIC], ids=name_of)
def test_no_line_of_help_is_very_long(thing: object) -> None:
    # Python before 3.13 puts a signature on one line, and a `Report` has 16 fields.
    limit = 700 if thing is latin.Report else 350
    assert max(map(len, rendered(thing).splitlines())) <= limit


def test_help_lists_the_functions_and_none_of_the_machinery() -> None:
    text = rendered(latin)
    assert all(f"\n    {function.__name__}(" in text for function in FUNCTIONS)
    assert "inherited from" not in text
    assert all(f"`{name}`" in text for name in latin.__all__)
    assert "__getattr__(" not in rendered(nrooks)


@pytest.mark.parametrize("function", FUNCTIONS, ids=name_of)
def test_each_parameter_is_explained_and_typed(function: Callable[..., Any]) -> None:
    entries = [line.split(":")[0] for line in pydoc.getdoc(function).splitlines() if ":" in line]
    explained = {name.strip(" *") for entry in entries for name in entry.split(",")}
    assert set(signature(function).parameters) <= explained
    assert set(signature(function).parameters) <= set(typing.get_type_hints(function))


def test_a_report_and_the_answers_show_their_text() -> None:
    study = latin.new(8, factors={"a": (0, 1)}, columns=["y"], rng=0)
    study["y"][:] = study["a"]
    report = latin.check(study)
    answers = latin.estimate(study, chance="y < 0.5")
    assert str(report) == report.explain()
    for shown in report, answers:
        assert shown._repr_html_().endswith(f"<pre>{html.escape(str(shown))}</pre>")


def test_a_warning_starts_with_what_is_wrong() -> None:
    study = latin.new(4, factors={"a": (0, 1)}, columns=["y"], rng=0)
    with pytest.warns(latin.StudyWarning) as caught:
        filled = latin.fill(study, {"run": [1, 2], "y": [5, np.nan]})
    assert "NaN" in str(caught[0].message).splitlines()[0]
    assert "filled in 1 run" in filled.notes


@pytest.mark.parametrize("is_saved", [False, True])
def test_an_index_with_no_name_is_refused_with_advice_that_works(is_saved: bool) -> None:
    design = latin.new(3, factors={"a": (0, 1)}, columns=["y"], rng=0)
    design.save("s.csv")
    study = "s.csv" if is_saved else design
    results = pd.DataFrame({"y": [7.0, 8.0]}, index=[2, 1])
    with pytest.raises(nrooks.Error, match=r"results\.rename_axis\('run'\)"):
        latin.fill(study, results)
    assert latin.fill(study, results.rename_axis("run")).sample["y"][:2].tolist() == [8.0, 7.0]


def pickled(result: latin.Result) -> Any:
    return pickle.loads(pickle.dumps(result))


def pickled_twice(result: latin.Result) -> Any:
    return pickled(latin.fill(pickled(pickled(result))))


USES: dict[str, Callable[[Any], Any]] = {
    "extend": lambda study: latin.extend(study, 16, rng=0).sample,
    "next": latin.next,
    "new": lambda study: latin.new(5, factors=study, rng=0),
    "frame": lambda study: latin.extend(pd.DataFrame(study), 16, factors=study, rng=0).sample,
    "select": lambda study: (
        latin.select(latin.new(99, factors=FACTORS, rng=0), 12, keep=study, rng=0).sample
    ),
}


@pytest.mark.parametrize("copied", [pickled, pickled_twice, copy.deepcopy])
@pytest.mark.parametrize("use", USES)
def test_a_copy_keeps_a_distribution_that_the_record_cannot_spell(
    copied: Callable[[latin.Result], Any], use: str
) -> None:
    study = latin.new(8, factors=FACTORS, columns=["y"], rng=0)
    expected, found = (pd.DataFrame(USES[use](each)) for each in (study, copied(study)))
    pd.testing.assert_frame_equal(found, expected)


def test_a_pickle_keeps_the_latest_distribution_of_a_factor() -> None:
    study = pickled(latin.new(8, factors=FACTORS, columns=["y"], rng=0))
    study["y"][:] = 1
    with pytest.warns(latin.StudyWarning):
        changed = latin.extend(study, 16, factors={"b": stats.gumbel_r(5, 2)}, rng=0)
    assert latin.check(pickled(changed)).share_filled == latin.check(changed).share_filled


def test_the_runs_are_pickled_even_if_their_distribution_cannot_be() -> None:
    class Local:
        def cdf(self, values: Any) -> Any:
            return values

        ppf = cdf

    factors = {"a": Local()}
    study = pickled(latin.new(4, factors=factors, rng=0))
    with pytest.raises(nrooks.Error, match="give it again"):
        latin.extend(study, 8)
    assert latin.extend(study, 8, factors=factors).is_latin


def test_a_saved_picture_is_not_echoed():
    picture = latin.new(4, factors={"a": (0, 1), "b": (0, 1)}).plot("a.svg")
    assert picture.startswith("<svg")
    assert len(repr(picture)) < 50
