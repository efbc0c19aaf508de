"""The game tree as a textbook searches it, with or without alpha-beta pruning.

result    how a game ends: 1 if X makes a line, -1 if O does, and 0 for a draw
window    (alpha, beta): the search of a board stops once its result cannot lie between these

Squares are tried in order. A branch is counted when it is asked for, and is never kept as a tree.
"""

from functools import cache
from typing import NamedTuple

from game.core.lines import Mark
from game.noughts.rules import Position
from game.noughts.solver import solve

Window = tuple[int, int]
WIDEST: Window = (-1, 1)  # Not ±∞: nothing beats a win, so the search stops at one.


class Span(NamedTuple):
    """What a search has shown of a result: it is no lower than `low`, and no higher than `high`."""

    low: int
    high: int

    @property
    def exact(self) -> bool:
        return self.low == self.high


class Branch(NamedTuple):
    """A board, and what searching it comes to."""

    position: Position
    span: Span
    boards: int  # Looked at, with this one.
    children: tuple["Branch", ...]  # For its first moves. Any later ones were pruned.


def aim(mark: Mark, reverse: bool) -> int:
    """The result that this side wants. With `reverse`, each wants the other to make a line."""
    return 1 if (mark == "X") != reverse else -1


@cache
def search(position: Position, reverse: bool, window: Window | None) -> Branch:
    """Search a board: all of it, or with a window, only what could matter.

    >>> search(Position(), False, None).boards, search(Position(), False, WIDEST).boards
    (549946, 16811)
    """
    wanted, narrowed = aim(position.turn, reverse), window
    children = []
    for square in position.moves:
        children.append(child := search(position.play(square), reverse, narrowed))
        if narrowed:
            alpha, beta = narrowed
            if wanted > 0:
                narrowed = max(alpha, child.span.low), beta
            else:
                narrowed = alpha, min(beta, child.span.high)
            if narrowed[0] >= narrowed[1]:
                break
    if window and children:
        spans = [child.span for child in children]
        if len(children) < len(position.moves):
            spans.append(Span(-1, 1))  # What was skipped could have been anything.
        best = max if wanted > 0 else min
        span = Span(best(each.low for each in spans), best(each.high for each in spans))
    else:
        result = solve(position, reverse).result * wanted
        span = Span(result, result)
    return Branch(position, span, 1 + sum(c.boards for c in children), tuple(children))
