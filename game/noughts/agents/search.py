"""Opponents that have seen every ending: Minimax, Loser and Perfect."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import factorial

from game.core.agent import Choice, Reason, evenly
from game.core.results import Result
from game.noughts.agents.guard import require_3x3
from game.noughts.rules import Position
from game.noughts.solver import analyse, best_moves, solve

# A sure win, as an expected result. Easy picks among 9, 8, 7... squares, so that on this scale
# every expectation is a whole number, and ties are exact.
_CERTAIN = factorial(9)


@dataclass(frozen=True)
class Minimax:
    """Any move with the best result. With `reverse`, it wants the other side to make a line."""

    reverse: bool = False

    def choices(self, position: Position) -> tuple[Choice, ...]:
        require_3x3(position)
        best = solve(position, self.reverse).result
        values = analyse(position, self.reverse)
        equals = tuple(square for square, value in values.items() if value.result == best)
        kind = "loser" if self.reverse else "minimax"
        return evenly({square: Reason(kind, equals, value=values[square]) for square in equals})


class Perfect:
    """Of the solver's best moves, those that give a careless opponent most room to go wrong."""

    def choices(self, position: Position) -> tuple[Choice, ...]:
        require_3x3(position)
        return evenly(
            {
                square: Reason(
                    "perfect", _losing_moves(position.play(square)), value=solve(position)
                )
                for square in perfect_moves(position)
            }
        )


@cache
def perfect_moves(position: Position) -> tuple[int, ...]:
    """Of the solver's best moves, those with the best expected result against random replies."""
    prospects = {square: _prospects(position.play(square)) for square in best_moves(position)}
    top = max(prospects.values(), default=0)
    return tuple(square for square, expected in prospects.items() if expected == top)


def expected_result(after: Position) -> Fraction:
    """Perfect's chance to win, less its chance to lose, if it has just moved and Easy replies."""
    return Fraction(_prospects(after), _CERTAIN)


@cache
def _prospects(after: Position) -> int:
    """`expected_result`, times 9!."""
    if after.finished:
        return _CERTAIN if after.winner else 0
    total = 0
    for reply in map(after.play, after.moves):
        if reply.finished:
            total -= _CERTAIN if reply.winner else 0
        else:
            total += _prospects(reply.play(perfect_moves(reply)[0]))
    return total // len(after.moves)


def _losing_moves(position: Position) -> tuple[int, ...]:
    values = analyse(position)
    return tuple(square for square in values if values[square].result == Result.LOSS)
