"""Games between two agents, with no clock and no screen."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from game.core.agent import Agent, draw_move
from game.core.lines import MARKS
from game.core.results import Result
from game.play.games import Game


def play_series(
    agents: tuple[Agent, Agent], game: Game, rng: Random, should_stop: Callable[[], object]
) -> Iterator[Result]:
    """The first agent's result in each game, as X and as O in turn, until told to stop."""
    for number in count():
        mark, position = MARKS[number % 2], game.start
        while not position.finished:
            if should_stop():
                return
            mover = agents[position.turn != mark]
            position = position.play(draw_move(mover, position, rng).square)
        yield {mark: Result.WIN, None: Result.DRAW}.get(position.winner, Result.LOSS)
