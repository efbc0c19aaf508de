"""The lab screen: a choice of recipes, and three views of the one that is open."""

from dataclasses import dataclass, replace
from functools import partial

from game.lab.individual import Individual
from game.lab.recipes import RECIPES
from game.lab.report import Report
from game.ui.kit import TOP_BAR, Box, Button, Canvas, Look, Tab, Widget, theme
from game.ui.scenes.dialog import as_sentence
from game.ui.scenes.lab.champion import ChampionView
from game.ui.scenes.lab.experiment.view import ExperimentView
from game.ui.scenes.lab.population import STAGE_BOX, PopulationView
from game.ui.scenes.lab.run_controls import RunControls
from game.ui.scenes.lab.session import Session
from game.ui.scenes.lab.show import Show
from game.ui.scenes.scene import Host, Scene
from game.ui.views.sparks import Sparks
from game.workers.training import Adopt

_TITLE = TOP_BAR.column(102, 104)
_RECIPES, _VIEW_TABS = TOP_BAR.column(218, 576).inset(0, -5), TOP_BAR.column(802, 384)
_CRASH = Box.around(STAGE_BOX.centre, 640, 220)
_VIEWS = {"population": "POPULATION", "champion": "CHAMPION", "experiment": "EXPERIMENT"}
_BUSY = "An experiment is running. Wait for it, or cancel it."


