"""What the 3×3 report card says of a lost game, for every way of losing one."""

import re

from game.core.lines import other
from game.core.results import Result
from game.noughts.rules import START, Position
from game.noughts.solver import solve
from game.play.report_card import _explained

ORDINALS = ["first", "second", "third", "fourth"]


def decided_games(position=START, moves=()):
    """Every game that someone wins, but for turning and mirroring."""
    if position.winner:
        yield moves, position.winner
    for move in {position.play(m).canonical(): m for m in position.moves}.values():
        yield from decided_games(position.play(move), (*moves, move))


def test_each_fault_names_the_bots_own_move_and_square_and_is_true():
    kinds = set()
    for moves, winner in decided_games():
        loser = other(winner)
        played, own = _explained(loser, moves), moves[loser == "O" :: 2]
        faults = re.findall(r'Its (\w+) move, square (\d), ([^"]*)"(.{9})"', played.lesson)
        for nth, square, cost, cells in faults:
            before = Position(cells)
            assert (before.turn, cells.count(loser)) == (loser, ORDINALS.index(nth))
            assert own[ORDINALS.index(nth)] == int(square)
            after = before.play(int(square))
            assert solve(after).result == Result.WIN
            if "block" in cost:
                assert f"block at square {played.unblocked}" in cost
                assert before.winning_squares(winner) == (played.unblocked,)
                assert played.unblocked in after.winning_squares(winner)
        (better,) = re.findall(r'", square (.*) was better', played.lesson)
        for square in re.findall(r"\d", better):
            assert solve(Position(faults[0][3]).play(int(square))).result != Result.WIN
        assert (played.unblocked is None) == bool(re.search(r"squares \d.* and \d", played.lesson))
        kinds.add((len(faults), played.unblocked is None))
    assert kinds == {(1, False), (2, False), (1, True)}
