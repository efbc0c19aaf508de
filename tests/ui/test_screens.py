from dataclasses import replace
from itertools import combinations
from random import Random

import numpy as np
import pygame
import pytest

from game.noughts.coach.reasons import explain
from game.noughts.coach.verdicts import judge
from game.noughts.rules import all_positions
from game.play.nets import dump_net
from game.play.roster import ROSTER
from game.store.profile import Preferences
from game.ui.kit import STAGE, audio, theme
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.lab.scene import LabScene
from game.ui.scenes.match.playfields.noughts import LAYOUT
from game.ui.scenes.menu.attract import AttractScene
from game.ui.scenes.menu.scene import ATTRACT_SECONDS, MenuScene
from game.ui.scenes.scene import draw_note
from game.ultimate.rules import UltimatePosition
from tests.support import NETTTT, UNFINISHED, agent_named
from tools.tour.route import PARTS, tour
from tools.tour.steps import WIDEST_NAME, play_out

SIZES = [(960, 600), (1280, 800), (2560, 1440)]


def reachable_by_keyboard(controls):
    start, found, pending = controls.focus, set(), [controls.focus]
    while pending:
        here = pending.pop()
        for key in (pygame.K_TAB, pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT):
            controls.focus = here
            if key in (pygame.K_LEFT, pygame.K_RIGHT) and here in (
                "pace",
                "volume",
                "move seconds",
            ):
                continue
            controls.key(key, shift=False, repeated=False)
            if controls.focus not in found:
                found.add(controls.focus)
                pending.append(controls.focus)
    controls.focus = start
    return found


LONG_PARTS = {
    *("bots-at-play", "classroom", "nemesis", "nemesis-ending", "new-bot", "other-recipes"),
    *("puzzles", "swift", "tournament", "ultimate", "ultimate-ladder", "your-games"),
}


@pytest.mark.parametrize(
    "part",
    [pytest.param(part, marks=pytest.mark.long) if part in LONG_PARTS else part for part in PARTS],
)
def test_every_screen_fits_at_every_size_and_works_by_keyboard(game, part):
    visited = []
    for name in tour(game, part):
        visited.append(name)
        controls = game.scene.controls
        pointer, by_keyboard = controls.pointer, controls.by_keyboard
        wanted = {widget.id for widget in controls.widgets if widget.enabled}
        assert wanted <= reachable_by_keyboard(controls), name
        for first, second in combinations(controls.widgets, 2):
            assert first.id != second.id, name
            assert not pygame.FRect(first.box).inflate(-1, -1).colliderect(second.box), (
                name,
                first.id,
                second.id,
            )
        controls.move(None)  # A tip or a close-up is meant to cover what is beneath it.
        for size in SIZES:
            game.resize(size)
            writings, stage = game.writings(), game.app.display.canvas().rect(STAGE)
            for text, ink, pixels, cut in writings:
                assert pixels >= 12, (name, text)
                assert stage.contains(ink), (name, text)
                assert not cut or text == WIDEST_NAME, (name, size, text)
            for first, second in combinations(writings, 2):
                assert not first.ink.colliderect(second.ink), (name, size, first.text, second.text)
        controls.pointer, controls.by_keyboard = pointer, by_keyboard
    assert len(set(visited)) == len(visited) >= 4


@pytest.mark.long
@pytest.mark.parametrize("size", SIZES[:2])
def test_every_reason_and_verdict_fits_its_box(game, size):
    notes = {
        explain(position, choice)[:2]
        for position in UNFINISHED
        for name in ROSTER
        for choice in agent_named(name).choices(position)
    }
    verdicts = (judge(position, move) for position in UNFINISHED for move in position.moves)
    notes |= {(verdict.title, verdict.sentence) for verdict in verdicts}
    game.resize(size)
    canvas = game.app.display.canvas()
    canvas.writings = []
    for title, sentence in notes:
        draw_note(canvas, LAYOUT.note(0), title, sentence, theme.TEXT)
    assert [writing.text for writing in canvas.writings if writing.cut] == []


@pytest.mark.long
def test_every_opponents_answer_fits_in_every_position(game):
    game.resize(SIZES[0])
    game.click("workshop", "thinking", "set up", "clear", "ask")
    canvas = game.app.display.canvas()
    canvas.writings = written = []
    game.scene.board.draw = canvas.panel = canvas.art = lambda *_, **__: None  # Words alone.
    seen = set()
    for position in UNFINISHED:
        game.scene.paste(position.cells)
        game.scene.update(0)
        said = {(kind, each.squares, each.why) for kind, each in game.scene.answers.items()}
        assert len(said) == len(ROSTER)
        if said <= seen:
            continue
        seen |= said
        game.scene.draw(canvas)
        assert len(written) > 3 * len(ROSTER)
        assert [writing.text for writing in written if writing.cut] == []
        written.clear()


