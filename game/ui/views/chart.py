"""A chart of a recipe's levels by generation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from game.lab.recipe import Scale
from game.ui.kit import Box, Canvas, Point, theme

_MOST_POINTS = 110
_GUTTER = 92


@dataclass(frozen=True)
class Chart:
    box: Box
    scale: Scale
    last: float  # The generation at its right edge, 10 or more.

    @cached_property
    def plot(self) -> Box:
        x, y, width, height = self.box
        return Box(x + _GUTTER, y + 10, width - _GUTTER - 8, height - 42)

    def place(self, generation: float, level: float) -> Point:
        scale = self.scale
        height = theme.clamp((level - scale.bottom) / (scale.top - scale.bottom)) ** scale.bend
        return self.plot.at(generation / self.last, 1 - height)

    def trace(self, generations: NDArray[np.float64], levels: NDArray[np.float64]) -> list[Point]:
        """A curve's points within the chart, evenly thinned. A level of NaN is left out."""
        known = ~np.isnan(levels) & (generations <= self.last)
        generations, levels = generations[known], levels[known]
        if not len(levels):
            return []
        kept = np.unique(generations.searchsorted(np.linspace(0, generations[-1], _MOST_POINTS)))
        return list(map(self.place, generations[kept].tolist(), levels[kept].tolist()))

    def draw_axes(self, canvas: Canvas) -> None:
        plot = self.plot
        canvas.bar(plot.row(-1, 1), theme.EDGE)
        for line in self.scale.lines:
            if not self.scale.bottom <= line[0] <= self.scale.top:
                continue
            y = self.place(0, line[0])[1]
            colour = theme.GOOD if line is self.scale.lines[-1] else theme.QUIET
            canvas.bar(Box(plot.x, y, plot.width, 1), theme.blend(theme.PANEL, colour, 0.5))
            label = Box(self.box.x - 14, y - 10, _GUTTER + 6, 20)
            canvas.text(line[1], label, colour=colour, align="right")
        name = Box(self.box.x - 14, plot.bottom + 10, _GUTTER + 2, 20)
        canvas.text("generation", name, colour=theme.QUIET, align="right")
        for generation in _ticks(self.last):
            x = self.place(generation, 0)[0]
            canvas.bar(Box(x, plot.bottom, 1, 4), theme.QUIET)
            label = Box.around((min(x, self.box.right - 14), plot.bottom + 20), 56, 20)
            canvas.text(_short(generation), label, theme.LABEL, theme.QUIET, "centre")


def draw_curve(
    canvas: Canvas,
    points: Sequence[Point],
    colour: theme.Colour,
    stroke: Literal["bold", "thin", "dotted"] = "bold",
) -> None:
    if stroke == "dotted" and points:
        xs, ys = np.array(points).T
        along = np.concatenate([[0], np.hypot(np.diff(xs), np.diff(ys)).cumsum()])
        spots = np.linspace(0, along[-1], min(150, int(along[-1] / 7) + 1))
        for x, y in zip(np.interp(spots, along, xs), np.interp(spots, along, ys), strict=True):
            canvas.dot((x, y), 1, colour)
    elif stroke == "bold" and points:
        for down in (-0.6, 0.6):  # Two strokes are smoother than one wide one.
            canvas.line([(x, y + down) for x, y in points], colour, 2)
        canvas.dot(points[-1], 4.5, colour)
    elif points:
        canvas.line(points, colour, 1)


def _ticks(last: float) -> Sequence[int]:
    unit = 10 ** (int(math.log10(last)) - 1)
    spacing = next(n * unit for n in (2, 5, 10, 20, 50) if last / (n * unit) <= 4)
    return range(0, int(last) + 1, spacing)


def _short(number: int) -> str:
    for size, suffix in ((10**9, "G"), (10**6, "M"), (1000, "k")):
        if number >= size:
            return f"{number / size:g}{suffix}"
    return str(number)
