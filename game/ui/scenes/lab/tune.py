"""The knobs of a run, each explained."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from game.core.errors import NoughtsError
from game.lab.report import Report
from game.lab.settings import MAX_WORKERS, STOPS, SWITCHES, Settings, fresh_seed, shown
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box
from game.ui.kit.widgets import Button, Draft, TextField, Widget, arrows
from game.ui.scenes.dialog import as_sentence
from game.ui.scenes.scene import Host, Scene

_BOX = Box(170, 68, 940, 700)
_INSIDE = _BOX.inset(32, 24)
_ROWS = _INSIDE.band(44, 444).grid(1, 6)
_SWITCHES = _INSIDE.band(500, 42)
_NOTE = _INSIDE.band(548, 50)
_FOOT = _INSIDE.band(-48, 48)


class _Knob(NamedTuple):
    name: str
    title: str
    about: str
    stops: Sequence[Any]


class TuneScene(Scene):
    is_dialog = True
    first_focus = "population forth"

    def __init__(
        self, host: Host, report: Report, workers: int, apply: Callable[[Settings, int, bool], None]
    ) -> None:
        super().__init__(host)
        settings = self._running = report.settings
        self._finished, self._apply = report.finished, apply
        self._recipe = report.recipe
        self._knobs = (
            _Knob(
                "population",
                "Population",
                "Nets in a generation. More try more ideas at once, but take longer.",
                STOPS["population"],
            ),
            _Knob(
                "clones",
                "Clones",
                "How many of the best are copied unchanged. With none, progress can be lost.",
                STOPS["clones"],
            ),
            _Knob(
                "mutation",
                "Mutation",
                "Too little finds nothing new, and too much wrecks good nets.",
                STOPS["mutation"],
            ),
            _Knob(
                "workers",
                "Workers",
                "Processor cores to use. They speed up big runs, and never change the result.",
                range(1, min(os.cpu_count() or 1, MAX_WORKERS) + 1),
            ),
            _Knob(
                "hidden",
                "Hidden size",
                "Neurons between board and score. Too few cannot hold all the answers.",
                report.recipe.sizes,
            ),
            _Knob(
                "seed",
                "Seed",
                "Where all the luck comes from. The same seed and knobs give the same run.",
                (),
            ),
        )
        self._seed = Draft(str(settings.seed), limit=20)
        self._load(settings, workers)

    def widgets(self) -> list[Widget]:
        widgets: list[Widget] = []
        for knob, row in zip(self._knobs[:-1], _ROWS, strict=False):
            value = self.values[knob.name]
            widgets += arrows(
                knob.name,
                _control(row),
                partial(self._turn, knob),
                value > min(knob.stops),
                value < max(knob.stops),
            )
        seed_box, outcome = _control(_ROWS[-1]), self._outcome()
        usable = isinstance(outcome, Settings)
        fresh = isinstance(outcome, Settings) and self._is_fresh(outcome)
        return [
            *widgets,
            TextField("seed", seed_box.strip(0, 170), draft=self._seed),
            Button(
                "new",
                seed_box.strip(-72, 72),
                lambda: self._seed.set(str(fresh_seed())),
                label="NEW",
            ),
            *self._switches(),
            Button(
                "defaults",
                _FOOT.strip(0, 160),
                lambda: self._load(Settings.defaults(self._running.recipe), 1),
                label="DEFAULTS",
            ),
            Button(
                "apply",
                _FOOT.strip(-392, 220),
                self._finish,
                label="START A FRESH RUN" if fresh else "APPLY",
                lit=True,
                enabled=usable,
            ),
            Button("cancel", _FOOT.strip(-160, 160), self.back, label="CANCEL"),
        ]

    def draw(self, canvas: Canvas) -> None:
        recipe, usual = self._recipe, Settings.defaults(self._running.recipe, 0)
        canvas.panel(_BOX, edge=theme.FAINT)
        canvas.text(f"Tune {recipe.name}", _INSIDE.band(0, 40), theme.HEADLINE)
        for knob, row in zip(self._knobs, _ROWS, strict=True):
            canvas.text(knob.title, row.band(4, 28).strip(0, 150), theme.HEADING)
            if knob.stops:
                default = shown(knob.name, getattr(usual, knob.name, 1))
                canvas.text(
                    f"default {default}", row.band(6, 28).strip(160, 140), colour=theme.QUIET
                )
                canvas.text(
                    shown(knob.name, self.values[knob.name]),
                    _control(row).inset(48, 0),
                    theme.HEADING,
                    theme.ACCENT,
                    "centre",
                )
            if knob.name in Settings.FIXED:
                canvas.text(
                    "needs a fresh run",
                    row.band(6, 28).strip(300 if knob.stops else 160, 200),
                    colour=theme.ACCENT,
                )
            canvas.paragraph(knob.about, row.band(36, 24).strip(0, 616), colour=theme.QUIET)
            canvas.bar(row.band(-1, 1), theme.EDGE)
        outcome = self._outcome()
        if isinstance(outcome, str):
            canvas.paragraph(outcome, _NOTE, theme.BODY, theme.BAD, middle=True)
        elif self._is_fresh(outcome):
            state = "This run is over" if self._finished else "This ends the present run"
            note = f"{state}. Its champion goes on your shelf."
            canvas.paragraph(note, _NOTE, theme.BODY, middle=True)

    def _switches(self) -> list[Widget]:
        switches = self._running.switches
        return [
            Button(
                switch,
                box,
                partial(self._flip, switch),
                label=f"{switch.replace('_', ' ')} {shown(switch, self.values[switch])}".upper(),
                lit=self.values[switch],
                tip=f"With this off, {SWITCHES[switch]}.",
            )
            for switch, box in zip(switches, _SWITCHES.grid(len(switches), gap=8), strict=True)
        ]

    def _flip(self, switch: str) -> None:
        self.values[switch] = not self.values[switch]

    def _load(self, settings: Settings, workers: int) -> None:
        names = (*(knob.name for knob in self._knobs[:-1]), *settings.switches)
        self.values: dict[str, Any] = {name: getattr(settings, name, workers) for name in names}

    def _turn(self, knob: _Knob, direction: int) -> None:
        value = self.values[knob.name]
        above, below = [s for s in knob.stops if s > value], [s for s in knob.stops if s < value]
        self.values[knob.name] = min(above) if direction > 0 else max(below)

    def _outcome(self) -> Settings | str:
        """The settings as they stand, or what is wrong with them."""
        seed = self._seed.text.strip()
        if not seed.isdecimal():
            return "The seed must be a whole number, such as 42."
        knobs = {name: value for name, value in self.values.items() if name != "workers"}
        try:
            return self._running.changed(seed=int(seed), **knobs)
        except NoughtsError as error:
            return as_sentence(error)

    def _is_fresh(self, settings: Settings) -> bool:
        return self._finished or settings.needs_fresh_run(self._running)

    def _finish(self) -> None:
        if isinstance(outcome := self._outcome(), Settings):
            self.host.pop()
            self._apply(outcome, self.values["workers"], self._is_fresh(outcome))


def _control(row: Box) -> Box:
    return row.strip(-250, 250).inset(0, 15)
