"""A real X server, and a mouse to click the real window with."""

import os
import shutil
import subprocess
import time
from contextlib import suppress
from functools import partial

import psutil
import pytest

from game.store.profile import RECORDS
from game.store.runs import RUN
from tests.support import is_gone, wait_for
from tools.driver import Driver


class Desktop:
    def __init__(self, display, home, places):
        self.home, self.places, self.started = home, places, []
        self.environment = {**os.environ, "DISPLAY": display}
        for name in ("SDL_VIDEODRIVER", "SDL_AUDIODRIVER", "WAYLAND_DISPLAY", "PYTHONPATH"):
            self.environment.pop(name, None)

    def start(self, command, **options):
        options = {"cwd": self.home.parent, "env": self.environment, **options}
        self.started.append(subprocess.Popen(list(map(str, command)), **options))
        return self.started[-1]

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def windows(self):
        """Every visible one but the root. Under some locales xdotool cannot read SDL's titles."""
        visible = partial(self.xdotool, "search", "--onlyvisible", "--maxdepth")
        return set(visible(1, "").split()) - set(visible(0, "").split())

    def click(self, name, until=lambda: True):
        """Clicks again until it has had its effect, as a person would with a slow machine."""

        def attempt():
            for window in self.windows():
                self.xdotool("mousemove", "--window", window, *self.places[name], "click", 1)
            time.sleep(0.35)
            return until()

        wait_for(attempt)

    def play_and_train(self, command):
        """From the menu through a finished match, into the lab, and out again."""
        game = self.start(command)
        wait_for(lambda: self.windows() or game.poll() is not None, seconds=300)
        assert game.poll() is None
        self.click("mute", until=(self.home / "settings.json").exists)
        self.click("play")
        ladder, run = self.home / "ladder.json", self.home / "lab" / "swift.json"
        for turn in range(200):
            self.click(f"square {turn % 9}")
            if ladder.exists():
                break
        record = RECORDS.load(ladder.read_bytes())["medium"]
        assert record.wins + record.draws + record.losses == 1
        self.click("back")
        self.click("lab")
        self.click(
            "faster", until=lambda: run.exists() and RUN.load(run.read_bytes()).generation > 5
        )
        children = psutil.Process(game.pid).children(recursive=True)
        assert children
        assert len(self.windows()) == 1
        self.click("back")
        self.click("settings")
        self.click("quit", until=lambda: game.poll() is not None)
        assert game.returncode == 0
        wait_for(lambda: all(map(is_gone, children)))


@pytest.fixture(scope="session")
def places(tmp_path_factory):
    """Where the buttons are in a 1280×800 window."""
    driver, found = Driver(tmp_path_factory.mktemp("layout")), {}
    for door in ("play", "back", "settings", "back"):
        widgets = driver.app.scene.controls.widgets
        found |= {widget.id: tuple(map(round, widget.box.centre)) for widget in widgets}
        driver.click(door)
    driver.click("lab")
    pace = driver.widget("pace").box
    found["faster"] = (round(pace.x + 0.55 * pace.width), round(pace.centre[1]))
    driver.app.close()
    return found


@pytest.fixture
def desktop(home, places):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        desktop = Desktop(f":{server.stdout.readline().strip()}", home, places)
        yield desktop
        for process in (each for each in desktop.started if each.poll() is None):
            with suppress(psutil.NoSuchProcess):
                for each in (*psutil.Process(process.pid).children(recursive=True), process):
                    each.kill()
            process.wait()
        server.terminate()
