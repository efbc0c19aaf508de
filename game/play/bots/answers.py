"""Reading what a bot's `move` returned."""

import operator
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Real
from typing import Any

from game.core.agent import Choice
from game.core.state import State
from game.ultimate.rules import UltimatePosition, why_not

MoveWeights = dict[int, int | Fraction]
_NUMBER = (int, Real)  # The first is far quicker to check.
_EXPECTED = "return a move, a list of moves or a dict of weights"


class BadAnswerError(Exception):
    """The message completes "it cannot move:"."""


def read_answer(answer: object, position: State) -> MoveWeights:
    """Each legal move that the answer names, with a weight above 0."""
    if answer is None:
        raise BadAnswerError(f"move returned None; {_EXPECTED}")
    weights: MoveWeights = {}
    try:
        for move, weight in _pairs(answer):
            if weight:
                weights[_legal(move, position)] = weight
    except BadAnswerError as error:
        if advice := _mistaken_for_moves(answer, position):
            raise BadAnswerError(f"{error}. {advice}") from None
        raise
    if not weights:
        raise BadAnswerError(f"move returned {_show(answer)}, which leaves no move to play")
    return weights


def doubt_about(answer: object, position: State) -> str:
    """A warning if this answer, which is legal, was evidently not meant as moves. Else ""."""
    match _numbers(answer):
        case [first, second] if isinstance(answer, tuple) and first == second:
            return _mistaken_for_moves(answer, position) if first in _side(position) else ""
        case [float(), int()] if isinstance(answer, tuple):
            return _mistaken_for_moves(answer, position)
        case numbers if len(numbers) >= 9 and set(numbers) <= {0, 1}:
            return _mistaken_for_moves(answer, position)
    return ""


def shares(weights: MoveWeights) -> str:
    """The same text for any two answers that mean the same.

    >>> shares({4: 6, 0: 2})
    '0:1/4 4:3/4'
    """
    total = sum(weights.values())
    return " ".join(f"{move}:{_share(weights[move], total)}" for move in sorted(weights))


@lru_cache(maxsize=1024)
def _share(weight: int | Fraction, total: int | Fraction) -> str:
    return str(Fraction(weight, total))


def _mistaken_for_moves(answer: object, position: State) -> str:
    """What else a list of moves may have been meant as, and what to return instead. Else ""."""
    numbers, meanings = _numbers(answer), []
    if len(numbers) == 2:
        side = _side(position)
        outer, inner = ("row", "column") if len(side) == 3 else ("board", "square")
        if all(number in side for number in numbers):
            meanings.append(f"a {outer} and a {inner}, return {len(side)} * {outer} + {inner}")
        has_score = isinstance(answer, tuple) or numbers[0] not in range(len(side) ** 2)
        if has_score and any(number in position.moves for number in numbers):
            meanings.append("a score and a move, return the move alone")
    elif len(numbers) in (9, 81) and set(numbers) <= {0, 1}:
        meanings.append("a 0 or 1 for each square, return the numbers of the squares with a 1")
    elif len(numbers) in (9, 81) and any(isinstance(number, float) for number in numbers):
        meanings.append("a score for each square, return the number of the best free square")
    if not meanings:
        return ""
    return f"{_show(answer)} is read as moves to pick from. If it is {'; if '.join(meanings)}"


def _side(position: State) -> range:
    """The values of each half of a move that is written as two numbers."""
    return range(9 if isinstance(position, UltimatePosition) else 3)


def _numbers(answer: Any) -> list[float]:
    """The numbers in a flat list, tuple or array. Anything else has none."""
    items = answer.tolist() if getattr(answer, "ndim", None) == 1 else answer
    if isinstance(items, list | tuple) and all(isinstance(each, _NUMBER) for each in items):
        return list(items)
    return []


def _pairs(answer: Any) -> Iterator[tuple[object, int | Fraction]]:
    if type(answer) is int:
        yield answer, 1
    elif isinstance(answer, Mapping):
        yield from ((move, _weight(move, weight)) for move, weight in answer.items())
    elif isinstance(answer, Choice):
        yield answer.square, 1
    elif isinstance(answer, Iterable) and not isinstance(answer, str | bytes):
        totals: dict[int, int | Fraction] = {}
        for each in [answer] if getattr(answer, "ndim", None) == 0 else answer:
            if isinstance(each, Choice):  # As from one of our agents, which may repeat a square.
                totals[each.square] = totals.get(each.square, 0) + _weight(each.square, each.chance)
            else:
                yield each, 1
        yield from totals.items()
    else:
        yield answer, 1


def _legal(given: Any, position: State) -> int:
    move = given if type(given) is int else _whole(given)
    if move in position.moves:
        return move
    if isinstance(position, UltimatePosition):
        cause = why_not(position, move)
    else:
        cause = "that square is taken" if 0 <= move < 9 else "squares go from 0 to 8"
    raise BadAnswerError(f"move returned {_show(move)}, an illegal move: {cause}")


def _whole(given: Any) -> int:
    if isinstance(given, float) and given.is_integer():
        return int(given)
    if not isinstance(given, bool):
        with suppress(TypeError):
            return operator.index(given)
    raise BadAnswerError(f"move returned {_show(given)}, which is not a move; {_EXPECTED}")


def _weight(move: object, given: Any) -> int | Fraction:
    weight = given.item() if getattr(given, "ndim", None) == 0 else given  # NumPy's numbers.
    if isinstance(weight, Real | Decimal):
        with suppress(ValueError):  # NaN and infinity.
            # By its digits, so that 0.1 is a tenth.
            exact = weight if isinstance(weight, int | Fraction) else Fraction(str(weight))
            if exact >= 0:
                return exact
    raise BadAnswerError(
        f"move gave {_show(move)} the weight {_show(weight)}; a weight is a number, 0 or more"
    )


def _show(value: object) -> str:
    return " ".join(reprlib.repr(value).split())
