"""The Population view: the stage, and the two panels beside it.

The slow gears act out each generation with the creatures. In the fast gears the wall has the
stage, and the creatures are small beside it until a click swaps the two.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from game.core.text import plural
from game.lab.anatomy import anatomy_of
from game.lab.report import Breeding, Report
from game.ui.kit import Box, Button, Canvas, Controls, Look, Widget, theme
from game.ui.scenes.lab import close_up, ending, progress, spotlight
from game.ui.scenes.lab.captions import about_beat, beside_parents, caption
from game.ui.scenes.lab.creature import offer_creature
from game.ui.scenes.lab.show import GEARS, Beat, Show
from game.ui.scenes.lab.stage import BENCH, FIELD, draw_stage, is_in_rank_order, slots
from game.ui.scenes.lab.wall import Wall
from game.ui.scenes.match.launchers import play_net
from game.ui.scenes.scene import Host, draw_panel, heading_of
from game.ui.views.creatures import draw_creature

STAGE_BOX = Box(24, 68, 812, 648)
_BEATS = dict(zip(Beat, STAGE_BOX.inset(14, 0).row(12, 36).grid(len(Beat), gap=8), strict=True))
_SENTENCE = STAGE_BOX.inset(22, 0).row(52, 64)
_SMALL_BOX = spotlight.BOX._replace(height=close_up.BOX.y - spotlight.BOX.y - 12)
_LAST_LOOK_SECONDS = 1.8  # At the wall, between the end of a run and its celebration.


@dataclass
class _Swap(Widget):
    """Lies over a panel that a click brings on stage."""

    def draw(self, canvas: Canvas, look: Look) -> None:
        ink = theme.blend(theme.QUIET, theme.ACCENT, look.hover)
        canvas.text("click to swap", heading_of(self.box), colour=ink, align="right")
        if look.hover:
            canvas.panel(self.box, None, theme.blend(theme.EDGE, theme.ACCENT, look.hover), line=2)


class PopulationView:
    def __init__(
        self, host: Host, controls: Controls, show: Show, encores: Callable[[], list[Widget]]
    ) -> None:
        """`encores` are the buttons to offer once the run is over."""
        self._host, self._controls, self._show, self._encores = host, controls, show, encores
        self._over_for = 0.0
        self._creatures: tuple[int, list[Widget]] = (0, [])
        self.catch_up()

    def widgets(self) -> list[Widget]:
        show, report = self._show, self._show.ranked
        if report is None:
            return []
        play = Button(
            "play champion",
            progress.PLAY_BUTTON,
            lambda: play_net(self._host, report.champion_net()),
            label="PLAY THE CHAMPION",
            lit=self.wall_is_large or not show.over,
            style=theme.ACTION,
        )
        if self.wall and self.wall_is_large:
            results = progress.progress_widgets(report, progress.UNDER_WALL)
            return [*self.wall.widgets(), *results, _Swap("swap", _SMALL_BOX, self._swap), play]
        swap = [] if show.beat else [_Swap("swap", spotlight.BOX, self._swap)]
        beside = [*swap, *progress.progress_widgets(report, progress.IN_PANEL), play]
        if show.over:
            return [*self._encores(), *beside]
        tips = [
            Widget(beat.name.lower(), box, tip=about_beat(beat, report.settings), group="beats")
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

    @property
    def wall_is_large(self) -> bool:
        show = self._show
        if show.beat or not self.wall:
            return False
        if self._wall_chosen is not None:
            return self._wall_chosen
        return self.ending_in > 0 if self._was_over else bool(GEARS[show.gear].pace)

    def catch_up(self) -> None:
        """Drop what was on show: another run has opened, or another view has been on."""
        report = self._results = self._previous = self._show.ranked
        self.wall = Wall(self._host, self._controls, report) if report else None
        self._wall_chosen: bool | None = None  # Until the viewer swaps, the gear decides.
        self._was_large, self._was_over = False, self._show.over
        self.ending_in = 0.0  # Seconds.

    def update(self, dt: float) -> bool:
        """The results take the news a frame after the stage, so that no frame redraws both."""
        show, before = self._show, self._results
        is_told = show.beat is not Beat.COMPETE or is_in_rank_order(show.beat, self._progress)
        if is_told:
            self._results = show.ranked if show.beat or show.over else self._previous
        self._previous = show.ranked
        self.ending_in = max(0, self.ending_in - dt)
        if show.over and not self._was_over:
            self.ending_in, self._wall_chosen = _LAST_LOOK_SECONDS * self._was_large, None
        self._was_over = show.over
        self._over_for = self._over_for + dt if show.over and not self.ending_in else 0
        return self._update_wall(dt) or before != self._results or 0 < self._over_for < 2

    def draw(self, canvas: Canvas) -> None:
        if self.wall and self.wall_is_large:
            self._draw_with_wall_large(canvas, self.wall)
            return
        show, report, share = self._show, self._show.latest, self._progress
        pointed = self._controls.attention
        pointed = pointed if pointed and pointed.group == "creatures" else None
        if report and show.over:
            canvas.panel(STAGE_BOX, edge=theme.GOOD)
            ending.draw_ending(canvas, report, self._over_for if self._host.animated else math.inf)
        else:
            picture = (report, show.beat, share, caption(show))
            canvas.still(picture, STAGE_BOX, partial(self._draw_stage, canvas, *picture))
        if report and pointed and pointed.index < len(report.creatures.ranks):
            canvas.panel(pointed.box.inset(-4), None, theme.TEXT, radius=12, line=2.5)
            spotlight.draw_pointed_at(canvas, report, pointed.index)
        elif report and spotlight.has_subject(report, show.beat):
            lit = (report, show.beat, share)
            canvas.still(lit, spotlight.BOX, partial(spotlight.draw_spotlight, canvas, *lit))
        elif self.wall:
            self.wall.draw_small(canvas)
        else:
            canvas.panel(spotlight.BOX)
        canvas.panel(progress.BOX)
        self._draw_results(canvas, progress.BOX, progress.IN_PANEL)

    def _update_wall(self, dt: float) -> bool:
        if not (report := self._show.ranked):
            return False
        self.wall = self.wall or Wall(self._host, self._controls, report)
        was_large, self._was_large = self._was_large, self.wall_is_large
        if self._was_large and not was_large:
            self.wall.enter()
        moving = self.wall.update(dt, report, self._was_large)
        return moving or was_large != self._was_large

    def _swap(self) -> None:
        self._wall_chosen = not self.wall_is_large

    def _draw_with_wall_large(self, canvas: Canvas, wall: Wall) -> None:
        report = wall.learning.report
        canvas.panel(STAGE_BOX, edge=theme.GOOD if report.finished else theme.EDGE)
        is_step_off = not (report.settings.selection and report.settings.mutation)
        has_news = report.stall or report.chasing or is_step_off
        wall.draw_large(canvas, caption(self._show) if has_news else "")
        self._draw_results(canvas, progress.STRIP, progress.UNDER_WALL)
        results = self._results or report
        canvas.still(results, _SMALL_BOX, partial(_draw_small_population, canvas, results))

    def _draw_results(self, canvas: Canvas, box: Box, layout: progress.Layout) -> None:
        if results := self._results:
            canvas.still(results, box, partial(progress.draw_progress, canvas, results, layout))

    @property
    def _progress(self) -> float:
        """Under reduced motion, each beat is one still that shows what it does."""
        if self._host.animated:
            return self._show.progress
        return 0.25 if self._show.beat is Beat.SELECTION else 1

    def _draw_stage(
        self, canvas: Canvas, report: Report | None, beat: Beat | None, share: float, sentence: str
    ) -> None:
        _draw_beats(canvas, beat, sentence, all_lit=beat is None and report is not None)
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
            _draw_verdict(canvas, report.breeding, beside_parents(report.settings))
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


def _draw_beats(canvas: Canvas, beat: Beat | None, sentence: str, all_lit: bool) -> None:
    """The empty stage, under the names of the four beats and a sentence."""
    canvas.panel(STAGE_BOX)
    for each, box in _BEATS.items():
        colour = theme.ACCENT if all_lit else theme.FAINT
        if each is beat:
            canvas.panel(box, theme.ACCENT, None, radius=10)
            colour = theme.GROUND
        canvas.text(f"{each.value} {each.name}", box, theme.HEADING, colour, "centre")
    canvas.paragraph(sentence, _SENTENCE, theme.CAPTION, align="centre", middle=True)


def _draw_small_population(canvas: Canvas, report: Report) -> None:
    looks, total = report.creatures.looks, report.creatures.total
    sample = f"{len(looks)} OF {total:,} NETS" if len(looks) < total else "THE POPULATION"
    draw_panel(canvas, _SMALL_BOX, sample)
    field = _SMALL_BOX.inset(14, 0).row(40, _SMALL_BOX.height - 50)
    for look, box in zip(looks, slots(len(looks), field), strict=True):
        draw_creature(canvas, look, box)


def _draw_verdict(canvas: Canvas, breeding: Breeding, labels: Sequence[str]) -> None:
    """How the children did against their own parents, as three shares of one bar."""
    same = breeding.children - breeding.better - breeding.worse
    shares = (
        (breeding.better, labels[0], theme.GOOD),
        (same, labels[1], theme.QUIET),
        (breeding.worse, labels[2], theme.BAD),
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
