"""The one way to do a job in another process: start it, watch it, try again, and give up.

job      a call of `work(reporter, *shared, *arguments)`, which returns a result
report   a value that a job sends on its way, such as its progress
note     a value sent to a job on its way

A job whose process dies, or is refused by the system, starts again from its beginning. So its
reports may come twice, but its result comes once. An error that it raises is final.
"""

import ctypes
import os
import sys
import time
from collections.abc import Callable, Generator, Iterator
from typing import Any, Generic, NamedTuple, TypeVar

from game.core.errors import NoughtsError, RefusedError
from game.lab.settings import MAX_WORKERS
from game.workers.process import Channel, Worker

T = TypeVar("T")
Task = TypeVar("Task")

_ATTEMPTS = 3
_POLL_SECONDS = 0.004
_NICENESS = 5
_THIS_PROCESS, _BELOW_NORMAL = ctypes.c_void_p(-1), 0x4000  # Windows' handle, and priority class.


class _Job(NamedTuple):
    number: int
    arguments: tuple[object, ...]


class _Note(NamedTuple):
    value: Any


_Command = _Job | _Note | None  # None cancels.


class _Message(NamedTuple):
    number: int  # The job's, so that nothing from a cancelled one is delivered.
    value: Any = None
    is_last: bool = False
    problem: str = ""
    refused: bool = False


class Reporter(NamedTuple):
    """A job's line to its supervisor."""

    channel: Channel[_Command, _Message]
    number: int

    def report(self, value: object) -> None:
        self.channel.put(_Message(self.number, value))

    def should_stop(self) -> bool:
        """Whether the job has been cancelled, or another is waiting."""
        return self.channel.waiting()

    def notes(self) -> Iterator[Any]:
        """The notes that have come since the last call. Only for a job that is never cancelled."""
        while self.channel.waiting():
            if isinstance(note := self.channel.receive(), _Note):
                yield note.value


class Supervisor(Generic[T]):
    """Does one job at a time, in a process that it keeps for the next. No method waits or raises.

    `shared` is sent once to each process. With `low_priority`, the window gets a core first.
    A stopped process has `grace` seconds to finish what it is saving.
    """

    def __init__(
        self,
        work: Callable[..., object],
        *shared: object,
        low_priority: bool = False,
        attempts: int = _ATTEMPTS,
        grace: float = 0,
    ) -> None:
        self.worker: Worker[_Command, _Message] | None = None
        self.result: Any = None
        self.problem = ""  # Why the job has no result, to end a sentence with.
        self.gave_up = False  # Whether that is its process's failure, and not the job's own.
        self._setup = work, shared, low_priority
        self._attempts = attempts
        self._grace = grace
        self._job: _Job | None = None
        self._started = self._failures = 0

    @property
    def running(self) -> bool:
        """True from `start` until `take` finds that the job has ended, or it is cancelled."""
        return self._job is not None

    def warm_up(self) -> None:
        """Start the process now, so that the next job need not wait for it."""
        if not self.running:
            self._live_worker()

    def start(self, *arguments: object) -> None:
        """Begin a job, in place of any other."""
        self._started += 1
        self._job, self._failures = _Job(self._started, arguments), 0
        self.result, self.problem, self.gave_up = None, "", False
        self._live_worker().send(self._job)

    def take(self) -> list[T]:
        """The reports that have arrived since the last call. This is what notices an end."""
        if not (self._job and self.worker):
            return []
        alive = self.worker.alive  # First, so that a last message is not missed.
        messages = [each for each in self.worker.take() if each.number == self._job.number]
        if messages and messages[-1].is_last:
            last = messages.pop()
            self._job, self.result, self.problem = None, last.value, last.problem
            self.gave_up = last.refused
        elif not alive:
            self._failures += 1
            if self._failures < self._attempts and not self.worker.crash:
                self._live_worker().send(self._job)
            else:
                self.problem, self.gave_up = self.worker.problem, True
                self.stop()
        return [message.value for message in messages]

    def cancel(self) -> None:
        """Drop the job, and keep the process. The job ends when it next asks `should_stop`."""
        if self._job and self.worker:
            self.worker.send(None)
        self._job = None

    def stop(self) -> None:
        """End the job and the process. Another job would start a new one."""
        if self.worker:
            self.worker.stop()
        self._job = self.worker = None

    def _live_worker(self) -> Worker[_Command, _Message]:
        if self.worker and not self.worker.alive:
            self.worker.stop()
            self.worker = None
        self.worker = self.worker or Worker(_serve, *self._setup, grace=self._grace)
        return self.worker


