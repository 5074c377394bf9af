"""The `dlxs` command, which is also `python -m dlxs`."""

import signal
import sys

from . import _native


def main() -> None:
    # The command handles Ctrl-C itself, unless it was started with the signal ignored.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    _native.command(["dlxs", *sys.argv[1:]])


if __name__ == "__main__":
    main()
