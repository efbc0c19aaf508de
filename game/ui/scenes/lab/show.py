"""The pacing of the lab: which beat of which generation is on, and when the next one comes.

beat   one of a generation's four steps, as the stage acts it out
gear   one stop of the speed slider

In the slow gears the worker waits, and breeds one generation whenever the show is ready for it.
In the fast gears it runs free, there are no beats, and the show follows its reports.
"""

import math
from bisect import bisect_left
from enum import Enum
from typing import NamedTuple

from game.lab.recipes import RECIPES
from game.lab.report import Report
from game.ui.kit import clamp
from game.ui.scenes.lab.session import Session
from game.workers.training import Step


class Beat(Enum):
    COMPETE = 1
    SELECTION = 2
    CROSSOVER = 3
    MUTATION = 4


class Gear(NamedTuple):
    beat_seconds: float = 0
    pace: float = 0  # Generations a second, where there are no beats.


GEARS = (
    *(Gear(beat_seconds=seconds) for seconds in (5, 3, 1.5, 0.5)),
    *(Gear(pace=pace) for pace in (3, 8, 20, 50, 200, math.inf)),
)
_LAST_GENERATION_IN_GEAR = (1, 2, 4, 7, 20)  # As a fresh run speeds up.
_PAUSED_BEAT_SECONDS = 3.0  # For a beat that Next asked for.
_REDUCED_MOTION_SECONDS = 0.7  # Between two pictures in the fast gears.


class Show:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.paused = False
        self._chosen_gears: dict[str, int | None] = {}
        self._suspended = False
        self.clear()

    def clear(self) -> None:
        self.ranked: Report | None = None  # The latest generation to have competed on stage.
        self.coming: Report | None = None  # The one being bred on stage.
        self.beat: Beat | None = None
        self.progress = 0.0  # Through the beat, from 0 to 1.
        self._step_requested = False
        self._seconds_since_report = 0.0

    @property
    def latest(self) -> Report | None:
        return self.coming or self.ranked

    @property
    def chosen_gear(self) -> int | None:
        """The speed that the viewer set for this recipe. With None, a run gathers speed."""
        return self._chosen_gears.get(self.session.config.recipe)

    @chosen_gear.setter
    def chosen_gear(self, gear: int | None) -> None:
        self._chosen_gears[self.session.config.recipe] = gear

    @property
    def gear(self) -> int:
        if self.chosen_gear is not None:
            return self.chosen_gear
        usual_pace = RECIPES[self.session.config.recipe].pace
        usual_gear = next(number for number, gear in enumerate(GEARS) if gear.pace >= usual_pace)
        generation = self.latest.generation if self.latest else 0
        early_gear = bisect_left(_LAST_GENERATION_IN_GEAR, generation)
        is_early = early_gear < len(_LAST_GENERATION_IN_GEAR)
        return min(early_gear, usual_gear) if is_early else usual_gear

    @property
    def beat_seconds(self) -> float:
        return _PAUSED_BEAT_SECONDS if self.paused else GEARS[self.gear].beat_seconds

    @property
    def over(self) -> bool:
        """Whether the run has finished, and its last contest has been seen."""
        return self.ranked is not None and self.ranked.finished and self.beat is None

    def suspend(self, suspended: bool) -> None:
        """Keep the run still while a question about it is open."""
        self._suspended = suspended
        self._sync_worker()

    def step(self) -> None:
        """Go on by one beat, and wait there."""
        self.paused = True
        self._sync_worker()
        self._next_beat()

    def update(self, dt: float, animated: bool) -> bool:
        """Whether anything has moved."""
        before = (self.ranked, self.coming, self.beat, self.progress)
        self.session.poll()
        self._seconds_since_report += dt
        if report := self.session.report:
            self._on_report(report, animated)
        if self.beat and self.beat_seconds:
            self.progress = clamp(self.progress + dt / self.beat_seconds)
        elif self.beat:
            self.ranked, self.coming, self.beat = self.latest, None, None
        is_due = self.progress == 1 or not self.beat
        if self.ranked and is_due and not self.paused and self.beat_seconds:
            self._next_beat()
        elif self.ranked and is_due and self.ranked.finished:
            self.beat = None
        self._sync_worker()
        return before != (self.ranked, self.coming, self.beat, self.progress)

    def _on_report(self, report: Report, animated: bool) -> None:
        if self._step_requested:
            if self.session.caught_up:
                self._step_requested, self.coming = False, report
                self._start_beat(Beat.SELECTION if report.breeding else Beat.COMPETE)
        elif self.ranked is None and report.generation == 0:
            self.coming = report
            self._start_beat(Beat.COMPETE)
        elif self.coming:
            self.coming = report
        elif animated or not self.ranked or self._seconds_since_report > _REDUCED_MOTION_SECONDS:
            self.ranked, self._seconds_since_report = report, 0

    def _next_beat(self) -> None:
        if self._step_requested or not self.ranked:
            return
        if self.beat and self.coming:
            self._start_beat(Beat(self.beat.value % len(Beat) + 1))
        elif self.ranked.finished:
            self.beat = None
        else:
            self._sync_worker()
            self.session.send(Step())
            self._step_requested = True

    def _start_beat(self, beat: Beat) -> None:
        self.beat, self.progress = beat, 0
        if beat is Beat.COMPETE:
            self.ranked, self.coming = self.coming, None

    def _sync_worker(self) -> None:
        pace = GEARS[self.gear].pace
        is_waiting = self.paused or self._suspended or self._step_requested or self.coming
        if pace and self.ranked and not is_waiting:
            self.session.configure(paused=False, pace=pace)
        else:
            self.session.configure(paused=True)
