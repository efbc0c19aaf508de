"""The value of every position and move under best play, and how far off the end is."""

from functools import cache

from game.core.results import Result, Value
from game.noughts.rules import Position


@cache
def solve(position: Position, reverse: bool = False) -> Value:
    """The position's value. With `reverse`, whoever makes a line has lost."""
    if position.winner:
        return Value(Result.WIN if reverse else Result.LOSS, 0)
    if position.finished:
        return Value(Result.DRAW, 0)
    return max(analyse(position, reverse).values(), key=lambda value: value.preference)


def analyse(position: Position, reverse: bool = False) -> dict[int, Value]:
    """The value of each legal move, for the side that makes it.

    >>> analyse(Position(".X..O.OXX"))[2]
    Value(result=<Result.WIN: 1>, plies=1)
    """
    replies = {square: solve(position.play(square), reverse) for square in position.moves}
    return {
        square: Value(Result(-reply.result), reply.plies + 1) for square, reply in replies.items()
    }


def best_moves(position: Position) -> tuple[int, ...]:
    """The moves with the best result, and of those the fastest wins or slowest losses."""
    best = solve(position)
    return tuple(square for square, value in analyse(position).items() if value == best)
