"""An experiment's results: a curve, a band and a card for each value, and what they show."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pygame

from game.core.text import plural
from game.lab.experiment import Curve, Experiment, Outcome, band, spread
from game.lab.finding import median_time
from game.lab.recipe import Scale
from game.lab.recipes import RECIPES
from game.ui.kit import STAGE, Box, Canvas, Point, draw_symbol, theme
from game.ui.views.chart import Chart, draw_curve

SHEET = Box(24, 68, 1232, 648)
INSIDE = SHEET.inset(24, 0)
TITLE = INSIDE.row(14, 46)
SENTENCE, FARED = INSIDE.row(512, 88), INSIDE.row(602, 34)
_BODY = INSIDE.row(70, 432)
_FIGURE, _CARDS = _BODY.column(0, 850), _BODY.column(-314, 314)
_FINISH_ROW = 17
_POINTS = 48
_SHAPES = ("disc", "square", "triangle", "diamond", "star")
_COLOURS = (theme.CROSS, theme.NOUGHT, theme.ACCENT, theme.VIOLET, theme.GOOD, theme.TEXT)


def _colour(arm: int) -> theme.Colour:
    return _COLOURS[arm % len(_COLOURS)]


def draw_badge(canvas: Canvas, arm: int, centre: Point, size: float) -> None:
    """A value's mark: a shape as well as a colour. The first 30 values all get different ones."""
    draw_symbol(canvas, _SHAPES[arm % len(_SHAPES)], Box.around(centre, size), _colour(arm))


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


@dataclass(frozen=True, eq=False)
class Sheet:
    title: str
    experiment: Experiment
    outcomes: Sequence[Outcome] = ()
    reach: float = 0  # Generations to leave room for, though no run has ended so late.

    @cached_property
    def chart(self) -> Chart:
        limit = max(arm.generations for arm in self.experiment.arms)
        last = max([self.reach, *(each.generation for each in self.outcomes)])
        unit = 10 ** int(math.log10(max(10, last))) / 2
        has_rows = any(each.reached is not None for each in self.outcomes)
        rows = _FINISH_ROW * len(self.experiment.arms) + 6 if has_rows else 0
        box = _FIGURE.row(32, _FIGURE.height - 32 - rows)
        scale = _fitted(self.experiment.scale, self.outcomes)
        return Chart(box, scale, max(10, min(limit, math.ceil(last / unit) * unit)))

    def draw(self, canvas: Canvas) -> None:
        experiment, chart = self.experiment, self.chart
        canvas.panel(SHEET)
        canvas.text(self.title, TITLE, theme.HEADLINE)
        seeds = f"{len(experiment.seeds)} runs planned for each"
        if not experiment.by_exam:
            seeds = f"{RECIPES[experiment.arms[0].settings.recipe].name}, {seeds}"
        canvas.text(seeds, TITLE, theme.LEAD, theme.QUIET, "right")
        groups = experiment.by_arm(self.outcomes)
        bands = {arm: band(group, _POINTS) for arm, group in enumerate(groups) if group}
        for arm, (generations, lower, _, upper) in bands.items():
            edge = [*map(chart.place, generations, upper)]
            edge += reversed([*map(chart.place, generations, lower)])
            canvas.wash(edge, _colour(arm), opacity=0.25)
        chart.draw_axes(canvas)
        legend = _FIGURE.row(0, 22)
        canvas.text(f"{chart.scale.unit or 'How many'} {chart.scale.gloss}", legend)
        key = "Line: typical run. Band: middle half of runs."
        canvas.text(key, legend.inset(8, 0), colour=theme.QUIET, align="right")
        curves = {
            arm: [*map(chart.place, generations, medians)]
            for arm, (generations, _, medians, _) in bands.items()
        }
        for arm, curve in curves.items():
            canvas.line(curve, _colour(arm), 3)
        self._name_curves(canvas, curves)
        self._draw_finishes(canvas)
        height = min(_CARDS.height, 150 * len(groups))
        cards = Box.around(_CARDS.centre, _CARDS.width, height).grid(1, len(groups), gap=8)
        for arm, group in enumerate(groups):
            self._draw_card(canvas, cards[arm], arm, group)

    def draw_under_way(self, canvas: Canvas, curves: Mapping[tuple[int, int], Curve]) -> None:
        for (arm, _), curve in curves.items():
            if points := self.chart.trace(*np.array(curve, dtype=np.float64).T):
                colour = theme.blend(_colour(arm), theme.TEXT, 0.4)
                draw_curve(canvas, points, colour, "thin")
                canvas.dot(points[-1], 4, colour)

    def picture(self, sentence: str) -> pygame.Surface:
        """The same size whatever the window's, to paste into a report."""
        canvas = Canvas(pygame.Surface((STAGE.width, STAGE.height)))
        canvas.surface.fill(theme.GROUND)
        self.draw(canvas)
        draw_sentence(canvas, sentence)
        return canvas.surface.subsurface(canvas.rect(SHEET.inset(-8)))

    def _name_curves(self, canvas: Canvas, curves: Mapping[int, list[Point]]) -> None:
        """In words, since a shape would be taken for the mark of a single run."""
        plot, names = self.chart.plot, [capitalised(arm.label) for arm in self.experiment.arms]
        width = max(canvas.text_width(name, theme.BODY) for name in names) + 24
        # Along the edge that the curves are leaving.
        row, left = plot.row(-32 if self.chart.scale.direction > 0 else 0, 26), plot.x + 40
        points = sorted((_clearest_point(arm, curves), arm) for arm in curves)
        for place, (point, arm) in enumerate(points):
            left = max(left, min(point[0] - width / 2, plot.right - width * (len(points) - place)))
            tag, left = Box(left, row.y, width - 8, row.height), left + width
            draw_curve(canvas, [point, tag.centre], _colour(arm), "dotted")
            canvas.panel(tag, theme.PANEL, _colour(arm), radius=4)
            canvas.text(names[arm], tag, theme.BODY, _colour(arm), "centre")

    def _draw_finishes(self, canvas: Canvas) -> None:
        """Under the axis, a mark for each run at the generation in which it reached the goal."""
        chart = self.chart
        if chart.box.bottom >= _FIGURE.bottom:
            return
        top = chart.box.bottom + 6
        rows = Box(SHEET.x, top, chart.plot.x - SHEET.x - 8, _FIGURE.bottom - top)
        canvas.text(chart.scale.goal, rows.moved(0, -9), colour=theme.GOOD, align="right")
        canvas.text("runs", rows.moved(0, 9), colour=theme.GOOD, align="right")
        levels = [row.centre[1] for row in rows.grid(1, len(self.experiment.arms))]
        for y in levels:
            canvas.bar(Box(chart.plot.x, y, chart.plot.width, 1), theme.EDGE)
        for each in self.outcomes:
            if each.reached is not None:
                x = chart.place(each.reached, chart.scale.top)[0]
                draw_badge(canvas, each.arm, (x, levels[each.arm]), 13)

    def _draw_card(self, canvas: Canvas, box: Box, arm: int, group: list[Outcome]) -> None:
        scale, colour = self.experiment.scale, _colour(arm)
        canvas.panel(box, theme.RAISED, None)
        name, first, second = Box.around(box.centre, box.width - 32, min(88, box.height - 4)).grid(
            1, 3
        )
        name = name.moved(0, -2)
        draw_badge(canvas, arm, (name.x + 11, name.centre[1]), 22)
        label = capitalised(self.experiment.arms[arm].label)
        canvas.text(label, name.column(32, name.width - 32), theme.HEADING, colour)
        if not group:
            canvas.text("No run has ended.", first, theme.BODY, theme.QUIET)
            return
        reached = sum(each.reached is not None for each in group)
        if (time := median_time(group)) < math.inf:
            typical = f"Typically by generation {time:,.0f}"
        else:
            level = spread(each.level for each in group).median
            typical = f"Typically ends at {scale.figure.format(level)}"
        tally = plural(len(group), "run")
        if self.chart.box.bottom < _FIGURE.bottom:
            tally = f"{reached} of {tally} {scale.goal}"
        canvas.text(tally, first, theme.BODY)
        canvas.text(typical, second, theme.BODY)


