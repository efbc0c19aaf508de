"""A walk through every screen and state, which stops at each to have its picture taken."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar

import pygame

from game.core.state import State
from game.core.text import MAX_NAME_LENGTH
from game.lab.report import Report
from game.lab.settings import Settings
from game.noughts.agents.builtin import shipped_champion
from game.noughts.rules import Position
from game.noughts.solver import best_moves
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.ladder import Record, record_key
from game.play.match import Match
from game.play.nets import dump_net
from game.play.players import Missing, Player
from game.play.roster import ROSTERS
from game.play.thoughts import adviser
from game.ui.scenes.arena import ArenaScene
from game.ui.scenes.attract import AttractScene
from game.ui.scenes.bots.card import CardScene
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.finale import FinaleScene
from game.ui.scenes.lab.scene import LabScene
from game.ui.scenes.lab.show import GEARS
from game.ui.scenes.match import MatchScene
from game.ui.scenes.menu import ATTRACT_SECONDS
from game.ui.scenes.position import PositionScene
from game.ui.scenes.scene import Scene
from game.ui.scenes.shelf import ShelfScene
from game.ui.scenes.ultimate_review import UltimateReviewScene
from game.ultimate.rules import UltimatePosition
from tools.driver import Driver

S = TypeVar("S", bound=Scene)
WIDEST_NAME = "W" * MAX_NAME_LENGTH
FREE_MOVE = (36, 4, 37, 13, 38, 22)  # X wins the centre board, and is sent to it.
LONG_NAME = "Zoë Παπαδοπούλου-Иванова"


def tour(driver: Driver, part: str) -> Iterator[str]:
    """One of PARTS. Each begins at the menu, with no saves, so they can run side by side."""
    driver.app.rng.seed(4)
    driver.until(lambda: driver.app.warm_up.done)
    for name in PARTS[part](driver):
        driver.wait(0.6)
        yield name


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
    return adviser(0).choices(position)[0].square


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


def next_beat(driver: Driver, lab: LabScene, progress: float = 1) -> None:
    beat = lab.show.beat
    driver.click("next")
    driver.until(lambda: lab.show.beat is not beat and lab.show.progress >= progress)


def _matches(driver: Driver) -> Iterator[str]:
    yield "menu-new"
    driver.click("hard", "play")
    play_out(driver, well=False, moves=1)
    driver.hover("square 8")
    yield "match-for-a-star"
    driver.click("square 8")
    play_out(driver, well=True, moves=0)
    yield "match-reason-held"
    driver.click("hint")
    yield "match-hint"
    driver.click("coach")
    driver.hover("square 2")
    yield "match-coach"
    driver.click("coach", "restart")
    play_out(driver, well=False)
    yield "match-lost"
    driver.click("review")
    yield "review"
    driver.click("move forth")
    yield "review-reason"
    driver.click("back", "back", "easy", "play")
    play_out(driver, well=True)
    yield "match-star"
    driver.click("back", "net", "play")
    driver.click("hint")
    play_out(driver, well=True, moves=1)
    driver.press(pygame.K_LEFT)
    yield "match-net-keyboard"
    driver.click("back")
    yield "menu"
    driver.click("loser", "play")
    yield "replace-the-game"
    driver.click("new", "square 4")
    play_out(driver, well=False, moves=0)
    driver.click("coach")
    yield "match-coach-loser"
    play_out(driver, well=True)
    yield "match-goal-missed"


def _ultimate_lesson(driver: Driver) -> Iterator[str]:
    driver.click("ultimate")
    yield "menu-ultimate"
    driver.click("hard", "play")
    driver.hover("square 38")
    yield "ultimate-rule-1"
    driver.click("square 38")
    yield "ultimate-rule-2"
    for rule in (3, 4):
        play_out(driver, well=False, moves=1)
        yield f"ultimate-rule-{rule}"
    driver.click("skip", "back", "custom")
    yield "custom-ultimate"


def _ultimate(driver: Driver) -> Iterator[str]:
    driver.app.prefer(knows_ultimate=True, ai_speed="fast")
    driver.click("ultimate", "hard", "play")
    scene = top(driver, MatchScene)
    match = scene.match
    play_out(driver, well=True, moves=9)
    driver.hover(f"square {match.position.moves[-1]}")
    yield "ultimate"
    driver.click(f"square {min(set(range(81)) - set(match.position.moves))}")
    yield "ultimate-not-there"
    driver.wait(2)
    driver.click("hint")
    driver.until(lambda: scene.hinted)
    yield "ultimate-hint"
    play_out(driver, well=False)
    driver.wait(0.5)
    yield "ultimate-lost"
    driver.click("review")
    yield "ultimate-review-begun"
    review = top(driver, UltimateReviewScene)
    driver.until(lambda: review.done)
    yield "ultimate-review"
    driver.click("move forth")
    yield "ultimate-review-reason"
    driver.click("back", "back", "two players")
    driver.click(*(f"square {move}" for move in FREE_MOVE))
    driver.hover("square 31")
    yield "ultimate-free-move"
    driver.press(pygame.K_RIGHT)
    yield "ultimate-keyboard"
    driver.press(pygame.K_KP9)
    yield "ultimate-half-typed"


def _ultimate_ladder(driver: Driver) -> Iterator[str]:
    driver.app.prefer(knows_ultimate=True, ai_speed="fast")
    _all_stars_but_one(driver, ULTIMATE, "easy")
    driver.click("ultimate", "play")
    play_out(driver, well=True)
    yield "ultimate-star"
    top(driver, FinaleScene)
    driver.wait(2)
    yield "ultimate-finale"
    driver.click("again", "back")
    yield "menu-ultimate-complete"
    driver.wait(ATTRACT_SECONDS + 1)
    attract = top(driver, AttractScene)
    driver.until(lambda: len(attract.table.match.moves) > 5)
    yield "ultimate-attract"


def _all_stars_but_one(driver: Driver, game: Game, lacking: str) -> None:
    """All that is left is to meet that opponent's goal as X."""
    veteran = Record(1234, 5678, 910, 123, 456, "OX")
    records = {
        record_key(game, opponent): Record(met_as="O") if opponent.id == lacking else veteran
        for opponent in ROSTERS[game].values()
    }
    driver.app.saves.records.update(lambda _: records)


