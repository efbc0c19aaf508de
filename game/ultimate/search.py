"""Best-first minimax, in rounds that each grow the tree by a share. See docs/ultimate.md."""

from typing import NamedTuple

from game.core.agent import ShouldStop
from game.ultimate.judge import Judge
from game.ultimate.rules import UltimatePosition
from game.ultimate.tree import PROVEN, SearchTree

MAX_NODES = 6_000_000  # Positions: a search of this many stays under 200 MB.
_GROWTH = 0.2  # A round adds this share of the tree's nodes,
_FEWEST = 6  # and this many more.
_AT_ONCE = 1024  # More nodes would fall out of the processor's cache.


class Variation(NamedTuple):
    """A move, with the best play that the search found after it."""

    moves: tuple[int, ...]
    score: float  # For the mover, from -1 to 1.
    proven: bool  # A forced win if the score is 1, and a forced loss if it is -1.


class SearchResult(NamedTuple):
    lines: tuple[Variation, ...]  # One for each legal move, best first.
    positions: int
    depth: int  # How many moves ahead the furthest of those positions is.


def search(
    judge: Judge,
    position: UltimatePosition,
    budget: int,
    should_stop: ShouldStop | None = None,
    haste: int = 1,
) -> SearchResult:
    """Score every move, and then look further, at up to `budget` positions in all.

    Once `should_stop` returns True, it answers from what it has seen so far. `haste` makes each
    round that many times as big, so a small search is quicker and a little less selective.
    """
    if position.finished:
        return SearchResult((), 0, 0)
    tree, stopped = SearchTree(judge, position, min(budget, MAX_NODES)), False
    while not stopped:
        tips = tree.most_promising(haste * (_FEWEST + int(tree.size * _GROWTH)))
        if not len(tips):
            break
        for start in range(0, len(tips), _AT_ONCE):
            if stopped := tree.is_full or bool(should_stop and should_stop()):
                break
            tree.grow(tips[start : start + _AT_ONCE])
        tree.back_up()
        stopped |= tree.is_full
    lines = sorted(tree.lines(), key=lambda line: (-line[1], line[0]))
    return SearchResult(
        tuple(
            Variation(moves, max(-1.0, min(1.0, value)), abs(value) > PROVEN)
            for moves, value in lines
        ),
        tree.positions,
        tree.depth,
    )