@dataclass
class _RecipeButton(Button):
    """A recipe's name, over what it promises."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        Button(self.id, self.box, lit=self.lit, enabled=self.enabled).draw(canvas, look)
        inks = (theme.GROUND, theme.GROUND) if self.lit else (theme.TEXT, theme.QUIET)
        inks = inks if self.enabled else (theme.FAINT, theme.FAINT)
        upper, lower = self.box.inset(2, 5).grid(1, 2)
        canvas.text(self.label, upper, theme.LABEL, inks[0], "centre")
        canvas.text(RECIPES[self.id].wording.promise, lower, theme.SMALL, inks[1], "centre")


class LabScene(Scene):
    first_focus = "pause"

    def __init__(self, host: Host, recipe: str = next(iter(RECIPES))) -> None:
        super().__init__(host)
        self.session = Session(host.saves.folder, recipe)
        self.show = Show(self.session)
        self.view = "population"
        self.run = RunControls(host, self.show, self._forget)
        encores = partial(self.run.encores, self._open)
        self.population = PopulationView(host, self.controls, self.show, encores)
        self.champion = ChampionView(host)
        self.experiment = ExperimentView(host, self.controls, recipe)
        self._sparks = Sparks()
        self._seen: tuple[int, bool] | None = None  # Achievements so far, and whether it is over.

    def widgets(self) -> list[Widget]:
        session, busy = self.session, self.experiment.running
        recipes = [
            _RecipeButton(
                key,
                box,
                partial(self._open, key),
                label=recipe.name.upper(),
                lit=key == session.config.recipe,
                enabled=not session.crashed and not busy,
                tip=_BUSY if busy else self._introduce(key),
            )
            for (key, recipe), box in zip(
                RECIPES.items(), _RECIPES.grid(len(RECIPES), gap=6), strict=True
            )
        ]
        views = [
            Tab(
                key,
                box,
                partial(self._turn_to, key),
                label=label,
                lit=key == self.view,
                enabled=not busy,
                tip=_BUSY if busy else "",
            )
            for (key, label), box in zip(_VIEWS.items(), _VIEW_TABS.grid(len(_VIEWS)), strict=True)
        ]
        if self.view == "experiment":
            leave = replace(self.back_button(), action=self.host.pop)
            return [leave, *recipes, *views, *self.experiment.widgets()]
        if session.crashed:
            box = Box.around(_CRASH.at(0.5, 0.76), 260, 50)
            body: list[Widget] = [
                Button("recover", box, self.run.recover, label="RESUME TRAINING", lit=True)
            ]
        else:
            body = (self.population if self.view == "population" else self.champion).widgets()
        return [self.back_button(), *recipes, *views, *body, *self.run.widgets()]

    def scroll(self, rows: int) -> None:
        self.champion.scroll(rows)

    def back(self) -> None:
        if self.view != "experiment" or not self.experiment.back():
            super().back()

    def resume(self) -> None:
        self.show.suspend(self.view == "experiment")

    def close(self) -> None:
        self.experiment.close()
        self.session.worker.stop()
        self.champion.panel.clear()
        if snapshot := self.session.snapshot:
            snapshot.notices.unsaved.clear()

    def update(self, dt: float) -> bool:
        if self.view == "experiment":
            return self.experiment.update()
        show, had_crashed = self.show, self.session.crashed
        news = show.update(dt, self.host.animated)
        if snapshot := self.session.snapshot:
            self.host.report(snapshot.notices)
        if self.view == "champion":
            changed = not (self.is_unwatched and self.champion.shows(show.ranked))
            if changed:
                self.champion.update(dt, show.ranked)
        else:
            changed = self.population.update(dt)
        self._notice(show.ranked)
        moving = bool(self._sparks) or had_crashed != self.session.crashed
        self._sparks.update(dt)
        return changed or news or moving

    def draw(self, canvas: Canvas) -> None:
        canvas.text("THE LAB", _TITLE, theme.HEADING)
        if self.view == "experiment":
            self.experiment.draw(canvas)
            return
        self.run.draw(canvas)
        if self.session.crashed:
            canvas.panel(_CRASH, edge=theme.BAD)
            message = "Training stopped unexpectedly. It can resume from a few seconds before."
            if self.session.worker.refusal:
                message = as_sentence(self.session.worker.refusal)
            elif self.session.worker.crash:
                message += " The details are in error.log."
            canvas.paragraph(message, _CRASH.inset(40).row(0, 80), theme.CAPTION, align="centre")
        else:
            (self.population if self.view == "population" else self.champion).draw(canvas)

    def draw_over(self, canvas: Canvas) -> None:
        self._sparks.draw(canvas)

    def _introduce(self, recipe: str) -> str:
        """The open recipe has no tip: it would cover the stage's first sentence after a click."""
        return "" if recipe == self.session.config.recipe else RECIPES[recipe].wording.lesson

    def _notice(self, report: Report | None) -> None:
        """Mark what has just been achieved."""
        seen = self._seen
        self._seen = (len(report.achievements), self.show.over) if report else None
        if not seen or not report:
            return
        news = {each.kind for each in report.achievements[seen[0] :]} - {"generation"}
        if self.show.over and not seen[1]:
            self._celebrate("fanfare", bursts=9)
        elif news & {"perfect", "smaller"} and not report.finished:
            self._celebrate("star", bursts=2)
        elif news:
            self.host.sound("milestone")

    def _celebrate(self, sound: str, bursts: int) -> None:
        self.host.sound(sound)
        self._sparks, rng = Sparks(), self.host.rng
        for number in range(bursts if self.host.animated else 0):
            colour = (theme.GOOD, theme.ACCENT, theme.CROSS)[number % 3]
            origin = STAGE_BOX.at(rng.uniform(0.15, 0.85), rng.uniform(0.1, 0.45))
            self._sparks.burst(origin, colour, delay=self.population.ending_in + number * 0.2)

    def _turn_to(self, view: str) -> None:
        self.view, self._sparks = view, Sparks()
        self.show.suspend(view == "experiment")  # Its runs need the cores.
        self.population.catch_up()
        self.champion.update(0, None)

    def _open(self, recipe: str, record: Individual | None = None) -> None:
        if recipe != self.session.config.recipe:
            self.session.configure(recipe=recipe, paused=True)
            self.experiment.open(recipe)
            if record:
                self.session.send(Adopt(record))
            self.run.begin_anew(paused=self.show.paused and not record)

    def _forget(self) -> None:
        self._seen = None
        self.population.catch_up()
        self.champion.update(0, None)
