"""Lets the user limit the number of threads that nrooks uses."""

import sys

from nrooks import _convert, _native


def set_threads(threads: int) -> None:
    """Lets each later call use at most this many threads. No result depends on the number.

    The default is 0, which means one for each core. Set 1 in the workers of a process pool.

    >>> nrooks.set_threads(1)
    >>> nrooks.min_moves([[0, 0], [1, 0], [1, 1]])
    3
    >>> nrooks.set_threads(0)
    """
    _native.set_threads(_convert.whole(threads, "threads", 0, sys.maxsize))
