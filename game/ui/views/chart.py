"""The chart of scores by generation."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.noughts.exam import GUESSING_SCORE, PERFECT_SCORE
from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box, Point

_MOST_POINTS = 110
_LEVELS = (
    (PERFECT_SCORE, "perfect", theme.GOOD),
    (3000, "", theme.QUIET),
    (GUESSING_SCORE, "guessing", theme.QUIET),
)


class Series(NamedTuple):
    name: str
    colour: theme.Colour
    generations: NDArray[np.float64]
    scores: NDArray[np.float64]


def draw_chart(canvas: Canvas, box: Box, series: Sequence[Series], logarithmic: bool) -> None:
    """A logarithmic axis lets a run of 200 generations stand beside one of a million."""
    plot = Box(box.x + 76, box.y + 8, box.width - 82, box.height - 32)
    drawn = [each for each in series if len(each.scores)]
    last = max([10, *(each.generations[-1] for each in drawn)])
    floor = min([1300, *(each.scores.min() // 500 * 500 for each in drawn)])

    def place(generation: float, score: float) -> Point:
        across = math.log1p(generation) / math.log1p(last) if logarithmic else generation / last
        return plot.at(across, (PERFECT_SCORE - score) / (PERFECT_SCORE - floor))

    for score, name, colour in _LEVELS:
        y = place(0, score)[1]
        canvas.bar(
            Box(plot.x, y, plot.width, 1),
            theme.blend(theme.PANEL, colour, 0.6 if name else 0.2),
        )
        label = Box(box.x - 4, y - 10, 74, 20)
        canvas.text(f"{score:,}", label, theme.LABEL, colour, "right")
        canvas.text(
            name,
            label.moved(0, 17 if score == PERFECT_SCORE else -17),
            colour=colour,
            align="right",
        )
    canvas.bar(plot.band(-1, 1), theme.EDGE)
    for generation in _ticks(last, logarithmic):
        x = place(generation, 0)[0]
        canvas.bar(Box(x, plot.bottom, 1, 4), theme.QUIET)
        label = Box.around((min(x, box.right - 14), plot.bottom + 15), 56, 20)
        canvas.text(_short(generation), label, theme.LABEL, theme.QUIET, "centre")
    for each in reversed(drawn):
        if logarithmic:
            kept = np.unique(np.linspace(0, len(each.scores) - 1, _MOST_POINTS).astype(int))
        else:  # History is dense at the start, where a linear axis is narrow.
            kept = np.unique(
                np.searchsorted(
                    each.generations, np.linspace(0, each.generations[-1], _MOST_POINTS)
                )
            )
        points = [
            place(*pair)
            for pair in zip(
                each.generations[kept].tolist(), each.scores[kept].tolist(), strict=True
            )
        ]
        canvas.line(points, each.colour, 1 if each.name == "average" else 2)
        canvas.dot(points[-1], 3, each.colour)


def _ticks(last: float, logarithmic: bool) -> Sequence[int]:
    power = int(math.log10(last))
    if logarithmic:
        return [10**exponent for exponent in range(0, power + 1, 1 + power // 7)]
    spacing = next(
        n * 10 ** (power - 1) for n in (2, 5, 10, 20) if last / (n * 10 ** (power - 1)) <= 5
    )
    return range(0, int(last) + 1, spacing)


def _short(number: int) -> str:
    for size, suffix in ((10**9, "G"), (10**6, "M"), (1000, "k")):
        if number >= size:
            return f"{number / size:g}{suffix}"
    return str(number)