KEYS = [
    *(pygame.K_TAB, pygame.K_TAB, pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT),
    *(pygame.K_RETURN, pygame.K_SPACE, pygame.K_BACKSPACE, pygame.K_DELETE, pygame.K_HOME),
    *(pygame.K_KP1, pygame.K_KP5, pygame.K_KP9, pygame.K_3, pygame.K_7, pygame.K_m, pygame.K_F11),
]
TEXTS = ["X...O...X", "李雷🙂", "\u200b", "{", "e\u0301" * 40, "/nowhere"]


def do_anything(game, rng):
    anywhere = tuple(map(rng.randrange, game.app.display.window.size))
    button = rng.choice([pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP])
    actions = [
        (45, lambda: game.click(rng.choice(game.scene.controls.widgets).id)),
        (10, lambda: game.send(button, pos=anywhere, button=rng.randint(1, 5))),
        (25, lambda: game.press(rng.choice(KEYS), mod=rng.choice([0, 0, pygame.KMOD_SHIFT]))),
        (10, lambda: game.wait(rng.random() * 0.6)),
        (4 if len(game.app.stack) > 2 else 1, lambda: game.press(pygame.K_ESCAPE)),
        (2, lambda: game.type(rng.choice(["\x00", "\ud800", *TEXTS]))),
        (2, lambda: game.send(pygame.MOUSEWHEEL, y=rng.randint(-9, 9))),
        (0.6, lambda: game.paste(rng.choice([NETTTT.read_text(encoding="utf-8"), *TEXTS]))),
        (0.6, lambda: game.resize((rng.randint(960, 1700), rng.randint(600, 1100)))),
    ]
    weights, choices = zip(*actions, strict=True)
    rng.choices(choices, weights)[0]()


