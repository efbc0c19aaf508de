"""How the real window behaves. These need a display; xvfb-run will do."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles

import psutil
import pygame

from game.lab.recipes import RECIPES
from game.ui.scenes.lab.scene import LabScene
from game.ui.scenes.lab.show import GEARS
from game.workers.training import TrainerConfig, Tune, start_trainer
from tools.bootstrap import ROOT
from tools.driver import FRAME, Driver
from tools.tour.steps import open_lab, report_of, top

_STOP_AT_FIRST_FRAME = """
import os, runpy, pygame
class Window(pygame.Window):
    def flip(self):
        super().flip()
        os._exit(0)
pygame.Window = Window
runpy.run_path("main.py", run_name="__main__")
"""
_HOLD_A_WORKER = """
import sys, time, pathlib
from game.workers.training import TrainerConfig, start_trainer
worker = start_trainer(pathlib.Path(sys.argv[1]), TrainerConfig("classic"))
time.sleep(3)
print(worker.process.pid, flush=True)
time.sleep(60)
"""


@contextmanager
def _game() -> Iterator[Driver]:
    with tempfile.TemporaryDirectory() as home, closing((driver := Driver(Path(home))).app):
        driver.until(lambda: driver.app.warm_up.done)
        yield driver


def _frame_times(
    driver: Driver, seconds: float, between: Callable[[], object] = lambda: None
) -> list[float]:
    """Run the real loop, and return each frame's milliseconds of events, update and draw."""
    clock, times, end = pygame.Clock(), [], time.perf_counter() + seconds
    while time.perf_counter() < end:
        dt, began = clock.tick(1 / FRAME) / 1000, time.perf_counter()
        drew = driver.app.prepare_frame(dt)
        times.append((time.perf_counter() - began) * 1000)
        if drew:
            driver.app.display.flip()
        between()
    return times


def _summary(times: list[float]) -> str:
    high = quantiles(times, n=100, method="inclusive")[-1]  # The default can exceed the worst.
    return (
        f"median {median(times):.1f} ms, 99th percentile {high:.1f} ms, "
        f"worst {max(times):.0f} ms, over {len(times):,} frames"
    )


def _flat_out(driver: Driver, recipe: str) -> Callable[[], None]:
    """Open a recipe flat out, and return a check that restarts it whenever it finishes."""
    lab = top(driver, LabScene)
    driver.click(recipe)
    report_of(driver, lab)
    lab.show.chosen_gear = len(GEARS) - 1

    def keep_going() -> None:
        if (report := lab.show.ranked) and report.finished:
            lab.session.send(Tune(report.settings.changed(seed=report.settings.seed + 1), True))
            lab.session.forget()
            lab.show.clear()

    return keep_going


def launch() -> Iterator[str]:
    times = []
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "NOUGHTS_HOME": home}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # A player's Python keeps its bytecode.
        for _ in range(10):
            began = time.perf_counter()
            subprocess.run(
                [sys.executable, "-c", _STOP_AT_FIRST_FRAME], cwd=ROOT, env=environment, check=True
            )
            times.append(time.perf_counter() - began)
    yield (
        f"from starting Python to the menu: median {median(times):.2f} s, worst {max(times):.2f} s"
    )


def idle() -> Iterator[str]:
    with _game() as driver:
        driver.click("play")
        _frame_times(driver, 1)
        began = time.process_time()
        _frame_times(driver, 20)
        yield (
            f"a match waiting on the player uses {(time.process_time() - began) / 20:.1%} of a core"
        )


def frames() -> Iterator[str]:
    with _game() as driver:
        yield f"on {pygame.display.get_driver()} at {driver.app.display.canvas().size}"
        driver.click("lab")
        for recipe in RECIPES:
            keep_going = _flat_out(driver, recipe)
            for view in ("champion", "population"):
                driver.click(view)
                times = _frame_times(driver, 10, keep_going)
                yield f"the lab, {recipe} flat out, {view} view: {_summary(times)}"
            yield f"the lab, {recipe}: all processes use {_megabytes():.0f} MB"
        began = time.perf_counter()
        driver.click("back")
        yield f"leaving the lab takes {(time.perf_counter() - began) * 1000:.0f} ms"


def exits() -> Iterator[str]:
    with tempfile.TemporaryDirectory() as home:
        for killed in (False, True):
            worker = start_trainer(Path(home), TrainerConfig("classic"))
            time.sleep(3)
            if killed:
                worker.process.kill()
            began = time.perf_counter()
            worker.wait()
            yield (
                f"stopping a {'killed' if killed else 'busy'} worker takes "
                f"{time.perf_counter() - began:.2f} s"
            )
        with subprocess.Popen(
            [sys.executable, "-c", _HOLD_A_WORKER, home],
            cwd=ROOT,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as window:
            assert window.stdout
            window.stdout.readline()
            window.kill()
            began = time.perf_counter()
            window.stdout.read()  # The pipe closes when the last process that shares it has gone.
        yield (
            "with the window killed, the worker saves and exits in "
            f"{time.perf_counter() - began:.2f} s"
        )


def memory() -> Iterator[str]:
    with _game() as driver:
        driver.click("lab")
        for recipe, minutes in ((recipe, 2) for recipe in RECIPES):
            keep_going, readings = _flat_out(driver, recipe), []
            for _ in range(minutes):
                _frame_times(driver, 60, keep_going)
                readings.append(f"{_megabytes():.0f}")
            yield f"{recipe} flat out, all processes, each minute: {', '.join(readings)} MB"


def experiment() -> Iterator[str]:
    with _game() as driver:
        lab, times, readings = open_lab(driver), [], []
        driver.click("experiment", "ask recipe", "guess 0")
        while lab.experiment.running:
            times += _frame_times(driver, 0.5)
            readings.append(_megabytes())
        yield f"four recipes compared: {_summary(times)}; all processes {max(readings):.0f} MB"


def _megabytes() -> float:
    total = 0
    for process in (psutil.Process(), *psutil.Process().children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6
