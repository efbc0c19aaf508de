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
_LEAST_CLAIM = 1e-4  # For a board that can still be won. Scoring divides by claims.


class Tables(NamedTuple):
    """A row is for one net, kind of board and shape, in that order: rows = nets × 3 × shapes.

    Shapes are as the mover sees them. An axis of 2 is the mover and then the other side.
    """

    claims: Floats  # (rows, 2)
    swings: Floats  # (rows, 2) The share by which each claim changes if the other side moves here.
    worth: Floats  # (rows,) To the mover, apart from any line.
    tempo: Floats  # (rows,) To the other side, of moving here, apart from lines. Closed: -infinity.
    free_move: Floats  # (nets, 2) What one costs: a constant, and a multiple of the best gain.


def squash(values: NDArray[np.floating]) -> NDArray[np.floating]:
    """Any number, brought smoothly between -1 and 1."""
    return np.asarray(values / np.sqrt(1 + values * values))


def read_boards(nets: Sequence[UltimateNet]) -> Weights:
    """(4, nets, shapes): each net's claim, attack and defence, from 0 to 1, and its tempo."""
    boards = catalogue()
    outputs = np.stack([net.think(boards.inputs) for net in nets], axis=1)
    outputs[:3] = (1 + squash(outputs[:3])) / 2
    outputs[0] = np.maximum(outputs[0], _LEAST_CLAIM) * boards.winnable
    closed = np.zeros((*outputs.shape[:2], len(CLOSED)))
    closed[0], closed[3] = (1, 0, 0), -np.inf
    return np.concatenate([closed, outputs], axis=2)


def tabulate(nets: Sequence[UltimateNet]) -> Tables:
    """Run the nets on every shape of board, so that scoring only has to look things up."""
    outputs = read_boards(nets)[:, :, None]  # (4, nets, 1, shapes)
    ours = outputs[0]
    theirs, attack, defence, tempo = outputs[..., catalogue().swapped_shape]
    gain = attack * (1 - theirs) / np.maximum(theirs, _LEAST_CLAIM)
    weights = np.array([net.big_board for net in nets])
    in_line, alone = 2 * squash(weights[:, :3, None]), weights[:, 3:6, None] / 16
    each_kind = np.ones_like(in_line)  # (nets, 3, 1)
    return Tables(
        _pairs(in_line * ours, in_line * theirs),
        _pairs(each_kind * defence, each_kind * gain),
        (alone * (ours - theirs)).astype(np.float32).ravel(),
        (each_kind * tempo / 32).astype(np.float32).ravel(),
        _pairs(weights[:, 6] / 16, 1 + squash(weights[:, 7])),
    )


def _pairs(first: NDArray[np.floating], second: NDArray[np.floating]) -> Floats:
    """Two arrays of one shape, flattened into the columns of (size, 2)."""
    return np.stack([first.ravel(), second.ravel()], axis=1, dtype=np.float32)
