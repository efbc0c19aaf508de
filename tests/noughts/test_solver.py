from functools import cache

from game.core.results import Result
from game.noughts.solver import analyse
from tests.support import UNFINISHED


@cache
def wins_within(position, plies):
    """By the definition: the mover can force a line within so many moves by both sides."""
    return plies > 0 and any(wins_by(position.play(square), plies - 1) for square in position.moves)


def wins_by(after, plies):
    replies = [after.play(square) for square in after.moves]
    forced = bool(replies) and all(wins_within(reply, plies - 1) for reply in replies)
    return after.winner is not None or forced


def test_every_move_has_the_value_that_the_definition_gives():
    for position in UNFINISHED:
        for square, value in analyse(position).items():
            after = position.play(square)
            win = next((n for n in range(9) if wins_by(after, n)), None)
            loss = next((n for n in range(9) if wins_within(after, n)), None)
            if win is not None:
                assert value == (Result.WIN, win + 1)
            elif loss is not None:
                assert value == (Result.LOSS, loss + 1)
            else:
                assert value == (Result.DRAW, len(position.moves))
