from game.core.lines import SQUARE_NAMES
from game.noughts.agents.search import perfect_moves
from game.noughts.coach.verdicts import why_wrong
from game.noughts.solver import analyse, solve
from tests.support import UNFINISHED


def test_every_wrong_move_gets_its_true_reason():
    for position in UNFINISHED:
        best = solve(position)
        for square, value in analyse(position).items():
            why = why_wrong(position, [square])
            assert (why == "") == (square in perfect_moves(position))
            if why:
                assert why.startswith(f"Playing {SQUARE_NAMES[square]} ")
                assert ("careless" in why) == (value == best)
                is_slower = value.result == best.result and value != best
                assert why.endswith(f" {best.winner_moves}.") == is_slower
