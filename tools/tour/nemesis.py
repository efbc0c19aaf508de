"""The tour's stops with a Nemesis."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from random import Random

from game.core.lines import Mark
from game.play.games import ULTIMATE
from game.play.nemesis import BUDGETS, Level
from game.play.series import play_game
from game.ui.scenes.nemesis.ending import EndingScene
from game.ui.scenes.nemesis.evolution import EvolutionScene
from game.ui.scenes.nemesis.match import NemesisMatchScene
from game.ultimate.agents import RandomAgent, SearchAgent, shipped_net
from tools.driver import Driver
from tools.tour.steps import WIDEST_NAME, play_out, top

SEED = 6


def first_levels(driver: Driver) -> Iterator[str]:
    open_menu(driver)
    yield "nemesis-menu-new"
    driver.click("play")
    yield "nemesis-hatching"
    reveal(driver)
    yield "nemesis-level-1"
    driver.click("play")
    play_out(driver, well=True, moves=6)
    yield "nemesis-match"
    finish(driver, win=False)
    yield "nemesis-lost"
    beat(driver)
    yield "nemesis-won"
    show = open_show(driver)
    yield "nemesis-breeding"
    driver.until(lambda: show.level)
    driver.wait(2)
    yield "nemesis-mistake"
    driver.wait(4)
    yield "nemesis-exam"
    reveal(driver)
    yield "nemesis-level-2"
    driver.click("back", "back")
    yield "nemesis-menu"
    driver.click("ancestors")
    yield "nemesis-ancestors"


def last_level(driver: Driver) -> Iterator[str]:
    open_menu(driver)
    driver.click("play")
    reveal(driver)
    driver.click("name")
    driver.type(WIDEST_NAME)
    driver.click("accept", "back")
    saves = driver.app.saves.nemesis
    levels = stand_ins(saves.record.levels[0], [0] * 16 + list(BUDGETS[:-1]))
    saves.change(levels=levels, beaten=len(levels))
    driver.wait(0.1)
    yield "nemesis-menu-ready"
    driver.click("play")
    yield "nemesis-waiting"
    reveal(driver)
    yield "nemesis-last-level"
    driver.click("play")
    yield "nemesis-last-match"
    finish(driver, win=True)
    driver.click("next")
    top(driver, EndingScene)
    driver.wait(4)
    yield "nemesis-ending"
    driver.click("done", "back", "ancestors")
    yield "nemesis-all-ancestors"
    driver.click("new nemesis")
    yield "nemesis-start-again"


def open_menu(driver: Driver) -> None:
    driver.app.prefer(knows_ultimate=True, ai_speed="fast")
    driver.app.saves.nemesis.change(seed=SEED)
    driver.click("ultimate")


def open_show(driver: Driver) -> EvolutionScene:
    """Go on from a game that was won, unless the show is open already."""
    if isinstance(driver.app.scene, NemesisMatchScene):
        driver.click("next")
    return top(driver, EvolutionScene)


def reveal(driver: Driver) -> None:
    """Skip the show, and wait until the new level has stepped forward."""
    show = open_show(driver)
    driver.until(lambda: show.level)
    if show.controls.find("skip"):
        driver.click("skip")
    driver.until(lambda: show.revealed)
    driver.wait(3)


def beat(driver: Driver) -> None:
    """Play whole games until one is won, so that the next level has one to learn from."""
    scene = top(driver, NemesisMatchScene)
    while not scene.prize_won:
        if scene.match.finished:
            driver.click("rematch")
        play_out(driver, well=True)


def finish(driver: Driver, win: bool) -> None:
    """Put a game on the board that is all but over, and let it end."""
    scene = top(driver, NemesisMatchScene)
    match = scene.match
    *opening, last = _short_game(match.mark_of(0 if win else 1))
    match.moves.clear()
    for move in opening:
        match.play(move)
    scene.resume()
    if win:
        driver.click(f"square {last}")
    driver.until(lambda: match.finished)


@cache
def _short_game(winner: Mark) -> tuple[int, ...]:
    """A rout, which the Coach is quick to review."""
    strong, weak = SearchAgent(shipped_net(), 0), RandomAgent()
    x, o = (strong, weak) if winner == "X" else (weak, strong)
    games = (play_game(ULTIMATE, x, o, Random(seed)) for seed in range(12))
    return min((tuple(game.moves) for game in games if game.winner == winner), key=len)


def stand_ins(first: Level, budgets: list[int]) -> tuple[Level, ...]:
    """Levels with these budgets that all have level 1's net, since real ones take a minute."""
    return tuple(
        replace(
            first,
            number=number,
            net=replace(first.net, nodes=nodes, provenance={"level": number}),
            look=bytes((each + 9 * number) % 256 for each in first.look),
        )
        for number, nodes in enumerate(budgets, 1)
    )
