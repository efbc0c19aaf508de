#!/usr/bin/python3
# Not `env python3`: on Windows, the py launcher may take that to mean the Store's stub.
"""Noughts & Neurons. Run it with no arguments to play, or with --help for the commands."""

import os
import sys
from contextlib import suppress

_PARTS = ("assets", "game", "tools", "pyproject.toml")


def _check_folder() -> None:
    """A double-click inside a zip unpacks this file alone."""
    folder = os.path.dirname(os.path.realpath(__file__))
    if all(os.path.exists(os.path.join(folder, part)) for part in _PARTS):
        return
    print(
        "The rest of Noughts & Neurons is not beside main.py. If this is inside a zip,\n"
        "unpack the whole folder first (on Windows: right-click, Extract All), and start it there.",
        file=sys.stderr,
    )
    if len(sys.argv) == 1 and sys.stdin is not None and sys.stdin.isatty():
        with suppress(EOFError, KeyboardInterrupt):
            input("Press Enter to close. ")
    sys.exit(1)


if __name__ == "__main__":
    _check_folder()

    from tools.bootstrap import ensure_dependencies

    ensure_dependencies()

    from game.cli import main

    sys.exit(main())
