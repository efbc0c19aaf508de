"""Each game's board for a diagram: how it takes a move, and what it draws under the tiles."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from game.core.lines import CENTRE, FREE, Line, Mark
from game.play.games import NOUGHTS, ULTIMATE, Game
from game.ui.kit import Box, Canvas, Colour, Point, between, theme
from game.ui.views.board import SQUARE_KEYS, BoardView
from game.ui.views.move_picker import MovePicker, Tags


class Emphasis(NamedTuple):
    """What a diagram picks out, besides its tiles."""

    boards: Sequence[int] = ()  # Of Ultimate.
    line: Line | None = None  # Three boards in Ultimate, and three squares in 3×3.
    owner: Mark = "X"  # Of that line.
    ringed: int | None = None  # The move just played.
    answered: tuple[int, int] | None = None  # A move and its reply.
    lights_turn: bool = False  # Whether to show the boards that can be played in.


class Asking(NamedTuple):
    """How a person is choosing a move."""

    mark: Mark
    pointed: int | None
    by_keyboard: bool
    animated: bool


class NoughtsBoard(BoardView):
    """It takes a move as a `MovePicker` does, but by one key, and with no refusals."""

    refusal = directions = ""
    first_focus = CENTRE

    def __init__(self, box: Box, _sound: Callable[[str], None]) -> None:
        super().__init__(box)

    def begin_turn(self) -> None:
        pass

    def refuse(self, move: int) -> None:
        """A taken square speaks for itself."""

    def move_for_key(self, key: int) -> int | None:
        return SQUARE_KEYS.get(key)

    def take_back_key(self) -> bool:
        return False

    def is_in_sight(self, move: int) -> bool:
        return True

    def draw_diagram(
        self, canvas: Canvas, emphasis: Emphasis, asking: Asking | None, covered: Collection[int]
    ) -> Tags:
        self.draw(canvas)
        if emphasis.line and not self._lines:  # The board draws a line that is made.
            first, _, last = (self.squares[square].centre for square in emphasis.line)
            _draw_band(canvas, first, last, theme.MARK_COLOURS[emphasis.owner])
        if asking and asking.pointed is not None:
            self.ghost(canvas, asking.pointed, asking.mark)
        return {}

    def draw_tags(self, canvas: Canvas, tags: Tags) -> None:
        pass


class UltimateBoard(MovePicker):
    @property
    def first_focus(self) -> int:
        return self.focus_after(9 * CENTRE + CENTRE)

    def is_in_sight(self, move: int) -> bool:
        """False under the large mark of a board that is closed."""
        return self.position.boards[move // 9] == FREE

    def draw_diagram(
        self, canvas: Canvas, emphasis: Emphasis, asking: Asking | None, covered: Collection[int]
    ) -> Tags:
        tags: Tags = {}
        if asking:
            tags = self.draw_turn(
                canvas,
                asking=True,
                pointed=asking.pointed,
                by_keyboard=asking.by_keyboard,
                animated=asking.animated,
                covered=covered,
                previews=False,
            )
        else:
            self.draw(canvas, lit=None if emphasis.lights_turn else (), dotted=())
        target = self.position.target
        if not self.position.winner:
            self._draw_boards(canvas, emphasis, lit=target if covered else None)
        if emphasis.answered:
            move, reply = emphasis.answered
            self._draw_trail(canvas, move, self.squares[reply])
        elif emphasis.ringed is not None and target is not None and target in emphasis.boards:
            self._draw_trail(canvas, emphasis.ringed, self.boards[target])
        return tags

    def _draw_boards(self, canvas: Canvas, emphasis: Emphasis, lit: int | None) -> None:
        for index in emphasis.boards:
            if index != lit:
                self.outline(canvas, index, theme.ACCENT)
        if line := emphasis.line:
            colour = theme.MARK_COLOURS[emphasis.owner]
            for index in line:
                self.outline(canvas, index, colour, line=4)
            _draw_band(canvas, self.boards[line[0]].centre, self.boards[line[2]].centre, colour)

    def _draw_trail(self, canvas: Canvas, move: int, goal: Box) -> None:
        """Dots that keep off every mark."""
        start, end = self.squares[move].centre, goal.centre
        avoided = [goal, *(self.squares[each].inset(6) for each in self.position.history)]
        count = round(math.dist(start, end) / 12)
        for spot in (between(start, end, step / count) for step in range(count)):
            if not any(box.contains(spot) for box in avoided):
                canvas.dot(spot, 2.5, theme.ACCENT)


DIAGRAM_BOARDS: dict[Game, type[NoughtsBoard | UltimateBoard]] = {
    NOUGHTS: NoughtsBoard,
    ULTIMATE: UltimateBoard,
}


def _draw_band(canvas: Canvas, start: Point, end: Point, colour: Colour) -> None:
    """A broad stripe with round ends, through which the marks still show."""
    start, end = between(start, end, -0.12), between(start, end, 1.12)
    heading, radius = math.atan2(end[1] - start[1], end[0] - start[0]), 17
    outline = [
        (x + radius * math.cos(angle), y + radius * math.sin(angle))
        for (x, y), facing in ((end, heading), (start, heading + math.pi))
        for angle in (facing + math.pi * (step / 12 - 0.5) for step in range(13))
    ]
    canvas.wash(outline, colour, 0.2)
    canvas.line([*outline, outline[0]], theme.blend(theme.PANEL, colour, 0.45))
