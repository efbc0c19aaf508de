"""What an agent is, and the one function that draws a move from it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple, Protocol

from game.core.errors import NoughtsError
from game.core.lines import Line
from game.core.results import Value
from game.core.state import State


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


def evenly(squares: Iterable[int] | Mapping[int, Reason]) -> tuple[Choice, ...]:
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
        choices, name = self.agent.choices(position), type(self.agent).__name__
        if not isinstance(choices, Sequence) or not all(isinstance(c, Choice) for c in choices):
            raise NoughtsError(f"{name}.choices must return Choice values, as evenly(squares) does")
        for square, chance, _ in choices:
            if square not in position.moves or chance < 0:
                raise NoughtsError(
                    f"{name} cannot play {square} with chance {chance} on {position}"
                )
        if not math.isclose(total := sum(float(choice.chance) for choice in choices), 1):
            raise NoughtsError(f"{name}'s chances on {position} add up to {total:g}, not 1")
        return choices


def draw_move(agent: Agent, position: State, rng: Random) -> Choice:
    choices = agent.choices(position)
    return rng.choices(choices, [float(choice.chance) for choice in choices])[0]
