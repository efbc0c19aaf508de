"""How a level was bred: the last generation before it, on the lab's stage, as it happened."""

from dataclasses import replace
from functools import partial

from game.lab.report import Report
from game.play.nemesis import Lesson, Level
from game.ui.kit import Box, Button, Canvas, Widget, theme
from game.ui.scenes.lab import spotlight
from game.ui.scenes.lab.population import STAGE_BOX, draw_beats
from game.ui.scenes.lab.show import Beat
from game.ui.scenes.lab.stage import BENCH, FIELD, draw_stage, slots
from game.ui.scenes.scene import Host, Scene, draw_panel, draw_title
from game.ui.views.creatures import draw_creature
from game.ui.views.monster.body import draw_monster
from game.ui.views.monster.growth import form_of

_SIDE = Box(spotlight.BOX.x, STAGE_BOX.y, spotlight.BOX.width, STAGE_BOX.height)
_BELOW_SPOTLIGHT = _SIDE.row(spotlight.BOX.height + 12, _SIDE.height - spotlight.BOX.height - 12)
_NEXT, _DONE = Box(_SIDE.x, _SIDE.bottom + 10, _SIDE.width, 48).grid(2, gap=12)
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))

ACT_SECONDS = 6.0  # Time to read a sentence, and then look.
_ACTS = (*Beat, None)  # In the last, the new level steps forward.
_SENTENCES = {
    Beat.COMPETE: "Its family play each other, and line up from best to worst.",
    Beat.SELECTION: "The best of them become parents.",
    Beat.CROSSOVER: "Each child is a blend of two parents.",
    Beat.MUTATION: "Every child changes a little, at random.",
}


class BreedingScene(Scene):
    first_focus = "next"

    def __init__(self, host: Host, last: Level, level: Level, report: Report) -> None:
        """`report` is of the generation that `level` is from, in detail."""
        super().__init__(host)
        assert report.breeding
        self._last, self._level, self._report = last, level, report
        self._elders = replace(
            report, creatures=report.breeding.elders, generation=report.generation - 1
        )
        self._act, self._seconds = 0, 0.0

    @property
    def beat(self) -> Beat | None:
        return _ACTS[self._act]

    def widgets(self) -> list[Widget]:
        large = partial(Button, style=theme.HEADING)
        return [
            large("next", _NEXT, self._go_on, label="NEXT", lit=True),
            large("skip", _DONE, self.back, label="SKIP"),
            self.back_button(),
        ]

    def update(self, dt: float) -> bool:
        self._seconds += dt
        if self._seconds < ACT_SECONDS:
            return self.host.animated
        self._go_on()
        return True

    def draw(self, canvas: Canvas) -> None:
        beat, level, progress = self.beat, self._level, self._seconds / ACT_SECONDS
        report = self._elders if beat is Beat.COMPETE else self._report
        if not self.host.animated:  # One still that shows what the beat does.
            progress = 0.25 if beat is Beat.SELECTION else 1
        draw_title(canvas, f"HOW LEVEL {level.number} WAS BRED")
        draw_beats(canvas, beat, _SENTENCES[beat] if beat else self._why())
        if beat:
            draw_stage(canvas, report, beat, progress)
        else:
            canvas.still(report, FIELD, lambda: draw_family(canvas, FIELD, report, level))
        if beat in (Beat.COMPETE, None):
            number = f"Generation {report.generation:,}"
            canvas.text(number, BENCH.row(6, 32), theme.HEADING, theme.QUIET, "centre")
            draw_panel(canvas, spotlight.BOX, "ITS FAMILY")
            about = (
                f"{report.creatures.total} neural nets.\nEach patch of colour is a part of a brain."
            )
            canvas.paragraph(
                about, spotlight.BOX.inset(36), theme.CAPTION, align="centre", middle=True
            )
        else:
            spotlight.draw_spotlight(canvas, report, beat, progress)
        self._draw_heir(canvas)

    def _go_on(self) -> None:
        if self.beat:
            self._act, self._seconds = self._act + 1, 0
        else:
            self.back()

    def _draw_heir(self, canvas: Canvas) -> None:
        """The beaten level, until the new one takes its place."""
        level = self._last if self.beat else self._level
        heading = f"YOU BEAT LEVEL {level.number}" if self.beat else f"LEVEL {level.number}"
        draw_panel(canvas, _BELOW_SPOTLIGHT, heading)
        box = Box.around(_BELOW_SPOTLIGHT.at(0.5, 0.53), 240)
        draw_monster(canvas, form_of(level.face), box, "sulking" if self.beat else "calm")

    def _why(self) -> str:
        level = self._level
        if level.nodes:
            return (
                "The children compete in turn. A blend of the best steps forward, and thinks ahead."
            )
        picked = (
            f"The children compete in turn. This one is a fair step above level {self._last.number}"
        )
        return (
            f"{picked}, and avoids its mistake."
            if isinstance(level.lesson, Lesson)
            else f"{picked}."
        )


def draw_family(canvas: Canvas, box: Box, report: Report, level: Level | None) -> None:
    """A generation, best first, with a ring round the level or round those that it blends."""
    looks = report.creatures.looks
    places = slots(len(looks), box.inset(5))
    for look, place in zip(looks, places, strict=True):
        draw_creature(canvas, look, place)
    if level is None:
        return
    canvas.wash([box.at(*corner) for corner in _CORNERS], theme.PANEL, 0.6)
    for row in range(len(looks) // 4) if level.rank is None else [level.rank]:
        canvas.panel(places[row].inset(-4), theme.PANEL, theme.ACCENT, radius=20, line=3)
        draw_creature(canvas, looks[row], places[row], "happy")
