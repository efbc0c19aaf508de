"""Each game's exam, sorted by skill, as the lab's wall shows it. Sitting it changes no run.

question   a position in which a net is asked for its move
tile       the questions that are turns and mirrors of one another; in Ultimate, one question
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.lines import SQUARES, other
from game.core.results import Result
from game.core.state import State
from game.lab.genomes.genome import Floats, Indices
from game.lab.tree import game_tree
from game.noughts.agents.search import perfect_moves
from game.noughts.coach.verdicts import why_wrong
from game.noughts.exam import questions
from game.noughts.net.network import Net, encode
from game.noughts.rules import Position
from game.noughts.solver import analyse, solve
from game.ultimate.causes import what_it_cost
from game.ultimate.exam import HABITS, shipped_exam
from game.ultimate.net import UltimateNet
from game.ultimate.rules import UltimatePosition

_QUESTIONS_A_HABIT = 150  # With more, the tiles would be too small to see across a room.


class Skill(NamedTuple):
    name: str  # Completes "It nearly always ...".
    doing: str  # Completes "It is nearly always right, except at ...".
    about: str  # What its questions have in common.


class Answers(NamedTuple):
    """One net's, each of shape (questions,)."""

    moves: NDArray[np.int8]  # Of several that tie, a wrong one if there is one.
    right: NDArray[np.bool_]


class SkillExam(ABC):
    skills: Sequence[Skill]
    skill_of: Indices  # (tiles,), in rising order.
    tile_of: Indices  # (questions,)

    @abstractmethod
    def sit(self, net: Any) -> Answers:
        """`net` is one that the lab has bred for this game."""

    @abstractmethod
    def position(self, question: int) -> State: ...

    @abstractmethod
    def right_moves(self, question: int) -> Sequence[int]: ...

    @abstractmethod
    def why_wrong(self, question: int, move: int) -> str: ...

    def is_good_example(self, question: int) -> bool:
        """Whether a right answer to it plainly shows its skill."""
        return True

    def is_subtle(self, question: int, move: int) -> bool:
        """Whether the board alone would not show what is wrong with this wrong move."""
        return False

    @property
    def tile_counts(self) -> list[int]:
        return [int(tiles) for tiles in np.bincount(self.skill_of)]

    def skill(self, question: int) -> Skill:
        return self.skills[int(self.skill_of[self.tile_of[question]])]

    def right_by_tile(self, answers: Answers) -> NDArray[np.float64]:
        """(tiles,): the share of each one's questions that are right."""
        return np.bincount(self.tile_of, answers.right) / np.bincount(self.tile_of)

    def right_by_skill(self, answers: Answers) -> NDArray[np.float64]:
        """(skills,): the share of each one's questions that are right."""
        skills = self.skill_of[self.tile_of]
        return np.bincount(skills, answers.right) / np.bincount(skills)


