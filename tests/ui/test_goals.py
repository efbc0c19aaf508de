"""A game is judged and celebrated by the player's goal."""

import pytest

from game.noughts.rules import Position
from game.play.match import Match
from game.play.players import Player
from game.ui.kit import theme
from game.ui.scenes.match.scene import MatchScene

YOU_WIN, DRAW, YOU_LOSE = ("XX.OO....", 2), ("XOXXOOOX.", 8), ("OO.X...X.", 8)
LOSER_IS_STUCK = ("XX.OOXXO.", 8)  # Loser, as X, is left with only the top row.


def sit_down(game, opponent, cells):
    """The game so far, with the player to move."""
    players = (Player.human(), Player.opponent(opponent))
    match = Match(players, x_seat=int(Position(cells).turn == "O"))
    match.take_help()
    while match.position.cells != cells:
        position = match.position
        match.play(next(move for move in position.moves if cells[move] == position.turn))
    game.app.push(MatchScene(game.app, match))
    return game.scene


@pytest.mark.parametrize(
    ("opponent", "ending", "status", "sound", "mood"),
    [
        ("easy", YOU_WIN, "You win!", "win", "sulking"),
        ("easy", DRAW, "A draw", "draw", "calm"),
        ("hard", DRAW, "A draw: goal met!", "win", "sulking"),
        ("hard", YOU_LOSE, "Hard wins!", "loss", "gloating"),
        ("loser", YOU_WIN, "You made a line: goal missed", "loss", "gloating"),
        ("loser", DRAW, "A draw: goal met!", "win", "sulking"),
        ("loser", LOSER_IS_STUCK, "Loser made a line: goal met!", "win", "sulking"),
    ],
)
def test_endings(game, monkeypatch, opponent, ending, status, sound, mood):
    cells, square = ending
    scene, sounds = sit_down(game, opponent, cells), []
    monkeypatch.setattr(game.app, "sound", sounds.append)
    game.click(f"square {square}")
    game.until(lambda: scene.match.position.finished)
    assert (scene.table.status().text, sounds[-1], scene.table.mood(1)) == (status, sound, mood)
    assert bool(scene.table.sparks) == (sound == "win")


def test_against_loser_the_coach_and_the_hint_show_the_one_safe_square(game):
    scene = sit_down(game, "loser", "O...X....")
    game.click("coach", "hint")
    notes = scene.playfield.coach_notes()
    assert notes.pop(8) == ("safe", theme.GOOD)
    assert list(notes.values()) == [("trapped", theme.BAD)] * 6
    assert scene.hint == ((8,), "It keeps clear of making a line.")
    assert game.words().count("trapped") == 6


@pytest.mark.parametrize(("opponent", "colour"), [("hard", theme.GOOD), ("easy", theme.TEXT)])
def test_a_draw_is_green_only_where_it_is_the_goal(game, opponent, colour):
    assert sit_down(game, opponent, "." * 9).playfield.coach_notes()[4] == ("draw", colour)


def test_no_move_in_a_lost_game_is_praised(game):
    game.click("two players", *(f"square {square}" for square in (0, 1, 4, 2, 8)), "review")
    grades = [verdict.grade for verdict in game.scene.review.verdicts]
    assert grades == ["good", "mistake", "good", "lost", "good"]
    game.click("next", "move forth", "move forth")
    assert "A missed block" in game.words()


def test_a_draw_from_a_position_that_was_set_up_is_no_feat():
    match = Match((Player.human(), Player.opponent("hard")), Position(DRAW[0]))
    match.play(DRAW[1])
    assert match.success(0) is None
