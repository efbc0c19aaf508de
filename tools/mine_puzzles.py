#!/usr/bin/python3
"""Mine Ultimate's puzzles from games that the shipped nets play, and prove each one."""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    from tools import puzzle_mine

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path, metavar="FILE", help="the game reads assets/puzzles.json")
    parser.add_argument("--seed", type=int, default=puzzle_mine.SEED, metavar="N")
    options = parser.parse_args()
    found = []
    for puzzle in puzzle_mine.mine(options.seed):
        found.append(puzzle)
        print(f"\r{len(found):,} puzzles", end="", file=sys.stderr)
    options.out.write_text(puzzle_mine.as_json(found), encoding="utf-8", newline="\n")
    print(f" are in {options.out}", file=sys.stderr)


if __name__ == "__main__":
    sys.path[0] = str(ROOT)
    from tools.bootstrap import ensure_dependencies

    ensure_dependencies()
    main()
