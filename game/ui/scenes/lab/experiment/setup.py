"""The Experiment view's first steps: pick or make a question, and predict its answer."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Any

from game.core.errors import NoughtsError
from game.lab.experiment import USUAL_SEEDS, Experiment, spelled
from game.lab.recipes import RECIPES
from game.lab.settings import SWITCHES, Settings, shown, titled
from game.ui.kit import Box, Button, Canvas, Controls, Look, Widget, choice_row, side_by_side, theme
from game.ui.scenes.dialog import as_sentence
from game.ui.scenes.lab.experiment.questions import (
    ExperimentQuestion,
    choices,
    own_question,
    questions,
)
from game.ui.scenes.lab.experiment.sheet import (
    INSIDE,
    SHEET,
    capitalised,
    draw_badge,
)

MOST_VALUES = 4  # In a question of the viewer's own.
FOOT = Box(24, 726, 1232, 46)
_HEADLINE, _LEAD = INSIDE.row(28, 48), INSIDE.row(80, 34)
_QUESTIONS = INSIDE.row(136, 488).grid(2, 4, gap=12)
_SETTINGS, _ABOUT = INSIDE.row(140, 124).grid(5, 2, gap=8), INSIDE.row(290, 34)
_PROMPT, _VALUES = INSIDE.row(360, 34), INSIDE.row(408, 124).grid(7, 2, gap=8)
_PROBLEM = INSIDE.row(552, 72)
_METHOD, _PREDICT = INSIDE.inset(120, 0).row(134, 70), INSIDE.row(250, 48)
_GUESSES, _NO_DIFFERENCE = INSIDE.row(320, 190), Box.around(INSIDE.at(0.5, 0.88), 420, 64)
_SEEDS_LABEL, _SEEDS = FOOT.column(-560, 210), FOOT.column(-336, 336)
_SEED_COUNTS = (5, USUAL_SEEDS, 20, 50)


class Setup:
    def __init__(
        self,
        controls: Controls,
        recipe: str,
        begin: Callable[[ExperimentQuestion, Experiment, int | None], None],
    ) -> None:
        self._controls, self._recipe, self._begin = controls, recipe, begin
        self._questions, self._choices = questions(recipe), choices(recipe)
        self.question: ExperimentQuestion | None = None  # Once there is one, it is time to predict.
        self._setting = ""  # Of the viewer's own question, while that is open.
        self._values: list[Any] = []
        self._seeds = USUAL_SEEDS

    def back(self) -> bool:
        """Go back a step, if there is one."""
        if not (self.question or self._setting):
            return False
        if self.question:
            self.question = None
        else:
            self._setting = ""
        self._controls.focus = self.widgets()[0].id
        return True

    def start_over(self) -> None:
        while self.back():
            pass

    def widgets(self) -> list[Widget]:
        back = Button("step back", FOOT.column(0, 140), self.back, label="BACK", style=theme.ACTION)
        if self.question:
            counts = {count: str(count) for count in _SEED_COUNTS}
            seeds = choice_row("seeds", _SEEDS, counts, self._seeds, self._choose_seeds)
            return [*self._guesses(self.question), back, *seeds]
        if self._setting:
            return [*self._own_widgets(), back]
        asked = [
            _Card(
                f"ask {each.setting}",
                box,
                partial(self._ask, each),
                label=each.title,
                note=each.about,
            )
            for each, box in zip(self._questions, _QUESTIONS, strict=False)
        ]
        own = _Card(
            "ask own",
            _QUESTIONS[len(asked)],
            partial(self._choose_setting, next(iter(self._choices))),
            label="Ask your own question",
            note="Pick any one setting, and the values to try.",
        )
        return [*asked, own]

    def draw(self, canvas: Canvas) -> None:
        canvas.panel(SHEET)
        line = partial(canvas.text, align="centre")
        name = RECIPES[self._recipe].name
        if self.question:
            experiment = self.question.experiment(self._recipe, self._seeds)
            line(self.question.title, _HEADLINE, theme.FIGURE)
            line(self.question.about, _LEAD.moved(0, 8), theme.CAPTION)
            method = (
                f"One run could be luck, so each gets {self._seeds} runs of up to "
                f"{experiment.arms[0].generations:,} generations. Every run takes its luck from a "
                "number, called its seed. All other settings stay at their defaults."
            )
            canvas.paragraph(method, _METHOD, theme.NOTE, theme.QUIET, "centre", middle=True)
            line("Predict: which will do best?", _PREDICT, theme.HEADLINE, theme.ACCENT)
            canvas.text("runs (seeds) for each", _SEEDS_LABEL, theme.BODY, theme.QUIET, "right")
        elif self._setting:
            line("Which setting will you change?", _HEADLINE, theme.HEADLINE)
            line("A fair test changes one thing only.", _LEAD, theme.NOTE, theme.QUIET)
            line(self._own.about, _ABOUT, theme.NOTE, theme.QUIET)
            line(f"Pick 2 to {MOST_VALUES} values to compare.", _PROMPT, theme.CAPTION)
            canvas.paragraph(self._problem(), _PROBLEM, theme.NOTE, theme.BAD, "centre", True)
        else:
            line(f"What would you like to find out about {name}?", _HEADLINE, theme.HEADLINE)
            lead = "Pick a question, predict the answer, and let many real runs decide."
            line(lead, _LEAD, theme.NOTE, theme.QUIET)

    @property
    def _own(self) -> ExperimentQuestion:
        offered = self._choices[self._setting]
        return own_question(self._setting, [each for each in offered if each in self._values])

    def _problem(self) -> str:
        try:
            self._own.experiment(self._recipe, 1)
        except NoughtsError as error:
            return as_sentence(error)
        return ""

    def _own_widgets(self) -> list[Widget]:
        button = partial(Button, style=theme.ACTION)
        settings = [
            button(
                f"setting {setting}",
                box,
                partial(self._choose_setting, setting),
                label=titled(setting).upper(),
                lit=setting == self._setting,
            )
            for setting, box in zip(self._choices, _SETTINGS, strict=False)
        ]
        values = [
            button(
                f"value {spelled(value)}",
                box,
                partial(self._toggle, value),
                label=shown(self._setting, value).upper(),
                lit=value in self._values,
                enabled=value in self._values or len(self._values) < MOST_VALUES,
            )
            for value, box in zip(self._choices[self._setting], _VALUES, strict=False)
        ]
        onward = button(
            "predict",
            FOOT.column(-200, 200),
            partial(self._ask, self._own),
            label="PREDICT",
            lit=True,
            enabled=len(self._values) > 1 and not self._problem(),
        )
        return [*settings, *values, onward]

    def _guesses(self, question: ExperimentQuestion) -> list[Widget]:
        experiment = question.experiment(self._recipe, self._seeds)
        begin = partial(self._begin, question, experiment)
        guesses = [
            _Guess(f"guess {number}", _GUESSES, partial(begin, number), label=arm.label, arm=number)
            for number, arm in enumerate(experiment.arms)
        ]
        neither = Button(
            "guess none",
            _NO_DIFFERENCE,
            partial(begin, None),
            label="No clear difference",
            style=theme.HEADING,
        )
        width = min(280, _GUESSES.width / len(guesses) - 12)
        return [*side_by_side(guesses, _GUESSES, width), neither]

    def _ask(self, question: ExperimentQuestion) -> None:
        self.question, self._controls.focus = question, "guess 0"

    def _choose_setting(self, setting: str) -> None:
        usual = getattr(Settings.defaults(self._recipe, 0), setting)
        self._setting, self._values = setting, [True, False] if setting in SWITCHES else [usual]
        self._controls.focus = f"setting {setting}"

    def _toggle(self, value: Any) -> None:
        if value in self._values:
            self._values.remove(value)
        else:
            self._values.append(value)

    def _choose_seeds(self, seeds: int) -> None:
        self._seeds = seeds


@dataclass
class _Card(Button):
    _: KW_ONLY
    note: str

    def draw(self, canvas: Canvas, look: Look) -> None:
        Button(self.id, self.box).draw(canvas, look)
        inside = self.box.inset(22, 10)
        canvas.text(self.label, inside.row(0, 36), theme.HEADING, theme.ACCENT)
        canvas.paragraph(self.note, inside.row(36, 58), theme.NOTE, middle=True)


@dataclass
class _Guess(Button):
    _: KW_ONLY
    arm: int

    def draw(self, canvas: Canvas, look: Look) -> None:
        Button(self.id, self.box).draw(canvas, look)
        draw_badge(canvas, self.arm, self.box.at(0.5, 0.38), 60)
        label = self.box.inset(12, 0).row(-66, 36)
        canvas.text(capitalised(self.label), label, theme.HEADING, align="centre")
