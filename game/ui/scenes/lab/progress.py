"""The panel of results: the best net's level, and its chart."""

import numpy as np

from game.lab.report import Report
from game.ui.kit import Box, Canvas, Widget, theme
from game.ui.scenes.scene import draw_panel, heading_of
from game.ui.views.chart import Chart, draw_curve

BOX = Box(848, 372, 408, 344)
_INSIDE = BOX.inset(16, 0)
_FIGURE, _KEY, _CHART = _INSIDE.row(38, 48), _INSIDE.row(90, 22), _INSIDE.row(114, 164)
PLAY_BUTTON = _INSIDE.row(-60, 46)
_MOST_MARKS = 6


def progress_widgets(report: Report) -> list[Widget]:
    tunings = [f"At generation {at:,}: {change}." for at, change in report.tunings[-_MOST_MARKS:]]
    tip = "\n".join([f"{_charted(report).capitalize()}, generation by generation.", *tunings])
    return [
        Widget("level", _FIGURE, tip=report.recipe.scale.about, group="results"),
        Widget("chart", _CHART, tip=tip, group="results"),
    ]


def draw_progress(canvas: Canvas, report: Report | None) -> None:
    draw_panel(canvas, BOX, "")
    if report is None:
        return
    scale = report.recipe.scale
    canvas.text(f"GENERATION {report.generation:,}", heading_of(BOX), theme.ACTION)
    figure = scale.figure.format(report.attempt.best.standing.level)
    canvas.text(figure, _FIGURE, theme.FIGURE, theme.GOOD if report.finished else theme.TEXT)
    reach = canvas.text_width(figure, theme.FIGURE) + 14
    gloss = _FIGURE.column(reach, _FIGURE.width - reach)
    canvas.paragraph(scale.gloss, gloss, theme.BODY, theme.QUIET, middle=True)

    # The last run is shown whole, unless it was so long that this one would be a speck.
    earlier = report.last_run[-1, 0] if len(report.last_run) else 0
    reached = report.generation
    chart = Chart(_CHART, scale, max(10, reached, min(earlier, max(400, 2 * reached))))
    chart.draw_axes(canvas)
    for generation, _ in report.tunings[-_MOST_MARKS:]:
        x = chart.place(generation, 0)[0]
        canvas.bar(Box(x, chart.plot.y, 1, chart.plot.height), theme.VIOLET)
        canvas.dot((x, chart.plot.bottom), 4, theme.VIOLET)
    before, levels_before, _ = report.last_run.T
    generations, bold, thin = report.curve.T
    keys = [_charted(report), "the average net"]
    if scale.swings:
        levels_before, thin = np.minimum.accumulate(levels_before), bold
        bold, keys = np.minimum.accumulate(bold), ["lowest so far", "each champion"]
    draw_curve(canvas, chart.trace(before, levels_before), theme.QUIET, "dotted")
    draw_curve(canvas, faint := chart.trace(generations, thin), theme.QUIET, "thin")
    draw_curve(canvas, chart.trace(generations, bold), theme.CROSS)
    notes = [("··· your last run", theme.QUIET)] if earlier else []
    notes += [("upright line: settings changed", theme.VIOLET)] if report.tunings else []
    # In the half of the plot that the curve has left.
    is_high = chart.place(reached, bold[-1])[1] < chart.plot.centre[1]
    for row, (note, colour) in enumerate(notes):
        down = 0.7 - 0.18 * row if is_high else 0.12 + 0.18 * row
        label = Box.around(chart.plot.at(0.5, down), chart.plot.width, 20)
        canvas.text(note, label, colour=colour, align="right")
    strokes = [(theme.CROSS, 3), (theme.QUIET, 1)] if faint else [(theme.CROSS, 3)]
    for name, (colour, thick), box in zip(keys, strokes, _KEY.grid(2), strict=False):
        canvas.bar(Box.around((box.x + 10, box.centre[1]), 20, thick), colour)
        canvas.text(name, box.column(28, 150), theme.BODY, colour)


def _charted(report: Report) -> str:
    """While it holds a record, the chart follows the present try and not the champion."""
    return "this try's best" if report.chasing else "the champion"
