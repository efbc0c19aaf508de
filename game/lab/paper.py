"""The exam as arrays, so that a whole population can sit it at once."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

import numpy as np

from game.lab.boards import Boards, Floats, Indices
from game.noughts.agents.search import perfect_moves
from game.noughts.exam import BLOCK_SIZES, questions
from game.noughts.rules import Position, folding


class _RaggedMax:
    """The maximum over each of many short lists of rows, without padding the lists."""

    def __init__(self, lists: Sequence[Sequence[int]]) -> None:
        # Longest first, so that the nth entries belong to a leading run of the lists.
        order = np.argsort([-len(rows) for rows in lists], kind="stable")
        self._columns = [
            np.array([lists[i][n] for i in order if len(lists[i]) > n])
            for n in range(len(lists[order[0]]))
        ]
        self._original_order = np.argsort(order)

    def __call__(self, values: Floats) -> Floats:
        best = values.take(self._columns[0], axis=0)
        for column in self._columns[1:]:
            leading = best[: len(column)]
            np.maximum(leading, values.take(column, axis=0), out=leading)
        return best.take(self._original_order, axis=0)


class Paper:
    """Some blocks of the exam. Positions in which every move is right are counted, not asked.

    A folded paper asks about one orientation of each position, which is enough for nets that
    treat all eight alike.
    """

    def __init__(self, blocks: range, folded: bool = False) -> None:
        fold = folding(folded)
        copies = Counter(fold(position) for position in questions() if position.marks in blocks)
        boards: dict[Position, int] = {}
        self.free_marks = np.zeros(len(BLOCK_SIZES), dtype=np.float32)
        asked, right, wrong = [], [], []
        for position, count in copies.items():
            teacher = perfect_moves(position)
            if len(teacher) == len(position.moves):
                self.free_marks[position.marks] += count
                continue
            rows = {
                square: boards.setdefault(fold(position.play(square)), len(boards))
                for square in position.moves
            }
            asked.append(position)
            right.append(sorted({rows[square] for square in teacher}))
            wrong.append(sorted({rows[square] for square in rows if square not in teacher}))
        self.size = len(asked)
        self._best_right, self._best_wrong = _RaggedMax(right), _RaggedMax(wrong)
        # (blocks, positions): what each right answer adds to each block's count.
        self._worth = np.zeros((len(BLOCK_SIZES), len(asked)), dtype=np.float32)
        for column, position in enumerate(asked):
            self._worth[position.marks, column] = copies[position]
        self.boards = Boards(list(boards), turned=folded)

    def margins(self, outputs: Floats) -> Floats:
        """(positions, nets): the best right move's output less the best wrong move's.

        `outputs` has shape (boards, nets). A position is right when its margin is above 0.
        """
        margins = self._best_right(outputs)
        margins -= self._best_wrong(outputs)
        return margins

    def marks(self, margins: Floats) -> Indices:
        """(nets, 8): right answers by block, counted as on the unfolded exam."""
        right = (margins > 0).astype(np.float32)
        counts: Indices = ((self._worth @ right).T + self.free_marks).astype(np.intp)
        return counts


@cache
def folded_paper() -> Paper:
    return Paper(range(len(BLOCK_SIZES)), folded=True)
