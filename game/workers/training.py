"""The lab's training process. It sends whole snapshots, so dropping one loses nothing."""

import math
import time
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from game.lab.individual import Individual
from game.lab.report import Report, report
from game.lab.run import Run, carry_over, retune, start, step
from game.lab.settings import Settings
from game.store.leftovers import promote_numbered
from game.store.locks import claim
from game.store.runs import RUN
from game.store.savefile import Notices, SaveFile
from game.workers.process import Channel, Worker

CHECKPOINT_SECONDS = 5
_REPORT_SECONDS = 1 / 20
_REPORT_SHARE = 0.1  # Of the worker's time, at most, when reports are costly.
_GRACE_SECONDS = 15  # To finish a generation and save, on a busy computer.
_ORPHAN_SECONDS = 2  # A killed window's trainer may still be saving.


@dataclass(frozen=True)
class TrainerConfig:
    """What the worker should be doing."""

    recipe: str
    paused: bool = False
    pace: float = math.inf  # Generations a second.


class Step(NamedTuple):
    """Breed one generation, even though paused, and report it in detail."""


class Tune(NamedTuple):
    """Go on with these settings, from a fresh population if `fresh`."""

    settings: Settings
    fresh: bool


class Adopt(NamedTuple):
    """Take this perfect net as the record to beat, unless the run has a smaller one."""

    record: Individual


Command = TrainerConfig | Step | Tune | Adopt


@dataclass(frozen=True, eq=False)
class Snapshot:
    report: Report
    acknowledged: int  # How many commands it reflects.
    notices: Notices


def start_trainer(folder: Path, config: TrainerConfig) -> Worker[Command, Snapshot]:
    return Worker(_serve, folder, config, keep=1, grace=_GRACE_SECONDS)


def _serve(channel: Channel[Command, Snapshot], folder: Path, config: TrainerConfig) -> None:
    _Trainer(channel, folder, config).serve()


class _Trainer:
    """One open run, stepped at the ordered pace."""

    def __init__(
        self, channel: Channel[Command, Snapshot], folder: Path, config: TrainerConfig
    ) -> None:
        self._channel, self._folder, self._config = channel, folder, config
        self._notices = Notices()
        self._lock = ExitStack()
        self._acknowledged = 0
        self._next_step = self._next_report = self._next_save = 0.0
        self._unreported = self._unsaved = self._in_detail = True
        self._report: Report | None = None  # Of the run as it is now.
        self._file, self._run = self._open()

    def serve(self) -> None:
        while True:
            if self._channel.waiting(self._idle_seconds()):
                try:
                    command = self._channel.receive()
                except EOFError:
                    break
                self._obey(command)
            elif self._running and (now := time.monotonic()) >= self._next_step:
                self._step(in_detail=False)
                self._next_step = max(self._next_step + 1 / self._config.pace, now)
            if self._unsaved and time.monotonic() >= self._next_save:
                self._save()
            if self._unreported and time.monotonic() >= self._next_report:
                self._send_report()
        self._close()

    @property
    def _running(self) -> bool:
        return not self._config.paused and not self._run.finished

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
            case TrainerConfig():
                switching = command.recipe != self._config.recipe
                self._config = command
                self._next_step = min(self._next_step, time.monotonic() + 1 / command.pace)
                if switching:
                    self._close()
                    self._file, self._run = self._open()
            case Step() if not self._run.finished:
                self._step(in_detail=True)
            case Tune(settings, fresh=True):
                old, self._run = self._run, start(settings)
                self._run.last_run = old.curve if old.generation else old.last_run
                self._changed(in_detail=True, save_now=True)
            case Tune(settings):
                retune(self._run, settings)
                self._changed(self._in_detail, save_now=True)
            case Adopt(record):
                carry_over(self._run, record)
                self._changed(self._in_detail)
        self._acknowledged += 1
        self._unreported, self._next_report = True, 0

    def _step(self, in_detail: bool) -> None:
        step(self._run)
        self._changed(in_detail, save_now=self._run.finished)

    def _changed(self, in_detail: bool, save_now: bool = False) -> None:
        self._report, self._in_detail = None, in_detail
        self._unreported = self._unsaved = True
        if save_now:
            self._next_save = 0

    def _send_report(self) -> None:
        began = time.monotonic()
        self._report = self._report or report(self._run, self._in_detail)
        notices = Notices(list(self._notices.messages), dict(self._notices.unsaved))
        snapshot = Snapshot(self._report, self._acknowledged, notices)
        self._unreported = not self._channel.offer(snapshot)
        cost = time.monotonic() - began
        self._next_report = began + max(_REPORT_SECONDS, cost / _REPORT_SHARE)

    def _open(self) -> tuple[SaveFile[Run], Run]:
        recipe = self._config.recipe
        file, run = self._load(recipe)
        if run and run.settings.recipe != recipe:
            self._notices.tell(f"{file.path.name} holds another recipe's run, and is left alone.")
            self._lock.close()
            file, run = self._load(f"{recipe}-lab")
        self._changed(in_detail=True, save_now=True)
        self._unsaved = run is None
        return file, run or start(Settings.defaults(recipe))

    def _load(self, name: str) -> tuple[SaveFile[Run], Run | None]:
        path = self._folder / "lab" / f"{name}.json"
        file = SaveFile(path, RUN, self._notices)
        if not self._lock.enter_context(claim(path, _ORPHAN_SECONDS)):
            file.leave_alone(f"{path.name} is in use by another training run")
            return file, file.read_spare()
        file.tidy()
        for waiting in promote_numbered(path):
            self._notices.tell(
                f"{waiting} is a second window's run. It opens here once {path.name} and "
                f"{file.spare.name} are moved away."
            )
        return file, file.load()

    def _save(self) -> None:
        problems = dict(self._notices.unsaved)
        self._unsaved = not self._file.save(self._run)
        self._unreported |= problems != self._notices.unsaved
        self._next_save = time.monotonic() + CHECKPOINT_SECONDS

    def _close(self) -> None:
        if self._unsaved:
            self._save()
        self._lock.close()
