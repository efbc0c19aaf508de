"""How a game ends for one side, and how far off that end is."""

from enum import IntEnum
from typing import NamedTuple


class Result(IntEnum):
    LOSS = -1
    DRAW = 0
    WIN = 1

    def __str__(self) -> str:
        return self.name.lower()


class Value(NamedTuple):
    """The result for the side to move, and the moves by both sides until the game ends."""

    result: Result
    plies: int

    @property
    def preference(self) -> tuple[int, int]:
        """Higher is better: the best result, then the fastest win or the slowest loss."""
        return self.result, -self.result * self.plies

    @property
    def winner_moves(self) -> int:
        """How many more moves the winner makes."""
        return (self.plies + 1) // 2
