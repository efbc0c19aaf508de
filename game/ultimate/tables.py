"""What nets think of every small board, laid out for scoring. See docs/ultimate.md.

Only sums, products, quotients and square roots are used, which every computer rounds alike.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.ultimate.boards import CLOSED, Floats, catalogue
from game.ultimate.net import UltimateNet, Weights

KINDS = np.array([0, 1, 0, 1, 2, 1, 0, 1, 0])  # By board: corner, side or centre.
_LEAST_CLAIM = 1e-4  # On a board that can still be won, since claims are divided by.


class Tables(NamedTuple):
    """A row is for a net, a kind of board and a shape, as the side that just moved sees it.

    In a pair, the first is for that side and the second for the other side.
    """

    claims: Floats  # Pairs.
    swings: Floats  # Pairs: the share by which the other side's moving here changes each claim.
    worth: Floats  # To the side that just moved, apart from any line.
    tempo: Floats  # To the other side, of moving here, apart from any line. Closed: -infinity.
    free_move: Floats  # By net: a constant, and a multiple of the best board to move in.


def squash(values: NDArray[np.floating]) -> NDArray[np.floating]:
    """Any number, brought smoothly between -1 and 1."""
    return np.asarray(values / np.sqrt(1 + values * values))


def read_boards(nets: Sequence[UltimateNet]) -> Weights:
    """By output, net and shape, with all but the tempo brought between 0 and 1."""
    boards = catalogue()
    outputs = np.stack([net.think(boards.inputs) for net in nets], axis=1)
    outputs[:3] = (1 + squash(outputs[:3])) / 2
    outputs[0] = np.maximum(outputs[0], _LEAST_CLAIM) * boards.winnable
    closed = np.zeros((*outputs.shape[:2], len(CLOSED)))
    closed[0], closed[3] = (1, 0, 0), -np.inf
    return np.concatenate([closed, outputs], axis=2)


def tabulate(nets: Sequence[UltimateNet]) -> Tables:
    outputs = read_boards(nets)[:, :, None]
    ours = outputs[0]
    theirs, attack, defence, tempo = outputs[..., catalogue().swapped_shape]
    gain = attack * (1 - theirs) / np.maximum(theirs, _LEAST_CLAIM)
    weights = np.array([net.big_board for net in nets])
    in_line, alone = 2 * squash(weights[:, :3, None]), weights[:, 3:6, None] / 16
    each_kind = np.ones_like(in_line)
    return Tables(
        _pairs(in_line * ours, in_line * theirs),
        _pairs(each_kind * defence, each_kind * gain),
        (alone * (ours - theirs)).astype(np.float32).ravel(),
        (each_kind * tempo / 32).astype(np.float32).ravel(),
        _pairs(weights[:, 6] / 16, 1 + squash(weights[:, 7])),
    )


def _pairs(first: NDArray[np.floating], second: NDArray[np.floating]) -> Floats:
    return np.stack([first.ravel(), second.ravel()], axis=1, dtype=np.float32)
