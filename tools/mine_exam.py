#!/usr/bin/python3
"""Mine Ultimate's exam on five bad habits, from games that the model players play."""

import argparse
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> None:
    from tools import exam_mine

    parser = argparse.ArgumentParser(description=__doc__)
    about = "the game reads assets/ultimate-exam.json"
    parser.add_argument("out", type=Path, metavar="FILE", help=about)
    parser.add_argument("--seed", type=int, default=exam_mine.SEED, metavar="N")
    options = parser.parse_args()
    exam = exam_mine.mine(options.seed)
    options.out.write_text(exam_mine.as_json(exam, options.seed), encoding="utf-8", newline="\n")
    print(f"{len(exam.questions):,} questions are in {options.out}", file=sys.stderr)


if __name__ == "__main__":
    sys.path[0] = str(ROOT)
    from tools.bootstrap import ensure_dependencies

    ensure_dependencies()
    main()
