"""The results: the best net's level and its chart, in a panel or along the foot of the wall."""

from typing import Literal, NamedTuple

import numpy as np

from game.lab.report import Report
from game.ui.kit import Box, Canvas, Widget, theme
from game.ui.scenes.scene import heading_of
from game.ui.views.chart import Chart, draw_curve

BOX = Box(848, 372, 408, 344)
_INSIDE = BOX.inset(16, 0)
PLAY_BUTTON = _INSIDE.row(-60, 46)
STRIP = Box(42, 540, 778, 170)
_MOST_MARKS = 6
_KEY_HEIGHT = 22


class Layout(NamedTuple):
    generation: Box
    figure: Box
    chart: Box  # With its key, which takes as many lines from the top as it needs.
    key_indent: float
    caption: Box | None  # With none, a longer one follows the figure.


IN_PANEL = Layout(heading_of(BOX), _INSIDE.row(38, 48), _INSIDE.row(90, 190), 0, None)
UNDER_WALL = Layout(
    STRIP.row(8, _KEY_HEIGHT).column(0, 180),
    STRIP.row(42, 48).column(0, 150),
    STRIP.row(8, 164).column(150, STRIP.width - 150),
    44,
    STRIP.row(90, 50).column(0, 128),
)


class _Key(NamedTuple):
    name: str
    colour: theme.Colour
    stroke: Literal["bold", "thin", "dotted", "upright"]


def progress_widgets(report: Report, layout: Layout) -> list[Widget]:
    tunings = [f"At generation {at:,}: {change}." for at, change in report.tunings[-_MOST_MARKS:]]
    tip = "\n".join([f"{_charted(report).capitalize()}, generation by generation.", *tunings])
    return [
        Widget("level", layout.figure, tip=report.recipe.scale.about, group="results"),
        Widget("chart", layout.chart, tip=tip, group="results"),
    ]


def draw_progress(canvas: Canvas, report: Report, layout: Layout) -> None:
    scale, box = report.recipe.scale, layout.figure
    canvas.text(f"GENERATION {report.generation:,}", layout.generation, theme.ACTION)
    figure = scale.figure.format(report.attempt.best.standing.level)
    canvas.text(figure, box, theme.FIGURE, theme.GOOD if report.finished else theme.TEXT)
    if layout.caption:
        canvas.paragraph(scale.caption, layout.caption, theme.BODY, theme.QUIET)
    else:
        reach = canvas.text_width(figure, theme.FIGURE) + 14
        gloss = box.column(reach, box.width - reach)
        canvas.paragraph(scale.gloss, gloss, theme.BODY, theme.QUIET, middle=True)
    _draw_chart(canvas, report, layout.chart, layout.key_indent)


def _draw_chart(canvas: Canvas, report: Report, box: Box, key_indent: float) -> None:
    scale = report.recipe.scale
    before, levels_before, _ = report.last_run.T
    generations, bold, thin = report.curve.T
    names = _charted(report), "the average"
    if scale.swings:
        levels_before, thin = np.minimum.accumulate(levels_before), bold
        bold, names = np.minimum.accumulate(bold), ("lowest so far", "each champion")
    keys = {
        _Key(names[0], theme.CROSS, "bold"): True,
        _Key(names[1], theme.QUIET, "thin"): not np.isnan(thin).all(),
        _Key("your last run", theme.QUIET, "dotted"): len(before),
        _Key("a change", theme.VIOLET, "upright"): report.tunings,
    }
    shown = [key for key, is_shown in keys.items() if is_shown]
    used = _draw_key(canvas, shown, box.column(key_indent, box.width - key_indent))

    # The last run is shown whole, unless it was so long that this one would be a speck.
    earlier, reached = before[-1] if len(before) else 0, report.generation
    last = max(10, reached, min(earlier, max(400, 2 * reached)))
    chart = Chart(box.row(used, box.height - used), scale, last)
    chart.draw_axes(canvas)
    for generation, _ in report.tunings[-_MOST_MARKS:]:
        x = chart.place(generation, 0)[0]
        canvas.bar(Box(x, chart.plot.y, 1, chart.plot.height), theme.VIOLET)
        canvas.dot((x, chart.plot.bottom), 4, theme.VIOLET)
    draw_curve(canvas, chart.trace(before, levels_before), theme.QUIET, "dotted")
    draw_curve(canvas, chart.trace(generations, thin), theme.QUIET, "thin")
    draw_curve(canvas, chart.trace(generations, bold), theme.CROSS)


def _draw_key(canvas: Canvas, keys: list[_Key], box: Box) -> float:
    """Above the chart, so that it covers no curve. Returns the height that it took."""
    left = top = 0.0
    for name, colour, stroke in keys:
        width = canvas.text_width(name, theme.BODY) + 30
        if left + width > box.width:
            left, top = 0, top + _KEY_HEIGHT
        place = box.row(top, _KEY_HEIGHT).column(left, width)
        x, y = place.at(0, 0.5)
        if stroke == "upright":
            canvas.bar(Box.around((x + 14, y), 2, 16), colour)
        else:
            draw_curve(canvas, [(x, y), (x + 18, y)], colour, stroke)
        canvas.text(name, place.column(28, width), theme.BODY, colour)
        left += width + 14
    return top + _KEY_HEIGHT + 2


def _charted(report: Report) -> str:
    """While it holds a record, the chart follows the present try and not the champion."""
    return "this try's best" if report.chasing else "the champion"
