"""A bot as an agent: one to play with, and one to work out exact figures with."""

import os
import time
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from threading import Lock
from typing import Any

from game.core.agent import Agent, Choice, Reason, ShouldStop
from game.core.errors import NoughtsError
from game.core.phrases import listing
from game.core.state import State
from game.noughts.rules import all_positions
from game.play.bots.causes import Cause
from game.play.bots.file import BotFile, with_namesakes
from game.play.bots.printout import Printout
from game.play.bots.process import BotError, BotProcess, Question, check_file, failure, where
from game.play.games import GAMES, Game, game_of

MOVE_SECONDS = 2.0
MAX_MOVE_SECONDS = 86_400
_BATCH = 100
# How often a position is asked. The opening gets most: dice are often rolled there alone.
_OPENING_MARKS, _OPENING_ASKS, _LONE_ASKS, _USUAL_ASKS = 2, 32, 12, 3
_DICE_ADVICE = (
    "Exact figures need the same answer each time: return a list of moves, and the game will "
    "pick one. As it is, it can still play, and use match, marks or tournament"
)


class DiceError(BotError):
    """A bot has given two answers for one position."""

    @property
    def finding(self) -> str:
        """The message, without its advice."""
        return str(self).removesuffix(f".\n{_DICE_ADVICE}")


class Bot:
    """A bot's file as an agent. It runs from the first move, and each pickled copy runs anew.

    With `continue_after_error`, as in a tournament, it runs on after an exception, which saves
    starting Python again, and its prints are only kept.
    """

    def __init__(
        self,
        file: BotFile,
        game: Game,
        move_seconds: float = MOVE_SECONDS,
        seed: int | None = None,
        continue_after_error: bool = False,
    ) -> None:
        self.file, self.game, self.move_seconds, self.seed = file, game, move_seconds, seed
        self.printout = Printout(echo=not continue_after_error)
        self.moves, self.seconds = 0, 0.0  # How many it has been asked for, and what they took.
        self._continue_after_error = continue_after_error
        self._process = BotProcess(file, move_seconds, self.printout, seed)
        self._afresh: int | None = None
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

    def start_afresh(self, seed: int) -> None:
        """Have its file run again before its next move, with dice that follow this seed."""
        self._afresh = seed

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
            question, self._afresh = Question(position, afresh=self._afresh), None
            began = time.monotonic()
            (reply,) = self._process.ask([question], should_stop)
            self.moves += 1
            self.seconds += time.monotonic() - began
            if reply.error:
                if not self._continue_after_error:
                    self._process.close()
                raise reply.error
        return choices_of(reply.first)


class ExactBot:
    """A bot that is held to one answer for each position, or else raises DiceError.

    One process asks it several times, with fair dice and loaded ones. A second, which loaded the
    file with other luck, must agree. `alone` does without the second, and `quiet` drops its prints.
    """

    def __init__(self, bot: Bot, alone: bool = False, quiet: bool = False) -> None:
        self.file = bot.file
        printout = Printout(echo=False) if quiet else bot.printout
        process = partial(BotProcess, bot.file, bot.move_seconds, checked=True)
        self._first = process(printout, leaning=None if alone else "low")
        self._second = process(Printout(echo=False), leaning="high")
        self._alone = alone
        self._known: dict[State, Sequence[Choice]] = {}

    def choices(self, position: State) -> Sequence[Choice]:
        self.learn([position])
        return self._known.get(position, ())

    def learn(self, positions: Iterable[State]) -> None:
        """Ask for and keep its answers to these: quicker than one by one."""
        wanted = [each for each in positions if not each.finished and each not in self._known]
        for start in range(0, len(wanted), _BATCH):
            batch = wanted[start : start + _BATCH]
            _check_game(self.file, batch[0])
            answers: dict[State, str] = {}
            self._ask(self._first, [self._question(each) for each in batch], answers)
            if not self._alone:
                # Backwards, so that an answer that depends on the one before comes out differently.
                self._ask(self._second, [Question(each) for each in reversed(batch)], answers)
            self._known |= {position: choices_of(answers[position]) for position in batch}

    def _question(self, position: State) -> Question:
        times = _LONE_ASKS if self._alone else _USUAL_ASKS
        if getattr(position, "marks", 0) <= _OPENING_MARKS:
            times = _OPENING_ASKS
        return Question(position, times, 2 * times)

    def _ask(
        self, process: BotProcess, questions: list[Question], answers: dict[State, str]
    ) -> None:
        """Add to the answers, or raise a BotError for one that is missing or has changed."""
        for (position, *_), reply in zip(questions, process.ask(questions), strict=False):
            if reply.error:
                process.close()
                raise reply.error
            for answer in reply.counts:
                if answer != answers.setdefault(position, answer):
                    raise self._dice_error(position, answers[position], answer)

    def _dice_error(self, position: State, first: str, second: str) -> DiceError:
        one, other = (
            listing((str(choice.square) for choice in choices_of(each)), "or")
            for each in (first, second)
        )
        answers = f"{one}, and then {other}" if one != other else "with two sets of weights"
        return DiceError(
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
        agent.learn(all_positions())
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
def choices_of(shares: str) -> tuple[Choice, ...]:
    """An answer, from its spelling in a reply."""
    pairs = [pair.split(":") for pair in shares.split()]
    even = len({share for _, share in pairs}) == 1
    reason = Reason("bot" if len(pairs) == 1 else "bot list" if even else "bot weights")
    return tuple(Choice(int(move), _fraction(share), reason) for move, share in pairs)
