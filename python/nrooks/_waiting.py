"""Runs long calls into the Rust extension in such a way that Ctrl-C takes effect at once.

Python handles a signal only between its own instructions, and only on the main thread. So the call
runs on another thread while the main thread waits. After Ctrl-C a search is cancelled, while any
other work runs on in the background and its result is discarded.
"""

import queue
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from typing import TypeVar

_Result = TypeVar("_Result")
_Item = TypeVar("_Item")

# A signal does not end a wait if another thread receives it, or on Windows. So the main thread
# wakes this often to look for signals.
_POLL_SECONDS = 0.05


def interruptibly(work: Callable[[], _Result], *, is_long: bool) -> _Result:
    """Returns the result of `work`. If it `is_long`, Ctrl-C can interrupt the wait for it."""
    return feeding(lambda _: work(), iter(()), is_long=True) if is_long else work()


def feeding(
    work: Callable[[Iterator[_Item]], _Result], items: Iterator[_Item], *, is_long: bool
) -> _Result:
    """Returns the result of `work(items)`. If it `is_long`, Ctrl-C can interrupt the wait for it.

    The iterator may be a user's, so it is advanced only on the calling thread.
    """
    if not is_long or threading.current_thread() is not threading.main_thread():
        return work(items)
    wants_more: queue.SimpleQueue[bool] = queue.SimpleQueue()
    drawn: queue.SimpleQueue[_Item | None] = queue.SimpleQueue()
    result: Future[_Result] = Future()

    def draw() -> _Item | None:
        wants_more.put(True)
        return drawn.get()

    def run() -> None:
        try:
            result.set_result(work(_until_none(draw)))
        except BaseException as error:
            result.set_exception(error)
        wants_more.put(False)

    threading.Thread(target=run, daemon=True).start()
    try:
        while True:
            try:
                is_done = not wants_more.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if is_done:
                return result.result()
            drawn.put(next(items, None))
    finally:
        drawn.put(None)


def _until_none(draw: Callable[[], _Item | None]) -> Iterator[_Item]:
    while (item := draw()) is not None:
        yield item
