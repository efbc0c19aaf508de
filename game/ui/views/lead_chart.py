"""Who led after each move of a game, as a chart on which a move can be picked."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass

from game.ui.kit import Box, Canvas, Look, Point, Widget, theme

_BADGE = 12


def spread_out(points: Sequence[Point], middle: float) -> list[Point]:
    """Places for badges. One that would cover another moves towards the middle line, or past it.

    >>> spread_out([(100, 10), (108, 10), (116, 10), (200, 10)], middle=50)
    [(100, 10), (108, 34), (116, 58), (200, 10)]
    """
    places: list[Point] = []
    for x, y in points:
        step = _BADGE if y < middle else -_BADGE
        while any(math.dist((x, y), other) < 2 * _BADGE for other in places):
            y += step
        places.append((x, y))
    return places


@dataclass
class LeadChart(Widget):
    _: KW_ONLY
    leads: Sequence[float]  # After each move, from -1 for O to 1 for X. Empty until they are known.
    moves: int
    shown: int
    badges: Mapping[int, tuple[str, theme.Colour]]  # By move.
    choose: Callable[[int], object]

    def draw(self, canvas: Canvas, look: Look) -> None:
        columns, (_, middle) = self.box.grid(self.moves), self.box.centre
        reach = self.box.height / 2 - _BADGE
        canvas.panel(columns[self.shown].inset(-1, 0), theme.EDGE, None, radius=4)
        canvas.bar(Box.around(self.box.centre, self.box.width, 1), theme.FAINT)
        tops = []
        for lead, column in zip(self.leads, columns, strict=False):
            tops.append((column.centre[0], middle - lead * reach))
            colour = theme.blend(theme.PANEL, theme.CROSS if lead > 0 else theme.NOUGHT, 0.7)
            bar = Box(column.x, min(middle, tops[-1][1]), column.width, abs(lead) * reach)
            if lead:
                canvas.panel(bar.inset(column.width / 8, 0), colour, None, radius=1)
        badged = sorted(self.badges)
        places = spread_out([tops[index] for index in badged], middle)
        for index, place in zip(badged, places, strict=True):
            text, colour = self.badges[index]
            box, is_shown = Box.around(place, 2 * _BADGE), index == self.shown
            canvas.panel(box, colour if is_shown else theme.GROUND, colour, _BADGE, line=2)
            canvas.text(text, box, theme.LABEL, theme.GROUND if is_shown else colour, "centre")

    def drag(self, point: Point) -> None:
        index = int((point[0] - self.box.x) / self.box.width * self.moves)
        self.choose(theme.clamp(index, 0, self.moves - 1))
