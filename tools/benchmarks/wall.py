"""What the lab's wall costs the window and the run. It needs a display; xvfb-run will do."""

import math
import time
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import count
from statistics import median
from timeit import repeat, timeit

import pygame

from game.lab.recipes import RECIPES
from game.lab.run import evolve, evolved
from game.lab.settings import Settings
from game.lab.skills import skill_exam
from game.ui.scenes.lab.show import GEARS
from tools.benchmarks.window import _frame_times, _game, _summary
from tools.driver import Driver
from tools.tour.steps import open_lab

_SECONDS_A_RUN, _SECONDS_A_RECIPE = 3, 5


def wall() -> Iterator[str]:
    with _game() as driver:
        for recipe in RECIPES:
            yield _measure(driver, recipe)


def _measure(driver: Driver, recipe: str) -> str:
    """Each run is watched flat out, and the same generations are then bred with no window."""
    frames: list[float] = []
    watched = alone = 0.0
    for seed in count():
        settings = Settings.defaults(recipe, seed)
        times, (first, began), (last, ended) = _watch(driver, settings)
        frames += times
        watched += ended - began
        run = evolved(settings, first)
        alone += timeit(partial(deque, evolve(run, last), maxlen=0), number=1)
        if watched >= _SECONDS_A_RECIPE:
            break
    exam, best = skill_exam(run.recipe.game), run.attempt.best
    sitting = median(repeat(lambda: exam.sit(best.genome.net(best.genes)), number=1, repeat=50))
    return (
        f"{recipe}: {alone / watched:.0%} of its speed with no window; the exam takes "
        f"{sitting * 1000:.1f} ms, at most 20 times a second; {_summary(frames)}"
    )


def _watch(
    driver: Driver, settings: Settings
) -> tuple[list[float], tuple[int, float], tuple[int, float]]:
    """The frames' times, and the first and last generation seen under way, each with its moment."""
    lab, seen = open_lab(driver, settings.recipe, settings.seed), dict[int, float]()
    lab.show.paused, lab.show.chosen_gear = False, len(GEARS) - 1
    times: list[float] = []

    def point_and_note() -> None:
        if (report := lab.show.ranked) and report.generation and not report.finished:
            seen.setdefault(report.generation, time.perf_counter())
        if settings.seed % 2:  # The pointer circles over the tiles.
            angle = driver.app.clock * 2
            place = (520 + 250 * math.cos(angle), 350 + 150 * math.sin(angle))
            pixel = driver.app.display.canvas().to_pixel(place)
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, pos=pixel, buttons=(0, 0, 0)))

    deadline = time.perf_counter() + _SECONDS_A_RUN
    while time.perf_counter() < deadline and not lab.show.over:
        times += _frame_times(driver, 0.25, point_and_note)
    lab.show.paused = True
    times += _frame_times(driver, 0.5)
    moments = list(seen.items()) or [(0, 0.0)]
    return times, moments[0], moments[-1]
