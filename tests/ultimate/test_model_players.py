import pytest

from game.core.lines import LINES, other
from tests.ultimate.games import random_game
from tools.benchmarks.model_players import ModelPlayer, best_moves


def worth(position):
    """For the side that just moved, written out the slow way."""

    def twos(nine, mark):
        return sum(sorted(nine[i] for i in line) == [".", mark, mark] for line in LINES)

    def points(mark):
        opens = [position.small_board(b) for b in range(9) if position.boards[b] == "."]
        return (
            1000 * (position.winner == mark)
            + 10 * position.boards.count(mark)
            + 12 * twos(position.boards, mark)
            + 2 * sum(twos(cells, mark) for cells in opens)
        )

    is_free = position.target is None and not position.finished
    return points(other(position.turn)) - points(position.turn) - 3 * is_free


def minimax(position, depth):
    if position.finished or not depth:
        return worth(position)
    return -max(minimax(position.play(move), depth - 1) for move in position.moves)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_a_model_player_picks_what_plain_minimax_does(depth):
    for position in (*random_game(depth)[30:-1:5], *random_game(7)[-4:-1]):
        values = {move: minimax(position.play(move), depth - 1) for move in position.moves}
        best = [move for move in values if values[move] == max(values.values())]
        assert list(best_moves(position, depth)) == best
        assert sum(choice.chance for choice in ModelPlayer(depth).choices(position)) == 1
