"""One window owns a saves folder."""

import subprocess
import sys

import pygame
import pytest

from game.store.locks import folder_for_window
from game.ui import launch
from game.ui.app import App
from game.ui.scenes.menu.scene import MenuScene
from tests.support import ROOT
from tools.tour.history import careless_game

OWNER = """
import sys, time
from pathlib import Path
from game.store.locks import folder_for_window
with folder_for_window(Path(sys.argv[1])):
    print(flush=True)
    time.sleep(600)
"""


@pytest.fixture
def owner(home):
    command = [sys.executable, "-c", OWNER, home]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process
        process.kill()


def open_window(monkeypatch, use):
    """Launches the game, with `use` in place of its loop."""
    seen = []
    monkeypatch.setattr(App, "run", lambda app: seen.append(use(app)))
    launch._play(launch.saves_folder())
    return seen[0]


@pytest.mark.parametrize("key", [pygame.K_RETURN, pygame.K_ESCAPE])
def test_a_second_window_says_so_and_offers_to_quit(owner, monkeypatch, key):
    def use(app):
        title = app.scene.title
        app.scene.controls.by_keyboard = True
        app.handle(pygame.Event(pygame.KEYDOWN, key=key, mod=0, scancode=0))
        return title, app.running

    assert open_window(monkeypatch, use) == ("The game is already open", False)


def test_a_guest_plays_with_nothing_kept(owner, home, monkeypatch):
    def use(app):
        app.scene.controls.find("guest").action()
        app.prefer(muted=True)
        app.saves.end_game(careless_game(app.scene.game, "easy", 0))
        assert app.saves.records.value
        return app.saves.folder

    assert not open_window(monkeypatch, use).exists()
    assert not list(home.glob("*.json"))


def test_a_killed_window_leaves_no_lock(owner, home, monkeypatch):
    with folder_for_window(home) as folder:
        assert folder != home
    owner.kill()
    owner.wait()
    assert open_window(monkeypatch, lambda app: (type(app.scene), app.saves.folder)) == (
        MenuScene,
        home,
    )