class Stream(Supervisor[T]):
    """One job, begun at once, that reports what a generator yields. Its process ends with it.

    If it `listens`, the generator's last argument is a function that gives its new notes.
    """

    def __init__(
        self,
        generator: Callable[..., Iterator[T]],
        *arguments: object,
        listens: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(_report_each, generator, listens, **options)
        self.start(*arguments)

    def tell(self, note: object) -> None:
        if self.worker:
            self.worker.send(_Note(note))

    def take(self) -> list[T]:
        values = super().take()
        if not self.running:
            self.stop()
        return values


class Pool(Generic[Task, T]):
    """Up to `size` supervisors, whose jobs are `work(reporter, shared, task)`."""

    def __init__(
        self, size: int, work: Callable[..., T], shared: object, low_priority: bool = False
    ) -> None:
        self.busy: dict[Supervisor[T], Task] = {}
        self._idle: list[Supervisor[T]] = [
            Supervisor(work, shared, low_priority=low_priority) for _ in range(size)
        ]

    def run(
        self, next_task: Callable[[], Task | None]
    ) -> Generator[list[tuple[Task, T]], None, None]:
        """Every few milliseconds, the new reports and results, each with its task.

        It ends when nothing is under way and `next_task` has none, or raises the first job's
        problem as a NoughtsError. However it ends, its processes do too.
        """
        try:
            while True:
                while self._idle and (task := next_task()) is not None:
                    supervisor = self._idle.pop()
                    self.busy[supervisor] = task
                    supervisor.start(task)
                if not self.busy:
                    return
                time.sleep(_POLL_SECONDS)
                for supervisor, task in list(self.busy.items()):
                    yield [(task, value) for value in supervisor.take()]
                    if supervisor.problem:
                        raise NoughtsError(supervisor.problem)
                    if not supervisor.running and supervisor in self.busy:
                        del self.busy[supervisor]
                        self._idle.append(supervisor)
                        yield [(task, supervisor.result)]
        finally:
            for supervisor in (*self._idle, *self.busy):
                supervisor.stop()

    def drop(self, is_unwanted: Callable[[Task], bool]) -> None:
        """End these tasks and their processes. Nothing more is heard of them."""
        for supervisor, task in list(self.busy.items()):
            if is_unwanted(task):
                supervisor.stop()
                del self.busy[supervisor]
                self._idle.append(supervisor)


def all_cores() -> int:
    cores = os.cpu_count()
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    return min(cores or 1, MAX_WORKERS)


def _serve(
    channel: Channel[_Command, _Message],
    work: Callable[..., object],
    shared: tuple[object, ...],
    low_priority: bool,
) -> None:
    if low_priority:
        _lower_priority()
    while True:
        job = channel.receive()
        if isinstance(job, _Job) and not channel.waiting():
            try:
                result = work(Reporter(channel, job.number), *shared, *job.arguments)
                channel.put(_Message(job.number, result, is_last=True))
            except NoughtsError as error:
                refused = isinstance(error, RefusedError)  # As a bot's process can be.
                channel.put(_Message(job.number, None, True, str(error), refused))


def _report_each(
    reporter: Reporter,
    generator: Callable[..., Iterator[object]],
    listens: bool,
    *arguments: object,
) -> None:
    for value in generator(*arguments, reporter.notes) if listens else generator(*arguments):
        reporter.report(value)


def _lower_priority() -> None:
    """Of this process, and so of any that it starts."""
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(_THIS_PROCESS, _BELOW_NORMAL)
    else:
        os.nice(_NICENESS)
