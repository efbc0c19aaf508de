"""The lab screen: its controls, and the panels that it feeds."""

import math
from functools import partial

from game.lab.recipes import RECIPES, Settings, fresh_seed
from game.lab.report import Report
from game.noughts.net.network import Net
from game.store.savefile import Notices
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import TOP_BAR, Box
from game.ui.kit.widgets import Button, Slider, Widget
from game.ui.scenes.dialog import Answer, Dialog
from game.ui.scenes.lab.banner import banner
from game.ui.scenes.lab.crowd import CrowdPanel
from game.ui.scenes.lab.lesson import LessonScene
from game.ui.scenes.lab.milestones import MilestonesPanel
from game.ui.scenes.lab.progress import ProgressPanel
from game.ui.scenes.lab.session import PACES, Session
from game.ui.scenes.lab.tune import TuneScene
from game.ui.scenes.match import play_net
from game.ui.scenes.panels.demos import DemosPanel
from game.ui.scenes.panels.thinking import ThinkingPanel
from game.ui.scenes.scene import Host, Scene
from game.ui.views.sparks import Sparks
from game.workers.training import Adopt, Snapshot, Tune

_TITLE = TOP_BAR.strip(106, 110)
_TABS = TOP_BAR.strip(222, 282).grid(3, gap=6)
_RUN_BUTTONS = TOP_BAR.strip(528, 276).grid(3, gap=6)
_PACE_LABEL, _PACE = TOP_BAR.strip(812, 116), TOP_BAR.strip(932, 156)
_TUNE = TOP_BAR.strip(-136, 84)
_BANNER = Box(24, 62, 1232, 44)
_BANNER_BUTTONS = _BANNER.inset(4).strip(-368, 368).grid(2, gap=8)
_THINKING, _PROGRESS = Box(24, 112, 756, 380), Box(792, 112, 464, 380)
_DEMOS, _CROWD, _MILESTONES = (
    Box(24, 504, 556, 272),
    Box(592, 504, 252, 272),
    Box(856, 504, 400, 272),
)


