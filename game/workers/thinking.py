"""Thinking without stalling the window: a question is asked, and its answer arrives later."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from game.core.errors import NoughtsError
from game.core.state import State
from game.workers.process import Channel, Worker

T = TypeVar("T")
_ATTEMPTS = 3  # At one question, before a process that keeps dying is given up on.


@dataclass(frozen=True)
class Question(Generic[T]):
    """`work(agent, position, should_stop)` gives the answer, or raises a NoughtsError.

    If it is slow, all three are pickled and sent to another process.
    """

    work: Callable[[Any, Any, Callable[[], bool]], T]
    agent: object
    position: State
    slow: bool


class _Request(NamedTuple):
    number: int
    work: Callable[..., object]
    pickled_agent: bytes
    position: State


class _Reply(NamedTuple):
    number: int
    answer: object = None
    problem: str = ""


@dataclass(frozen=True)
class _Pending:
    deliver: Callable[[Any], object]
    request: _Request | None = None  # If it went to the process.
    reply: _Reply | None = None  # If it did not.
    attempts: int = 1


class Thinker:
    """Has one question at a time. No method waits for its process, which starts when needed."""

    def __init__(self) -> None:
        self.worker: Worker[_Request | None, _Reply] | None = None
        self._pending: _Pending | None = None
        self._asked = 0

    @property
    def busy(self) -> bool:
        return self._pending is not None

    def warm_up(self) -> None:
        """Start the process now, so that the first slow question need not wait for it."""
        self._running()

    def start(self, question: Question[T], deliver: Callable[[T], object]) -> None:
        """Drop any earlier question. A later `poll` hands this one's answer to `deliver`."""
        self.cancel()
        self._asked += 1
        work, agent, position = question.work, question.agent, question.position
        if question.slow:
            request = _Request(self._asked, work, pickle.dumps(agent), position)
            self._pending = _Pending(deliver, request)
            self._running().send(request)
        else:
            reply = _answer(self._asked, lambda: work(agent, position, lambda: False))
            self._pending = _Pending(deliver, reply=reply)

    def poll(self) -> bool:
        """Whether it delivered an answer. A question that failed raises its NoughtsError, once."""
        pending = self._pending
        if pending is None or (reply := pending.reply or self._receive(pending)) is None:
            return False
        self._pending = None
        if reply.problem:
            raise NoughtsError(reply.problem)
        pending.deliver(reply.answer)
        return True

    def cancel(self) -> None:
        if self._pending and self._pending.request and self.worker:
            self.worker.send(None)  # Any message cuts a search short.
        self._pending = None

    def close(self) -> None:
        """End the process. Another question would start a new one."""
        self._pending = None
        if self.worker:
            self.worker.stop()
            self.worker = None

    def _running(self) -> "Worker[_Request | None, _Reply]":
        if self.worker and not self.worker.alive:
            self.worker.stop()
            self.worker = None
        self.worker = self.worker or Worker(_serve)
        return self.worker

    def _receive(self, pending: _Pending) -> _Reply | None:
        assert self.worker
        alive = self.worker.alive  # First, so that a last reply is not missed.
        for reply in self.worker.take():
            if reply.number == self._asked:
                return reply
        if alive:
            return None
        if pending.attempts == _ATTEMPTS:
            return _Reply(self._asked, problem="the process that does the thinking keeps stopping")
        self._pending = replace(pending, attempts=pending.attempts + 1)
        self._running().send(pending.request)
        return None


def _answer(number: int, think: Callable[[], object]) -> _Reply:
    try:
        return _Reply(number, think())
    except NoughtsError as error:
        return _Reply(number, problem=str(error))


def _serve(channel: Channel[_Request | None, _Reply]) -> None:
    # The same bytes give the same agent, which keeps whatever it has worked out about its net.
    unpickle = lru_cache(maxsize=4)(pickle.loads)

    def answer(request: _Request) -> _Reply:
        number, work, agent, position = request
        return _answer(number, lambda: work(unpickle(agent), position, channel.waiting))

    while True:
        request = channel.receive()
        if request and not channel.waiting():
            channel.put(answer(request))
