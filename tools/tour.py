"""A walk through every screen and state, which stops at each to have its picture taken."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

import pygame

from game.core.text import MAX_NAME_LENGTH
from game.lab.report import Report
from game.noughts.agents.builtin import shipped_champion
from game.noughts.net.file import dump_net
from game.noughts.solver import best_moves
from game.play.ladder import Record
from game.play.roster import ROSTER
from game.ui.scenes.arena import ArenaScene
from game.ui.scenes.attract import AttractScene
from game.ui.scenes.finale import FinaleScene
from game.ui.scenes.lab.lesson import STAGES, LessonScene
from game.ui.scenes.lab.scene import LabScene
from game.ui.scenes.match import MatchScene
from game.ui.scenes.menu import ATTRACT_SECONDS
from game.ui.scenes.scene import Scene
from game.ui.scenes.shelf import ShelfScene
from game.workers.training import Tune
from tools.driver import Driver

S = TypeVar("S", bound=Scene)
WIDEST_NAME = "W" * MAX_NAME_LENGTH
LONG_NAME = "Zoë Παπαδοπούλου-Иванова"


def tour(driver: Driver) -> Iterator[str]:
    driver.app.rng.seed(4)
    driver.until(lambda: driver.app.warm_up.done)
    for part in (_matches, _classroom, _swift, _other_recipes, _with_nets, _rare_states):
        for name in part(driver):
            driver.wait(0.6)
            yield name
        while len(driver.app.stack) > 1:
            driver.press(pygame.K_ESCAPE)


def top(driver: Driver, kind: type[S]) -> S:
    driver.until(lambda: isinstance(driver.app.scene, kind))
    assert isinstance(driver.app.scene, kind)
    return driver.app.scene


def play_out(driver: Driver, well: bool, moves: int = 9) -> None:
    """Click the solver's move, or else the first free square, until the game ends."""
    match = top(driver, MatchScene).match
    for _ in range(moves):
        driver.until(lambda: not match.awaits_agent)
        if match.position.finished:
            return
        driver.click(f"square {(best_moves(match.position) if well else match.position.moves)[0]}")
    driver.until(lambda: not match.awaits_agent)


def report_of(driver: Driver, lab: LabScene) -> Report:
    driver.until(lambda: lab.session.caught_up)
    assert lab.session.report
    return lab.session.report


def reseed(driver: Driver, lab: LabScene, seed: int) -> None:
    lab.session.worker.send(Tune(report_of(driver, lab).settings.changed(seed=seed), fresh=True))


def _matches(driver: Driver) -> Iterator[str]:
    yield "menu-new"
    driver.click("hard", "play")
    play_out(driver, well=False, moves=1)
    driver.hover("square 8")
    yield "match-for-a-star"
    driver.click("square 8")
    play_out(driver, well=True, moves=0)
    yield "match-reason-held"
    driver.click("HINT")
    yield "match-hint"
    driver.click("coach")
    driver.hover("square 2")
    yield "match-coach"
    driver.click("coach", "RESTART")
    play_out(driver, well=False)
    yield "match-lost"
    driver.click("REVIEW")
    yield "review"
    driver.click("move forth")
    yield "review-reason"
    driver.click("BACK", "BACK", "easy", "play")
    play_out(driver, well=True)
    yield "match-star"
    driver.click("BACK", "net", "play")
    driver.click("HINT")
    play_out(driver, well=True, moves=1)
    driver.press(pygame.K_LEFT)
    yield "match-net-keyboard"
    driver.click("BACK")
    yield "menu"


def _classroom(driver: Driver) -> Iterator[str]:
    driver.click("POSITION")
    yield "position-empty"
    driver.paste("XX..X....")
    yield "position-impossible"
    driver.paste("X...O...X")
    driver.click("ask")
    driver.hover("sabotaged")
    yield "position-asked"
    driver.click("PLAY FROM HERE")
    yield "custom-from-position"
    driver.click("BACK", "BACK", "ARENA")
    arena = top(driver, ArenaScene)
    driver.until(lambda: arena.job.done)
    driver.hover("2 1")
    yield "arena"
    driver.click("2 1", "STEP", "STEP", "STEP")
    yield "match-two-agents"
    driver.click("BACK", "BACK", "SETTINGS")
    yield "settings"


