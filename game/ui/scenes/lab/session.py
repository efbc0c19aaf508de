"""The window's side of the lab: what it has asked the worker for, and what it has heard back."""

import math
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.lab.report import Report
from game.workers.training import Command, Orders, Snapshot, Step, Worker

PACES = (1, 2, 5, 8, 12, 20, 50, 100, 200, math.inf)
# Swift needs about 230 generations, so this pace spreads it over about 20 seconds.
_USUAL_PACES = {"swift": 12, "classic": math.inf, "tiny": math.inf}


class Session:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._paces = dict(_USUAL_PACES)
        self.orders = Orders(pace=self._paces["swift"])
        self.worker = Worker(folder, self.orders)
        self.snapshot: Snapshot | None = None
        self.crashed = False
        self._held = False
        self._stale_until = 0  # Snapshots from before this command show a run that has gone.

    @property
    def report(self) -> Report | None:
        return self.snapshot.report if self.snapshot else None

    @property
    def caught_up(self) -> bool:
        return self.snapshot is not None and self.snapshot.obeyed == self.worker.sent

    def poll(self) -> None:
        """Take the latest snapshot, and notice if the worker has died."""
        latest, self.crashed = self.worker.latest, not self.worker.alive
        if latest is not None and latest.obeyed >= self._stale_until:
            self.snapshot = latest

    def order(self, **changes: Any) -> None:
        self.orders = replace(self.orders, **changes)
        self._paces[self.orders.recipe] = self.orders.pace
        self.worker.send(replace(self.orders, paused=self.orders.paused or self._held))

    def hold(self, held: bool) -> None:
        """Keep the run still while a question about it is open."""
        if held != self._held:
            self._held = held
            self.order()

    def open(self, recipe: str, first: Command | None = None) -> None:
        """Change to another recipe's run, and send `first` before it takes a step."""
        self.order(recipe=recipe, pace=self._paces[recipe], paused=first is not None)
        if first is not None:
            self.worker.send(first)
            self.order(paused=False)
        self.forget()

    def forget(self) -> None:
        self.snapshot, self._stale_until = None, self.worker.sent

    def step(self) -> None:
        self.order(paused=True)
        self.worker.send(Step())

    def restart_worker(self) -> None:
        self.worker.stop()
        self.orders = replace(self.orders, paused=False)
        self.worker = Worker(self._folder, self.orders)
        self.forget()
