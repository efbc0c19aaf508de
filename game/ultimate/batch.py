"""The rules again, for thousands of positions at once. Self-play and search both run on this."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.lines import FREE, SQUARES
from game.ultimate.boards import PLACES, Flags, Indices, catalogue
from game.ultimate.rules import UltimatePosition

_BOARDS = np.arange(9)


class Moves(NamedTuple):
    """Every legal move of a batch, in order of position and then of move."""

    position: Indices
    number: Indices  # 0 to 80.
    board: Indices
    square: Indices
    code: Indices  # The small board afterwards, as the mover sees it.


class Batch(NamedTuple):
    codes: NDArray[np.int16]  # By position and board, as the side to move sees them.
    sent_to: Indices  # The last move's square, or -1 before the first move.

    @classmethod
    def of(cls, positions: Sequence[UltimatePosition]) -> "Batch":
        digits = [
            [0 if cell == FREE else 1 if cell == position.turn else 2 for cell in position.cells]
            for position in positions
        ]
        codes = np.reshape(digits, (-1, len(SQUARES), len(SQUARES))) @ PLACES
        sent_to = [position.history[-1] % 9 if position.history else -1 for position in positions]
        return cls(codes.astype(np.int16), np.array(sent_to))

    def only(self, chosen: Indices | Flags | slice) -> "Batch":
        return Batch(self.codes[chosen], self.sent_to[chosen])

    def moves(self) -> Moves:
        """A won game is not noticed here: its last move's score says so."""
        boards = catalogue()
        is_open = boards.is_open.take(self.codes)
        sent = self.sent_to[:, None] == _BOARDS
        bound = is_open.take(9 * np.arange(len(sent)) + self.sent_to) & (self.sent_to >= 0)
        playable = np.flatnonzero(is_open & (sent | ~bound[:, None]))
        codes = self.codes.take(playable)
        free = np.flatnonzero(boards.free.take(codes, axis=0))
        row = free // 9
        square, place = free - 9 * row, playable.take(row)
        position = place // 9
        board = place - 9 * position
        after = codes.take(row) + PLACES.take(square)
        return Moves(position, 9 * board + square, board, square, after)


def play(codes: NDArray[np.int16], moves: Indices) -> Batch:
    """The positions after one legal move in each."""
    board = moves // 9
    square = moves - 9 * board
    after = catalogue().swapped.take(codes)
    after.ravel()[9 * np.arange(len(moves)) + board] += (2 * PLACES).astype(np.int16).take(square)
    return Batch(after, square)
