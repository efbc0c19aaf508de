"""The exam as arrays, so that a whole population can sit it at once."""

from collections import Counter
from functools import cache

import numpy as np

from game.lab.genomes.boards import Boards
from game.lab.genomes.genome import Floats, Indices
from game.lab.tree import RaggedMax, game_tree
from game.noughts.agents.search import perfect_moves
from game.noughts.exam import BLOCK_SIZES, questions
from game.noughts.rules import Position, folding


class ExamArrays:
    """Some blocks of the exam. Positions in which every move is right are counted, not asked.

    Folded, it asks about one orientation of each position, which is enough for nets that treat
    all eight alike, and its boards are those of the folded game tree.
    """

    def __init__(self, blocks: range, folded: bool = False) -> None:
        fold = folding(folded)
        copies = Counter(fold(position) for position in questions() if position.marks in blocks)
        known: list[Position] = game_tree(True).positions if folded else []
        boards = {position: row for row, position in enumerate(known)}
        self.given = np.zeros(len(BLOCK_SIZES), dtype=np.float32)
        asked, right, wrong = [], [], []
        for position, count in copies.items():
            teacher = perfect_moves(position)
            if len(teacher) == len(position.moves):
                self.given[position.marks] += count
                continue
            rows = {
                square: boards.setdefault(fold(position.play(square)), len(boards))
                for square in position.moves
            }
            asked.append(position)
            right.append(sorted({rows[square] for square in teacher}))
            wrong.append(sorted({rows[square] for square in rows if square not in teacher}))
        self.size = len(asked)
        self._best_right, self._best_wrong = RaggedMax(right), RaggedMax(wrong)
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

    def correct(self, margins: Floats) -> Indices:
        """(nets, 8): right answers by block, counted as on the unfolded exam."""
        right = (margins > 0).astype(np.float32)
        counts: Indices = ((self._worth @ right).T + self.given).astype(np.intp)
        return counts


@cache
def exam_arrays(blocks: range = range(len(BLOCK_SIZES)), folded: bool = True) -> ExamArrays:
    return ExamArrays(blocks, folded)
