"""The Ultimate net, which reads one small board. See docs/ultimate.md."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.text import clean_name

INPUTS = 18
OUTPUTS = ("claim", "attack", "defence", "tempo")
BIG_BOARD = (
    *("corner in a line", "side in a line", "centre in a line"),
    *("corner alone", "side alone", "centre alone"),
    *("free move", "free choice"),
)


@dataclass(frozen=True, eq=False)
class UltimateNet:
    """Each pattern is laid on a small board in all eight orientations, and its answers are added.

    Input 2i is 1 where square i is ours, and input 2i+1 where it is theirs.
    """

    patterns: NDArray[np.float64]  # For each: a weight for each input, a bias, a weight an output.
    biases: NDArray[np.float64]  # One for each of OUTPUTS.
    big_board: NDArray[np.float64]  # One for each of BIG_BOARD.
    name: str = ""
    provenance: dict[str, Any] | None = None

    @classmethod
    def of(cls, numbers: NDArray[np.float64]) -> "UltimateNet":
        """The net whose patterns, biases and big-board weights are these, in that order."""
        patterns, biases, big_board = np.split(numbers, [-SHARED, -len(BIG_BOARD)])
        return cls(patterns.reshape(-1, PATTERN), biases, big_board)

    @property
    def hidden(self) -> int:
        """How many patterns it has."""
        return len(self.patterns)

    def named(self, fallback: str) -> "UltimateNet":
        """This net, called `fallback` if it has no name of its own."""
        return self if self.name else replace(self, name=clean_name(fallback).strip())


PATTERN = INPUTS + 1 + len(OUTPUTS)  # The numbers in one pattern,
SHARED = len(OUTPUTS) + len(BIG_BOARD)  # and those that belong to no pattern.
