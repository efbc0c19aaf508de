#!/usr/bin/env python3
"""Noughts & Neurons. Run it with no arguments to play, or with --help for the commands."""

import sys

if __name__ == "__main__":
    from tools.bootstrap import ensure_dependencies

    ensure_dependencies()

    from game.cli import main

    sys.exit(main())
