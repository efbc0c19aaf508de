"""What an agent would play in a position, and why, in a few words."""

from fractions import Fraction
from typing import NamedTuple

from game.core.agent import Agent, chances
from game.core.lines import SQUARE_NAMES
from game.core.phrases import name_squares
from game.noughts.coach.reasons import explain
from game.noughts.rules import Position

_MOST_NAMED = 5


class Intention(NamedTuple):
    chances: dict[int, Fraction]  # By square.
    squares: str  # The likeliest of them, in words.
    why: str


def intention(agent: Agent, position: Position) -> Intention:
    """Ask an agent about an unfinished position, without drawing a move."""
    odds = chances(agent, position)
    likeliest = [square for square, chance in odds.items() if chance == max(odds.values())]
    squares = name_squares(likeliest, "or")
    if len(likeliest) == len(position.moves) > 1:
        squares = "any free square"
    elif len(likeliest) > _MOST_NAMED:
        squares = f"anything but {name_squares(sorted({*position.moves} - {*likeliest}), 'or')}"
    if len(likeliest) < len(odds):
        squares = f"mostly {squares}"
    typical = max(
        agent.choices(position), key=lambda choice: (not choice.reason.slipped, choice.chance)
    )
    why = explain(position, typical).sentence
    if len(odds) > 1 and typical.reason.kind != "random":
        why = f"After playing {SQUARE_NAMES[typical.square]}: “{why}”"
    return Intention(odds, squares, why)
