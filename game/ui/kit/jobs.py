"""Long sums done a little each frame, so that no frame stalls."""

import time

from game.core.stepwise import Steps
from game.noughts.agents.search import perfect_moves
from game.noughts.rules import walk
from game.noughts.solver import solve

_SECONDS_A_FRAME = 0.003


class Job:
    def __init__(self, steps: Steps[None]) -> None:
        self._steps = steps
        self.done = False

    def advance(self, seconds: float = _SECONDS_A_FRAME) -> None:
        deadline = time.perf_counter() + seconds
        for _ in self._steps:
            if time.perf_counter() > deadline:
                return
        self.done = True

    def rest(self) -> Steps[None]:
        """The steps not yet taken, for another job that needs them done first."""
        for _ in self._steps:  # With `yield from`, dropping that job would end this one.
            yield


def solve_everything() -> Steps[None]:
    """Fill the solver's caches from the endings back, so that no step recurses far."""
    for position in walk():
        perfect_moves(position)
        solve(position, True)  # Loser's.
        yield
