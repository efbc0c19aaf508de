"""Who led after each move of a game, as a chart on which a move can be picked."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import KW_ONLY, dataclass

from game.ui.kit import theme
from game.ui.kit.canvas import Canvas
from game.ui.kit.geometry import Box, Point
from game.ui.kit.marks import draw_symbol
from game.ui.kit.widgets import Look, Widget


@dataclass
class LeadChart(Widget):
    _: KW_ONLY
    leads: Sequence[float]  # For as many moves as are known, from -1 for O to 1 for X.
    moves: int
    shown: int
    flagged: Collection[int]
    choose: Callable[[int], object]

    def draw(self, canvas: Canvas, look: Look) -> None:
        columns, middle = self._columns(), self.box.centre[1]
        reach = self.box.height / 2 - 20
        canvas.panel(columns[self.shown].inset(-1, 0), theme.EDGE, None, radius=4)
        canvas.bar(Box.around(self.box.centre, self.box.width, 1), theme.FAINT)
        for index, (lead, column) in enumerate(zip(self.leads, columns, strict=False)):
            height = max(2, abs(lead) * reach)
            top = middle - height if lead > 0 else middle
            colour = theme.CROSS if lead > 0 else theme.NOUGHT
            shade = colour if index == self.shown else theme.blend(theme.PANEL, colour, 0.7)
            bar = Box(column.x, top, column.width, height).inset(min(1, column.width / 8), 0)
            canvas.panel(bar, shade, None, radius=1)
            if index in self.flagged:
                place = (column.centre[0], top - 11 if lead > 0 else top + height + 11)
                draw_symbol(canvas, "alert", Box.around(place, 18), theme.BAD)

    def drag(self, point: Point) -> None:
        index = int((point[0] - self.box.x) / self.box.width * self.moves)
        self.choose(theme.clamp(index, 0, self.moves - 1))

    def _columns(self) -> list[Box]:
        return self.box.grid(self.moves)
