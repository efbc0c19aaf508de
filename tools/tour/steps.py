"""What the tour and the tests do again and again."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

from game.core.state import State
from game.core.text import MAX_NAME_LENGTH
from game.lab.report import Report
from game.lab.settings import Settings
from game.noughts.rules import Position
from game.noughts.solver import best_moves
from game.play.coaches import COACHES
from game.play.games import game_of
from game.ui.scenes.lab.learning import Learning
from game.ui.scenes.lab.scene import LabScene
from game.ui.scenes.lab.show import GEARS
from game.ui.scenes.match.review.moment import Moment
from game.ui.scenes.match.scene import MatchScene
from game.ui.scenes.scene import Scene
from game.ui.scenes.workshop.bots.card import CardScene
from game.ultimate.agents import SearchAgent, shipped_net
from game.ultimate.rules import UltimatePosition
from game.workers.training import Step
from tools.driver import Driver

S = TypeVar("S", bound=Scene)
WIDEST_NAME = "W" * MAX_NAME_LENGTH
FREE_MOVE = (36, 4, 37, 13, 38, 22)  # X wins the centre board, and is sent to it.
LONG_NAME = "Zoë Παπαδοπούλου-Иванова"


def top(driver: Driver, kind: type[S]) -> S:
    driver.until(lambda: isinstance(driver.app.scene, kind))
    assert isinstance(driver.app.scene, kind)
    return driver.app.scene


def play_out(driver: Driver, well: bool, moves: int = 81) -> None:
    """Click a good move, or else the first that is allowed, until the game ends."""
    match = top(driver, MatchScene).match
    for _ in range(moves):
        driver.until(lambda: not match.awaits_agent)
        if match.position.finished:
            return
        driver.click(f"square {_good_move(match.position) if well else match.position.moves[0]}")
    driver.until(lambda: not match.awaits_agent)


def _good_move(position: State) -> int:
    if isinstance(position, Position):
        return best_moves(position)[0]
    assert isinstance(position, UltimatePosition)
    return SearchAgent(shipped_net(), 0).choices(position)[0].square


def wrong_answer(driver: Driver, moment: Moment) -> None:
    """Answer the review's question with a move that the Coach faults, and wait to be told."""
    verdict, position = moment.verdict, moment.diagram.position
    assert verdict
    judge = COACHES[game_of(position)].judge
    others = (move for move in position.moves if move != verdict.move)
    driver.click(f"square {next(m for m in others if judge(position, m, False, '').better)}")
    driver.until(lambda: moment.tried)


def report_of(driver: Driver, lab: LabScene) -> Report:
    driver.until(lambda: lab.session.caught_up and lab.show.ranked)
    assert lab.session.report
    return lab.session.report


def open_lab(driver: Driver, recipe: str = "swift", seed: int = 3, **knobs: Any) -> LabScene:
    """The lab, paused at generation 0 of this run."""
    if not isinstance(driver.app.scene, LabScene):
        driver.click("lab")
    lab = top(driver, LabScene)
    driver.click(recipe)
    lab.show.chosen_gear = None
    lab.run.start_afresh(Settings.defaults(recipe, seed).changed(**knobs), paused=True)
    report_of(driver, lab)
    return lab


def run_flat_out(driver: Driver, lab: LabScene, until: Callable[[Report], object]) -> None:
    lab.show.paused, lab.show.chosen_gear = False, len(GEARS) - 1
    driver.until(lambda: lab.show.ranked and until(lab.show.ranked))
    lab.show.paused = True
    driver.wait(0.1)
    report_of(driver, lab)


def step_until(
    driver: Driver, lab: LabScene, until: Callable[[Learning], object], stride: int = 1
) -> None:
    """With the wall on stage, `stride` generations at a time, so that it always stops alike."""
    lab.show.paused, lab.show.chosen_gear, lab.show.beat = True, len(GEARS) - 1, None
    while not until(learning_of(driver, lab)):
        for _ in range(stride):
            lab.session.send(Step())


def learning_of(driver: Driver, lab: LabScene) -> Learning:
    """What the wall shows, once it has caught up with the worker."""
    report_of(driver, lab)
    driver.until(lambda: lab.show.ranked is lab.session.report)
    assert lab.population.wall
    return lab.population.wall.learning


def next_beat(driver: Driver, lab: LabScene, progress: float = 1) -> None:
    beat = lab.show.beat
    driver.click("next")
    driver.until(lambda: lab.show.beat is not beat and lab.show.progress >= progress)


def run_experiment(driver: Driver, lab: LabScene, guess: str, runs: float = math.inf) -> None:
    """Predict, and wait for so many runs, or else for the end."""
    driver.click(guess)
    view, session = lab.experiment, lab.experiment.session
    assert session
    driver.until(lambda: not view.running or len(session.runner.outcomes) >= runs)


def marked_card(driver: Driver) -> CardScene:
    card = driver.app.scene
    assert isinstance(card, CardScene)
    driver.until(lambda: not card.job.running)
    driver.wait(30)
    return card
