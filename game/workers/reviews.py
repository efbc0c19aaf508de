"""Reviewing each finished game once, in the background, for Your games."""

from collections import deque
from contextlib import suppress

from game.core.errors import NoughtsError
from game.play.coaches import COACHES
from game.play.games import GAMES, Game
from game.play.history import Findings, PastGame, awaiting_review
from game.store.history import History, findings_of
from game.workers.supervisor import Reporter, Supervisor

# The player may be about to open the review, or their Nemesis may be busy learning.
_REST_SECONDS = 10


class Reviewer:
    """Takes the latest game first. It has a process only while a slow game is being reviewed."""

    def __init__(self, history: History) -> None:
        self.supervisor: Supervisor[None] = Supervisor(_review, low_priority=True)
        self.current: PastGame | None = None
        self.failed: set[str] = set()  # By id. They are tried again at the next launch.
        self._history = history
        self._order = list(GAMES.values())
        self._rest: float = _REST_SECONDS

    def hurry(self, game: Game) -> None:
        """Someone is waiting for this game's reviews."""
        self._rest = 0
        self._order.sort(key=lambda each: each is not game)

    def put_off(self) -> None:
        """Make way for a review that is on the screen."""
        self._rest, self.current = _REST_SECONDS, None
        self.supervisor.stop()

    def update(self, dt: float) -> None:
        if self.current:
            self.supervisor.take()
            if not self.supervisor.running:
                self._finish(self.current, self.supervisor.result)
        elif past := self._next():
            self._rest -= dt
            if self._rest <= 0:
                self._begin(past)
        else:
            self.put_off()

    def close(self) -> None:
        self.supervisor.stop()

    def _next(self) -> PastGame | None:
        games = (one for game in self._order for one in awaiting_review(self._history.games(game)))
        return next((past for past in games if past.id not in self.failed), None)

    def _begin(self, past: PastGame) -> None:
        if not past.game.slow:
            self._finish(past, _review(None, past))
        else:
            self.current = past
            self.supervisor.start(past)

    def _finish(self, past: PastGame, findings: Findings | None) -> None:
        self.current = None
        if findings:
            self._history.enter_findings(past, findings)
        else:
            self.failed.add(past.id)


def _review(_reporter: Reporter | None, past: PastGame) -> Findings | None:
    with suppress(NoughtsError):  # A save that was edited may hold an illegal move.
        past.replay()
        resigned = past.mark if past.resigned else ""
        review = COACHES[past.game].review
        steps = review(past.game.start, past.moves, past.mark, past.reverse, resigned)
        return findings_of(past, deque(steps, maxlen=1)[0])
    return None
