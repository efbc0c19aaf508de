"""The window's side of the lab: what it has asked the worker for, and what it has heard back."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from game.lab.report import Report
from game.workers.training import Command, Snapshot, TrainerConfig, start_trainer


class Session:
    def __init__(self, folder: Path, recipe: str) -> None:
        self._folder = folder
        self.config = TrainerConfig(recipe, paused=True)
        self.restart()

    @property
    def report(self) -> Report | None:
        return self.snapshot.report if self.snapshot else None

    @property
    def caught_up(self) -> bool:
        return self.snapshot is not None and self.snapshot.acknowledged == self._sent

    def restart(self) -> None:
        """A new worker, which goes on from the last save."""
        self.config = replace(self.config, paused=True)
        self.worker = start_trainer(self._folder, self.config)
        self.snapshot: Snapshot | None = None
        self.crashed = False
        self._sent = self._stale_until = 0

    def poll(self) -> None:
        """Take the latest snapshot, and notice if the worker has died."""
        self.crashed = not self.worker.alive
        for snapshot in self.worker.take():
            if snapshot.acknowledged >= self._stale_until:
                self.snapshot = snapshot

    def send(self, command: Command) -> None:
        self._sent += 1
        self.worker.send(command)

    def configure(self, **changes: Any) -> None:
        if (config := replace(self.config, **changes)) != self.config:
            self.config = config
            self.send(config)

    def forget(self) -> None:
        """What was reported before the last command is about a run that has gone."""
        self.snapshot, self._stale_until = None, self._sent
