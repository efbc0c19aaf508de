"""How fast a bot can play through the public `UltimatePosition`.

To compare with another checkout, such as an earlier release:

    python3 tools/benchmarks/rules.py OTHER_CHECKOUT
"""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

_ROOT = Path(__file__).resolve().parents[2]
_ROUNDS = 5
_GAMES = 3_000
_PLAYOUTS = f"""
import random, time
from game.api import UltimatePosition
choose, start, began = random.Random(0).choice, UltimatePosition(), time.process_time()
for _ in range({_GAMES}):
    position = start
    while moves := position.moves:
        position = position.play(choose(moves))
print({_GAMES} / (time.process_time() - began))
"""


def playouts(other: Path | None = None) -> Iterator[str]:
    """Each round is a new process, so the time includes filling the caches."""
    checkouts = [_ROOT] if other is None else [_ROOT, other]
    rounds = [[_games_a_second(checkout) for checkout in checkouts] for _ in range(_ROUNDS)]
    ours, *others = map(median, zip(*rounds, strict=True))
    yield f"{ours:,.0f} random games of Ultimate a second, through play and moves"
    for theirs in others:
        yield f"{theirs:,.0f} in {other}: ours are {ours / theirs:.1f} times as fast"


def _games_a_second(checkout: Path) -> float:
    return float(subprocess.check_output([sys.executable, "-c", _PLAYOUTS], cwd=checkout))


if __name__ == "__main__":
    print(*playouts(Path(sys.argv[1]) if len(sys.argv) > 1 else None), sep="\n")
