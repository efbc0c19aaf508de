"""How soon a puzzle opens and answers. `puzzle_screen` needs a display; xvfb-run will do."""

import json
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from copy import copy
from functools import partial
from pathlib import Path
from statistics import median

import pygame

from game.core.assets import asset
from game.play.puzzle_progress import Practice, PuzzleProgress
from game.play.puzzle_solving import Solving
from game.ultimate.puzzles import LEVELS, Puzzle
from game.ultimate.rules import UltimatePosition
from tools.driver import FRAME, Driver
from tools.tour.puzzles import puzzle_scene, solving_of

_A_LEVEL = 5


def puzzle_moves() -> Iterator[str]:
    """Every legal move, at every turn of every shipped puzzle's solution, in processor time."""
    times, wrong, unsettled = [], 0, 0
    for puzzle in _shipped():
        solving = Solving(puzzle)
        for right in puzzle.solution()[::2]:
            for move in solving.position.moves:
                trial, began = copy(solving), time.process_time()
                trial.play(move)
                times.append(time.process_time() - began)
                if trial.miss:
                    wrong, unsettled = wrong + 1, unsettled + (not trial.miss.response.settled)
            solving.play(right)
    yield f"judging a move, choosing the reply and naming the boards: {_summary(times)}"
    yield f"{unsettled:,} of {wrong:,} wrong moves are only proved not to win in time"


def puzzle_screen() -> Iterator[str]:
    """From the click to the drawn picture, saving included: with the reply, if there is one."""
    opening: list[float] = []
    answering: list[float] = []
    with tempfile.TemporaryDirectory() as home, closing((driver := Driver(Path(home))).app):
        driver.until(lambda: driver.app.warm_up.done)
        driver.app.prefer(knows_ultimate=True)
        driver.app.saves.puzzles.update(partial(_with, Practice(finished=(1,) * len(LEVELS))))
        driver.click("ultimate", "puzzle")
        opening.append(_seconds_to_show(driver, "play", lambda: True))
        for level in LEVELS:
            for number in range(_A_LEVEL):
                practice = Practice(level, (number,) * len(LEVELS))
                driver.app.saves.puzzles.update(partial(_with, practice))
                driver.click("back")
                opening.append(_seconds_to_show(driver, "more puzzles", lambda: True))
                answering += _try_every_move(driver)
    yield f"opening a puzzle: {_summary(opening)}"
    yield f"answering a move: {_summary(answering)}"


def _shipped() -> Iterator[Puzzle]:
    for lists in json.loads(asset("puzzles.json").read_bytes()).values():
        for level, games in zip(LEVELS, lists, strict=True):
            yield from (Puzzle(UltimatePosition.parse(game), level) for game in games)


def _with(practice: Practice, _: PuzzleProgress) -> PuzzleProgress:
    return PuzzleProgress(practice=practice)


def _try_every_move(driver: Driver) -> Iterator[float]:
    """Each wrong first move, and then the right one."""
    solving, board = solving_of(driver), puzzle_scene(driver).board
    for move in sorted(solving.position.moves, key=solving.puzzle.solution()[0].__eq__):
        yield _seconds_to_show(driver, f"square {move}", lambda: board.position == solving.shown)
        if solving.miss:
            driver.click("retry")


def _seconds_to_show(driver: Driver, widget: str, is_ready: Callable[[], bool]) -> float:
    clock, began = pygame.Clock(), time.perf_counter()
    driver.click(widget)
    driver.app.frame(0)
    while not is_ready():
        driver.app.frame(clock.tick(1 / FRAME) / 1000)
    return time.perf_counter() - began


def _summary(seconds: list[float]) -> str:
    typical, worst = median(seconds) * 1000, max(seconds) * 1000
    return f"median {typical:.1f} ms, worst {worst:.0f} ms, of {len(seconds):,}"