@pytest.mark.long
@pytest.mark.parametrize("seed", range(4))
def test_a_storm_of_input_raises_nothing_and_yields_no_illegal_board(game, seed):
    rng, app, legal, scenes = Random(seed), game.app, set(all_positions()), set()
    doors = [
        ("noughts", "workshop", door) for door in ("custom", "tournament", "thinking", "shelf")
    ]
    doors += [("noughts", "lab"), ("workshop", "bots", "new", "ok")]
    doors += [("settings",), ("noughts", "play"), ("ultimate", "play")]
    for turn in range(200 * len(doors)):
        if turn % 200 == 0:  # So that every part of the game gets its share of the storm.
            while len(app.stack) > 1:
                app.pop()  # Escape would only open and close a question such as "Leave now?".
            game.click(*doors[turn // 200])
            game.until(lambda: not isinstance(game.scene, LabScene) or game.scene.session.report)
            scenes.add(type(game.scene).__name__)
        do_anything(game, rng)
        if turn % 10 == 0:
            app.frame(1 / 60)
        scenes.add(type(game.scene).__name__)
        for scene in app.stack:
            if match := getattr(scene, "match", None):
                assert match.position in legal or UltimatePosition(match.position.history)
                assert match.position.marks == match.start.marks + len(match.moves)
    assert len(scenes) >= 8


@pytest.mark.parametrize("name", ["\u200b", "李雷🙂", "مرحبا", "\u0301\u0301", "﷽" * 24, "%s {0}"])
def test_any_name_stays_inside_its_card(game, name):
    game.click("workshop", "custom", "name 0")
    game.type(name)
    game.picture()
    game.click("start")
    writings, canvas = game.writings(), game.app.display.canvas()
    inks, card = [writing.ink for writing in writings], canvas.rect(LAYOUT.cards[0])
    on_card = [writing for writing in writings if writing.ink.colliderect(card)]
    assert all(card.contains(writing.ink) for writing in on_card)
    written = "".join(writing.text for writing in on_card).replace(" ", "")
    assert game.scene.match.players[0].name[:2] in written
    assert not any(first.colliderect(second) for first, second in combinations(inks, 2))
    assert game.scene.match.players[0].name in (name, "You")


def test_settings_and_the_window_size_are_remembered(game):
    game.resize((1000, 700))
    game.click("settings", "speed fast", "reasons off", "reduced_motion on", "volume", "mute")
    assert str(game.app.saves.folder) in game.words().replace(" ", "")
    game.reopen()
    assert game.app.preferences == Preferences(5, True, True, False, "fast", False, (1000, 700))
    assert game.app.display.window.size == (1000, 700)


def test_attract_mode_comes_when_idle_and_goes_without_side_effects(game):
    game.wait(ATTRACT_SECONDS + 4)
    assert isinstance(game.scene, AttractScene)
    assert game.scene.table.match.moves
    game.press(pygame.K_RETURN)
    assert isinstance(game.scene, MenuScene)
    assert not list(game.app.saves.folder.glob("*.json"))


def test_the_click_that_ends_attract_mode_does_not_reach_the_menu(game):
    over_settings = game.hover("settings")
    game.wait(ATTRACT_SECONDS + 1)
    game.send(pygame.MOUSEMOTION, pos=over_settings, buttons=(0, 0, 0))
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        game.send(kind, pos=over_settings, button=pygame.BUTTON_LEFT)
    assert isinstance(game.scene, MenuScene)


def test_the_arrows_step_through_a_review(game):
    game.click("hard", "play")
    play_out(game, well=False)
    game.click("review")
    shown = []
    for key in (pygame.K_HOME, pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_LEFT, pygame.K_END):
        game.press(key)
        shown.append(game.scene.shown)
    assert shown == [0, 1, 2, 1, len(game.scene.moves) - 1]


def test_setting_up_a_position_and_playing_on(game):
    game.click("workshop", "thinking", "set up", "clear", "square 0", "square 1")
    assert "X is at most one ahead" in game.words()
    assert not game.widget("play on").enabled
    game.paste("nonsense")
    assert "Character 1 of the board is 'n'" in game.words()
    game.click("ok")
    assert game.scene.board.cells == "XX......."
    game.paste("x-- -0- --x")
    game.click("ask")
    assert "You could fork at top right or bottom left" in game.words()
    game.click("play on", "start")
    assert game.cells == "X...O...X"
    assert game.scene.match.awaits_human


def test_nets_come_by_drop_paste_and_path_and_take_a_seat(game):
    game.drop(NETTTT)
    game.paste(NETTTT.as_uri())
    game.paste(dump_net(replace(game.scene.nets[0].net, name="Second")))
    game.reopen()
    assert {shelved.net.name for shelved in game.app.saves.shelf.nets()} == {
        "Second",
        "netttt-evolved",
    }
    game.click("workshop", "custom", "shelf 0", "start")
    game.wait(1)
    assert game.cells[4] == "X"


def test_a_bad_drop_or_paste_says_why_and_changes_nothing(game, tmp_path):
    game.click("play", "square 4")
    game.drop(tmp_path)
    assert "There is no bot in" in game.words()
    game.click("ok")
    game.paste(NETTTT.read_text(encoding="utf-8")[:900])
    assert "cut short" in game.words()
    game.click("ok")
    assert game.cells == "....X...."
    assert not game.app.saves.shelf.nets()


def test_the_player_is_told_of_a_damaged_save(game, home):
    home.mkdir(exist_ok=True)
    (home / "ladder.json").write_text("{", encoding="utf-8")
    game.reopen()
    assert isinstance(game.scene, Dialog)
    assert "ladder.json.damaged" in game.words()


@pytest.mark.parametrize("name", audio.MELODIES)
def test_sounds_are_audible_and_do_not_click(name):
    samples = audio.synthesise(audio.MELODIES[name]).astype(int)
    assert 1000 < np.abs(samples).max() < 32767
    assert samples[0] == samples[-1] == 0


def test_mute_fades_a_sound_out_since_one_that_stops_dead_clicks(game, monkeypatch):
    fades = []
    monkeypatch.setattr(pygame.mixer, "fadeout", fades.append)
    game.app.sound("fanfare")
    game.press(pygame.K_m)
    assert fades == [200]


def test_mute_silences_and_no_device_means_silent_play(game, monkeypatch):
    game.click("mute")
    game.until(lambda: not pygame.mixer.get_busy())  # The click itself fades out.
    game.app.sound("win")
    assert not pygame.mixer.get_busy()
    game.click("mute")
    game.app.sound("fanfare")
    assert pygame.mixer.get_busy()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none at all")
    game.reopen()
    game.click("settings", "volume")
    assert "No audio device" in game.words()
