"""Games between two agents, with no clock and no screen, and the record that each leaves."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count
from random import Random
from typing import NamedTuple, Self

from game.core.agent import Agent, ShouldStop, draw_move
from game.core.lines import MARKS, Mark, other
from game.core.results import Result
from game.play.bots.agents import Bot, with_folders
from game.play.bots.process import BotError
from game.play.games import Game

MAX_GAMES = 1_000_000


class Forfeit(NamedTuple):
    """A bot's failure to move."""

    mark: Mark
    cause: str  # The whole message, with the position and the line.
    brief: str  # Such as "IndexError, line 7".
    timed_out: bool = False
    unloadable: bool = False

    @classmethod
    def of(cls, mark: Mark, error: BotError) -> "Forfeit":
        return cls(mark, str(error), error.brief, error.timed_out, error.unloadable)


class GameRecord(NamedTuple):
    moves: tuple[int, ...]  # From the empty board.
    winner: Mark | None
    forfeits: tuple[Forfeit, ...] = ()  # Two, if neither side could play.

    @property
    def forfeit(self) -> str | None:
        """Why it was forfeited, if it was."""
        return "; ".join(forfeit.cause for forfeit in self.forfeits) or None

    def result_for(self, mark: Mark) -> Result:
        if self.winner == mark:
            return Result.WIN
        return Result.LOSS if self.winner or self.forfeits else Result.DRAW

    def finished(self) -> Self:
        """The record, or a BotError if the game was forfeited."""
        if self.forfeit:
            raise BotError(self.forfeit)
        return self


class _StoppedError(Exception):
    pass


def play_game(
    game: Game,
    x: Agent,
    o: Agent,
    rng: Random,
    opening: Sequence[int] = (),
    should_stop: ShouldStop = lambda: False,
) -> GameRecord:
    """Play the opening, and then draw each move with `rng` from the mover's choices.

    A bot that fails forfeits the game.
    """
    position, moves = game.start, list(opening)
    for move in opening:
        position = position.play(move)
    while not position.finished:
        if should_stop():
            raise _StoppedError
        try:
            moves.append(draw_move(x if position.turn == "X" else o, position, rng).square)
        except BotError as error:
            forfeit = Forfeit.of(position.turn, error)
            return GameRecord(tuple(moves), other(position.turn), (forfeit,))
        position = position.play(moves[-1])
    return GameRecord(tuple(moves), position.winner)


def play_series(
    game: Game,
    agents: Sequence[Agent],
    seed: int,
    should_stop: ShouldStop = lambda: False,
) -> Iterator[tuple[Mark, GameRecord]]:
    """The first agent's mark and each game's record, as X and as O in turn, until told to stop.

    The seed is for the bots' own dice too. One that fails ends the series with a BotError.
    """
    rng = Random(seed)
    first, second = (
        # A seed for each, or a bot against itself would roll the same dice on both sides.
        agent.seeded(2 * seed + seat) if isinstance(agent, Bot) else agent
        for seat, agent in enumerate(with_folders(agents))
    )
    with suppress(_StoppedError):
        for number in count():
            x, o = (second, first) if number % 2 else (first, second)
            yield MARKS[number % 2], play_game(game, x, o, rng, (), should_stop).finished()
