"""A generator that runs in another process, and whose values arrive as it yields them."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from game.core.errors import NoughtsError
from game.workers.process import Channel, Worker

T = TypeVar("T")


class _End(NamedTuple):
    problem: str = ""


class Stream(Generic[T]):
    def __init__(self, generator: Callable[..., Iterator[T]], *arguments: object) -> None:
        self.running = True
        self.problem = ""  # The NoughtsError that ended it.
        self.worker: Worker[None, T | _End] = Worker(_serve, generator, arguments)

    def take(self) -> list[T]:
        """The values that have arrived since the last call."""
        if not self.running:
            return []
        alive = self.worker.alive  # First, so that a last message is not missed.
        messages = self.worker.take()
        end = next((message for message in messages if isinstance(message, _End)), None)
        if end or not alive:
            self.problem = end.problem if end else "the process that was working on it has stopped"
            self.stop()
        return [message for message in messages if not isinstance(message, _End)]

    def stop(self) -> None:
        self.running = False
        self.worker.stop()


def _serve(
    channel: Channel[None, Any], generator: Callable[..., Iterator[Any]], arguments: tuple[Any, ...]
) -> None:
    try:
        for value in generator(*arguments):
            channel.put(value)
        channel.put(_End())
    except NoughtsError as error:
        channel.put(_End(str(error)))
    channel.receive()  # Leaving now might cut the last message short.
