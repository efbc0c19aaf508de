"""How long bots take over their moves, and so which of them everyone is waiting for."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from game.core.text import plural

_REPORT_SECONDS = 0.5
_EVIDENCE_SECONDS = 3  # Of thinking, so that one slow first move does not condemn a bot.
_SLOW_MOVE_SECONDS = 0.05
_LONG_WAIT_SECONDS = 20


class Thinking(NamedTuple):
    """Some more moves by a bot, and the time that they took."""

    entrant: int
    moves: int
    seconds: float


class Stopwatch:
    """Adds up one bot's moves where it plays, and reports them now and then."""

    def __init__(self, entrant: int, report: Callable[[Thinking], None]) -> None:
        self._report, self._sum = report, Thinking(entrant, 0, 0)

    def add(self, seconds: float) -> None:
        entrant, moves, total = self._sum
        self._sum = Thinking(entrant, moves + 1, total + seconds)
        if self._sum.seconds >= _REPORT_SECONDS:
            self.flush()

    def flush(self) -> None:
        if self._sum.moves:
            self._report(self._sum)
            self._sum = Thinking(self._sum.entrant, 0, 0)


class Wait(NamedTuple):
    entrant: int
    seconds: float

    def words(self, name: str) -> str:
        """
        >>> Wait(0, 400).words("Ann"), Wait(0, 9000).words("Ann")
        ('Waiting for Ann: about 7 minutes left', 'Waiting for Ann: about 2 hours left')
        """
        minutes = max(1, round(self.seconds / 60))
        left = plural(minutes, "minute") if minutes < 100 else plural(round(minutes / 60), "hour")
        return f"Waiting for {name}: about {left} left"


class Pace:
    def __init__(self) -> None:
        self.moves: Counter[int] = Counter()
        self._seconds: dict[int, float] = {}

    def add(self, thinking: Thinking) -> None:
        entrant, moves, seconds = thinking
        self.moves[entrant] += moves
        self._seconds[entrant] = self._seconds.get(entrant, 0) + seconds

    def wait(self, moves_left: Callable[[int], float], workers: int) -> Wait | None:
        """The slow bot with the most thinking still to do, and the time until all have done."""
        left = {
            entrant: moves_left(entrant) * seconds / self.moves[entrant]
            for entrant, seconds in self._seconds.items()
            if seconds >= max(_EVIDENCE_SECONDS, _SLOW_MOVE_SECONDS * self.moves[entrant])
        }
        slowest = max(left, key=left.__getitem__, default=None)
        if slowest is None or left[slowest] < _LONG_WAIT_SECONDS:
            return None
        return Wait(slowest, max(left[slowest], sum(left.values()) / workers))
