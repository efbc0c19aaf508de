"""The stops at the puzzles."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from unittest.mock import patch

import pygame

from game.play import puzzle_progress
from game.play.puzzle_progress import LIVES, SHOWN, SOLVED, PuzzleAttempt, with_daily
from game.play.puzzle_solving import Solving
from game.ui.scenes.puzzles.scene import PuzzleScene
from game.ultimate.puzzles import respond
from tools.driver import Driver

FRIDAY = datetime(2027, 1, 15, 12, tzinfo=UTC)


def puzzle_scene(driver: Driver) -> PuzzleScene:
    assert isinstance(driver.app.scene, PuzzleScene)
    return driver.app.scene


def solving_of(driver: Driver) -> Solving:
    return puzzle_scene(driver).solving


def play_right(driver: Driver, moves: int = 4) -> None:
    """Click the solution's moves, until the puzzle is over."""
    solving = solving_of(driver)
    for _ in range(moves):
        if not solving.is_over:
            driver.click(f"square {solving.puzzle.solution(solving.position)[0]}")
            driver.wait(0.2)


def play_wrong(driver: Driver, slower: bool = False) -> None:
    """Click a move not yet tried that is spoiled, or one that wins too slowly."""
    solving = solving_of(driver)
    position, turns = solving.position, solving.puzzle.turns_left(solving.position)
    responses = {
        move: respond(position, turns, move) for move in position.moves if move not in solving.tried
    }
    move = next(m for m, r in responses.items() if not r.right and bool(r.slower) == slower)
    driver.click(f"square {move}")
    driver.wait(0.2)


def puzzles(driver: Driver) -> Iterator[str]:
    with patch.object(puzzle_progress, "local_time", lambda: FRIDAY):
        driver.click("ultimate", "puzzle")
        yield "menu-puzzle"
        driver.click("play")
        for step in range(4):
            yield f"puzzle-rule-{step + 1}"
            driver.click("next")
        yield "puzzle-warm-up"
        play_right(driver)
        yield "puzzle-warmed-up"
        driver.click("onward")
        yield from _today(driver)
        yield from _missed_day(driver)
        yield from _more(driver)
        yield "menu-puzzle-solved"
    with patch.object(puzzle_progress, "local_time", lambda: FRIDAY + timedelta(1)):
        driver.click("play")
        for _ in range(LIVES - 1):
            play_wrong(driver)
            driver.click("retry")
        play_wrong(driver)
        yield "puzzle-no-lives"
        driver.click("back")
        yield "menu-puzzle-lost"


def _today(driver: Driver) -> Iterator[str]:
    solve, show = PuzzleAttempt(outcome=SOLVED), PuzzleAttempt(outcome=SHOWN)
    for days_ago, step in {6: solve._replace(misses=3), 4: show, 2: solve, 1: solve}.items():
        opened = FRIDAY - timedelta(days_ago)
        driver.app.saves.puzzles.update(partial(with_daily, opened=opened, step=step))
    driver.hover(f"square {solving_of(driver).position.moves[0]}")
    yield "puzzle"
    play_wrong(driver)
    yield "puzzle-spoiled"
    driver.click("retry")
    yield "puzzle-tried"
    play_wrong(driver, slower=True)
    yield "puzzle-too-slow"
    driver.click("hint")
    yield "puzzle-hint"
    driver.click("another hint")
    yield "puzzle-second-hint"
    play_right(driver, moves=1)
    driver.press(pygame.K_LEFT)
    yield "puzzle-right"
    play_right(driver)
    yield "puzzle-solved"


def _missed_day(driver: Driver) -> Iterator[str]:
    driver.click(f"day {FRIDAY.date() - timedelta(5)}")
    yield "puzzle-missed-day"
    driver.click("answer")
    driver.wait(8)
    yield "puzzle-answer"


def _more(driver: Driver) -> Iterator[str]:
    driver.click("onward")
    position = solving_of(driver).position
    driver.click(f"square {position.history[0]}")
    yield "more-puzzles-refusal"
    for _ in range(4):
        play_right(driver)
        driver.click("onward")
    driver.click("answer")
    yield "more-puzzles-answer-asks"
    driver.click("show")
    driver.wait(8)
    yield "more-puzzles-answer"
    driver.click("back")