def _swift(driver: Driver) -> Iterator[str]:
    driver.click("THE LAB")
    lab = top(driver, LabScene)
    reseed(driver, lab, 3)
    lab.session.order(pace=50)
    driver.until(lambda: report_of(driver, lab).generation >= 70)
    lab.session.order(pace=12)
    driver.until(lambda: lab.demos.study)
    yield "lab"
    driver.click("pause")
    driver.hover("neuron 5")
    yield "lab-neuron"
    driver.click("mistake forth")
    driver.wait(3)
    driver.hover("age")
    yield "lab-mistake"
    driver.click("STEP")
    top(driver, LessonScene)
    for number, stage in enumerate(STAGES, 1):
        driver.click(f"stage {stage}")
        driver.wait(2)
        yield f"lab-step-{number}"
    driver.click("CLOSE", "TUNE", "hidden back")
    yield "lab-tune"
    driver.click("CANCEL", "RESET")
    yield "lab-reset"
    driver.click("KEEP GOING", "EXPORT")
    yield "lab-export"
    driver.click("SAVE A FILE")
    yield "lab-exported"
    driver.click("OK", "IMPORT")
    yield "lab-import"
    driver.click("CANCEL", "pause")
    lab.session.order(pace=math.inf)
    driver.until(lambda: report_of(driver, lab).finished)
    yield "lab-perfect"


def _other_recipes(driver: Driver) -> Iterator[str]:
    driver.click("THE LAB")
    lab = top(driver, LabScene)
    report_of(driver, lab)
    driver.click("SHRINK IT IN TINY")
    driver.until(lambda: report_of(driver, lab).champion.body.hidden <= 48)
    yield "lab-tiny"
    driver.click("CLASSIC")
    lab.session.worker.send(Tune(report_of(driver, lab).settings.changed(population=32), False))
    driver.until(lambda: report_of(driver, lab).stall)
    driver.click("COMPARE", "pause")
    driver.until(lambda: lab.demos.study)
    yield "lab-classic"
    driver.hover("neuron 30")
    yield "lab-classic-neuron"
    driver.click("STEP")
    top(driver, LessonScene)
    driver.click(f"stage {STAGES[-1]}")
    yield "lab-classic-step"
    driver.click("CLOSE", "EXPORT", "SAVE A FILE", "OK", "loss")
    driver.wait(9)
    yield "lab-losing-game"
    driver.click("BACK")
    lab.session.worker.process.kill()
    driver.until(lambda: lab.session.crashed)
    yield "lab-crashed"


def _with_nets(driver: Driver) -> Iterator[str]:
    for name in (*(f"Net {number}" for number in range(9)), WIDEST_NAME):
        driver.paste(dump_net(replace(shipped_champion().net, name=name)))
    shelf = top(driver, ShelfScene)
    driver.until(lambda: shelf.grade)
    driver.wait(3)
    yield "shelf"
    driver.paste('{"thresholds": [[0.5], [null]], "weights": []}')
    yield "bad-net"
    driver.click("OK", "CUSTOM MATCH", "name 0")
    driver.type(LONG_NAME)
    yield "custom-long-names"
    driver.click("START")
    play_out(driver, well=False)
    yield "match-long-names"
    driver.click("REVIEW", "move 1")
    yield "review-long-names"
    driver.click("BACK", "BACK", "BACK", "BACK", "ARENA")
    arena = top(driver, ArenaScene)
    driver.until(lambda: (9, 9) in arena.odds)
    driver.hover("8 8")
    yield "arena-with-nets"


def _rare_states(driver: Driver) -> Iterator[str]:
    app = driver.app
    veteran = Record(1234, 5678, 910, 123, 456, "OX")
    app.saves.records.update(
        lambda _: {**dict.fromkeys(ROSTER, veteran), "hard": Record(met_as="O")}
    )
    driver.click("hard", "play")
    play_out(driver, well=True)
    top(driver, FinaleScene)
    driver.wait(2)
    yield "finale"
    driver.click("ONE MORE ROUND", "BACK")
    app.saves.notices.unsaved["ladder"] = "no space left on device"
    yield "menu-complete-not-saved"
    app.saves.notices.unsaved.clear()
    driver.wait(ATTRACT_SECONDS + 5)
    top(driver, AttractScene)
    yield "attract"
