"""The stops at Your games, and a made-up record for them, the tests and the benchmark."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from itertools import cycle
from random import Random

from game.core.agent import draw_move
from game.play.coaches import COACHES
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.play.history import PastGame
from game.play.match import Match
from game.play.players import Player
from game.play.roster import ROSTERS
from game.store.history import findings_of, past_game_of
from game.store.saves import Saves
from game.ui.scenes.your_games.practise import PractiseScene
from tools.driver import Driver
from tools.tour.steps import LONG_NAME, top


def careless_game(game: Game, rival: str, seed: int) -> Match:
    """A finished game in which the person's moves are random."""
    opponent, x_seat = Player.opponent(rival, game), seed % 2
    x, o = (Player.opponent("easy", game), opponent)[:: -1 if x_seat else 1]
    assert x.agent
    assert o.agent
    match = Match((Player.human(), opponent), game.start, x_seat)
    rng = Random(seed)
    while not match.finished:
        mover = x.agent if match.position.turn == "X" else o.agent
        choice = draw_move(mover, match.position, rng)
        match.play(choice if match.awaits_agent else choice.square)
    return match


def reviewed(match: Match) -> PastGame:
    past = past_game_of(match, match.players[1])
    *_, review = COACHES[past.game].review(match.start, past.moves, past.mark, past.reverse)
    return replace(past, findings=findings_of(past, review))


def fill(saves: Saves, games: list[PastGame], count: int) -> None:
    """List these games again and again, three to a day."""
    listed = tuple(
        replace(past, id=str(number), day=date.today() - timedelta(number // 3))
        for number, past in zip(range(count), cycle(games))
    )
    saves.history.files[games[0].game].update(lambda _: listed)


def answer(driver: Driver, rightly: bool) -> None:
    """Wait for Practise's question, and click a square."""
    scene = top(driver, PractiseScene)
    driver.until(lambda: scene.question)
    question = scene.question
    assert question
    moves = sorted(question.verdicts, key=lambda move: move == question.played)
    driver.click(f"square {next(m for m in moves if (m in question.right) == rightly)}")


def your_games(driver: Driver) -> Iterator[str]:
    app = driver.app
    driver.click("your games")
    yield "your-games-empty"
    rivals = zip(range(30), cycle(ROSTERS[NOUGHTS]))
    games = [reviewed(careless_game(NOUGHTS, rival, seed)) for seed, rival in rivals]
    games[2] = replace(games[2], assisted=True, rival=games[2].rival._replace(name=LONG_NAME))
    fill(app.saves, games, 30)
    yield "your-games"
    driver.click("practise")
    yield "practise"
    answer(driver, rightly=False)
    yield "practise-wrong"
    driver.click("next")
    answer(driver, rightly=True)
    yield "practise-right"
    driver.click("back", "ultimate")
    app.saves.end_game(careless_game(ULTIMATE, "medium", 0))
    yield "your-games-reviewing"
    driver.until(lambda: app.saves.history.games(ULTIMATE)[0].findings)
    yield "your-games-few"
    driver.click("practise")
    driver.until(lambda: top(driver, PractiseScene).question)
    yield "practise-ultimate"
    answer(driver, rightly=True)
    yield "practise-ultimate-right"
