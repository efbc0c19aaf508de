"""Ultimate's exam: positions from real games that tempt a player into one of five bad habits.

habit     one of the Coach's plain causes, as in `causes.merits`
question  a position in which some move has the habit's fault, and the Coach's choice does not
rate      the share of a habit's questions on which a net's favourite move has the fault
"""

import json
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.assets import asset
from game.ultimate.batch import Batch, Moves
from game.ultimate.boards import Flags, Indices
from game.ultimate.causes import lacks, merits
from game.ultimate.evidence import glance
from game.ultimate.move_effects import effects_of
from game.ultimate.net import UltimateNet
from game.ultimate.rules import MOVES, UltimatePosition
from game.ultimate.scoring import score
from game.ultimate.tables import tabulate

FORMAT, VERSION = "noughts-ultimate-exam", 1
HABITS = ("gives-board", "passes-board", "free-move", "misses-block", "misses-two")


class Question(NamedTuple):
    habit: str
    history: tuple[int, ...]  # The moves so far.
    better: int  # The Coach's choice.
    faulty: tuple[int, ...]  # The moves that have the fault. Any other is a right answer.

    @property
    def position(self) -> UltimatePosition:
        return UltimatePosition(self.history)


class Answers(NamedTuple):
    """Both have shape (nets, questions)."""

    moves: Indices  # Each net's favourite. Of several that tie, a faulty one if there is one.
    wrong: Flags  # Whether it has the question's fault.


class Exam:
    def __init__(self, questions: Iterable[Question]) -> None:
        self.questions = tuple(questions)
        self.habits = np.array([HABITS.index(each.habit) for each in self.questions])

    def sit(self, nets: Sequence[UltimateNet]) -> Answers:
        """Each net answers every question, looking one move ahead."""
        batch, moves, precedence = self._layout
        tables, count = tabulate(nets), len(self.questions)
        firsts = moves.position.searchsorted(np.arange(count))
        answers = np.empty((len(nets), count), np.intp)
        for place in range(len(nets)):
            values = score(tables, batch, moves, np.full(count, place)).values
            is_best = values == np.maximum.reduceat(values, firsts).take(moves.position)
            answers[place] = np.maximum.reduceat(precedence * is_best, firsts)
        return Answers(answers % len(MOVES), answers >= len(MOVES))

    def rates(self, nets: Sequence[UltimateNet]) -> NDArray[np.float64]:
        """(nets, habits), in the order of HABITS."""
        wrong = self.sit(nets).wrong
        rows = [wrong[:, self.habits == row].mean(axis=1) for row in range(len(HABITS))]
        return np.stack(rows, axis=1)

    def on(self, *habits: str, most: int | None = None) -> "Exam":
        """The questions on these habits, in that order: the first `most` of each, or all."""
        rows = ([each for each in self.questions if each.habit == habit] for habit in habits)
        return Exam(question for row in rows for question in row[:most])

    @cached_property
    def _layout(self) -> tuple[Batch, Moves, Indices]:
        """The positions, all their moves, and a precedence for each move: faulty ones win ties."""
        batch = Batch.of([each.position for each in self.questions])
        moves, faulty = batch.moves(), np.zeros((len(self.questions), len(MOVES)), np.bool_)
        for row, question in zip(faulty, self.questions, strict=True):
            row[list(question.faulty)] = True
        return batch, moves, moves.number + len(MOVES) * faulty[moves.position, moves.number]


def faulty_moves(position: UltimatePosition, habit: str) -> tuple[int, ...]:
    return tuple(move for move in position.moves if lacks(effects_of(position, move), habit))


def questions_at(position: UltimatePosition, habits: Sequence[str] = HABITS) -> list[Question]:
    """Those that a position asks, by the Coach's glance: none once the end is in sight."""
    best = glance(position)[0]
    if best.proven:
        return []
    better = best.moves[0]
    merited = merits(effects_of(position, better), "")
    return [
        Question(habit, position.history, better, faulty)
        for habit in habits
        if habit in merited and (faulty := faulty_moves(position, habit))
    ]


@cache
def shipped_exam() -> Exam:
    """As many questions for each habit, in the order of HABITS."""
    rows = json.loads(asset("ultimate-exam.json").read_bytes())["questions"]
    return Exam(
        Question(habit, tuple(moves), better, tuple(faulty))
        for habit in HABITS
        for moves, better, faulty in rows[habit]
    )
