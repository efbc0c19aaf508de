"""Games between two agents, with no clock and no screen, and the record that each leaves."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from random import Random
from typing import NamedTuple

from game.core.agent import Agent, draw_move
from game.core.lines import MARKS, Mark
from game.core.results import Result
from game.play.games import Game


class GameRecord(NamedTuple):
    moves: tuple[int, ...]  # From the empty board.
    winner: Mark | None

    def result_for(self, mark: Mark) -> Result:
        return {mark: Result.WIN, None: Result.DRAW}.get(self.winner, Result.LOSS)


class _StoppedError(Exception):
    pass


def play_game(
    game: Game, x: Agent, o: Agent, rng: Random, should_stop: Callable[[], object] = lambda: False
) -> GameRecord:
    """Play one game to its end, drawing each move with `rng` from the mover's choices."""
    position, moves = game.start, []
    while not position.finished:
        if should_stop():
            raise _StoppedError
        moves.append(draw_move(x if position.turn == "X" else o, position, rng).square)
        position = position.play(moves[-1])
    return GameRecord(tuple(moves), position.winner)


def play_series(
    game: Game, first: Agent, second: Agent, rng: Random, should_stop: Callable[[], object]
) -> Iterator[tuple[Mark, GameRecord]]:
    """The first agent's mark and each game's record, as X and as O in turn, until told to stop."""
    with suppress(_StoppedError):
        for number in count():
            x, o = (second, first) if number % 2 else (first, second)
            yield MARKS[number % 2], play_game(game, x, o, rng, should_stop)
