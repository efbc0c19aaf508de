"""Every small board, worked out once.

code      a board in base 3, seen by one side: digit i is 1 where square i is ours, 2 where theirs
shape     a number that the eight orientations of a board share; the closed boards come first
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.lines import LINES, SYMMETRIES

Indices = NDArray[np.intp]
Floats = NDArray[np.float32]
Flags = NDArray[np.bool_]

PLACES = 3 ** np.arange(9)
WON, LOST, FULL = CLOSED = range(3)  # The shapes of closed boards.


class Catalogue(NamedTuple):
    swapped: NDArray[np.int16]  # By code: the same board as the other side sees it.
    shape: Indices  # By code.
    free: Flags  # By code and square: whether it can be played. Never on a closed board.
    room: NDArray[np.int8]  # By code: how many squares can be played.
    swapped_shape: Indices  # By shape.
    inputs: Floats  # By orientation and open shape: the net's 18 inputs.
    winnable: Flags  # By open shape: whether some line has none of their marks.


@cache
def catalogue() -> Catalogue:
    digits = (np.arange(3**9)[:, None] // PLACES % 3).astype(np.int8)
    ours, theirs = digits == 1, digits == 2
    won, lost = (side[:, LINES].all(axis=2).any(axis=1) for side in (ours, theirs))
    is_open = ~won & ~lost & (digits == 0).any(axis=1)
    least = np.min([digits[is_open][:, order] @ PLACES for order in SYMMETRIES], axis=0)
    examples, open_shape = np.unique(least, return_inverse=True)

    shape = np.select([won, lost], [WON, LOST], FULL)
    shape[is_open] = len(CLOSED) + open_shape
    swapped = ((2 * ours + theirs) @ PLACES).astype(np.int16)
    free = (digits == 0) & is_open[:, None]
    marks = np.stack([ours[examples], theirs[examples]], axis=2)
    return Catalogue(
        swapped,
        shape,
        free,
        free.sum(axis=1, dtype=np.int8),
        np.concatenate([[LOST, WON, FULL], shape[swapped[examples]]]),
        np.array([marks[:, order].reshape(-1, 18) for order in SYMMETRIES], dtype=np.float32),
        ~theirs[examples][:, LINES].any(axis=2).all(axis=1),
    )
