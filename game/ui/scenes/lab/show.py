"""The pacing of the lab: which beat of which generation is on, and when the next one comes.

In the slow gears the worker waits, and breeds one generation whenever the show is ready for it.
In the fast gears it runs free, and the show follows.
"""

import math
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
_LAST_GENERATIONS = (1, 2, 4, 7, 20)  # That a fresh run spends in each of the first gears.
_STEPPED_SECONDS = 3.0
_CALM_SECONDS = 0.7  # Between two pictures of a running population, under reduced motion.


class Show:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.paused = False
        self._chosen_gears: dict[str, int | None] = {}
        self._held = False
        self.clear()

    def clear(self) -> None:
        self.ranked: Report | None = None  # The latest generation to have competed on stage.
        self.coming: Report | None = None  # The one being bred on stage.
        self.beat: Beat | None = None
        self.progress = 0.0  # Through the beat, from 0 to 1.
        self._awaited = False
        self._since_change = 0.0

    @property
    def latest(self) -> Report | None:
        return self.coming or self.ranked

    @property
    def chosen_gear(self) -> int | None:
        """The viewer's for this recipe; until there is one, the show picks."""
        return self._chosen_gears.get(self.session.config.recipe)

    @chosen_gear.setter
    def chosen_gear(self, gear: int | None) -> None:
        self._chosen_gears[self.session.config.recipe] = gear

    @property
    def gear(self) -> int:
        if self.chosen_gear is not None:
            return self.chosen_gear
        usual = RECIPES[self.session.config.recipe].pace
        settled = next(number for number, gear in enumerate(GEARS) if gear.pace >= usual)
        generation = self.latest.generation if self.latest else 0
        early = (number for number, last in enumerate(_LAST_GENERATIONS) if generation <= last)
        return min(settled, next(early, settled))

    @property
    def beat_seconds(self) -> float:
        return _STEPPED_SECONDS if self.paused else GEARS[self.gear].beat_seconds

    @property
    def over(self) -> bool:
        """Whether the run has finished, and its last contest has been seen."""
        return self.ranked is not None and self.ranked.finished and self.beat is None

    def hold(self, held: bool) -> None:
        """Keep the run still while a question about it is open."""
        self._held = held
        self._drive()

    def step(self) -> None:
        """Go on by one beat, and wait there."""
        self.paused = True
        self._drive()
        self._advance()

    def update(self, dt: float, animated: bool) -> bool:
        """Whether anything has moved."""
        before = (self.ranked, self.coming, self.beat, self.progress)
        self.session.poll()
        self._since_change += dt
        if report := self.session.report:
            self._hear(report, animated)
        if self.beat and self.beat_seconds:
            self.progress = clamp(self.progress + dt / self.beat_seconds)
        elif self.beat:
            self.ranked, self.coming, self.beat = self.latest, None, None
        is_due = self.progress == 1 or not self.beat
        if self.ranked and is_due and not self.paused and self.beat_seconds:
            self._advance()
        elif self.ranked and is_due and self.ranked.finished:
            self.beat = None
        self._drive()
        return before != (self.ranked, self.coming, self.beat, self.progress)

    def _hear(self, report: Report, animated: bool) -> None:
        if self._awaited:
            if self.session.caught_up:
                self._awaited, self.coming = False, report
                self._begin(Beat.SELECTION if report.breeding else Beat.COMPETE)
        elif self.ranked is None and report.generation == 0:
            self.coming = report
            self._begin(Beat.COMPETE)
        elif self.coming:
            self.coming = report
        elif animated or not self.ranked or self._since_change > _CALM_SECONDS:
            self.ranked, self._since_change = report, 0

    def _advance(self) -> None:
        if self._awaited or not self.ranked:
            return
        if self.beat and self.coming:
            self._begin(Beat(self.beat.value % len(Beat) + 1))
        elif self.ranked.finished:
            self.beat = None
        else:
            self._drive()
            self.session.send(Step())
            self._awaited = True

    def _begin(self, beat: Beat) -> None:
        self.beat, self.progress = beat, 0
        if beat is Beat.COMPETE:
            self.ranked, self.coming = self.coming, None

    def _drive(self) -> None:
        pace = GEARS[self.gear].pace
        if pace and self.ranked and not (self.paused or self._held or self._awaited or self.coming):
            self.session.configure(paused=False, pace=pace)
        else:
            self.session.configure(paused=True)
