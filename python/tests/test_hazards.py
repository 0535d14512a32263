"""Inputs and events that could give a wrong result, a lost file or a crash."""

import os
import signal
import subprocess
import sys
import threading
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.spatial.distance import cdist

import nrooks
from nrooks import latin


def test_one_seed_twice_makes_no_twins():
    first = latin.extend(np.empty((0, 10)), 300, rng=7).sample
    second = latin.extend(first, 600, rng=7).sample[300:]
    assert cdist(first, second).min() > 0.1


@pytest.mark.parametrize(
    ("old", "bounds", "runs", "dtype"),
    [
        ([1e6 + 0.25, 1e6 + 0.75], (1e6, 1e6 + 1, False), 100, np.float64),
        ([1e6 + 0.25, 1e6 + 0.75], (1e6, 1e6 + 1, False), 12, np.float32),
        ([10, 1e35], (1, 1e60, True), 8, np.float64),
        ([1e-35, 0.1], (1e-100, 1, True), 10, np.float64),
    ],
)
def test_float32_is_kept_only_where_it_holds_the_strata(old, bounds, runs, dtype):
    low, high, log = bounds
    options = {"l_bounds": low, "u_bounds": high, "log": log}
    for seed in range(20):
        result = latin.extend(np.float32(old)[:, None], runs, **options, rng=seed)
        assert (result.sample.dtype, result.is_latin) == (dtype, True)
        assert latin.check(result.sample, **options)
        scale = np.log if log else np.float64
        shares = (scale(result.sample[2:].astype(float)) - scale(low)) / (scale(high) - scale(low))
        assert len(np.unique(np.floor(shares * runs))) == runs - 2


def test_the_rounding_of_float32_is_capped():
    crowded = np.linspace(1e6, 1e6 + 1, 100, dtype=np.float32)[:, None]
    with warnings.catch_warnings(action="ignore"):
        assert not latin.check(crowded, l_bounds=1e6, u_bounds=1e6 + 1)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
@pytest.mark.parametrize("labelled", [pd.Series, dict])
def test_bounds_with_labels_are_matched_by_name(frame, labelled):
    sample = frame({"speed": [11.0, 14.0], "load": [55.0, 45.0]})
    low, high = labelled({"load": 40, "speed": 10}), labelled({"y": 9, "load": 60, "speed": 15})
    log = labelled({"load": True, "speed": False})
    expected = latin.extend(
        sample, 4, l_bounds=[10, 40], u_bounds=[15, 60], log=[False, True], rng=0
    )
    assert np.array_equal(
        latin.extend(sample, 4, l_bounds=low, u_bounds=high, log=log, rng=0).sample, expected.sample
    )
    with pytest.raises(nrooks.Error, match="l_bounds must have one value for 'speed'"):
        latin.check(sample, l_bounds=labelled({"load": 40, "sped": 10}), u_bounds=high)
    assert latin.check(
        sample, l_bounds=pd.Series([10, 40]), u_bounds=pd.Series([15, 60], ["p", "q"])
    )


@pytest.mark.parametrize("call", [lambda table: latin.extend(table, 8, strict=True), latin.repair])
def test_a_column_of_results_is_refused(call):
    table = pd.DataFrame({"x": [0.1, 0.3, 0.6, 0.9], "yield": [0.61, 0.62, 0.64, 0.7]})
    with pytest.raises(nrooks.Error, match=r"^`yield` is not Latin on the default bounds"):
        call(table)
    call(table.to_numpy())
    latin.repair(table, l_bounds=0)


def test_errors_name_the_column():
    with pytest.raises(nrooks.Error, match="row 0, column load"):
        latin.check(pd.DataFrame({"speed": [0.5], "load": [7.0]}))


