"""The `nrooks` command, which `python -m nrooks` runs too."""

import os
import signal
import sys

from nrooks import _native


def main() -> int:
    """Runs the `nrooks` command, with Ctrl-C and standard streams set up as in a Rust program."""
    # Python's handler for Ctrl-C would not run until the command had ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    if sys.platform != "win32":
        _fill_closed_streams()
    return _native.run_command(["nrooks", *sys.argv[1:]])


def _fill_closed_streams() -> None:
    """Opens the null device in place of each standard stream that is closed.

    Otherwise a file that the command opens would take the closed stream's descriptor, and would get
    the text that is meant for that stream.
    """
    while (descriptor := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(descriptor, True)
    os.close(descriptor)


if __name__ == "__main__":
    sys.exit(main())
