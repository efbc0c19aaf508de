"""What the 3×3 report card says of a lost game, for every way of losing one."""

import re
from functools import reduce

import pytest

from game.core.lines import other
from game.core.results import Result
from game.noughts.rules import START, Position
from game.noughts.solver import solve
from game.play.marking.advice import beaten


def decided_games(position=START, moves=()):
    """Every game that someone wins, but for turning and mirroring."""
    if position.winner:
        yield moves, position.winner
    for move in {position.play(m).canonical(): m for m in position.moves}.values():
        yield from decided_games(position.play(move), (*moves, move))


@pytest.mark.long
def test_the_advice_is_about_the_bots_own_move_and_is_true():
    kinds = set()
    for moves, winner in decided_games():
        played = beaten(other(winner), moves)
        pattern = r'As (.) on "(.{9})", it played square (\d), and (.*)\.'
        mark, cells, square, cost = re.fullmatch(pattern, played.advice).groups()
        before = reduce(Position.play, moves[: played.mistake], START)
        assert (mark, cells, int(square)) == (other(winner), before.cells, moves[played.mistake])
        after = before.play(int(square))
        assert (before.turn, solve(after).result) == (mark, Result.WIN)
        if "own win" in cost:
            assert before.play(int(cost[-1])).winner == mark
        elif played.unblocked is None:
            assert not after.winning_squares(winner)
            end = reduce(Position.play, moves[:-2], START)
            assert len(end.winning_squares(winner)) > 1
            for safe in re.findall(r"\d", cost):
                assert solve(before.play(int(safe))).result != Result.WIN
        else:
            assert cost == f"missed the block at square {played.unblocked}"
            assert before.winning_squares(winner) == (played.unblocked,)
            assert played.unblocked in after.winning_squares(winner)
        kinds.add(re.search("own win|threats|block", cost)[0])
    assert len(kinds) == 3
