import pygame
import pytest

from tests.support import NETTTT, wait_for
from tools.tour.steps import open_lab

# What each layout sends for its paste, select-all and mute keys: (key, place on the keyboard).
LAYOUTS = {
    "us": [("v", pygame.KSCAN_V), ("a", pygame.KSCAN_A), ("m", pygame.KSCAN_M)],
    "russian": [("\u043c", pygame.KSCAN_V), ("ф", pygame.KSCAN_A), ("ь", pygame.KSCAN_M)],
    "greek": [("ω", pygame.KSCAN_V), ("\u03b1", pygame.KSCAN_A), ("μ", pygame.KSCAN_M)],
    "dvorak": [("v", pygame.KSCAN_PERIOD), ("a", pygame.KSCAN_A), ("m", pygame.KSCAN_M)],
    "azerty": [("v", pygame.KSCAN_V), ("a", pygame.KSCAN_Q), ("m", pygame.KSCAN_SEMICOLON)],
}


def strike(game, key, mod=0):
    game.press(ord(key[0]), mod=mod, scancode=key[1])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_shortcuts_work_in_any_layout(game, layout):
    paste, select_all, mute = LAYOUTS[layout]
    strike(game, mute)
    assert game.app.preferences.muted
    game.click("workshop", "custom", "name 0")
    game.type("Old")
    strike(game, select_all, pygame.KMOD_CTRL)
    pygame.scrap.put_text("New")
    strike(game, paste, pygame.KMOD_CTRL)
    assert game.widget("name 0").draft.text == "New"


def test_a_latin_key_is_not_taken_for_the_us_one_in_its_place(game):
    pygame.scrap.put_text(NETTTT.read_text())
    strike(game, ("k", pygame.KSCAN_V), pygame.KMOD_CTRL)  # Dvorak
    strike(game, (",", pygame.KSCAN_M))  # AZERTY
    assert not game.app.saves.shelf.nets()
    assert not game.app.preferences.muted


@pytest.mark.parametrize(
    ("interruption", "held"),
    [(pygame.WINDOWMINIMIZED, 1), (pygame.WINDOWFOCUSLOST, 1), (pygame.WINDOWLEAVE, 0)],
)
def test_a_drag_ends_even_if_its_release_is_never_seen(game, interruption, held):
    game.click("settings")
    x, y = game.hover("volume")
    game.send(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=pygame.BUTTON_LEFT)
    game.send(pygame.MOUSEMOTION, pos=(x + 25, y), buttons=(1, 0, 0))
    assert game.app.preferences.volume == 6
    game.send(interruption)
    game.send(pygame.WINDOWRESTORED)
    game.send(pygame.MOUSEMOTION, pos=(x + 100, y), buttons=(held, 0, 0))
    assert game.app.preferences.volume == 6


def frames_drawn(game, seconds):
    return sum(game.app.prepare_frame(0.1) for _ in range(seconds * 10))


@pytest.mark.parametrize("clicks", [(), ("play",)])
def test_idle_animation_stops_without_the_focus(game, clicks):
    game.click(*clicks)
    scene = game.scene
    game.send(pygame.WINDOWFOCUSLOST)
    frames_drawn(game, 5)
    assert frames_drawn(game, 30) == 0
    game.send(pygame.WINDOWFOCUSGAINED)
    assert frames_drawn(game, 10) > 2
    assert game.scene is scene


def test_the_labs_champion_rests_without_the_focus_until_there_is_news(game):
    lab = open_lab(game)
    game.click("champion")
    game.send(pygame.WINDOWFOCUSLOST)
    game.wait(11)
    frames_drawn(game, 5)
    assert frames_drawn(game, 30) == 0
    lab.show.paused = False
    wait_for(lambda: frames_drawn(game, 1) and lab.show.ranked.generation > 0)
    wait_for(lambda: frames_drawn(game, 1) and lab.champion.shows(lab.show.ranked))


def test_the_attract_mode_ends_with_the_focus(game):
    game.wait(26)
    assert len(game.app.stack) == 2
    game.send(pygame.WINDOWFOCUSLOST)
    game.wait(30)
    assert len(game.app.stack) == 1


@pytest.mark.long
@pytest.mark.parametrize("away", [pygame.WINDOWFOCUSLOST, pygame.WINDOWMINIMIZED])
def test_the_lab_goes_on_and_is_drawn_unless_minimised(game, away):
    lab, drawn = open_lab(game), []
    game.click("pause")
    game.send(away)
    wait_for(lambda: drawn.append(frames_drawn(game, 1)) or lab.show.ranked.generation > 2)
    assert any(drawn) == (away == pygame.WINDOWFOCUSLOST)
    game.send(pygame.WINDOWRESTORED)
    assert game.app.prepare_frame(0.1)


def test_an_opponent_moves_and_saves_are_retried_while_minimised(game, monkeypatch):
    flushes = []
    monkeypatch.setattr(game.app.saves, "flush", lambda **_: flushes.append(game.app.clock))
    game.click("play")
    game.press(pygame.K_5)
    assert game.cells.count(".") == 8
    game.send(pygame.WINDOWMINIMIZED)
    assert frames_drawn(game, 5) == 0
    assert game.cells.count(".") == 7
    assert len(flushes) >= 4


@pytest.mark.parametrize(
    ("key", "mod"),
    [
        (pygame.K_F11, 0),
        (pygame.K_RETURN, pygame.KMOD_LALT),
        (pygame.K_f, pygame.KMOD_LCTRL | pygame.KMOD_LMETA),
    ],
)
def test_each_systems_key_switches_full_screen_and_presses_nothing(game, key, mod):
    game.press(key, mod=mod)
    assert (game.app.preferences.full_screen, len(game.app.stack)) == (True, 1)


@pytest.mark.parametrize("key", [pygame.K_RETURN, pygame.K_SPACE])
@pytest.mark.parametrize(
    "way_in",
    [
        ("two players",),
        ("ultimate", "two players"),
        ("ultimate", "more puzzles"),
    ],
)
def test_after_the_mouse_a_key_first_shows_the_cursor_and_only_then_plays(game, way_in, key):
    game.app.prefer(knows_ultimate=True)
    game.click(*way_in)
    game.wait(1)
    scene = game.scene
    board = getattr(scene, "playfield", scene).board
    before = str(getattr(board, "position", None) or board.cells)
    for is_played in (False, True):
        game.press(key)
        assert scene.controls.by_keyboard
        assert (str(getattr(board, "position", None) or board.cells) != before) == is_played


@pytest.mark.parametrize("mod", [pygame.KMOD_LCTRL, pygame.KMOD_LMETA])
def test_control_z_undoes_as_the_button_does(game, mod):
    game.press(pygame.K_z, mod=mod)
    game.click("play", "square 4")
    game.press(pygame.K_z)
    game.press(pygame.K_z, mod=mod | pygame.KMOD_LSHIFT)
    assert game.cells[4] == "X"
    game.press(pygame.K_z, mod=mod)
    assert "Use Undo?" in game.words()
    game.click("help", "square 0")
    game.press(pygame.K_z, pygame.K_z, mod=mod)
    assert game.cells == "........."
