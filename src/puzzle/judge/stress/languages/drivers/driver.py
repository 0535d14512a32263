"""Its arguments are the folder of the learner's file, and a mode.

`check` compiles that file, `main` runs it as a program, and `serve` calls it on each board.
"""

import sys

import preamble

MARK = "\n@nrooks@"


def serve(source: str) -> None:
    boards, answers = sys.stdin, sys.stderr
    sys.stdout = answers
    call = preamble.function_in(source)
    print(MARK, file=answers, flush=True)
    for board in boards:
        print(MARK, call(board), file=answers, flush=True)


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
        else:
            preamble.load(source, "__main__")
    except Exception as error:
        preamble.show(error, source)
        sys.exit(1)


if __name__ == "__main__":
    main()
