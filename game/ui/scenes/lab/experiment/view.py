"""The Experiment view: ask, predict, watch the runs come in, and read what they show."""

from dataclasses import replace
from functools import partial

from game.core.text import plural
from game.lab.experiment import Curve, Experiment
from game.ui.kit import Box, Button, Canvas, Controls, Widget, draw_symbol, theme
from game.ui.scenes.dialog import Answer, Dialog, copy
from game.ui.scenes.lab.experiment.questions import ExperimentQuestion
from game.ui.scenes.lab.experiment.session import ExperimentSession
from game.ui.scenes.lab.experiment.setup import FOOT, Setup
from game.ui.scenes.lab.experiment.sheet import FARED, SENTENCE, SHEET, Sheet, draw_sentence
from game.ui.scenes.scene import Host

_MAIN_BUTTON, _FILES_BUTTON = FOOT.column(0, 240), FOOT.column(-170, 170)
_FILES = FOOT.column(256, 790)
_VERDICTS = {True: ("tick", theme.GOOD), False: ("alert", theme.BAD), None: ("dash", theme.ACCENT)}


class ExperimentView:
    def __init__(self, host: Host, controls: Controls, recipe: str) -> None:
        self._host, self._controls = host, controls
        self._sheet: Sheet  # Of the session, whenever there is one.
        self.open(recipe)

    def open(self, recipe: str) -> None:
        self.setup = Setup(self._controls, recipe, self._begin)
        self.session: ExperimentSession | None = None
        self.running = False
        self._under_way: dict[tuple[int, int], Curve] = {}

    def close(self) -> None:
        if self.session:
            self.session.cancel()

    def back(self) -> bool:
        """Go back a step, if there is one."""
        if self.running:
            self.close()
        elif self.session:
            self._ask_again()
        else:
            return self.setup.back()
        return True

    def widgets(self) -> list[Widget]:
        if not (session := self.session):
            return self.setup.widgets()
        button = partial(Button, style=theme.ACTION)
        if self.running:
            return [button("cancel", _MAIN_BUTTON, session.cancel, label="CANCEL")]
        again = button("another", _MAIN_BUTTON, self._ask_again, label="ANOTHER QUESTION", lit=True)
        if session.unsaved:
            return [again, button("save", _FILES_BUTTON, self._save, label="TRY AGAIN")]
        return [again, button("files", _FILES_BUTTON, self._show_files, label="SAVED FILES")]

    def update(self) -> bool:
        if not (session := self.session) or not self.running:
            return False
        is_over, before = session.finding is not None, (self._sheet, self._under_way)
        outcomes, under_way = list(session.runner.outcomes), dict(session.runner.under_way)
        furthest = max((curve[-1][0] for curve in under_way.values()), default=0)
        if is_over:
            self._sheet = replace(self._sheet, outcomes=outcomes, reach=0)
        elif furthest > self._sheet.chart.last:
            self._sheet = replace(self._sheet, outcomes=outcomes, reach=1.5 * furthest)
        elif len(outcomes) != len(self._sheet.outcomes):
            self._sheet = replace(self._sheet, outcomes=outcomes)
        self._under_way = under_way if self._host.animated else {}
        if is_over:
            self._end(session)
        return is_over or before != (self._sheet, self._under_way)

    def draw(self, canvas: Canvas) -> None:
        if not (session := self.session):
            self.setup.draw(canvas)
            return
        canvas.still(self._sheet, SHEET, partial(self._sheet.draw, canvas))
        if self.running:
            self._sheet.draw_under_way(canvas, self._under_way)
            _draw_progress(canvas, len(self._sheet.outcomes), len(session.experiment.runs))
            return
        draw_sentence(canvas, _sentence(session))
        words, was_right = session.fared
        symbol, colour = _VERDICTS[was_right]
        line = Box.around(FARED.centre, canvas.text_width(words, theme.HEADING) + 44, FARED.height)
        draw_symbol(canvas, symbol, line.column(0, 30), colour)
        canvas.text(words, line.column(38, line.width), theme.HEADING, colour)
        if saved := session.saved:
            place = f"{saved.parent.name}/{saved.stem}"
            note, ink = f"In your saves folder: {place}.csv and .png", theme.QUIET
        else:
            note, ink = f"The table and the picture are not saved: {session.unsaved}.", theme.BAD
        canvas.text(note, _FILES, theme.BODY, ink, "right")

    def _begin(
        self, question: ExperimentQuestion, experiment: Experiment, prediction: int | None
    ) -> None:
        self.session = ExperimentSession(question, experiment, prediction)
        self._sheet = Sheet(question.title, experiment, reach=experiment.arms[0].generations / 4)
        self.running, self._controls.focus = True, "cancel"

    def _end(self, session: ExperimentSession) -> None:
        self.running = False
        if session.runner.outcomes:
            self._save()
            self._controls.focus = "another"
        else:
            self.session, self._controls.focus = None, "guess 0"
        if session.failure:
            message = (
                f"It could not go on, because {session.failure}. The runs that ended are kept."
            )
            self._host.push(Dialog(self._host, "The experiment stopped", message))
        elif session.is_complete:
            self._host.sound("star" if session.fared[1] else "milestone")

    def _save(self) -> None:
        assert self.session
        self.session.save(self._host.saves.folder, self._sheet.picture(_sentence(self.session)))
        self._controls.focus = "save" if self.session.unsaved else "files"

    def _show_files(self) -> None:
        assert self.session
        saved = self.session.saved
        assert saved
        message = (
            f"{saved.name} has a row for each run, for a spreadsheet, and {saved.stem}.png is the "
            f"chart. Both are in the folder\n{saved.parent}"
        )
        path = Answer("copy path", "COPY PATH", partial(copy, self._host, str(saved.parent)))
        self._host.push(Dialog(self._host, "Saved", message, [Answer("ok", "OK"), path]))

    def _ask_again(self) -> None:
        self.session = None
        self.setup.start_over()


def _sentence(session: ExperimentSession) -> str:
    assert session.finding
    if session.is_complete:
        return session.finding.sentence
    runs = plural(len(session.runner.outcomes), "run")
    return f"Stopped after {runs} in all. {session.finding.sentence}"


def _draw_progress(canvas: Canvas, done: int, total: int) -> None:
    draw_sentence(
        canvas,
        f"Runs so far: {done} of {total}. Each starts from random nets, with its own luck.",
    )
    bar = Box.around((SENTENCE.centre[0], FARED.y), 760, 12)
    canvas.bar(bar, theme.EDGE)
    if done:
        canvas.bar(bar.column(0, max(bar.height, bar.width * done / total)), theme.ACCENT)