def _classroom(driver: Driver) -> Iterator[str]:
    driver.click("position")
    yield "position-empty"
    driver.paste("XX..X....")
    yield "position-impossible"
    driver.paste("X...O...X")
    driver.click("ask")
    driver.hover("sabotaged")
    yield "position-asked"
    driver.click("play on")
    yield "custom-from-position"
    driver.click("back", "back", "arena")
    arena = top(driver, ArenaScene)
    driver.until(lambda: arena.job.done)
    driver.hover("2 1")
    yield "arena"
    driver.click("2 1", "step", "step", "step")
    yield "match-two-agents"
    driver.click("back", "back", "settings")
    yield "settings"
    driver.click("reset")
    yield "reset-progress"
    driver.click("reset")
    yield "progress-is-reset"


def _beats(driver: Driver, lab: LabScene, name: str) -> Iterator[str]:
    for progress in (0.1, 0.4, 0.3, 1):
        next_beat(driver, lab, progress)
        assert lab.show.beat
        yield f"{name}-{lab.show.beat.name.lower()}"


def _swift(driver: Driver) -> Iterator[str]:
    lab = open_lab(driver)
    driver.wait(3)
    yield "lab-founders"
    yield from _beats(driver, lab, "lab")
    driver.hover("creature 40")
    yield "lab-creature"
    driver.click("tune", "mutation forth", "apply")
    run_flat_out(driver, lab, lambda report: report.generation >= 20)
    yield "lab-running"
    driver.click("champion")
    driver.hover("neuron 5")
    yield "lab-neuron"
    driver.click("mistake forth")
    driver.wait(3)
    yield "lab-mistake"
    driver.click("tab plays")
    driver.until(lambda: lab.champion.panel.demos.study)
    yield "lab-demos"
    driver.click("tune", "hidden back", "crossover")
    yield "lab-tune"
    driver.click("cancel", "reset")
    yield "lab-reset"
    driver.click("keep", "export")
    yield "lab-export"
    driver.click("save")
    yield "lab-exported"
    driver.click("ok", "population")
    run_flat_out(driver, lab, lambda report: report.finished)
    driver.wait(3)
    yield "lab-perfect"
    driver.click("sequel")
    run_flat_out(driver, lab, lambda report: report.champion.genome.hidden <= 96)
    yield "lab-tiny"