class NoughtsExam(SkillExam):
    """All 4,298 positions, in 593 tiles. Each belongs to the first skill that applies to it."""

    skills = (
        Skill("Takes a win", "taking a win", "It can make three in a row at once."),
        Skill("Blocks", "blocking", "The other side has two in a row, and threatens to win."),
        Skill("Makes a fork", "making a fork", "It can make two threats with one move: a fork."),
        Skill("Stops a fork", "stopping a fork", "The other side could make two threats at once."),
        Skill("Plans ahead", "planning ahead", "The rest, such as openings: nothing is urgent."),
    )

    def __init__(self) -> None:
        folded = [position.canonical() for position in questions()]
        skills = {position: _first_skill(position) for position in dict.fromkeys(folded)}
        tiles = {position: n for n, position in enumerate(sorted(skills, key=skills.__getitem__))}
        self.skill_of = np.array([skills[position] for position in tiles])
        self.tile_of = np.array([tiles[position] for position in folded])

    def sit(self, net: Net) -> Answers:
        sums, after, is_right = self._answer_key
        # An evolved net's sums are exact, so a matrix product breaks no tie.
        for thresholds, weights in zip(net.thresholds, net.weights, strict=True):
            fired = sums >= thresholds.astype(np.float32)
            sums = fired.astype(np.float32) @ weights.astype(np.float32)
        scores = np.append(sums, np.float32(-np.inf)).take(after)
        tied = scores == scores.max(axis=0)
        wrong = tied & ~is_right
        right = ~wrong.any(axis=0)
        return Answers(np.where(right, tied, wrong).argmax(axis=0).astype(np.int8), right)

    def position(self, question: int) -> Position:
        return questions()[question]

    def right_moves(self, question: int) -> Sequence[int]:
        return perfect_moves(self.position(question))

    def why_wrong(self, question: int, move: int) -> str:
        fault, *_ = why_wrong(self.position(question), [move]).split(". ")
        return fault.removesuffix(".") + "."

    def is_good_example(self, question: int) -> bool:
        """Where the game is already lost, the best move need not be a block."""
        return solve(self.position(question)).result != Result.LOSS

    def is_subtle(self, question: int, move: int) -> bool:
        position = self.position(question)
        return analyse(position)[move].result == solve(position).result

    @cached_property
    def _answer_key(self) -> tuple[Floats, Indices, NDArray[np.bool_]]:
        """Every board as inputs, (boards, 18). Then, as (9, questions): the board that each
        square leads to, or -1 where it is taken, and whether it is a right move."""
        tree = game_tree(False)
        after = np.full((len(SQUARES), len(questions())), -1)
        is_right = np.zeros(after.shape, dtype=np.bool_)
        for question, position in enumerate(questions()):
            after[position.moves, question] = tree.children[tree.number(position)]
            is_right[perfect_moves(position), question] = True
        return np.array([encode(board) for board in tree.positions], np.float32), after, is_right


def _first_skill(position: Position) -> int:
    chances = (
        squares(mark)
        for squares in (position.winning_squares, position.fork_squares)
        for mark in (position.turn, other(position.turn))
    )
    return next((skill for skill, found in enumerate(chances) if found), 4)


class UltimateExam(SkillExam):
    """The first questions on each habit. Any move without the habit's fault is right."""

    skills = (  # In the order of HABITS.
        Skill(
            "Gives away no board",
            "guarding boards",
            "A move here would let the other side take a board.",
        ),
        Skill("Takes a board", "taking a board", "It can win a small board at once."),
        Skill(
            "Gives no free move",
            "denying free moves",
            "A move here would let the other side play anywhere.",
        ),
        Skill("Blocks", "blocking", "The other side has two in a row in a small board."),
        Skill(
            "Makes two in a row",
            "making two in a row",
            "It can make two in a row in a small board.",
        ),
    )

    def __init__(self) -> None:
        self._exam = shipped_exam().on(*HABITS, most=_QUESTIONS_A_HABIT)
        self.skill_of = self._exam.habits
        self.tile_of = np.arange(len(self.skill_of))

    def sit(self, net: UltimateNet) -> Answers:
        (moves,), (wrong,) = self._exam.sit([net])
        return Answers(moves.astype(np.int8), ~wrong)

    def position(self, question: int) -> UltimatePosition:
        return self._exam.questions[question].position

    def right_moves(self, question: int) -> Sequence[int]:
        faulty = self._exam.questions[question].faulty
        return [move for move in self.position(question).moves if move not in faulty]

    def why_wrong(self, question: int, move: int) -> str:
        position, habit = self.position(question), self._exam.questions[question].habit
        return f"Its move {what_it_cost(position, move, habit, other(position.turn))}."


_EXAMS: dict[str, Callable[[], SkillExam]] = {"noughts": NoughtsExam, "ultimate": UltimateExam}


@cache
def skill_exam(game: str) -> SkillExam:
    return _EXAMS[game]()
