"""The Population view: the stage, its sentence, and the two panels beside it."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.core.text import plural
from game.lab.anatomy import anatomy_of
from game.lab.report import Breeding, Report
from game.ui.kit import Box, Button, Canvas, Controls, Widget, theme
from game.ui.scenes.lab import ending, progress, spotlight
from game.ui.scenes.lab.captions import caption
from game.ui.scenes.lab.creature import offer_creature
from game.ui.scenes.lab.show import Beat, Show
from game.ui.scenes.lab.stage import BENCH, FIELD, draw_stage, is_in_rank_order, slots
from game.ui.scenes.match.launchers import play_net
from game.ui.scenes.scene import Host

STAGE_BOX = Box(24, 68, 812, 648)
_BEATS = dict(zip(Beat, STAGE_BOX.inset(14, 0).row(12, 36).grid(len(Beat), gap=8), strict=True))
_SENTENCE = STAGE_BOX.inset(22, 0).row(52, 64)
_BEAT_TIPS = {
    Beat.COMPETE: "Every net is tested, and ranked by how well it did.",
    Beat.SELECTION: "The better nets become parents, and the rest die out.",
    Beat.CROSSOVER: "Each child is put together from its parents' brains.",
    Beat.MUTATION: "Small random changes bring in what neither parent had.",
}


class PopulationView:
    def __init__(
        self, host: Host, controls: Controls, show: Show, encores: Callable[[], list[Widget]]
    ) -> None:
        """`encores` are the buttons to offer once the run is over."""
        self._host, self._controls, self._show, self._encores = host, controls, show, encores
        self._over_for = 0.0
        self._creatures: tuple[int, list[Widget]] = (0, [])
        self._results: Report | None = None

    def widgets(self) -> list[Widget]:
        show, report = self._show, self._show.ranked
        if report is None:
            return []
        play = Button(
            "play champion",
            progress.PLAY_BUTTON,
            lambda: play_net(self._host, report.champion_net()),
            label="PLAY THE CHAMPION",
            lit=not show.over,
            style=theme.ACTION,
        )
        beside = [*progress.progress_widgets(report), play]
        if show.over:
            return [*self._encores(), *beside]
        tips = [
            Widget(beat.name.lower(), box, tip=_BEAT_TIPS[beat], group="beats")
            for beat, box in _BEATS.items()
        ]
        if not is_in_rank_order(show.beat, self._progress):
            return [*tips, *beside]
        count = len(report.creatures.ranks)
        if self._creatures[0] != count:
            self._creatures = (
                count,
                [
                    Widget(
                        f"creature {row}",
                        box,
                        partial(self._offer, row),
                        group="creatures",
                        index=row,
                    )
                    for row, box in enumerate(slots(count))
                ],
            )
        return [*tips, *self._creatures[1], *beside]

    def catch_up(self) -> None:
        """Drop what was on show: another run has opened, or another view has been on."""
        self._results = self._show.ranked

    def update(self, dt: float, news: bool) -> bool:
        """The chart takes the news a frame after the stage, so that no frame redraws both."""
        show, before = self._show, self._results
        self._over_for = self._over_for + dt if show.over else 0
        is_told = show.beat is not Beat.COMPETE or is_in_rank_order(show.beat, self._progress)
        if not show.ranked or (is_told and (show.beat or show.over or not news)):
            self._results = show.ranked
        return before != self._results or 0 < self._over_for < 2

    def draw(self, canvas: Canvas) -> None:
        show, report, share = self._show, self._show.latest, self._progress
        pointed = self._controls.attention
        pointed = pointed if pointed and pointed.group == "creatures" else None
        if report and show.over:
            canvas.panel(STAGE_BOX, edge=theme.GOOD)
            ending.draw_ending(canvas, report, self._over_for if self._host.animated else math.inf)
        else:
            picture = (report, show.beat, share, caption(show))
            canvas.still(picture, STAGE_BOX, partial(self._draw_stage, canvas, *picture))
        if report is None:
            canvas.panel(spotlight.BOX)
        elif pointed and pointed.index < len(report.creatures.ranks):
            canvas.panel(pointed.box.inset(-4), None, theme.TEXT, radius=12, line=2.5)
            spotlight.draw_pointed_at(canvas, report, pointed.index)
        else:
            # Between beats it shows the champion, which takes its news along with the chart.
            lit = (report, show.beat, share) if show.beat else (self._results or report, None, 1)
            canvas.still(lit, spotlight.BOX, partial(spotlight.draw_spotlight, canvas, *lit))
        canvas.still(
            self._results, progress.BOX, lambda: progress.draw_progress(canvas, self._results)
        )

    @property
    def _progress(self) -> float:
        """Under reduced motion, each beat is one still that shows what it does."""
        if self._host.animated:
            return self._show.progress
        return 0.25 if self._show.beat is Beat.SELECTION else 1

    def _draw_stage(
        self, canvas: Canvas, report: Report | None, beat: Beat | None, share: float, sentence: str
    ) -> None:
        draw_beats(canvas, beat, sentence, all_lit=beat is None and report is not None)
        if report is None:
            return
        draw_stage(canvas, report, beat, share)
        total, drawn = report.creatures.total, len(report.creatures.ranks)
        if drawn < total:
            last = slots(drawn)[-1]
            spare = Box(last.right + 16, last.y, FIELD.right - last.right - 16, last.height + 4)
            sample = f"A sample:\n{drawn} of {total:,} nets"
            canvas.paragraph(sample, spare, theme.BODY, theme.ACCENT, "centre", middle=True)
        if not is_in_rank_order(beat, share):
            return
        if beat and report.breeding:
            _draw_verdict(canvas, report.breeding)
        else:
            hint = "Point at a net for its rank and parents. Click it for more."
            canvas.text(report.remark or hint, BENCH.row(0, 40), theme.LEAD, theme.QUIET, "centre")

    def _offer(self, row: int) -> None:
        report = self._show.ranked
        if report and row < len(report.creatures.ranks):
            creatures = report.creatures
            name = f"Gen {report.generation:,}, ranked {creatures.ranks[row] + 1:,}"
            net = replace(creatures.genome.net(creatures.genes[row]), name=name)
            offer_creature(self._host, net, anatomy_of(creatures.genome, creatures.looks[row]))


def draw_beats(canvas: Canvas, beat: Beat | None, sentence: str, all_lit: bool = False) -> None:
    """The empty stage, under the names of the four beats and a sentence."""
    canvas.panel(STAGE_BOX)
    for each, box in _BEATS.items():
        colour = theme.ACCENT if all_lit else theme.FAINT
        if each is beat:
            canvas.panel(box, theme.ACCENT, None, radius=10)
            colour = theme.GROUND
        canvas.text(f"{each.value} {each.name}", box, theme.HEADING, colour, "centre")
    canvas.paragraph(sentence, _SENTENCE, theme.CAPTION, align="centre", middle=True)


def _draw_verdict(canvas: Canvas, breeding: Breeding) -> None:
    """How the children did against their own parents, as three shares of one bar."""
    same = breeding.children - breeding.better - breeding.worse
    shares = (
        (breeding.better, "beat both parents", theme.GOOD),
        (same, "in between", theme.QUIET),
        (breeding.worse, "did worse", theme.BAD),
    )
    words = [(f"Of {plural(breeding.children, 'child', 'children')}:", theme.TEXT)]
    words += [(f"{count:,} {text}", colour) for count, text, colour in shares]
    widths = [canvas.text_width(text, theme.LEAD) + 24 for text, _ in words]
    left = (BENCH.width - sum(widths)) / 2
    for (text, colour), width in zip(words, widths, strict=True):
        canvas.text(
            text, BENCH.row(8, 30).column(max(0, left), width), theme.LEAD, colour, "centre"
        )
        left += width
    bar, left = BENCH.inset(12, 0).row(42, 10), 0
    for count, _, colour in shares:
        if width := bar.width * count / breeding.children:
            canvas.bar(bar.column(left, max(2, width - 3)), colour)
        left += width
