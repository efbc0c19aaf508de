"""Every small board, worked out once.

code      a board in base 3, seen by one side: digit i is 1 where square i is ours, 2 where theirs
shape     a number shared by the boards that give a net the same inputs; closed boards come first
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.lines import LINES

Indices = NDArray[np.intp]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

PLACES = 3 ** np.arange(9)
WON, LOST, FULL = CLOSED = range(3)  # The shapes of closed boards.
_LIVE_LINES = ((0, 0), (1, 0), (2, 0), (0, 1), (0, 2))  # Our marks and theirs, in INPUTS' order.


class Catalogue(NamedTuple):
    swapped: NDArray[np.int16]  # (codes,) The same board's code as the other side sees it.
    shape: Indices  # (codes,)
    free: Flags  # (codes, 9) Whether each square can be played. Never on a closed board.
    is_open: Flags  # (codes,)
    swapped_shape: Indices  # (shapes,) The same shape as the other side sees it.
    inputs: NDArray[np.float64]  # (7, open shapes) What a net is given.
    winnable: Flags  # (open shapes,) Whether some line has none of their marks.


@cache
def catalogue() -> Catalogue:
    """The facts about all 3⁹ codes, and about the shapes that they fall into."""
    digits = (np.arange(3**9)[:, None] // PLACES % 3).astype(np.int8)
    ours, theirs = ((digits == side)[:, LINES].sum(axis=2, dtype=np.int8) for side in (1, 2))
    won, lost = (ours == 3).any(axis=1), (theirs == 3).any(axis=1)
    is_open = ~won & ~lost & (digits == 0).any(axis=1)
    counts = np.array([((ours == a) & (theirs == b)).sum(axis=1) for a, b in _LIVE_LINES])
    keys = 9 ** np.arange(len(counts)) @ counts
    _, first, open_shape = np.unique(keys[is_open], return_index=True, return_inverse=True)
    examples = np.flatnonzero(is_open)[first]

    shape = np.select([won, lost], [WON, LOST], FULL)
    shape[is_open] = len(CLOSED) + open_shape
    swapped = (-digits % 3 @ PLACES).astype(np.int16)
    counts = counts[:, examples]
    return Catalogue(
        swapped,
        shape,
        (digits == 0) & is_open[:, None],
        is_open,
        np.concatenate([[LOST, WON, FULL], shape[swapped[examples]]]),
        np.concatenate([counts, counts[[2, 4]] > 0]) / 4,
        counts[:3].sum(axis=0) > 0,
    )