def test_a_mask_is_never_lost():
    masked = np.ma.masked_equal([[0, 0], [1, 1]], 1)
    for call in [nrooks.min_moves, latin.check]:
        for rows in [list(masked), tuple(masked), iter(masked)]:
            with pytest.raises(nrooks.Error, match="masked"):
                call(rows)
    with pytest.raises(nrooks.Error, match="masked"):
        latin.check([[0.5, 0.5]], u_bounds=np.ma.masked_equal([1, 2], 2))
    assert nrooks.min_moves(list(np.ma.masked_equal([[0, 0], [1, 1]], 9))) == 0


@pytest.mark.parametrize(
    "call", [lambda *args, **options: latin.extend(*args, 2, **options), latin.repair]
)
def test_a_large_integer_never_comes_back_changed(call):
    large, columns = 2**53 + 1, {"x": [0.5], "t": [2**53 + 1]}
    for sample in [
        np.array([[1, large]]),
        [[0.5, large]],
        pd.DataFrame(columns),
        pl.DataFrame(columns),
    ]:
        with pytest.raises(nrooks.Error, match=f"cannot hold {large}"):
            call(sample, u_bounds=[1, 2**55])
        assert latin.check(sample, u_bounds=[1, 2**55])
    call(np.array([[2**54]]), u_bounds=2**55)


def test_what_scipy_takes():
    def grown(rng):
        return latin.extend([[0.2, 0.7]], 4, l_bounds=[0], u_bounds=[1], rng=rng).sample.tolist()

    assert grown(2**127) == grown(2**127) != grown(2**127 + 1)


def test_replay_writes_in_one_step():
    Path("a.svg").write_text("old")
    os.link("a.svg", "before")
    nrooks.Board([[0, 0]]).replay("a.svg")
    assert (Path("a.svg").read_text()[:4], Path("before").read_text()) == ("<svg", "old")
    Path("a.svg").chmod(0o444)
    with pytest.raises(PermissionError):
        nrooks.Board([[0, 0]]).replay("a.svg")
    with pytest.raises(FileNotFoundError, match="missing"):
        nrooks.Board([[0, 0]]).replay("missing/a.svg")


# If the process still works after the exception, that came before the end of the call.
INTERRUPTED = """
import os, signal, sys, threading, time, numpy as np, nrooks
from nrooks import latin
sample = np.random.default_rng(0).random((3000, 40))
rooks = np.argwhere(np.ones((4000, 4000))).astype(np.int32)
board = nrooks.Board(rooks)
threading.Timer(0.05, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call}
except KeyboardInterrupt:
    before = time.process_time()
    threading.Event().wait(0.1)
    print("still working" if time.process_time() > before + 0.005 else "had ended")
"""
JOINED = """
for thread in set(threading.enumerate()) - {threading.main_thread()}:
    thread.join()
"""


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="it sends a POSIX signal")
@pytest.mark.parametrize(
    "call",
    [
        "latin.extend(sample, 3300, strict=True)",
        "latin.check(sample[:, :1].repeat(10, 0))",
        "board.verify(iter([]))",
        "board.verify('0')",
    ],
)
def test_ctrl_c_does_not_wait_for_the_end_of_a_call(call):
    script = INTERRUPTED.format(call=call)
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "still working\n"


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="it sends a POSIX signal")
def test_ctrl_c_ends_a_search():
    script = INTERRUPTED.format(call="latin.extend(sample[:0], 300, effort=1e6)") + JOINED
    subprocess.run([sys.executable, "-c", script], check=True, timeout=300)


def test_lazy_moves_are_drawn_on_the_callers_thread():
    board, threads = nrooks.Board(np.column_stack([np.arange(30_000)] * 2)), set()

    def moves():
        for direction in "DU":
            threads.add(threading.current_thread())
            yield 0, direction

    assert (board.verify(moves()).moves, threads) == (2, {threading.current_thread()})
    with pytest.raises(ZeroDivisionError):
        board.verify((0, 1 / 0) for _ in "x")


