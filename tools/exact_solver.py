"""Ultimate solved exactly by `exact_solver.c`, for benchmarks. It needs a C compiler, as `cc`.

Each function takes the moves so far, as those of `brute_force.py` do.
"""

import ctypes
import subprocess
import tempfile
from collections.abc import Sequence
from functools import cache
from pathlib import Path

_NO_LIMIT = 41  # Turns.
_POSITIONS = 500_000  # For a question with no limit on its turns.


def can_win(history: Sequence[int], turns: int) -> bool:
    """Whether the side to move can force a win in `turns`."""
    return bool(_solve(history, len(history) % 2, turns, 2**62))


def move_wins(history: Sequence[int], move: int, turns: int) -> bool:
    """Whether this move forces a win in `turns`, itself included."""
    return bool(_solve([*history, move], len(history) % 2, turns - 1, 2**62))


def is_won_by(history: Sequence[int], side: int) -> bool | None:
    """Whether X (0) or O (1) can force a win, however slowly. None if that is out of reach."""
    return _solve(history, side, _NO_LIMIT, _POSITIONS)


def _solve(history: Sequence[int], side: int, turns: int, positions: int) -> bool | None:
    answer: int = _library().can_win(
        bytes(history), len(history), side, turns, ctypes.c_longlong(positions)
    )
    return (False, True, None)[answer]


@cache
def _library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built, source = Path(folder, "solver.so"), Path(__file__).with_suffix(".c")
        subprocess.run(["cc", "-O2", "-shared", "-fPIC", source, "-o", built], check=True)
        library = ctypes.CDLL(str(built))
    library.start()
    return library