def draw_sentence(canvas: Canvas, sentence: str) -> None:
    is_short = canvas.paragraph_height(sentence, theme.CAPTION, SENTENCE.width) <= SENTENCE.height
    style = theme.CAPTION if is_short else theme.NOTE
    canvas.paragraph(sentence, SENTENCE, style, align="centre", middle=True)


def _clearest_point(arm: int, curves: Mapping[int, list[Point]]) -> Point:
    """Where this arm's curve is furthest from every other, past the steep start."""
    curve = curves[arm][_POINTS // 3 :]
    xs, ys = np.array(curve).T
    gaps = [abs(ys - np.interp(xs, *np.array(curves[each]).T)) for each in curves if each != arm]
    return curve[int(np.min(gaps, axis=0).argmax()) if gaps else 0]


def _fitted(scale: Scale, outcomes: Sequence[Outcome]) -> Scale:
    """The scale, with round figures marked, and without the heights that no run came near."""
    if scale.bend != 1:  # It has its own marks, and its own way of making room.
        return scale
    if outcomes:
        levels = np.concatenate([each.curve[:, 1] for each in outcomes])
        grain = (scale.top - scale.bottom) / 10
        lowest = math.floor((levels.min() - scale.bottom) / grain - 0.2)
        highest = math.ceil((levels.max() - scale.bottom) / grain + 0.2)
        scale = scale._replace(
            bottom=scale.bottom + grain * theme.clamp(lowest, 0, 8),
            top=scale.top - grain * theme.clamp(10 - highest, 0, 8),
        )
    height = scale.top - scale.bottom
    unit = 10 ** math.floor(math.log10(height / 2))
    step = next(n * unit for n in (0.5, 1, 2, 5, 10) if height / (n * unit) <= 6)
    rounds = np.arange(math.ceil(scale.bottom / step) * step, scale.top, step).tolist()
    clear = [at for at in rounds if all(abs(at - named) > height / 12 for named, _ in scale.lines)]
    return scale._replace(lines=(*((at, scale.figure.format(at)) for at in clear), *scale.lines))
