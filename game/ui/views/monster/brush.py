"""A pen for drawing a body in its own units, and the curves that it is made of."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from game.ui.kit import Colour, Pen, Point, between

_STEPS = 12
_SHARP = 0.45  # Radians. A stroke that turns by more has a round corner there.


@dataclass(frozen=True)
class Brush:
    pen: Pen
    scale: float
    origin: Point
    line: float  # The width of an outline.
    side: int = 1  # -1 mirrors what is drawn.
    only: Colour | None = None  # For a silhouette, the colour of everything.

    def both_sides(self) -> Iterator["Brush"]:
        return (replace(self, side=side) for side in (-1, 1))

    def shape(self, points: Sequence[Point], fill: Colour, edge: Colour | None = None) -> None:
        self.pen.fill(self._place(points), self.only or fill)
        if edge:
            self.stroke([*points, points[0]], edge)

    def stroke(self, points: Sequence[Point], colour: Colour, bold: float = 1) -> None:
        """Each smooth stretch is one polygon, which is far quicker than the pen's own stroke."""
        width, points = self.line * bold, [point for point, _ in groupby(points)]
        headings = [math.atan2(by - ay, bx - ax) for (ax, ay), (bx, by) in pairwise(points)]
        turns = (abs(math.remainder(b - a, math.tau)) for a, b in pairwise(headings))
        corners = [0, *(at for at, turn in enumerate(turns, 1) if turn > _SHARP), len(points) - 1]
        for start, end in pairwise(corners):
            self.shape(taper(points[start : end + 1], width, width), colour)
        for corner in corners:
            self.dot(points[corner], width / 2, colour)

    def dot(self, centre: Point, radius: float, colour: Colour) -> None:
        self.pen.dot(self._place([centre])[0], radius * self.scale, self.only or colour)

    def _place(self, points: Sequence[Point]) -> list[Point]:
        (left, top), scale = self.origin, self.scale
        return [(left + x * self.side * scale, top + y * scale) for x, y in points]


def curve(start: Point, towards: Point, end: Point) -> list[Point]:
    """A quadratic Bézier curve."""
    shares = (step / _STEPS for step in range(_STEPS + 1))
    return [between(between(start, towards, s), between(towards, end, s), s) for s in shares]


def taper(spine: Sequence[Point], base: float, tip: float = 0) -> list[Point]:
    """The outline of a horn or a limb along a spine: up one side, and down the other."""
    last, left, right = len(spine) - 1, [], []
    for step, (x, y) in enumerate(spine):
        (ax, ay), (bx, by) = spine[max(0, step - 1)], spine[min(last, step + 1)]
        reach = (tip + (base - tip) * (1 - (step / last) ** 1.4)) / 2 / math.hypot(bx - ax, by - ay)
        left.append((x + (by - ay) * reach, y - (bx - ax) * reach))
        right.append((x - (by - ay) * reach, y + (bx - ax) * reach))
    return [*left, *reversed(right)]


def mix(young: float, old: float, growth: float) -> float:
    return young + (old - young) * growth
