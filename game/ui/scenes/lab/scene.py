"""The lab screen: its recipes, its views, and the controls of a run."""

import math
from dataclasses import replace
from functools import partial

from game.lab.individual import Individual
from game.lab.recipes import RECIPES
from game.lab.report import Report
from game.lab.settings import Settings, fresh_seed
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import TOP_BAR, Box
from game.ui.kit.widgets import Button, Slider, Tab, Widget
from game.ui.scenes.dialog import Answer, Dialog
from game.ui.scenes.lab import ending
from game.ui.scenes.lab.champion import ChampionView
from game.ui.scenes.lab.experiment import ExperimentView
from game.ui.scenes.lab.population import STAGE_BOX, PopulationView
from game.ui.scenes.lab.session import Session
from game.ui.scenes.lab.show import GEARS, Show
from game.ui.scenes.lab.tune import TuneScene
from game.ui.scenes.match import play_net
from game.ui.scenes.scene import Host, Scene
from game.ui.scenes.shelf import ShelfScene
from game.ui.views.sparks import Sparks
from game.workers.training import Adopt, Tune

_TITLE, _RECIPES, _VIEW_TABS = (
    TOP_BAR.strip(106, 110),
    TOP_BAR.strip(222, 540),
    TOP_BAR.strip(778, 402),
)
_FOOT = Box(24, 726, 1232, 46)
_RUN_BUTTONS = _FOOT.strip(0, 340).grid(3, gap=8)
_SLOW, _SPEED, _FAST = _FOOT.strip(346, 62), _FOOT.strip(418, 250), _FOOT.strip(674, 320)
_EXTRAS = _FOOT.strip(-224, 224).grid(2, gap=8)
_CRASH = Box.around(STAGE_BOX.centre, 640, 220)
_VIEWS = {"population": "POPULATION", "champion": "CHAMPION", "experiment": "EXPERIMENT"}
_BUSY = "An experiment is running. Wait for it, or cancel it."


