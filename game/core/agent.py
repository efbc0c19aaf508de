"""What an agent is, and the one function that draws a move from it."""

import math
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from random import Random
from typing import Any, NamedTuple, Protocol

from game.core.errors import NoughtsError, wrong_kind
from game.core.lines import Line
from game.core.results import Value
from game.core.state import State

ShouldStop = Callable[[], bool]  # Asked now and then by long work, which ends early on a yes.
_ROUNDING = 1e-5  # How far from 1 a sum of float32 chances may stray.
# All that either game's coach can say of a bot's move: a title and a sentence, by kind of reason.
BOT_REASONS = {
    "bot": ("One move", "My code returned this move and no other."),
    "bot list": ("From a list", "My code returned several moves, and this one was drawn."),
    "bot weights": ("By weight", "My code gave its moves weights, and this one was drawn."),
}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a move was named, as data. Its game's coach words it."""

    kind: str = "unstated"
    squares: tuple[int, ...] = ()  # What it saw, besides the move itself.
    lines: tuple[Line, ...] = ()
    rule: int | None = None  # Its place in a rule list, from 1.
    value: Value | None = None
    scores: tuple[tuple[int, float], ...] = ()
    slipped: bool | None = None  # Only Sabotaged says.


class Choice(NamedTuple):
    square: int
    chance: Fraction
    reason: Reason = Reason()


class Agent(Protocol):
    def choices(self, position: Any) -> Sequence[Choice]:
        """The moves that it might make, with chances that add up to 1; none after the end.

        `position` is a State of the agent's own game. A square may be listed more than once,
        for different reasons.
        """
        ...


def evenly(squares: Iterable[int] | Mapping[int, Any]) -> tuple[Choice, ...]:
    """The same chance for each distinct square. Pass a mapping to give reasons.

    >>> [(choice.square, str(choice.chance)) for choice in evenly([4, 0, 4])]
    [(4, '1/2'), (0, '1/2')]
    """
    reasons = squares if isinstance(squares, Mapping) else dict.fromkeys(squares, Reason())
    chance = Fraction(1, len(reasons) or 1)
    return tuple(Choice(square, chance, reason) for square, reason in reasons.items())


def chances(agent: Agent, position: State) -> dict[int, Fraction]:
    """The total chance of each square that the agent might play, in square order."""
    totals: dict[int, Fraction] = {}
    for square, chance, _ in agent.choices(position):
        if chance:
            totals[square] = totals[square] + chance if square in totals else chance
    return dict(sorted(totals.items()))


@dataclass(frozen=True)
class Checked:
    """Someone's own agent, whose mistakes raise an error and do not skew the figures."""

    agent: Agent

    def choices(self, position: State) -> Sequence[Choice]:
        if position.finished:
            return ()
        given, name = self.agent.choices(position), type(self.agent).__name__
        listed: list[Any] = list(given) if isinstance(given, Iterable) else [given]
        if not all(isinstance(each, tuple) and len(each) in (2, 3) for each in listed):
            raise NoughtsError(f"{name}.choices must return Choice values, as evenly(squares) does")
        choices = []
        for square, chance, *reason in listed:
            if not isinstance(chance, Fraction | int) and isinstance(chance, Real | Decimal):
                chance = float(chance)
            is_number = isinstance(chance, Fraction | int | float)
            if is_number and chance == 0:
                continue
            is_legal = hasattr(square, "__index__") and whole_square(square) in position.moves
            if not (is_legal and is_number and 0 < chance <= 1 + _ROUNDING):
                shown = str(chance) if is_number else repr(chance)
                raise NoughtsError(
                    f"{name} cannot play {square!r} with chance {shown} on {position}"
                )
            choices.append(Choice(whole_square(square), chance, *reason))
        total: Any = sum(choice.chance for choice in choices)
        if abs(total - 1) > _ROUNDING:
            raise NoughtsError(f"{name}'s chances on {position} add up to {float(total):g}, not 1")
        if math.isclose(total, 1):
            return choices
        return [choice._replace(chance=choice.chance / total) for choice in choices]


def whole_square(square: Any) -> int:
    """A plain int from any kind of integer, such as NumPy's."""
    try:
        return operator.index(square)
    except TypeError:
        raise wrong_kind("a square", "a whole number", square) from None


def draw_move(agent: Agent, position: State, rng: Random) -> Choice:
    return draw(agent.choices(position), rng)


def draw(choices: Sequence[Choice], rng: Random) -> Choice:
    return rng.choices(choices, [float(choice.chance) for choice in choices])[0]
