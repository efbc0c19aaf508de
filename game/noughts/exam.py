"""The exam that marks a player: the 4,298 unfinished positions that offer a choice of squares.

teacher   the Perfect opponent, whose moves are the right answers
block     the positions with the same number of marks
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from game.core.agent import Agent, chances
from game.core.stepwise import Steps, finish
from game.noughts.agents.search import perfect_moves
from game.noughts.rules import Position, all_positions

# The tests derive all three figures.
BLOCK_SIZES = (1, 9, 72, 252, 756, 1140, 1372, 696)
PERFECT_SCORE = sum(BLOCK_SIZES)
GUESSING_SCORE = 1718  # What one random move in each position scores, on average.


@dataclass(frozen=True)
class Grade:
    """How many positions a player gets right in each block."""

    blocks: tuple[int, ...]

    @property
    def score(self) -> int:
        return sum(self.blocks)

    @property
    def age(self) -> int:
        """The fewest marks on a board that it gets wrong, or 8 if there is no such board."""
        failed = (n for n, size in enumerate(BLOCK_SIZES) if self.blocks[n] < size)
        return next(failed, len(BLOCK_SIZES))

    @property
    def perfect(self) -> bool:
        return self.score == PERFECT_SCORE


@cache
def questions() -> Sequence[Position]:
    """The 4,298 positions, block by block."""
    return tuple(position for position in all_positions() if len(position.moves) > 1)


def is_right(agent: Agent, position: Position) -> bool:
    """Whether every move that the agent might make here is one of the teacher's."""
    return set(chances(agent, position)) <= set(perfect_moves(position))


def grade(agent: Agent) -> Grade:
    return finish(grade_in_steps(agent))


def grade_in_steps(agent: Agent) -> Steps[Grade]:
    blocks = [0] * len(BLOCK_SIZES)
    for position in questions():
        blocks[position.marks] += is_right(agent, position)
        yield
    return Grade(tuple(blocks))