@pytest.mark.parametrize("kind", ["rooks", "design"])
def test_an_array_that_changes_during_a_call_causes_no_panic(kind, capfd):
    if kind == "rooks":
        array, call = np.column_stack([np.arange(300_000, dtype=np.int32)] * 2), nrooks.min_moves
    else:
        array, call = np.random.default_rng(0).random((100_000, 2)), latin.repair
    good, stop = array[-1, 1], threading.Event()

    def flip():
        while not stop.is_set():
            array[-1, 1] = 2**31 - 1 if kind == "rooks" else np.nan
            stop.wait(0.0002)
            array[-1, 1] = good
            stop.wait(0.0002)

    writer = threading.Thread(target=flip)
    writer.start()
    try:
        for _ in range(60):
            try:
                assert np.isfinite(call(array)).all()
            except nrooks.Error:
                continue
    finally:
        stop.set()
        writer.join()
    assert "panic" not in capfd.readouterr().err


@pytest.mark.parametrize("rooks", [2, 600_000])
def test_no_wide_number_is_cut_short(rooks):
    for bad in 2**32 + 1, -(2**32) + 1, -1, -(2**63):
        array = np.column_stack([np.arange(rooks)] * 2)
        array[1, 1] = bad
        with pytest.raises(nrooks.Error, match=rf"rook 1 at \(1, {bad}\) is off the board"):
            nrooks.min_moves(array)


def test_an_array_in_any_layout_is_read_as_its_rows():
    rooks = np.array([[0, 0], [0, 1], [0, 2], [3, 0]])
    odd = np.zeros(rooks.nbytes + 1, np.uint8)[1:].view(np.int64).reshape(4, 2)
    odd[:] = rooks
    for array in np.asfortranarray(rooks), rooks.astype(">i8"), rooks.repeat(2, 0)[::2], odd:
        assert nrooks.min_moves(array) == nrooks.min_moves(rooks.tolist()) == 6
    with pytest.raises(nrooks.Error, match="shape"):
        nrooks.min_moves(rooks.reshape(2, 4))


def test_a_wrong_method_is_named_before_the_board_is_checked():
    with pytest.raises(nrooks.Error, match="the method must be"):
        nrooks.min_moves(np.zeros((2, 2), int), method="count")


PEAK = """
import numpy as np, nrooks
def peak():
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) * 1024
rooks = np.zeros((8_000_000, 2), np.{kind})
for start in range(0, len(rooks), 10_000):
    rooks[start : start + 10_000, 1] = np.arange(start, start + 10_000)
before = peak()
nrooks.set_threads(2)
assert nrooks.min_moves(rooks) == len(rooks) * (len(rooks) - 1) // 2
print((peak() - before) / len(rooks))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's account of memory")
@pytest.mark.parametrize("kind", ["int32", "int64"])
def test_a_contiguous_array_is_not_copied(kind):
    bytes_a_rook = float(subprocess.check_output([sys.executable, "-c", PEAK.format(kind=kind)]))
    assert bytes_a_rook < 4


def test_the_command_does_not_wait_for_numpy():
    script = "import sys, nrooks.__main__ as command; print(command.main(), 'numpy' in sys.modules)"
    command = [sys.executable, "-c", script, "solve", "[[0,0],[0,1]]"]
    ran = subprocess.run(command, capture_output=True)
    assert ran.stdout == b"1\n0 False\n"


def test_every_name_is_there_before_its_first_use():
    script = "import nrooks; assert {*nrooks.__all__} <= {*dir(nrooks)}; from nrooks import *"
    subprocess.run([sys.executable, "-c", script], check=True)
    assert not hasattr(nrooks, "min_move")


def test_an_array_that_cannot_be_written_is_read_where_it_lies():
    np.array([[0, 0], [1, 0], [1, 1]]).tofile("rooks")
    rooks = np.asarray(np.memmap("rooks", int, "r", shape=(3, 2)))
    assert nrooks.min_moves(rooks) == nrooks.Board(rooks[::-1]).min_moves() == 3
