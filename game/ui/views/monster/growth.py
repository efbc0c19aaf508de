"""How far a Nemesis has grown. Its parts are badges of rank; only its colours are its genes."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.lab.ancestry import Looks
from game.play.nemesis import BUDGETS, CREATURE_FACE, first_look

_FACE = re.compile(CREATURE_FACE + "([0-9a-f]{64}):?([0-9]{0,3}):?([0-9]{0,9})")
_GROWN_BEFORE_SEARCH, _GROWN_AT_SEARCH = 0.62, 0.68
_SLOWING = 0.86  # Each level with no search grows this share of what the one before did.


class Stage(IntEnum):
    """Each is named for the part that it adds."""

    SHELL = 0
    FEET = 1
    TEETH = 2
    BROWS = 3
    HORNS = 4
    TAIL = 5
    CLAWS = 6
    SPIKES = 7
    THIRD_EYE = 8
    WINGS = 9
    CROWN = 10


# The level and the search budget at which each stage begins. One that searches has all before it.
BEGINNINGS = dict(
    zip(
        Stage,
        [
            *((number, 0) for number in (1, 2, 3, 4, 5, 6, 8, 10)),
            *((0, nodes) for nodes in (BUDGETS[0], BUDGETS[len(BUDGETS) // 2], BUDGETS[-1])),
        ],
        strict=True,
    )
)


class Form(NamedTuple):
    look: bytes  # A hue and a shade for each patch of its hide.
    number: int = 1
    nodes: int = 0

    @property
    def looks(self) -> Looks:
        """(patches, 2)"""
        return np.frombuffer(self.look, np.uint8).reshape(-1, 2)

    @property
    def stage(self) -> Stage:
        return max(
            stage
            for stage, (number, nodes) in BEGINNINGS.items()
            if (self.nodes, self.number) >= (nodes, number)
        )

    @property
    def growth(self) -> float:
        """From 0 at level 1 to 1 at the last, and greater at every level."""
        if not self.nodes:
            return _GROWN_BEFORE_SEARCH * (1 - _SLOWING ** (self.number - 1))
        share = bisect_left(BUDGETS[:-1], self.nodes) / (len(BUDGETS) - 1)
        return _GROWN_AT_SEARCH + (1 - _GROWN_AT_SEARCH) * share


LAST_FORM = Form(first_look(0), 0, BUDGETS[-1])


def still_to_come(forms: Sequence[Form]) -> list[Form | None]:
    """A form for each later level that is sure to come. Their colours are not known.

    Until it searches a None stands for however many levels are still to be bred.
    """
    nodes = forms[-1].nodes if forms else 0
    searchers = [Form(first_look(0), 0, budget) for budget in BUDGETS if budget > nodes]
    first = [] if forms else [Form(first_look(0))]
    return [*searchers] if nodes else [*first, None, *searchers]


@lru_cache(maxsize=256)
def form_of(face: str) -> Form:
    """Read a `Level.face`. What an older or a damaged one lacks is taken to be as at level 1."""
    found = _FACE.fullmatch(face)
    if not found:
        return Form(first_look(0))
    return Form(bytes.fromhex(found[1]), max(1, int(found[2] or 1)), int(found[3] or 0))