class LabScene(Scene):
    first_focus = "pause"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.session = Session(host.saves.folder)
        self.thinking = ThinkingPanel(host, self.controls, _THINKING, "THE CHAMPION THINKS")
        self.demos = DemosPanel(host, _DEMOS, "THE CHAMPION PLAYS")
        self.progress = ProgressPanel(_PROGRESS)
        self._crowd = CrowdPanel(_CROWD)
        self._milestones = MilestonesPanel(host, _MILESTONES)
        self._sparks = Sparks()
        self._seen: Report | None = None
        self._lesson_wanted = False
        self._turn = 0
        self._next_net: Net | None = None

    def widgets(self) -> list[Widget]:
        session, orders, report = self.session, self.session.orders, self.session.report
        live = report is not None and not session.crashed
        over = "This run is perfect. Reset starts another." if report and report.finished else ""
        going = live and not over
        tabs = [
            Button(
                key,
                box,
                partial(self._open, key),
                label=recipe.name.upper(),
                lit=key == orders.recipe,
                enabled=not session.crashed,
                tip=recipe.lesson,
            )
            for box, (key, recipe) in zip(_TABS, RECIPES.items(), strict=True)
        ]
        return [
            self.back_button(),
            *tabs,
            Button(
                "pause",
                _RUN_BUTTONS[0],
                lambda: session.order(paused=not orders.paused),
                label="RESUME" if orders.paused else "PAUSE",
                lit=orders.paused,
                enabled=going,
                tip=over or "Stop or go on. The run is saved either way.",
            ),
            Button(
                "step",
                _RUN_BUTTONS[1],
                self._step,
                label="STEP",
                enabled=going,
                tip=over or "Breed one generation, and see slowly how it was done.",
            ),
            Button(
                "reset",
                _RUN_BUTTONS[2],
                self._ask_to_reset,
                label="RESET",
                enabled=live,
                tip="Start again from random nets. It asks first.",
            ),
            Slider(
                "pace",
                _PACE,
                stop=PACES.index(orders.pace),
                count=len(PACES),
                choose=lambda stop: session.order(pace=PACES[stop]),
                tip="Generations a second, from one to as many as this computer can do.",
            ),
            Button(
                "tune",
                _TUNE,
                self._tune,
                label="TUNE",
                enabled=live,
                tip="Change the population, the mutation and other knobs.",
            ),
            *self._banner_buttons(),
            *self.thinking.widgets(),
            *self.progress.widgets(),
            *self.demos.widgets(),
            *self._crowd.widgets(),
            *self._milestones.widgets(report),
        ]

    def scroll(self, rows: int) -> None:
        self._milestones.scroll(rows)

    def resume(self) -> None:
        self.session.hold(False)

    def close(self) -> None:
        self.session.worker.stop()
        self.host.report(Notices())

    def update(self, dt: float) -> bool:
        self.session.poll()
        shown = self._shown()
        self._refresh_one_panel(self.session.snapshot)
        self.thinking.update(dt)
        self.demos.update(dt, busy=shown != self._shown())
        self._sparks.update(dt)
        return True

    def draw(self, canvas: Canvas) -> None:
        pace = self.session.orders.pace
        canvas.text("THE LAB", _TITLE, theme.HEADING)
        canvas.text(
            "flat out" if pace == math.inf else f"{pace} a second",
            _PACE_LABEL,
            colour=theme.QUIET,
            align="right",
        )
        text, colour = banner(self.session)
        if colour != theme.QUIET:
            canvas.panel(_BANNER, theme.blend(theme.GROUND, colour, 0.12), None, radius=10)
        room = _BANNER.inset(12, 0)
        canvas.paragraph(
            text,
            room.strip(0, room.width - 372) if self._banner_buttons() else room,
            colour=colour,
            middle=True,
        )
        self.thinking.draw(canvas)
        self.progress.draw(canvas)
        self.demos.draw(canvas)
        self._crowd.draw(canvas)
        self._milestones.draw(canvas, self.session.report)

    def draw_over(self, canvas: Canvas) -> None:
        self.thinking.draw_over(canvas)
        self._sparks.draw(canvas)

    def _banner_buttons(self) -> list[Widget]:
        report = self.session.report
        if self.session.crashed:
            return [
                Button(
                    "recover", _BANNER_BUTTONS[1], self._recover, label="RESUME TRAINING", lit=True
                )
            ]
        if not report or not report.finished:
            return []
        buttons: list[Widget] = [
            Button(
                "challenge",
                _BANNER_BUTTONS[0],
                lambda: play_net(self.host, report.named_net(report.champion)),
                label="TRY TO BEAT IT",
                lit=True,
            )
        ]
        if report.settings.recipe == "swift":
            shrink = partial(self._open, "tiny", Adopt(report.champion))
            buttons.append(
                Button(
                    "shrink",
                    _BANNER_BUTTONS[1],
                    shrink,
                    label="SHRINK IT IN TINY",
                    tip=(
                        "Make this net Tiny's record to beat, unless Tiny already has a smaller "
                        "one."
                    ),
                )
            )
        return buttons

    def _shown(self) -> tuple[object, ...]:
        return self.progress.snapshot, self._crowd.report, self.thinking.agent

    def _refresh_one_panel(self, snapshot: Snapshot | None) -> None:
        """The costly panels take turns at the news, so that no one frame redraws them all."""
        self._turn = (self._turn + 1) % 4
        if snapshot is None:
            self.progress.snapshot = self._crowd.report = None
        elif self._is_due(snapshot.report):
            self.host.report(snapshot.notices)
            self._take(snapshot.report)
        elif self._turn == 0:
            self.progress.snapshot = snapshot
        elif self._turn == 1:
            self._crowd.report = snapshot.report
        elif self._turn == 3 and self._next_net:
            self.thinking.show(self._next_net)
            self._next_net = None

    def _is_due(self, report: Report) -> bool:
        """An achievement does not wait its turn, since the banner tells of it at once."""
        seen = self._seen
        if not seen or len(report.achievements) != len(seen.achievements):
            return True
        return self._turn == 2 and report is not seen

    def _take(self, report: Report) -> None:
        """Pass a new report on to the panels, and mark what has just been achieved."""
        seen, self._seen = self._seen, report
        champion = report.champion
        news = {each.kind for each in report.achievements[len((seen or report).achievements) :]}
        if not seen or (seen.champion.generation, seen.champion.body) != (
            champion.generation,
            champion.body,
        ):
            net = report.named_net(champion)
            self._next_net = net
            # The old net's verdict must not stand beside news that the new one is unbeatable.
            self.demos.show(net, at_once=not seen or bool(news & {"unbeatable", "perfect"}))
        if "perfect" in news:
            self._celebrate("fanfare", bursts=9)
        elif "smaller" in news:
            self._celebrate("star", bursts=2)
        elif news:
            self.host.sound("milestone")
        if self._lesson_wanted and self.session.caught_up:
            self._lesson_wanted = False
            if report.lesson:
                self.host.push(LessonScene(self.host, report, report.lesson, self._step))
            else:
                self.host.toast("This generation is a fresh start, so it has no parents.")

    def _celebrate(self, sound: str, bursts: int) -> None:
        self.host.sound(sound)
        self._sparks, rng = Sparks(), self.host.rng
        for number in range(bursts if self.host.animated else 0):
            colour = (theme.GOOD, theme.ACCENT, theme.CROSS)[number % 3]
            origin = (rng.uniform(150, 1130), rng.uniform(110, 380))
            self._sparks.burst(origin, colour, delay=number * 0.2)

    def _open(self, recipe: str, first: Adopt | None = None) -> None:
        if recipe != self.session.orders.recipe:
            self.session.open(recipe, first)
            self._seen, self._lesson_wanted = None, False

    def _recover(self) -> None:
        self.session.restart_worker()
        self._seen, self._lesson_wanted = None, False

    def _step(self) -> None:
        if (report := self.session.report) and not report.finished:
            self.session.step()
            self._lesson_wanted = True

    def _ask_to_reset(self) -> None:
        assert self.session.report
        settings = self.session.report.settings
        message = (
            f"{RECIPES[settings.recipe].name} starts again from random nets, with a new seed. Its "
            "chart and achievements go, and its champion is kept on your shelf."
        )
        reset = partial(
            self._apply, settings.changed(seed=fresh_seed()), self.session.orders.workers, True
        )
        self.session.hold(True)
        self.host.push(
            Dialog(
                self.host,
                "Reset this run?",
                message,
                [Answer("keep", "KEEP GOING"), Answer("reset", "RESET", reset)],
            )
        )

    def _tune(self) -> None:
        assert self.session.report
        self.session.hold(True)
        self.host.push(
            TuneScene(self.host, self.session.report, self.session.orders.workers, self._apply)
        )

    def _apply(self, settings: Settings, workers: int, fresh: bool) -> None:
        session = self.session
        session.poll()
        assert session.report
        if fresh:
            kept = self.host.saves.shelf.add(session.report.named_net(session.report.champion))
            self.host.toast(f"{kept.net.name} is on your shelf.")
        else:
            self.host.toast("The run goes on with the new knobs.")
        session.worker.send(Tune(settings, fresh))
        session.order(workers=workers, paused=session.orders.paused and not fresh)
        if fresh:
            session.forget()
            self._seen = None
