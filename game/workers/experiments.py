"""An experiment's runs, shared among processes. Each takes one run after another."""

import os
import sys
import time
from collections import deque
from collections.abc import Generator
from typing import NamedTuple

from game.core.errors import NoughtsError
from game.lab.experiment import Curve, Experiment, Outcome, perform
from game.lab.run import Run
from game.lab.settings import MAX_WORKERS
from game.store.experiments import log_line
from game.store.log import row_of
from game.workers.priority import lower_priority
from game.workers.process import Channel, Worker, recruit

_POLL_SECONDS = 0.004

ArmAndSeed = tuple[int, int]


class News(NamedTuple):
    """How far one run has got."""

    curve: Curve
    outcome: Outcome | None = None  # Once it has ended.
    log: bytes = b""  # Its CSV lines, which come with the outcome.


class Manner(NamedTuple):
    logged: bool = False
    watched: bool = False  # By a window, which needs news often, and a core before the runs do.


def all_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count()
    return min(cores or 1, MAX_WORKERS)


class ExperimentRunner:
    def __init__(self, experiment: Experiment, processes: int, manner: Manner) -> None:
        self.experiment = experiment
        self.outcomes: list[Outcome] = []
        self.under_way: dict[ArmAndSeed, Curve] = {}
        self.busy: dict[Worker[ArmAndSeed, News], ArmAndSeed] = {}
        self._processes, self._manner = processes, manner
        self._waiting, self._unlogged = deque(experiment.runs), deque(experiment.runs)
        self._logs: dict[ArmAndSeed, bytes] = {}
        self._retried: set[ArmAndSeed] = set()

    def take_log(self, to_the_end: bool = False) -> bytes:
        """The CSV lines of the runs that have ended since the last call, in the experiment's order.

        They stop at the first run that has not ended, or with `to_the_end` leave it out.
        """
        parts = []
        while self._unlogged and (to_the_end or self._unlogged[0] in self._logs):
            parts.append(self._logs.pop(self._unlogged.popleft(), b""))
        return b"".join(parts)

    def run(self) -> Generator[None, None, None]:
        """Make the runs, yielding every few milliseconds. Closing it ends the processes.

        A run whose process dies is made once more, to the same result. Twice is a NoughtsError.
        """
        try:
            while self._waiting or self.busy:
                if self._waiting and len(self.busy) < self._processes:
                    self._assign(recruit(_serve, self.experiment, self._manner))
                for worker in list(self.busy):
                    self._hear(worker)
                yield
                time.sleep(_POLL_SECONDS)
        finally:
            for worker in self.busy:
                worker.stop()
            self.under_way.clear()

    def _assign(self, worker: Worker[ArmAndSeed, News]) -> None:
        if self._waiting:
            self.busy[worker] = self._waiting.popleft()
            worker.send(self.busy[worker])
        else:
            self._dismiss(worker)

    def _dismiss(self, worker: Worker[ArmAndSeed, News]) -> None:
        del self.busy[worker]
        worker.stop()

    def _hear(self, worker: Worker[ArmAndSeed, News]) -> None:
        alive, news, job = worker.alive, worker.take(), self.busy[worker]
        if news and news[-1].outcome:
            self.outcomes.append(news[-1].outcome)
            self._logs[job] = news[-1].log
            self.under_way.pop(job, None)
            self._assign(worker)
        elif not alive:
            self._dismiss(worker)
            if job in self._retried:
                arm, seed = job
                label = self.experiment.arms[arm].label
                raise NoughtsError(f"the run of {label} with seed {seed} died twice")
            self._retried.add(job)
            self._waiting.appendleft(job)
        elif news:
            self.under_way[job] = news[-1].curve


def _serve(channel: Channel[ArmAndSeed, News], experiment: Experiment, manner: Manner) -> None:
    if manner.watched:
        lower_priority()
    while True:
        _perform(channel.receive(), channel, experiment, manner)


def _perform(
    job: ArmAndSeed, channel: Channel[ArmAndSeed, News], experiment: Experiment, manner: Manner
) -> None:
    log, due = bytearray(), 0.0

    def watch(run: Run, curve: Curve) -> None:
        nonlocal due
        if manner.logged:
            log.extend(log_line(experiment, *job, row_of(run)))
        if time.monotonic() >= due:
            if channel.waiting():  # No job is sent in mid-run, so the owner has gone.
                raise EOFError
            channel.put(News(list(curve)))
            due = time.monotonic() + (0.04 if manner.watched else 0.25)

    outcome = perform(experiment, *job, watch)
    channel.put(News([], outcome, bytes(log)))
