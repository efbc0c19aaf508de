"""What a person is asked to do against an opponent."""

from typing import NamedTuple

from game.core.results import Result


class Goal(NamedTuple):
    wording: str
    results: tuple[Result, ...]  # Any of these meets it.
    stars: int  # With 2, there is one for each mark.

    @property
    def avoids_lines(self) -> bool:
        """Whether both sides are trying to make the other one win."""
        return Result.WIN not in self.results


WIN = Goal("Win", (Result.WIN,), 1)
WIN_TWICE = Goal("Win as X and O", (Result.WIN,), 2)
HOLD = Goal("Draw as X and O", (Result.DRAW, Result.WIN), 2)
FRIENDLY = Goal("Your bot", (Result.WIN,), 0)
AVOID_WINNING = Goal("Avoid winning", (Result.DRAW, Result.LOSS), 1)
