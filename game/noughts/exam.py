"""The exam: every unfinished position with more than one free square. Perfect is the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from game.core.agent import Agent, chances
from game.core.stepwise import Steps, finish
from game.noughts.agents.search import perfect_moves
from game.noughts.rules import Position, all_positions

# Block n holds the positions with n marks. The tests derive all three figures.
BLOCK_SIZES = (1, 9, 72, 252, 756, 1140, 1372, 696)
PERFECT_SCORE = sum(BLOCK_SIZES)
GUESSING_SCORE = 1718


@dataclass(frozen=True)
class Grade:
    """How many positions a player gets right in each block."""

    blocks: tuple[int, ...]

    @property
    def score(self) -> int:
        return sum(self.blocks)

    @property
    def age(self) -> int:
        """The number of leading blocks passed without a miss."""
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
