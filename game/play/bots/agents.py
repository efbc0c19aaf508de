"""A bot as an agent: one to play with, and one to work out exact figures with."""

import os
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from threading import Lock
from typing import Any

from game.core.agent import Agent, Choice, Reason, ShouldStop
from game.core.errors import NoughtsError
from game.core.phrases import listing
from game.core.state import State
from game.core.stepwise import Steps, finish
from game.noughts.rules import all_positions
from game.play.bots.causes import Cause
from game.play.bots.dice import Leaning
from game.play.bots.file import BotFile, with_namesakes
from game.play.bots.printout import Printout
from game.play.bots.process import BotError, BotProcess, Timer, check_file, failure, where
from game.play.games import GAMES, Game, game_of

MOVE_SECONDS = 2.0
MAX_MOVE_SECONDS = 86_400
BATCH = 100
# How often a position is asked. The opening gets most: dice are often rolled there alone.
_OPENING_MARKS, _OPENING_ASKS, _LONE_ASKS, _USUAL_ASKS = 2, 32, 12, 3
_DICE_ADVICE = (
    "Exact figures need the same answer each time: return a list of moves, and the game will "
    "pick one. As it is, it can still play, and use match or tournament"
)


class DiceError(BotError):
    """A bot has given two answers for one position."""

    @property
    def finding(self) -> str:
        """The message, without its advice."""
        return str(self).removesuffix(f".\n{_DICE_ADVICE}")


class Bot:
    """A bot's file as an agent. It runs from the first move, and each pickled copy runs anew.

    A `hardy` one is for a tournament: it runs on after an exception, and its prints are dropped.
    """

    def __init__(
        self,
        file: BotFile,
        game: Game,
        move_seconds: float = MOVE_SECONDS,
        seed: int | None = None,
        hardy: bool = False,
        timer: Timer | None = None,
    ) -> None:
        self.file, self.game, self.move_seconds, self.seed = file, game, move_seconds, seed
        self.hardy, self.timer, self.printout = hardy, timer, Printout(echo=not hardy)
        self._process = BotProcess(
            file, move_seconds, self.printout, seed, hardy=hardy, timer=timer
        )
        self._turn = Lock()
        self._identity = os.urandom(8)

    def __repr__(self) -> str:
        return f"Bot({str(self.file.path)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        # With the identity, a cache of pickles cannot take a reloaded bot for the old one.
        return _copy, (self.file, self.game.id, self.move_seconds, self.seed, self._identity)

    def seeded(self, seed: int) -> "Bot":
        """A copy that has not run yet, and whose own dice follow this seed."""
        return Bot(self.file, self.game, self.move_seconds, seed)

    def within(self, move_seconds: float) -> "Bot":
        """A copy with this time limit. All such copies pickle alike, so a worker runs just one."""
        bot = Bot(self.file, self.game, move_seconds, self.seed)
        bot._identity = self._identity
        return bot

    def load(self) -> None:
        """Start its process and run its file now, or raise BotError."""
        self._process.load(self.game.start)

    def close(self) -> None:
        """End its process, once all that it printed has arrived."""
        self._process.close()

    def check(self) -> None:
        """Raise BotError if the file has a fault that shows unrun, such as a syntax error."""
        check_file(self.file, self.game.start)

    def choices(
        self, position: State | str, should_stop: ShouldStop | None = None
    ) -> Sequence[Choice]:
        if isinstance(position, str):
            position = self.game.parse(position)
        if position.finished:
            return ()
        _check_game(self.file, position)
        with self._turn:
            (reply,) = self._process.ask([(position, 1)], should_stop)
        return _choices(reply["shares"])


