"""An experiment's runs, shared among processes. Each takes one run after another."""

import time
from collections import deque
from collections.abc import Generator
from contextlib import closing
from typing import NamedTuple

from game.lab.experiment import Curve, Experiment, Outcome, perform
from game.lab.run import Run
from game.store.experiments import log_line
from game.store.log import row_of
from game.workers.supervisor import Pool, Reporter

ArmAndSeed = tuple[int, int]


class _News(NamedTuple):
    """How far one run has got."""

    curve: Curve
    outcome: Outcome | None = None  # Once it has ended.
    log: bytes = b""  # Its CSV lines, which come with the outcome.


class _RunOptions(NamedTuple):
    experiment: Experiment
    logged: bool
    news_seconds: float


class ExperimentRunner:
    def __init__(
        self, experiment: Experiment, processes: int, logged: bool = False, watched: bool = False
    ) -> None:
        """If `watched` by a window, it gives news often, and lets the window have a core first."""
        self.experiment = experiment
        self.outcomes: list[Outcome] = []
        self.under_way: dict[ArmAndSeed, Curve] = {}
        options = _RunOptions(experiment, logged, 0.04 if watched else 0.25)
        self.pool: Pool[ArmAndSeed, _News] = Pool(processes, _perform, options, watched)
        self._unlogged = deque(experiment.runs)
        self._logs: dict[ArmAndSeed, bytes] = {}

    def take_log(self, to_the_end: bool = False) -> bytes:
        """The CSV lines of the runs that have ended since the last call, in the experiment's order.

        They stop at the first run that has not ended, or with `to_the_end` leave it out.
        """
        parts = []
        while self._unlogged and (to_the_end or self._unlogged[0] in self._logs):
            parts.append(self._logs.pop(self._unlogged.popleft(), b""))
        return b"".join(parts)

    def run(self) -> Generator[None, None, None]:
        """Make the runs, yielding every few milliseconds. Closing it ends the processes."""
        waiting = iter(self.experiment.runs)
        try:
            with closing(self.pool.run(lambda: next(waiting, None))) as ticks:
                for tick in ticks:
                    for job, news in tick:
                        self._hear(job, news)
                    yield
        finally:
            self.under_way.clear()

    def _hear(self, job: ArmAndSeed, news: _News) -> None:
        if news.outcome:
            self.outcomes.append(news.outcome)
            self._logs[job] = news.log
            self.under_way.pop(job, None)
        else:
            self.under_way[job] = news.curve


def _perform(reporter: Reporter, options: _RunOptions, job: ArmAndSeed) -> _News:
    log, due = bytearray(), 0.0

    def watch(run: Run, curve: Curve) -> None:
        nonlocal due
        if options.logged:
            log.extend(log_line(options.experiment, *job, row_of(run)))
        if time.monotonic() >= due:
            reporter.report(_News(list(curve)))
            due = time.monotonic() + options.news_seconds

    outcome = perform(options.experiment, *job, watch)
    return _News([], outcome, bytes(log))
