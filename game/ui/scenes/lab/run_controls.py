"""Steering a run: the controls along the foot of the lab, and starting again."""

import math
from collections.abc import Callable
from functools import partial

from game.core.seeds import fresh_seed
from game.lab.individual import Individual
from game.lab.recipes import RECIPES
from game.lab.settings import Settings
from game.ui.kit import Box, Button, Canvas, Slider, Widget, theme
from game.ui.scenes.dialog import Answer, Dialog
from game.ui.scenes.lab import ending
from game.ui.scenes.lab.show import GEARS, Show
from game.ui.scenes.lab.tune import TuneScene
from game.ui.scenes.match.launchers import play_net
from game.ui.scenes.scene import Host
from game.ui.scenes.workshop.shelf import ShelfScene
from game.workers.training import Tune

_FOOT = Box(24, 726, 1232, 46)
_RUN_BUTTONS = _FOOT.column(0, 292).grid(3, gap=8)
_SPEED_WORDS, _SPEED = _FOOT.column(304, 204).grid(1, 2)
_CHANGES, _RESTORE = _FOOT.column(516, 358), _FOOT.column(-346, 112)
_TUNE, _NETS = _FOOT.column(-226, 90), _FOOT.column(-128, 128)


class RunControls:
    def __init__(self, host: Host, show: Show, forget: Callable[[], None]) -> None:
        """`forget` is called when the run on show gives way to another."""
        self._host, self._show, self._session, self._forget = host, show, show.session, forget

    def draw(self, canvas: Canvas) -> None:
        seconds, pace = GEARS[self._show.gear]
        speed = f"{seconds:g} seconds a step" if seconds else f"{pace:g} generations a second"
        speed = "top speed" if pace == math.inf else speed
        canvas.text(speed, _SPEED_WORDS, colour=theme.QUIET, align="centre")
        changes = self._unusual.split(", ")
        for dropped in range(len(changes) if self._unusual else 0):  # The switches come last.
            words = f"Changed: {', '.join(changes[dropped:])}{' and more' if dropped else ''}"
            if canvas.paragraph_height(words, theme.SMALL, _CHANGES.width) <= _CHANGES.height:
                canvas.paragraph(words, _CHANGES, theme.SMALL, theme.ACCENT, "right", middle=True)
                break

    @property
    def _unusual(self) -> str:
        return self._show.latest.settings.unusual if self._show.latest else ""

    def widgets(self) -> list[Widget]:
        show, host = self._show, self._host
        live = show.ranked is not None and not self._session.crashed
        over = "This run is over. Reset starts another." if show.over else ""
        button = partial(Button, style=theme.ACTION, enabled=live)
        tip = f"Go back to the default settings. Changed now: {self._unusual}."
        restore = button("restore", _RESTORE, self._restore, label="RESTORE", tip=tip)
        return [
            button(
                "pause",
                _RUN_BUTTONS[0],
                self._toggle_pause,
                label="PLAY" if show.paused else "PAUSE",
                lit=show.paused,
                enabled=not over and not self._session.crashed,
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
                tip="Start again from random nets, paused and slow.",
            ),
            Slider("pace", _SPEED, stop=show.gear, count=len(GEARS), choose=self._choose_gear),
            *([restore] if self._unusual else []),
            button(
                "tune",
                _TUNE,
                self._tune,
                label="TUNE",
                tip="Change how the nets are bred, or switch a step off.",
            ),
            button(
                "shelf",
                _NETS,
                lambda: host.push(ShelfScene(host)),
                label="YOUR NETS",
                enabled=True,
                tip="The nets that you have saved or imported.",
            ),
        ]

    def encores(self, open_recipe: Callable[[str, Individual], None]) -> list[Widget]:
        """What to do next, once the run is over."""
        report = self._show.ranked
        assert report
        sequel = report.recipe.sequel
        boxes = ending.BUTTONS.grid(3 if sequel else 2, gap=12)
        button = partial(Button, style=theme.ACTION)
        buttons: list[Widget] = [
            button(
                "challenge",
                boxes[0],
                lambda: play_net(self._host, report.champion_net()),
                label="TRY TO BEAT IT",
                lit=True,
            ),
            button(
                "again", boxes[1], partial(self._start_another, paused=False), label="ANOTHER RUN"
            ),
        ]
        if sequel:
            tip = (
                f"{RECIPES[sequel].name} starts again with smaller brains. This one is its "
                "record to beat, unless it already has a smaller one."
            )
            go = partial(open_recipe, sequel, report.champion)
            buttons.append(button("sequel", boxes[2], go, label="TRY A SMALLER BRAIN", tip=tip))
        return buttons

    def _toggle_pause(self) -> None:
        self._show.paused = not self._show.paused

    def _choose_gear(self, gear: int) -> None:
        self._show.chosen_gear = gear

    def recover(self) -> None:
        self._session.worker.stop()
        self._session.restart()
        self.begin_anew(paused=False)

    def begin_anew(self, paused: bool) -> None:
        self._session.forget()
        self._show.clear()
        self._show.paused = paused
        self._forget()

    def _ask_to_reset(self) -> None:
        report = self._show.latest
        assert report
        if not report.generation:
            self._reset()
            return
        message = (
            f"{report.recipe.name} starts again from new random nets. Its champion "
            "is kept in Your nets, and its curve stays on the chart."
        )
        answers = [
            Answer("keep", "KEEP GOING"),
            Answer("confirm", "RESET", self._reset),
        ]
        self._show.suspend(True)
        self._host.push(Dialog(self._host, "Reset this run?", message, answers))

    def _reset(self) -> None:
        """Back to the very start: the speed too, so that the first generations can be followed."""
        self._show.chosen_gear = None
        self._start_another(paused=True)

    def _start_another(self, paused: bool) -> None:
        assert self._show.latest
        self.start_afresh(self._show.latest.settings.changed(seed=fresh_seed()), paused)

    def start_afresh(self, settings: Settings, paused: bool) -> None:
        session = self._session
        session.poll()
        if (report := session.report) and report.generation:
            kept = self._host.saves.shelf.add(report.champion_net())
            self._host.toast(f"{kept.net.name} is kept in Your nets.")
        session.configure(paused=True)
        session.send(Tune(settings, fresh=True))
        self.begin_anew(paused)

    def _tune(self) -> None:
        assert self._show.latest
        self._show.suspend(True)
        self._host.push(TuneScene(self._host, self._show.latest, self._apply))

    def _restore(self) -> None:
        report = self._show.latest
        assert report
        usual = Settings.defaults(report.settings.recipe, report.settings.seed)
        self._apply(usual, fresh=not report.generation or report.needs_fresh_run(usual))

    def _apply(self, settings: Settings, fresh: bool) -> None:
        if fresh:
            self.start_afresh(settings, self._show.paused)
        else:
            self._session.send(Tune(settings, fresh=False))
            self._host.toast("The run goes on with the new settings.")
