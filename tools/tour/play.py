"""The stops at the menu, the matches and the classroom screens."""

from collections.abc import Iterator
from dataclasses import replace

import pygame

from game.noughts.agents.builtin import shipped_champion
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.ladder import Record, record_key
from game.play.match import Match
from game.play.nets import dump_net
from game.play.players import Missing, Player
from game.play.roster import ROSTERS
from game.ui.scenes.match.finale import FinaleScene
from game.ui.scenes.match.review.scene import ReviewScene
from game.ui.scenes.match.scene import MatchScene
from game.ui.scenes.menu.attract import AttractScene
from game.ui.scenes.menu.scene import ATTRACT_SECONDS
from game.ui.scenes.workshop.shelf import ShelfScene
from game.ui.scenes.workshop.tournament.scene import TournamentScene
from tools.driver import Driver
from tools.tour.steps import FREE_MOVE, LONG_NAME, WIDEST_NAME, play_out, top, wrong_answer


def matches(driver: Driver) -> Iterator[str]:
    yield "menu-new"
    driver.click("hard", "play")
    play_out(driver, well=False, moves=1)
    driver.hover("square 8")
    yield "match-for-a-star"
    driver.click("square 8")
    play_out(driver, well=True, moves=0)
    yield "match-reason-held"
    driver.click("hint")
    yield "help-asks"
    driver.click("help")
    yield "match-hint"
    driver.click("coach")
    driver.hover("square 2")
    yield "match-coach"
    driver.click("coach", "resign")
    yield "resign"
    driver.click("resign", "back")
    yield "match-resigned"
    driver.click("back", "play")
    play_out(driver, well=False)
    yield "match-lost"
    driver.click("review")
    yield "review-opening"
    driver.click("next")
    yield "review"
    wrong_answer(driver, top(driver, ReviewScene).moment)
    yield "review-wrong"
    driver.click("show")
    driver.wait(2)
    yield "review-show-me"
    driver.click("move forth")
    yield "review-reason"
    driver.click("back", "back", "easy", "play")
    play_out(driver, well=True)
    yield "match-star"
    driver.click("back", "net", "play")
    driver.click("hint", "help")
    play_out(driver, well=True, moves=1)
    driver.press(pygame.K_LEFT)
    yield "match-net-keyboard"
    driver.click("back")
    yield "menu"
    driver.click("loser", "play")
    yield "replace-the-game"
    driver.click("new", "square 4")
    play_out(driver, well=False, moves=0)
    driver.click("coach", "help")
    yield "match-coach-loser"
    play_out(driver, well=True)
    yield "match-goal-missed"


def ultimate_lesson(driver: Driver) -> Iterator[str]:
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
    driver.click("skip", "back", "workshop", "custom")
    yield "custom-ultimate"


def ultimate(driver: Driver) -> Iterator[str]:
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
    driver.click("hint", "help")
    driver.until(lambda: scene.hint)
    yield "ultimate-hint"
    play_out(driver, well=False)
    driver.wait(0.5)
    yield "ultimate-lost"
    driver.click("review")
    yield "ultimate-review-begun"
    review = top(driver, ReviewScene)
    driver.until(lambda: review.verdict)
    yield "ultimate-review-opening"
    driver.click("next")
    yield "ultimate-review"
    driver.press(pygame.K_DOWN)
    yield "ultimate-review-keyboard"
    driver.click("show")
    driver.wait(3)
    yield "ultimate-review-show-me"
    driver.click("show")
    yield "ultimate-review-answer"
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


def ultimate_ladder(driver: Driver) -> Iterator[str]:
    driver.app.prefer(knows_ultimate=True, ai_speed="fast")
    _all_stars_but_one(driver, ULTIMATE, "easy")
    driver.click("ultimate", "easy", "play")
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


def classroom(driver: Driver) -> Iterator[str]:
    driver.click("workshop")
    yield "workshop"
    driver.click("tournament", "main", "pairings")
    tournament = top(driver, TournamentScene)
    driver.until(lambda: not tournament.running)
    driver.hover("2 1")
    yield "heat-map"
    driver.click("back")
    agents = Player.opponent("medium"), Player.opponent("sabotaged")
    driver.app.push(MatchScene(driver.app, Match(agents)))
    driver.click("step", "step", "step")
    yield "match-two-agents"
    driver.click("back", "back", "settings")
    yield "settings"
    driver.click("reset")
    yield "reset-progress"
    driver.click("reset")
    yield "progress-is-reset"


def with_nets(driver: Driver) -> Iterator[str]:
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
    driver.click("review", "move back")
    yield "review-long-names"
    driver.click("back", "back", "back", "back", "workshop", "tournament", "all", "all")
    yield "entrants-with-nets"


def rare_states(driver: Driver) -> Iterator[str]:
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