def _other_recipes(driver: Driver) -> Iterator[str]:
    lab = open_lab(driver, "duel")
    yield from _beats(driver, lab, "lab-duel")
    run_flat_out(driver, lab, lambda report: report.finished)
    driver.wait(3)
    yield "lab-unbeatable"
    open_lab(driver, "duel", population=500)
    next_beat(driver, lab)
    next_beat(driver, lab)
    yield "lab-sample"
    open_lab(driver, "classic", population=32)
    yield from _beats(driver, lab, "lab-classic")
    run_flat_out(driver, lab, lambda report: report.stall)
    yield "lab-classic-stalled"
    driver.click("champion")
    driver.hover("neuron 30")
    yield "lab-classic-neuron"
    driver.click("tab plays")
    driver.until(lambda: lab.champion.panel.demos.study)
    driver.click("loss")
    driver.wait(9)
    yield "lab-losing-game"
    driver.click("back")
    lab.session.worker.process.kill()
    driver.until(lambda: lab.session.crashed)
    yield "lab-crashed"


def _ultimate_recipe(driver: Driver) -> Iterator[str]:
    lab = open_lab(driver, "ultimate", population=16)
    yield from _beats(driver, lab, "lab-ultimate")
    run_flat_out(driver, lab, lambda report: report.generation >= 3)
    yield "lab-ultimate-running"
    driver.click("champion")
    driver.until(lambda: lab.champion.panel.exhibition.frames)
    driver.wait(10)
    yield "lab-ultimate-champion"
    driver.click("tune")
    yield "lab-ultimate-tune"


def run_experiment(driver: Driver, lab: LabScene, guess: str, runs: float = math.inf) -> None:
    """Predict, and wait for so many runs, or else for the end."""
    driver.click(guess)
    view, session = lab.experiment, lab.experiment.session
    assert session
    driver.until(lambda: not view.running or len(session.runner.outcomes) >= runs)


def _experiments(driver: Driver) -> Iterator[str]:
    lab = open_lab(driver)
    driver.click("experiment")
    yield "experiment-questions"
    driver.click("ask own", "setting hidden", "value 8", "value 512")
    yield "experiment-own-question"
    driver.click("step back", "ask recipe")
    yield "experiment-predict"
    driver.click("duel", "ask own", "setting hidden", "value 96", "predict", "seeds 50")
    run_experiment(driver, lab, "guess 0", runs=3)
    yield "experiment-running"
    driver.click("cancel")
    driver.until(lambda: not lab.experiment.running)
    yield "experiment-result"
    driver.click("files")
    yield "experiment-saved"


def _with_nets(driver: Driver) -> Iterator[str]:
    for name in (*(f"Net {number}" for number in range(9)), WIDEST_NAME):
        driver.paste(dump_net(replace(shipped_champion().net, name=name)))
    shelf = top(driver, ShelfScene)
    driver.until(lambda: shelf.grade)
    driver.wait(3)
    yield "shelf"
    driver.click("rename")
    yield "shelf-rename"
    driver.click("cancel")
    driver.paste('{"thresholds": [[0.5], [null]], "weights": []}')
    yield "bad-net"
    driver.click("ok", "custom", "name 0")
    driver.type(LONG_NAME)
    yield "custom-long-names"
    driver.click("start")
    play_out(driver, well=False)
    yield "match-long-names"
    driver.click("review", "move 1")
    yield "review-long-names"
    driver.click("back", "back", "back", "back", "arena")
    arena = top(driver, ArenaScene)
    driver.until(lambda: (9, 9) in arena.odds)
    driver.hover("8 8")
    yield "arena-with-nets"


