"""A function like a bot's `move`, as an agent in the caller's own process."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from game.core.agent import Choice
from game.core.errors import NoughtsError
from game.core.state import State
from game.play.bots.answers import BadAnswerError, read_answer

MoveFunction = Callable[[Any], object]
_REPEATS_WITH_DICE = 30


@dataclass(frozen=True)
class FunctionAgent:
    move: MoveFunction
    exact: bool = False  # For odds and audits, which one roll of its dice would make wrong.

    def choices(self, position: State) -> Sequence[Choice]:
        if position.finished:
            return ()
        dice = random.getstate() if self.exact else None
        chances = self._ask(position)
        if self.exact:
            repeats = 1 if random.getstate() == dice else _REPEATS_WITH_DICE
            if any(self._ask(position) != chances for _ in range(repeats)):
                raise NoughtsError(
                    f"{self._name} gave two answers on {position}, so nothing about it is exact; "
                    "have it return the list of moves that it picks from, or use match"
                )
        return [Choice(square, chance) for square, chance in chances.items()]

    @property
    def _name(self) -> str:
        return getattr(self.move, "__name__", "the function")

    def _ask(self, position: State) -> dict[int, Fraction]:
        try:
            weights = read_answer(self.move(position), position)
        except BadAnswerError as error:
            raise NoughtsError(f"{self._name} cannot move on {position}: {error}") from None
        except Exception as error:
            problem = f"{type(error).__name__}: {error}"
            raise NoughtsError(f"{self._name} raised {problem}, on {position}") from error
        total = sum(weights.values())
        return {square: Fraction(weights[square], total) for square in sorted(weights)}
