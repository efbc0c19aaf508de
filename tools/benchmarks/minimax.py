"""The textbook minimax on `Position`, as a pupil would write it in a bot.

To compare with another checkout: python3 tools/benchmarks/minimax.py FOLDER
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

_ROOT = Path(__file__).resolve().parents[2]
_RUNS = 7
_TEXTBOOK = """
import time
from game.api import Position

def minimax(position):
    if position.finished:
        return {"X": 1, None: 0, "O": -1}[position.winner]
    values = [minimax(position.play(square)) for square in position.moves]
    return max(values) if position.turn == "X" else min(values)

began = time.process_time()
assert minimax(Position()) == 0
print(time.process_time() - began)
"""


def _seconds(checkout: Path) -> float:
    """One search from the empty board, in a new process, so that nothing is known beforehand."""
    return float(subprocess.check_output([sys.executable, "-c", _TEXTBOOK], cwd=checkout))


def minimax(*others: Path) -> Iterator[str]:
    checkouts = (_ROOT, *others)
    rounds = [[_seconds(checkout) for checkout in checkouts] for _ in range(_RUNS)]
    here, *elsewhere = map(median, zip(*rounds, strict=True))
    yield f"549,946 boards from the empty one: {here:.2f} s, the median of {_RUNS} runs"
    for checkout, seconds in zip(others, elsewhere, strict=True):
        yield f"in {checkout}: {seconds:.2f} s, which is {seconds / here:.1f} times as long"


if __name__ == "__main__":
    print(*minimax(*map(Path, sys.argv[1:])), sep="\n")
