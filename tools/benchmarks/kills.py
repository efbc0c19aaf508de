"""Kill the game and `train --run` at random moments, and see what survives."""

import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

from game.store.runs import RUN
from game.store.saves import Saves
from tools.benchmarks.victim import Victim

_TRAIN = """
import sys, game.cli.train
game.cli.train.CHECKPOINT_SECONDS = float(sys.argv[2])
from game.cli import main
sys.stderr = sys.stdout
main(["train", "--recipe", "classic", "--run", sys.argv[1]])
"""
# Plays Easy as fast as it can, while the lab trains underneath.
_PLAY = """
import sys, pathlib
from game.play.match import Match
from game.play.players import Player
from game.ui.scenes.lab.scene import LabScene
from game.ui.scenes.lab.show import GEARS
from game.ui.scenes.match.scene import MatchScene
from tools.driver import Driver
from tools.tour.steps import play_out, report_of, top
driver = Driver(pathlib.Path(sys.argv[1]))
driver.click("lab", "classic")
lab = top(driver, LabScene)
lab.show.chosen_gear = len(GEARS) - 1
report_of(driver, lab)
driver.app.push(MatchScene(driver.app, Match((Player.human(), Player.opponent("easy")))))
driver.app.prefer(ai_speed="fast")
print("ready", flush=True)
while True:
    play_out(driver, well=True)
    print("finished", flush=True)
    driver.click("rematch")
"""


def kill_training(run: Path, times: int, longest: float, checkpoint_seconds: float) -> float:
    """Returns the most seconds of training that a kill lost. Raises if a save is unusable."""
    rng, generation, lost = Random(1), 0, 0.0
    for _ in range(times):
        with Victim(_TRAIN, run, checkpoint_seconds) as process:
            assert f"from generation {generation:,}." in process.read_line()
            while not generation:  # On a busy machine, no victim might otherwise get this far.
                assert process.alive
                time.sleep(0.05)
                with suppress(OSError):
                    generation = RUN.load(run.read_bytes()).generation
            lost = max(lost, _kill_later(process, rng.uniform(0, longest), run))
        saved = RUN.load(run.read_bytes()).generation
        assert saved >= generation
        generation = saved
    assert generation > 0
    return lost


def kill_the_game(home: Path, times: int, longest: float) -> tuple[float, int]:
    """Kills the window and its worker at once. Also returns the number of games finished."""
    rng, finished, lost, run = Random(2), 0, 0.0, home / "lab" / "classic.json"
    for _ in range(times):
        with Victim(_PLAY, home) as process:
            assert process.read_line() == "ready"
            if not finished:  # However busy the machine, there must be a game to lose.
                finished += process.read_line() == "finished"
            lost = max(lost, _kill_later(process, rng.uniform(0, longest), run))
            finished += list(iter(process.read_line, "")).count("finished")
        saves = Saves(home)
        saves.close()
        assert not saves.notices.messages
        recorded = sum(
            each.wins + each.draws + each.losses for each in saves.records.value.values()
        )
        # A game may be saved, and the kill come before it is announced.
        assert recorded - finished in (0, 1)
        finished = recorded
        RUN.load(run.read_bytes())
    return lost, finished


def kills() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor() as pool:
        training = pool.submit(kill_training, Path(folder, "run"), 50, 7, 5)
        lost, games = kill_the_game(Path(folder, "home"), 50, 7)
        yield f"50 kills of train --run: all resumed, losing at most {training.result():.1f} s"
        yield (
            f"50 kills of the game: all reopened, losing at most {lost:.1f} s and none of "
            f"{games:,} games"
        )


def _kill_later(process: Victim, seconds: float, run: Path) -> float:
    """Returns how long the run had trained since it was last saved."""
    time.sleep(seconds)
    assert process.alive
    process.kill()
    return min(seconds, time.time() - run.stat().st_mtime)
