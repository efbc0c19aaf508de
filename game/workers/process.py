"""One process: commands go down to it, and messages come back through a queue.

Each direction has a one-way pipe of its own, and nothing else is shared. A lock held by a killed
process would hang the other, whereas a pipe simply ends, even in the middle of a message.

An unexpected error at either end, such as a value that cannot be pickled, goes to error.log and
ends the worker.
"""

import atexit
import multiprocessing
import multiprocessing.connection
import multiprocessing.util  # Registers its exit handler now, so that ours runs before it.
import pickle
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from queue import Queue, SimpleQueue
from threading import Thread
from typing import Any, Generic, NamedTuple, TypeVar

from game.core.errors import RefusedError
from game.core.spawning import spawn
from game.store.error_log import log_error

Command = TypeVar("Command")
Message = TypeVar("Message")

_QUEUED_MESSAGES = 2
_ORPHAN_SECONDS = 1.2  # The most grace that a worker has once its owner is killed.
_STOP = object()
_workers: "set[Worker[Any, Any]]" = set()


class _StoppedError(EOFError):
    """The owner has gone. Any other EOFError is a fault of the work's own."""


class _Crash(NamedTuple):
    """A worker's last message, after an unexpected error."""

    problem: str


class Channel(Generic[Command, Message]):
    """The worker's end. Once its owner has stopped it or died, reading raises EOFError."""

    def __init__(self, commands: Any, messages: Any) -> None:
        self._commands = commands
        self._queue: Queue[bytes] = Queue(_QUEUED_MESSAGES)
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
        except (EOFError, OSError):
            raise _StoppedError from None
        return command

    def put(self, message: Message) -> None:
        """Send a message that must arrive."""
        self._queue.put(pickle.dumps(message))  # Here, so that a failure is the sender's to see.

    def offer(self, message: Message) -> bool:
        """Send a message that can be dropped, unless the queue is full."""
        if has_room := not self._queue.full():
            self.put(message)
        return has_room

    def flush(self) -> None:
        """Return once every message has been sent."""
        self._queue.join()

    def _forward(self, messages: Any) -> None:
        while True:
            message = self._queue.get()
            with suppress(OSError):  # With the owner gone, the queue must still empty.
                messages.send_bytes(message)
            self._queue.task_done()


class Worker(Generic[Command, Message]):
    """A spawned process that runs `serve(channel, *arguments)`. Only `wait` waits for it.

    Of the messages not yet taken, the latest `keep` are held; None holds all. A stopped worker
    has `grace` seconds to leave, and a new one with the same `serve` starts work after that.
    One that the system refuses to start raises nothing: it is dead from the first.
    """

    def __init__(
        self,
        serve: Callable[..., None],
        *arguments: object,
        keep: int | None = None,
        grace: float = 0,
    ) -> None:
        self.refusal = ""  # Why the system would not start it.
        self.crash = ""  # What to say of the unexpected error that ended it.
        self._serve = serve
        self._grace = grace
        self._saving = False
        self._outbox: SimpleQueue[object] = SimpleQueue()
        self._outbox.put((serve, arguments))
        self._inbox: deque[Message] = deque(maxlen=keep)
        try:
            self._start()
        except (OSError, RuntimeError) as error:
            self.refusal = describe_refusal(error)

    @property
    def alive(self) -> bool:
        """False once the process has ended, and all that it sent has arrived."""
        return not self.refusal and self._reader.is_alive()

    @property
    def problem(self) -> str:
        """What to tell the player once it is not alive, to end a sentence with."""
        return self.refusal or self.crash or "the process that was working on it has stopped"

    def send(self, command: Command) -> None:
        self._outbox.put(command)

    def take(self) -> list[Message]:
        """The messages that have arrived since the last call, oldest first."""
        return [self._inbox.popleft() for _ in range(len(self._inbox))]

    def stop(self) -> None:
        self._saving = self._grace > 0
        self._outbox.put(_STOP)

    def wait(self) -> None:
        """Stop it, and return once it has gone."""
        self.stop()
        if not self.refusal:
            self._writer.join()

    def _start(self) -> None:
        their_commands, commands = multiprocessing.Pipe(duplex=False)
        messages, their_messages = multiprocessing.Pipe(duplex=False)
        with their_commands, their_messages:
            grace = min(self._grace, _ORPHAN_SECONDS)
            self.process = spawn(_main, their_commands, their_messages, grace=grace)
        leaving = [each for each in list(_workers) if each._saving and each._serve is self._serve]
        self._reader = Thread(target=self._read, args=(messages,), daemon=True)
        self._writer = Thread(target=self._write, args=(commands, leaving), daemon=True)
        try:
            self._reader.start()
            self._writer.start()
        except RuntimeError:
            self.process.kill()
            raise
        _workers.add(self)

    def _read(self, messages: Any) -> None:
        with messages, self._logging_errors(), suppress(EOFError, OSError):
            # On Windows, the pipe never ends if the process dies before it has taken it over.
            while messages in multiprocessing.connection.wait([messages, self.process.sentinel]):
                if isinstance(message := messages.recv(), _Crash):
                    self.crash = message.problem
                    return
                self._inbox.append(message)

    def _write(self, commands: Any, leaving: "list[Worker[Any, Any]]") -> None:
        for worker in leaving:  # It may still be saving to the files that this one will open.
            worker.wait()
        with commands, self._logging_errors():
            for command in iter(self._outbox.get, _STOP):
                with suppress(OSError):  # A dead worker shows in `alive`.
                    commands.send(command)
        self.process.join(self._grace)
        self.process.kill()
        self.process.join()
        _workers.discard(self)

    @contextmanager
    def _logging_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.crash = log_crash(error)


def log_crash(error: Exception) -> str:
    """Write its traceback to error.log. Returns what to tell the player, to end a sentence with."""
    log = log_error("".join(traceback.format_exception(error)))
    return f"something went wrong, and the details are in {log}" if log else repr(error)


def describe_refusal(error: OSError | RuntimeError) -> str:
    """A limit on processes counts threads too, and a refused thread is a RuntimeError."""
    return str(RefusedError(error))


@atexit.register
def stop_all() -> None:
    """Give every worker its time to leave, and return once all have."""
    for worker in list(_workers):
        worker.stop()
    for worker in list(_workers):
        worker.wait()


def _main(commands: Any, messages: Any) -> None:
    channel: Channel[Any, Any] = Channel(commands, messages)
    try:
        serve, arguments = channel.receive()
        serve(channel, *arguments)
    except _StoppedError:
        pass
    except Exception as error:
        channel.put(_Crash(log_crash(error)))
        channel.flush()
