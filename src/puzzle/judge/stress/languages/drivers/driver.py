"""Its arguments are the folder of the learner's file, and a mode.

`check` compiles that file, and `serve` calls its function on each board. `main` runs it as a
program, and `batch` does so for each file in `boards`, as `stress/batch.rs` describes.
"""

import os
import sys

import preamble

MARK = "\n@nrooks@"


def serve(source: str) -> None:
    boards, answers = sys.stdin, sys.stderr
    sys.stdout = answers
    call = preamble.function_in(source)
    print(MARK, file=answers, flush=True)
    for board in boards:
        answers.write(f"{MARK} {call(board)}\n")
        answers.flush()


def import_ahead(source: str) -> None:
    """Imports the standard modules that the program names, so that each run need not."""
    import contextlib
    import importlib
    import re

    if "minMoves" in source:
        preamble.leetcode_names()
    lines = re.findall(r"^\s*(?:from\s+(\w+)|import\s+([\w, ]+))", source, re.MULTILINE)
    named = {name for line in lines for name in re.findall(r"\w+", " ".join(line))}
    for name in named.intersection(preamble.MODULES):
        with contextlib.suppress(ImportError):
            importlib.import_module(name)


def fork_for_each_board() -> None:
    """Returns once for each board, in a child process that has the board as its input."""
    import itertools

    for number in itertools.count(1):
        if not os.path.exists(f"boards/{number}"):
            break
        if os.fork() == 0:
            os.dup2(os.open(f"boards/{number}", os.O_RDONLY), 0)
            return
        if os.wait()[1] != 0:
            break
        os.write(1, b"@nrooks@\n")
    sys.exit()


def end_child() -> None:
    """Does what Python does at its exit, except for the slow work of freeing its memory."""
    import atexit

    if threading := sys.modules.get("threading"):
        for thread in threading.enumerate():
            if not thread.daemon and thread is not threading.current_thread():
                thread.join()
    atexit._run_exitfuncs()
    sys.stdout.flush()
    os._exit(0)


def main() -> None:
    with open(preamble.FILE, encoding="utf-8") as file:
        source = file.read()
    mode = sys.argv.pop()
    # It comes last, so that a file named `random.py` there hides nothing.
    sys.path.append(sys.argv.pop())
    try:
        if mode == "check":
            preamble.check(source)
        elif mode == "serve":
            serve(source)
        elif mode == "batch":
            import_ahead(source)
            fork_for_each_board()
            preamble.load(source, "__main__")
            end_child()
        else:
            preamble.load(source, "__main__")
    except Exception as error:
        preamble.show(error, source)
        sys.exit(1)


if __name__ == "__main__":
    main()
