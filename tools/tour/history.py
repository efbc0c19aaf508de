"""The stops at Your games, and a made-up record for them, the tests and the benchmark."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import cycle
from random import Random

from game.play.coaches import COACHES
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.history import PastGame
from game.play.match import Match
from game.play.players import Player
from game.play.roster import ROSTERS
from game.play.series import play_game
from game.store.history import findings_of
from game.store.saves import Saves
from game.ui.scenes.your_games.practise import PractiseScene
from tools.driver import Driver
from tools.tour.steps import LONG_NAME, top, wrong_answer


def careless_game(game: Game, rival: str, seed: int) -> Match:
    """A finished game in which the person's moves are random."""
    opponent, x_seat = Player.opponent(rival, game), seed % 2
    x, o = (Player.opponent("easy", game), opponent)[:: -1 if x_seat else 1]
    assert x.agent
    assert o.agent
    match = Match((Player.human(), opponent), game.start, x_seat)
    for move in play_game(game, x.agent, o.agent, Random(seed)).moves:
        match.play(move)
    return match


def reviewed(match: Match) -> PastGame:
    past = PastGame.of(match, match.players[1], date.today())
    *_, review = COACHES[past.game].review(match.start, past.moves, past.mark, past.reverse)
    return replace(past, findings=findings_of(past, review))


def fill(saves: Saves, games: list[PastGame], count: int) -> None:
    """List these games again and again, three to a day."""
    listed = tuple(
        replace(past, id=str(number), day=date.today() - timedelta(number // 3))
        for number, past in zip(range(count), cycle(games))
    )
    saves.history.files[games[0].game].update(lambda _: listed)


def your_games(driver: Driver) -> Iterator[str]:
    app = driver.app
    driver.click("your games")
    yield "your-games-empty"
    rivals = zip(range(30), cycle(ROSTERS[NOUGHTS]))
    games = [reviewed(careless_game(NOUGHTS, rival, seed)) for seed, rival in rivals]
    games[2] = replace(games[2], assisted=True, rival=games[2].rival._replace(name=LONG_NAME))
    fill(app.saves, games, 30)
    yield "your-games"
    driver.click("practise 0")
    practice = top(driver, PractiseScene)
    yield "practise"
    wrong_answer(driver, practice.moment)
    yield "practise-wrong"
    assert practice.moment.verdict
    driver.click(f"square {practice.moment.verdict.better[0]}")
    yield "practise-right"
    driver.click("back", "ultimate")
    app.saves.end_game(careless_game(ULTIMATE, "medium", 0))
    yield "your-games-reviewing"
    driver.until(lambda: app.saves.history.games(ULTIMATE)[0].findings)
    yield "your-games-few"
    driver.click("practise 0")
    yield "practise-ultimate"
