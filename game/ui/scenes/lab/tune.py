"""The knobs of a run, each explained."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from game.core.errors import NoughtsError
from game.core.seeds import fresh_seed
from game.lab.report import Report
from game.lab.settings import STOPS, SWITCHES, Settings, shown, titled
from game.ui.kit import Box, Button, Canvas, Draft, TextField, Widget, arrows, theme
from game.ui.scenes.dialog import as_sentence
from game.ui.scenes.scene import Host, Scene

_BOX = Box(170, 92, 940, 646)
_INSIDE = _BOX.inset(32, 24)
_ROWS = _INSIDE.row(44, 390).grid(1, 5)
_SWITCHES = _INSIDE.row(448, 42)
_NOTE = _INSIDE.row(496, 50)
_FOOT = _INSIDE.row(-48, 48)


# Each row's title, and what the knob does.
_KNOBS = {
    "population": (
        "Population",
        "Nets in a generation. More try more ideas at once, but take longer.",
    ),
    "clones": (
        "Clones",
        "How many of the best are copied unchanged. With none, progress can be lost.",
    ),
    "mutation": (
        "Mutation",
        "The amount of random change in a child. Too much can wreck a good net.",
    ),
    "hidden": (
        "Neurons",
        "The brain cells of each net. Too few cannot hold all the answers.",
    ),
    "seed": ("Seed", "All the luck comes from it. It repeats a run, on the same version of NumPy."),
}


class TuneScene(Scene):
    is_dialog = True
    first_focus = "population forth"

    def __init__(self, host: Host, report: Report, apply: Callable[[Settings, bool], None]) -> None:
        """`apply` is given the new settings, and whether they need a fresh run."""
        super().__init__(host)
        self._report, self._apply = report, apply
        self._usual = Settings.defaults(report.settings.recipe, 0)
        self._stops: dict[str, Sequence[Any]] = {**STOPS, "hidden": report.recipe.sizes}
        self._seed = Draft(str(report.settings.seed), limit=20)
        self._load(report.settings)

    def widgets(self) -> list[Widget]:
        widgets: list[Widget] = []
        for (knob, stops), row in zip(self._stops.items(), _ROWS, strict=False):
            value, turn = self.values[knob], partial(self._turn, knob)
            widgets += arrows(knob, _control(row), turn, value > min(stops), value < max(stops))
        seed_box, outcome = _control(_ROWS[-1]), self._outcome()
        usable = isinstance(outcome, Settings)
        label = "START A FRESH RUN" if self._is_fresh() else "APPLY"
        restore = partial(self._load, self._usual)
        return [
            *widgets,
            TextField("seed", seed_box.column(0, 170), draft=self._seed),
            Button("new", seed_box.column(-72, 72), self._new_seed, label="NEW"),
            *self._switches(),
            Button("defaults", _FOOT.column(0, 160), restore, label="DEFAULTS"),
            Button(
                "apply", _FOOT.column(-392, 220), self._end, label=label, lit=True, enabled=usable
            ),
            Button("cancel", _FOOT.column(-160, 160), self.back, label="CANCEL"),
        ]

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(_BOX, edge=theme.FAINT)
        canvas.text(f"Tune {self._report.recipe.name}", _INSIDE.row(0, 40), theme.HEADLINE)
        for (knob, (title, about)), row in zip(_KNOBS.items(), _ROWS, strict=True):
            name, usual, warning = row.row(8, 28).column(0, 480).grid(3)
            canvas.text(title, name, theme.HEADING)
            if knob in self._stops:
                value, default = shown(knob, self.values[knob]), getattr(self._usual, knob)
                canvas.text(f"default {shown(knob, default)}", usual, colour=theme.QUIET)
                canvas.text(
                    value, _control(row).inset(48, 0), theme.HEADING, theme.ACCENT, "centre"
                )
            if knob in Settings.FIXED:
                canvas.text("needs a fresh run", warning, colour=theme.ACCENT)
            canvas.paragraph(about, row.row(40, 24).column(0, 616), colour=theme.QUIET)
            canvas.bar(row.row(-1, 1), theme.EDGE)
        if isinstance(problem := self._outcome(), str):
            canvas.paragraph(problem, _NOTE, theme.BODY, theme.BAD, middle=True)
        elif self._is_fresh():
            state = "This run is over" if self._report.finished else "This ends the present run"
            note = f"{state}. Its champion is kept in Your nets."
            canvas.paragraph(note, _NOTE, theme.BODY, middle=True)
        else:
            canvas.text("Point at a switch to see what it does.", _NOTE, theme.BODY, theme.QUIET)

    def _switches(self) -> list[Widget]:
        switches = self._usual.switches
        return [
            Button(
                switch,
                box,
                partial(self._flip, switch),
                label=f"{titled(switch)} {shown(switch, self.values[switch])}".upper(),
                lit=self.values[switch],
                tip=f"With this off, {SWITCHES[switch]}.",
            )
            for switch, box in zip(switches, _SWITCHES.grid(len(switches), gap=8), strict=True)
        ]

    def _flip(self, switch: str) -> None:
        self.values[switch] = not self.values[switch]

    def _new_seed(self) -> None:
        self._seed.set(str(fresh_seed()))

    def _load(self, settings: Settings) -> None:
        self.values = {name: getattr(settings, name) for name in (*self._stops, *settings.switches)}

    def _turn(self, knob: str, direction: int) -> None:
        value, stops = self.values[knob], self._stops[knob]
        above, below = [s for s in stops if s > value], [s for s in stops if s < value]
        self.values[knob] = min(above) if direction > 0 else max(below)

    def _outcome(self) -> Settings | str:
        """The settings as they stand, or what is wrong with them."""
        seed = self._seed.text.strip()
        if not seed.isdecimal():
            return "The seed must be a whole number, such as 42."
        try:
            return self._usual.changed(seed=int(seed), **self.values)
        except NoughtsError as error:
            return as_sentence(error)

    def _is_fresh(self) -> bool:
        outcome = self._outcome()
        return isinstance(outcome, Settings) and self._report.needs_fresh_run(outcome)

    def _end(self) -> None:
        if isinstance(outcome := self._outcome(), Settings):
            self.host.pop()
            self._apply(outcome, self._is_fresh())


def _control(row: Box) -> Box:
    return row.column(-250, 250).inset(0, 17)
