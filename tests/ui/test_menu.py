"""The first screen leads to the Nemesis, today's puzzle and your games."""

from datetime import timedelta

import pygame
import pytest

from game.play import puzzle_progress
from game.store.nemesis import NEMESIS
from tests.support import SAMPLES


@pytest.mark.parametrize(
    ("button", "package"),
    [("to nemesis", "nemesis"), ("to puzzle", "puzzles"), ("your games", "your_games")],
)
def test_a_small_button_leads_there_and_back_to_the_same_page(game, button, package):
    game.app.prefer(knows_ultimate=True)
    game.click(button)
    assert package in type(game.scene).__module__.split(".")
    game.click("back")
    assert game.widget("play").label == "PLAY MEDIUM"


def test_the_nemesis_button_gives_its_name_and_level(game):
    assert "Meet your Nemesis" in game.words()
    whole = NEMESIS.load((SAMPLES / "v3" / "nemesis.json").read_bytes())
    game.app.saves.nemesis.change(name="Gnash", levels=whole.levels[:6], beaten=5)
    game.wait(0.1)
    assert "Gnash, level 6" in game.words()


def test_a_still_menu_is_drawn_again_at_midnight(game, monkeypatch):
    game.app.prefer(reduced_motion=True, game="ultimate")
    game.wait(2)
    game.picture()
    assert not any(game.app.prepare_frame(0.1) for _ in range(11))
    tomorrow = puzzle_progress.local_time() + timedelta(days=1)
    monkeypatch.setattr(puzzle_progress, "local_time", lambda: tomorrow)
    assert any(game.app.prepare_frame(0.1) for _ in range(11))


@pytest.mark.parametrize("leave", [lambda game: game.reopen(), lambda game: game.click("back")])
def test_in_the_middle_of_a_game_the_gold_button_and_enter_continue_it(game, leave):
    game.click("play", "square 4")
    leave(game)
    assert (game.widget("continue").lit, game.widget("play").lit) == (True, False)
    game.press(pygame.K_RETURN)
    assert game.cells[4] == "X"
    game.click("resign", "resign", "back", "back")
    assert (game.widget("play").lit, game.scene.controls.focus) == (True, "play")
