import os
import subprocess
import sys

import pygame
import pytest

from game.store.profile import Preferences
from game.ui.kit import Display
from game.ui.kit import display as screen
from tests.support import MAIN, ROOT, noughts, wait_for

AS_DOUBLE_CLICKED = f"""
import runpy, sys
sys.stdin = sys.stdout = sys.stderr = None
sys.path[0] = {str(ROOT)!r}
runpy.run_path({str(ROOT / "main.py")!r}, run_name="__main__")
"""


@pytest.mark.long
def test_the_real_window_from_another_folder_with_no_console_or_sound(desktop):
    desktop.environment["SDL_AUDIODRIVER"] = "none at all"
    desktop.play_and_train([sys.executable, "-c", AS_DOUBLE_CLICKED])


def test_an_unexpected_error_leaves_a_log_and_a_message_box(desktop, home):
    sabotage = "from game.ui.app import App; App.run = lambda self: 1 / 0\n"
    script = sabotage + "from game.cli import main; main([])"
    game = desktop.start(
        [sys.executable, "-c", script], cwd=ROOT, stderr=subprocess.PIPE, text=True
    )
    assert any(str(home / "error.log") in line for line in game.stderr)
    assert "ZeroDivisionError" in (home / "error.log").read_text(encoding="utf-8")
    wait_for(desktop.windows)
    assert game.poll() is None


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_points_to_the_commands():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    result = noughts(env={name: value for name, value in os.environ.items() if name not in hidden})
    assert result.returncode == 2
    assert b"no display" in result.stderr
    assert b"train" in result.stderr


def test_plain_pygame_gets_a_repair_recipe(tmp_path):
    (tmp_path / "pygame.py").write_text("vernum = (2, 6, 1)", encoding="utf-8")
    result = subprocess.run(
        MAIN, env={**os.environ, "PYTHONPATH": str(tmp_path)}, capture_output=True
    )
    assert result.returncode == 2
    assert b"pip install pygame-ce" in result.stderr


@pytest.mark.parametrize("remembered", [(1280, 800), (3000, 2000), (4000, 600), (0, 0)])
@pytest.mark.parametrize(
    "usable",
    [(0, 0, 1280, 672), (0, 0, 1093, 566), (0, 0, 960, 492), (64, 25, 1376, 875)],
    ids=["1080p at 150%", "768p at 125%", "1080p at 200%", "a menu bar and a dock"],
)
def test_the_window_and_its_title_bar_fit_the_usable_desktop(monkeypatch, usable, remembered):
    monkeypatch.setattr(screen, "usable_area", lambda: pygame.Rect(usable))
    display = Display(Preferences(window=remembered))
    (left, top), (width, height) = display.window.position, display.window.size
    display.close()
    assert pygame.Rect(usable).contains((left, top - 32, width, height + 32))
    assert height >= min(600, usable[3] - 50)


def test_sdl_itself_says_what_is_usable():
    """The dummy desktop has no task bar, so a guess at one would show."""
    pygame.display.init()
    assert screen.usable_area() == ((0, 0), pygame.display.get_desktop_sizes()[0])
