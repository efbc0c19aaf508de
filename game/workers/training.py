"""The lab's training process, and the handle through which a window steers it.

Commands go down a one-way pipe, whose closing tells the worker that the window is gone. Whole
snapshots come back through a bounded queue, so dropping one loses nothing. Nothing else is
shared: a lock or event held by a killed process would hang the other.
"""

import math
import multiprocessing
import signal
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.queues import Queue
from pathlib import Path
from queue import Full
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.core.errors import FormatError
from game.lab.population import Specimen
from game.lab.recipes import RECIPES, Settings
from game.lab.report import Report, chart_points, report
from game.lab.run import Run, adopt, start, step
from game.store.runs import RUN
from game.store.savefile import Notices, SaveFile, claim_slot

CHECKPOINT_SECONDS = 5
_REPORT_SECONDS = 1 / 20
_REPORT_SHARE = 0.1  # Of the worker's time, at most, when reports are costly.
_RATE_SECONDS = 0.5  # Any less is too short a time to measure a rate over.
_STOP_SECONDS = 1.5


@dataclass(frozen=True)
class Orders:
    """What the worker should be doing."""

    recipe: str = "swift"
    paused: bool = False
    pace: float = math.inf  # Generations a second.
    workers: int = 1


class Step(NamedTuple):
    """Breed one generation, even though paused."""


class Tune(NamedTuple):
    """Go on with these settings, from a fresh population if `fresh`."""

    settings: Settings
    fresh: bool


class Adopt(NamedTuple):
    """Take this perfect net as Tiny's record."""

    specimen: Specimen


Command = Orders | Step | Tune | Adopt


@dataclass(frozen=True, eq=False)
class Snapshot:
    report: Report
    obeyed: int  # How many commands it reflects.
    rate: float  # Generations a second, lately.
    charts: dict[str, NDArray[np.float64]]  # The other recipes' saved runs.
    notices: Notices


class Worker:
    """A spawned training process. No method waits for it, except `stop`."""

    def __init__(self, folder: Path, orders: Orders) -> None:
        context = multiprocessing.get_context("spawn")
        inbox, self._commands = context.Pipe(duplex=False)
        queue: Queue[Snapshot] = context.Queue(maxsize=2)
        self.process = context.Process(
            target=_serve, args=(folder, orders, inbox, queue), name="lab", daemon=True
        )
        self.process.start()
        inbox.close()
        # With our copy of the writing end closed, a worker's death ends even a half-read message.
        queue._writer.close()  # type: ignore[attr-defined]
        self.sent = 0
        self.latest: Snapshot | None = None
        self.reader = threading.Thread(target=self._read, args=(queue,), daemon=True)
        self.reader.start()

    @property
    def alive(self) -> bool:
        return self.process.exitcode is None

    def send(self, command: Command) -> None:
        self.sent += 1
        with suppress(OSError):  # A dead worker shows in `alive`.
            self._commands.send(command)

    def stop(self) -> None:
        """Ask it to save and exit; insist if it does not."""
        self._commands.close()
        self.process.join(_STOP_SECONDS)
        if self.alive:
            self.process.kill()
            self.process.join()
        self.reader.join(0.2)

    def _read(self, queue: "Queue[Snapshot]") -> None:
        with suppress(EOFError, OSError):
            while True:
                self.latest = queue.get()


def _serve(folder: Path, orders: Orders, inbox: Connection, queue: "Queue[Snapshot]") -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the window's to handle.
    queue.cancel_join_thread()  # Unread snapshots must not hold up the exit.
    Trainer(folder, orders, queue).serve(inbox)