class LabScene(Scene):
    first_focus = "pause"

    def __init__(self, host: Host, recipe: str = next(iter(RECIPES))) -> None:
        super().__init__(host)
        self.session = Session(host.saves.folder, recipe)
        self.show = Show(self.session)
        self.view = "population"
        self.population = PopulationView(host, self.controls, self.show, self._encores)
        self.champion = ChampionView(host, self.controls)
        self.experiment = ExperimentView(host, self.controls, recipe)
        self._sparks = Sparks()
        self._seen: tuple[int, bool] | None = None  # Achievements so far, and whether it is over.

    def widgets(self) -> list[Widget]:
        session, busy = self.session, self.experiment.running
        recipes = [
            Button(
                key,
                box,
                partial(self._open, key),
                label=recipe.name.upper(),
                lit=key == session.config.recipe,
                enabled=not session.crashed and not busy,
                tip=_BUSY if busy else recipe.wording.lesson,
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
                Button("recover", box, self._recover, label="RESUME TRAINING", lit=True)
            ]
        else:
            body = (self.population if self.view == "population" else self.champion).widgets()
        return [self.back_button(), *recipes, *views, *body, *self._run_controls()]

    def scroll(self, rows: int) -> None:
        self.champion.scroll(rows)

    def back(self) -> None:
        if self.view != "experiment" or not self.experiment.back():
            super().back()

    def resume(self) -> None:
        self.show.hold(self.view == "experiment")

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
        self._notice(show.ranked)
        moving = bool(self._sparks) or had_crashed != self.session.crashed
        self._sparks.update(dt)
        if self.view == "champion":
            self.champion.update(dt, show.ranked)
            return True
        return self.population.update(dt, news) or news or moving

    def draw(self, canvas: Canvas) -> None:
        canvas.text("THE LAB", _TITLE, theme.HEADING)
        if self.view == "experiment":
            self.experiment.draw(canvas)
            return
        canvas.text("speed", _SLOW, theme.BODY, theme.QUIET, "right")
        canvas.text(self._speed(), _FAST, theme.BODY, theme.QUIET)
        if self.session.crashed:
            canvas.panel(_CRASH, edge=theme.BAD)
            message = "Training stopped unexpectedly. It can resume from a few seconds before."
            canvas.paragraph(message, _CRASH.inset(40).band(0, 80), theme.CAPTION, align="centre")
        else:
            (self.population if self.view == "population" else self.champion).draw(canvas)

    def draw_over(self, canvas: Canvas) -> None:
        if self.view == "champion":
            self.champion.panel.draw_over(canvas)
        self._sparks.draw(canvas)

    def _speed(self) -> str:
        seconds, pace = GEARS[self.show.gear]
        words = f"{seconds:g} seconds a step" if seconds else f"{pace:g} generations a second"
        return "flat out" if pace == math.inf else words

    def _run_controls(self) -> list[Widget]:
        show, host = self.show, self.host
        live = show.ranked is not None and not self.session.crashed
        over = "This run is over. Reset starts another." if show.over else ""
        button = partial(Button, style=theme.ACTION, enabled=live)
        return [
            button(
                "pause",
                _RUN_BUTTONS[0],
                self._toggle_pause,
                label="PLAY" if show.paused else "PAUSE",
                lit=show.paused,
                enabled=not over and not self.session.crashed,
                tip=over,
            ),
            button(
                "next",
                _RUN_BUTTONS[1],
                show.step,
                label="NEXT",
                enabled=live and not over,
                tip=over,
            ),
            button(
                "reset",
                _RUN_BUTTONS[2],
                self._ask_to_reset,
                label="RESET",
                tip="Start again from random nets, paused.",
            ),
            Slider("pace", _SPEED, stop=show.gear, count=len(GEARS), choose=self._choose_gear),
            button(
                "tune",
                _EXTRAS[0],
                self._tune,
                label="TUNE",
                tip="Change the population or the mutation, or switch a step off.",
            ),
            button(
                "shelf",
                _EXTRAS[1],
                lambda: host.push(ShelfScene(host)),
                label="SHELF",
                enabled=True,
                tip="The nets that you have saved or imported.",
            ),
        ]

    def _encores(self) -> list[Widget]:
        report = self.show.ranked
        assert report
        sequel = report.recipe.sequel
        boxes = ending.BUTTONS.grid(3 if sequel else 2, gap=12)
        button = partial(Button, style=theme.ACTION)
        buttons: list[Widget] = [
            button(
                "challenge",
                boxes[0],
                lambda: play_net(self.host, report.champion_net()),
                label="TRY TO BEAT IT",
                lit=True,
            ),
            button("again", boxes[1], partial(self._reset, paused=False), label="ANOTHER RUN"),
        ]
        if sequel:
            tip = (
                f"{RECIPES[sequel].name} starts from noise with a smaller net. This one is its "
                "record to beat, unless it already has a smaller one."
            )
            go = partial(self._open, sequel, report.champion)
            buttons.append(button("sequel", boxes[2], go, label="TRY FEWER NEURONS", tip=tip))
        return buttons

    def _notice(self, report: Report | None) -> None:
        """Mark what has just been achieved."""
        seen, self._seen = (
            self._seen,
            (len(report.achievements), self.show.over) if report else None,
        )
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
            self._sparks.burst(origin, colour, delay=number * 0.2)

    def _turn_to(self, view: str) -> None:
        self.view, self._sparks = view, Sparks()
        self.show.hold(view == "experiment")  # Its runs need the cores.
        self.champion.update(0, None)

    def _toggle_pause(self) -> None:
        self.show.paused = not self.show.paused

    def _choose_gear(self, gear: int) -> None:
        self.show.chosen_gear = gear

    def _open(self, recipe: str, record: Individual | None = None) -> None:
        if recipe != self.session.config.recipe:
            self.session.configure(recipe=recipe, paused=True)
            self.experiment.open(recipe)
            if record:
                self.session.send(Adopt(record))
            self._begin_anew(paused=False)

    def _recover(self) -> None:
        self.session.worker.stop()
        self.session.restart()
        self._begin_anew(paused=False)

    def _begin_anew(self, paused: bool) -> None:
        self.session.forget()
        self.show.clear()
        self.show.paused, self._seen = paused, None
        self.champion.update(0, None)

    def _ask_to_reset(self) -> None:
        report = self.show.latest
        assert report
        if not report.generation:
            self._reset(paused=True)
            return
        message = (
            f"{report.recipe.name} starts again from random nets, with a new seed. Its champion "
            "is kept on your shelf, and its curve stays on the chart."
        )
        answers = [
            Answer("keep", "KEEP GOING"),
            Answer("confirm", "RESET", partial(self._reset, True)),
        ]
        self.show.hold(True)
        self.host.push(Dialog(self.host, "Reset this run?", message, answers))

    def _reset(self, paused: bool) -> None:
        assert self.show.latest
        self.start_afresh(self.show.latest.settings.changed(seed=fresh_seed()), paused)

    def start_afresh(self, settings: Settings, paused: bool) -> None:
        session = self.session
        session.poll()
        if (report := session.report) and report.generation:
            kept = self.host.saves.shelf.add(report.champion_net())
            self.host.toast(f"{kept.net.name} is on your shelf.")
        session.configure(paused=True)
        session.send(Tune(settings, fresh=True))
        self._begin_anew(paused)

    def _tune(self) -> None:
        assert self.show.latest
        self.show.hold(True)
        workers = self.session.config.workers
        self.host.push(TuneScene(self.host, self.show.latest, workers, self._apply))

    def _apply(self, settings: Settings, workers: int, fresh: bool) -> None:
        self.session.configure(workers=workers)
        if fresh:
            self.start_afresh(settings, self.show.paused)
        else:
            self.session.send(Tune(settings, fresh=False))
            self.host.toast("The run goes on with the new settings.")
