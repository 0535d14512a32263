"""A design that is too large is an exception."""

import os
import subprocess
import sys

import pytest

import nrooks
from nrooks import latin

CAPPED = """
import resource
from nrooks import latin
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
for runs in 10**7, 2 * 10**6, 10**6, 10**5:
    try:
        print(len(latin.new(runs, factors=dict.fromkeys("abcdefghij", (0, 1)), effort=1e-3)["a"]))
    except MemoryError:
        print("no memory")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's cap on memory")
def test_too_little_memory_is_an_exception():
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    said = subprocess.check_output(
        [sys.executable, "-c", CAPPED], text=True, env=environment
    ).splitlines()
    assert (said[0], said[-1]) == ("no memory", "100000")


def test_too_many_values_are_refused():
    with pytest.raises(nrooks.Error, match="past the limit"):
        latin.new(10**4, factors={f"x{at}": (0, 1) for at in range(30_000)})