class Trainer:
    """The worker's side: one open run, stepped at the ordered pace."""

    def __init__(self, folder: Path, orders: Orders, queue: "Queue[Snapshot]") -> None:
        self._folder, self._orders, self._queue = folder, orders, queue
        self._notices = Notices()
        self._charts: dict[str, NDArray[np.float64]] = {}
        self._unread_charts = list(RECIPES)
        self._recent: deque[tuple[float, int]] = deque(maxlen=20)
        self._obeyed = 0
        self._next_step = self._next_report = self._next_save = 0.0
        self._unreported = self._unsaved = True
        self._file, self._run = self._open()

    def serve(self, inbox: Connection) -> None:
        while True:
            try:
                command = inbox.recv() if inbox.poll(self._idle_seconds()) else None
            except (EOFError, OSError):
                break
            now = time.monotonic()
            if command is not None:
                self._obey(command)
            elif self._running and now >= self._next_step:
                self._step()
                self._next_step = max(self._next_step + 1 / self._orders.pace, now)
            if self._unsaved and now >= self._next_save:
                self._save()
            if self._unreported and now >= self._next_report:
                self._report()
        self._close()

    @property
    def _running(self) -> bool:
        return not self._orders.paused and not self._run.finished

    def _idle_seconds(self) -> float | None:
        due = (
            (self._next_step, self._running),
            (self._next_report, self._unreported),
            (self._next_save, self._unsaved),
        )
        times = [moment for moment, wanted in due if wanted]
        return max(0, min(times) - time.monotonic()) if times else None

    def _obey(self, command: Command) -> None:
        match command:
            case Orders():
                switching = command.recipe != self._orders.recipe
                if switching:
                    self._close()
                self._orders = command
                self._next_step = min(self._next_step, time.monotonic() + 1 / command.pace)
                if switching:
                    self._file, self._run = self._open()
            case Step() if not self._run.finished:
                self._step()
            case Tune(settings, fresh):
                self._run = start(settings) if fresh else self._run
                self._run.settings = settings
                self._unsaved, self._next_save = True, 0
            case Adopt(specimen):
                adopt(self._run, specimen)
                self._unsaved = True
        self._recent.clear()
        self._obeyed += 1
        self._unreported, self._next_report = True, 0

    def _step(self) -> None:
        step(self._run, self._orders.workers)
        self._unreported = self._unsaved = True
        if self._run.finished:
            self._next_save = 0

    def _report(self) -> None:
        began = time.monotonic()
        self._recent.append((began, self._run.generation))
        since, generation = self._recent[0]
        rate = (
            (self._run.generation - generation) / (began - since)
            if began - since > _RATE_SECONDS
            else 0
        )
        snapshot = Snapshot(
            report(self._run, self._orders.workers),
            self._obeyed,
            rate if self._running else 0,
            dict(self._charts),
            Notices(list(self._notices.messages), dict(self._notices.unsaved)),
        )
        with suppress(Full):
            self._queue.put_nowait(snapshot)
            self._unreported = False
        cost = time.monotonic() - began
        self._next_report = began + max(_REPORT_SECONDS, cost / _REPORT_SHARE)
        if self._unread_charts:
            self._read_chart(self._unread_charts.pop())

    def _read_chart(self, recipe: str) -> None:
        """Other recipes' charts are read between reports, so that the lab opens sooner."""
        if recipe != self._orders.recipe and recipe not in self._charts:
            with suppress(FormatError):
                saved = SaveFile(self._path(recipe), RUN, self._notices).read()
                self._charts[recipe] = chart_points(saved)
        self._unreported = True

    def _path(self, recipe: str) -> Path:
        return self._folder / "lab" / f"{recipe}.json"

    def _open(self) -> tuple[SaveFile[Run], Run]:
        recipe = self._orders.recipe
        file = claim_slot(self._path(recipe), RUN, self._notices)
        if file.path != self._path(recipe):
            self._notices.tell(
                f"Two copies of the game cannot share a run, so this one uses {file.path.name}."
            )
        run = file.load()
        if run and run.settings.recipe != recipe:
            self._notices.tell(f"{file.path.name} holds another recipe's run, and is left alone.")
            file.lock.release()
            file = claim_slot(self._path(f"{recipe}-lab"), RUN, self._notices)
            run = file.load()
        self._unsaved, self._next_save = run is None, 0
        return file, run or start(Settings.defaults(recipe))

    def _save(self) -> None:
        problems = dict(self._notices.unsaved)
        self._unsaved = not self._file.save(self._run)
        self._unreported |= problems != self._notices.unsaved
        self._next_save = time.monotonic() + CHECKPOINT_SECONDS

    def _close(self) -> None:
        if self._unsaved:
            self._save()
        self._file.lock.release()
        self._charts[self._run.settings.recipe] = chart_points(self._run)
