import pytest

from game.core.errors import IllegalMoveError
from game.play.match import Match
from game.play.players import Player

YOU, EASY = Player.human(), Player.opponent("easy")


def played(players, squares, x_seat=0):
    match = Match(players, x_seat=x_seat)
    for square in squares:
        match.play(square)
    return match


@pytest.mark.parametrize(
    ("players", "squares", "left"),
    [
        ((YOU, EASY), [0, 1], 0),
        ((YOU, EASY), [0, 1, 2], 2),
        ((EASY, YOU), [0], 1),
        ((EASY, YOU), [0, 1, 2], 1),
        ((YOU, YOU), [0, 1], 1),
        ((EASY, EASY), [0, 1], 1),
    ],
)
def test_undo(players, squares, left):
    match = played(players, squares)
    match.undo()
    assert [move.square for move in match.moves] == squares[:left]
    assert match.assisted == (left < len(squares))


def test_the_tally_follows_seats_across_a_rematch():
    match = played((YOU, EASY), [0, 3, 1, 4, 2])
    match.rematch()
    assert (match.player_of("X"), match.round, match.tally) == (EASY, 2, [1, 0, 0])
    for square in (0, 3, 1, 4, 2):
        match.play(square)
    assert match.tally == [1, 1, 0]
    match.undo()
    assert match.tally == [1, 1, 0]


def test_an_illegal_move_changes_nothing():
    match = played((YOU, EASY), [0])
    with pytest.raises(IllegalMoveError):
        match.play(0)
    assert match.position.cells == "X........"