def _rare_states(driver: Driver) -> Iterator[str]:
    app = driver.app
    _all_stars_but_one(driver, NOUGHTS, "hard")
    driver.click("hard", "play")
    play_out(driver, well=True)
    top(driver, FinaleScene)
    driver.wait(2)
    yield "finale"
    driver.click("again", "back")
    app.saves.notices.unsaved["ladder"] = "no space left on device"
    yield "menu-complete-not-saved"
    app.saves.notices.unsaved.clear()
    driver.wait(ATTRACT_SECONDS + 5)
    top(driver, AttractScene)
    yield "attract"
    driver.press(pygame.K_ESCAPE)
    gone = Player("gone", "Gone", Missing("Gone", {"kind": "gone", "name": "Gone"}))
    app.push(MatchScene(app, Match((Player.human(), gone))))
    driver.click("square 4")
    yield "cannot-move"
    driver.click("wait")
    yield "match-waiting"


def marked_card(driver: Driver) -> CardScene[Any]:
    card = driver.app.scene
    assert isinstance(card, CardScene)
    driver.until(lambda: not card.stream.running)
    driver.wait(30)
    return card


def _new_bot(driver: Driver) -> Iterator[str]:
    driver.click("bots")
    yield "bots-none"
    driver.click("new")
    yield "bot-written"
    driver.click("ok")
    yield "bots"
    driver.click("card noughts")
    yield "bot-consent"
    driver.click("run")
    yield "card-begun"
    path = marked_card(driver).bot.file.path
    yield "card"
    driver.click("back", "card ultimate")
    yield "card-ultimate-begun"
    marked_card(driver)
    yield "card-ultimate"
    path.write_text(path.read_text().replace("return position.moves", "return position.move"))
    driver.click("run")
    marked_card(driver)
    yield "card-failed"


def _bots_at_play(driver: Driver) -> Iterator[str]:
    bots = driver.app.saves.bots
    bots.folder.mkdir(parents=True)
    for name, source in {
        "broken": 'GAMES = ["noughts"]\ndef move(position)\n    return 4',
        "corner": 'NAME = "Zoë"\ndef move(position):\n    return position.moves[0]',
        "dice": "import random\ndef move(position):\n    return random.choice(position.moves)",
    }.items():
        (bots.folder / f"{name}.py").write_text(source, encoding="utf-8")
    broken, corner, dice = bots.players(NOUGHTS)
    driver.click("bots")
    yield "bots-broken"
    driver.click("play noughts", "run", "square 4")
    top(driver, Dialog)
    yield "bot-failed"
    driver.click("wait")
    yield "bot-waiting"
    driver.click("back", "back", "page forth", corner.kind)
    yield "menu-bots"
    driver.click("ultimate")
    yield "menu-ultimate-with-bots"
    driver.click("noughts", "position", "ask")
    position = top(driver, PositionScene)
    driver.click(dice.kind, "run")
    driver.until(lambda: {broken.kind, dice.kind} <= set(position.answers))
    yield "position-bots"
    driver.click("back", "arena", "columns forth", "rows forth")
    arena = top(driver, ArenaScene)
    driver.until(lambda: (10, 10) in arena.refusals)
    driver.hover("10 1")
    yield "arena-bots"


PARTS = {
    "matches": _matches,
    "ultimate-lesson": _ultimate_lesson,
    "ultimate": _ultimate,
    "ultimate-ladder": _ultimate_ladder,
    "classroom": _classroom,
    "swift": _swift,
    "other-recipes": _other_recipes,
    "ultimate-recipe": _ultimate_recipe,
    "experiments": _experiments,
    "nets": _with_nets,
    "new-bot": _new_bot,
    "bots-at-play": _bots_at_play,
    "rare-states": _rare_states,
}
