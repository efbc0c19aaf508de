"""The tournament's speed, memory and margins, and how long processes outlive a killed window.

All but `margins` need a display; xvfb-run will do.
"""

import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

import psutil

from game.play.games import NOUGHTS, ULTIMATE
from game.play.players import Player
from game.play.tournament.event import Tournament
from game.play.tournament.pairing import BotFaults, SeatedGame, play_pairing
from game.play.tournament.standings import Scoreboard
from game.ui.scenes.workshop.tournament.scene import TournamentScene
from tools.benchmarks.window import _frame_times, _game, _megabytes, _summary
from tools.tour.pupils import class_of, save_as_latest
from tools.tour.steps import top

ROOT = Path(__file__).resolve().parents[2]
_MARGIN_RUNS = 1000
_STUCK_BOT = "def move(position):\n    open('stuck', 'w').close()\n    return sum(range(10**14))\n"
# A window that clicks these buttons, and then runs until it is killed.
_WINDOW = """
import sys, pathlib
from tools.driver import Driver
driver = Driver(pathlib.Path(sys.argv[1]))
driver.app.prefer(move_seconds=60.0, knows_ultimate=True)
driver.click(*sys.argv[2:])
driver.app.run()
"""
_WAYS_TO_A_BOT = {
    "a 3×3 report card": ("workshop", "bots", "card noughts", "run"),
    "an Ultimate report card": ("workshop", "bots", "card ultimate", "run"),
    "a match": ("workshop", "bots", "play noughts", "run", "square 4"),
    "a 3×3 tournament": ("workshop", "tournament", "main", "run"),
    "an Ultimate tournament": ("ultimate", "workshop", "tournament", "main", "run"),
}


def _copy_careful(folder: Path, copies: int) -> Path:
    guide = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    (source,) = re.findall(r"This is `careful.py`.*?```python\n(.*?)```", guide, re.DOTALL)
    folder.mkdir(parents=True)
    for number in range(copies):
        (folder / f"careful-{number}.py").write_text(source, encoding="utf-8")
    return folder


def tournament() -> Iterator[str]:
    """Copies of the manual's careful.py, in the window, from Start to the last result."""
    for game, copies in ((NOUGHTS, 30), (ULTIMATE, 12)):
        with _game() as driver:
            driver.app.prefer(game=game.id)
            driver.drop(_copy_careful(driver.app.saves.folder / "class", copies))
            began, times, memory = time.perf_counter(), [], []
            driver.click("run", "main")
            scene = top(driver, TournamentScene)
            while scene.running:
                times += _frame_times(driver, 0.5)
                memory.append(_megabytes())  # Not in a thread, which would hold frames up itself.
            assert scene.board
            assert not scene.board.partial
            yield (
                f"{copies} bots, {game.name}: {scene.board.extent} in "
                f"{time.perf_counter() - began:.1f} s, and at most {max(memory):.0f} MB in all"
            )
            yield f"frames meanwhile: {_summary(times)}"


def reopening() -> Iterator[str]:
    """Made-up tournaments of Ultimate's length: a class's, and the largest that the window has."""
    rng = Random(0)
    for entrants, games in ((30, 20), (64, 100)):
        with _game() as driver:
            results = class_of(entrants, driver.app.saves.folder / "class")
            board = Scoreboard(replace(results.board.tournament, games=games))
            board.add(
                SeatedGame(x, o, record._replace(moves=tuple(rng.sample(range(81), 50))))
                for x, o, record in results.board.games() * (games // 2)
            )
            save_as_latest(results._replace(board=board), driver.app.saves.folder)
            extent, began = board.extent, time.perf_counter()
            del board, results
            driver.click("workshop", "tournament")
            times = [(time.perf_counter() - began) * 1000]
            while top(driver, TournamentScene).running:
                times += _frame_times(driver, 0.1)
            yield f"{extent} open in {time.perf_counter() - began:.1f} s: {_summary(times)}"


def margins() -> Iterator[str]:
    """Two random Ultimate players are evenly matched, so the margin should cover 50%."""
    players, covered = (Player.opponent("easy", ULTIMATE),) * 2, 0
    for seed in range(_MARGIN_RUNS):
        board = Scoreboard(Tournament(ULTIMATE, players, seed))
        board.add(play_pairing(board.tournament, (0, 1), {0: BotFaults(), 1: BotFaults()}))
        first = board.standings()[0]
        covered += abs(first.share - 0.5) <= first.margin
    yield f"the margin covers 50% in {covered:,} of {_MARGIN_RUNS:,} tournaments of 20 games"


def many_bots() -> Iterator[str]:
    with _game() as driver:
        _copy_careful(driver.app.saves.bots.folder, 200)
        driver.click("workshop", "bots")
        yield f"the Bots screen with 200 bots: {_summary(_frame_times(driver, 5))}"
        driver.click("back", "back")
        yield f"the menu with 200 bots: {_summary(_frame_times(driver, 5))}"


def orphans() -> Iterator[str]:
    """Kill the window while a bot is deep in one C call, and time its last process."""
    for name, clicks in _WAYS_TO_A_BOT.items():
        with tempfile.TemporaryDirectory() as home:
            (bots := Path(home, "bots")).mkdir()
            (bots / "stuck.py").write_text(_STUCK_BOT, encoding="utf-8")
            with subprocess.Popen(
                [sys.executable, "-c", _WINDOW, home, *clicks], cwd=ROOT
            ) as window:
                while not (bots / "stuck").exists():
                    assert window.poll() is None
                    time.sleep(0.05)
                family = psutil.Process(window.pid).children(recursive=True)
                began = time.perf_counter()
                window.kill()
            while any(map(_is_running, family)):
                time.sleep(0.01)
            seconds = time.perf_counter() - began
            yield f"killed in {name}: its {len(family)} processes are gone in {seconds:.2f} s"


def _is_running(process: psutil.Process) -> bool:
    with suppress(psutil.NoSuchProcess):
        return bool(process.status() != psutil.STATUS_ZOMBIE)
    return False
