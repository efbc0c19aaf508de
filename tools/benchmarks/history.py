"""Your games with a full record, and what its background reviews cost a player."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import pygame

from game.play.games import GAMES, ULTIMATE
from game.play.history import KEPT_REVIEWS
from game.play.match import Match
from game.play.players import Player
from game.store.saves import Saves
from game.ui.scenes.match.scene import MatchScene
from game.ui.scenes.your_games.practise import PractiseScene
from tools.benchmarks.window import _summary
from tools.driver import FRAME, Driver
from tools.tour.history import answer, careless_game, fill, reviewed
from tools.tour.steps import top

_GAMES, _DIFFERENT_GAMES, _REPEATS, _SECONDS = 2_000, 3, 5, 8


def your_games() -> Iterator[str]:
    """With 2,000 games of each kind. Each opening is timed to its picture, in a fresh window."""
    times: dict[str, list[float]] = {"opening": [], "opening a review": [], "ending a game": []}
    times["an answer in Practise"] = []
    with tempfile.TemporaryDirectory() as home:
        with closing(Saves(Path(home))) as saves:
            for game in GAMES.values():
                matches = (careless_game(game, "easy", seed) for seed in range(_DIFFERENT_GAMES))
                fill(saves, list(map(reviewed, matches)), _GAMES)
                saves.end_game(careless_game(game, "easy", 0))  # The old reviews go.
        for seed in range(_REPEATS):
            with closing((driver := Driver(Path(home))).app):
                driver.until(lambda: driver.app.warm_up.done)
                driver.click("ultimate")
                driver.wait(1)
                times["opening"].append(_to_picture(driver, partial(driver.click, "your games")))
                row = partial(driver.click, f"game {seed}")
                times["opening a review"].append(_to_picture(driver, row))
                end = partial(driver.app.saves.end_game, careless_game(ULTIMATE, "easy", seed))
                times["ending a game"].append(_to_picture(driver, end))
                driver.click("back", "practise")
                driver.until(lambda: top(driver, PractiseScene).question)
                answering = partial(answer, driver, rightly=True)
                times["an answer in Practise"].append(_to_picture(driver, answering))
        size = sum(path.stat().st_size for path in Path(home).glob("*history.json"))
        for name, each in times.items():
            yield f"{name}: median {median(each):.0f} ms, worst {max(each):.0f} ms"
        yield f"the two saves take {size / 1000:.0f} kB"
        with closing((driver := Driver(Path(home))).app):
            games = driver.app.saves.history.games(ULTIMATE)
            for name, unreviewed in (("no review", 0), ("reviews in the background", KEPT_REVIEWS)):
                listed = [replace(past, findings=None) for past in games[:unreviewed]]
                fill(
                    driver.app.saves,
                    listed or [past for past in games if past.findings],
                    KEPT_REVIEWS,
                )
                yield f"a match's frames, with {name}: {_frames_of_a_match(driver)}"


def _to_picture(driver: Driver, action: Callable[[], object]) -> float:
    began = time.perf_counter()
    action()
    driver.app.frame(0)
    return (time.perf_counter() - began) * 1000


def _frames_of_a_match(driver: Driver) -> str:
    """Hard against itself, so that a core is busy thinking too."""
    app, hard = driver.app, Player.opponent("hard", ULTIMATE)
    app.prefer(knows_ultimate=True, ai_speed="fast")
    app.push(MatchScene(app, match := Match((hard, hard), ULTIMATE.start)))
    driver.until(lambda: match.moves)
    clock, times, end = pygame.Clock(), [], time.perf_counter() + _SECONDS
    while time.perf_counter() < end and not match.finished:
        app.reviewer.hurry(ULTIMATE)
        dt, began = clock.tick(1 / FRAME) / 1000, time.perf_counter()
        app.frame(dt)
        times.append((time.perf_counter() - began) * 1000)
    app.pop()
    return f"{_summary(times)}, in which {len(match.moves)} moves were played"
