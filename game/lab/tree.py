"""The 3×3 game as arrays: its positions by number, and the moves between them."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from game.noughts.rules import Position, all_positions, folding

N = TypeVar("N", bound=np.generic)


class NumberedTree:
    """Emptiest first, so the empty board is 0. Folded, it has one orientation of each position."""

    def __init__(self, folded: bool) -> None:
        self._fold = folding(folded)
        self.positions = list(dict.fromkeys(map(self._fold, all_positions())))
        self._numbers = {position: number for number, position in enumerate(self.positions)}
        self.children = [
            [self.number(position.play(square)) for square in position.moves]
            for position in self.positions
        ]
        self.marks = np.array([position.marks for position in self.positions])
        self.won = np.array([position.winner is not None for position in self.positions])

        # Every move, in the order of the positions that it is made from.
        counts = np.array([len(children) for children in self.children])
        self._from = np.repeat(np.arange(len(counts)), counts)
        self._to = np.concatenate([children for children in self.children if children])
        self._counts = counts[counts > 0]
        self._firsts = self._counts.cumsum() - self._counts
        self._by_marks = np.searchsorted(self.marks[self._from], np.arange(10)).tolist()

    def number(self, position: Position) -> int:
        return self._numbers[self._fold(position)]

    def chance_of_losing(self, outputs: NDArray[np.float32]) -> float:
        """Of a net with this output for each position, to a random player, over both seats.

        A random player tries every line, so this is 0 exactly when the net cannot be beaten.
        """
        scores = outputs[self._to]
        tied = scores == np.maximum.reduceat(scores, self._firsts).repeat(self._counts)
        chosen = tied / np.add.reduceat(tied, self._firsts, dtype=np.intp).repeat(self._counts)
        guessed = 1 / self._counts.repeat(self._counts)
        lost = 0.0
        for seat in (0, 1):
            reached: NDArray[Any] = np.ones(1)
            for marks in range(9):
                moves = slice(*self._by_marks[marks : marks + 2])
                is_own = marks % 2 == seat
                flow = reached[self._from[moves]] * (chosen if is_own else guessed)[moves]
                reached = np.bincount(self._to[moves], flow, len(self.positions))
                if not is_own:
                    lost += reached[self.won].sum()
        return lost / 2


@cache
def game_tree(folded: bool) -> NumberedTree:
    return NumberedTree(folded)


class RaggedMax:
    """The maximum over each of many short lists of rows, without padding the lists."""

    def __init__(self, lists: Sequence[Sequence[int]]) -> None:
        # Longest first, so that the nth entries belong to a leading run of the lists.
        order = np.argsort([-len(rows) for rows in lists], kind="stable")
        self._columns = [
            np.array([lists[i][n] for i in order if len(lists[i]) > n])
            for n in range(len(lists[order[0]]))
        ]
        self._original_order = np.argsort(order)

    def __call__(self, values: NDArray[N]) -> NDArray[N]:
        best = values.take(self._columns[0], axis=0)
        for column in self._columns[1:]:
            leading = best[: len(column)]
            np.maximum(leading, values.take(column, axis=0), out=leading)
        return best.take(self._original_order, axis=0)
