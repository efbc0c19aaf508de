"""Which first-layer neurons fire on which boards: where evolution spends most of its time."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.lab.genomes.genome import GRID, Floats, Indices
from game.lab.tree import game_tree
from game.noughts.net.network import INPUT_SYMMETRIES, INPUTS, encode
from game.noughts.rules import Position

_HEAD = 10  # The inputs of the first five squares.


class Boards:
    """Boards as pairs of halves. Thousands of boards share a few hundred halves, so a neuron's
    sum is worked out once for each half, and the rest is two look-ups and a comparison.

    With `turned`, `fire` goes through the list in each of the 8 orientations.
    """

    def __init__(self, positions: Sequence[Position], turned: bool) -> None:
        self.count = len(positions)
        inputs = np.array([encode(position) for position in positions], dtype=np.float32)
        if turned:
            inputs = np.concatenate([inputs[:, order] for order in INPUT_SYMMETRIES])
        heads, self._head = _distinct(inputs[:, :_HEAD])
        tails, tail = _distinct(inputs[:, _HEAD:])
        self._tail = tail + len(heads)
        # A neuron fires where: the head's sum >= the threshold - the tail's sum.
        self._halves = np.zeros((len(heads) + len(tails), INPUTS + 1), dtype=np.float32)
        self._halves[: len(heads), :_HEAD] = heads * GRID
        self._halves[len(heads) :, _HEAD:INPUTS] = -tails * GRID
        self._halves[len(heads) :, INPUTS] = GRID

    def fire(self, neurons: Floats) -> NDArray[np.bool_]:
        """(boards, neurons), for neurons of shape (n, 19): 18 weights and a threshold."""
        sums = (self._halves @ neurons.T).astype(np.int16)
        return sums.take(self._head, axis=0) >= sums.take(self._tail, axis=0)


@cache
def every_board(folded: bool) -> Boards:
    """The positions of the game tree, by their numbers in it."""
    return Boards(game_tree(folded).positions, turned=folded)


def _distinct(rows: Floats) -> tuple[Floats, Indices]:
    codes = rows @ 2.0 ** np.arange(rows.shape[1])
    _, first, places = np.unique(codes, return_index=True, return_inverse=True)
    return rows[first], places
