"""Text and paths as people really copy them."""

import ctypes
import shutil
import struct
import sys

import pygame
import pytest

from game.core.errors import NoughtsError
from game.play.games import NOUGHTS
from game.play.notation import read_game
from game.ui.kit import system
from tests.support import NETTTT


@pytest.mark.parametrize("text", ['"40 36 4 37"', "Moves: 40 36 4 37", "X 40 O 36 X 4 O 37"])
def test_the_menu_reviews_a_plain_move_list(game, text):
    game.click("ultimate")
    game.paste(text)
    assert game.scene.match.position.history == (40, 36, 4, 37)


@pytest.mark.parametrize(
    ("text", "moves"), [("048", (0, 4, 8)), ('"40".', (4, 0)), ("04", (4,)), ("04 00", (4, 0))]
)
def test_digits_run_together_are_moves_of_3_by_3(text, moves):
    assert read_game(NOUGHTS, text, "") == moves


@pytest.mark.parametrize(
    ("text", "cause"),
    [("40 36", "game of Ultimate"), ("(1, 1), (0, 2)", "board and square or row and column")],
)
def test_other_lists_are_not_taken_for_3_by_3(text, cause):
    with pytest.raises(NoughtsError, match=cause):
        read_game(NOUGHTS, text, "")


@pytest.mark.parametrize("screen", [(), ("workshop", "thinking")])
@pytest.mark.parametrize(
    "spell", ['"{}"'.format, lambda path: "'" + str(path).replace("'", "'\\''") + "'"]
)
def test_a_path_is_read_in_each_systems_quotes(game, tmp_path, screen, spell):
    game.click(*screen)
    game.paste(spell(shutil.copyfile(NETTTT, tmp_path / "Zoë's own net.json")))
    assert len(game.app.saves.shelf.nets()) == 1


@pytest.mark.parametrize("screen", [(), ("workshop", "tournament")])
def test_a_refusal_says_what_the_screen_takes_and_how_to_copy_a_path(game, screen):
    game.click(*screen)
    takes = game.scene.takes
    game.paste("week 6")
    assert game.scene.message == f"This screen takes {takes}.\n{system.HOW_TO_COPY_A_PATH}."


@pytest.mark.parametrize("text", ["file:////localhost/share/class", "file:///%00", "/\ud7ff/x.py"])
def test_a_path_that_leads_nowhere_is_refused(game, text):
    game.paste(text)
    assert game.scene.title == "Nothing was pasted"


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' names are always Unicode")
def test_dropping_a_file_whose_name_is_not_utf_8(game):
    sdl = ctypes.CDLL(pygame.display.__file__)
    sdl.SDL_strdup.restype = ctypes.c_void_p
    event = struct.pack("IIP", pygame.DROPFILE, 0, sdl.SDL_strdup(b"/caf\xe9.py"))
    sdl.SDL_PushEvent(event.ljust(56, b"\0"))
    game.app.frame(0)
    assert "Rename it" in game.words()