class ExactBot:
    """A bot that is held to one answer for each position, or else raises DiceError.

    One process asks it several times, with fair dice and loaded ones. A second, which loaded the
    file with other luck, must agree. `alone` does without the second, and `quiet` drops its prints.
    """

    def __init__(
        self,
        bot: Bot,
        alone: bool = False,
        quiet: bool = False,
        should_stop: ShouldStop | None = None,
    ) -> None:
        self.file = file = bot.file
        seconds = bot.move_seconds
        leaning: Leaning = None if alone else "low"
        printout = Printout(echo=False) if quiet else bot.printout
        process = partial(BotProcess, file, seconds, checked=True, timer=bot.timer)
        self._first = process(printout, leaning=leaning, hardy=bot.hardy)
        self._second = process(Printout(echo=False), leaning="high")
        self._alone, self._should_stop = alone, should_stop
        self._known: dict[State, Sequence[Choice]] = {}

    def choices(self, position: State) -> Sequence[Choice]:
        if position.finished:
            return ()
        if position not in self._known:
            self._learn([position])
        return self._known[position]

    def learn_in_steps(self, positions: Iterable[State]) -> Steps[None]:
        """Ask for and keep its answers to these, BATCH at a step: quicker than one by one."""
        wanted = [each for each in positions if not each.finished and each not in self._known]
        for start in range(0, len(wanted), BATCH):
            self._learn(wanted[start : start + BATCH])
            yield

    def _learn(self, positions: Sequence[State]) -> None:
        _check_game(self.file, positions[0])
        replies = self._first.ask(
            [(each, self._asks(each)) for each in positions], self._should_stop
        )
        for position, reply in zip(positions, replies, strict=False):
            self._compare(position, reply["shares"], reply.get("other", reply["shares"]))
        if not self._alone:
            # Backwards, so that an answer which depends on the one before comes out differently.
            others = self._second.ask(
                [(each, 1) for each in reversed(positions)], self._should_stop
            )
            for position, reply, other in zip(positions, replies, reversed(others), strict=True):
                self._compare(position, reply["shares"], other["shares"])
        for position, reply in zip(positions, replies, strict=True):
            self._known[position] = _choices(reply["shares"])

    def _asks(self, position: State) -> int:
        if getattr(position, "marks", 0) <= _OPENING_MARKS:
            return _OPENING_ASKS
        return _LONE_ASKS if self._alone else _USUAL_ASKS

    def _compare(self, position: State, first: str, second: str) -> None:
        if first == second:
            return
        one, other = (
            listing((str(choice.square) for choice in _choices(each)), "or")
            for each in (first, second)
        )
        answers = f"{one}, and then {other}" if one != other else "with two sets of weights"
        raise DiceError(
            f"{self.file.name} rolls its own dice, or remembers earlier moves: {where(position)} "
            f"it answered {answers} ({self.file.label}).\n{_DICE_ADVICE}",
            self.file,
        )


def with_folders(agents: Sequence[Agent]) -> list[Agent]:
    """The agents, changed so that bots which share a file name give their folders in errors."""
    files = iter(with_namesakes([agent.file for agent in agents if isinstance(agent, Bot)]))
    return [
        Bot(next(files), each.game, each.move_seconds, each.seed) if isinstance(each, Bot) else each
        for each in agents
    ]


def exactly(agent: Agent) -> Agent:
    """A bot as an ExactBot, which exact odds and audits need. Any other agent is unchanged."""
    return ExactBot(agent) if isinstance(agent, Bot) else agent


def for_audit(agent: Agent) -> Agent:
    """The same agent. An ExactBot is first asked about every position, in batches."""
    if isinstance(agent, ExactBot):
        finish(agent.learn_in_steps(all_positions()))
    return agent


def check_move_seconds(name: str, seconds: object) -> None:
    if not isinstance(seconds, int | float) or not 0 < seconds <= MAX_MOVE_SECONDS:
        raise NoughtsError(
            f"{name} must be above 0 and at most {MAX_MOVE_SECONDS:,}, not {seconds!r:.40}"
        )


def _copy(file: BotFile, game: str, move_seconds: float, seed: int | None, _: bytes) -> Bot:
    return Bot(file, GAMES[game], move_seconds, seed)


def _check_game(file: BotFile, position: State) -> None:
    if (game := game_of(position)).id not in file.games:
        raise failure(file, position, Cause(f'its GAMES does not have "{game.id}"', "wrong game"))


_fraction = lru_cache(maxsize=1024)(Fraction)  # Reading one takes longer than a simple bot's move.


@lru_cache(maxsize=1024)
def _choices(shares: str) -> tuple[Choice, ...]:
    pairs = [pair.split(":") for pair in shares.split()]
    even = len({share for _, share in pairs}) == 1
    reason = Reason("bot" if len(pairs) == 1 else "bot list" if even else "bot weights")
    return tuple(Choice(int(move), _fraction(share), reason) for move, share in pairs)
