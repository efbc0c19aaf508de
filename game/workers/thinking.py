"""Thinking without stalling the window: a question is asked, and its answer arrives later."""

import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, Generic, TypeVar

from game.core.agent import Agent, Choice, ShouldStop, draw
from game.core.errors import NoughtsError
from game.core.state import State
from game.play.bots.agents import Bot
from game.ultimate.agents import SearchAgent
from game.workers.supervisor import Reporter, Supervisor

T = TypeVar("T")
# The same bytes give the same agent, which keeps whatever it has worked out about its net.
_unpickle = lru_cache(maxsize=4)(pickle.loads)


@dataclass(frozen=True)
class Question(Generic[T]):
    """`work(agent, position, should_stop)` gives the answer, or raises a NoughtsError.

    If it is slow, all three are pickled and sent to another process.
    """

    work: Callable[[Any, Any, ShouldStop], T]
    agent: object
    position: State
    slow: bool


def choose_move(agent: Agent, position: State, should_stop: ShouldStop, seed: int) -> Choice:
    """The work of asking for a move. A bot or a search stops early once `should_stop` says so."""
    can_stop = isinstance(agent, Bot | SearchAgent)
    ask: Callable[..., Sequence[Choice]] = agent.choices
    return draw(ask(position, should_stop) if can_stop else ask(position), Random(seed))


class Thinker:
    """Has one question at a time. No method waits for its process, which starts when needed."""

    def __init__(self) -> None:
        self.supervisor: Supervisor[None] = Supervisor(_think)
        self._pending: tuple[Question[Any], Callable[[Any], object]] | None = None

    @property
    def busy(self) -> bool:
        return self._pending is not None

    def warm_up(self) -> None:
        """Start the process now, so that the first slow question need not wait for it."""
        self.supervisor.warm_up()

    def start(self, question: Question[T], deliver: Callable[[T], object]) -> None:
        """Drop any earlier question. A later `poll` hands this one's answer to `deliver`."""
        self.cancel()
        self._pending = question, deliver
        if question.slow:
            self.supervisor.start(question.work, pickle.dumps(question.agent), question.position)

    def poll(self) -> bool:
        """Whether it delivered an answer. A question that failed raises its NoughtsError, once."""
        self.supervisor.take()
        if not self._pending or self.supervisor.running:
            return False
        (question, deliver), self._pending = self._pending, None
        if not question.slow:
            deliver(question.work(question.agent, question.position, lambda: False))
        elif self.supervisor.problem:
            raise NoughtsError(self.supervisor.problem)
        else:
            deliver(self.supervisor.result)
        return True

    def cancel(self) -> None:
        self._pending = None
        self.supervisor.cancel()

    def close(self) -> None:
        """End the process. Another question would start a new one."""
        self._pending = None
        self.supervisor.stop()


def _think(reporter: Reporter, work: Callable[..., T], agent: bytes, position: State) -> T:
    return work(_unpickle(agent), position, reporter.should_stop)
