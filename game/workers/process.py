"""One supervised process: commands go down to it, and messages come back through a queue.

Each direction has a one-way pipe of its own, and nothing else is shared. A lock held by a killed
process would hang the other, whereas a pipe simply ends, even in the middle of a message.
"""

import atexit
import multiprocessing
import multiprocessing.connection
import multiprocessing.util  # Registers its exit handler now, so that ours runs before it.
import signal
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from queue import Full, Queue, SimpleQueue
from threading import Thread
from typing import Any, Generic, TypeVar

from game.core.errors import NoughtsError, describe
from game.core.orphans import leave_with_parent

Command = TypeVar("Command")
Message = TypeVar("Message")

_QUEUED_MESSAGES = 2
_ORPHAN_SECONDS = 1.2  # The most grace that a worker has once its owner is killed.
_STOP = object()
_workers: "set[Worker[Any, Any]]" = set()


class Channel(Generic[Command, Message]):
    """The worker's end. Once its owner has stopped it or died, reading raises EOFError."""

    def __init__(self, commands: Any, messages: Any) -> None:
        self._commands = commands
        self._queue: Queue[Message] = Queue(_QUEUED_MESSAGES)
        Thread(target=self._forward, args=(messages,), daemon=True).start()

    def waiting(self, timeout: float | None = 0) -> bool:
        """Whether `receive` would return or raise at once. None waits for as long as it takes."""
        try:
            return bool(self._commands.poll(timeout))
        except OSError:  # How Windows says that the pipe has closed.
            return True

    def receive(self) -> Command:
        try:
            command: Command = self._commands.recv()
        except OSError:
            raise EOFError from None
        return command

    def put(self, message: Message) -> None:
        """Send a message that must arrive."""
        self._queue.put(message)

    def offer(self, message: Message) -> bool:
        """Send a message that can be dropped, unless the queue is full."""
        with suppress(Full):
            self._queue.put_nowait(message)
            return True
        return False

    def _forward(self, messages: Any) -> None:
        while True:
            message = self._queue.get()
            with suppress(OSError):  # With the owner gone, the queue must still empty.
                messages.send(message)


class Worker(Generic[Command, Message]):
    """A spawned process that runs `serve(channel, *arguments)`. Only `wait` waits for it.

    Of the messages not yet taken, the latest `keep` are held; None holds all. A stopped worker
    has `grace` seconds to leave, and a new one with the same `serve` starts work after that.
    """

    def __init__(
        self,
        serve: Callable[..., None],
        *arguments: object,
        keep: int | None = None,
        grace: float = 0,
    ) -> None:
        context = multiprocessing.get_context("spawn")
        their_commands, commands = context.Pipe(duplex=False)
        messages, their_messages = context.Pipe(duplex=False)
        # Not a daemon, so that it may have helpers of its own.
        self.process = context.Process(target=_main, args=(their_commands, their_messages, grace))
        self.process.start()
        their_commands.close()
        their_messages.close()
        self._serve, self._grace, self._stopped = serve, grace, False
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._outbox.put((serve, arguments))
        self._inbox: deque[Message] = deque(maxlen=keep)
        leaving = [each for each in list(_workers) if each._stopped and each._serve is serve]
        _workers.add(self)
        self._reader = Thread(target=self._read, args=(messages,), daemon=True)
        self._writer = Thread(target=self._write, args=(commands, leaving), daemon=True)
        self._reader.start()
        self._writer.start()

    @property
    def alive(self) -> bool:
        """False once the process has ended, and all that it sent has arrived."""
        return self._reader.is_alive()

    def send(self, command: Command) -> None:
        self._outbox.put(command)

    def take(self) -> list[Message]:
        """The messages that have arrived since the last call, oldest first."""
        return [self._inbox.popleft() for _ in range(len(self._inbox))]

    def stop(self) -> None:
        self._stopped = True
        self._outbox.put(_STOP)

    def wait(self) -> None:
        """Stop it, and return once it has gone."""
        self.stop()
        self._writer.join()

    def _read(self, messages: Any) -> None:
        with messages, suppress(EOFError, OSError):
            # On Windows, the pipe never ends if the process dies before it has taken it over.
            while messages in multiprocessing.connection.wait([messages, self.process.sentinel]):
                self._inbox.append(messages.recv())

    def _write(self, commands: Any, leaving: "list[Worker[Any, Any]]") -> None:
        for worker in leaving:  # It may still be saving to the files that this one will open.
            worker.wait()
        with commands:
            for command in iter(self._outbox.get, _STOP):
                with suppress(OSError):  # A dead worker shows in `alive`.
                    commands.send(command)
        self.process.join(self._grace)
        self.process.kill()
        self.process.join()
        _workers.discard(self)


def recruit(serve: Callable[..., None], *arguments: object) -> Worker[Any, Any]:
    """A new Worker, or a NoughtsError if the system will not start another process."""
    try:
        return Worker(serve, *arguments)
    except OSError as error:
        raise NoughtsError(f"a process could not be started: {describe(error)}") from None


@atexit.register
def stop_all() -> None:
    """Give every worker its time to leave, and return once all have."""
    for worker in list(_workers):
        worker.stop()
    for worker in list(_workers):
        worker.wait()


def _main(commands: Any, messages: Any, grace: float) -> None:
    leave_with_parent(min(grace, _ORPHAN_SECONDS))
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the owner's to handle.
    with suppress(EOFError):
        channel: Channel[Any, Any] = Channel(commands, messages)
        serve, arguments = channel.receive()
        serve(channel, *arguments)
