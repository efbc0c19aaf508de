"""The encoding of a board, and the forward pass."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.errors import FormatError, wrong_kind
from game.core.lines import SYMMETRIES
from game.core.text import clean_name
from game.noughts.rules import Position

INPUTS = 18
INPUT_THRESHOLD = 0.5

# (8, 18): row s lists the inputs in the order that SYMMETRIES[s] puts them in.
INPUT_SYMMETRIES = np.array(
    [[2 * square + side for square in order for side in (0, 1)] for order in SYMMETRIES]
)


def encode(after: Position) -> list[bool]:
    """A board as a net's 18 inputs, two for each square.

    Input 2i is on if the side that just moved holds square i, and 2i+1 if the other side does.
    """
    sides = "OX" if after.turn == "X" else "XO"
    return [cell == side for cell in after.cells for side in sides]


class Thought(NamedTuple):
    """What a net did with one board: which neurons fired, inputs first, and its score."""

    fired: list[NDArray[np.bool_]]  # (neurons,) for each layer but the output.
    output: float


@dataclass(frozen=True, eq=False)
class Net:
    """A feed-forward net that scores the board after a move.

    thresholds[layer]: (neurons,). A neuron fires if its total reaches its threshold.
    weights[layer]: (neurons, neurons of the next layer). What each adds there if it fires.

    Layer 0 is the 18 inputs. The last layer is one neuron, whose total is the score.
    """

    thresholds: tuple[NDArray[np.float64], ...]
    weights: tuple[NDArray[np.float64], ...]
    name: str = ""
    provenance: dict[str, Any] | None = None  # How it was made, as JSON. It is kept, not trusted.

    def __post_init__(self) -> None:
        if not isinstance(self.name, str):
            raise wrong_kind("a net's name", "text", self.name)
        for part in ("thresholds", "weights"):
            try:
                layers = tuple(np.asarray(layer, np.float64) for layer in getattr(self, part))
            except (TypeError, ValueError, OverflowError):
                raise FormatError(f"a net's {part} must be arrays of numbers") from None
            if any(np.isnan(layer).any() for layer in layers):
                raise FormatError(f"a net's {part} must be numbers, not NaN")
            object.__setattr__(self, part, layers)
        if any(layer.ndim != 1 for layer in self.thresholds) or self.layers[0] != INPUTS:
            raise FormatError(f"a net has a row of thresholds a layer, with {INPUTS} in the first")
        shapes, expected = [layer.shape for layer in self.weights], list(pairwise(self.layers))
        if shapes != expected:
            raise FormatError(f"this net's weights have shapes {shapes}, expected {expected}")

    @property
    def layers(self) -> tuple[int, ...]:
        """Neurons by layer, such as (18, 27, 9, 1)."""
        return (*(len(layer) for layer in self.thresholds), 1)

    @property
    def hidden(self) -> int:
        return sum(self.layers[1:-1])

    def named(self, fallback: str) -> "Net":
        """This net, called `fallback` if it has no name of its own."""
        return self if self.name else replace(self, name=clean_name(fallback).strip())

    def think(self, after: Position) -> Thought:
        """Score the board `after` a move, for the side that made it."""
        sums = np.array(encode(after), dtype=np.float64)
        fired = []
        for thresholds, weights in zip(self.thresholds, self.weights, strict=True):
            fired.append(sums >= thresholds)
            rows = weights[fired[-1]]
            # Adding rows in order, unlike a matrix product, rounds the same way on every
            # board and machine. Ties decide moves, so the last bit matters.
            sums = rows.cumsum(axis=0)[-1] if len(rows) else np.zeros(weights.shape[1])
        return Thought(fired, float(sums[0]))
