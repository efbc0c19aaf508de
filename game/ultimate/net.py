"""The Ultimate net, which reads one small board. See docs/ultimate.md."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.core.text import clean_name

Weights = NDArray[np.float64]

INPUTS = (
    *("empty lines", "our lines of one", "our lines of two"),
    *("their lines of one", "their lines of two"),
    *("any line of two of ours", "any line of two of theirs"),
)
OUTPUTS = ("claim", "attack", "defence", "tempo")
BIG_BOARD = (
    *("corner in a line", "side in a line", "centre in a line"),
    *("corner alone", "side alone", "centre alone"),
    *("free move", "free choice"),
)


@dataclass(frozen=True, eq=False)
class UltimateNet:
    """One hidden layer of rectified neurons. The outputs read both it and the inputs."""

    neurons: Weights  # (hidden, 8): a weight for each of INPUTS, then a bias.
    outputs: Weights  # (4, 8 + hidden): the same, then a weight for each neuron.
    big_board: Weights  # (8,): in the order of BIG_BOARD.
    name: str = ""
    provenance: dict[str, Any] | None = None
    nodes: int | None = None  # Positions that it searches for a move, if its file says.
    notice: str = ""  # What was ignored as its file was read.

    @staticmethod
    def size(hidden: int) -> int:
        """How many weights a net has in all."""
        return (hidden + len(OUTPUTS)) * (len(INPUTS) + 1) + hidden * len(OUTPUTS) + len(BIG_BOARD)

    @classmethod
    def of(cls, hidden: int, weights: Weights) -> "UltimateNet":
        """Cut `weights`: (size(hidden),) into neurons, outputs and big_board, in that order."""
        first, last = hidden * (len(INPUTS) + 1), -len(BIG_BOARD)
        neurons, outputs = weights[:first], weights[first:last]
        return cls(neurons.reshape(hidden, -1), outputs.reshape(len(OUTPUTS), -1), weights[last:])

    @property
    def hidden(self) -> int:
        return len(self.neurons)

    def named(self, fallback: str) -> "UltimateNet":
        """This net, called `fallback` if it has no name of its own."""
        return self if self.name else replace(self, name=clean_name(fallback).strip())

    def think(self, inputs: Weights) -> Weights:
        """The outputs, (4, boards), for `inputs`: (7, boards).

        Evolved weights are in 64ths, so these sums are exact in whatever order they are added.
        """
        sources = np.concatenate([inputs, np.ones((1, inputs.shape[1]))])
        fired = np.maximum(self.neurons @ sources, 0) / 4
        return np.asarray(self.outputs @ np.concatenate([sources, fired]))
